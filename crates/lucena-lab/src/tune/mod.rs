//! `tune`: fits the classical weights by gradient descent and writes them back as source.

mod examples;
mod source;

use std::{f32::consts::PI, path::PathBuf};

use anyhow::{Result, ensure};
use lucena_engine::training::{Sign, TABLES, Weights};
use rayon::prelude::*;

use self::examples::Example;
use crate::{
    data::Dataset,
    support::{parse_count, progress_bar, write_whole},
};

/// A middlegame and an endgame value for every weight, table after table.
type Values = Vec<[f32; 2]>;

const BATCH: usize = 16_384;
/// In hundredths of a pawn for each step, at its peak.
const LEARNING_RATE: f32 = 0.6;

#[derive(clap::Args)]
pub struct Arguments {
    /// Shards, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The Rust file to write, after every epoch. Build with it to go on from there
    #[arg(long)]
    output: PathBuf,
    /// How many positions to fit to. Each takes about 500 bytes of memory
    #[arg(long, value_parser = parse_count, default_value = "5M")]
    positions: u64,
    /// Passes over them
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The weight of a game's result against the score, from 0 to 1, where the result is known
    #[arg(long, default_value_t = 0.3)]
    result_weight: f32,
    /// Decides which positions are used
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    ensure!((0.0..=1.0).contains(&arguments.result_weight), "--result-weight must be from 0 to 1");
    let (mut training, mut validation) = Dataset::open(&arguments.data, arguments.seed)?;
    let training = Example::all(&training.sample(arguments.positions)?, arguments.result_weight)?;
    let validation = Example::all(&validation.sample(200_000)?, arguments.result_weight)?;
    let mut tuner = Tuner::new();
    println!("before: validation loss {:.6}", tuner.loss(&validation));

    let steps = u64::from(arguments.epochs) * training.len().div_ceil(BATCH) as u64;
    let progress = progress_bar(steps);
    for _ in 0..arguments.epochs {
        for batch in training.chunks(BATCH) {
            let done = progress.position() as f32 / steps as f32;
            tuner.step(batch, LEARNING_RATE * f32::midpoint(1.0, (PI * done).cos()));
            progress.inc(1);
        }
        write_whole(&arguments.output, &[source::render(&tuner.values).as_bytes()])?;
    }
    progress.finish_and_clear();
    println!("after:  validation loss {:.6}", tuner.loss(&validation));
    Ok(())
}

/// How strongly a table's weights are drawn towards zero.
///
/// Many weights could stand in for each other: adding to every knight square is the same as adding
/// to the knight. Material is left free and the squares are drawn hardest, so that worth ends up
/// under the name that explains it best.
fn restraint(table: &Weights) -> f32 {
    match table.name {
        "MATERIAL" => 0.0,
        name if name.ends_with("_SQUARE") && table.values.len() > 1 => 2e-9,
        _ => 2e-10,
    }
}

/// Adam, over the weights that the engine was built with.
struct Tuner {
    values: Values,
    /// The table of each value.
    tables: Vec<&'static Weights>,
    means: Values,
    squares: Values,
}

impl Tuner {
    fn new() -> Self {
        let pairs = TABLES.iter().flat_map(|table| table.values);
        let values: Values =
            pairs.map(|pair| [pair.middlegame() as f32, pair.endgame() as f32]).collect();
        let tables =
            TABLES.iter().flat_map(|table| table.values.iter().map(move |_| table)).collect();
        let zeros = vec![[0.0; 2]; values.len()];
        Self { values, tables, means: zeros.clone(), squares: zeros }
    }

    fn loss(&self, examples: &[Example]) -> f64 {
        let losses = examples.iter().map(|example| f64::from(example.loss(&self.values)));
        losses.sum::<f64>() / examples.len() as f64
    }

    fn step(&mut self, batch: &[Example], rate: f32) {
        // Parts of a fixed size, added in order, give the same result on any number of threads.
        let parts: Vec<Values> = batch.par_chunks(1024).map(|part| self.gradient(part)).collect();
        for (index, table) in self.tables.iter().enumerate() {
            for stage in 0..2 {
                let value = &mut self.values[index][stage];
                let sum: f32 = parts.iter().map(|part| part[index][stage]).sum();
                let gradient = sum / batch.len() as f32 + restraint(table) * *value;
                let (mean, square) =
                    (&mut self.means[index][stage], &mut self.squares[index][stage]);
                *mean = 0.9 * *mean + 0.1 * gradient;
                *square = 0.99 * *square + 0.01 * gradient * gradient + 1e-22;
                let moved = *value - rate * *mean / square.sqrt();
                *value = match table.sign {
                    Sign::Bonus => moved.max(0.0),
                    Sign::Penalty => moved.min(0.0),
                    Sign::Either => moved,
                };
            }
        }
    }

    fn gradient(&self, examples: &[Example]) -> Values {
        let mut gradient = vec![[0.0; 2]; self.values.len()];
        for example in examples {
            example.add_gradient(&self.values, &mut gradient);
        }
        gradient
    }
}
