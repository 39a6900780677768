//! What a thread keeps between searches, and what it is given for one.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use arrayvec::ArrayVec;
use lucena_chess::{Game, MoveList, Position};
use lucena_cpu::{Path, dispatch};

use super::{
    Search, Supervisor,
    correction::Correction,
    history::History,
    root::Root,
    stack::{LONGEST_REPETITION, Stack},
};
use crate::{Evaluation, Limits, Line, eval::Evaluator, table::Table};

/// A position to search, the same for every thread. Cloning one allocates nothing.
#[derive(Clone)]
pub struct Job {
    pub path: Path,
    pub table: Arc<Table>,
    pub progress: Arc<Progress>,
    pub position: Position,
    /// The hashes of the positions that could be repeated, oldest first.
    pub earlier: ArrayVec<u64, LONGEST_REPETITION>,
    /// The moves to choose among.
    pub moves: MoveList,
    /// How many of them need exact scores.
    pub lines: usize,
    /// How much worse than level a draw is for the side to move, in the units of a score.
    pub contempt: i32,
}

impl Job {
    pub fn recent_hashes(game: &Game) -> ArrayVec<u64, LONGEST_REPETITION> {
        let hashes = game.earlier_hashes();
        hashes[hashes.len().saturating_sub(LONGEST_REPETITION)..].iter().copied().collect()
    }

    pub fn root_moves(position: &Position, limits: &Limits) -> MoveList {
        let mut moves = position.legal_moves();
        if let Some(wanted) = &limits.moves
            && moves.iter().any(|mv| wanted.contains(mv))
        {
            moves.retain(|mv| wanted.contains(&mv));
        }
        moves
    }
}

/// What the threads of a search tell each other, besides the hash table.
#[derive(Default)]
pub struct Progress {
    stopped: AtomicBool,
    nodes: AtomicU64,
}

impl Progress {
    pub fn reset(&self) {
        self.stopped.store(false, Relaxed);
        self.nodes.store(0, Relaxed);
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Returns the new total.
    pub fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// All the memory that one thread searches with.
pub struct Worker {
    pub(super) stack: Box<Stack>,
    pub(super) history: Box<History>,
    pub(super) correction: Box<Correction>,
    pub(super) evaluator: Evaluator,
    pub(super) root: Root,
}

impl Worker {
    pub fn new(evaluation: &Evaluation) -> Self {
        let mut worker = Self {
            stack: Box::new(Stack::new()),
            history: bytemuck::zeroed_box(),
            correction: bytemuck::zeroed_box(),
            evaluator: Evaluator::new(evaluation),
            root: Root::new(),
        };
        // Touching the pages now keeps their faults off the clock.
        worker.forget();
        worker
    }

    pub fn set_evaluation(&mut self, evaluation: &Evaluation) {
        self.evaluator = Evaluator::new(evaluation);
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.history);
        bytemuck::write_zeroes(&mut *self.correction);
    }

    pub fn forget_lines(&mut self) {
        self.root.lines.clear();
    }

    /// The result of the last search.
    pub fn lines(&self) -> &[Line] {
        &self.root.lines
    }

    pub fn lines_mut(&mut self) -> &mut [Line] {
        &mut self.root.lines
    }

    pub fn run(&mut self, job: &Job, supervisor: Option<&mut Supervisor<'_>>) {
        self.stack.start(&job.position, &job.earlier);
        self.evaluator.start(&job.position);
        dispatch!(job.path, |cpu| {
            let mut search = Search {
                cpu,
                job,
                table: &job.table,
                worker: self,
                supervisor,
                ply: 0,
                nodes: 0,
                published_nodes: 0,
                next_poll: 0,
                aborted: false,
                null_move_ply: 0,
            };
            search.deepen();
        });
    }
}
