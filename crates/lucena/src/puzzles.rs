//! `puzzles`: the errors in games, as positions to solve.

use std::path::{Path, PathBuf};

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
    let player = arguments.player.player(&arguments.games);
    let mut selection = Selection::new(player.clone());
    let mut distinct = DistinctPuzzles::default();
    let canceller = Canceller::new();
    let most = format.most_in_a_file().unwrap_or(usize::MAX);
    let file = run.output_file();
    let mut count = 0;
    let mut overflow = Vec::new();
    run.each(
        games::admitted_by(&mut selection),
        |coach, item| {
            let Some(record) = item.into_record() else { return Ok(Vec::new()) };
            let mut game = coach.review(record, None, &canceller, |_| {})?;
            Ok(coach.puzzles(&mut game, player.as_ref(), &canceller)?)
        },
        |puzzles| {
            let mut texts: Vec<_> =
                distinct.keep_new(puzzles).iter().map(|puzzle| format.puzzle(puzzle)).collect();
            let room = if file.is_some() { most.saturating_sub(count) } else { usize::MAX };
            count += texts.len();
            overflow.extend(texts.drain(room.min(texts.len())..));
            Ok(texts.concat())
        },
    )?;
    if run.report(&selection)? && distinct.is_empty() {
        terminal::warn("no error in these games makes a puzzle with one clear solution");
    }
    if file.is_none() && count > most {
        terminal::note(format_args!(
            "a Lichess study takes only {most} chapters; --output splits them into files"
        ));
    }
    run.finish()?;
    let Some(file) = file else { return Ok(()) };
    for (number, puzzles) in (2..).zip(overflow.chunks(most)) {
        let path = numbered(&file, number);
        games::write_another(&path, &puzzles.concat(), arguments.games.force)?;
        terminal::note(format_args!(
            "a Lichess study takes only {most} chapters, so {} more are in {}",
            puzzles.len(),
            path.display()
        ));
    }
    Ok(())
}

/// From `study.pgn` to `study-2.pgn`.
fn numbered(file: &Path, number: u32) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    file.with_file_name(name).with_added_extension(file.extension().unwrap_or_default())
}
