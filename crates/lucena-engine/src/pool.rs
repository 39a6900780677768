//! Helper threads, which outlive searches.
//!
//! All threads search the same position and share only the hash table and the corrections ("Lazy
//! SMP"). Noise in their reductions makes them drift apart, and each gains from what the others store.

use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard},
    thread::{self, JoinHandle},
};

use crate::{
    Engine, Error,
    search::{Job, Worker},
    transposition::TranspositionTable,
};

#[allow(clippy::large_enum_variant, reason = "a box would allocate at the start of each search")]
pub enum Task {
    Search(Job),
    /// Clear the worker's histories, and one of some equal parts of the table.
    Clear {
        table: Arc<TranspositionTable>,
        part: usize,
        parts: usize,
    },
}

/// A helper holds the lock on this while it searches. So to take the lock is to wait for its
/// result.
struct HelperState {
    worker: Worker,
    task: Option<Task>,
    should_exit: bool,
}

impl HelperState {
    fn perform(&mut self, task: Task) {
        match task {
            Task::Search(job) => self.worker.run(&job, None),
            Task::Clear { table, part, parts } => {
                table.clear(part, parts);
                self.worker.clear_history();
            }
        }
    }
}

pub struct Helper {
    shared: Arc<(Mutex<HelperState>, Condvar)>,
    thread: Option<JoinHandle<()>>,
}

impl Helper {
    /// Returns once the thread is running, so that its start never falls within a search.
    pub fn spawn(worker: Worker) -> Result<Self, Error> {
        let state = HelperState { worker, task: None, should_exit: false };
        let shared = Arc::new((Mutex::new(state), Condvar::new()));
        let theirs = Arc::clone(&shared);
        let (running, wait) = std::sync::mpsc::channel();
        let thread = thread::Builder::new().stack_size(Engine::STACK_BYTES).spawn(move || {
            let state = lock(&theirs.0);
            let _ = running.send(());
            drop(running);
            serve(state, &theirs.1);
        });
        let thread = Some(thread.map_err(Error::Thread)?);
        let _ = wait.recv();
        drop(lock(&shared.0));
        Ok(Self { shared, thread })
    }

    pub fn start(&self, task: Task) {
        lock(&self.shared.0).task = Some(task);
        self.shared.1.notify_one();
    }

    /// Waits for the helper to finish its task. A search that it has not begun is cancelled.
    pub fn with_worker<R>(&self, visit: impl FnOnce(&mut Worker) -> R) -> R {
        let mut state = lock(&self.shared.0);
        match state.task.take() {
            Some(Task::Search(_)) => state.worker.clear_lines(),
            Some(task) => state.perform(task),
            None => {}
        }
        visit(&mut state.worker)
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        // A helper that panicked has already gone.
        if let Ok(mut state) = self.shared.0.lock() {
            state.should_exit = true;
        }
        self.shared.1.notify_one();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn serve(mut state: MutexGuard<'_, HelperState>, wake: &Condvar) {
    while !state.should_exit {
        match state.task.take() {
            Some(task) => state.perform(task),
            None => state = wake.wait(state).expect("the engine's thread panicked"),
        }
    }
}

fn lock(state: &Mutex<HelperState>) -> MutexGuard<'_, HelperState> {
    state.lock().expect("a search thread panicked")
}
