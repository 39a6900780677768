//! `puzzles`: the errors in games, as positions to solve.

use anyhow::Result;
use lucena_review::{Puzzle, PuzzleFormat};

use crate::{
    games::{self, Cache, Caching, Run},
    insights::{ensure_any, is_wanted},
    terminal,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,
    /// Use only this player's errors. The name may be in any letter case
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// [default: by the extension of --output, else csv]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    caching: Caching,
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
    let format = match arguments.games.format(arguments.format) {
        None | Some(Format::Csv) => PuzzleFormat::Csv,
        Some(Format::Pgn) => PuzzleFormat::Pgn,
        Some(Format::Json) => PuzzleFormat::Json,
        Some(Format::Html) => PuzzleFormat::Html,
    };
    let (mut run, cache) =
        (Run::open(&arguments.games, format.opening())?, Cache::new(&arguments.caching));
    let (player, mut seen) = (arguments.player.as_deref(), std::collections::HashSet::new());
    run.each(
        |entry| is_wanted(entry, player),
        |reviewer, entry| {
            let Ok(record) = entry.game else { return Vec::new() };
            let sides = Puzzle::sides_for(player, &record);
            let review = cache.review(reviewer, record);
            cache.puzzles(reviewer, &review, &sides)
        },
        // The same trap may be fallen into in many games.
        |puzzles| {
            Ok(puzzles
                .iter()
                .filter(|it| seen.insert(it.id.clone()))
                .map(|it| format.puzzle(it))
                .collect())
        },
    )?;
    ensure_any(&run, player)?;
    run.finish()?;
    if seen.is_empty() {
        terminal::warn("no error in these games makes a puzzle with one clear solution");
    }
    Ok(())
}
