//! Requests about one position.

use anyhow::Result;
use lucena_chess::Game;
use lucena_coach::{Analyst, LimitArguments, Questions, model, whole_number};
use lucena_engine::{ELO_RANGE, Monitor, Report, Signal};
use lucena_pgn::{PieceLetters, typed};
use serde::Deserialize;

use crate::caller::{self, Caller};

const HASH_MEGABYTES: usize = 16;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    fen: String,
    moves: Vec<String>,
    lines: Option<f64>,
    elo: Option<f64>,
    why: Vec<String>,
    plans: Option<bool>,
    #[serde(flatten)]
    limits: LimitArguments,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Question {
    fen: String,
    moves: Vec<String>,
    r#move: String,
    #[serde(flatten)]
    limits: LimitArguments,
}

pub fn analyst() -> Result<Analyst> {
    let mut analyst = Analyst::new(HASH_MEGABYTES)?;
    analyst.set_interrupt_check(caller::has_cancelled);
    Ok(analyst)
}

pub fn analyse(analyst: &mut Analyst, search: &Search, caller: &Caller) -> Result<()> {
    let game = typed::game(&search.fen, &search.moves)?;
    let mut questions = Questions::new(game.position(), &search.why, PieceLetters::default())?;
    questions.plans = search.plans == Some(true);
    let limits = search.limits.limits()?;
    let ratings = u64::from(*ELO_RANGE.start())..=u64::from(*ELO_RANGE.end());
    let elo = search.elo.map(|elo| whole_number("elo", elo, ratings)).transpose()?;
    analyst.engine.settings.lines =
        whole_number("lines", search.lines.unwrap_or(1.0), 1..=255)? as usize;
    analyst.set_elo(elo.map(|elo| elo as u32));
    let mut relay = Relay { game: &game, caller };
    caller::item(analyst.analyse(&game, &limits, &questions, &mut relay, &caller.canceller)?);
    Ok(())
}

/// Passes a search's progress to the caller, and the caller's cancellation to the search.
struct Relay<'a> {
    game: &'a Game,
    caller: &'a Caller,
}

impl Monitor for Relay<'_> {
    fn report(&mut self, report: &Report<'_>) {
        caller::progress(model::Analysis::new(self.game, report));
    }

    fn signal(&mut self) -> Signal {
        if self.caller.has_left() { Signal::Stop } else { Signal::Run }
    }
}

pub fn why(question: &Question, caller: &Caller) -> Result<()> {
    let game = typed::game(&question.fen, &question.moves)?;
    let mv = typed::typed_move(game.position(), &question.r#move)?;
    caller::item(caller::coach(question.limits)?.why(&game, mv, &caller.canceller)?);
    Ok(())
}
