//! What a finished node teaches: to the histories, the corrections and the hash table.

use arrayvec::ArrayVec;
use lucena_chess::WideMove;
use lucena_cpu::Cpu;

use super::{
    Search,
    node::{Best, Node},
    params,
    static_eval::StaticEval,
};
use crate::{Bound, score::Score, transposition::Entry};

/// The moves that were searched in vain. Those beyond the first few dozen go unpunished.
#[derive(Default)]
pub struct Tried(ArrayVec<WideMove, 32>);

impl Tried {
    #[inline(always)]
    pub fn push(&mut self, mv: WideMove) {
        let _ = self.0.try_push(mv);
    }
}

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (params::bonus_growth() * (2 * depth - 1) / 2).min(params::bonus_cap())
}

#[inline(always)]
fn malus(depth: i32) -> i32 {
    -(params::malus_growth() * (2 * depth - 1) / 2).min(params::malus_cap())
}

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn reward_cutoff(
        &mut self,
        node: &Node<'_>,
        estimate: &StaticEval,
        best: WideMove,
        tried: &Tried,
    ) {
        let frame = &mut self.worker.stack[self.ply];
        frame.cutoffs = frame.cutoffs.saturating_add(1);
        if best.mv.is_quiet() {
            frame.killer = Some(best.mv);
        }
        self.reward(node, estimate, best, tried);
    }

    /// Moves `best` up the order for similar positions, and the moves tried before it down.
    #[inline(always)]
    pub(super) fn reward(
        &mut self,
        node: &Node<'_>,
        estimate: &StaticEval,
        best: WideMove,
        tried: &Tried,
    ) {
        // A success that the evaluation did not foresee teaches more.
        let depth = node.depth + i32::from(estimate.eval <= node.window.alpha);
        let (stack, history) = (&self.worker.stack, &mut self.worker.history);
        let (attacked, contexts) = (stack[self.ply].attacked, stack.contexts(self.ply));
        if best.mv.is_quiet() {
            history.update_quiet(best, attacked, contexts, bonus(depth));
        } else {
            history.update_noisy(best, bonus(depth));
        }
        for (earlier_tries, &mv) in (0..).zip(&tried.0) {
            // The later a move was tried, the less was expected of it.
            let malus = malus(depth) * 10 / (8 + earlier_tries);
            if !mv.mv.is_quiet() {
                history.update_noisy(mv, malus);
            } else if best.mv.is_quiet() {
                history.update_quiet(mv, attacked, contexts, malus);
            }
        }
    }

    /// A cut-off from the table still shows that its move answers the moves before it.
    #[inline(always)]
    pub(super) fn reward_tt_cutoff(&mut self, node: &Node<'_>) {
        if let Some(mv) = node.entry.mv
            && mv.is_quiet()
            && node.entry.score >= node.window.beta
        {
            let (mv, contexts) = (node.position.widen(mv), self.worker.stack.contexts(self.ply));
            self.worker.history.update_continuation(mv, contexts, bonus(node.depth) * 3 / 4);
        }
    }

    /// None of our moves helped, so the opponent's quiet move was good. The more of a surprise
    /// that is, the more it earns.
    #[inline(always)]
    pub(super) fn reward_previous_move(
        &mut self,
        node: &Node<'_>,
        estimate: &StaticEval,
        score: Score,
    ) {
        let parent = self.worker.stack.before(self.ply, 1);
        let Some(mv) = parent.played.filter(|played| played.mv.is_quiet()) else { return };
        let surprises = i32::from(node.cut_node)
            + i32::from(parent.move_number > 6)
            + i32::from(node.depth > 5)
            + i32::from(score < estimate.eval - 80);
        if surprises > 0 && node.excluded.is_none() {
            let contexts = self.worker.stack.contexts(self.ply - 1);
            let bonus = bonus(node.depth) * surprises / 2;
            self.worker.history.update_quiet(mv, parent.attacked, contexts, bonus);
        }
    }

    /// A quiet move that raised the static evaluation is likely to be good elsewhere too.
    #[inline(always)]
    pub(super) fn learn_from_swing(&mut self) {
        let (parent, here) = (self.worker.stack.before(self.ply, 1), &self.worker.stack[self.ply]);
        if let (Some(mv), Some(before), Some(after)) = (parent.played, parent.eval, here.eval)
            && mv.mv.is_quiet()
        {
            // Any move hands over the tempo, which is no fault of this one.
            let gain = (-after - before + 30).clamp(-100, 100);
            self.worker.history.update_butterfly(mv, parent.attacked, gain * params::swing_bonus());
        }
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, node: &Node<'_>, estimate: &StaticEval, best: Best) {
        let some_moves_left_out = node.excluded.is_some()
            || self.ply == 0 && (!self.worker.root.finished.is_empty() || self.job.is_restricted());
        let Some(bound) = best.bound.filter(|_| !some_moves_left_out) else { return };
        let (mv, score, depth) = (best.mv, best.score, node.depth);
        let entry =
            Entry { mv, score, bound: Some(bound), eval: estimate.raw, depth, ..node.entry };
        self.table.store(node.position, self.ply, entry);
        if self.is_hunting() {
            // A proof is the one thing that the hunt's distorted scores can teach.
            if entry.is_proof() {
                self.table.other_view().store(node.position, self.ply, entry);
            }
            return;
        }

        // A capture's gain is not the evaluator's error, and a bound may not contradict it at all.
        let contradicts = match bound {
            Bound::Exact => true,
            Bound::Lower => score > estimate.eval,
            Bound::Upper => score < estimate.eval,
        };
        if contradicts && estimate.raw.is_some() && mv.is_none_or(lucena_chess::Move::is_quiet) {
            let keys = self.correction_keys(node.position);
            self.correction.update(keys, score - estimate.eval, depth);
        }
    }
}
