//! `insights`: what keeps going wrong in one player's games.

use anyhow::{Result, anyhow, bail, ensure};
use lucena_review::{Insights, Survey, Unclear};

use crate::games::{self, Cache, Caching, Entry, Run};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: games::Arguments,
    /// Whose games they are, in any letter case [default: the one name that is in all of them]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// [default: by the extension of --output, else text]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    caching: Caching,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    #[value(alias = "htm")]
    Html,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut run, cache) =
        (Run::open(&arguments.games, String::new())?, Cache::new(&arguments.caching));
    let player = arguments.player.as_deref();
    let mut survey = Survey::new(player);
    let ask_for_name = |unclear| anyhow!("{unclear} with --player");
    run.each(
        |entry| is_wanted(entry, player),
        |reviewer, entry| entry.game.ok().map(|record| cache.review(reviewer, record)),
        |review| {
            review.iter().try_for_each(|it| survey.add(it)).map_err(ask_for_name)?;
            Ok(String::new())
        },
    )?;
    ensure_any(&run, player)?;
    match survey.finish() {
        Ok(insights) => run.write(&match arguments.games.format(arguments.format) {
            None | Some(Format::Text) => insights.text(),
            Some(Format::Json) => insights.json(),
            Some(Format::Html) => insights.html(),
        })?,
        Err(Unclear::Absent(_)) if run.has_reviewed() => {
            bail!("there are only puzzles, and no games")
        }
        // No game could be read, and that is the error.
        Err(Unclear::Absent(_)) => {}
        Err(unclear) => return Err(ask_for_name(unclear)),
    }
    run.finish()
}

/// A game that cannot be read is wanted too, since it has to be reported.
pub fn is_wanted(entry: &Entry, player: Option<&str>) -> bool {
    let both = player.zip(entry.game.as_ref().ok());
    both.is_none_or(|(player, record)| Insights::side_of(player, record).is_some())
}

pub fn ensure_any(run: &Run<'_>, player: Option<&str>) -> Result<()> {
    ensure!(!run.wanted_none(), Unclear::Absent(player.unwrap_or("anyone").into()));
    Ok(())
}
