//! The mate search: in a won position, a second search that looks only for mate. It takes turns
//! with the main search, one iteration at a time.
//!
//! The main search goes after more material, and prunes the sacrifices and waiting moves that mate.
//! This one prefers moves that leave the defending king little room. That distorts its scores, so
//! it has its own root, history and hash table entries, and it passes on only proven mates.

use lucena_chess::{Bitboard, Color, Position, attacks};
use lucena_cpu::{Cpu, enter};

use super::{Search, lmr::log2, params};
use crate::{Line, eval::endings::mating, score::Score};

const USUAL_FLIGHTS: i32 = 4;

impl<C: Cpu> Search<'_, '_, C> {
    /// Runs the mate search up to the depth of the last iteration, if the position is won.
    pub(super) fn search_for_mate(&mut self) {
        if !self.needs_mate_search() {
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

    fn needs_mate_search(&self) -> bool {
        let job = self.job;
        let score = self.worker.root.lines[0].score;
        score.units() >= params::mate_search_lead()
            && !score.is_win()
            && job.handicap.is_none()
            // In these cases the main search goes for mate already.
            && !job.seeks_mate
            && !mating::is_mating_ending(&job.position)
    }

    fn switch_searches(&mut self) {
        std::mem::swap(&mut self.worker.root, &mut self.worker.other_root);
        std::mem::swap(&mut self.worker.history, &mut self.worker.other_history);
        self.worker.has_used_other_history = true;
        self.table = self.table.other_view();
    }

    #[inline(always)]
    pub(super) fn is_mate_search(&self) -> bool {
        self.table.is_second_view()
    }

    /// Whether this is the mate search, with the defender to move.
    #[inline(always)]
    pub(super) fn is_defending_mate(&self) -> bool {
        self.is_mate_search() && !self.ply.is_multiple_of(2)
    }

    /// In the mate search, `eval` with extra material discounted and a bonus for a cornered king.
    #[inline(always)]
    pub(super) fn adjust_for_mate_search(&self, position: &Position, eval: Score) -> Score {
        if self.is_mate_search() {
            enter!(self.cpu, self.mate_search_eval(position, eval))
        } else {
            eval
        }
    }

    #[inline(always)]
    fn mate_search_eval(&self, position: &Position, eval: Score) -> Score {
        let sign = if self.is_defending_mate() { -1 } else { 1 };
        let lead = sign * eval.units();
        let surplus = (lead - params::mate_search_lead()).max(0);
        let flights = flight_squares(self.cpu, position, !self.job.position.turn());
        let cornering = params::mate_search_flight_bonus() * (USUAL_FLIGHTS - flights);
        Score::estimate(sign * (lead - surplus * params::mate_search_discount() / 100 + cornering))
    }

    /// For the move that led to `child`: an extension in plies, and an extra late move reduction in
    /// 1024ths of a ply. The fewer replies the defender has, the deeper the move is searched.
    #[inline(always)]
    pub(super) fn mate_search_depth_changes(&self, child: &Position) -> (i32, i32) {
        if !self.is_defending_mate() {
            return (0, 0);
        }
        let replies = child.legal_moves().len() as i32;
        let may_extend =
            i32::from(self.ply) < self.worker.root.depth + params::mate_search_extension_limit();
        let reduction =
            params::mate_search_reduction() * (log2(replies) - log2(params::mate_search_replies()));
        (i32::from(replies == 1 && may_extend), reduction)
    }
}

/// How many squares `side`'s king could step to.
#[inline(always)]
fn flight_squares(cpu: impl Cpu, position: &Position, side: Color) -> i32 {
    let board = position.board();
    let king = position.king(side);
    let occupied = board.occupied() - Bitboard::of(king);
    let mut count = 0;
    for square in attacks::king(king) - board.by_color(side) {
        let attackers = board.attackers_with(cpu, square, occupied) & board.by_color(!side);
        count += i32::from(attackers.is_empty());
    }
    count
}
