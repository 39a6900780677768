//! The Universal Chess Interface, as a shell around an [`Engine`].
//!
//! Two threads meet at the `Inbox`. One only reads, so that `stop`, `ponderhit`, `isready` and
//! `quit` are always seen at once. The other carries out the commands in order, searches included.
//!
//! This crate serves the `lucena` binary and its WebAssembly build, and promises no stable interface.

#![allow(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]

pub mod bench;
mod command;
mod diagram;
mod eval;
mod genfens;
mod go;
pub mod hash_file;
mod ignored_options;
mod inbox;
mod openings;
mod options;
mod output;
pub mod perft;
mod player;
mod position;
mod session;
mod single_thread;
mod think;
#[cfg(feature = "tune")]
pub mod tuning;

use std::{
    io::{BufRead, Read, Write},
    ops::ControlFlow,
    process, thread,
    time::Duration,
};

use anyhow::{Context, Result};
use lucena_engine::Engine;

#[cfg(target_family = "wasm")]
pub use self::single_thread::host_has_input;
use self::{command::Command, inbox::Inbox, output::Output, player::Player, session::Session};

const MAX_LINE_BYTES: usize = 1 << 20;
/// How long `quit` waits for commands that cannot be interrupted.
const QUIT_TIMEOUT: Duration = Duration::from_secs(1);

/// The line that is printed before any command comes, as Stockfish does. Some scripts wait for it,
/// and take its second word for the version.
pub const GREETING: &str = concat!("Lucena ", env!("CARGO_PKG_VERSION"), " by the Lucena project");

/// Speaks UCI until `quit`, or until the input has ended and its commands are done.
pub fn run(input: impl BufRead, output: impl Write + Send + 'static) -> Result<()> {
    let inbox = Inbox::new();
    let output = Output::new(output);
    let session = Session::new(Player::new()?, &inbox, &output);
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(Engine::STACK_BYTES);
        builder.spawn_scoped(scope, || session.run()).context("cannot start a thread")?;
        let has_quit = listen(input, &inbox, &output);
        inbox.close();
        if has_quit && !inbox.wait_until_done(QUIT_TIMEOUT) {
            process::exit(0);
        }
        Ok(())
    })
}

/// Like [`run`], but on standard input and with no second thread.
#[cfg(target_family = "wasm")]
pub fn run_by_turns(mut output: impl Write + Send + 'static) -> Result<()> {
    writeln!(output, "{GREETING}")?;
    Session::new(Player::new()?, &Inbox::new(), &Output::new(output)).run();
    Ok(())
}

/// Whether a command-line argument is a UCI command, rather than a subcommand or a flag.
pub fn starts_script(argument: &str) -> bool {
    Command::split(argument).is_some_and(|(command, _)| command != Command::Bench)
}

/// Reads until the input ends, and returns whether that was by `quit`.
fn listen(mut input: impl BufRead, inbox: &Inbox, output: &Output) -> bool {
    let mut bytes = Vec::with_capacity(inbox::RESERVED_BYTES);
    while let Some(is_whole) = read_line(&mut input, &mut bytes) {
        if handle_line(&bytes, is_whole, inbox, output).is_break() {
            return true;
        }
        inbox.wait_for_room();
    }
    false
}

/// Acts on an urgent command, and queues any other. Returns `Break` for `quit`.
fn handle_line(line: &[u8], is_whole: bool, inbox: &Inbox, output: &Output) -> ControlFlow<()> {
    match Command::find(&String::from_utf8_lossy(line)) {
        None => {}
        Some((Command::Stop, _)) => inbox.stop(),
        Some((Command::PonderHit, _)) => inbox.ponder_hit(),
        Some((Command::Quit, _)) => {
            inbox.quit();
            return ControlFlow::Break(());
        }
        Some((Command::IsReady, _)) => inbox.ask_if_ready(|| output.line(format_args!("readyok"))),
        Some((command, arguments)) => inbox.post(command, is_whole.then_some(arguments)),
    }
    ControlFlow::Continue(())
}

/// Returns whether the line was within the limit, or `None` at the end of the input.
fn read_line(input: &mut impl BufRead, bytes: &mut Vec<u8>) -> Option<bool> {
    bytes.clear();
    let room = (MAX_LINE_BYTES + "\r\n".len()) as u64;
    input.by_ref().take(room).read_until(b'\n', bytes).ok().filter(|&length| length > 0)?;
    let is_cut = bytes.len() as u64 == room && !bytes.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n').ok()?;
    }
    Some(!is_cut && bytes.trim_ascii_end().len() <= MAX_LINE_BYTES)
}
