//! Principal variation search (PVS). Start at [`Search::search_node`], which calls each step in
//! turn.
//!
//! Every step is a method of [`Search`] in a file of its own. The steps are inlined into a few
//! functions that are compiled once for each instruction set.

mod correction_history;
mod cutoffs;
mod handicap;
mod history;
mod iterative_deepening;
mod job;
mod lmr;
mod mate_search;
mod move_loop;
mod move_picker;
mod move_pruning;
mod node;
mod node_pruning;
pub mod params;
mod queue;
mod quiescence;
mod root;
mod singular;
mod stack;
mod static_eval;
mod supervisor;
mod suspension;
mod threats;
mod time;
mod updates;
mod vote;
mod worker;

use lucena_chess::{Kind, Move, Position, WideMove};
use lucena_cpu::{Cpu, enter};

pub use self::{
    correction_history::CorrectionHistory,
    job::{Job, Progress},
    supervisor::Supervisor,
    vote::ThreadVotes,
    worker::Worker,
};
use self::{
    node::{Node, NodeKind, Window},
    suspension::SUSPENDS,
};
use crate::{score::Score, transposition::View};

/// One thread's search of one position.
struct Search<'a, 'm, C> {
    cpu: C,
    job: &'a Job,
    table: View<'a>,
    correction: &'a CorrectionHistory,
    worker: &'a mut Worker,
    /// Only the main thread has one.
    supervisor: Option<&'a mut Supervisor<'m>>,
    /// The distance from the root of the node being searched.
    ply: u8,
    nodes: u64,
    /// How many of `nodes` have been added to the count that all threads share.
    published_nodes: u64,
    /// The node count at which to check the clock and the host again.
    next_poll: u64,
    /// Once set, every score returned is meaningless and nothing may be learned from it.
    aborted: bool,
    /// While a null move cutoff is being verified, no null move is tried before this ply.
    nmp_min_ply: u8,
    /// Whether every node above this one can be [suspended](suspension).
    may_suspend: bool,
}

impl<C: Cpu> Search<'_, '_, C> {
    /// The score of `position` if it lies inside `window`. Otherwise a bound, on the side where it
    /// fell outside (fail-soft).
    #[inline(always)]
    fn search<N: NodeKind>(
        &mut self,
        position: &Position,
        window: Window,
        depth: i32,
        cut_node: bool,
    ) -> Score {
        window.check::<N>();
        // A PV node with a proven score does not drop into quiescence, so that a mate's line is
        // complete.
        if depth <= 0 && !(N::PV && self.table.probe(position, self.ply).is_proof()) {
            return self.quiesce::<N>(position, window);
        }
        debug_assert!(!(N::PV && cut_node));
        let node = Node::new(position, window, depth.max(1), cut_node);
        if SUSPENDS && self.may_suspend {
            return self.search_suspendably::<N>(node);
        }
        enter!(self.cpu, self.search_node::<N>(node))
    }

    #[inline(always)]
    fn search_node<N: NodeKind>(&mut self, mut node: Node<'_>) -> Score {
        if let Some(score) = self.early_cutoff::<N>(&mut node) {
            return score; // by the rules, the hash table or a tablebase
        }
        let static_eval = self.static_eval(&node);
        self.adjust_depth::<N>(&mut node, &static_eval);
        if let Some(score) = self.prune::<N>(&node, &static_eval) {
            return score;
        }
        let best = self.try_moves::<N>(&node, &static_eval);
        debug_assert!(best.score.units().abs() < Score::INFINITE.units());
        self.store_result(&node, &static_eval, best);
        best.score
    }

    #[inline(always)]
    fn is_root<N: NodeKind>(&self) -> bool {
        N::PV && self.ply == 0
    }

    /// Prefetches the hash table entry for the position after `mv`. A cache miss costs a third of a
    /// node's time, so this is done as soon as the move is known.
    #[inline(always)]
    fn prefetch_child(&self, position: &Position, mv: Option<Move>) {
        if let Some(mv) = mv {
            let resets = mv.is_capture() | position.board().piece_on(mv.from()).is(Kind::Pawn);
            let clock = if resets { 0 } else { position.halfmove_clock() + 1 };
            self.table.prefetch(position.likely_hash_after(mv.from(), mv.to()), clock);
        }
    }

    /// Goes down one ply. Until [`Self::take_back`], the search is at the position returned.
    #[inline(always)]
    fn play(&mut self, position: &Position, mv: WideMove) -> Position {
        debug_assert!(position.is_legal(mv.mv), "{mv:?} is illegal in\n{position}");
        let mut child = *position;
        child.play_unchecked(mv.mv);
        debug_assert!(child.is_hash_consistent());
        self.worker.stack.push(self.ply, Some(mv), &child);
        self.worker.evaluator.push(mv, &child);
        self.ply += 1;
        self.correction.prefetch(self.correction_keys(&child));
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
        child
    }

    #[inline(always)]
    fn take_back(&mut self) {
        self.ply -= 1;
        self.worker.evaluator.pop();
    }

    /// Shares the node count with the other threads, and checks whether it is time to stop.
    #[cold]
    fn poll(&mut self) {
        const INTERVAL: u64 = 1024;
        let total = self.publish_nodes();
        let mut interval = INTERVAL;
        if let Some(supervisor) = &mut self.supervisor {
            if !SUSPENDS {
                supervisor.ask_monitor();
            }
            interval = interval.min(supervisor.nodes_left(total));
            if supervisor.must_stop(total) {
                self.job.progress.stop();
            }
        }
        self.aborted = self.job.progress.is_stopped();
        self.next_poll = self.nodes + interval;
    }

    /// Returns the nodes of all threads together.
    fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.job.progress.add_nodes(fresh)
    }
}
