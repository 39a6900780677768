//! The loop over a node's moves.

use std::ops::ControlFlow;

use lucena_chess::{Move, WideMove};
use lucena_cpu::Cpu;

use super::{
    Search,
    learn::Tried,
    lmr,
    move_picker::MovePicker,
    move_pruning,
    node::{Best, Node, NodeKind, Window},
    static_eval::StaticEval,
    threats::Threats,
};
use crate::{Bound, score::Score};

/// A move about to be searched, with what is known for and against it.
pub struct Candidate {
    pub wide: WideMove,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    /// The reduction that its lateness earns, in 1024ths of a ply.
    pub base_reduction: i32,
}

/// How a node stands after the moves tried so far.
pub struct Standing {
    /// The node's window, with alpha raised by those moves.
    pub window: Window,
    pub best: Best,
}

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn try_moves<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        estimate: &StaticEval,
    ) -> Best {
        let (position, is_root) = (node.position, self.is_root::<N>());
        let killer = self.worker.stack[self.ply].killer;
        self.prefetch_child(position, killer);
        let threats = Threats::of(self.cpu, position);
        self.worker.stack[self.ply].attacked = threats.attacked;
        let mut picker = MovePicker::new(node.entry.mv, killer);
        let mut standing = Standing { window: node.window, best: Best::passing(-Score::INFINITE) };
        let (mut tried, mut number) = (Tried::default(), 0);

        while let Some(mv) = picker.next(self, position, &threats) {
            if Some(mv) == node.excluded || is_root && self.root_index(mv).is_none() {
                continue;
            }
            // Some move must be seen, and one that escapes mate.
            let has_a_way = !standing.best.score.is_loss() || number == 0 && mv.is_capture();
            if self.overlooks(position, mv) && has_a_way {
                continue;
            }
            number += 1;
            let candidate = self.candidate(node, mv, number);
            // Skipping before some move has escaped mate would make false mates.
            if !is_root && !standing.best.score.is_loss() && !self.job.seeks_mate {
                let verdict =
                    move_pruning::judge(self.cpu, node, estimate, &threats, &candidate, &standing);
                if verdict.is_last_quiet {
                    picker.skip_quiets();
                }
                if verdict.skip {
                    standing.best.score = standing.best.score.max(verdict.hope);
                    continue;
                }
            }
            let extension = match self.singular_extension::<N>(node, mv) {
                ControlFlow::Continue(plies) => plies,
                ControlFlow::Break(score) => return Best::passing(score),
            };
            let nodes_before = self.nodes;
            let score = self.search_move::<N>(node, estimate, &candidate, &standing, extension);
            if self.aborted {
                return Best::passing(Score::DRAW);
            }
            if is_root && let Some(index) = self.root_index(mv) {
                self.worker.root.effort[index] += self.nodes - nodes_before;
            }
            if self.record::<N>(&mut standing, mv, score).is_break() {
                self.reward_cutoff(node, estimate, candidate.wide, &tried);
                break;
            }
            if standing.best.mv != Some(mv) {
                tried.push(candidate.wide);
            }
        }
        if number == 0 {
            return Best::passing(self.score_without_moves(node));
        }
        self.conclude(node, estimate, standing.best, &tried)
    }

    #[inline(always)]
    fn candidate(&self, node: &Node<'_>, mv: Move, number: i32) -> Candidate {
        let (wide, stack) = (node.position.widen(mv), &self.worker.stack);
        let history = if mv.is_quiet() {
            self.worker.history.quiet(wide, stack[self.ply].attacked, stack.contexts(self.ply))
        } else {
            self.worker.history.noisy(wide)
        };
        Candidate { wide, number, history, base_reduction: lmr::base_reduction(node.depth, number) }
    }

    /// Takes a move's score into account, and breaks if it refutes the opponent's last move.
    #[inline(always)]
    pub(super) fn record<N: NodeKind>(
        &mut self,
        standing: &mut Standing,
        mv: Move,
        score: Score,
    ) -> ControlFlow<()> {
        standing.best.score = standing.best.score.max(score);
        if score <= standing.window.alpha {
            return ControlFlow::Continue(());
        }
        standing.best.mv = Some(mv);
        if N::PV {
            self.worker.stack.extend_variation(self.ply, mv);
        }
        if self.is_root::<N>() {
            self.propose(score, standing.window.bound(score));
        }
        if score >= standing.window.beta {
            return ControlFlow::Break(());
        }
        standing.window.alpha = score;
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
    fn conclude(
        &mut self,
        node: &Node<'_>,
        estimate: &StaticEval,
        best: Best,
        tried: &Tried,
    ) -> Best {
        let bound = node.window.bound(best.score);
        let mut score = best.score;
        match (bound, best.mv) {
            // A shallow search overshoots beta by more than a deep one would confirm.
            (Bound::Lower, _) if self.ply > 0 => {
                score = score.towards(node.window.beta, 100 / (node.depth + 2));
            }
            (Bound::Exact, Some(mv)) => self.reward(node, estimate, node.position.widen(mv), tried),
            (Bound::Upper, _) => self.reward_previous_move(node, estimate, score),
            _ => {}
        }
        Best { score, mv: best.mv, bound: Some(bound) }
    }
}
