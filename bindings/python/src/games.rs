//! Reviews, insights and puzzles.

use std::sync::Mutex;

use lucena_coach::{
    Coach, DistinctPuzzles, InsightsBuilder, Player, PlayerError, ReviewedGame, Selection,
    format::{InsightsFormat, PuzzleFormat, ReviewFormat},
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

/// One call's pass over its games. `searches` are those of an earlier review of the game.
#[pyclass]
pub struct Work {
    coach: Mutex<Coach>,
    player: Option<Player>,
    selection: Selection,
    insights: InsightsBuilder,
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
        Ok(Self {
            coach: Mutex::new(coach),
            selection: Selection::new(player.clone()),
            insights: InsightsBuilder::new(player.clone()),
            player,
            puzzles: DistinctPuzzles::default(),
        })
    }

    fn admit(&mut self, game: &Game) -> bool {
        self.selection.admit(&game.record)
    }

    /// What to say about the games that were not admitted.
    fn notes(&self) -> PyResult<Vec<String>> {
        match self.selection.finish() {
            Err(PlayerError::NoGames) if self.player.is_none() => Ok(Vec::new()),
            notes => notes.map_err(value_error),
        }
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

    fn add_to_insights(
        &mut self,
        py: Python<'_>,
        game: &Game,
        searches: Option<&[u8]>,
    ) -> PyResult<()> {
        let reviewed = self.reviewed(py, game, searches)?;
        self.insights.add(&reviewed.review).map_err(value_error)
    }

    /// As JSON, text and a page.
    fn insights(&self) -> PyResult<[String; 3]> {
        let insights = self.insights.finish().map_err(value_error)?;
        let formats = [InsightsFormat::Json, InsightsFormat::Text, InsightsFormat::Html];
        Ok(formats.map(|format| format.insights(&insights)))
    }
}
