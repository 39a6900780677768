//! Updating the histories, the correction history and the hash table after a node is searched.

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

/// The moves that were searched and were not the best. Only the first 32 get a history penalty.
#[derive(Default)]
pub struct TriedMoves(ArrayVec<WideMove, 32>);

impl TriedMoves {
    #[inline(always)]
    pub fn push(&mut self, mv: WideMove) {
        let _ = self.0.try_push(mv);
    }
}

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (params::history_bonus_per_depth() * (2 * depth - 1) / 2).min(params::history_bonus_max())
}

#[inline(always)]
fn malus(depth: i32) -> i32 {
    -(params::history_malus_per_depth() * (2 * depth - 1) / 2).min(params::history_malus_max())
}

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn update_on_cutoff(
        &mut self,
        node: &Node<'_>,
        static_eval: &StaticEval,
        best: WideMove,
        tried: &TriedMoves,
    ) {
        let frame = &mut self.worker.stack[self.ply];
        frame.cutoffs = frame.cutoffs.saturating_add(1);
        if best.mv.is_quiet() {
            frame.killer = Some(best.mv);
        }
        self.update_histories(node, static_eval, best, tried);
    }

    /// Gives `best` a history bonus, and the moves that were tried before it a penalty.
    #[inline(always)]
    pub(super) fn update_histories(
        &mut self,
        node: &Node<'_>,
        static_eval: &StaticEval,
        best: WideMove,
        tried: &TriedMoves,
    ) {
        // A success that the evaluation did not foresee teaches more.
        let depth = node.depth + i32::from(static_eval.eval <= node.window.alpha);
        let stack = &self.worker.stack;
        let history = &mut self.worker.history;
        let attacked = stack[self.ply].attacked;
        let contexts = stack.contexts(self.ply);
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

    /// A hash table cutoff gives its move a continuation history bonus too.
    #[inline(always)]
    pub(super) fn update_on_tt_cutoff(&mut self, node: &Node<'_>) {
        if let Some(mv) = node.entry.mv
            && mv.is_quiet()
            && node.entry.score >= node.window.beta
        {
            let mv = node.position.widen(mv);
            let contexts = self.worker.stack.contexts(self.ply);
            self.worker.history.update_continuation(mv, contexts, bonus(node.depth) * 3 / 4);
        }
    }

    /// After a fail low, the opponent's last quiet move gets a bonus. It is larger the less the
    /// fail low was expected.
    #[inline(always)]
    pub(super) fn update_on_fail_low(
        &mut self,
        node: &Node<'_>,
        static_eval: &StaticEval,
        score: Score,
    ) {
        let parent = self.worker.stack.before(self.ply, 1);
        let Some(mv) = parent.played.filter(|played| played.mv.is_quiet()) else { return };
        let surprises = i32::from(node.cut_node)
            + i32::from(parent.move_number > 6)
            + i32::from(node.depth > 5)
            + i32::from(score < static_eval.eval - 80);
        if surprises > 0 && node.excluded.is_none() {
            let contexts = self.worker.stack.contexts(self.ply - 1);
            let bonus = bonus(node.depth) * surprises / 2;
            self.worker.history.update_quiet(mv, parent.attacked, contexts, bonus);
        }
    }

    /// A quiet move that raised the static evaluation is likely to be good elsewhere too.
    #[inline(always)]
    pub(super) fn update_history_from_eval(&mut self) {
        let parent = self.worker.stack.before(self.ply, 1);
        let here = &self.worker.stack[self.ply];
        if let (Some(mv), Some(before), Some(after)) = (parent.played, parent.eval, here.eval)
            && mv.mv.is_quiet()
        {
            // Every move gives the opponent the tempo bonus, so that is added back.
            let gain = (-after - before + 30).clamp(-100, 100);
            self.worker.history.update_butterfly(
                mv,
                parent.attacked,
                gain * params::history_eval_bonus(),
            );
        }
    }

    #[inline(always)]
    pub(super) fn store_result(&mut self, node: &Node<'_>, static_eval: &StaticEval, best: Best) {
        let some_moves_left_out = node.excluded.is_some()
            || self.ply == 0 && (!self.worker.root.finished.is_empty() || self.job.is_restricted());
        let Some(bound) = best.bound.filter(|_| !some_moves_left_out) else { return };
        let mv = best.mv;
        let score = best.score;
        let depth = node.depth;
        let entry =
            Entry { mv, score, bound: Some(bound), eval: static_eval.raw, depth, ..node.entry };
        self.table.store(node.position, self.ply, entry);
        if self.is_mate_search() {
            // The mate search has distorted scores, so it shares only proven ones with the main
            // search.
            if entry.is_proof() {
                self.table.other_view().store(node.position, self.ply, entry);
            }
            return;
        }

        // Correction history learns only if the best move is quiet, and if the bound shows that the
        // evaluation was wrong.
        let contradicts = match bound {
            Bound::Exact => true,
            Bound::Lower => score > static_eval.eval,
            Bound::Upper => score < static_eval.eval,
        };
        if contradicts && static_eval.raw.is_some() && mv.is_none_or(lucena_chess::Move::is_quiet) {
            let keys = self.correction_keys(node.position);
            self.correction.update(keys, score - static_eval.eval, depth);
        }
    }
}
