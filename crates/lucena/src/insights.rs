//! `insights`: what keeps going wrong in one player's games.

use anyhow::{Result, anyhow};
use lucena_coach::{Canceller, InsightsBuilder, Item, Selection, format::InsightsFormat};

use crate::games::{self, Layout, PlayerArgument, Run};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,
    #[command(flatten)]
    player: PlayerArgument,
    /// [default: by the extension of --output, else text]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "txt")]
    Text,
    Json,
    #[value(alias = "htm")]
    Html,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let format = match arguments.games.format(arguments.format)? {
        None | Some(Format::Text) => InsightsFormat::Text,
        Some(Format::Json) => InsightsFormat::Json,
        Some(Format::Html) => InsightsFormat::Html,
    };
    let layout = Layout { is_text: format == InsightsFormat::Text, ..Layout::default() };
    let mut run = Run::open(&arguments.games, layout)?;
    let mut selection = Selection::new(arguments.player.player());
    let mut insights = InsightsBuilder::new(arguments.player.player());
    let ask_for_name = |unclear| anyhow!("{unclear} with --player");
    run.each(
        games::admitted_by(&mut selection),
        |coach, item: Item| {
            let review = |record| coach.review(record, None, &Canceller::new(), |_| {});
            Ok(item.into_record().map(review).transpose()?)
        },
        |game| {
            game.iter().try_for_each(|game| insights.add(&game.review)).map_err(ask_for_name)?;
            Ok(String::new())
        },
    )?;
    if run.report(&selection)? {
        run.write(&format.insights(&insights.finish().map_err(ask_for_name)?))?;
    }
    run.finish()
}
