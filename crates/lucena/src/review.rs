//! `review`: files of games in, judged games out.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use lucena_coach::{Canceller, Item, Player, format::ReviewFormat};
use lucena_pgn::PieceLetters;

use crate::{
    games::{self, Layout, Run},
    terminal,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,
    /// [default: by the extension of --output, else text]
    #[arg(long)]
    format: Option<Format>,
    /// Annotate only this player's moves, or those of white or black. It may be given again
    #[arg(long = "player", value_name = "NAME")]
    names: Vec<String>,
    /// Review the variations of every game [default: only of games without a result]
    #[arg(long)]
    variations: bool,
    /// Print moves with a language's piece letters, such as german or fr, or as figurines
    #[arg(long, value_name = "NAME", default_value = "english", hide_default_value = true)]
    notation: PieceLetters,
    /// Review only games I, I+N, I+2N and so on, where I is from 1 to N
    #[arg(long, value_name = "I/N", value_parser = read_shard, default_value = "1/1", hide_default_value = true)]
    shard: (usize, usize),
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "txt")]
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

pub fn run(arguments: &Arguments) -> Result<()> {
    let format = match arguments.games.format(arguments.format)? {
        None | Some(Format::Text) => ReviewFormat::Text,
        Some(Format::Pgn) => ReviewFormat::Pgn,
        Some(Format::Json) => ReviewFormat::Json,
        Some(Format::Html) => ReviewFormat::Html,
    };
    let layout = Layout { header: format.header(), is_text: format == ReviewFormat::Text };
    let mut run = Run::open(&arguments.games, layout)?;
    // Prose goes to the shard of the game after it. Every shard reports a file's errors.
    let (shard, shards) = arguments.shard;
    let mut earlier_games = 0;
    let is_in_shard = move |item: &Item| {
        let is_ours = earlier_games % shards + 1 == shard;
        earlier_games += usize::from(matches!(item, Item::Game(_)));
        is_ours
    };
    let player = Player::new(&arguments.names);
    let games_of_others = AtomicUsize::new(0);
    run.each(
        is_in_shard,
        |coach, item| {
            let entry = match item {
                Item::Game(entry) => entry,
                Item::Prose(text) => return Ok(format.prose(&text)),
            };
            Ok(match entry.game {
                Ok(record) => {
                    coach.set_reviews_all_variations(arguments.variations);
                    let mut review = coach.review(record, None, &Canceller::new(), |_| {})?.review;
                    if player.as_ref().is_some_and(|player| !player.keep_own_remarks(&mut review)) {
                        games_of_others.fetch_add(1, Relaxed);
                    }
                    format.game_in(arguments.notation, entry.number, &review)
                }
                Err(bad) => format.bad_game(entry.number, &bad),
            })
        },
        Ok,
    )?;
    if let (Some(player), count @ 1..) = (player, games_of_others.into_inner()) {
        terminal::note(format!(
            "{player} is not in {count} of the games, so both sides are annotated there"
        ));
    }
    run.finish()
}
