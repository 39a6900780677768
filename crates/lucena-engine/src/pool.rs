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
    Forget {
        table: Arc<TranspositionTable>,
        part: usize,
        parts: usize,
    },
}

/// A helper holds this lock for as long as it searches, so taking it is waiting for the result.
struct Desk {
    worker: Worker,
    task: Option<Task>,
    dismissed: bool,
}

impl Desk {
    fn perform(&mut self, task: Task) {
        match task {
            Task::Search(job) => self.worker.run(&job, None),
            Task::Forget { table, part, parts } => {
                table.clear(part, parts);
                self.worker.forget();
            }
        }
    }
}

pub struct Helper {
    shared: Arc<(Mutex<Desk>, Condvar)>,
    thread: Option<JoinHandle<()>>,
}

impl Helper {
    /// Returns once the thread is running, so that its start never falls within a search.
    pub fn spawn(worker: Worker) -> Result<Self, Error> {
        let desk = Desk { worker, task: None, dismissed: false };
        let shared = Arc::new((Mutex::new(desk), Condvar::new()));
        let (theirs, (running, wait)) = (Arc::clone(&shared), std::sync::mpsc::channel());
        let thread = thread::Builder::new().stack_size(Engine::STACK_BYTES).spawn(move || {
            let desk = lock(&theirs.0);
            let _ = running.send(());
            drop(running);
            serve(desk, &theirs.1);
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

    /// Waits for the helper to finish its task. One that it has not begun is taken back.
    pub fn with_worker<R>(&self, visit: impl FnOnce(&mut Worker) -> R) -> R {
        let mut desk = lock(&self.shared.0);
        match desk.task.take() {
            Some(Task::Search(_)) => desk.worker.forget_lines(),
            Some(chore) => desk.perform(chore),
            None => {}
        }
        visit(&mut desk.worker)
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        // A helper that panicked has already gone.
        if let Ok(mut desk) = self.shared.0.lock() {
            desk.dismissed = true;
        }
        self.shared.1.notify_one();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn serve(mut desk: MutexGuard<'_, Desk>, wake: &Condvar) {
    while !desk.dismissed {
        match desk.task.take() {
            Some(task) => desk.perform(task),
            None => desk = wake.wait(desk).expect("the engine's thread panicked"),
        }
    }
}

fn lock(desk: &Mutex<Desk>) -> MutexGuard<'_, Desk> {
    desk.lock().expect("a search thread panicked")
}
