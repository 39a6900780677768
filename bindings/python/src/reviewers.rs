//! Reviews that several Python threads ask for at once.

use std::{num::NonZero, sync::Mutex, thread};

use lucena_coach::{Canceller, Coach, Error, Player, format::ReviewFormat, whole_number};
use pyo3::prelude::*;

use crate::{
    Limits, exception, limit_arguments,
    reading::Game,
    waiting::{interruptibly, lock},
};

const MAX_THREADS: u64 = 1024;

/// A coach for each thread that needs one.
#[pyclass(frozen)]
pub struct Reviewers {
    limits: Limits,
    #[pyo3(get)]
    threads: usize,
    player: Option<Player>,
    reviews_all_variations: bool,
    idle: Mutex<Vec<Coach>>,
    canceller: Canceller,
}

#[pymethods]
impl Reviewers {
    /// Without `threads`, there is one for each core that this process may use.
    #[new]
    fn new(
        limits: Limits,
        threads: Option<f64>,
        names: Vec<String>,
        variations: bool,
    ) -> PyResult<Self> {
        let threads = match threads {
            Some(asked) => {
                whole_number("threads", asked, 1..=MAX_THREADS).map_err(exception)? as usize
            }
            None => thread::available_parallelism().map_or(1, NonZero::get),
        };
        limit_arguments(limits).effort().map_err(exception)?;
        Ok(Self {
            limits,
            threads,
            player: Player::new(names),
            reviews_all_variations: variations,
            idle: Mutex::default(),
            canceller: Canceller::new(),
        })
    }

    /// As JSON, text, PGN and part of a page, and then its searches.
    fn review(
        &self,
        py: Python<'_>,
        game: &Game,
        searches: Option<&[u8]>,
    ) -> PyResult<([String; 4], Vec<u8>)> {
        let review = |_: &Canceller| -> Result<_, Error> {
            let idle = lock(&self.idle).pop();
            let mut coach = match idle {
                Some(coach) => coach,
                None => Coach::new(limit_arguments(self.limits).effort()?)?,
            };
            coach.set_reviews_all_variations(self.reviews_all_variations);
            let mut reviewed =
                coach.review(game.record.clone(), searches, &self.canceller, |_| {})?;
            lock(&self.idle).push(coach);
            if let Some(player) = &self.player {
                player.keep_own_remarks(&mut reviewed.review);
            }
            let formats =
                [ReviewFormat::Json, ReviewFormat::Text, ReviewFormat::Pgn, ReviewFormat::Html];
            let texts = formats.map(|format| format.game(game.number, &reviewed.review));
            Ok((texts, reviewed.searches()))
        };
        interruptibly(py, review)?.map_err(exception)
    }

    /// Makes every review, running or yet to start, end at once with an error.
    fn cancel(&self) {
        self.canceller.cancel();
    }
}
