//! The JavaScript at the other end. It sends one request at a time, and an empty line to cancel.

use std::io;

use anyhow::Result;
use lucena_coach::{Canceller, Coach, LimitArguments};
use lucena_uci::host_has_input;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply<T> {
    Progress(T),
    Item(T),
    Warning(T),
    /// With the error, if there was one.
    End(Option<String>),
}

fn send(reply: &Reply<impl Serialize>) {
    println!("{}", serde_json::to_string(reply).expect("replies are plain data"));
}

pub fn progress(progress: impl Serialize) {
    send(&Reply::Progress(progress));
}

pub fn item(item: impl Serialize) {
    send(&Reply::Item(item));
}

pub fn warn(warning: impl AsRef<str>) {
    send(&Reply::Warning(warning.as_ref()));
}

pub fn conclude(result: Result<()>) {
    send(&Reply::<()>::End(result.err().map(|error| format!("{error:#}"))));
}

fn next_line() -> Option<String> {
    io::stdin().lines().next()?.ok()
}

/// A cancellation that came too late is skipped.
pub fn next_request() -> Option<String> {
    loop {
        host_has_input(true);
        let line = next_line()?;
        if !line.is_empty() {
            return Some(line);
        }
    }
}

/// Whether the caller has sent a line, which during a request can only be a cancellation.
pub fn has_cancelled() -> bool {
    host_has_input(false)
}

/// A coach whose searches end as soon as the caller cancels.
pub fn coach(limits: LimitArguments) -> Result<Coach> {
    let mut coach = Coach::new(limits.effort()?)?;
    coach.set_interrupt_check(has_cancelled);
    Ok(coach)
}

#[derive(Default)]
pub struct Caller {
    pub canceller: Canceller,
}

impl Caller {
    /// Lets the caller have a turn, and says whether it has cancelled.
    pub fn has_left(&self) -> bool {
        if has_cancelled() {
            next_line();
            self.canceller.cancel();
        }
        self.canceller.is_cancelled()
    }
}
