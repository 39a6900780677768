//! Games and searches on a disk, for the front ends that have one.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock, atomic::AtomicU64},
};

use lucena_files::Input;

use crate::{
    DownloadOptions, GameReader, ReadError, ReadOptions, Remote, SearchStore, sites::Download,
};

const EXTENSIONS: [&str; 4] = ["pgn", "json", "ndjson", "jsonl"];
/// Enough of a JSON file to tell whether a chess site wrote it.
const SAMPLE_BYTES: u64 = 64 << 10;

/// A file of games, a member of an archive, a pipe, or games on a chess site.
#[derive(Debug)]
pub struct GameFile(Origin);

#[derive(Debug)]
enum Origin {
    Local(Input),
    Site(Remote, DownloadOptions),
}

impl GameFile {
    /// The program's standard input.
    pub fn standard_input() -> Self {
        Self(Origin::Local(Input::standard_input()))
    }

    /// Games that are fetched as they are read.
    pub fn remote(remote: Remote, options: DownloadOptions) -> Self {
        Self(Origin::Site(remote, options))
    }

    /// All that `path` stands for. From a folder or an archive it takes PGN files, and the JSON
    /// files of chess sites.
    ///
    /// # Errors
    /// If `path` does not exist, or has no such file.
    pub fn list(path: &Path) -> Result<Vec<Self>, ReadError> {
        let error = |cause| ReadError { name: path.display().to_string(), cause };
        let mut inputs = Input::list(path, &EXTENSIONS).map_err(error)?;
        inputs.retain(|input| Path::new(input.name()) == path || !is_other_json(input));
        if inputs.is_empty() {
            return Err(error(io::Error::other("it has no PGN files")));
        }
        Ok(inputs.into_iter().map(Origin::Local).map(Self).collect())
    }

    /// Its name, size and place, unless it is on a site.
    pub fn input(&self) -> Option<&Input> {
        match &self.0 {
            Origin::Local(input) => Some(input),
            Origin::Site(..) => None,
        }
    }

    /// Its games, and a count of the stored bytes read so far.
    pub fn read(&self, options: ReadOptions) -> (GameReader<'static>, Arc<AtomicU64>) {
        let input = match &self.0 {
            Origin::Local(input) => input,
            Origin::Site(remote, options) => {
                let download = Download::new(remote.clone(), options.clone(), None);
                return (GameReader::of(&remote.to_string(), download), Arc::default());
            }
        };
        match input.open() {
            Ok(open) => (GameReader::new(input.name(), open.stream, options), open.bytes_read),
            Err(cause) => (GameReader::failing(input.name(), cause), Arc::default()),
        }
    }
}

/// A file that cannot be opened is kept, so that it is reported.
fn is_other_json(input: &Input) -> bool {
    let mut sample = Vec::new();
    input.has_extension(&EXTENSIONS[1..])
        && input
            .open()
            .and_then(|open| open.stream.take(SAMPLE_BYTES).read_to_end(&mut sample))
            .is_ok()
        && !lucena_pgn::is_games_json(&sample)
}

/// Searches kept in a folder, with a file for each game. Several programs may share it.
#[derive(Debug)]
pub struct FolderStore {
    root: PathBuf,
    failure: OnceLock<String>,
}

impl FolderStore {
    /// The folder is made when it is first needed.
    pub fn new(root: PathBuf) -> Self {
        Self { root, failure: OnceLock::new() }
    }

    /// The first failure to save. It costs only the time to search again.
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }
}

impl SearchStore for FolderStore {
    fn load(&self, key: &str) -> Option<Vec<u8>> {
        fs::read(self.root.join(key)).ok()
    }

    fn save(&self, key: &str, bytes: &[u8]) {
        let file = self.root.join(key);
        let saved = fs::create_dir_all(file.parent().unwrap_or(&self.root))
            .and_then(|()| lucena_files::write_whole(&file, bytes));
        if let Err(error) = saved {
            let _ = self
                .failure
                .set(format!("cannot keep searches in {}: {error}", self.root.display()));
        }
    }
}
