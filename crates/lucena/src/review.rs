//! `review`: files of games in, judged games out.

use anyhow::Result;
use lucena_review::Format;

use crate::games::{self, Run};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,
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

pub fn run(arguments: &Arguments) -> Result<()> {
    let format = match arguments.games.format(arguments.format) {
        None | Some(FormatName::Text) => Format::Text,
        Some(FormatName::Pgn) => Format::Pgn,
        Some(FormatName::Json) => Format::Json,
        Some(FormatName::Html) => Format::Html,
    };
    let mut run = Run::open(&arguments.games, format.opening())?;
    // Every shard reports a file's faults, and only the games are dealt out.
    let (part, parts) = arguments.shard;
    let mut turns = (1..=parts).cycle();
    run.each(
        move |_| turns.next() == Some(part),
        |reviewer, entry| {
            format.game(entry.number, entry.game.map(|it| reviewer.review(it)).as_ref())
        },
        Ok,
    )?;
    run.finish()
}
