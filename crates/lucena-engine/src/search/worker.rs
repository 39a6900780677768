//! What a thread keeps between searches.

use lucena_cpu::dispatch;

use super::{Job, Search, Supervisor, history::History, root::Root, stack::Stack};
use crate::{Evaluation, Line, eval::Evaluator};

/// All the memory that one thread searches with.
pub struct Worker {
    /// The thread's number, which is 0 for the main one.
    pub(super) number: usize,
    pub(super) stack: Box<Stack>,
    pub(super) history: Box<History>,
    pub(super) evaluator: Evaluator,
    pub(super) root: Root,
    /// The root of whichever search is not running: the mate search, or the main one.
    pub(super) other_root: Root,
    /// The history of that search. Each would mislead the other.
    pub(super) other_history: Box<History>,
    /// Most searches need no mate search, and its history takes no memory until it is written to.
    pub(super) has_used_other_history: bool,
}

impl Worker {
    pub fn new(number: usize, evaluation: &Evaluation) -> Self {
        let mut worker = Self {
            number,
            stack: Box::new(Stack::new()),
            history: bytemuck::zeroed_box(),
            evaluator: Evaluator::new(evaluation),
            root: Root::new(),
            other_root: Root::new(),
            other_history: bytemuck::zeroed_box(),
            has_used_other_history: false,
        };
        // Touching the memory now avoids page faults during a search.
        std::hint::black_box(&mut worker).clear_history();
        worker
    }

    pub fn set_evaluation(&mut self, evaluation: &Evaluation) {
        self.evaluator = Evaluator::new(evaluation);
    }

    pub fn clear_history(&mut self) {
        bytemuck::write_zeroes(&mut *self.history);
        if std::mem::take(&mut self.has_used_other_history) {
            bytemuck::write_zeroes(&mut *self.other_history);
        }
    }

    pub fn clear_lines(&mut self) {
        self.root.lines.clear();
    }

    /// The result of the last search.
    pub fn lines(&self) -> &[Line] {
        &self.root.lines
    }

    /// The last iteration that the last search finished.
    pub fn completed_depth(&self) -> i32 {
        self.root.completed_depth
    }

    pub fn lines_mut(&mut self) -> &mut [Line] {
        &mut self.root.lines
    }

    pub fn run(&mut self, job: &Job, supervisor: Option<&mut Supervisor<'_>>) {
        self.stack.start(&job.position, &job.earlier);
        self.evaluator.start(&job.position);
        self.history.age();
        dispatch!(job.path, |cpu| {
            let mut search = Search {
                cpu,
                job,
                table: job.table.view(),
                correction: &job.correction,
                worker: self,
                supervisor,
                ply: 0,
                nodes: 0,
                published_nodes: 0,
                next_poll: 0,
                aborted: false,
                nmp_min_ply: 0,
                may_suspend: true,
            };
            search.iterative_deepening();
        });
    }
}
