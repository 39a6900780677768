//! Helper threads, which outlive searches.
//!
//! All threads search the same position and share nothing but the hash table ("Lazy SMP"). They
//! drift apart by themselves, and each gains from what the others store.

use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard},
    thread::{self, JoinHandle},
};

use crate::{
    Engine, Error,
    search::{Job, Worker},
};

/// A helper holds this lock for as long as it searches, so taking it is waiting for the result.
struct Desk {
    worker: Worker,
    job: Option<Job>,
    dismissed: bool,
}

pub struct Helper {
    shared: Arc<(Mutex<Desk>, Condvar)>,
    thread: Option<JoinHandle<()>>,
}

impl Helper {
    /// Returns once the thread is running, so that its start never falls within a search.
    pub fn spawn(worker: Worker) -> Result<Self, Error> {
        let desk = Desk { worker, job: None, dismissed: false };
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

    pub fn start(&self, job: &Job) {
        lock(&self.shared.0).job = Some(job.clone());
        self.shared.1.notify_one();
    }

    /// Waits for the helper to finish its job, or takes back one that it has not begun.
    pub fn with_worker<R>(&self, visit: impl FnOnce(&mut Worker) -> R) -> R {
        let mut desk = lock(&self.shared.0);
        if desk.job.take().is_some() {
            desk.worker.forget_lines();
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
        match desk.job.take() {
            Some(job) => desk.worker.run(&job, None),
            None => desk = wake.wait(desk).expect("the engine's thread panicked"),
        }
    }
}

fn lock(desk: &Mutex<Desk>) -> MutexGuard<'_, Desk> {
    desk.lock().expect("a search thread panicked")
}
