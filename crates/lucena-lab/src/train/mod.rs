//! `train`: fits a network to labelled positions on the CPU.

mod checkpoint;
mod deep;
mod plot;
mod recipe;
mod shallow;

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use bytemuck::Zeroable;
use indicatif::HumanCount;

use self::checkpoint::{Checkpoint, Point};
use crate::{
    data::{Dataset, Record},
    support::{progress_bar, write_whole},
};

const POINTS_PLOTTED: u64 = 50;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Arguments {
    /// Shards, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The folder for the checkpoint, `loss.svg` and `network.lnn`
    #[arg(long)]
    output: PathBuf,
    #[command(flatten)]
    flags: recipe::Flags,
}

/// A network of either format, with its optimiser.
trait Trainee {
    /// Takes one step, and returns the batch's mean loss before it.
    fn learn(&mut self, records: &[Record], rate: f32) -> Result<f64>;

    /// The mean loss.
    fn loss(&mut self, records: &[Record]) -> Result<f64>;

    /// The network's file, arranged to be quick on `typical` positions.
    fn export(&mut self, typical: &[Record]) -> Result<Vec<u8>>;

    /// All that a checkpoint must hold.
    fn state(&mut self) -> Vec<&mut [u8]>;

    /// Works out the rest, after the state has been restored.
    fn resume(&mut self);
}

pub fn run(Arguments { data, output, flags }: &Arguments) -> Result<()> {
    let (recipe, path) = (flags.recipe()?, output.join("checkpoint"));
    let (format, mut model) = flags.trainee(&recipe, &path)?;
    let (mut training, mut validation) = Dataset::open(data, recipe.seed)?;
    let validation = validation.sample((recipe.samples / 1000).clamp(1024, 1 << 20))?;
    fs::create_dir_all(output).with_context(|| format!("cannot create {}", output.display()))?;

    let checkpoint = Checkpoint { path, format, recipe: format!("{recipe:?}") };
    let mut curve = checkpoint.load(&mut *model)?;
    let first_step = curve.last().map_or(0, |point| point.samples / recipe.batch);
    let (positions, games) = (HumanCount(training.positions()), HumanCount(training.games()));
    println!("{positions} positions from {games} games; starting at step {first_step}");

    let progress =
        progress_bar(recipe.steps() * recipe.batch).with_position(first_step * recipe.batch);
    let (started, mut saved) = (Instant::now(), Instant::now());
    let mut records = vec![Record::zeroed(); recipe.batch as usize];
    let (mut loss_sum, mut steps_summed) = (0.0, 0.0);
    for step in first_step..recipe.steps() {
        training.read(step * recipe.batch, &mut records)?;
        loss_sum += model.learn(&records, recipe.rate_at(format, step))?;
        steps_summed += 1.0;
        progress.inc(recipe.batch);

        let is_last = step + 1 == recipe.steps();
        if is_last || (step + 1).is_multiple_of(recipe.steps().div_ceil(POINTS_PLOTTED)) {
            let point = Point {
                samples: (step + 1) * recipe.batch,
                training: (loss_sum / steps_summed) as f32,
                validation: model.loss(&validation)? as f32,
            };
            (loss_sum, steps_summed) = (0.0, 0.0);
            progress.suspend(|| println!("{point}"));
            curve.push(point);
            if is_last || saved.elapsed() >= CHECKPOINT_INTERVAL {
                checkpoint.save(&mut *model, &curve)?;
                write_whole(&output.join("loss.svg"), &[plot::losses(&curve)?.as_bytes()])?;
                saved = Instant::now();
            }
        }
    }
    progress.finish_and_clear();

    let network = output.join("network.lnn");
    write_whole(&network, &[&model.export(&validation)?])?;
    let samples = (recipe.steps() - first_step) * recipe.batch;
    let rate = HumanCount((samples as f64 / started.elapsed().as_secs_f64()) as u64);
    println!("wrote {}; {rate} samples a second", network.display());
    Ok(())
}
