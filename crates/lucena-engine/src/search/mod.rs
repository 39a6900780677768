//! Principal variation search. Start at [`Search::search_node`], which is the summary of it.
//!
//! Every step is a method of [`Search`] in a file of its own. The steps are inlined into a few
//! functions that are compiled once for each instruction set.

mod correction_history;
mod cutoffs;
mod history;
mod hunt;
mod iterative_deepening;
mod job;
mod learn;
mod lmr;
mod move_picker;
mod move_pruning;
mod moves;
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
mod vote;
mod weakness;
mod worker;

use lucena_chess::{Kind, Move, Position, WideMove};
use lucena_cpu::{Cpu, enter};

pub use self::{
    correction_history::CorrectionHistory,
    job::{Job, Progress},
    supervisor::Supervisor,
    vote::Ballots,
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
    /// How many of `nodes` the other threads have been told of.
    published_nodes: u64,
    /// The node count at which to look up from the search again.
    next_poll: u64,
    /// Once set, every score returned is meaningless and nothing may be learned from it.
    aborted: bool,
    /// No null move is tried nearer the root than this, while one is being verified.
    null_move_ply: u8,
    /// Whether every node above this one can be [suspended](suspension).
    may_suspend: bool,
}

impl<C: Cpu> Search<'_, '_, C> {
    /// The score of `position` if it lies inside `window`, or else a bound on that side of it.
    #[inline(always)]
    fn search<N: NodeKind>(
        &mut self,
        position: &Position,
        window: Window,
        depth: i32,
        cut_node: bool,
    ) -> Score {
        window.check::<N>();
        // The principal variation follows a known mate to its end, however shallow the iteration.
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
        let estimate = self.static_eval(&node);
        self.reconsider_depth::<N>(&mut node, &estimate);
        if let Some(score) = self.prune::<N>(&node, &estimate) {
            return score;
        }
        let best = self.try_moves::<N>(&node, &estimate);
        debug_assert!(best.score.units().abs() < Score::INFINITE.units());
        self.remember(&node, &estimate, best);
        best.score
    }

    #[inline(always)]
    fn is_root<N: NodeKind>(&self) -> bool {
        N::PV && self.ply == 0
    }

    /// Starts loading the table's entry for after a move that may soon be played. Memory takes as
    /// long as a third of a node, so this is done as early as the move is known.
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
        child.make(mv.mv);
        debug_assert!(child.has_fresh_hash());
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

    /// Looks up from the search: shares the node count, and sees whether it is time to stop.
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
