//! The dense layers and the activations between them, forwards and backwards.

use bytemuck::Zeroable;
use lucena_cpu::{Cpu, each};
use lucena_engine::training::PASSED_LIMIT;

use super::{
    adam::{Floats, limited},
    dense::{BLOCK, Block, Dense},
};

const PASSED: f32 = PASSED_LIMIT as f32;

pub type Gradients = [Vec<Floats>; 3];

/// A block of samples on its way through the three layers.
#[derive(Zeroable)]
pub struct Pass {
    first: [Block; 1],
    second: [Block; 2],
    /// What the last layer sees: the first clipped and squared, which is also what the second
    /// sees, then the second clipped, then the first again.
    seen: [Block; 5],
}

/// One value for each of a block's.
#[inline(always)]
fn map(mut value: impl FnMut(usize, usize) -> f32) -> Block {
    each(|sample| Floats::from_fn(|lane| value(sample, lane)))
}

/// A slope gets back through a clip only where that has left the value alone.
#[inline(always)]
fn unless_clipped(value: f32, low: f32, high: f32, slope: f32) -> f32 {
    if value > low && value < high { slope } else { 0.0 }
}

impl Pass {
    /// Each sample's output.
    #[inline(always)]
    pub fn forward(
        &mut self,
        cpu: impl Cpu,
        layers: &[Dense; 3],
        bucket: usize,
        products: &[Block],
    ) -> [f32; BLOCK] {
        let Self { first, second, seen } = self;
        layers[0].forward(cpu, bucket, products, first);
        seen[0] = map(|s, n| limited(first[0][s].0[n], 0.0, 1.0));
        seen[1] = map(|s, n| limited(first[0][s].0[n] * first[0][s].0[n], 0.0, 1.0));
        layers[1].forward(cpu, bucket, &seen[..2], second);
        seen[2] = map(|s, n| limited(second[0][s].0[n], 0.0, 1.0));
        seen[3] = map(|s, n| limited(second[1][s].0[n], 0.0, 1.0));
        seen[4] = map(|s, n| limited(first[0][s].0[n], -PASSED, PASSED));
        let mut last = [Block::zeroed()];
        layers[2].forward(cpu, bucket, seen, &mut last);
        each(|sample| last[0][sample].0[0])
    }

    /// Puts a `sample` of `other` in this block's `place`.
    #[inline(always)]
    pub fn copy_sample(&mut self, place: usize, other: &Self, sample: usize) {
        let ours = self.first.iter_mut().chain(&mut self.second).chain(&mut self.seen);
        let theirs = other.first.iter().chain(&other.second).chain(&other.seen);
        for (ours, theirs) in ours.zip(theirs) {
            ours[place] = theirs[sample];
        }
    }

    /// Given the slopes of the loss by the outputs, adds to the layers' `gradients` and returns
    /// the slopes by the first layer's sums.
    #[inline(always)]
    pub fn backward(
        &self,
        cpu: impl Cpu,
        layers: &[Dense; 3],
        bucket: usize,
        products: &[Block],
        slopes: [f32; BLOCK],
        gradients: &mut Gradients,
    ) -> [Block; 1] {
        let Self { first: [first], second, seen } = self;
        let by_last = [map(|s, n| if n == 0 { slopes[s] } else { 0.0 })];
        let mut by_seen = <[Block; 5]>::zeroed();
        layers[2].add_gradients(cpu, seen, &by_last, &mut gradients[2]);
        layers[2].backward(cpu, bucket, &by_last, &mut by_seen);

        let mut by_second = <[Block; 2]>::zeroed();
        for (half, slopes) in by_second.iter_mut().enumerate() {
            *slopes = map(|s, n| {
                unless_clipped(second[half][s].0[n], 0.0, 1.0, by_seen[2 + half][s].0[n])
            });
        }
        layers[1].add_gradients(cpu, &seen[..2], &by_second, &mut gradients[1]);
        layers[1].backward(cpu, bucket, &by_second, &mut by_seen[..2]);

        let mut by_first = [Block::zeroed()];
        for (s, slopes) in by_first[0].iter_mut().enumerate() {
            for (n, slope) in slopes.0.iter_mut().enumerate() {
                let sum = first[s].0[n];
                *slope = unless_clipped(sum, 0.0, 1.0, by_seen[0][s].0[n])
                    + unless_clipped(sum, -1.0, 1.0, 2.0 * sum * by_seen[1][s].0[n])
                    + unless_clipped(sum, -PASSED, PASSED, by_seen[4][s].0[n]);
            }
        }
        layers[0].add_gradients(cpu, products, &by_first, &mut gradients[0]);
        by_first
    }
}
