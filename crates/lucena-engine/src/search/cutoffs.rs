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
    /// The node's score, if it is known without a search. Otherwise this fills in `node.entry` and
    /// `node.excluded`.
    #[inline(always)]
    pub(super) fn early_cutoff<N: NodeKind>(&mut self, node: &mut Node<'_>) -> Option<Score> {
        self.enter_node::<N>();
        node.excluded = self.worker.stack[self.ply].excluded.take();
        node.depth = node.depth.min(i32::from(MAX_PLY) - 1);
        if !self.is_root::<N>() {
            if let Some(score) = self.terminal_score(node.position) {
                return Some(score);
            }
            if self.has_upcoming_repetition(node.position, node.window) {
                return Some(self.draw());
            }
            // Mate distance pruning: nothing found from here can beat a mate that is nearer the
            // root.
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
            node.entry.mv = self.worker.root.expected_line().map(|line| line.moves[0]);
        }
        if !N::PV && is_tt_cutoff(node) {
            self.update_on_tt_cutoff(node);
            return Some(node.entry.score);
        }
        self.prefetch_child(node.position, node.entry.mv);
        let prober = self.job.prober.as_ref()?;
        // Tablebases count the fifty moves from zero.
        let is_covered =
            node.position.halfmove_clock() == 0 && prober.should_probe(node.position, node.depth);
        if is_covered && self.ply > 0 { self.probe_tablebases(prober, node) } else { None }
    }

    #[cold]
    fn probe_tablebases(&self, prober: &Prober, node: &Node<'_>) -> Option<Score> {
        let score = match prober.outcome(node.position)? {
            _ if node.position.is_checkmate() => -Score::mate_at(self.ply),
            Outcome::Win => Score::tablebase_win_at(self.ply),
            Outcome::Draw => self.draw(),
            Outcome::Loss => -Score::tablebase_win_at(self.ply),
        };
        self.job.progress.add_tablebase_hits(1);
        let bound = Some(Bound::Exact);
        let depth = node.depth + 6;
        self.table.store(node.position, self.ply, Entry { score, bound, depth, ..node.entry });
        Some(score)
    }

    #[inline(always)]
    pub(super) fn enter_node<N: NodeKind>(&mut self) {
        if N::PV {
            self.worker.stack.clear_variation(self.ply);
            self.worker.root.selective_depth = self.worker.root.selective_depth.max(self.ply);
        }
    }

    /// The score if the line ends here: by a draw rule, at the ply limit, or because the search was
    /// stopped.
    #[inline(always)]
    pub(super) fn terminal_score(&self, position: &Position) -> Option<Score> {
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

    /// Whether a draw would reach beta, and one move from here repeats a position.
    #[inline(always)]
    pub(super) fn has_upcoming_repetition(&self, position: &Position, window: Window) -> bool {
        self.draw() >= window.beta && self.worker.stack.can_repeat(self.cpu, position, self.ply)
    }

    /// What a draw is worth to the side to move. Contempt is for the side at the root, so its sign
    /// alternates.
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
    // An unexpected fail high needs one more ply of depth: trusting it too easily hides
    // refutations.
    let is_deep_enough = entry.depth >= node.depth + i32::from(is_cut && !node.cut_node);
    entry.decides(node.window.beta)
        && (is_deep_enough || entry.is_proof() && is_cut == entry.score.is_win())
        // The entry's score includes the excluded move, so a singular search cannot use it.
        && node.excluded.is_none()
}
