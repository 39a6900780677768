//! What the commands that work through files of games have in common.

mod arguments;
mod history;
mod latest;
mod output;
mod pipeline;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use lucena_coach::{
    Coach, Entry, FolderStore, GameFile, Item, PlayerError, ReadError, ReadOptions, Selection,
};
use lucena_engine::Tablebases;

use self::output::{Destination, Output};
pub use self::{
    arguments::{Arguments, PlayerArgument, Recent, cache, download_options},
    history::{HistoryArguments, RepertoireArgument, games_of},
    output::{Layout, write_another},
};
use crate::terminal;

/// One command's pass over the games.
pub struct Run<'a> {
    arguments: &'a Arguments,
    files: Vec<GameFile>,
    tablebases: Option<Tablebases>,
    store: Option<Arc<FolderStore>>,
    output: Output,
    reviewed: u64,
    /// The games of other dates or speeds.
    filtered: u64,
    bad_games: u64,
    /// The files that could not be read to their end.
    bad_files: u64,
}

/// What became of one item.
struct Done<T> {
    is_game: bool,
    error: Option<String>,
    warnings: Vec<String>,
    result: Result<T>,
}

impl<'a> Run<'a> {
    /// Refuses whatever can be refused before any work is done.
    pub fn open(arguments: &'a Arguments, layout: Layout) -> Result<Self> {
        let tablebases = arguments.syzygy.open()?;
        let destination = Destination::inspect(arguments.output.as_deref(), arguments.force);
        let mut files = Vec::new();
        for path in &arguments.files {
            if path == Path::new("-") {
                files.push(GameFile::standard_input());
                continue;
            }
            let mut listed = arguments.list(path)?;
            listed.retain(|file| !(path.is_dir() && destination.is_earlier_output(file)));
            ensure!(!listed.is_empty(), "{} has no PGN files but the output", path.display());
            files.extend(listed);
        }
        let output = destination.open(&files, layout)?;
        let store = arguments.store().map(Arc::new);
        Ok(Self {
            arguments,
            files,
            tablebases,
            store,
            output,
            reviewed: 0,
            filtered: 0,
            bad_games: 0,
            bad_files: 0,
        })
    }

    /// Puts each item that `is_wanted` through `work`, on every core, and writes what `deliver`
    /// makes of the results in their order. Errors and warnings are reported on the way.
    pub fn each<T: Send>(
        &mut self,
        mut is_wanted: impl FnMut(&Item) -> bool + Send,
        work: impl Fn(&mut Coach, Item) -> Result<T> + Sync,
        mut deliver: impl FnMut(T) -> Result<String>,
    ) -> Result<()> {
        let progress = progress_bar(&self.files);
        let items = self
            .files
            .iter()
            .flat_map(|file| items(file, self.arguments.read_options(), &progress));
        let filter = self.arguments.filter();
        let filtered = &mut self.filtered;
        let items = items.filter(|item| match item {
            Ok(Item::Game(Entry { game: Ok(record), .. })) if !filter.admits(record) => {
                *filtered += 1;
                false
            }
            Ok(item) => is_wanted(item),
            Err(_) => true,
        });
        let items: Box<dyn Iterator<Item = _> + Send> = match filter.last {
            Some(_) => Box::new(latest::keep(items, &filter).into_iter()),
            None => Box::new(items),
        };
        let new_coach = || new_coach(self.arguments, self.tablebases.as_ref(), self.store.as_ref());
        let work = |coach: &mut Option<Coach>, item: Result<Item, ReadError>| {
            let item = item?;
            let (is_game, error, warnings) = match &item {
                Item::Game(entry) => (true, entry.error(), entry.warnings()),
                Item::Prose(_) => (false, None, Vec::new()),
            };
            // A thread takes the memory for an engine only once it has work.
            let result = match coach {
                Some(coach) => work(coach, item),
                None => new_coach().and_then(|new| work(coach.insert(new), item)),
            };
            Ok(Done { is_game, error, warnings, result })
        };
        let threads = crate::arguments::threads(self.arguments.threads);
        let outcome = pipeline::map_in_order(items, threads, work, |done: Result<_, ReadError>| {
            progress.suspend(|| {
                let Done { is_game, error, warnings, result } = match done {
                    Ok(done) => done,
                    Err(error) => {
                        self.bad_files += 1;
                        terminal::complain(error);
                        return Ok(());
                    }
                };
                error.iter().for_each(terminal::complain);
                warnings.iter().for_each(terminal::warn);
                self.bad_games += u64::from(error.is_some());
                self.reviewed += u64::from(is_game && error.is_none());
                self.output.write(&deliver(result?)?, is_game)
            })?;
            progress.set_message(format!("{} games", self.reviewed));
            Ok(())
        });
        progress.finish_and_clear();
        outcome
    }

    /// Says which games were left out. Returns whether any game is left.
    pub fn report(&self, selection: &Selection) -> Result<bool> {
        match selection.finish() {
            Ok(notes) => notes.iter().for_each(terminal::note),
            // No game could be read, and that has been reported.
            Err(PlayerError::NoGames) if self.bad_games + self.bad_files > 0 => return Ok(false),
            Err(PlayerError::NoGames) if self.filtered > 0 => {
                return Err(PlayerError::AllFiltered.into());
            }
            Err(error) => return Err(error.into()),
        }
        Ok(true)
    }

    /// Writes what could be written only after the last game.
    pub fn write(&self, text: &str) -> Result<()> {
        self.output.write(text, true)
    }

    /// The same for a long text, which is never in memory as a whole.
    pub fn write_in_parts(&self, parts: impl Iterator<Item = String>) -> Result<()> {
        let mut batch = String::new();
        for part in parts {
            batch += &part;
            if batch.len() > 1 << 16 {
                self.write(&std::mem::take(&mut batch))?;
            }
        }
        self.write(&batch)
    }

    /// Writes what `work` makes of each of `count` things, on every core.
    pub fn write_each<T>(
        &self,
        things: impl Iterator<Item = T> + Send,
        count: usize,
        work: impl Fn(&mut Coach, T) -> Result<String> + Sync,
    ) -> Result<()> {
        let progress = ProgressBar::new(count as u64);
        let work = |coach: &mut Option<Coach>, thing| match coach {
            Some(coach) => work(coach, thing),
            None => work(coach.insert(self.new_coach()?), thing),
        };
        let threads = crate::arguments::threads(self.arguments.threads);
        let outcome = pipeline::map_in_order(things, threads, work, |text| {
            progress.inc(1);
            progress.suspend(|| self.write(&text?))
        });
        progress.finish_and_clear();
        outcome
    }

    pub fn new_coach(&self) -> Result<Coach> {
        new_coach(self.arguments, self.tablebases.as_ref(), self.store.as_ref())
    }

    /// The regular file that is being written, if it is one.
    pub fn output_file(&self) -> Option<PathBuf> {
        let is_regular =
            |path: &PathBuf| path != Path::new("-") && (path.is_file() || !path.exists());
        self.arguments.output.clone().filter(is_regular)
    }

    pub fn finish(self) -> Result<()> {
        self.store.iter().filter_map(|store| store.failure()).for_each(terminal::warn);
        if self.filtered > 0 && self.reviewed == 0 {
            terminal::warn(PlayerError::AllFiltered);
        }
        let errors = self.bad_games + self.bad_files;
        self.output.finish(self.bad_files > 0 || errors > 0 && self.reviewed == 0)?;
        let reviewed = self.reviewed;
        ensure!(
            errors == 0,
            "games reviewed: {reviewed}; games or files that could not be read: {errors}"
        );
        Ok(())
    }
}

fn new_coach(
    arguments: &Arguments,
    tablebases: Option<&Tablebases>,
    store: Option<&Arc<FolderStore>>,
) -> Result<Coach> {
    let mut coach = Coach::new(arguments.effort())?;
    coach.set_tablebases(tablebases.cloned());
    if let Some(store) = store.cloned() {
        coach.set_store(store);
    }
    Ok(coach)
}

/// Passes the games that `selection` admits, and the bad ones, which have to be reported.
pub fn admitted_by(selection: &mut Selection) -> impl FnMut(&Item) -> bool + Send {
    |item| match item {
        Item::Game(entry) => entry.game.as_ref().map_or(true, |record| selection.admit(record)),
        Item::Prose(_) => false,
    }
}

fn items(
    file: &GameFile,
    options: ReadOptions,
    progress: &ProgressBar,
) -> impl Iterator<Item = Result<Item, ReadError>> + Send {
    let (reader, bytes_read) = file.read(options);
    let earlier_bytes = progress.position();
    reader.inspect(move |_| progress.set_position(earlier_bytes + bytes_read.load(Relaxed)))
}

/// Shown only on a terminal. It follows the bytes read, which run a few games ahead of the output.
fn progress_bar(files: &[GameFile]) -> ProgressBar {
    const TOO_FEW_BYTES_TO_FOLLOW: u64 = 100_000;
    let bytes: Option<u64> = files.iter().map(|file| file.input()?.stored_bytes()).sum();
    let bytes = bytes.filter(|&bytes| bytes > TOO_FEW_BYTES_TO_FOLLOW);
    let template =
        if bytes.is_some() { "{wide_bar} {percent}% {msg}, {eta} left" } else { "{spinner} {msg}" };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let progress = ProgressBar::new(bytes.unwrap_or(0)).with_style(style).with_message("0 games");
    progress.enable_steady_tick(Duration::from_millis(200));
    progress
}
