//! The static evaluation of a node, and the changes of depth that depend on it.

use lucena_chess::Position;
use lucena_cpu::{Cpu, enter};

use super::{
    Search,
    node::{Node, NodeKind},
    params,
};
use crate::{eval::endings::mating, score::Score, transposition::Entry};

/// In check there is no static evaluation: the scores are `-INFINITE`, and `raw` is `None`.
pub struct StaticEval {
    /// The evaluator's score, which is what the hash table stores.
    pub raw: Option<Score>,
    /// `raw`, adjusted by correction history and the halfmove clock.
    pub eval: Score,
    /// `eval`, or the hash table's score if its bound shows that it is nearer the truth.
    pub refined: Score,
    /// The size of the correction. It is large in positions that the evaluator judges badly.
    pub correction_size: i32,
    /// How much `eval` has risen since our previous move.
    pub improvement: i32,
    /// Whether `eval` has risen, or is well above beta.
    pub improving: bool,
}

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn static_eval(&mut self, node: &Node<'_>) -> StaticEval {
        let mut static_eval = self.corrected_eval(node.position, &node.entry);
        let stack = &mut self.worker.stack;
        let ply = self.ply;
        stack[ply].eval = static_eval.raw.map(|_| static_eval.eval);
        stack[ply + 1].killer = None;
        stack[ply + 2].cutoffs = 0;
        let previous = stack.before(ply, 2).eval.or(stack.before(ply, 4).eval);
        static_eval.improvement = previous.map_or(0, |previous| static_eval.eval - previous);
        static_eval.improving = static_eval.eval > previous.unwrap_or(-Score::INFINITE)
            || static_eval.eval - node.window.beta >= params::improving_margin();

        if node.excluded.is_none() {
            if node.entry.eval.is_none() && static_eval.raw.is_some() {
                // Saves the evaluation even if the node is pruned.
                self.table.store(node.position, ply, Entry { eval: static_eval.raw, ..node.entry });
            }
            self.update_history_from_eval();
        }
        static_eval
    }

    /// The part of the static evaluation that quiescence needs too.
    #[inline(always)]
    pub(super) fn corrected_eval(&mut self, position: &Position, entry: &Entry) -> StaticEval {
        if position.in_check() {
            let lost = -Score::INFINITE;
            return StaticEval {
                raw: None,
                eval: lost,
                refined: lost,
                correction_size: 0,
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
        // Known endings need no correction. A score of exactly zero nearly always comes from one.
        let eval = if mating::is_mop_up_score(raw) || raw == Score::DRAW {
            raw
        } else {
            // An advantage that makes no progress fades towards the draw by fifty moves.
            let idle_plies = position.halfmove_clock().min(100) as i32;
            let damping = 256 - idle_plies * params::fifty_move_damping() / 100;
            let error = self
                .job
                .handicap
                .as_ref()
                .map_or(0, |handicap| self.human_error(handicap, position));
            Score::estimate(raw.units() * damping / 256 + correction + error)
        };
        let eval = self.adjust_for_mate_search(position, eval);
        let refined =
            if entry.decides(eval) && !entry.score.is_decisive() { entry.score } else { eval };
        StaticEval {
            raw: Some(raw),
            eval,
            refined,
            correction_size: correction.abs(),
            improvement: 0,
            improving: false,
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &Position) -> Score {
        let cpu = self.cpu;
        let evaluator = &mut self.worker.evaluator;
        enter!(cpu, evaluator.evaluate(cpu, position))
    }

    /// Hindsight reductions and extensions, and IIR.
    #[inline(always)]
    pub(super) fn adjust_depth<N: NodeKind>(&self, node: &mut Node<'_>, static_eval: &StaticEval) {
        if node.excluded.is_some() {
            return;
        }
        let parent = self.worker.stack.before(self.ply, 1);
        // Hindsight: the parent reduced its move before this position's evaluation was known.
        if let (false, Some(before), Some(_)) = (N::PV, parent.eval, static_eval.raw) {
            let lost_by_their_move = static_eval.eval - -before;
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
        let is_iir_node = (N::PV || node.cut_node) && node.entry.mv.is_none();
        if is_iir_node && node.depth >= params::iir_depth() {
            node.depth -= 1;
        }
    }
}
