//! Where the thread that reads meets the thread that works.
//!
//! Each `go` or `genfens` takes a ticket, numbered from 1. `stop` and `ponderhit` apply to every ticket taken so
//! far, so they cannot miss a search that has yet to start, nor reach one that is asked for later.

use std::{
    collections::VecDeque,
    sync::{
        Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use super::command::Command;

/// Room for all that a host sends in a long game, so that commands are passed on without allocating.
pub const USUAL_BYTES: usize = 16 << 10;
/// With more than this waiting, no more input is read for the time being.
const MOST_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

/// A command for the worker. Its arguments come separately.
#[derive(Clone, Copy)]
pub struct Letter {
    pub command: Command,
    /// `None` if the line was too long.
    pub length: Option<usize>,
    /// That of the latest `go`, which may be this command.
    pub ticket: Ticket,
}

#[derive(Default)]
struct State {
    letters: VecDeque<Letter>,
    /// The arguments of the letters, one after another.
    text: VecDeque<u8>,
    tickets_taken: u64,
    /// The search that is running or holding back its move.
    current: Option<Ticket>,
    is_served: bool,
}

#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    // A search polls these without the lock. They change only under it, so no wake-up is missed.
    stopped_up_to: AtomicU64,
    hit_up_to: AtomicU64,
    has_quit: AtomicBool,
    is_closed: AtomicBool,
    is_full: AtomicBool,
}

/// The reader's side.
impl Inbox {
    pub fn new() -> Self {
        let inbox = Self::default();
        inbox.change(|state| {
            state.letters.reserve(64);
            state.text.reserve(USUAL_BYTES);
        });
        inbox
    }

    pub fn post(&self, command: Command, arguments: Option<&str>) {
        self.change(|state| state.push(command, arguments));
    }

    /// Answers at once during a search that nobody has stopped, and otherwise in turn.
    pub fn ask_if_ready(&self, answer: impl FnOnce()) {
        self.change(|state| match state.current {
            Some(ticket) if !self.is_stopped(ticket) => answer(),
            _ => state.push(Command::IsReady, Some("")),
        });
    }

    pub fn stop(&self) {
        self.change(|state| self.stopped_up_to.store(state.tickets_taken, Relaxed));
    }

    pub fn quit(&self) {
        self.change(|_| self.has_quit.store(true, Relaxed));
    }

    /// Nothing is dropped. A search that waits for the host ends, since its `stop` could not be read.
    pub fn wait_for_room(&self) {
        if self.lock().is_full() {
            self.change(|_| self.is_full.store(true, Relaxed));
            drop(self.wait_while(|state| state.is_full()));
            self.is_full.store(false, Relaxed);
        }
    }

    pub fn ponder_hit(&self) {
        self.change(|state| self.hit_up_to.store(state.tickets_taken, Relaxed));
    }

    pub fn close(&self) {
        self.change(|_| self.is_closed.store(true, Relaxed));
    }

    /// Returns whether the worker finished in time.
    pub fn wait_until_served(&self, patience: Duration) -> bool {
        let waited = self.changed.wait_timeout_while(self.lock(), patience, |it| !it.is_served);
        waited.is_ok_and(|(state, _)| state.is_served)
    }
}

/// The worker's side.
impl Inbox {
    pub fn is_empty(&self) -> bool {
        self.lock().letters.is_empty()
    }

    /// Waits for the next command and copies out its arguments. `None` when no more will come.
    pub fn take(&self, arguments: &mut Vec<u8>) -> Option<Letter> {
        let mut state =
            self.wait_while(|state| state.letters.is_empty() && !self.is_closed.load(Relaxed));
        let Some(letter) = state.letters.pop_front() else {
            state.is_served = true;
            self.changed.notify_all();
            return None;
        };
        arguments.clear();
        arguments.extend(state.text.drain(..letter.length.unwrap_or(0)));
        self.changed.notify_all();
        Some(letter)
    }

    /// Marks the start of a search, and answers each `isready` that would have to wait for it.
    pub fn begin(&self, ticket: Ticket, mut answer: impl FnMut()) {
        self.change(|state| {
            state.current = Some(ticket);
            if !self.is_stopped(ticket) {
                let waiting = state.letters.len();
                state.letters.retain(|letter| letter.command != Command::IsReady);
                (state.letters.len()..waiting).for_each(|_| answer());
            }
        });
    }

    /// Marks the end of a search, before its move is sent: the host's reply may come at any moment.
    pub fn end(&self) {
        self.change(|state| state.current = None);
    }

    /// Sleeps until the host has sent what makes `is_released` true.
    pub fn wait_until(&self, is_released: impl Fn() -> bool) {
        drop(self.wait_while(|_| !is_released()));
    }

    pub fn is_stopped(&self, ticket: Ticket) -> bool {
        self.has_had_stop(ticket) || self.has_quit.load(Relaxed)
    }

    /// Whether it was stopped by `stop` itself, and not only by `quit`.
    pub fn has_had_stop(&self, ticket: Ticket) -> bool {
        self.stopped_up_to.load(Relaxed) >= ticket.0
    }

    pub fn is_hit(&self, ticket: Ticket) -> bool {
        self.hit_up_to.load(Relaxed) >= ticket.0
    }

    /// Whether it is of no use to wait for a word from the host.
    pub fn is_deaf(&self) -> bool {
        self.is_closed.load(Relaxed) || self.is_full.load(Relaxed)
    }
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn wait_while(&self, waits: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.lock(), waits).unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn is_full(&self) -> bool {
        self.text.len() + self.letters.len() * size_of::<Letter>() > MOST_BYTES
    }

    fn push(&mut self, command: Command, arguments: Option<&str>) {
        self.tickets_taken += u64::from(matches!(command, Command::Go | Command::GenFens));
        let (length, ticket) = (arguments.map(str::len), Ticket(self.tickets_taken));
        self.letters.push_back(Letter { command, length, ticket });
        self.text.extend(arguments.unwrap_or_default().bytes());
    }
}
