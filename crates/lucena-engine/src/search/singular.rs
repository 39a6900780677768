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
    /// The plies by which to extend `mv`, which may be negative. A multi-cut gives the node's score
    /// instead.
    #[inline(always)]
    pub(super) fn singular_extension<N: NodeKind>(
        &mut self,
        node: &Node<'_>,
        mv: Move,
    ) -> ControlFlow<Score, i32> {
        let entry = &node.entry;
        // In a fortress every move is singular, and extensions would never end. So no line may get
        // much longer than the iteration's depth.
        let reach = self.worker.root.depth * params::extension_limit() / 16 + 4;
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
        // An exact score gets half the margin. A lower bound may be far below the move's true
        // score.
        let divisor = if entry.bound == Some(Bound::Exact) { 32 } else { 16 };
        let singular_beta = entry.score - params::singular_margin() * plies / divisor;
        self.worker.stack[self.ply].excluded = Some(mv);
        let depth = (node.depth - 1) / 2;
        let others = self.search::<NonPv>(
            node.position,
            Window::null_at(singular_beta),
            depth,
            node.cut_node,
        );

        let shortfall = singular_beta - others;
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
            // Negative extension: another move is about as good, so this one matters less.
            ControlFlow::Continue(-2)
        } else {
            ControlFlow::Continue(0)
        }
    }
}
