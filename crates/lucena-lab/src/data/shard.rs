//! The shard file: a header of 32 bytes, then the records of some games, little-endian.

use std::{
    fs::{self, File},
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};

use super::Record;
use crate::support::write_whole;

const VERSION: u32 = 1;

/// The two kinds of file that have this layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Scored and shuffled, to train on.
    Labelled,
    /// Still without scores, and in the order of their games.
    Unlabelled,
}

impl Contents {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Labelled => "shard",
            Self::Unlabelled => "unlabelled",
        }
    }

    fn magic(self) -> [u8; 8] {
        match self {
            Self::Labelled => *b"LUCENADT",
            Self::Unlabelled => *b"LUCENAUL",
        }
    }

    /// The files of this kind in `folder`, by name.
    pub fn files_in(self, folder: &Path) -> Result<Vec<PathBuf>> {
        let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>();
        let mut files: Vec<PathBuf> =
            list().with_context(|| format!("cannot list {}", folder.display()))?;
        files.retain(|file| file.extension() == Some(self.extension().as_ref()));
        files.sort();
        Ok(files)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    games: u32,
    records: u64,
    reserved: u64,
}

/// A shard whose header has been checked.
#[derive(Clone, Debug)]
pub struct Shard {
    pub path: PathBuf,
    pub games: u32,
    pub records: u64,
}

pub fn write(path: &Path, contents: Contents, records: &[Record], games: u32) -> Result<()> {
    let header = Header {
        magic: contents.magic(),
        version: VERSION,
        games,
        records: records.len() as u64,
        reserved: 0,
    };
    write_whole(path, &[bytemuck::bytes_of(&header), bytemuck::cast_slice(records)])
}

impl Shard {
    pub fn open(path: &Path, contents: Contents) -> Result<Self> {
        let open = || {
            let (mut file, mut header) = (File::open(path)?, Header::zeroed());
            let is_long_enough = file.read_exact(bytemuck::bytes_of_mut(&mut header)).is_ok();
            ensure!(
                contents == Contents::Unlabelled || header.magic != Contents::Unlabelled.magic(),
                "its positions have no scores yet: run `label` first"
            );
            ensure!(
                is_long_enough && header.magic == contents.magic(),
                "not a shard of Lucena's training data"
            );
            let Header { version, games, records, .. } = header;
            ensure!(
                version == VERSION,
                "it has format version {version}, and this reads {VERSION}"
            );
            ensure!(
                file.metadata()?.len() == Self::bytes_for(records),
                "it is cut short or damaged"
            );
            Ok(Self { path: path.into(), games, records })
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    /// The size of a shard with this many records.
    pub fn bytes_for(records: u64) -> u64 {
        records
            .saturating_mul(size_of::<Record>() as u64)
            .saturating_add(size_of::<Header>() as u64)
    }

    /// Fills `records`, starting from the one numbered `first`.
    pub fn read(&self, first: u64, records: &mut [Record]) -> Result<()> {
        let mut read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(Self::bytes_for(first)))?;
            file.read_exact(bytemuck::cast_slice_mut(records))
        };
        read().with_context(|| format!("cannot read {}", self.path.display()))
    }
}
