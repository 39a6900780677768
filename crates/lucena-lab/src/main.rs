//! Makes Lucena's evaluations. `docs/training.md` is the manual.

mod data;
mod distill;
mod generate;
mod label;
mod support;
mod teacher;
mod train;
mod tune;
mod wdl;

use clap::{Parser, Subcommand};

/// Makes Lucena's evaluations: training data, classical weights and networks.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play games and store labelled positions. Run it again to resume
    Generate(generate::Arguments),
    /// Score the positions of `generate --unlabelled` with a teacher. Run it again to resume
    Label(label::Arguments),
    /// Fit the weights of the classical evaluation
    Tune(tune::Arguments),
    /// Train a network on shards. Run it again to resume
    Train(train::Arguments),
    /// Play games, label them with a teacher and train on them, all at once. Run it again to resume
    Distill(distill::Arguments),
    /// Fit the chances of winning, drawing and losing to the results of games
    Wdl(wdl::Arguments),
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.unwrap_or(0).into())
        .stack_size(16 << 20)
        .build_global()?;
    match arguments.command {
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Label(arguments) => label::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::Distill(arguments) => distill::run(&arguments),
        Command::Wdl(arguments) => wdl::run(&arguments),
    }
}
