//! `review`: files of games in, judged games out.

mod input;
mod output;
mod pipeline;

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use lucena_engine::Tablebases;
use lucena_pgn::{BadGame, Games, Language, Record};
use lucena_review::{Effort, Format, Reviewer};

use self::{input::Input, output::Output};
use crate::{arguments, terminal};

#[derive(clap::Args)]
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
    /// [default: by the extension of --output, else text]
    #[arg(long)]
    format: Option<FormatName>,
    /// Review only games I, I+N, I+2N and so on, where I is from 1 to N
    #[arg(long, value_name = "I/N", value_parser = read_shard, default_value = "1/1", hide_default_value = true)]
    shard: (usize, usize),
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Text,
    Pgn,
    #[value(alias = "jsonl", alias = "ndjson")]
    Json,
    #[value(alias = "htm")]
    Html,
}

fn read_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    numbers
        .filter(|(part, parts)| (1..=*parts).contains(part))
        .ok_or("expected I/N with I from 1 to N, such as 3/8")
}

/// A game with where it came from.
struct Entry<'a> {
    file: &'a str,
    number: u64,
    game: Result<Record, BadGame>,
}

/// What a worker makes of an entry.
#[derive(Default)]
struct Done {
    text: String,
    fault: Option<String>,
    warnings: Vec<String>,
}

impl Arguments {
    fn format(&self) -> Format {
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        match self.format.or_else(|| clap::ValueEnum::from_str(extension?, true).ok()) {
            None | Some(FormatName::Text) => Format::Text,
            Some(FormatName::Pgn) => Format::Pgn,
            Some(FormatName::Json) => Format::Json,
            Some(FormatName::Html) => Format::Html,
        }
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

pub fn run(arguments: &Arguments) -> Result<()> {
    let (format, effort, (part, parts)) = (arguments.format(), arguments.effort(), arguments.shard);
    let tablebases = arguments.tablebases()?;
    let new_reviewer = || {
        let mut reviewer = Reviewer::new(effort)?;
        reviewer.set_tablebases(tablebases.clone());
        Ok(reviewer)
    };
    let (mut inputs, path) = (Vec::new(), arguments.output.as_deref());
    for file in &arguments.files {
        inputs.extend(Input::list(file, path)?);
    }
    let output = Output::open(path, &inputs, format.opening(), arguments.force)?;
    let progress = progress_bar(&inputs);

    // Every shard reports a file's faults, and only the games are dealt out.
    let mut turns = (1..=parts).cycle();
    let entries = inputs.iter().flat_map(|input| entries(input, arguments.language, &progress));
    let entries = entries.filter(move |entry| entry.is_err() || turns.next() == Some(part));
    let work = |reviewer: &mut Option<Reviewer>, entry: Result<Entry<'_>>| {
        entry.and_then(|entry| review(entry, reviewer, new_reviewer, format))
    };
    let (mut reviewed, mut faults, mut has_failed) = (0, 0, false);
    pipeline::map_in_order(
        entries,
        arguments::threads(arguments.threads),
        work,
        |done: Result<Done>| {
            has_failed |= done.is_err();
            let done = done.unwrap_or_else(|error| Done {
                fault: Some(format!("{error:#}")),
                ..Done::default()
            });
            *if done.fault.is_some() { &mut faults } else { &mut reviewed } += 1;
            progress.set_message(format!("{reviewed} games"));
            progress.suspend(|| {
                done.fault.inspect(|fault| terminal::complain(fault));
                done.warnings.iter().for_each(terminal::warn);
                if done.text.is_empty() { Ok(()) } else { output.write_game(&done.text) }
            })
        },
    )?;
    progress.finish_and_clear();
    output.finish(has_failed || faults > 0 && reviewed == 0)?;
    ensure!(
        faults == 0,
        "games reviewed: {reviewed}; games or files that could not be read: {faults}"
    );
    Ok(())
}

fn entries<'a>(
    input: &'a Input,
    language: Option<Language>,
    progress: &ProgressBar,
) -> impl Iterator<Item = Result<Entry<'a>>> + Send + use<'a> {
    let games = input.games(progress).map(|it| language.into_iter().fold(it, Games::in_language));
    let (games, failure) = match games.map(Iterator::peekable) {
        Ok(mut games) => {
            let is_empty = games.peek().is_none();
            (Some(games), is_empty.then(|| std::io::Error::other("it has no game in PGN")))
        }
        Err(error) => (None, Some(error)),
    };
    (1..).zip(games.into_iter().flatten().chain(failure.map(Err))).map(|(number, game)| {
        let game = game.with_context(|| format!("cannot read {}", input.name))?;
        Ok(Entry { file: &input.name, number, game })
    })
}

/// A thread takes the memory for an engine only once it has a game.
fn review(
    entry: Entry<'_>,
    reviewer: &mut Option<Reviewer>,
    new_reviewer: impl Fn() -> Result<Reviewer>,
    format: Format,
) -> Result<Done> {
    let Entry { file, number, game } = entry;
    let reviewer = match reviewer {
        Some(reviewer) => reviewer,
        None => reviewer.insert(new_reviewer()?),
    };
    let warnings = game.iter().flat_map(Record::warnings);
    let warnings = warnings.map(|it| format!("{file}, game {number}, {it}")).collect();
    let review = game.map(|record| reviewer.review(record));
    let fault = review.as_ref().err().map(|bad| format!("{file}, game {number}, {bad}"));
    Ok(Done { text: format.game(number, review.as_ref()), fault, warnings })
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
