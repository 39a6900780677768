//! Late move reductions (LMR) and the re-searches of PVS. A late move is searched first with less
//! depth and a null window. If it beats alpha, it is searched again in full.

use lucena_chess::Position;
use lucena_cpu::Cpu;

use super::{
    Search,
    move_loop::{Candidate, LoopState},
    node::{Node, NodeKind, NonPv, Pv, Window},
    params,
    static_eval::StaticEval,
};
use crate::score::Score;

/// Binary logarithms in 32nds, by integer arithmetic so that every machine searches alike.
static LOG2: [u8; 256] = {
    let mut table = [0; 256];
    let mut n = 1_u128;
    while n < 256 {
        // Squaring the top half of n^16 stands in for n^32, which would overflow.
        let power = n.pow(16);
        let shift = power.ilog2().saturating_sub(60);
        table[n as usize] = ((power >> shift).pow(2).ilog2() + 2 * shift) as u8;
        n += 1;
    }
    table
};

/// The binary logarithm of `n`, in 32nds.
#[inline(always)]
pub fn log2(n: i32) -> i32 {
    LOG2[usize::from(n as u8)].into()
}

/// The reduction for being move `number` at `depth`, in 1024ths of a ply.
#[inline(always)]
pub fn base_reduction(depth: i32, number: i32) -> i32 {
    params::lmr_base() + params::lmr_log_factor() * log2(depth) * log2(number) / 1024
}

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn search_move<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        static_eval: &StaticEval,
        candidate: &Candidate,
        state: &LoopState,
        extension: i32,
    ) -> Score {
        self.worker.stack[self.ply].move_number = candidate.number as u8;
        let child = self.play(node.position, candidate.wide);
        let (mate_extension, mate_reduction) = self.mate_search_depth_changes(&child);
        let mut depth = node.depth - 1 + extension + mate_extension;
        let window = state.window;
        let is_first = candidate.number == 1;
        let null_window = Window::null_at(window.alpha + 1).flipped();
        let mut score = window.alpha;

        if !is_first && node.depth >= 2 {
            let reduction =
                (self.late_move_reduction::<N>(node, static_eval, candidate, state, &child)
                    + mate_reduction)
                    / 1024;
            let reduced = (depth - reduction).clamp(1, depth + i32::from(N::PV));
            self.worker.stack[self.ply - 1].reduction = (depth - reduced) as i8;
            score = -self.search::<NonPv>(&child, null_window, reduced, true);
            self.worker.stack[self.ply - 1].reduction = 0;
            if score > window.alpha && reduced < depth {
                let gain = score - state.best.score;
                depth += i32::from(gain > params::lmr_deeper_margin() + 2 * depth);
                depth -= i32::from(gain < params::lmr_shallower_margin());
                if reduced < depth {
                    score = -self.search::<NonPv>(&child, null_window, depth, !node.cut_node);
                }
            }
        } else if !(N::PV && is_first) {
            score = -self.search::<NonPv>(&child, null_window, depth, !node.cut_node);
        }
        if N::PV && (is_first || score > window.alpha) {
            score = -self.search::<Pv>(&child, window.flipped(), depth, false);
        }
        self.take_back();
        score
    }

    /// The reduction of a move, in 1024ths of a ply. The search is already at `child`.
    #[inline(always)]
    fn late_move_reduction<N: NodeKind>(
        &self,
        node: &Node<'_>,
        static_eval: &StaticEval,
        candidate: &Candidate,
        state: &LoopState,
        child: &Position,
    ) -> i32 {
        let when = |holds: bool, amount: i32| i32::from(holds) * amount;
        let is_quiet = candidate.wide.mv.is_quiet();
        let tt_move_is_noisy = node.entry.mv.is_some_and(|mv| !mv.is_quiet());
        let entry = &node.entry;
        let tt_expects_fail_low =
            entry.tt_pv && entry.bound.is_some() && entry.score <= node.window.alpha;
        let more = when(node.cut_node, params::lmr_cut_node())
            + when(node.cut_node & entry.mv.is_none(), params::lmr_cut_node_no_tt_move())
            + when(N::PV && state.best.mv.is_some(), params::lmr_alpha_raised())
            + when(tt_expects_fail_low, params::lmr_tt_pv_fail_low())
            + when(!static_eval.improving, params::lmr_not_improving())
            + when(is_quiet & tt_move_is_noisy, params::lmr_noisy_tt_move())
            + when(self.worker.stack[self.ply].cutoffs > 2, params::lmr_cutoff_count());
        let less = when(N::PV, params::lmr_pv())
            + when(entry.tt_pv, params::lmr_tt_pv())
            + when(entry.tt_pv && entry.depth >= node.depth, params::lmr_tt_pv_deep())
            + when(!is_quiet, params::lmr_noisy())
            + when(child.in_check(), params::lmr_check())
            + candidate.history * params::lmr_history() / 1024
            + static_eval.correction_size * params::lmr_correction();
        candidate.base_reduction + more - less + self.helper_noise()
    }

    /// Noise in the reductions of helper threads, so that each searches a different tree.
    #[inline(always)]
    fn helper_noise(&self) -> i32 {
        let number = self.worker.number as u64;
        let byte = (self.nodes + number).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        if number == 0 { 0 } else { 2 * byte as i32 - 320 }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithms_are_rounded_down() {
        for n in 1..=255_u8 {
            assert_eq!(super::LOG2[usize::from(n)], (f64::from(n).log2() * 32.0) as u8, "{n}");
        }
    }
}
