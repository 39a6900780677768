//! `openings`: one player's opening tree.

use anyhow::Result;
use lucena_coach::{TreeOptions, format::TreeFormat};

use crate::games::{self, HistoryArguments, Layout, RepertoireArgument, Run};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    history: HistoryArguments,
    #[command(flatten)]
    repertoire: RepertoireArgument,
    /// How many moves of each game to put in the tree
    #[arg(long, value_name = "N", default_value_t = TreeOptions::default().moves as u16, value_parser = clap::value_parser!(u16).range(1..))]
    moves: u16,
    /// [default: by the extension of --output, else text]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "txt")]
    Text,
    #[value(alias = "jsonl", alias = "ndjson")]
    Json,
    #[value(alias = "htm")]
    Html,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let format = match arguments.history.games.format(arguments.format)? {
        None | Some(Format::Text) => TreeFormat::Text,
        Some(Format::Json) => TreeFormat::Json,
        Some(Format::Html) => TreeFormat::Html,
    };
    let repertoire = arguments.repertoire.read(&arguments.history)?;
    let layout = Layout { is_text: format == TreeFormat::Text, ..Layout::default() };
    let mut run = Run::open(&arguments.history.games, layout)?;
    if let Some(history) = arguments.history.collect(&mut run)? {
        let tree = games::games_of(&history)?.openings(TreeOptions {
            moves: arguments.moves.into(),
            trim: format == TreeFormat::Html,
            repertoire: repertoire.as_ref(),
        });
        run.write_in_parts(format.tree(&tree))?;
    }
    run.finish()
}
