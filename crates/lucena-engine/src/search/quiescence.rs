//! The search beyond the horizon: captures only, until the position is quiet enough to evaluate.

use lucena_chess::{Kind, Move, Position};
use lucena_cpu::{Cpu, enter};

use super::{
    Search,
    move_picker::MovePicker,
    moves::Standing,
    node::{Best, NodeKind, Window},
    params,
    static_eval::StaticEval,
    threats::Threats,
};
use crate::{
    Bound,
    eval::endings,
    score::Score,
    see::{see_at_least, worth},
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
        self.arrive::<N>();
        if let Some(score) = self.ended(position) {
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

        // Nobody is obliged to capture, so the estimate is a floor: "standing pat".
        let estimate = self.appraise(position, &entry);
        if estimate.refined >= window.beta {
            if entry.eval.is_none() {
                self.table.store(position, self.ply, Entry { eval: estimate.raw, ..entry });
            }
            return estimate.refined.towards(window.beta, 50);
        }
        self.worker.stack[self.ply].eval = None;
        let alpha = window.alpha.max(estimate.refined);
        let mut standing =
            Standing { window: Window { alpha, ..window }, best: Best::passing(estimate.refined) };
        if position.in_check() {
            self.try_evasions::<N>(position, entry.mv, &mut standing);
        } else {
            self.try_captures::<N>(position, entry.mv, &estimate, &mut standing);
        }

        let Best { score, mv, .. } = standing.best;
        let (score, bound) = match window.bound(score) {
            Bound::Lower => (score.towards(window.beta, 50), Some(Bound::Lower)),
            _ => (score, Some(Bound::Upper)),
        };
        if !self.aborted {
            let entry = Entry { mv, score, bound, eval: estimate.raw, depth: 0, ..entry };
            self.table.store(position, self.ply, entry);
        }
        score
    }

    #[inline(always)]
    fn try_captures<N: NodeKind>(
        &mut self,
        position: &Position,
        tt_move: Option<Move>,
        estimate: &StaticEval,
        standing: &mut Standing,
    ) {
        let last_target = self.worker.stack.before(self.ply, 1).played.map(|last| last.mv.to());
        let hope = estimate.eval + params::quiescence_margin();
        let (mut picker, mut searched) = (MovePicker::noisy(tt_move), 0);
        while let Some(mv) = picker.next_noisy(self, position) {
            let wide = position.widen(mv);
            let mut needed = -params::quiescence_loss()
                - self.worker.history.noisy(wide) * params::quiescence_history() / 4096;
            if mv.promotion().is_some_and(|kind| kind != Kind::Queen)
                || self.overlooks(position, mv)
            {
                continue;
            }
            // A recapture or a promotion is always part of the story; other captures must earn it.
            if Some(mv.to()) != last_target && mv.promotion().is_none() {
                let at_best = hope + worth(wide.captured);
                if at_best <= standing.window.alpha {
                    standing.best.score = standing.best.score.max(at_best);
                    continue;
                }
                if searched >= params::quiescence_moves() {
                    continue;
                }
                if hope <= standing.window.alpha {
                    needed = 1;
                }
            }
            if see_at_least(self.cpu, position, mv, needed) {
                searched += 1;
                if self.quiesce_move::<N>(position, mv, standing) {
                    return;
                }
            }
        }
    }

    /// Tries moves until one escapes mate, and after that only sound captures.
    #[inline(always)]
    fn try_evasions<N: NodeKind>(
        &mut self,
        position: &Position,
        tt_move: Option<Move>,
        standing: &mut Standing,
    ) {
        let threats = Threats::of(self.cpu, position);
        self.worker.stack[self.ply].attacked = threats.attacked;
        let mut picker = MovePicker::new(tt_move, None);
        standing.best.score = -Score::mate_at(self.ply);
        while let Some(mv) = picker.next(self, position, &threats) {
            if !standing.best.score.is_loss() && !see_at_least(self.cpu, position, mv, 0) {
                continue;
            }
            if self.quiesce_move::<N>(position, mv, standing) {
                return;
            }
            // In a fortress, only one of the king's squares may hold.
            if !standing.best.score.is_loss() && !endings::may_apply(position) {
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
        standing: &mut Standing,
    ) -> bool {
        let child = self.play(position, position.widen(mv));
        let score = -self.quiesce::<N>(&child, standing.window.flipped());
        self.take_back();
        self.aborted || self.record::<N>(standing, mv, score).is_break()
    }
}
