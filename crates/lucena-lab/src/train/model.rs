//! The network being trained: its tiles, and the loss that joins them.

use std::cell::Cell;

use anyhow::Result;
use bytemuck::Zeroable;
use lucena_cpu::{Path, dispatch};
use lucena_engine::lab::{Layout, Parts};
use rayon::prelude::*;

use super::{
    batch::{Batch, CHUNK},
    tile::{self, Gradients, Learner, OUTPUT_UNIT, Row, TOP_ROWS, Tile},
};
use crate::{
    data::{Record, SCORE_PER_LOGIT, sigmoid},
    support::seeded,
};

thread_local! {
    static GRADIENTS: Cell<Gradients> = Cell::default();
}

pub struct Model {
    layout: Layout,
    pub tiles: Vec<Tile>,
    /// Only the first few weights are used: one for each output neuron.
    pub output_biases: Learner,
}

impl Model {
    pub fn new(layout: Layout, width: usize, seed: u64) -> Self {
        let mut random = seeded(seed, u64::MAX);
        let tiles = (0..width / tile::WIDTH).map(|_| Tile::new(&layout, &mut random)).collect();
        Self { layout, tiles, output_biases: Learner::zeroed() }
    }

    /// Takes one step, and returns the batch's loss before it.
    pub fn learn(&mut self, batch: &mut Batch, rate: f32) -> f64 {
        let loss = self.forward(batch);
        let batch = &*batch;
        self.tiles.par_iter_mut().with_max_len(1).for_each(|tile| {
            let mut gradients = GRADIENTS.take();
            gradients.prepare();
            let scratch = &mut gradients;
            dispatch!(Path::best(), |_cpu| tile.learn(batch, rate, scratch));
            GRADIENTS.set(gradients);
        });
        self.output_biases.step(&output_bias_gradients(batch), rate, 10.0);
        loss
    }

    /// The mean loss over `records`.
    pub fn loss(&mut self, batch: &mut Batch, records: &[Record]) -> Result<f64> {
        let mut sum = 0.0;
        for part in records.chunks(8 * CHUNK) {
            batch.fill(part)?;
            sum += self.forward(batch) * part.len() as f64;
        }
        Ok(sum / records.len() as f64)
    }

    /// Returns the mean squared difference between the sigmoid of the output and the target, and
    /// leaves its derivatives in the batch.
    fn forward(&mut self, batch: &mut Batch) -> f64 {
        let shared = &*batch;
        let tiles = self.tiles.par_iter_mut().with_max_len(1);
        tiles.for_each(|tile| dispatch!(Path::best(), |_cpu| tile.forward(shared)));

        let (count, mut loss) = (batch.samples.len(), 0.0);
        batch.errors.clear();
        for (number, sample) in batch.samples.iter().enumerate() {
            let predicted = sigmoid(self.output(number, sample.output_bucket));
            let miss = predicted - sample.target;
            batch.errors.push(2.0 * miss * predicted * (1.0 - predicted) / count as f32);
            loss += f64::from(miss * miss);
        }
        batch.largest_error = batch.errors.iter().fold(1e-20, |most, error| error.abs().max(most));
        loss / count as f64
    }

    /// The output for a sample of the batch last passed forward.
    fn output(&self, number: usize, bucket: usize) -> f32 {
        let sum: i64 = self.tiles.iter().map(|tile| i64::from(tile.outputs[number])).sum();
        sum as f32 / OUTPUT_UNIT + self.output_biases.weights[bucket]
    }

    pub fn export(&self) -> Parts {
        let row = |row: usize| self.tiles.iter().flat_map(move |tile| tile.rounded[row].0);
        Parts {
            layout: self.layout,
            width: self.tiles.len() * tile::WIDTH,
            scale: SCORE_PER_LOGIT,
            output_biases: std::array::from_fn(|n| {
                (self.output_biases.weights[n] * OUTPUT_UNIT) as i32
            }),
            rows: (0..self.layout.inputs() + TOP_ROWS).flat_map(row).collect(),
        }
    }
}

fn output_bias_gradients(batch: &Batch) -> Row<f32> {
    let mut gradients = Row::<f32>::default();
    for (sample, error) in batch.samples.iter().zip(&batch.errors) {
        gradients.0[sample.output_bucket] += error;
    }
    gradients
}
