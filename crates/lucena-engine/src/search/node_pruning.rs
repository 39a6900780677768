//! Pruning a whole node whose static evaluation is far from the window: razoring, reverse futility
//! pruning, null move pruning and `ProbCut`.

use lucena_chess::{Kind, Move};
use lucena_cpu::Cpu;

use super::{
    Search,
    move_picker::MovePicker,
    node::{Node, NodeKind, NonPv, Window},
    params,
    static_eval::StaticEval,
};
use crate::{Bound, eval::endings, score::Score, see::see_at_least, transposition::Entry};

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn prune<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        static_eval: &StaticEval,
    ) -> Option<Score> {
        // These methods trust the static evaluation, which says nothing about mates.
        let may_prune = !N::PV
            && !node.position.in_check()
            && node.excluded.is_none()
            && !self.job.seeks_mate
            && !self.is_defending_mate()
            && !node.window.beta.is_decisive();
        if !may_prune {
            return None;
        }
        if can_razor(node, static_eval) && !self.is_mate_search() {
            return Some(self.quiesce::<NonPv>(node.position, node.window));
        }
        if is_reverse_futile(node, static_eval) {
            return Some(static_eval.refined.towards(node.window.beta, params::rfp_blend()));
        }
        if let Some(score) = self.null_move(node, static_eval) {
            return Some(score);
        }
        self.probcut(node, static_eval)
    }

    /// Null move pruning (NMP): if we could pass and still reach beta, a real move almost surely does.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<'_>, static_eval: &StaticEval) -> Option<Score> {
        let board = node.position.board();
        let beta = node.window.beta;
        // With only pawns, zugzwang is too common.
        let pieces = board.by_color(node.position.turn()) - board.by_kind(Kind::Pawn);
        let should_try = node.cut_node
            && node.depth >= 3
            && static_eval.refined >= beta
            && static_eval.eval - beta
                >= params::nmp_margin() - params::nmp_margin_per_depth() * node.depth
            && self.worker.stack.before(self.ply, 1).played.is_some()
            && self.ply >= self.nmp_min_ply
            && pieces.several();
        if !should_try {
            return None;
        }
        let reduction = (params::nmp_reduction() + params::nmp_reduction_per_depth() * node.depth)
            / 1024
            + ((static_eval.refined - beta) / params::nmp_eval_per_ply()).min(3);
        let depth = node.depth - reduction;

        let child = node.position.pass()?;
        self.table.prefetch(child.hash(), child.halfmove_clock());
        self.worker.stack.push(self.ply, None, &child);
        self.ply += 1;
        self.nodes += 1;
        let score = -self.search::<NonPv>(&child, node.window.flipped(), depth, !node.cut_node);
        self.ply -= 1;
        if score < beta {
            return None;
        }
        // A win that needs a pass is not proven.
        let score = if score.is_win() { beta } else { score };
        // With only one piece besides the king, zugzwang is likely.
        let needs_verification =
            node.depth >= params::nmp_verification_depth() || pieces.count() <= 2;
        if !needs_verification || self.nmp_min_ply > 0 {
            return Some(score);
        }
        self.nmp_min_ply = self.ply.saturating_add((depth * 3 / 4).max(1) as u8);
        let verified = self.search::<NonPv>(node.position, node.window, depth, false);
        self.nmp_min_ply = 0;
        (verified >= beta).then_some(score)
    }

    /// `ProbCut`: a capture that beats beta by a margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node<'_>, static_eval: &StaticEval) -> Option<Score> {
        const REDUCTION: i32 = 4;
        let margin = params::probcut_margin()
            - params::probcut_improving() * i32::from(static_eval.improving);
        let position = node.position;
        let target = node.window.beta + margin;
        let known_to_fail = node.entry.bound.is_some() && node.entry.score < target;
        let is_tactical = node.cut_node && !node.entry.mv.is_some_and(Move::is_quiet);
        if node.depth <= REDUCTION || !is_tactical || known_to_fail || target.is_decisive() {
            return None;
        }
        let window = Window::null_at(target).flipped();
        let depth = node.depth - REDUCTION;
        let mut picker = MovePicker::noisy(node.entry.mv);
        while let Some(mv) = picker.next_noisy(self, position) {
            if !see_at_least(self.cpu, position, mv, target - static_eval.eval) {
                continue;
            }
            let child = self.play(position, position.widen(mv));
            let mut score = -self.quiesce::<NonPv>(&child, window);
            if score >= target {
                score = -self.search::<NonPv>(&child, window, depth, !node.cut_node);
            }
            self.take_back();
            if score >= target && !self.aborted {
                let mv = Some(mv);
                let bound = Some(Bound::Lower);
                let eval = static_eval.raw;
                let entry = Entry { mv, score, bound, eval, depth: depth + 1, ..node.entry };
                self.table.store(position, self.ply, entry);
                return Some(if score.is_decisive() { score } else { score - margin });
            }
        }
        None
    }
}

/// Razoring: so far below alpha that only winning material could help.
#[inline(always)]
fn can_razor(node: &Node<'_>, static_eval: &StaticEval) -> bool {
    let margin =
        params::razor_margin() + params::razor_margin_per_depth() * node.depth * node.depth;
    static_eval.refined + margin < node.window.alpha
}

/// Reverse futility pruning (RFP): so far above beta that the opponent cannot come back in time.
#[inline(always)]
fn is_reverse_futile(node: &Node<'_>, static_eval: &StaticEval) -> bool {
    let margin = params::rfp_margin() * node.depth + static_eval.correction_size / 2
        - params::rfp_improving() * i32::from(static_eval.improving);
    // In a known draw every score is zero, so no margin would ever be met and nothing pruned.
    let is_known_draw = static_eval.raw == Some(Score::DRAW) && endings::may_apply(node.position);
    let margin = if is_known_draw { 0 } else { margin.max(10) };
    node.depth <= params::rfp_depth()
        && !node.entry.tt_pv
        && static_eval.refined - margin >= node.window.beta
}
