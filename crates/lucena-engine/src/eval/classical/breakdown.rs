//! The classical evaluation with its terms kept apart, for people to read.

use lucena_chess::{Color, Position};

use super::{FULL_SCALE, Pair, Sheet, Term, endgame_scale, phase, sheet::Weights, tally, taper};

/// What each term of the classical evaluation gives each side, in hundredths of a pawn.
#[derive(Clone, Debug)]
pub struct Breakdown {
    terms: Terms,
    phase: i32,
    scale: i32,
}

#[derive(Clone, Debug, Default)]
struct Terms {
    by_side: [[Pair; 2]; Term::ALL.len()],
    total: Pair,
}

impl Sheet for Terms {
    fn add(&mut self, side: Color, weights: &Weights, index: usize, count: i32) {
        self.by_side[weights.term as usize][side.index()].add(Color::White, weights, index, count);
        self.total.add(side, weights, index, count);
    }
}

impl Breakdown {
    /// Evaluates `position` term by term.
    pub fn of(position: &Position) -> Self {
        let mut terms = Terms::default();
        tally(position, &mut terms);
        let leader = if terms.total.endgame() >= 0 { Color::White } else { Color::Black };
        Self { terms, phase: phase(position), scale: endgame_scale(position, leader) }
    }

    /// What `term` is worth to `side` at this stage of the game.
    pub fn worth(&self, term: Term, side: Color) -> i32 {
        taper(self.terms.by_side[term as usize][side.index()], self.phase, FULL_SCALE)
    }

    /// How much more `term` is worth to `side` than to the opponent.
    pub fn lead(&self, term: Term, side: Color) -> i32 {
        self.worth(term, side) - self.worth(term, !side)
    }

    /// White's lead in all the terms together, scaled down if the ending is drawish.
    pub fn total(&self) -> i32 {
        taper(self.terms.total, self.phase, self.scale)
    }
}
