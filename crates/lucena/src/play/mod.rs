//! `play`: a game against Lucena in the terminal.

mod clock;
mod session;
mod state;
mod store;

use std::path::PathBuf;

use anyhow::{Context, Result};
use lucena_chess::{Color, Position};
use lucena_engine::ELO_RANGE;
use lucena_pgn::typed;

use self::{clock::Clocks, session::Session, state::GameState, store::Store};

#[derive(clap::Args)]
pub struct Arguments {
    /// Lucena's rating, from 600 to 3000, or max
    #[arg(long, default_value = "1500", value_parser = read_rating)]
    elo: Rating,
    /// Your side
    #[arg(long, alias = "colour", default_value = "white", ignore_case = true)]
    color: Side,
    /// Start from this position
    #[arg(long, conflicts_with = "chess960")]
    fen: Option<String>,
    /// Start from a Chess960 position: a random one, or that with this number
    #[arg(long, value_name = "0-959", value_parser = clap::value_parser!(u32).range(..960))]
    #[allow(clippy::option_option, reason = "a flag whose value is optional")]
    chess960: Option<Option<u32>>,
    /// Minutes for each side, plus seconds for each move, such as 5+3
    #[arg(long, value_parser = Clocks::read)]
    clock: Option<Clocks>,
    /// Do not point out blunders. On a clock they never are
    #[arg(long)]
    no_coach: bool,
    #[command(flatten)]
    notation: crate::arguments::Notation,
    /// Go on with the last unfinished game, or with the game in a PGN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "chess960", "clock"])]
    #[allow(clippy::option_option, reason = "a flag whose value is optional")]
    resume: Option<Option<PathBuf>>,
}

/// `None` is full strength.
#[derive(Clone, Copy)]
struct Rating(Option<u32>);

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

fn read_rating(text: &str) -> Result<Rating, String> {
    match text.parse() {
        Ok(elo) if ELO_RANGE.contains(&elo) => Ok(Rating(Some(elo))),
        _ if text == "max" => Ok(Rating(None)),
        _ => Err(format!(
            "expected a rating from {} to {}, or max",
            ELO_RANGE.start(),
            ELO_RANGE.end()
        )),
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let human = match arguments.color {
        Side::White => Color::White,
        Side::Black => Color::Black,
        Side::Random => Color::ALL[fastrand::usize(..2)],
    };
    let (store, state) = if let Some(file) = &arguments.resume {
        let (store, record) = store::find(file.as_deref())?;
        record.warnings().iter().for_each(crate::terminal::warn);
        let state = GameState::resume(&record, human, arguments.elo.0)?;
        (store.continuing(&state.record()), state)
    } else {
        let start =
            match arguments.chess960.map(|number| number.unwrap_or_else(|| fastrand::u32(..960))) {
                Some(number) => Position::chess960(number, number).context("no such position")?,
                None => typed::position(arguments.fen.as_deref().unwrap_or_default())?,
            };
        (Store::default(), GameState::new(start, human, arguments.elo.0, arguments.clock))
    };
    let has_coach = !arguments.no_coach && state.clocks.is_none();
    Session::new(state, store, has_coach, arguments.notation.letters)?.play()
}
