//! The `lucena` command as one function, for its binary and for the Python package. Programs should
//! use `lucena-engine`, `lucena-review` and `lucena-coach`.

mod analyse;
mod arguments;
mod drill;
mod games;
mod import;
mod insights;
mod manual;
mod openings;
mod play;
mod puzzles;
mod review;
mod terminal;

use std::{
    ffi::OsString,
    io::{self, IsTerminal, Write},
    panic, thread,
};

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use lucena_chess::CastlingStyle;
use lucena_engine::{Engine, Network};
use lucena_pgn::typed;
use lucena_uci as uci;

/// A chess engine. With no arguments it speaks UCI, the protocol of chess GUIs.
///
/// Arguments that are UCI commands, each in its own quotes, are carried out in order:
/// lucena "position startpos moves e2e4" "go depth 12"
#[derive(Parser)]
#[command(version = version(), verbatim_doc_comment)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Add your games from Lichess or Chess.com to a file
    Import(import::Arguments),
    /// Find the errors in games, and say why they are errors
    Review(review::Arguments),
    /// Sum up one player's games: what keeps going wrong, and where
    Insights(insights::Arguments),
    /// Practise on your own errors, until they stop coming back
    Drill(drill::Arguments),
    /// Show one player's opening tree, and where it goes wrong
    Openings(openings::Arguments),
    /// Turn the errors in games into puzzles
    Puzzles(puzzles::Arguments),
    /// Show the best moves in a position, or solve a file of positions
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Arguments),
    /// Play a game in the terminal
    Play(play::Arguments),
    /// Count the series of legal moves of some length
    Perft {
        /// The length, in plies
        #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(uci::perft::MAX_DEPTH)))]
        depth: u32,
        /// The position [default: the start of a game]
        fen: Vec<String>,
    },
    /// Search some fixed positions, to measure speed and to identify the build
    Bench {
        /// The depth of each search, in plies
        #[arg(default_value_t = uci::bench::DEPTH, value_parser = clap::value_parser!(u32).range(1..))]
        depth: u32,
        /// Use the classical evaluation
        #[arg(long)]
        classical: bool,
    },
    /// Print a script that lets a shell complete these commands
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
    /// Print the search parameters as input for an OpenBench tune
    #[cfg(feature = "tune")]
    #[allow(clippy::doc_markdown)]
    Spsa,
}

/// All that decides how this build plays on this machine.
fn version() -> String {
    let path = Engine::instruction_set();
    let network = Network::built_in().id();
    format!("{} ({path}, network {network})", env!("CARGO_PKG_VERSION"))
}

/// Takes the program's name and its arguments, and returns the exit status.
pub fn main(command_line: Vec<OsString>) -> u8 {
    match run(command_line) {
        Err(error) if !is_closed_output(&error) => {
            terminal::complain(&error);
            1
        }
        _ => 0,
    }
}

/// A reader that has had enough, such as `head`, is no failure.
fn is_closed_output(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn run(command_line: Vec<OsString>) -> Result<()> {
    let words: Vec<_> =
        command_line.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    if words.first().is_some_and(|first| uci::starts_script(first)) {
        let script: Vec<_> = words.into_iter().take_while(|line| line.trim() != "quit").collect();
        return uci::run(script.join("\n").as_bytes(), io::stdout());
    }
    // A GUI passes no arguments, and then the parser's code need not be loaded at all.
    let arguments = (!words.is_empty()).then(|| Arguments::parse_from(command_line));
    let Some(command) = arguments.and_then(|arguments| arguments.command) else {
        if io::stdin().is_terminal() && io::stderr().is_terminal() {
            eprintln!(
                "Waiting for UCI commands. People may prefer: lucena play, analyse or review"
            );
        }
        writeln!(io::stdout(), "{}", uci::GREETING)?;
        return uci::run(io::stdin().lock(), io::stdout());
    };
    // The main thread's stack is too small for a deep search on Windows.
    let worker =
        thread::Builder::new().stack_size(Engine::STACK_BYTES).spawn(|| run_command(command));
    worker
        .context("cannot start a thread")?
        .join()
        .unwrap_or_else(|cause| panic::resume_unwind(cause))
}

fn run_command(command: Command) -> Result<()> {
    match command {
        Command::Review(arguments) => review::run(&arguments),
        Command::Insights(arguments) => insights::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Drill(arguments) => drill::run(&arguments),
        Command::Openings(arguments) => openings::run(&arguments),
        Command::Puzzles(arguments) => puzzles::run(&arguments),
        Command::Analyse(arguments) => analyse::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Perft { depth, fen } => {
            let position = typed::position(&fen.join(" "))?;
            Ok(uci::perft::divide(
                &position,
                depth,
                CastlingStyle::Standard,
                &|| false,
                &mut io::stdout(),
            )?)
        }
        Command::Bench { depth, classical } => {
            let mut engine = Engine::new(uci::bench::HASH_MEGABYTES)?;
            if classical {
                engine.set_evaluation(lucena_engine::Evaluation::Classical);
            }
            Ok(uci::bench::run(&mut engine, depth, &mut io::stdout())?)
        }
        Command::Completions { shell } => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "lucena", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Command::Man => Ok(manual::write(Arguments::command(), &mut io::stdout())?),
        #[cfg(feature = "tune")]
        Command::Spsa => Ok(uci::tuning::write_spsa_input(&mut io::stdout())?),
    }
}
