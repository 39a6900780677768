//! Counts of moves and errors.

use std::{iter::Sum, ops::AddAssign};

use lucena_review::Judgement;

use crate::{
    digest::FoundError,
    model::{self, hundredths},
};

/// Fewer moves than this mean almost nothing.
const FEW_MOVES: usize = 50;

/// Some of the player's moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    moves: usize,
    errors: usize,
    blunders: usize,
    /// The winning chances that the errors gave up, in whole games.
    points: f64,
}

impl Counts {
    /// For one move, which may be an error.
    pub fn of(error: Option<&FoundError>) -> Self {
        Self {
            moves: 1,
            errors: error.is_some().into(),
            blunders: error.is_some_and(|error| error.judgement() == Judgement::Blunder).into(),
            points: error.map_or(0.0, |error| error.loss / 100.0),
        }
    }

    pub fn to_model(self, name: &str) -> model::Tally {
        let Self { moves, errors, blunders, points } = self;
        model::Tally {
            name: name.into(),
            moves,
            errors,
            blunders,
            points: hundredths(points),
            too_few: moves < FEW_MOVES,
        }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.errors += other.errors;
        self.blunders += other.blunders;
        self.points += other.points;
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        parts.for_each(|part| total += part);
        total
    }
}
