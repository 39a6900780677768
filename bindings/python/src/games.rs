//! Whole games.

use std::{io, path::PathBuf, sync::Mutex};

use lucena::Entry;
use lucena_pgn::Record;
use lucena_review::{Format, Insights, Puzzle, PuzzleFormat, Transcript};
use pyo3::{create_exception, exceptions::PyValueError, prelude::*};

use crate::{
    Limits, asked,
    engine::lacking,
    refused,
    waiting::{interruptibly, lock},
};

create_exception!(lucena, PgnError, PyValueError, "Games that cannot be read.");

/// The system's refusals become the matching `OSError`.
fn unreadable(error: anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    match error.root_cause().downcast_ref::<io::Error>().filter(|it| it.raw_os_error().is_some()) {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None => PgnError::new_err(message),
    }
}

/// It goes on after raising for a bad game.
#[pyclass(frozen)]
pub struct Games(Mutex<Box<dyn Iterator<Item = (u64, anyhow::Result<Entry>)> + Send>>);

#[pymethods]
impl Games {
    #[staticmethod]
    fn at(path: PathBuf) -> PyResult<Self> {
        Ok(Self(Mutex::new(Box::new((1..).zip(lucena::games_at(&path).map_err(unreadable)?)))))
    }

    #[staticmethod]
    fn within(text: &[u8]) -> Self {
        Self(Mutex::new(Box::new((1..).zip(lucena::games_in(text.to_vec())))))
    }

    fn next(&self, py: Python<'_>) -> PyResult<Option<Game>> {
        let Some((number, entry)) = py.detach(|| lock(&self.0).next()) else { return Ok(None) };
        let entry = entry.map_err(unreadable)?;
        let fault = entry.fault();
        entry.game.map(|record| Some(Game { number, record })).map_err(|_| PgnError::new_err(fault))
    }
}

#[pyclass(frozen)]
pub struct Game {
    #[pyo3(get)]
    number: u64,
    record: Record,
}

#[pymethods]
impl Game {
    fn has(&self, player: &str) -> bool {
        Insights::side_of(player, &self.record).is_some()
    }
}

#[pyclass(frozen)]
#[allow(clippy::struct_field_names)]
pub struct Review {
    number: u64,
    review: lucena_review::Review,
    transcript: Transcript,
}

#[pymethods]
impl Review {
    fn searches(&self) -> Vec<u8> {
        self.transcript.to_bytes()
    }

    /// As JSON, text, PGN and a page.
    fn formats(&self) -> [String; 4] {
        let formats = [Format::Json, Format::Text, Format::Pgn, Format::Html];
        formats.map(|format| format.game(self.number, Ok(&self.review)))
    }

    #[staticmethod]
    fn page() -> String {
        Format::Html.opening()
    }
}

#[pyclass(frozen)]
pub struct Reviewer {
    inner: Mutex<lucena_review::Reviewer>,
    /// Earlier searches may have been made with another.
    has_limit: bool,
}

#[pymethods]
impl Reviewer {
    #[new]
    fn new(limits: Limits) -> PyResult<Self> {
        let effort = asked(limits).effort().map_err(refused)?;
        let inner = Mutex::new(lucena_review::Reviewer::new(effort).map_err(lacking)?);
        Ok(Self { inner, has_limit: limits != (None, None, None) })
    }

    /// `searches` may be those of an earlier review of the game.
    fn review(
        &self,
        py: Python<'_>,
        game: &Game,
        number: u64,
        searches: &[u8],
    ) -> PyResult<Review> {
        let mut transcript =
            Transcript::from_bytes(searches).filter(|_| !self.has_limit).unwrap_or_default();
        let review = interruptibly(py, |canceller| {
            lock(&self.inner).review_from(game.record.clone(), &mut transcript, canceller, |_| {})
        })?;
        Ok(Review { number, review: review.expect("cancelling raises"), transcript })
    }

    /// Each as JSON and as part of a page.
    fn puzzles(
        &self,
        py: Python<'_>,
        review: &Review,
        player: Option<&str>,
    ) -> PyResult<Vec<[String; 2]>> {
        let sides = Puzzle::sides_for(player, &review.review.record);
        let puzzles = interruptibly(py, |canceller| {
            let transcript = &mut Transcript::default();
            lock(&self.inner).puzzles_from(&review.review, &sides, transcript, canceller)
        })?;
        let formats = [PuzzleFormat::Json, PuzzleFormat::Html];
        Ok(puzzles.iter().map(|puzzle| formats.map(|format| format.puzzle(puzzle))).collect())
    }
}

#[pyclass]
pub struct Survey(lucena_review::Survey);

#[pymethods]
impl Survey {
    #[new]
    fn new(player: Option<&str>) -> Self {
        Self(lucena_review::Survey::new(player))
    }

    fn add(&mut self, review: &Review) -> PyResult<()> {
        self.0.add(&review.review).map_err(refused)
    }

    /// As JSON, text and a page.
    fn finish(&self) -> PyResult<[String; 3]> {
        let insights = self.0.clone().finish().map_err(refused)?;
        Ok([insights.json(), insights.text(), insights.html()])
    }
}
