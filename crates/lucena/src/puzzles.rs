//! `puzzles`: the errors in games, as positions to solve.

use anyhow::Result;
use lucena_coach::{Canceller, DistinctPuzzles, Selection, format::PuzzleFormat};

use crate::{
    games::{self, Layout, PlayerArgument, Run},
    terminal,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,
    #[command(flatten)]
    player: PlayerArgument,
    /// [default: by the extension of --output, else csv]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Pgn,
    #[value(alias = "jsonl", alias = "ndjson")]
    Json,
    #[value(alias = "htm")]
    Html,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let format = match arguments.games.format(arguments.format)? {
        None | Some(Format::Csv) => PuzzleFormat::Csv,
        Some(Format::Pgn) => PuzzleFormat::Pgn,
        Some(Format::Json) => PuzzleFormat::Json,
        Some(Format::Html) => PuzzleFormat::Html,
    };
    let mut run = Run::open(&arguments.games, Layout { header: format.header(), is_text: false })?;
    let player = arguments.player.player();
    let mut selection = Selection::new(player.clone());
    let mut distinct = DistinctPuzzles::default();
    let canceller = Canceller::new();
    run.each(
        games::admitted_by(&mut selection),
        |coach, item| {
            let Some(record) = item.into_record() else { return Ok(Vec::new()) };
            let mut game = coach.review(record, None, &canceller, |_| {})?;
            Ok(coach.puzzles(&mut game, player.as_ref(), &canceller)?)
        },
        |puzzles| {
            Ok(distinct.keep_new(puzzles).iter().map(|puzzle| format.puzzle(puzzle)).collect())
        },
    )?;
    if run.report(&selection)? && distinct.is_empty() {
        terminal::warn("no error in these games makes a puzzle with one clear solution");
    }
    run.finish()
}
