//! Giving up on a whole node whose estimate is far from the window.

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
        estimate: &StaticEval,
    ) -> Option<Score> {
        // An estimate says nothing about a mate.
        let guesswork_allowed = !N::PV
            && !node.position.in_check()
            && node.excluded.is_none()
            && !self.job.seeks_mate
            && !self.is_prey()
            && !node.window.beta.is_decisive();
        if !guesswork_allowed {
            return None;
        }
        if can_razor(node, estimate) && !self.is_hunting() {
            return Some(self.quiesce::<NonPv>(node.position, node.window));
        }
        if is_reverse_futile(node, estimate) {
            return Some(estimate.refined.towards(node.window.beta, params::standing_doubt()));
        }
        if let Some(score) = self.null_move(node, estimate) {
            return Some(score);
        }
        self.probcut(node, estimate)
    }

    /// Null move pruning (NMP): if we could pass and still reach beta, a real move almost surely does.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<'_>, estimate: &StaticEval) -> Option<Score> {
        let (board, beta) = (node.position.board(), node.window.beta);
        // With only pawns, passing is too often the best move there is.
        let pieces = board.by_color(node.position.turn()) - board.by_kind(Kind::Pawn);
        let promising = node.cut_node
            && node.depth >= 3
            && estimate.refined >= beta
            && estimate.eval - beta
                >= params::null_margin() - params::null_margin_relief() * node.depth
            && self.worker.stack.before(self.ply, 1).played.is_some()
            && self.ply >= self.null_move_ply
            && pieces.several();
        if !promising {
            return None;
        }
        let reduction = (params::null_reduction() + params::null_reduction_growth() * node.depth)
            / 1024
            + ((estimate.refined - beta) / params::null_lead_per_ply()).min(3);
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
        // One piece beside the king is easily tied down, so zugzwang is likely.
        let is_doubtful = node.depth >= params::null_verification_depth() || pieces.count() <= 2;
        if !is_doubtful || self.null_move_ply > 0 {
            return Some(score);
        }
        self.null_move_ply = self.ply.saturating_add((depth * 3 / 4).max(1) as u8);
        let verified = self.search::<NonPv>(node.position, node.window, depth, false);
        self.null_move_ply = 0;
        (verified >= beta).then_some(score)
    }

    /// `ProbCut`: a capture that beats beta by a margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node<'_>, estimate: &StaticEval) -> Option<Score> {
        const REDUCTION: i32 = 4;
        let margin =
            params::probcut_margin() - params::probcut_improving() * i32::from(estimate.improving);
        let (position, target) = (node.position, node.window.beta + margin);
        let known_to_fail = node.entry.bound.is_some() && node.entry.score < target;
        let is_tactical = node.cut_node && !node.entry.mv.is_some_and(Move::is_quiet);
        if node.depth <= REDUCTION || !is_tactical || known_to_fail || target.is_decisive() {
            return None;
        }
        let (window, depth) = (Window::reaching(target).flipped(), node.depth - REDUCTION);
        let mut picker = MovePicker::noisy(node.entry.mv);
        while let Some(mv) = picker.next_noisy(self, position) {
            if !see_at_least(self.cpu, position, mv, target - estimate.eval) {
                continue;
            }
            let child = self.play(position, position.widen(mv));
            let mut score = -self.quiesce::<NonPv>(&child, window);
            if score >= target {
                score = -self.search::<NonPv>(&child, window, depth, !node.cut_node);
            }
            self.take_back();
            if score >= target && !self.aborted {
                let (mv, bound, eval) = (Some(mv), Some(Bound::Lower), estimate.raw);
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
fn can_razor(node: &Node<'_>, estimate: &StaticEval) -> bool {
    let margin = params::razor_margin() + params::razor_growth() * node.depth * node.depth;
    estimate.refined + margin < node.window.alpha
}

/// Reverse futility pruning (RFP): so far above beta that the opponent cannot come back in time.
#[inline(always)]
fn is_reverse_futile(node: &Node<'_>, estimate: &StaticEval) -> bool {
    let margin = params::standing_margin() * node.depth + estimate.uncertainty / 2
        - params::standing_improving() * i32::from(estimate.improving);
    // In a known draw every score is zero, so no margin would ever be met and nothing pruned.
    let is_known_draw = estimate.raw == Some(Score::DRAW) && endings::may_apply(node.position);
    let margin = if is_known_draw { 0 } else { margin.max(10) };
    node.depth <= params::standing_depth()
        && !node.entry.tt_pv
        && estimate.refined - margin >= node.window.beta
}
