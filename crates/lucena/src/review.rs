//! `review`: files of games in, judged games out.

use anyhow::Result;
use lucena_coach::{Canceller, Item, format::ReviewFormat};

use crate::games::{self, Layout, Run};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,
    /// [default: by the extension of --output, else text]
    #[arg(long)]
    format: Option<Format>,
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
    run.each(
        is_in_shard,
        |coach, item| {
            let entry = match item {
                Item::Game(entry) => entry,
                Item::Prose(text) => return Ok(format.prose(&text)),
            };
            Ok(match entry.game {
                Ok(record) => format.game(
                    entry.number,
                    &coach.review(record, None, &Canceller::new(), |_| {})?.review,
                ),
                Err(bad) => format.bad_game(entry.number, &bad),
            })
        },
        Ok,
    )?;
    run.finish()
}
