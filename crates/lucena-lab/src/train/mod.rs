//! `train`: fits a network to shards of labelled positions on the CPU.
//!
//! The [`Run`] that does the work takes positions from any [`Source`], and `distill` uses it too.

mod average;
mod checkpoint;
mod curve;
mod model;
mod run;
mod schedule;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use lucena_engine::Network;

pub use self::{
    run::{Run, RunFlags, Source},
    schedule::Schedule,
};
use crate::data::{Dataset, Record};

#[derive(clap::Args)]
pub struct Arguments {
    /// Shards, or folders of them. Their positions are used again as needed
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// A network to train further [default: random weights]
    #[arg(long)]
    start: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    /// The learning rate at its peak
    #[arg(long, default_value_t = 0.002)]
    learning_rate: f32,
    /// The last share of the run, from 0 to 1, in which the learning rate falls to nothing
    #[arg(long, default_value_t = 1.0)]
    cooldown: f32,
    /// The weight of a game's result against the score, from 0 to 1, where the result is known
    #[arg(long, default_value_t = 0.3)]
    result_weight: f32,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { data, start, run: flags, result_weight, .. } = arguments;
    let schedule = Schedule::new(flags, arguments.learning_rate, arguments.cooldown)?;
    ensure!((0.0..=1.0).contains(result_weight), "--result-weight must be from 0 to 1");
    let network = start.as_deref().map(load_network).transpose()?;
    let (training, held_out) = Dataset::open(data, flags.seed)?;
    let run = Run { flags, schedule, result_weight: *result_weight };
    run.train(
        &format!("train from {start:?}"),
        network.as_ref(),
        &mut Shards { training, held_out },
    )
}

pub fn load_network(file: &Path) -> Result<Network> {
    Network::load(file).with_context(|| format!("cannot start from {}", file.display()))
}

struct Shards {
    training: Dataset,
    held_out: Dataset,
}

impl Source for Shards {
    fn validation(&mut self, wanted: u64) -> Result<Vec<Record>> {
        self.held_out.sample(wanted)
    }

    fn fill(&mut self, samples_before: u64, batch: &mut [Record]) -> Result<()> {
        self.training.read(samples_before, batch)
    }

    fn describe(&self, _samples: u64) -> String {
        let positions = HumanCount(self.training.positions());
        format!("{positions} positions from {} games", HumanCount(self.training.games()))
    }
}
