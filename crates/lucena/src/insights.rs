//! `insights`: what keeps going wrong in one player's games.

use anyhow::Result;
use lucena_coach::format::InsightsFormat;

use crate::games::{self, HistoryArguments, Layout, Run};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    history: HistoryArguments,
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
    let format = match arguments.history.games.format(arguments.format)? {
        None | Some(Format::Text) => InsightsFormat::Text,
        Some(Format::Json) => InsightsFormat::Json,
        Some(Format::Html) => InsightsFormat::Html,
    };
    let layout = Layout { is_text: format == InsightsFormat::Text, ..Layout::default() };
    let mut run = Run::open(&arguments.history.games, layout)?;
    if let Some(history) = arguments.history.collect(&mut run)? {
        run.write(&format.insights(&games::games_of(&history)?.insights()))?;
    }
    run.finish()
}
