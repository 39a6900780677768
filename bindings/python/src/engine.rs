//! Single positions.

use std::{sync::Mutex, time::Duration};

use lucena_chess::{CastlingStyle, Game};
use lucena_engine::{Canceller, ELO_RANGE};
use lucena_pgn::typed;
use lucena_review::{Asked, Reviewer, json};
use pyo3::{exceptions::PyMemoryError, prelude::*};

use crate::{
    Limits, asked, refused,
    waiting::{interruptibly, lock},
};

/// A FEN, and the moves played from it.
type Position = (String, Vec<String>);

fn whole(name: &str, number: f64, least: u32, most: u32) -> PyResult<u32> {
    Ok(Asked::whole(name, number, least.into(), most.into()).map_err(refused)? as u32)
}

pub fn lacking(cause: lucena_engine::Error) -> PyErr {
    PyMemoryError::new_err(cause.to_string())
}

#[pyclass(frozen)]
pub struct Engine(Mutex<lucena_engine::Engine>);

#[pymethods]
impl Engine {
    #[new]
    fn new(megabytes: f64, threads: f64, elo: Option<f64>) -> PyResult<Self> {
        let megabytes = whole("hash", megabytes, 1, 1 << 25)? as usize;
        let mut engine = lucena_engine::Engine::new(megabytes).map_err(lacking)?;
        engine.set_threads(whole("threads", threads, 1, 1024)? as usize).map_err(lacking)?;
        let (weakest, strongest) = ELO_RANGE.into_inner();
        engine.settings.elo = elo.map(|it| whole("elo", it, weakest, strongest)).transpose()?;
        engine.settings.move_overhead = Duration::ZERO;
        Ok(Self(Mutex::new(engine)))
    }

    /// All the positions are checked before any is searched.
    fn analyse(
        &self,
        py: Python<'_>,
        positions: Vec<Position>,
        limits: Limits,
        lines: f64,
    ) -> PyResult<Vec<String>> {
        let (limits, lines) =
            (asked(limits).limits().map_err(refused)?, whole("lines", lines, 1, 255)?);
        let read = |(place, (fen, moves)): (usize, &Position)| {
            typed::game(fen, moves).map_err(|error| match positions.len() {
                1 => refused(error),
                _ => refused(format!("the position at index {place}: {error}")),
            })
        };
        let games: Vec<Game> = positions.iter().enumerate().map(read).collect::<PyResult<_>>()?;
        interruptibly(py, |canceller| {
            let mut engine = lock(&self.0);
            engine.settings.lines = lines as usize;
            let search = |game| {
                let report = engine.search(game, &limits, &mut Canceller::clone(canceller));
                json::analysis(game, &report).to_string()
            };
            games.iter().take_while(|_| !canceller.is_cancelled()).map(search).collect()
        })
    }

    fn forget(&self, py: Python<'_>) {
        py.detach(|| lock(&self.0).new_game());
    }
}

#[pyfunction]
pub fn why(py: Python<'_>, position: Position, text: &str, limits: Limits) -> PyResult<String> {
    let game = typed::game(&position.0, &position.1).map_err(refused)?;
    let mv = typed::typed_move(game.position(), text).map_err(refused)?;
    let mut reviewer = Reviewer::new(asked(limits).effort().map_err(refused)?).map_err(lacking)?;
    let review = interruptibly(py, |canceller| reviewer.why_until(&game, mv, canceller))?;
    Ok(json::reviewed_move(&review.expect("cancelling raises"), CastlingStyle::Standard).to_string())
}
