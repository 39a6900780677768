//! Quiescence search: only captures are searched, until the position is quiet enough to evaluate.

use lucena_chess::{Kind, Move, Position};
use lucena_cpu::{Cpu, enter};

use super::{
    Search,
    move_loop::LoopState,
    move_picker::MovePicker,
    node::{Best, NodeKind, Window},
    params,
    static_eval::StaticEval,
    threats::Threats,
};
use crate::{
    Bound,
    eval::endings,
    score::Score,
    see::{piece_value, see_at_least},
    transposition::Entry,
};

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn quiesce<N: NodeKind>(&mut self, position: &Position, window: Window) -> Score {
        enter!(self.cpu, self.quiesce_node::<N>(position, window))
    }

    #[inline(always)]
    fn quiesce_node<N: NodeKind>(&mut self, position: &Position, window: Window) -> Score {
        window.check::<N>();
        self.enter_node::<N>();
        if let Some(score) = self.terminal_score(position) {
            return score;
        }
        if self.has_upcoming_repetition(position, window) {
            return self.draw();
        }
        let entry = self.table.probe(position, self.ply);
        if !N::PV && entry.decides(window.beta) {
            return entry.score;
        }

        self.prefetch_child(position, entry.mv);

        // Stand pat: nobody has to capture, so the static evaluation is a lower bound.
        let static_eval = self.corrected_eval(position, &entry);
        if static_eval.refined >= window.beta {
            if entry.eval.is_none() {
                self.table.store(position, self.ply, Entry { eval: static_eval.raw, ..entry });
            }
            return static_eval.refined.towards(window.beta, 50);
        }
        self.worker.stack[self.ply].eval = None;
        let alpha = window.alpha.max(static_eval.refined);
        let mut state = LoopState {
            window: Window { alpha, ..window },
            best: Best::score_only(static_eval.refined),
        };
        if position.in_check() {
            self.try_evasions::<N>(position, entry.mv, &mut state);
        } else {
            self.try_captures::<N>(position, entry.mv, &static_eval, &mut state);
        }

        let Best { score, mv, .. } = state.best;
        let (score, bound) = match window.bound(score) {
            Bound::Lower => (score.towards(window.beta, 50), Some(Bound::Lower)),
            _ => (score, Some(Bound::Upper)),
        };
        if !self.aborted {
            let entry = Entry { mv, score, bound, eval: static_eval.raw, depth: 0, ..entry };
            self.table.store(position, self.ply, entry);
        }
        score
    }

    #[inline(always)]
    fn try_captures<N: NodeKind>(
        &mut self,
        position: &Position,
        tt_move: Option<Move>,
        static_eval: &StaticEval,
        state: &mut LoopState,
    ) {
        let last_target = self.worker.stack.before(self.ply, 1).played.map(|last| last.mv.to());
        let futility_base = static_eval.eval + params::qsearch_futility_margin();
        let mut picker = MovePicker::noisy(tt_move);
        let mut searched = 0;
        while let Some(mv) = picker.next_noisy(self, position) {
            let wide = position.widen(mv);
            let mut see_threshold = -params::qsearch_see_margin()
                - self.worker.history.noisy(wide) * params::qsearch_see_history() / 4096;
            if mv.promotion().is_some_and(|kind| kind != Kind::Queen)
                || self.overlooks(position, mv)
            {
                continue;
            }
            // Delta pruning and the move limit. They never apply to a recapture or a promotion.
            if Some(mv.to()) != last_target && mv.promotion().is_none() {
                let futility_score = futility_base + piece_value(wide.captured);
                if futility_score <= state.window.alpha {
                    state.best.score = state.best.score.max(futility_score);
                    continue;
                }
                if searched >= params::qsearch_move_limit() {
                    continue;
                }
                if futility_base <= state.window.alpha {
                    see_threshold = 1;
                }
            }
            if see_at_least(self.cpu, position, mv, see_threshold) {
                searched += 1;
                if self.quiesce_move::<N>(position, mv, state) {
                    return;
                }
            }
        }
    }

    /// In check: tries any move until one escapes mate, and after that only captures that lose no
    /// material.
    #[inline(always)]
    fn try_evasions<N: NodeKind>(
        &mut self,
        position: &Position,
        tt_move: Option<Move>,
        state: &mut LoopState,
    ) {
        let threats = Threats::of(self.cpu, position);
        self.worker.stack[self.ply].attacked = threats.attacked;
        let mut picker = MovePicker::new(tt_move, None);
        state.best.score = -Score::mate_at(self.ply);
        while let Some(mv) = picker.next(self, position, &threats) {
            if !state.best.score.is_loss() && !see_at_least(self.cpu, position, mv, 0) {
                continue;
            }
            if self.quiesce_move::<N>(position, mv, state) {
                return;
            }
            // In a fortress, only one of the king's squares may hold.
            if !state.best.score.is_loss() && !endings::may_apply(position) {
                picker.skip_quiets();
            }
        }
    }

    /// Searches one move, and says whether the node is finished.
    #[inline(always)]
    fn quiesce_move<N: NodeKind>(
        &mut self,
        position: &Position,
        mv: Move,
        state: &mut LoopState,
    ) -> bool {
        let child = self.play(position, position.widen(mv));
        let score = -self.quiesce::<N>(&child, state.window.flipped());
        self.take_back();
        self.aborted || self.update_best::<N>(state, mv, score).is_break()
    }
}
