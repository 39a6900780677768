//! Where a review goes. A file is written under another name, and takes its own only when whole.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    process,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use lucena_review::Format;
use same_file::Handle;

use super::input::Input;
use crate::{terminal, unpack::has_extension};

const DRAFT_MARK: &str = ".partial-";

pub struct Output {
    name: String,
    sink: Arc<Mutex<Sink>>,
}

impl Output {
    pub fn open(
        path: Option<&Path>,
        inputs: &[Input],
        opening: String,
        force: bool,
    ) -> Result<Self> {
        let path = path.filter(|&path| path != Path::new("-"));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let existing = match path {
            Some(path) => path.is_file().then(|| Handle::from_path(path).ok()).flatten(),
            None => Handle::stdout()
                .ok()
                .filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file())),
        };
        let is_input = existing.is_some() && inputs.iter().any(|input| input.handle() == existing);
        ensure!(!is_input, "{name} is also an input; write the review to another file");
        ensure!(
            force || !path.is_some_and(|path| path.is_file() && has_others_games(path)),
            "{name} has games that are not a review by Lucena; name another file, or use --force"
        );

        let mut sink =
            Sink { file: None, draft: None, opening: Some(opening), length: 0, games: 0 };
        path.map(|path| sink.open(path))
            .transpose()
            .with_context(|| format!("cannot write {name}"))?;
        let sink = Arc::new(Mutex::new(sink));
        let guarded = Arc::clone(&sink);
        ctrlc::set_handler(move || exit_between_games(&guarded))?;
        Ok(Self { name, sink })
    }

    pub fn write_game(&self, text: &str) -> Result<()> {
        let mut sink = self.lock();
        sink.write(text).with_context(|| format!("cannot write {}", self.name))?;
        sink.games += 1;
        Ok(())
    }

    /// Gives the file its name. After a failure, it replaces no earlier one.
    pub fn finish(self, has_failed: bool) -> Result<()> {
        let mut sink = self.lock();
        let would_replace = sink.draft.as_ref().is_some_and(|it| it.target.exists());
        if has_failed && (would_replace || sink.games == 0) {
            return Ok(());
        }
        sink.publish().with_context(|| format!("cannot write {}", self.name))
    }

    fn lock(&self) -> MutexGuard<'_, Sink> {
        self.sink.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.lock().abandon();
    }
}

/// Whether `path` names what an unfinished review has left.
pub fn is_draft(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once(DRAFT_MARK).is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}

pub fn has_others_games(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|it| it.take(1 << 16).read_to_end(&mut start));
    if start.is_empty() || Format::is_start_of_review(&String::from_utf8_lossy(&start)) {
        return false;
    }
    // What cannot be read, or is named as games, may still be someone's only copy of some.
    let Ok(inputs) = Input::in_file(path) else { return true };
    let has_others = |input: &Input| {
        let Ok(games) = input.games(&ProgressBar::hidden()) else { return true };
        let mut games = games.peekable();
        games.peek().is_none() && has_extension(path, &["pgn", "gz", "bz2", "zst", "zip"])
            || games.any(|game| !matches!(game, Ok(Ok(game)) if Format::is_reviewed(&game)))
    };
    inputs.is_empty() || inputs.iter().any(has_others)
}

struct Sink {
    /// `None` for standard output.
    file: Option<File>,
    draft: Option<Draft>,
    /// What is still to come before the first game.
    opening: Option<String>,
    /// The bytes of the whole games.
    length: u64,
    games: u64,
}

struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Sink {
    fn open(&mut self, path: &Path) -> io::Result<()> {
        // Renaming would replace a file that is protected against writing, or a device, or a link.
        let existing = match File::options().write(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let metadata = existing.as_ref().map(File::metadata).transpose()?;
        if metadata.as_ref().is_some_and(|it| !it.is_file()) {
            self.file = existing;
            return Ok(());
        }
        let target = match fs::read_link(path) {
            Ok(link) => fs::canonicalize(path).unwrap_or_else(|_| path.with_file_name(link)),
            Err(_) => path.into(),
        };
        for number in 1.. {
            let mut name = target.file_stem().unwrap_or_default().to_owned();
            name.push(format!("{DRAFT_MARK}{number}"));
            let path = target
                .with_file_name(name)
                .with_added_extension(target.extension().unwrap_or_default());
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => {
                    let file = self.file.insert(created?);
                    self.draft = Some(Draft { path, target });
                    return metadata.map_or(Ok(()), |it| file.set_permissions(it.permissions()));
                }
            }
        }
        Ok(())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let text = self.opening.take().unwrap_or_default() + text;
        match &mut self.file {
            // A full disk must not leave half a game.
            Some(file) => {
                file.write_all(text.as_bytes()).inspect_err(|_| _ = file.set_len(self.length))?;
            }
            None => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())?,
        }
        self.length += text.len() as u64;
        Ok(())
    }

    fn publish(&mut self) -> io::Result<()> {
        // A shard with no games still leaves a whole file.
        self.write("")?;
        if let Some(Draft { path, target }) = &self.draft {
            self.file.take().map_or(Ok(()), |file| file.sync_all())?;
            fs::rename(path, target)?;
        }
        self.draft = None;
        Ok(())
    }

    /// Keeps the games that were finished, and says where.
    fn abandon(&mut self) {
        let Some(Draft { path, .. }) = self.draft.take() else { return };
        self.file = None;
        if self.games == 0 {
            let _ = fs::remove_file(path);
        } else {
            terminal::warn(format_args!(
                "the review is not whole. Its games so far, {}, are in {}",
                self.games,
                path.display()
            ));
        }
    }
}

/// Waits for a game that is being written, but not for a reader that has stopped reading.
fn exit_between_games(sink: &Mutex<Sink>) {
    let mut held = (0..200).find_map(|_| {
        sink.try_lock().inspect_err(|_| thread::sleep(Duration::from_millis(10))).ok()
    });
    held.as_deref_mut().map(Sink::abandon);
    process::exit(terminal::INTERRUPTED);
}
