//! A slice of the network, 64 neurons wide, that learns on its own.
//!
//! The network's output is a sum over neurons, so tiles share nothing but each sample's error.
//! That lets threads work without locks or merging, on data small enough to stay in their caches.
//!
//! The forward pass uses the rounded weights that the engine will, so nothing is lost on export.
//! Gradients go to unrounded copies as if the rounding were not there.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use lucena_cpu::prefetch;
use lucena_engine::lab::{ACTIVATION_ONE, Layout, OUTPUT_BUCKETS, shallow::OUTPUT_ONE};

use super::batch::{Batch, CHUNK, Chunk, INPUTS};

pub const WIDTH: usize = 64;
const ONE: f32 = ACTIVATION_ONE as f32;
/// What an output is divided by: 1.0 squared, times a weight of 1.0.
pub const OUTPUT_UNIT: f32 = ONE * ONE * OUTPUT_ONE as f32;
/// An input's weight must fit a byte.
const INPUT_LIMIT: f32 = i8::MAX as f32 / ONE;
/// For the other rows. It keeps an activation times an output weight within 16 bits.
const TOP_LIMIT: f32 = 255.0 / OUTPUT_ONE as f32;
/// How many gradients are summed in 16 bits. With signs that differ, so few all but never overflow.
const SUMMED_AS_INTEGERS: usize = 32;
/// How many sightings ahead the activations, which are too many for the cache, are asked for.
const PREFETCH_DISTANCE: usize = 24;

/// One value for each neuron, on cache lines of its own.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row<T>(pub [T; WIDTH]);

impl<T: Copy + Default> Default for Row<T> {
    fn default() -> Self {
        Self([T::default(); WIDTH])
    }
}

/// A row of weights with the running averages that Adam keeps of their gradients.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Learner {
    pub weights: [f32; WIDTH],
    mean: [f32; WIDTH],
    square: [f32; WIDTH],
}

impl Learner {
    #[inline(always)]
    pub fn step(&mut self, gradient: &Row<f32>, rate: f32, limit: f32) {
        const DECAY: f32 = 0.01;
        for (n, &gradient) in gradient.0.iter().enumerate() {
            // The tiny terms keep the averages of unused rows from becoming slow denormal numbers.
            self.mean[n] = 0.9 * self.mean[n] + (0.1 * gradient + 1e-25);
            self.square[n] = 0.995 * self.square[n] + (0.005 * gradient * gradient + 1e-20);
            let change = self.mean[n] / self.square[n].sqrt() + DECAY * self.weights[n];
            self.weights[n] = (self.weights[n] - rate * change).clamp(-limit, limit);
        }
    }
}

/// The rows that follow the inputs': the biases, and two for each output neuron.
pub const TOP_ROWS: usize = 1 + 2 * OUTPUT_BUCKETS;

/// The memory of the backward pass, which a thread uses for one tile after another.
#[derive(Default)]
pub struct Gradients {
    /// In multiples of a unit chosen for the batch: integers add four times as fast as floats.
    by_sighting: Vec<Row<i16>>,
    /// For the inputs of one bucket.
    pub inputs: Vec<Row<f32>>,
    /// Those of all the buckets added together.
    shared: Vec<Row<f32>>,
    pub top: Vec<Row<f32>>,
}

impl Gradients {
    pub fn prepare(&mut self) {
        self.by_sighting.resize(CHUNK, Row::default());
        self.inputs.resize(INPUTS, Row::default());
        self.shared.resize(INPUTS, Row::default());
        self.top.resize(TOP_ROWS, Row::default());
    }
}

pub struct Tile {
    inputs: usize,
    /// The rows of [`Self::rounded`], and then one for each piece and square that all king buckets
    /// add to theirs. What one bucket learns there, the others have without seeing it themselves.
    pub learners: Vec<Learner>,
    /// A row for each input, the biases, and two rows for each output neuron.
    pub rounded: Vec<Row<i16>>,
    /// For each sighting of the batch.
    activations: Vec<Row<u8>>,
    /// This tile's share of each sample's output.
    pub outputs: Vec<i32>,
}

impl Tile {
    pub fn new(layout: &Layout, random: &mut fastrand::Rng) -> Self {
        let inputs = layout.inputs();
        let rows = inputs + TOP_ROWS;
        let mut learners = vec![Learner::zeroed(); rows + INPUTS];
        let mut spread = |size: f32| from_fn(|_| (2.0 * random.f32() - 1.0) * size);
        learners[rows..].iter_mut().for_each(|shared| shared.weights = spread(0.08));
        learners[inputs].weights = [0.15; WIDTH];
        // Every output neuron starts alike, so that they agree at first on what each neuron means.
        let outputs = [spread(0.06), spread(0.06)];
        for (n, learner) in learners[inputs + 1..rows].iter_mut().enumerate() {
            learner.weights = outputs[n % 2];
        }
        let mut tile = Self {
            inputs,
            rounded: vec![Row::default(); rows],
            learners,
            activations: Vec::new(),
            outputs: Vec::new(),
        };
        tile.round();
        tile
    }

    /// A tile that starts from the rounded weights of a network.
    pub fn from_rounded(layout: &Layout, rounded: Vec<Row<i16>>) -> Self {
        let inputs = layout.inputs();
        let mut learners = vec![Learner::zeroed(); rounded.len() + INPUTS];
        let (own, shared) = learners.split_at_mut(rounded.len());
        for (row, learner) in own.iter_mut().enumerate() {
            let unit = if row <= inputs { ONE } else { OUTPUT_ONE as f32 };
            learner.weights = rounded[row].0.map(|weight| f32::from(weight) / unit);
        }
        // Splitting each weight about the middle of its range keeps both halves within the limit.
        for (input, shared) in shared.iter_mut().enumerate() {
            for n in 0..WIDTH {
                let rows = (input..inputs).step_by(INPUTS);
                let weights = rows.clone().map(|row| own[row].weights[n]);
                let least = weights.clone().fold(f32::MAX, f32::min);
                let middle = least.midpoint(weights.fold(f32::MIN, f32::max));
                shared.weights[n] = middle;
                rows.for_each(|row| own[row].weights[n] -= shared.weights[n]);
            }
        }
        Self { inputs, learners, rounded, activations: Vec::new(), outputs: Vec::new() }
    }

    pub fn round(&mut self) {
        (0..self.rounded.len()).for_each(|row| self.round_row(row));
    }

    #[inline(always)]
    fn round_row(&mut self, row: usize) {
        let mut weights = self.learners[row].weights;
        if row < self.inputs {
            let shared = self.learners[self.shared_row(row)].weights;
            // What the limit cuts off is dropped, or it would have to be unlearned later.
            let kept =
                |n: usize| weights[n].max(-INPUT_LIMIT - shared[n]).min(INPUT_LIMIT - shared[n]);
            let own = from_fn(kept);
            self.learners[row].weights = own;
            weights = from_fn(|n| own[n] + shared[n]);
        }
        let unit = if row <= self.inputs { ONE } else { OUTPUT_ONE as f32 };
        self.rounded[row] = Row(weights.map(|weight| nearest(weight * unit)));
    }

    #[inline(always)]
    fn shared_row(&self, input: usize) -> usize {
        self.rounded.len() + input % INPUTS
    }

    #[inline(always)]
    pub fn forward(&mut self, batch: &Batch) {
        self.activations.resize(batch.chunks.len() * CHUNK, Row::default());
        self.outputs.clear();
        self.outputs.resize(batch.samples.len(), 0);
        let top = &self.rounded[self.inputs..];
        for (chunk, activations) in batch.chunks.iter().zip(self.activations.chunks_mut(CHUNK)) {
            let rows = &self.rounded[chunk.bucket * INPUTS..][..INPUTS];
            let mut inputs = &chunk.inputs[..];
            for (number, sighting) in chunk.sightings.iter().enumerate() {
                prefetch(&activations[(number + PREFETCH_DISTANCE) % CHUNK]);
                let mut sum = top[0].0;
                for &input in inputs.split_off(..sighting.men.into()).unwrap_or_default() {
                    let row = &rows[usize::from(input)].0;
                    sum = from_fn(|n| sum[n].wrapping_add(row[n]));
                }
                let clipped = sum.map(|sum| sum.clamp(0, ACTIVATION_ONE));
                let weights = &top[1 + usize::from(sighting.output_row)].0;
                let mut output = 0;
                for n in 0..WIDTH {
                    output += i32::from(clipped[n] * weights[n]) * i32::from(clipped[n]);
                }
                self.outputs[sighting.sample as usize] += output;
                activations[number] = Row(clipped.map(|value| value as u8));
            }
        }
    }

    /// Takes one step, given the errors of the batch last passed forward. `gradients` must be all
    /// zero, and is left so.
    #[inline(always)]
    pub fn learn(&mut self, batch: &Batch, rate: f32, gradients: &mut Gradients) {
        for bucket in 0..self.inputs / INPUTS {
            self.backward(batch, bucket, gradients);
            for (input, own) in gradients.inputs.iter_mut().enumerate() {
                let (own, shared) = (std::mem::take(own), &mut gradients.shared[input]);
                *shared = Row(from_fn(|n| shared.0[n] + own.0[n]));
                self.step(bucket * INPUTS + input, &own, rate / 2.0);
            }
        }
        for (input, shared) in gradients.shared.iter_mut().enumerate() {
            self.step(self.shared_row(input), &std::mem::take(shared), rate);
        }
        for (row, gradient) in gradients.top.iter_mut().enumerate() {
            self.step(self.inputs + row, &std::mem::take(gradient), rate);
        }
        for row in 0..self.rounded.len() {
            self.round_row(row);
        }
    }

    #[inline(always)]
    fn step(&mut self, row: usize, gradient: &Row<f32>, rate: f32) {
        let is_top = (self.inputs..self.rounded.len()).contains(&row);
        self.learners[row].step(gradient, rate, if is_top { TOP_LIMIT } else { INPUT_LIMIT });
    }

    /// Adds to `gradients` those of the sightings in one king bucket.
    #[inline(always)]
    pub fn backward(&self, batch: &Batch, bucket: usize, gradients: &mut Gradients) {
        // No gradient is over four times its error, and most are a hundred times less than the largest.
        let unit = 4.0 * batch.largest_error / f32::from(i16::MAX);
        for (chunk, activations) in batch.chunks.iter().zip(self.activations.chunks(CHUNK)) {
            if chunk.bucket != bucket {
                continue;
            }
            self.backward_through_output(
                chunk,
                activations,
                &batch.errors,
                unit.recip(),
                gradients,
            );
            // Going input by input keeps each sum in registers.
            let by_sighting = &gradients.by_sighting[..CHUNK];
            for (input, gradient) in gradients.inputs.iter_mut().enumerate() {
                for holders in chunk.holders(input).chunks(SUMMED_AS_INTEGERS) {
                    let mut sum = [0_i16; WIDTH];
                    for &holder in holders {
                        let row = &by_sighting[usize::from(holder) % CHUNK].0;
                        sum = from_fn(|n| sum[n].saturating_add(row[n]));
                    }
                    *gradient = Row(from_fn(|n| gradient.0[n] + f32::from(sum[n]) * unit));
                }
            }
        }
    }

    /// Finds the gradients of the biases and output weights, and of each sighting's sums.
    #[inline(always)]
    fn backward_through_output(
        &self,
        chunk: &Chunk,
        activations: &[Row<u8>],
        errors: &[f32],
        per_unit: f32,
        gradients: &mut Gradients,
    ) {
        let mut of_biases = gradients.top[0].0;
        for (number, sighting) in chunk.sightings.iter().enumerate() {
            prefetch(&activations[(number + PREFETCH_DISTANCE) % CHUNK]);
            let (row, error) =
                (1 + usize::from(sighting.output_row), errors[sighting.sample as usize]);
            let (activations, weights) = (activations[number].0, self.rounded[self.inputs + row].0);
            let (by_square, by_slope) = (error / (ONE * ONE), error * (2.0 * ONE / OUTPUT_UNIT));
            let of_weights = &mut gradients.top[row].0;
            let mut in_units = [0; WIDTH];
            for n in 0..WIDTH {
                let activation = f32::from(activations[n]);
                of_weights[n] += by_square * activation * activation;
                let unclipped = if activation < ONE { activation } else { 0.0 };
                let gradient = by_slope * unclipped * f32::from(weights[n]);
                of_biases[n] += gradient;
                in_units[n] = nearest(gradient * per_unit);
            }
            gradients.by_sighting[number] = Row(in_units);
        }
        gradients.top[0].0 = of_biases;
    }
}

/// Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits, with no slow conversion.
#[inline(always)]
fn nearest(value: f32) -> i16 {
    (value + (3 << 22) as f32).to_bits() as i16
}
