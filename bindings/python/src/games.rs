//! Choosing games, and finding their puzzles.

use std::sync::Mutex;

use lucena_coach::{
    Coach, DistinctPuzzles, Player, PlayerError, ReviewedGame,
    format::{PuzzleFormat, ReviewFormat},
};
use pyo3::prelude::*;

use crate::{
    Limits, exception, limit_arguments,
    reading::Game,
    value_error,
    waiting::{interruptibly, lock},
};

/// What comes before the data in a page.
#[pyfunction]
pub fn viewer() -> String {
    ReviewFormat::Html.header()
}

/// Decides which games count: one player's, each once.
#[pyclass]
pub struct Selection {
    games: lucena_coach::Selection,
    has_player: bool,
}

#[pymethods]
impl Selection {
    #[new]
    fn new(names: Vec<String>) -> Self {
        Self {
            has_player: !names.is_empty(),
            games: lucena_coach::Selection::new(Player::new(names)),
        }
    }

    fn admit(&mut self, game: &Game) -> bool {
        self.games.admit(&game.record)
    }

    /// What to say about the games that were not admitted.
    fn notes(&self) -> PyResult<Vec<String>> {
        match self.games.finish() {
            Err(PlayerError::NoGames) if !self.has_player => Ok(Vec::new()),
            notes => notes.map_err(value_error),
        }
    }
}

/// One call's pass over its games. `searches` are those of an earlier review of the game.
#[pyclass]
pub struct Work {
    coach: Mutex<Coach>,
    player: Option<Player>,
    puzzles: DistinctPuzzles,
}

impl Work {
    fn reviewed(
        &self,
        py: Python<'_>,
        game: &Game,
        searches: Option<&[u8]>,
    ) -> PyResult<ReviewedGame> {
        let record = game.record.clone();
        interruptibly(py, |canceller| {
            lock(&self.coach).review(record, searches, canceller, |_| {})
        })?
        .map_err(exception)
    }
}

#[pymethods]
impl Work {
    #[new]
    fn new(limits: Limits, names: Vec<String>) -> PyResult<Self> {
        let coach = limit_arguments(limits).effort().and_then(Coach::new).map_err(exception)?;
        let player = Player::new(names);
        Ok(Self { coach: Mutex::new(coach), player, puzzles: DistinctPuzzles::default() })
    }

    /// The game's new puzzles, each as JSON and as part of a page.
    fn puzzles(
        &mut self,
        py: Python<'_>,
        game: &Game,
        searches: Option<&[u8]>,
    ) -> PyResult<Vec<[String; 2]>> {
        let mut reviewed = self.reviewed(py, game, searches)?;
        let puzzles = interruptibly(py, |canceller| {
            lock(&self.coach).puzzles(&mut reviewed, self.player.as_ref(), canceller)
        })?;
        let puzzles = self.puzzles.keep_new(puzzles.map_err(exception)?);
        let formats = [PuzzleFormat::Json, PuzzleFormat::Html];
        Ok(puzzles.iter().map(|puzzle| formats.map(|format| format.puzzle(puzzle))).collect())
    }
}
