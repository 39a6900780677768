//! The files inside a zip archive.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use self_cell::{MutBorrow, self_cell};
use zip::{
    ZipArchive,
    read::{OwnedZipFileEntry, ZipFile, ZipReadOptions},
    result::ZipError,
};

use crate::unpack::{Counted, check_growth, damaged};

pub struct ZipMember {
    pub name: String,
    entry: OwnedZipFileEntry,
}

impl ZipMember {
    /// The members with wanted names, or `None` if the file is not a zip archive.
    pub fn list(path: &Path, is_wanted: impl Fn(&Path) -> bool) -> io::Result<Option<Vec<Self>>> {
        let mut file = File::open(path)?;
        let mut magic = [0; 4];
        if file.read_exact(&mut magic).is_err() || !matches!(&magic, b"PK\x03\x04" | b"PK\x05\x06")
        {
            return Ok(None);
        }
        let stored_bytes = file.metadata()?.len();
        let archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        let mut members = Vec::new();
        let mut unpacked_bytes = 0_u64;
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(damaged)?;
            let name = entry.name().map_err(damaged)?.into_owned();
            if entry.is_file() && is_wanted(Path::new(&name)) {
                unpacked_bytes = unpacked_bytes.saturating_add(entry.size());
                check_growth(stored_bytes, unpacked_bytes)?;
                members.push(Self { name, entry: entry.into() });
            }
        }
        members.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name));
        Ok(Some(members))
    }

    pub fn stored_bytes(&self) -> u64 {
        self.entry.compressed_size()
    }

    pub fn open(&self, archive: Counted<File>) -> io::Result<impl Read + Send + use<>> {
        let entry = OwnedZipFileEntry::from(self.entry.as_ref());
        let reader = MemberReader::try_new((entry, MutBorrow::new(archive)), |(entry, archive)| {
            entry.as_ref().with_reader(archive.borrow_mut(), ZipReadOptions::default())
        });
        reader.map_err(|error| match error {
            ZipError::Io(_) | ZipError::InvalidArchive(_) => damaged(error),
            _ => io::Error::other("it is encrypted or packed in an unusual way; unpack it first"),
        })
    }
}

type OpenMember<'a> = ZipFile<'a, Counted<File>>;

self_cell!(
    /// An open member together with the archive that it borrows.
    struct MemberReader {
        owner: (OwnedZipFileEntry, MutBorrow<Counted<File>>),
        #[not_covariant]
        dependent: OpenMember,
    }
);

impl Read for MemberReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, member| member.read(buffer)).map_err(damaged)
    }
}
