//! A dense layer with a set of weights for each output bucket.

use bytemuck::{Zeroable, cast};
use lucena_cpu::{Cpu, each};
use lucena_engine::training::{Layer, LayerShape, OUTPUT_BUCKETS};

use super::adam::{AdamState, Floats, LANES, StepSize, nearest, share_the_mean};

/// The samples that go through a layer together, so that each weight is fetched once for them all.
pub const BLOCK: usize = 8;
/// Sixteen values for each of those samples.
pub type Block = [Floats; BLOCK];
/// For each of sixteen inputs, its weights in sixteen neurons.
type Tile = [Floats; LANES];

pub struct Dense {
    shape: LayerShape,
    /// What all buckets share, so that rare ones learn from common ones, and then what each adds.
    /// Each run has tiles, by neurons and then by inputs, and then biases.
    pub states: Vec<AdamState>,
    /// For each bucket, the sum of the two as the engine will have it. Gradients go to the
    /// states as if the rounding were not there.
    pub rounded: Vec<Vec<Floats>>,
    /// The same tiles by inputs and then by neurons, for the way back.
    transposed: Vec<Vec<Tile>>,
}

impl Dense {
    pub fn import(layer: &Layer) -> Self {
        let shape = layer.shape;
        let tiles = shape.inputs / LANES * shape.outputs.div_ceil(LANES);
        let run = tiles * LANES + shape.outputs.div_ceil(LANES);
        let mut dense = Self {
            shape,
            states: vec![AdamState::zeroed(); (1 + OUTPUT_BUCKETS) * run],
            rounded: vec![vec![Floats::zeroed(); run]; OUTPUT_BUCKETS],
            transposed: vec![vec![Zeroable::zeroed(); tiles]; OUTPUT_BUCKETS],
        };
        for (bucket, states) in dense.states.chunks_mut(run).skip(1).enumerate() {
            for neuron in 0..shape.outputs {
                let (group, lane) = (neuron / LANES, neuron % LANES);
                for (input, &weight) in layer.weights_of(bucket, neuron).iter().enumerate() {
                    states[group * shape.inputs + input].weights.0[lane] =
                        f32::from(weight) / shape.weight_one as f32;
                }
                states[tiles * LANES + group].weights.0[lane] =
                    layer.bias_of(bucket, neuron) as f32 / shape.bias_one as f32;
            }
        }
        share_the_mean(&mut dense.states, run);
        dense.round();
        dense
    }

    pub fn export(&self) -> Layer {
        let LayerShape { inputs, outputs, weight_one, bias_one, .. } = self.shape;
        let mut layer = Layer { shape: self.shape, weights: Vec::new(), biases: Vec::new() };
        for rounded in &self.rounded {
            let (weights, biases) = rounded.split_at(self.weight_lines());
            for neuron in 0..outputs {
                let (group, lane) = (neuron / LANES, neuron % LANES);
                let weights = weights[group * inputs..][..inputs].iter();
                layer.weights.extend(weights.map(|line| (line.0[lane] * weight_one as f32) as i16));
                layer.biases.push((biases[group].0[lane] * bias_one as f32).round() as i32);
            }
        }
        layer
    }

    fn weight_lines(&self) -> usize {
        self.shape.inputs * self.shape.outputs.div_ceil(LANES)
    }

    /// Zeros, to add one bucket's gradients to.
    pub fn no_gradients(&self) -> Vec<Floats> {
        vec![Floats::zeroed(); self.rounded[0].len()]
    }

    #[inline(always)]
    pub fn forward(&self, cpu: impl Cpu, bucket: usize, inputs: &[Block], outputs: &mut [Block]) {
        let (weights, biases) = self.rounded[bucket].split_at(self.weight_lines());
        let tiles = weights.as_chunks().0.chunks(inputs.len());
        for ((output, tiles), &bias) in outputs.iter_mut().zip(tiles).zip(biases) {
            *output = multiply(cpu, inputs, tiles, [bias; BLOCK]);
        }
    }

    /// Given the `slopes` of the loss by this layer's outputs, adds those by its weights to
    /// `gradients`.
    #[inline(always)]
    pub fn add_gradients<C: Cpu>(
        &self,
        cpu: C,
        inputs: &[Block],
        slopes: &[Block],
        gradients: &mut [Floats],
    ) {
        let (weights, biases) = gradients.split_at_mut(self.weight_lines());
        let tiles = weights.as_chunks_mut::<LANES>().0.chunks_mut(inputs.len());
        for ((slopes, tiles), bias) in slopes.iter().zip(tiles).zip(biases) {
            for &slope in slopes {
                bias.add(slope);
            }
            let slopes: [C::Vector; BLOCK] = cast(*slopes);
            for (tile, inputs) in tiles.iter_mut().zip(inputs) {
                for (lane, gradient) in tile.iter_mut().enumerate() {
                    let mut sum = cast(*gradient);
                    for sample in 0..BLOCK {
                        sum = cpu.scale_add_f32(sum, inputs[sample].0[lane], slopes[sample]);
                    }
                    *gradient = cast(sum);
                }
            }
        }
    }

    /// Given the `slopes` of the loss by this layer's outputs, adds those by its inputs to `earlier`.
    #[inline(always)]
    pub fn backward(&self, cpu: impl Cpu, bucket: usize, slopes: &[Block], earlier: &mut [Block]) {
        for (earlier, tiles) in earlier.iter_mut().zip(self.transposed[bucket].chunks(slopes.len()))
        {
            *earlier = multiply(cpu, slopes, tiles, *earlier);
        }
    }

    /// Takes a step, given some gradients and the bucket that each is for.
    #[inline(always)]
    pub fn step<'a>(
        &mut self,
        gradients: impl Iterator<Item = (usize, &'a [Floats])>,
        step_size: StepSize,
    ) {
        let run = self.rounded[0].len();
        let mut sums = vec![Floats::zeroed(); self.states.len()];
        for (bucket, gradients) in gradients {
            for (n, &gradient) in gradients.iter().enumerate() {
                sums[n].add(gradient);
                sums[(1 + bucket) * run + n].add(gradient);
            }
        }
        for (state, sum) in self.states.iter_mut().zip(sums) {
            state.step(sum, step_size);
        }
        self.round();
    }

    /// Brings the weights that the passes use into line with the states.
    #[inline(always)]
    pub fn round(&mut self) {
        // The later layers' limit keeps the engine's sums within 32 bits.
        const LIMIT: f32 = 4.0;
        let (one, weight_lines) = (self.shape.weight_one as f32, self.weight_lines());
        let limit = if self.shape.weight_bytes == 1 { f32::from(i8::MAX) / one } else { LIMIT };
        let (shared, own) = self.states.split_at_mut(self.rounded[0].len());
        for (own, rounded) in own.chunks_mut(shared.len()).zip(&mut self.rounded) {
            for (n, rounded) in rounded.iter_mut().enumerate() {
                *rounded = if n < weight_lines {
                    let whole = own[n].on_top_of(shared[n].weights, limit);
                    Floats::from_fn(|lane| nearest(whole.0[lane] * one) as f32 / one)
                } else {
                    own[n].on_top_of(shared[n].weights, LIMIT)
                };
            }
        }
        let (across, down) = (self.shape.inputs / LANES, self.shape.outputs.div_ceil(LANES));
        for (rounded, transposed) in self.rounded.iter().zip(&mut self.transposed) {
            for (n, tile) in rounded[..weight_lines].as_chunks::<LANES>().0.iter().enumerate() {
                transposed[n % across * down + n / across] =
                    each(|neuron| Floats::from_fn(|input| tile[input].0[neuron]));
            }
        }
    }
}

/// `start` plus the product of `inputs` and a column of tiles.
#[inline(always)]
fn multiply<C: Cpu>(cpu: C, inputs: &[Block], tiles: &[Tile], start: Block) -> Block {
    let mut sums: [C::Vector; BLOCK] = cast(start);
    if C::VECTORS_HELD >= BLOCK {
        add_products::<C, BLOCK>(cpu, inputs, tiles, &mut sums);
    } else {
        add_products::<C, { BLOCK / 2 }>(cpu, inputs, tiles, &mut sums);
    }
    cast(sums)
}

/// Takes as many samples at a time as there are registers to hold the sums of.
#[inline(always)]
fn add_products<C: Cpu, const HELD: usize>(
    cpu: C,
    inputs: &[Block],
    tiles: &[Tile],
    sums: &mut [C::Vector; BLOCK],
) {
    for (part, sums) in sums.as_chunks_mut::<HELD>().0.iter_mut().enumerate() {
        let mut held = *sums;
        for (inputs, tile) in inputs.iter().zip(tiles) {
            let inputs = &inputs.as_chunks::<HELD>().0[part];
            for (lane, &weights) in tile.iter().enumerate() {
                held = each(|n| cpu.scale_add_f32(held[n], inputs[n].0[lane], cast(weights)));
            }
        }
        *sums = held;
    }
}
