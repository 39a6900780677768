//! When a search should end.

use std::time::Duration;

use lucena_chess::MoveList;

/// What bounds a search. The first limit reached ends it; with none, it goes on until its
/// [`Monitor`](crate::Monitor) stops it or it finishes depth 239.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The most positions to visit. The first ply may finish all the same.
    pub nodes: Option<u64>,
    /// The time by which the move must have been made.
    pub move_time: Option<Duration>,
    /// Stop on finding a mate in this many moves or fewer. The search then prunes less, and leaves
    /// out tablebases, which know nothing of distances to mate.
    pub mate: Option<u32>,
    /// The clock of the side to move, from which the engine budgets its own time.
    pub clock: Option<Clock>,
    /// The only moves to consider. If none of them is legal, all moves are considered.
    pub moves: Option<MoveList>,
}

impl Limits {
    /// Searches to a depth in plies.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// Searches a number of positions.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Searches for a time.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// Plays a move on a clock.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    /// Whether time is so short that nothing may be begun that cannot be interrupted at once.
    pub(crate) fn is_time_scramble(&self) -> bool {
        self.clock.is_some_and(|clock| clock.remaining < Duration::from_millis(100))
    }
}

/// One side's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before the clock is topped up, if it ever is.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock that must last the rest of the game.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }
}
