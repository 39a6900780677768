//! What a node seems to be worth before any move is tried.

use lucena_chess::Position;
use lucena_cpu::{Cpu, enter};

use super::{
    Search,
    node::{Node, NodeKind},
    params,
};
use crate::{eval::endings::mating, score::Score, transposition::Entry};

/// In check there is no standing still, so the scores are `-INFINITE` and `raw` is `None`.
pub struct StaticEval {
    /// The evaluator's verdict, which is what the hash table keeps.
    pub raw: Option<Score>,
    /// That verdict, corrected by how wrong it has proved in similar positions.
    pub eval: Score,
    /// `eval`, or the score of an earlier search where that is known to be nearer the truth.
    pub refined: Score,
    /// The size of the correction: large where the evaluator is out of its depth.
    pub uncertainty: i32,
    /// How much better we stand than on our previous move.
    pub improvement: i32,
    /// Whether that is anything, or we stand well above beta.
    pub improving: bool,
}

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn static_eval(&mut self, node: &Node<'_>) -> StaticEval {
        let mut estimate = self.appraise(node.position, &node.entry);
        let (stack, ply) = (&mut self.worker.stack, self.ply);
        stack[ply].eval = estimate.raw.map(|_| estimate.eval);
        stack[ply + 1].killer = None;
        stack[ply + 2].cutoffs = 0;
        let previous = stack.before(ply, 2).eval.or(stack.before(ply, 4).eval);
        estimate.improvement = previous.map_or(0, |previous| estimate.eval - previous);
        estimate.improving = estimate.eval > previous.unwrap_or(-Score::INFINITE)
            || estimate.eval - node.window.beta >= params::improving_lead();

        if node.excluded.is_none() {
            if node.entry.eval.is_none() && estimate.raw.is_some() {
                // Saves the evaluation even if the node is pruned.
                self.table.store(node.position, ply, Entry { eval: estimate.raw, ..node.entry });
            }
            self.learn_from_swing();
        }
        estimate
    }

    /// The part of an estimate that quiescence needs too.
    #[inline(always)]
    pub(super) fn appraise(&mut self, position: &Position, entry: &Entry) -> StaticEval {
        if position.in_check() {
            let lost = -Score::INFINITE;
            return StaticEval {
                raw: None,
                eval: lost,
                refined: lost,
                uncertainty: 0,
                improvement: 0,
                improving: false,
            };
        }
        let raw = match entry.eval {
            Some(eval) => eval,
            None => self.evaluate(position),
        };
        // Read after evaluating, which gives the prefetch made with the move time to arrive.
        let correction = self.correction.get(self.correction_keys(position));
        // What is known needs no correcting, and a network seldom says exactly zero.
        let eval = if mating::is_technique(raw) || raw == Score::DRAW {
            raw
        } else {
            // An advantage that makes no progress fades towards the draw by fifty moves.
            let idle_plies = position.halfmove_clock().min(100) as i32;
            let patience = 256 - idle_plies * params::impatience() / 100;
            let error = self.job.handicap.as_ref().map_or(0, |it| self.human_error(it, position));
            Score::estimate(raw.units() * patience / 256 + correction + error)
        };
        let eval = self.with_hunt(position, eval);
        let refined =
            if entry.decides(eval) && !entry.score.is_decisive() { entry.score } else { eval };
        StaticEval {
            raw: Some(raw),
            eval,
            refined,
            uncertainty: correction.abs(),
            improvement: 0,
            improving: false,
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position) -> Score {
        let (cpu, evaluator) = (self.cpu, &mut self.worker.evaluator);
        enter!(cpu, evaluator.evaluate(cpu, position))
    }

    /// Adjusts the depth by what is known now and was not when the parent chose it.
    #[inline(always)]
    pub(super) fn reconsider_depth<N: NodeKind>(&self, node: &mut Node<'_>, estimate: &StaticEval) {
        if node.excluded.is_some() {
            return;
        }
        let parent = self.worker.stack.before(self.ply, 1);
        // Hindsight: the parent reduced its move without seeing where it led.
        if let (false, Some(before), Some(_)) = (N::PV, parent.eval, estimate.raw) {
            let lost_by_their_move = estimate.eval - -before;
            if i32::from(parent.reduction) >= params::hindsight_reduction()
                && lost_by_their_move < 0
            {
                node.depth += 1;
            } else if parent.reduction > 0 && lost_by_their_move > params::hindsight_margin() {
                node.depth = (node.depth - 1).max(1);
            }
        }
        // Internal iterative reduction (IIR): with no hash move the ordering is poor, and the node
        // has not mattered before.
        let unexplored = (N::PV || node.cut_node) && node.entry.mv.is_none();
        if unexplored && node.depth >= params::unexplored_depth() {
            node.depth -= 1;
        }
    }
}
