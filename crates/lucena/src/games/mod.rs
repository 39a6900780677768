//! What the commands that work through files of games have in common.

mod cache;
mod entries;
mod input;
mod output;
mod pipeline;

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use lucena_engine::Tablebases;
use lucena_pgn::Language;
use lucena_review::{Effort, Reviewer};

pub use self::{
    cache::{Cache, Caching},
    entries::{Entry, games_at, games_in},
};
use self::{input::Input, output::Output};
use crate::{arguments, terminal};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// PGN files, archives (gz, bz2, zst, zip) or folders of them, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Search each position to this depth [default: search 25,000 nodes]
    #[arg(long, value_parser = arguments::depth(), conflicts_with = "time")]
    depth: Option<u32>,
    /// Search each position for this long, such as 0.5 (seconds) or 200ms
    #[arg(long, value_parser = arguments::duration)]
    time: Option<Duration>,
    /// A folder of Syzygy tables, to judge the endings that they hold. It may be given again
    #[arg(long, value_name = "FOLDER")]
    syzygy: Vec<PathBuf>,
    /// How many games to review at once [default: one for each core]
    #[arg(long, value_parser = arguments::thread_count())]
    threads: Option<u16>,
    /// Write to this file
    #[arg(long, short)]
    output: Option<PathBuf>,
    /// Replace that file even if it has games that are not a review by Lucena
    #[arg(long, requires = "output")]
    force: bool,
    /// The language of the piece letters, such as german or fr [default: the one that is legal]
    #[arg(long)]
    language: Option<Language>,
}

/// One command's pass over the games.
pub struct Run<'a> {
    arguments: &'a Arguments,
    inputs: Vec<Input>,
    tablebases: Option<Tablebases>,
    output: Output,
    reviewed: u64,
    faults: u64,
    has_skipped: bool,
    /// Whether a whole file, or the rest of one, could not be read.
    has_failed: bool,
}

impl Arguments {
    /// The format that was asked for, or else the one that the output's extension names.
    pub fn format<T: clap::ValueEnum>(&self, asked: Option<T>) -> Option<T> {
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        asked.or_else(|| T::from_str(extension?, true).ok())
    }

    fn effort(&self) -> Effort {
        self.depth.map(Effort::Depth).or(self.time.map(Effort::Time)).unwrap_or_default()
    }

    fn tablebases(&self) -> Result<Option<Tablebases>> {
        let Some(first) = self.syzygy.first() else { return Ok(None) };
        let (tablebases, errors) = Tablebases::open(&self.syzygy);
        errors.into_iter().next().map_or(Ok(()), Err)?;
        ensure!(tablebases.files() > 0, "{} has no Syzygy table", first.display());
        Ok(Some(tablebases))
    }
}

impl<'a> Run<'a> {
    /// Refuses whatever can be refused before any work is done. `opening` starts the output.
    pub fn open(arguments: &'a Arguments, opening: String) -> Result<Self> {
        let (tablebases, path) = (arguments.tablebases()?, arguments.output.as_deref());
        let mut inputs = Vec::new();
        for file in &arguments.files {
            inputs.extend(Input::list(file, path)?);
        }
        let output = Output::open(path, &inputs, opening, arguments.force)?;
        Ok(Self {
            arguments,
            inputs,
            tablebases,
            output,
            reviewed: 0,
            faults: 0,
            has_skipped: false,
            has_failed: false,
        })
    }

    /// Puts each game that is `wanted` through `work`, on every core, and writes what `deliver` makes
    /// of the results in their order. Faults are reported on the way.
    pub fn each<T: Send>(
        &mut self,
        mut wanted: impl FnMut(&Entry) -> bool + Send,
        work: impl Fn(&mut Reviewer, Entry) -> T + Sync,
        mut deliver: impl FnMut(T) -> Result<String>,
    ) -> Result<()> {
        let Self {
            arguments,
            inputs,
            tablebases,
            output,
            reviewed,
            faults,
            has_skipped,
            has_failed,
        } = self;
        let progress = progress_bar(inputs);
        let entries =
            inputs.iter().flat_map(|input| entries::of(input, arguments.language, &progress));
        let entries = entries.filter(move |entry| {
            let is_wanted = entry.as_ref().map_or(true, &mut wanted);
            *has_skipped |= !is_wanted;
            is_wanted
        });
        // A thread takes the memory for an engine only once it has a game.
        let work = |reviewer: &mut Option<Reviewer>, entry: Result<Entry>| {
            let entry = entry?;
            let reviewer = match reviewer {
                Some(reviewer) => reviewer,
                None => reviewer.insert(Reviewer::new(arguments.effort())?),
            };
            reviewer.set_tablebases(tablebases.clone());
            Ok((entry.fault(), entry.warnings(), work(reviewer, entry)))
        };
        pipeline::map_in_order(
            entries,
            arguments::threads(arguments.threads),
            work,
            |done: Result<_>| {
                *has_failed |= done.is_err();
                let (fault, warnings, text) = match done {
                    Ok((fault, warnings, result)) => (fault, warnings, deliver(result)?),
                    Err(error) => (Some(format!("{error:#}")), Vec::new(), String::new()),
                };
                *if fault.is_some() { &mut *faults } else { &mut *reviewed } += 1;
                progress.set_message(format!("{reviewed} games"));
                progress.suspend(|| {
                    fault.inspect(|fault| terminal::complain(fault));
                    warnings.iter().for_each(terminal::warn);
                    if text.is_empty() { Ok(()) } else { output.write_game(&text) }
                })
            },
        )?;
        progress.finish_and_clear();
        Ok(())
    }

    /// Writes what could be written only after the last game.
    pub fn write(&self, text: &str) -> Result<()> {
        self.output.write_game(text)
    }

    pub fn has_reviewed(&self) -> bool {
        self.reviewed > 0
    }

    /// Whether there was no game to review, and not just because none could be read.
    pub fn wanted_none(&self) -> bool {
        !self.has_reviewed() && (self.has_skipped || self.faults == 0)
    }

    pub fn finish(self) -> Result<()> {
        let Self { output, reviewed, faults, has_failed, .. } = self;
        output.finish(has_failed || faults > 0 && reviewed == 0)?;
        ensure!(
            faults == 0,
            "games reviewed: {reviewed}; games or files that could not be read: {faults}"
        );
        Ok(())
    }
}

/// Shown only on a terminal. It follows the bytes read, which run a few games ahead of the output.
fn progress_bar(inputs: &[Input]) -> ProgressBar {
    const TOO_FEW_BYTES_TO_FOLLOW: u64 = 100_000;
    let bytes = inputs
        .iter()
        .map(|input| input.bytes)
        .sum::<Option<u64>>()
        .filter(|&it| it > TOO_FEW_BYTES_TO_FOLLOW);
    let template =
        if bytes.is_some() { "{wide_bar} {percent}% {msg}, {eta} left" } else { "{spinner} {msg}" };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let progress = ProgressBar::new(bytes.unwrap_or(0)).with_style(style).with_message("0 games");
    progress.enable_steady_tick(Duration::from_millis(200));
    progress
}
