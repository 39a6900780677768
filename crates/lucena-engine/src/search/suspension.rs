//! In WebAssembly, the monitor suspends the whole call stack so that the host can have a turn.
//!
//! Code that can be suspended is slower. So only nodes with some depth left are compiled
//! that way, and only they ask the monitor. What runs inside [`lucena_cpu::enter!`] never does.

use lucena_cpu::Cpu;

use super::{
    Search,
    node::{Node, NodeKind},
};
use crate::score::Score;

/// Whether asking the monitor may suspend the search.
pub const SUSPENDS: bool = cfg!(target_family = "wasm");

/// A tree shallower than this takes a few milliseconds at most.
const MIN_DEPTH: i32 = 7;

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(never)]
    pub(super) fn search_suspendably<N: NodeKind>(&mut self, node: Node<'_>) -> Score {
        if node.depth < MIN_DEPTH {
            self.may_suspend = false;
            let score = self.search::<N>(node.position, node.window, node.depth, node.cut_node);
            self.may_suspend = true;
            return score;
        }
        if let Some(supervisor) = &mut self.supervisor {
            supervisor.ask_monitor();
        }
        self.search_node::<N>(node)
    }
}
