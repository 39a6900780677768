//! Watching and steering a search while it runs.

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

/// The caller's side of a search. Its methods run on the caller's thread. `()` watches nothing.
pub trait Monitor {
    /// Called after each iteration, and once more at the end if there is news.
    fn report(&mut self, _report: &Report<'_>) {}

    /// Asked about every thousand positions, so it should be quick.
    fn signal(&mut self) -> Signal {
        Signal::Run
    }

    /// Called with each position that is evaluated: the source of training data.
    #[cfg(feature = "lab")]
    #[doc(hidden)]
    fn evaluated(&mut self, _position: &lucena_chess::Position) {}
}

impl Monitor for () {}
