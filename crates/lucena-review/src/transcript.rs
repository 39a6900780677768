//! What the front ends call.

#![allow(missing_docs)]

use lucena_chess::{Color, Game, Move};
use lucena_engine::Canceller;

pub use crate::search_cache::{SearchCache as Transcript, digest};
use crate::{MoveReview, Puzzle, Record, Review, Reviewer, puzzle};

#[doc(hidden)]
impl Transcript {
    pub fn name_for(record: &Record) -> u64 {
        let start = record.start();
        let moves = record.moves().map(|mv| mv.map_or(0, Move::to_bits).into());
        digest([start.hash(), start.halfmove_clock().into()].into_iter().chain(moves))
    }
}

#[doc(hidden)]
impl Reviewer {
    pub fn listen_to(&mut self, host_interrupts: fn() -> bool) {
        self.set_interrupt_check(host_interrupts);
    }

    pub fn review_from(
        &mut self,
        record: Record,
        cache: &mut Transcript,
        canceller: &Canceller,
        watch: impl FnMut(f64),
    ) -> Option<Review> {
        self.review_cached(record, cache, canceller, watch)
    }

    pub fn puzzles_from(
        &mut self,
        review: &Review,
        sides: &[Color],
        cache: &mut Transcript,
        canceller: &Canceller,
    ) -> Vec<Puzzle> {
        puzzle::puzzles(self, review, sides, cache, canceller)
    }

    pub fn why_until(
        &mut self,
        game: &Game,
        mv: Move,
        canceller: &Canceller,
    ) -> Option<MoveReview> {
        self.cancellable(canceller, |this| this.why(game, mv, None))
    }
}
