//! What `insights`, `drill` and `openings` start from: one player's reviewed games.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use lucena_chess::Color;
use lucena_coach::{
    Canceller, Filter, History, Item, Player, PlayerError, PlayerGames, Repertoire, Selection,
};

use super::{Arguments, PlayerArgument, Run, admitted_by};
use crate::terminal;

#[derive(clap::Args)]
#[group(skip)]
pub struct HistoryArguments {
    #[command(flatten)]
    pub games: Arguments,
    #[command(flatten)]
    player: PlayerArgument,
    /// Use only the games in which the player had this side: white or black
    #[arg(long, alias = "colour", value_parser = Filter::read_color)]
    color: Option<Color>,
}

impl HistoryArguments {
    fn player(&self) -> Option<Player> {
        self.player.player(&self.games)
    }

    /// `None` if no game could be read, which has been reported.
    pub fn collect(&self, run: &mut Run<'_>) -> Result<Option<History>> {
        let player = self.player();
        let mut selection = Selection::new(player.clone());
        let mut history = History::new(player, Filter { color: self.color, ..Filter::default() });
        run.each(
            admitted_by(&mut selection),
            |coach, item: Item| {
                let digest = |record| coach.digest(record, None, &Canceller::new(), |_| {});
                Ok(item.into_record().map(digest).transpose()?)
            },
            |digest| {
                digest.iter().try_for_each(|digest| history.add(digest)).map_err(ask_for_name)?;
                Ok(String::new())
            },
        )?;
        Ok(run.report(&selection)?.then_some(history))
    }
}

pub fn games_of(history: &History) -> Result<PlayerGames<'_>> {
    history.games().map_err(ask_for_name)
}

fn ask_for_name(error: PlayerError) -> anyhow::Error {
    match error {
        PlayerError::NoCommonName | PlayerError::TwoCommonNames(..) => {
            anyhow!("{error} with --player")
        }
        other => other.into(),
    }
}

#[derive(clap::Args)]
pub struct RepertoireArgument {
    /// The player's prepared lines: PGN with variations, or a link to a Lichess study. It may be given again
    #[arg(long = "repertoire", value_name = "FILE")]
    sources: Vec<PathBuf>,
}

impl RepertoireArgument {
    pub fn read(&self, arguments: &HistoryArguments) -> Result<Option<Repertoire>> {
        let mut chapters = Vec::new();
        for source in &self.sources {
            for file in arguments.games.list(source)? {
                for entry in file.read(arguments.games.read_options()).0.games() {
                    let entry = entry?;
                    entry.warnings().iter().for_each(terminal::warn);
                    let error = entry.error().unwrap_or_default();
                    chapters.push(entry.game.map_err(|_| anyhow!(error))?);
                }
            }
        }
        let repertoire =
            || Repertoire::new(&chapters, arguments.player().as_ref(), arguments.color);
        Ok((!chapters.is_empty()).then(repertoire))
    }
}
