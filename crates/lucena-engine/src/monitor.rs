//! Watching and steering a search while it runs.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use crate::Report;

/// What the caller wants of a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Signal {
    /// Search within the limits.
    Run,
    /// Ignore the clock: it is still the opponent's time.
    Ponder,
    /// Finish now.
    Stop,
}

/// The caller's side of a search. Its methods run on the caller's thread.
///
/// `()` watches nothing, a closure gets each [`Report`], and a [`Canceller`] can end the search.
pub trait Monitor {
    /// Called after each iteration, and once more at the end if the result has changed.
    fn report(&mut self, _report: &Report<'_>) {}

    /// Asked about every thousand positions, so it should be quick.
    fn signal(&mut self) -> Signal {
        Signal::Run
    }
}

impl Monitor for () {}

impl<F: FnMut(&Report<'_>)> Monitor for F {
    fn report(&mut self, report: &Report<'_>) {
        self(report);
    }
}

/// Ends a search from another thread. Clones share one flag, which stays set once it is set.
#[derive(Clone, Debug, Default)]
pub struct Canceller(Arc<AtomicBool>);

impl Canceller {
    /// One that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a search finish within a few milliseconds, with the best that it has found.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// A monitor that stops when this is cancelled, and passes each report to `watch`.
    pub fn watching<F: FnMut(&Report<'_>)>(&self, watch: F) -> impl Monitor + use<F> {
        Watching { canceller: self.clone(), watch }
    }
}

impl Monitor for Canceller {
    fn signal(&mut self) -> Signal {
        if self.is_cancelled() { Signal::Stop } else { Signal::Run }
    }
}

struct Watching<F> {
    canceller: Canceller,
    watch: F,
}

impl<F: FnMut(&Report<'_>)> Monitor for Watching<F> {
    fn report(&mut self, report: &Report<'_>) {
        (self.watch)(report);
    }

    fn signal(&mut self) -> Signal {
        self.canceller.signal()
    }
}
