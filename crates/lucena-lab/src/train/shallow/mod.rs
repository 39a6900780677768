//! Training a network of format 1: its tiles, and the loss that joins them.

mod batch;
mod tile;

use std::cell::Cell;

use anyhow::{Result, ensure};
use bytemuck::{Zeroable, bytes_of_mut, cast_slice_mut};
use lucena_cpu::{Path, dispatch};
use lucena_engine::lab::{Layout, shallow::Parts};
use rayon::prelude::*;

use self::{
    batch::{Batch, CHUNK},
    tile::{Gradients, Learner, OUTPUT_UNIT, Row, TOP_ROWS, Tile},
};
use super::Trainee;
use crate::{
    data::{Record, SCORE_PER_LOGIT, sigmoid},
    support::seeded,
};

thread_local! {
    static GRADIENTS: Cell<Gradients> = Cell::default();
}

pub struct Model {
    layout: Layout,
    tiles: Vec<Tile>,
    /// Only the first few weights are used: one for each output neuron.
    output_biases: Learner,
}

impl Model {
    pub fn new(layout: Layout, width: usize, seed: u64) -> Self {
        let mut random = seeded(seed, u64::MAX);
        let tiles = (0..width / tile::WIDTH).map(|_| Tile::new(&layout, &mut random)).collect();
        Self { layout, tiles, output_biases: Learner::zeroed() }
    }

    /// Undoes [`Self::export`].
    pub fn import(parts: &Parts) -> Result<Self> {
        ensure!(
            parts.width.is_multiple_of(tile::WIDTH) && parts.scale == SCORE_PER_LOGIT,
            "the network is not of a width and scale that this trainer makes"
        );
        let tile = |number: usize| {
            let rows = parts.rows.chunks(parts.width).map(|row| Row(row.as_chunks().0[number]));
            Tile::from_rounded(&parts.layout, rows.collect())
        };
        let mut output_biases = Learner::zeroed();
        for (weight, bias) in output_biases.weights.iter_mut().zip(parts.output_biases) {
            *weight = bias as f32 / OUTPUT_UNIT;
        }
        let tiles = (0..parts.width / tile::WIDTH).map(tile).collect();
        Ok(Self { layout: parts.layout, tiles, output_biases })
    }

    pub(super) fn with_batch(self, result_weight: f32) -> impl Trainee {
        InTraining { batch: Batch::new(self.layout, result_weight), model: self }
    }

    /// Takes one step, and returns the batch's loss before it.
    fn learn(&mut self, batch: &mut Batch, rate: f32) -> f64 {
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

    fn export(&self) -> Parts {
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

/// A model with the room that its passes need.
struct InTraining {
    model: Model,
    batch: Batch,
}

impl Trainee for InTraining {
    fn learn(&mut self, records: &[Record], rate: f32) -> Result<f64> {
        self.batch.fill(records)?;
        Ok(self.model.learn(&mut self.batch, rate))
    }

    fn loss(&mut self, records: &[Record]) -> Result<f64> {
        let mut sum = 0.0;
        for part in records.chunks(8 * CHUNK) {
            self.batch.fill(part)?;
            sum += self.model.forward(&mut self.batch) * part.len() as f64;
        }
        Ok(sum / records.len() as f64)
    }

    fn export(&mut self, _typical: &[Record]) -> Result<Vec<u8>> {
        Ok(self.model.export().to_bytes())
    }

    fn state(&mut self) -> Vec<&mut [u8]> {
        let tiles = self.model.tiles.iter_mut().map(|tile| cast_slice_mut(&mut tile.learners));
        [bytes_of_mut(&mut self.model.output_biases)].into_iter().chain(tiles).collect()
    }

    fn resume(&mut self) {
        self.model.tiles.iter_mut().for_each(Tile::round);
    }
}

fn output_bias_gradients(batch: &Batch) -> Row<f32> {
    let mut gradients = Row::<f32>::default();
    for (sample, error) in batch.samples.iter().zip(&batch.errors) {
        gradients.0[sample.output_bucket] += error;
    }
    gradients
}

#[cfg(test)]
mod tests {
    use lucena_chess::Position;
    use lucena_engine::{Network, lab::ACTIVATION_ONE};

    use super::{batch::INPUTS, *};

    /// Positions from random games, labelled by who has more men.
    fn records(count: usize) -> Vec<Record> {
        let (mut random, mut position) = (seeded(5, 0), Position::start());
        let next = |_| {
            let mv = random.choice(position.legal_moves().iter()).copied();
            position = mv
                .filter(|_| random.u8(..) > 1)
                .map_or_else(Position::start, |mv| position.play(mv));
            let men = |side| position.board().by_color(side).count() as i32;
            Record::new(&position, 200 * (men(position.turn()) - men(!position.turn())))
        };
        (0..count).map(next).collect()
    }

    fn trained(records: &[Record]) -> (Model, Batch) {
        let king_buckets = std::array::from_fn(|square| u8::from(square >= 8));
        let layout = Layout { king_buckets, mirrored: true };
        let (mut model, mut batch) = (Model::new(layout, 128, 1), Batch::new(layout, 0.0));
        batch.fill(records).unwrap();
        let first = model.learn(&mut batch, 0.002);
        let last = (0..12).map(|_| model.learn(&mut batch, 0.002)).last().unwrap();
        assert!(last < first / 2.0, "the loss went from {first} to {last}");
        (model, batch)
    }

    #[test]
    fn gradients_match_differences_in_the_loss() {
        let (mut model, mut batch) = trained(&records(1024));
        // Near a minimum the gradients would be all noise.
        batch.samples.iter_mut().for_each(|sample| sample.target = 0.9);
        model.forward(&mut batch);
        let mut gradients = Gradients::default();
        gradients.prepare();
        let mut by_row = Vec::new();
        for bucket in 0..2 {
            model.tiles[1].backward(&batch, bucket, &mut gradients);
            by_row.extend(gradients.inputs.iter_mut().map(std::mem::take));
        }
        by_row.extend(gradients.top);

        // Our pawn on b2 and their king on e8 in each bucket, the biases, and two output rows.
        let (pawn, king, top) = (9, 11 * 64 + 59, 2 * INPUTS);
        for row in [pawn, king, INPUTS + pawn, INPUTS + king, top, top + 13, top + 16] {
            let size = |neuron: &usize| by_row[row].0[*neuron].abs().to_bits();
            let neuron = (0..tile::WIDTH).max_by_key(size).unwrap();
            let [above, below, _] = [1, -2, 1].map(|change| {
                model.tiles[1].rounded[row].0[neuron] += change;
                model.forward(&mut batch)
            });
            let one = if row <= top {
                ACTIVATION_ONE.into()
            } else {
                lucena_engine::lab::shallow::OUTPUT_ONE
            };
            let (measured, computed) =
                ((above - below) / 2.0 * f64::from(one), by_row[row].0[neuron]);
            let ratio = measured / f64::from(computed);
            assert!(
                (ratio - 1.0).abs() < 0.03,
                "row {row}: {measured} measured, {computed} computed"
            );
        }
    }

    #[test]
    fn a_network_is_the_same_after_being_taken_in_to_train_further() {
        let file = trained(&records(512)).0.export().to_bytes();
        let parts = Parts::of(&Network::read(&file[..]).unwrap()).unwrap();
        let mut model = Model::import(&parts).unwrap();
        model.tiles.iter_mut().for_each(Tile::round);
        let exported = model.export();
        assert!(exported.rows == parts.rows && exported.layout == parts.layout);
        let biases = exported.output_biases.into_iter().zip(parts.output_biases);
        assert!(biases.into_iter().all(|(after, before)| after.abs_diff(before) <= 1));
    }

    #[test]
    fn the_engine_scores_as_the_trainer_does() {
        let records = records(512);
        let (mut model, mut batch) = trained(&records);
        model.forward(&mut batch);
        let network = Network::read(&model.export().to_bytes()[..]).unwrap();
        let mut largest = 0;
        for (number, record) in records.iter().enumerate() {
            let trainer = model.output(number, batch.samples[number].output_bucket);
            let engine = network.units(&record.position().unwrap());
            assert!((trainer * SCORE_PER_LOGIT as f32 - engine as f32).abs() < 1.01, "{number}");
            largest = largest.max(engine.abs());
        }
        assert!(largest > 200, "the scores are too small to show anything");
    }
}
