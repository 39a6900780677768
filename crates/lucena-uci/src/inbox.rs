//! The queue of commands between the thread that reads them and the thread that carries them out.
//!
//! Each `go` or `genfens` takes a ticket, numbered from 1. `stop` and `ponderhit` apply to every
//! ticket taken so far. So they reach a search that has not started yet, but never a later one.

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
pub const RESERVED_BYTES: usize = 16 << 10;
/// With more than this waiting, no more input is read for the time being.
const MAX_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

/// A command for the worker. Its arguments come separately.
#[derive(Clone, Copy)]
pub struct QueuedCommand {
    pub command: Command,
    /// `None` if the line was too long.
    pub length: Option<usize>,
    /// The ticket of the latest `go`, which may be this command.
    pub ticket: Ticket,
}

#[derive(Default)]
struct State {
    queue: VecDeque<QueuedCommand>,
    /// The arguments of the queued commands, one after another.
    text: VecDeque<u8>,
    tickets_taken: u64,
    /// The search that is running or holding back its move.
    current: Option<Ticket>,
    is_done: bool,
}

#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    // A search polls these without the lock. They change only under it, so no wake-up is missed.
    stopped_up_to: AtomicU64,
    ponder_hit_up_to: AtomicU64,
    has_quit: AtomicBool,
    is_closed: AtomicBool,
    is_full: AtomicBool,
}

/// The reader's side.
impl Inbox {
    pub fn new() -> Self {
        let inbox = Self::default();
        inbox.change(|state| {
            state.queue.reserve(64);
            state.text.reserve(RESERVED_BYTES);
        });
        inbox
    }

    pub fn post(&self, command: Command, arguments: Option<&str>) {
        self.change(|state| state.push(command, arguments));
    }

    /// Answers `isready` at once during a search that nobody has stopped. Otherwise it is queued.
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

    /// Blocks while the queue is full. An infinite search ends then, as its `stop` cannot be read.
    pub fn wait_for_room(&self) {
        if self.lock().is_full() {
            self.change(|_| self.is_full.store(true, Relaxed));
            drop(self.wait_while(|state| state.is_full()));
            self.is_full.store(false, Relaxed);
        }
    }

    pub fn ponder_hit(&self) {
        self.change(|state| self.ponder_hit_up_to.store(state.tickets_taken, Relaxed));
    }

    pub fn close(&self) {
        self.change(|_| self.is_closed.store(true, Relaxed));
    }

    /// Returns whether the worker finished in time.
    pub fn wait_until_done(&self, timeout: Duration) -> bool {
        let waited = self.changed.wait_timeout_while(self.lock(), timeout, |state| !state.is_done);
        waited.is_ok_and(|(state, _)| state.is_done)
    }
}

/// The worker's side.
impl Inbox {
    pub fn is_empty(&self) -> bool {
        self.lock().queue.is_empty()
    }

    /// Waits for the next command and copies out its arguments. `None` when no more will come.
    pub fn take(&self, arguments: &mut Vec<u8>) -> Option<QueuedCommand> {
        let mut state =
            self.wait_while(|state| state.queue.is_empty() && !self.is_closed.load(Relaxed));
        let Some(queued) = state.queue.pop_front() else {
            state.is_done = true;
            self.changed.notify_all();
            return None;
        };
        arguments.clear();
        arguments.extend(state.text.drain(..queued.length.unwrap_or(0)));
        self.changed.notify_all();
        Some(queued)
    }

    /// Marks the start of a search, and answers each `isready` that would have to wait for it.
    pub fn begin(&self, ticket: Ticket, mut answer: impl FnMut()) {
        self.change(|state| {
            state.current = Some(ticket);
            if !self.is_stopped(ticket) {
                let waiting = state.queue.len();
                state.queue.retain(|queued| queued.command != Command::IsReady);
                (state.queue.len()..waiting).for_each(|_| answer());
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

    pub fn has_had_ponder_hit(&self, ticket: Ticket) -> bool {
        self.ponder_hit_up_to.load(Relaxed) >= ticket.0
    }

    /// Whether no command can arrive: the input has ended, or the queue is full.
    pub fn is_input_blocked(&self) -> bool {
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
        self.text.len() + self.queue.len() * size_of::<QueuedCommand>() > MAX_BYTES
    }

    fn push(&mut self, command: Command, arguments: Option<&str>) {
        self.tickets_taken += u64::from(matches!(command, Command::Go | Command::GenFens));
        let length = arguments.map(str::len);
        let ticket = Ticket(self.tickets_taken);
        self.queue.push_back(QueuedCommand { command, length, ticket });
        self.text.extend(arguments.unwrap_or_default().bytes());
    }
}
