//! A PGN file that a site's games are added to.
//!
//! The file only ever grows, by one whole game at a time, so an interruption loses nothing.

use std::{
    collections::HashSet,
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use lucena_files::{PACKED_EXTENSIONS, has_extension};
use lucena_pgn::{Date, Games, Record, Section};
use lucena_review::digest;

use super::{Download, DownloadOptions, Remote};
use crate::{GameId, SearchStore};

const OTHER_EXTENSIONS: [&str; 4] = ["zip", "json", "ndjson", "jsonl"];

/// A PGN file that is open for adding games, and locked against other imports.
#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    file: File,
    is_new: bool,
    known: HashSet<GameId>,
}

/// What has come from one site so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The games that were added.
    pub added: usize,
    /// Those that the file had already.
    pub known: usize,
}

/// That the first `bytes` of a file held all of an account's games before the day `resume_from`.
/// Without one that still fits the file, all the games are fetched again.
#[derive(serde::Serialize, serde::Deserialize)]
struct Bookmark {
    bytes: u64,
    checksum: u32,
    resume_from: String,
}

impl Archive {
    /// Opens or creates the file. One that is created and gets no game is deleted again.
    ///
    /// # Errors
    /// If it cannot be written, is in use, or is not plain PGN.
    pub fn open(path: &Path) -> io::Result<Self> {
        let not_pgn = || {
            io::Error::new(
                io::ErrorKind::InvalidData,
                "games can be added only to a plain PGN file",
            )
        };
        let is_other =
            has_extension(path, &PACKED_EXTENSIONS) || has_extension(path, &OTHER_EXTENSIONS);
        if is_other || path.exists() && !path.is_file() {
            return Err(not_pgn());
        }
        let is_new = !path.exists();
        // Windows can neither lock nor shorten a file that is open only for appending.
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(io::Error::other("another import is adding games to it"));
        }
        let mut archive = Self { path: path.into(), file, is_new, known: HashSet::new() };

        let mut text = BufReader::new(&archive.file);
        let start = text.fill_buf()?;
        let is_blank = start.trim_ascii().is_empty();
        if start.contains(&0) || lucena_pgn::is_games_json(start) {
            return Err(not_pgn());
        }
        let mut has_games = false;
        for game in Games::new(text)? {
            has_games = true;
            archive.known.extend(game?.as_ref().map(GameId::of));
        }
        if is_blank || has_games { Ok(archive) } else { Err(not_pgn()) }
    }

    /// Adds the games that it lacks, and tells `watch` after each. With a `store` it remembers how
    /// far it got, so that the next time only new games are fetched.
    ///
    /// # Errors
    /// If the site or the disk fails. The games that were added before that are kept.
    pub fn add(
        &mut self,
        remote: &Remote,
        options: &DownloadOptions,
        store: Option<&dyn SearchStore>,
        mut watch: impl FnMut(Imported),
    ) -> io::Result<Imported> {
        let store = store.filter(|_| options.last.is_none());
        let key = self.bookmark_key(remote, options);
        let resume_from = store.and_then(|store| self.resume_from(&store.load(&key)?));
        let mut download = Download::new(remote.clone(), options.clone(), resume_from);
        let mut imported = Imported::default();
        for game in &mut download {
            match game? {
                Section::Game(record) if self.known.contains(&GameId::of(&record)) => {
                    imported.known += 1;
                }
                Section::Game(record) => {
                    self.append(&record)?;
                    imported.added += 1;
                }
                Section::BadGame(bad) => {
                    (options.note)(&format!(
                        "{remote}: left out a game that cannot be read: {}",
                        bad.cause
                    ));
                }
                Section::Prose(_) => {}
            }
            watch(imported);
        }
        self.file.sync_all()?;
        if let (Some(store), Some(date)) = (store, download.next_resume()) {
            let bytes = self.file.metadata()?.len();
            let bookmark =
                Bookmark { bytes, checksum: self.checksum(bytes)?, resume_from: date.to_string() };
            store.save(&key, &serde_json::to_vec(&bookmark)?);
        }
        Ok(imported)
    }

    fn append(&mut self, record: &Record) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        let mut ending = Vec::new();
        self.file.seek(SeekFrom::Start(length.saturating_sub(2)))?;
        self.file.read_to_end(&mut ending)?;
        let gap = if ending.is_empty() || ending == b"\n\n" { "" } else { "\n\n" };
        // A full disk must not leave half a game.
        self.file
            .write_all(format!("{gap}{record}").as_bytes())
            .inspect_err(|_| _ = self.file.set_len(length))?;
        self.known.insert(GameId::of(record));
        Ok(())
    }

    fn bookmark_key(&self, remote: &Remote, options: &DownloadOptions) -> String {
        let text = format!("{remote} {:?} {:?}", options.since, fs::canonicalize(&self.path).ok());
        format!("imports/{:016x}", digest(text.bytes().map(u64::from)))
    }

    fn resume_from(&mut self, bookmark: &[u8]) -> Option<Date> {
        let bookmark: Bookmark = serde_json::from_slice(bookmark).ok()?;
        (self.checksum(bookmark.bytes).ok()? == bookmark.checksum).then_some(())?;
        Date::read(&bookmark.resume_from)
    }

    fn checksum(&mut self, bytes: u64) -> io::Result<u32> {
        self.file.rewind()?;
        let mut checksum = crc32fast::Hasher::new();
        for line in BufReader::new((&self.file).take(bytes)).split(b'\n') {
            checksum.update(&line?);
        }
        Ok(checksum.finalize())
    }
}

impl Drop for Archive {
    fn drop(&mut self) {
        if self.is_new && self.known.is_empty() {
            let _ = fs::remove_file(&self.path);
        }
    }
}
