//! The loop over a node's moves.

use std::ops::ControlFlow;

use lucena_chess::{Move, WideMove};
use lucena_cpu::Cpu;

use super::{
    Search, lmr,
    move_picker::MovePicker,
    move_pruning,
    node::{Best, Node, NodeKind, Window},
    static_eval::StaticEval,
    threats::Threats,
    updates::TriedMoves,
};
use crate::{Bound, eval::endings::stalemate, score::Score};

/// A move that is about to be searched, with the facts that pruning and LMR use.
pub struct Candidate {
    pub wide: WideMove,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    /// The late move reduction for its depth and move number alone, in 1024ths of a ply.
    pub base_reduction: i32,
}

/// The state of the move loop after the moves tried so far.
pub struct LoopState {
    /// The node's window, with alpha raised by those moves.
    pub window: Window,
    pub best: Best,
}

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn try_moves<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        static_eval: &StaticEval,
    ) -> Best {
        let position = node.position;
        let is_root = self.is_root::<N>();
        let killer = self.worker.stack[self.ply].killer;
        self.prefetch_child(position, killer);
        let threats = Threats::of(self.cpu, position);
        self.worker.stack[self.ply].attacked = threats.attacked;
        let mut picker = MovePicker::new(node.entry.mv, killer);
        let mut state = LoopState { window: node.window, best: Best::score_only(-Score::INFINITE) };
        let mut tried = TriedMoves::default();
        let mut number = 0;
        // The moves that play for stalemate throw a piece away, so any pruning would drop them.
        let seeks_stalemate =
            stalemate::has_desperado(position, threats.attacked) && node.window.alpha < self.draw();
        let may_prune = !is_root && !self.job.seeks_mate && !seeks_stalemate;

        while let Some(mv) = picker.next(self, position, &threats) {
            if Some(mv) == node.excluded || is_root && self.root_index(mv).is_none() {
                continue;
            }
            // A weakened engine may overlook a move, but only if it has another that is not mated.
            let has_alternative = !state.best.score.is_loss() || number == 0 && mv.is_capture();
            if self.overlooks(position, mv) && has_alternative {
                continue;
            }
            number += 1;
            let candidate = self.candidate(node, mv, number);
            // Pruning before some move has escaped mate would give false mate scores.
            if may_prune && !state.best.score.is_loss() {
                let pruning =
                    move_pruning::decide(self.cpu, node, static_eval, &threats, &candidate, &state);
                if pruning.skip_quiets {
                    picker.skip_quiets();
                }
                if pruning.skip {
                    state.best.score = state.best.score.max(pruning.futility_score);
                    continue;
                }
            }
            let extension = match self.singular_extension::<N>(node, mv) {
                ControlFlow::Continue(plies) => plies,
                ControlFlow::Break(score) => return Best::score_only(score),
            };
            let nodes_before = self.nodes;
            let score = self.search_move::<N>(node, static_eval, &candidate, &state, extension);
            if self.aborted {
                return Best::score_only(Score::DRAW);
            }
            if is_root && let Some(index) = self.root_index(mv) {
                self.worker.root.effort[index] += self.nodes - nodes_before;
            }
            if self.update_best::<N>(&mut state, mv, score).is_break() {
                self.update_on_cutoff(node, static_eval, candidate.wide, &tried);
                break;
            }
            if state.best.mv != Some(mv) {
                tried.push(candidate.wide);
            }
        }
        if number == 0 {
            return Best::score_only(self.score_without_moves(node));
        }
        self.finish_node(node, static_eval, state.best, &tried)
    }

    #[inline(always)]
    fn candidate(&self, node: &Node<'_>, mv: Move, number: i32) -> Candidate {
        let wide = node.position.widen(mv);
        let stack = &self.worker.stack;
        let history = if mv.is_quiet() {
            self.worker.history.quiet(wide, stack[self.ply].attacked, stack.contexts(self.ply))
        } else {
            self.worker.history.noisy(wide)
        };
        Candidate { wide, number, history, base_reduction: lmr::base_reduction(node.depth, number) }
    }

    /// Updates the best score, alpha and the PV with a move's score. Breaks on a beta cutoff.
    #[inline(always)]
    pub(super) fn update_best<N: NodeKind>(
        &mut self,
        state: &mut LoopState,
        mv: Move,
        score: Score,
    ) -> ControlFlow<()> {
        state.best.score = state.best.score.max(score);
        if score <= state.window.alpha {
            return ControlFlow::Continue(());
        }
        state.best.mv = Some(mv);
        if N::PV {
            self.worker.stack.extend_variation(self.ply, mv);
        }
        if self.is_root::<N>() {
            self.set_candidate_line(score, state.window.bound(score));
        }
        if score >= state.window.beta {
            return ControlFlow::Break(());
        }
        state.window.alpha = score;
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn score_without_moves(&self, node: &Node<'_>) -> Score {
        if node.excluded.is_some() {
            node.window.alpha
        } else if node.position.in_check() {
            -Score::mate_at(self.ply)
        } else {
            self.draw()
        }
    }

    #[inline(always)]
    fn finish_node(
        &mut self,
        node: &Node<'_>,
        static_eval: &StaticEval,
        best: Best,
        tried: &TriedMoves,
    ) -> Best {
        let bound = node.window.bound(best.score);
        let mut score = best.score;
        match (bound, best.mv) {
            // A fail high is blended towards beta: a shallow search overshoots more than a deep
            // one.
            (Bound::Lower, _) if self.ply > 0 => {
                score = score.towards(node.window.beta, 100 / (node.depth + 2));
            }
            (Bound::Exact, Some(mv)) => {
                self.update_histories(node, static_eval, node.position.widen(mv), tried);
            }
            (Bound::Upper, _) => self.update_on_fail_low(node, static_eval, score),
            _ => {}
        }
        Best { score, mv: best.mv, bound: Some(bound) }
    }
}
