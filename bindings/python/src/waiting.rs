//! Searches run on a thread of their own, while the caller's watches for Control-C.

use std::{
    panic,
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use lucena_engine::{Canceller, Engine};
use pyo3::prelude::*;

const PATIENCE: Duration = Duration::from_millis(20);

/// Releases the GIL. If a signal's handler raises, `work` is cancelled and the exception passed on.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Canceller) -> T + Send,
) -> PyResult<T> {
    let canceller = &Canceller::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let builder = thread::Builder::new().stack_size(Engine::STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || {
                let _running = running;
                work(canceller)
            })?;
            while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                #[allow(clippy::redundant_closure_for_method_calls, reason = "of any lifetime")]
                Python::attach(|py| py.check_signals()).inspect_err(|_| canceller.cancel())?;
            }
            Ok(worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
