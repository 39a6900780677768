//! Syzygy endgame tablebases: finding the files. `shakmaty-syzygy` reads them.

mod probe;
mod rank;

use std::{
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use shakmaty::Chess;
use shakmaty_syzygy::{Syzygy, Tablebase};

pub use self::{
    probe::{Outcome, Prober},
    rank::{Ranking, Rankings},
};

/// A folder or a table that cannot be used. The others still are.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", path.display())]
#[non_exhaustive]
pub struct TablebaseError {
    /// The folder or the file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: io::Error,
}

/// A set of Syzygy tables. Clones share them.
///
/// A table is opened by the first search that needs it, which allocates. Later probes do not.
/// Its file is mapped into memory, and must not be shortened or rewritten in place from then on.
#[derive(Clone)]
pub struct Tablebases(Arc<Shared>);

struct Shared {
    tables: Tablebase<Chess>,
    files: usize,
    fingerprint: u32,
    first_failure: OnceLock<String>,
    failure_was_reported: AtomicBool,
}

impl Tablebases {
    /// The tables in some folders, and what had to be left out.
    pub fn open(folders: impl IntoIterator<Item: AsRef<Path>>) -> (Self, Vec<TablebaseError>) {
        let mut tables = no_tables();
        let mut files = 0;
        let mut errors = Vec::new();
        let mut versions = crc32fast::Hasher::new();
        for folder in folders {
            let paths = list(folder.as_ref()).unwrap_or_else(|cause| {
                errors.push(TablebaseError { path: folder.as_ref().into(), cause });
                Vec::new()
            });
            for path in paths {
                match add(&mut tables, &path) {
                    Ok(false) => {}
                    Ok(true) => {
                        files += 1;
                        versions.update(describe_version(&path).as_bytes());
                    }
                    Err(cause) => errors.push(TablebaseError { path, cause }),
                }
            }
        }
        let (first_failure, failure_was_reported) = Default::default();
        let fingerprint = versions.finalize();
        let shared = Shared { tables, files, fingerprint, first_failure, failure_was_reported };
        (Self(Arc::new(shared)), errors)
    }

    /// A number that changes when a table is added, removed, repaired or replaced.
    pub fn fingerprint(&self) -> u32 {
        self.0.fingerprint
    }

    /// How many files were found.
    pub fn files(&self) -> usize {
        self.0.files
    }

    /// The most pieces that any table has. Kings and pawns count.
    pub fn max_pieces(&self) -> u32 {
        self.0.tables.max_pieces() as u32
    }

    /// The first damage that a search has met inside a table.
    pub fn failure(&self) -> Option<&str> {
        self.0.first_failure.get().map(String::as_str)
    }

    /// As [`Self::failure`], but it is returned only once.
    pub fn take_failure(&self) -> Option<&str> {
        let failure = self.0.first_failure.get()?;
        (!self.0.failure_was_reported.swap(true, Relaxed)).then_some(failure)
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebases({} files)", self.files())
    }
}

#[cfg(target_pointer_width = "64")]
#[allow(unsafe_code)]
fn no_tables() -> Tablebase<Chess> {
    // SAFETY: the files must not change while they are mapped, as the type's docs tell its users.
    unsafe { Tablebase::with_mmap_filesystem() }
}

/// The tables would not fit in the address space.
#[cfg(not(any(target_pointer_width = "64", target_family = "wasm")))]
fn no_tables() -> Tablebase<Chess> {
    Tablebase::new()
}

#[cfg(target_family = "wasm")]
fn no_tables() -> Tablebase<Chess> {
    use shakmaty_syzygy::filesystem::{Filesystem, RandomAccessFile};

    struct NoFiles;

    impl Filesystem for NoFiles {
        fn regular_file_size(&self, _: &Path) -> io::Result<u64> {
            Err(io::ErrorKind::Unsupported.into())
        }

        fn read_dir(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
            Err(io::ErrorKind::Unsupported.into())
        }

        fn open(&self, _: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
    Tablebase::with_filesystem(Arc::new(NoFiles))
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Tables are too large to read in full, so a file's name, size and times stand for its contents.
fn describe_version(path: &Path) -> String {
    let version =
        fs::metadata(path).map(|file| (file.len(), file.modified().ok(), file.created().ok()));
    format!("{:?} {:?}", path.file_name(), version.ok())
}

/// Returns whether the file is a table at all.
fn add(tables: &mut Tablebase<Chess>, path: &Path) -> io::Result<bool> {
    let kinds = [Chess::TBW, Chess::TBZ];
    let Some(kind) = kinds.iter().find(|kind| path.extension() == Some(kind.ext.as_ref())) else {
        return Ok(false);
    };
    let mut magic = [0; 4];
    if fs::File::open(path)?.read(&mut magic)? < magic.len() || magic != kind.magic {
        return Err(io::Error::other("not a Syzygy table"));
    }
    tables.add_file(path).map_err(|error| match error.kind() {
        io::ErrorKind::InvalidInput => io::Error::other("its name is not an ending, like KRvK"),
        io::ErrorKind::InvalidData => io::Error::other("it is cut short or damaged"),
        _ => error,
    })?;
    Ok(true)
}
