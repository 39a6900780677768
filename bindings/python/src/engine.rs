//! Single positions.

use std::{mem::ManuallyDrop, process, sync::Mutex};

use lucena_chess::Game;
use lucena_coach::{Analyst, Coach, Questions, format::json_line, whole_number};
use lucena_engine::ELO_RANGE;
use lucena_pgn::{PieceLetters, typed};
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{
    Limits, exception, limit_arguments, value_error,
    waiting::{interruptibly, lock},
};

/// A FEN, and the moves played from it.
type Position = (String, Vec<String>);

fn whole(name: &str, number: f64, least: u32, most: u32) -> PyResult<u32> {
    Ok(whole_number(name, number, least.into()..=most.into()).map_err(exception)? as u32)
}

#[pyclass(frozen)]
pub struct Engine {
    /// It is `None` only while it is dropped.
    analyst: Option<Mutex<Analyst>>,
    /// A fork copies no threads, so in any other process the engine would wait for ever.
    process_id: u32,
}

impl Engine {
    fn analyst(&self) -> PyResult<&Mutex<Analyst>> {
        self.analyst.as_ref().filter(|_| self.process_id == process::id()).ok_or_else(|| {
            PyRuntimeError::new_err(
                "this Engine was made before a fork; make a new one in each process",
            )
        })
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if self.process_id != process::id() {
            let _ = ManuallyDrop::new(self.analyst.take());
        }
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(megabytes: f64, threads: f64, elo: Option<f64>) -> PyResult<Self> {
        let mut analyst =
            Analyst::new(whole("hash", megabytes, 1, 1 << 25)? as usize).map_err(exception)?;
        analyst
            .engine
            .set_threads(whole("threads", threads, 1, 1024)? as usize)
            .map_err(exception)?;
        let (weakest, strongest) = ELO_RANGE.into_inner();
        analyst.set_elo(elo.map(|elo| whole("elo", elo, weakest, strongest)).transpose()?);
        Ok(Self { analyst: Some(Mutex::new(analyst)), process_id: process::id() })
    }

    fn analyse(
        &self,
        py: Python<'_>,
        position: Position,
        limits: Limits,
        lines: f64,
        why: Vec<String>,
        plans: bool,
    ) -> PyResult<String> {
        let analyst = self.analyst()?;
        let limits = limit_arguments(limits).limits().map_err(exception)?;
        let lines = whole("lines", lines, 1, 255)?;
        let game = typed::game(&position.0, &position.1).map_err(value_error)?;
        let mut questions =
            Questions::new(game.position(), &why, PieceLetters::default()).map_err(value_error)?;
        questions.plans = plans;
        let analysis = interruptibly(py, |canceller| {
            let mut analyst = lock(analyst);
            analyst.engine.settings.lines = lines as usize;
            analyst.analyse(&game, &limits, &questions, &mut canceller.clone(), canceller)
        })?;
        Ok(json_line(&analysis.map_err(exception)?))
    }

    /// All the positions are checked before any is searched.
    fn score(
        &self,
        py: Python<'_>,
        positions: Vec<Position>,
        limits: Limits,
    ) -> PyResult<Vec<String>> {
        let analyst = self.analyst()?;
        let limits = limit_arguments(limits).limits().map_err(exception)?;
        let read = |(index, (fen, moves)): (usize, &Position)| {
            typed::game(fen, moves)
                .map_err(|error| value_error(format!("the position at index {index}: {error}")))
        };
        let games: Vec<Game> = positions.iter().enumerate().map(read).collect::<PyResult<_>>()?;
        interruptibly(py, |canceller| {
            let mut analyst = lock(analyst);
            analyst.engine.settings.lines = 1;
            let score = |game| {
                Ok(json_line(
                    &analyst.score(game, &limits, &mut canceller.clone()).map_err(exception)?,
                ))
            };
            games.iter().take_while(|_| !canceller.is_cancelled()).map(score).collect()
        })?
    }

    fn forget(&self, py: Python<'_>) -> PyResult<()> {
        let analyst = self.analyst()?;
        py.detach(|| lock(analyst).engine.new_game());
        Ok(())
    }
}

#[pyfunction]
pub fn why(py: Python<'_>, position: Position, text: &str, limits: Limits) -> PyResult<String> {
    let game = typed::game(&position.0, &position.1).map_err(value_error)?;
    let mv = typed::typed_move(game.position(), text).map_err(value_error)?;
    let mut coach = limit_arguments(limits).effort().and_then(Coach::new).map_err(exception)?;
    let review = interruptibly(py, |canceller| coach.why(&game, mv, canceller))?;
    Ok(json_line(&review.map_err(exception)?))
}
