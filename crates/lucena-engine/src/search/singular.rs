//! Singular extensions: searching deeper a move that is much better than all the others.

use std::ops::ControlFlow;

use lucena_chess::Move;
use lucena_cpu::Cpu;

use super::{
    Search,
    node::{Node, NodeKind, NonPv, Window},
    params,
};
use crate::{Bound, score::Score};

impl<C: Cpu> Search<'_, '_, C> {
    /// The plies to add to `mv`, or the node's score if the test itself settles it.
    #[inline(always)]
    pub(super) fn singular_extension<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        mv: Move,
    ) -> ControlFlow<Score, i32> {
        let entry = &node.entry;
        // In a fortress every move is singular, and extensions would feed on themselves. So no
        // line's horizon goes far beyond the iteration's.
        let reach = self.worker.root.depth * params::extension_reach() / 16 + 4;
        let room = reach - i32::from(self.ply) - node.depth;
        let worth_testing = entry.mv == Some(mv)
            && node.excluded.is_none()
            && node.depth >= params::singular_depth() + i32::from(entry.tt_pv)
            && entry.depth >= node.depth - 3
            && entry.is_lower_bound()
            && !entry.score.is_decisive()
            && !self.is_root::<N>()
            && room > 0;
        if !worth_testing {
            return ControlFlow::Continue(0);
        }

        let plies = node.depth * (1 + i32::from(entry.tt_pv && !N::PV));
        // An exact score is the move's whole worth, where a bound may be far below that.
        let divisor = if entry.bound == Some(Bound::Exact) { 32 } else { 16 };
        let bar = entry.score - params::singular_margin() * plies / divisor;
        self.worker.stack[self.ply].excluded = Some(mv);
        let depth = (node.depth - 1) / 2;
        let others =
            self.search::<NonPv>(node.position, Window::reaching(bar), depth, node.cut_node);

        let shortfall = bar - others;
        if shortfall > 0 {
            let margin = if N::PV {
                params::double_extension_pv_margin()
            } else {
                params::double_extension_margin()
            };
            let double = shortfall > margin;
            let triple =
                double && !N::PV && mv.is_quiet() && shortfall > params::triple_extension_margin();
            ControlFlow::Continue(room.min(1 + i32::from(double) + i32::from(triple)))
        } else if !N::PV && others >= node.window.beta && !others.is_decisive() {
            // Multi-cut: the hash move reaches beta and so does another. One of them will hold.
            ControlFlow::Break(others)
        } else if entry.score >= node.window.beta || node.cut_node {
            // There are alternatives, so less hangs on this move.
            ControlFlow::Continue(-2)
        } else {
            ControlFlow::Continue(0)
        }
    }
}
