//! The files of a review, which must never be the same and never be left with half a game.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process,
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

pub struct Input {
    pub name: String,
    /// Unknown for a pipe.
    pub bytes: Option<u64>,
    /// `None` for standard input.
    path: Option<PathBuf>,
}

impl Input {
    /// A mistyped name is refused before any work is done or any output replaced.
    pub fn check(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self { name: "standard input".into(), bytes: None, path: None });
        }
        let name = path.display().to_string();
        let metadata = fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
        ensure!(!metadata.is_dir(), "{name} is a folder; name the PGN files in it");
        Ok(Self {
            name,
            bytes: metadata.is_file().then_some(metadata.len()),
            path: Some(path.into()),
        })
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match &self.path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        })
    }

    fn handle(&self) -> Option<Handle> {
        match &self.path {
            // Opening a named pipe would wait for its writer.
            Some(path) => self.bytes.and_then(|_| Handle::from_path(path).ok()),
            None => Handle::stdin().ok(),
        }
    }
}

pub struct Output {
    name: String,
    sink: Arc<Mutex<Sink>>,
}

impl Output {
    pub fn open(path: Option<&Path>, inputs: &[Input], opening: String) -> Result<Self> {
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

        // What feeds a pipe cannot be seen from here.
        let is_piped = inputs.iter().any(|input| input.bytes.is_none());
        let holds_games = existing.is_some()
            && path.and_then(Path::extension).is_some_and(|it| it.eq_ignore_ascii_case("pgn"));
        ensure!(
            !(is_piped && holds_games),
            "{name} exists and may be what is piped in; remove it, or name another file"
        );

        let open = |path| File::options().write(true).create(true).truncate(false).open(path);
        let file = path.map(open).transpose().with_context(|| format!("cannot write {name}"))?;
        let sink = Arc::new(Mutex::new(Sink { file, opening: Some(opening) }));
        let guarded = Arc::clone(&sink);
        ctrlc::set_handler(move || exit_between_games(&guarded))?;
        Ok(Self { name, sink })
    }

    pub fn write_whole(&self, text: &str) -> Result<()> {
        let mut sink = self.sink.lock().unwrap_or_else(PoisonError::into_inner);
        sink.write(text).with_context(|| format!("cannot write {}", self.name))
    }
}

struct Sink {
    /// `None` for standard output.
    file: Option<File>,
    /// Until this is written, a file keeps what it had: a run that reviews nothing destroys nothing.
    opening: Option<String>,
}

impl Sink {
    fn write(&mut self, text: &str) -> io::Result<()> {
        let is_first = self.opening.is_some();
        let text = self.opening.take().unwrap_or_default() + text;
        let Some(file) = &mut self.file else {
            return io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush());
        };
        if is_first && file.metadata()?.is_file() {
            file.set_len(0)?;
        }
        file.write_all(text.as_bytes())
    }
}

/// Waits for a game that is being written, but not for a reader that has stopped reading.
fn exit_between_games(sink: &Mutex<Sink>) {
    const INTERRUPTED: i32 = 130;
    let _held = (0..200).find_map(|_| {
        sink.try_lock().inspect_err(|_| thread::sleep(Duration::from_millis(10))).ok()
    });
    process::exit(INTERRUPTED);
}
