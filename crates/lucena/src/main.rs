//! Lucena: UCI for programs, subcommands for people.

mod analyse;
mod arguments;
mod play;
mod review;
mod terminal;
mod uci;

use std::{
    env,
    io::{self, IsTerminal},
    process::ExitCode,
};

use anyhow::Result;
use clap::{Parser, Subcommand};
use lucena_chess::CastlingStyle;
use lucena_engine::Engine;

/// A chess engine. With no arguments it speaks UCI, the protocol of chess GUIs.
///
/// Arguments that are UCI commands, each in its own quotes, are carried out in order:
/// lucena "position startpos moves e2e4" "go depth 12"
#[derive(Parser)]
#[command(version, verbatim_doc_comment)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Find the errors in games, and say why they are errors
    Review(review::Arguments),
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
    /// Print the search parameters as input for an OpenBench tune
    #[cfg(feature = "tune")]
    #[allow(clippy::doc_markdown)]
    Spsa,
}

fn main() -> ExitCode {
    match run() {
        Err(error) if !is_closed_output(&error) => {
            terminal::complain(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader that has had enough, such as `head`, is no failure.
fn is_closed_output(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn run() -> Result<()> {
    let words: Vec<_> =
        env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    if words.first().is_some_and(|first| uci::starts_script(first)) {
        let script: Vec<_> = words.into_iter().take_while(|line| line.trim() != "quit").collect();
        return uci::run(script.join("\n").as_bytes(), io::stdout());
    }
    match Arguments::parse().command {
        None => {
            if io::stdin().is_terminal() && io::stderr().is_terminal() {
                eprintln!(
                    "Waiting for UCI commands. People may prefer: lucena play, analyse or review"
                );
            }
            uci::run(io::stdin().lock(), io::stdout())
        }
        Some(Command::Review(arguments)) => review::run(&arguments),
        Some(Command::Analyse(arguments)) => analyse::run(&arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Perft { depth, fen }) => {
            let position = arguments::position(&fen.join(" "))?;
            let (style, out) = (CastlingStyle::Standard, &mut io::stdout());
            Ok(uci::perft::divide(&position, depth, style, &|| false, out)?)
        }
        Some(Command::Bench { depth, classical }) => {
            let mut engine = Engine::new(uci::bench::HASH_MEGABYTES)?;
            if classical {
                engine.set_evaluation(lucena_engine::Evaluation::Classical);
            }
            Ok(uci::bench::run(&mut engine, depth, &mut io::stdout())?)
        }
        #[cfg(feature = "tune")]
        Some(Command::Spsa) => Ok(uci::tuning::write_spsa_input(&mut io::stdout())?),
    }
}
