//! Nodes whose score is known without searching them.

use lucena_chess::Position;
use lucena_cpu::Cpu;

use super::{
    Search,
    node::{Node, NodeKind, Window},
};
use crate::{
    Bound,
    score::{MAX_PLY, Score},
    tablebases::{Outcome, Prober},
    transposition::Entry,
};

impl<C: Cpu> Search<'_, '_, C> {
    /// The node's score if it is known. Otherwise the node is left with what is known of it.
    #[inline(always)]
    pub(super) fn early_cutoff<N: NodeKind>(&mut self, node: &mut Node<'_>) -> Option<Score> {
        self.arrive::<N>();
        node.excluded = self.worker.stack[self.ply].excluded.take();
        node.depth = node.depth.min(i32::from(MAX_PLY) - 1);
        if !self.is_root::<N>() {
            if let Some(score) = self.ended(node.position) {
                return Some(score);
            }
            if self.has_upcoming_repetition(node.position, node.window) {
                return Some(self.draw());
            }
            // Nothing found from here can beat a mate that is nearer the root.
            if -Score::mate_at(self.ply) >= node.window.beta {
                return Some(-Score::mate_at(self.ply));
            }
            if Score::mate_at(self.ply + 1) <= node.window.alpha {
                return Some(Score::mate_at(self.ply + 1));
            }
        }
        node.entry = self.table.probe(node.position, self.ply);
        node.entry.tt_pv |= N::PV;
        if self.is_root::<N>() {
            node.entry.mv = self.worker.root.favourite().map(|line| line.moves[0]);
        }
        if !N::PV && is_tt_cutoff(node) {
            self.reward_tt_cutoff(node);
            return Some(node.entry.score);
        }
        self.prefetch_child(node.position, node.entry.mv);
        let prober = self.job.prober.as_ref()?;
        // Tablebases count the fifty moves from zero.
        let is_covered = node.position.halfmove_clock() == 0
            && prober.is_worth_asking(node.position, node.depth);
        if is_covered && self.ply > 0 { self.consult(prober, node) } else { None }
    }

    #[cold]
    fn consult(&self, prober: &Prober, node: &Node<'_>) -> Option<Score> {
        let score = match prober.outcome(node.position)? {
            _ if node.position.is_checkmate() => -Score::mate_at(self.ply),
            Outcome::Win => Score::tablebase_win_at(self.ply),
            Outcome::Draw => self.draw(),
            Outcome::Loss => -Score::tablebase_win_at(self.ply),
        };
        self.job.progress.add_tablebase_hits(1);
        let (bound, depth) = (Some(Bound::Exact), node.depth + 6);
        self.table.store(node.position, self.ply, Entry { score, bound, depth, ..node.entry });
        Some(score)
    }

    #[inline(always)]
    pub(super) fn arrive<N: NodeKind>(&mut self) {
        if N::PV {
            self.worker.stack.clear_variation(self.ply);
            self.worker.root.selective_depth = self.worker.root.selective_depth.max(self.ply);
        }
    }

    /// The score if the line ends here: by a rule of drawing, or for want of room or time.
    #[inline(always)]
    pub(super) fn ended(&self, position: &Position) -> Option<Score> {
        if position.halfmove_clock() >= 100 && position.is_checkmate() {
            return Some(-Score::mate_at(self.ply));
        }
        let over = position.halfmove_clock() >= 100
            || position.has_insufficient_material()
            || self.worker.stack.repeats(self.ply)
            || self.ply >= MAX_PLY - 1
            || self.aborted;
        over.then(|| self.draw())
    }

    /// Whether a draw would reach beta, and can be had at once by repeating.
    #[inline(always)]
    pub(super) fn has_upcoming_repetition(&self, position: &Position, window: Window) -> bool {
        self.draw() >= window.beta && self.worker.stack.can_repeat(self.cpu, position, self.ply)
    }

    /// What a draw is worth to the side to move. Contempt is the root side's, so it alternates.
    #[inline(always)]
    pub(super) fn draw(&self) -> Score {
        Score::estimate(if self.ply.is_multiple_of(2) {
            -self.job.contempt
        } else {
            self.job.contempt
        })
    }
}

#[inline(always)]
fn is_tt_cutoff(node: &Node<'_>) -> bool {
    let entry = &node.entry;
    let is_cut = entry.score >= node.window.beta;
    // A stored cut-off has to be a ply deeper: trusting it too easily hides refutations.
    let is_deep_enough = entry.depth >= node.depth + i32::from(is_cut && !node.cut_node);
    entry.decides(node.window.beta)
        && (is_deep_enough || entry.is_proof() && is_cut == entry.score.is_win())
        // The entry is about all the moves.
        && node.excluded.is_none()
}
