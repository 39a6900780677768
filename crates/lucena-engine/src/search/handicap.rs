//! Where a [`Handicap`] enters the search.

use lucena_chess::{Move, Position};
use lucena_cpu::Cpu;

use super::Search;
use crate::handicap::Handicap;

impl<C: Cpu> Search<'_, '_, C> {
    /// What is added to an evaluation: noise, and the appeal of the line's first move.
    #[cold]
    pub(super) fn human_error(&self, handicap: &Handicap, position: &Position) -> i32 {
        let first = self.worker.stack[0].played.filter(|_| self.ply > 0);
        let bias = first.map_or(0, |played| handicap.bias(&self.job.position, played.mv));
        handicap.misjudgement(position) + if self.ply.is_multiple_of(2) { bias } else { -bias }
    }

    #[inline(always)]
    pub(super) fn overlooks(&self, position: &Position, mv: Move) -> bool {
        let Some(handicap) = &self.job.handicap else { return false };
        let last = self.worker.stack.before(self.ply, 1).played.map(|played| played.mv);
        self.ply > 0 && handicap.overlooks(position, mv, last, self.ply)
    }
}
