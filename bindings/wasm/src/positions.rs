//! Requests about one position.

use std::time::Duration;

use anyhow::{Error, Result, ensure};
use lucena_chess::{CastlingStyle, Game};
use lucena_engine::{ELO_RANGE, Engine, Monitor, Report, Signal};
use lucena_pgn::typed;
use lucena_review::{Asked, json};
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
    #[serde(flatten)]
    asked: Asked,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Question {
    fen: String,
    moves: Vec<String>,
    r#move: String,
    #[serde(flatten)]
    asked: Asked,
}

/// Keeps what one search has learned for the next.
pub struct Analyst(Engine);

impl Analyst {
    pub fn new() -> Result<Self> {
        let mut engine = Engine::new(HASH_MEGABYTES)?;
        engine.settings.move_overhead = Duration::ZERO;
        Ok(Self(engine))
    }

    pub fn analyse(&mut self, search: &Search, caller: &Caller) -> Result<()> {
        let (engine, game) = (&mut self.0, typed::game(&search.fen, &search.moves)?);
        let whole = |name, number, least: u32, most: u32| {
            Asked::whole(name, number, least.into(), most.into()).map_err(Error::msg)
        };
        let (weakest, strongest) = ELO_RANGE.into_inner();
        let elo = search.elo.map(|it| whole("elo", it, weakest, strongest)).transpose()?;
        let elo = elo.map(|it| it as u32);
        engine.settings.lines = whole("lines", search.lines.unwrap_or(1.0), 1, 255)? as usize;
        // A weak level must not read a strong search's table, nor leave its errors for one.
        if std::mem::replace(&mut engine.settings.elo, elo) != elo {
            engine.new_game();
        }
        let limits = search.asked.limits().map_err(Error::msg)?;
        let report = engine.search(&game, &limits, &mut Relay { game: &game, caller });
        caller::item(json::analysis(&game, &report));
        Ok(())
    }
}

struct Relay<'a> {
    game: &'a Game,
    caller: &'a Caller,
}

impl Monitor for Relay<'_> {
    fn report(&mut self, report: &Report<'_>) {
        caller::progress(json::analysis(self.game, report));
    }

    fn signal(&mut self) -> Signal {
        if self.caller.has_left() { Signal::Stop } else { Signal::Run }
    }
}

pub fn why(question: &Question, caller: &Caller) -> Result<()> {
    let game = typed::game(&question.fen, &question.moves)?;
    let mv = typed::typed_move(game.position(), &question.r#move)?;
    let review = caller::reviewer(&question.asked)?.why_until(&game, mv, &caller.canceller);
    ensure!(!caller.has_left(), "cancelled");
    let Some(review) = review else { return Ok(()) };
    caller::item(json::reviewed_move(&review, CastlingStyle::Standard));
    Ok(())
}
