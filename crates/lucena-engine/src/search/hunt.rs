//! The hunt: a second search, for mate alone, that takes turns with the first in a won position.
//!
//! The usual search goes after more material, and prunes the very sacrifices and waiting moves that
//! mate. The hunt goes after whatever leaves the loser least room. Its scores are distorted by that,
//! so it has its own root, history and entries in the hash table, and passes on only what it proves.

use lucena_chess::{Bitboard, Color, Position, attacks};
use lucena_cpu::{Cpu, enter};

use super::{Search, lmr::log2, params};
use crate::{Line, eval::endings::mating, score::Score};

const USUAL_FLIGHTS: i32 = 4;

impl<C: Cpu> Search<'_, '_, C> {
    /// Brings the hunt up to the iteration just finished, if the position calls for one.
    pub(super) fn hunt(&mut self) {
        if !self.is_worth_hunting() {
            return;
        }
        let depth = self.worker.root.depth;
        self.switch_searches();
        while self.worker.root.depth < depth && self.worker.root.win().is_none() && !self.aborted {
            self.iterate(self.worker.root.depth + 1, 1);
        }
        self.switch_searches();
        // Where there are several lines, the next iteration finds the proof in the table instead.
        if let (Some(win), [line]) = (self.worker.other_root.win(), &mut self.worker.root.lines[..])
        {
            *line = Line { depth, ..win.clone() };
        }
    }

    fn is_worth_hunting(&self) -> bool {
        let (job, score) = (self.job, self.worker.root.lines[0].score);
        score.units() >= params::hunt_lead()
            && !score.is_win()
            && job.handicap.is_none()
            // In these cases the usual search goes for mate already.
            && !job.seeks_mate
            && !mating::is_mating_ending(&job.position)
    }

    fn switch_searches(&mut self) {
        std::mem::swap(&mut self.worker.root, &mut self.worker.other_root);
        std::mem::swap(&mut self.worker.history, &mut self.worker.other_history);
        self.table = self.table.other_view();
    }

    #[inline(always)]
    pub(super) fn is_hunting(&self) -> bool {
        self.table.is_other_view()
    }

    /// Whether the side to move is the one being hunted.
    #[inline(always)]
    pub(super) fn is_prey(&self) -> bool {
        self.is_hunting() && !self.ply.is_multiple_of(2)
    }

    /// `eval`, with a lead beyond the winning one discounted, and credit for a cornered king.
    #[inline(always)]
    pub(super) fn with_hunt(&self, position: &Position, eval: Score) -> Score {
        if self.is_hunting() { enter!(self.cpu, self.hunted(position, eval)) } else { eval }
    }

    #[inline(always)]
    fn hunted(&self, position: &Position, eval: Score) -> Score {
        let sign = if self.is_prey() { -1 } else { 1 };
        let lead = sign * eval.units();
        let surplus = (lead - params::hunt_lead()).max(0);
        let flights = flight_squares(self.cpu, position, !self.job.position.turn());
        let cornering = params::hunt_cornering() * (USUAL_FLIGHTS - flights);
        Score::estimate(sign * (lead - surplus * params::hunt_discount() / 100 + cornering))
    }

    /// The plies by which to extend the move that led to `child`, and the 1024ths by which to
    /// reduce it further if it is late. The fewer replies it leaves the prey, the deeper it goes.
    #[inline(always)]
    pub(super) fn hunt_adjustment(&self, child: &Position) -> (i32, i32) {
        if !self.is_prey() {
            return (0, 0);
        }
        let replies = child.legal_moves().len() as i32;
        let may_extend = i32::from(self.ply) < self.worker.root.depth + params::hunt_reach();
        let reduction = params::hunt_reduction() * (log2(replies) - log2(params::hunt_replies()));
        (i32::from(replies == 1 && may_extend), reduction)
    }
}

/// How many squares `side`'s king could step to.
#[inline(always)]
fn flight_squares(cpu: impl Cpu, position: &Position, side: Color) -> i32 {
    let (board, king) = (position.board(), position.king(side));
    let occupied = board.occupied() - Bitboard::of(king);
    let mut count = 0;
    for square in attacks::king(king) - board.by_color(side) {
        let attackers = board.attackers_with(cpu, square, occupied) & board.by_color(!side);
        count += i32::from(attackers.is_empty());
    }
    count
}
