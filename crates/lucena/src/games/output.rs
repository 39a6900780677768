//! Where results go. A file is written under another name. It gets its own name only when it is
//! whole, and only if that loses nothing of an earlier file.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    process,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use lucena_coach::{
    GameFile,
    format::{Contents, TextSeal},
};
use lucena_files::Draft;
use same_file::Handle;

use crate::terminal;

/// What a format needs around its games.
#[derive(Default)]
pub struct Layout {
    pub header: String,
    /// Whether a file of it ends with a [`TextSeal`].
    pub is_text: bool,
}

/// An output that has not been opened yet.
pub struct Destination {
    /// `None` for standard output.
    path: Option<PathBuf>,
    /// The regular file that is there now.
    existing: Option<Handle>,
    is_foreign: bool,
    force: bool,
}

impl Destination {
    pub fn inspect(path: Option<&Path>, force: bool) -> Self {
        let path = path.filter(|&path| path != Path::new("-"));
        let file = path.filter(|path| path.is_file());
        let is_regular =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
        let existing = match path {
            Some(_) => file.and_then(|file| Handle::from_path(file).ok()),
            None => Handle::stdout().ok().filter(is_regular),
        };
        let is_foreign =
            file.is_some_and(|file| contents(file).map_or(true, |old| old.is_foreign()));
        Self { path: path.map(Path::to_owned), existing, is_foreign, force }
    }

    /// Whether `file` is what an earlier run wrote here. Found in a folder, that is not an input.
    pub fn is_earlier_output(&self, file: &GameFile) -> bool {
        self.path.is_some() && !self.is_foreign && self.is_same_file(file)
    }

    fn is_same_file(&self, file: &GameFile) -> bool {
        let Some(input) = file.input() else { return false };
        let handle = || match input.file() {
            Some(path) => Handle::from_path(path).ok(),
            None => Handle::stdin().ok().filter(|_| input.is_standard_input()),
        };
        self.existing.is_some() && handle() == self.existing
    }

    /// Control-C then keeps the games that are finished. Only one output can be opened in this way.
    pub fn open(self, inputs: &[GameFile], layout: Layout) -> Result<Output> {
        let output = self.open_unguarded(inputs, layout)?;
        let sink = Arc::clone(&output.sink);
        ctrlc::set_handler(move || exit_between_games(&sink))?;
        Ok(output)
    }

    fn open_unguarded(self, inputs: &[GameFile], layout: Layout) -> Result<Output> {
        let name =
            self.path.as_ref().map_or("standard output".into(), |path| path.display().to_string());
        let is_input = inputs.iter().any(|file| self.is_same_file(file));
        ensure!(!is_input, "{name} is also an input; write to another file");
        ensure!(
            self.force || !self.is_foreign,
            "{name} has something that Lucena did not write; name another file, or use --force"
        );
        let target = match &self.path {
            None => Ok(Target::Stream(Box::new(io::stdout()))),
            // Such as a device or a named pipe.
            Some(path) if path.exists() && !path.is_file() => {
                File::options().write(true).open(path).map(|file| Target::Stream(Box::new(file)))
            }
            Some(path) => Draft::visible(path).map(Target::Draft),
        };
        let sink = Arc::new(Mutex::new(Sink {
            target: target.with_context(|| format!("cannot write {name}"))?,
            header: layout.header,
            seal: layout.is_text.then(TextSeal::default),
            whole_bytes: 0,
            games: 0,
        }));
        Ok(Output { name, path: self.path, force: self.force, sink })
    }
}

/// Writes a further file at once, with the same care for an earlier one.
pub fn write_another(path: &Path, text: &str, force: bool) -> Result<()> {
    let output = Destination::inspect(Some(path), force).open_unguarded(&[], Layout::default())?;
    output.write(text, true)?;
    output.finish(false)
}

fn contents(path: &Path) -> io::Result<Contents> {
    Contents::read(File::open(path)?)
}

pub struct Output {
    name: String,
    path: Option<PathBuf>,
    force: bool,
    sink: Arc<Mutex<Sink>>,
}

impl Output {
    /// `is_game` says whether the text is worth keeping if the run is interrupted.
    pub fn write(&self, text: &str, is_game: bool) -> Result<()> {
        if !text.is_empty() {
            let mut sink = self.lock();
            sink.write(text).with_context(|| format!("cannot write {}", self.name))?;
            sink.games += u64::from(is_game);
        }
        Ok(())
    }

    /// Gives the file its name. After a failure, it replaces no earlier file.
    pub fn finish(self, has_failed: bool) -> Result<()> {
        let name = &self.name;
        let mut sink = self.lock();
        let earlier = self.path.as_deref().filter(|path| path.is_file());
        if has_failed && (earlier.is_some() || sink.games == 0) {
            return Ok(());
        }
        sink.end().with_context(|| format!("cannot write {name}"))?;
        let Target::Draft(draft) = &sink.target else { return Ok(()) };
        let lost = match earlier.filter(|_| !self.force) {
            Some(earlier) => {
                let old = contents(earlier).with_context(|| format!("cannot read {name}"))?;
                old.first_missing_from(&contents(draft.path())?)
            }
            None => None,
        };
        let draft = sink.take_draft().context("the output is closed")?;
        if let Some(lost) = lost {
            let kept = (sink.games > 0)
                .then(|| format!(" The new output is in {}.", draft.keep().display()));
            bail!(
                "{name} is unchanged, because {lost} would be lost.{} To replace it anyway, use --force",
                kept.unwrap_or_default()
            );
        }
        draft.commit().with_context(|| format!("cannot write {name}"))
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

enum Target {
    Stream(Box<dyn Write + Send>),
    Draft(Draft),
}

struct Sink {
    target: Target,
    /// What has still to be written before the first game.
    header: String,
    seal: Option<TextSeal>,
    whole_bytes: u64,
    games: u64,
}

impl Sink {
    fn write(&mut self, text: &str) -> io::Result<()> {
        let text = std::mem::take(&mut self.header) + text;
        match &mut self.target {
            Target::Stream(stream) => {
                stream.write_all(text.as_bytes()).and_then(|()| stream.flush())?;
            }
            // A full disk must not leave half a game.
            Target::Draft(draft) => draft
                .write_all(text.as_bytes())
                .inspect_err(|_| _ = draft.file().set_len(self.whole_bytes))?,
        }
        self.whole_bytes += text.len() as u64;
        if let Some(seal) = &mut self.seal {
            seal.add(text.as_bytes());
        }
        Ok(())
    }

    /// A shard with no games still gets its header.
    fn end(&mut self) -> io::Result<()> {
        let seal = self.seal.take().filter(|_| matches!(self.target, Target::Draft(_)));
        self.write(&seal.map(|seal| seal.line()).unwrap_or_default())
    }

    fn take_draft(&mut self) -> Option<Draft> {
        match std::mem::replace(&mut self.target, Target::Stream(Box::new(io::sink()))) {
            Target::Draft(draft) => Some(draft),
            Target::Stream(_) => None,
        }
    }

    /// Keeps the games that were finished, and says where.
    fn abandon(&mut self) {
        if let Some(draft) = self.take_draft().filter(|_| self.games > 0) {
            terminal::warn(format_args!(
                "the output is not whole. Its games so far, {}, are in {}",
                self.games,
                draft.keep().display()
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
