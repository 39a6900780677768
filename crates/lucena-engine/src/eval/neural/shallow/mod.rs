//! The network of format 1, whose inputs are placed pieces alone.
//!
//! Both sides' sums, clipped and squared, feed one of eight output neurons.

mod accumulators;
mod file;

use std::borrow::Cow;

use lucena_chess::Position;
use lucena_cpu::{Bytes, Cpu, Lanes};

pub use self::{accumulators::Accumulators, file::Shape};
use super::{ACTIVATION_ONE, Layout, OUTPUT_BUCKETS, output_bucket};

/// The integer that stands for 1.0 in the output weights.
pub const OUTPUT_ONE: i32 = 128;

pub struct Weights {
    layout: Layout,
    /// `layout.inputs()`, which is too slow to work out at every evaluation.
    inputs: usize,
    /// The width of the first layer, in cache lines.
    lines: usize,
    /// The score that an output of 1.0 stands for.
    scale: i32,
    output_biases: [i32; OUTPUT_BUCKETS],
    /// A row of [`Bytes`] for every input. Then rows of `Lanes`: the biases, and two for every
    /// output neuron.
    pub(super) rows: Cow<'static, [Lanes]>,
}

impl Weights {
    #[inline(always)]
    fn input_row(&self, input: usize) -> &[Bytes] {
        &bytemuck::cast_slice(&self.rows)[input * self.lines..][..self.lines]
    }

    /// One of the rows after the inputs'.
    #[inline(always)]
    fn top_row(&self, index: usize) -> &[Lanes] {
        &self.rows[(self.inputs / 2 + index) * self.lines..][..self.lines]
    }

    fn biases(&self) -> &[Lanes] {
        self.top_row(0)
    }

    /// The score, given the first layer's sums for the side to move and for the other.
    #[inline(always)]
    fn output(&self, cpu: impl Cpu, position: &Position, ours: &[Lanes], theirs: &[Lanes]) -> i32 {
        let bucket = output_bucket(position.board().occupied().count());
        let (for_ours, for_theirs) = (self.top_row(1 + 2 * bucket), self.top_row(2 + 2 * bucket));
        let sum = i64::from(cpu.clipped_square_dot(ours, for_ours, ACTIVATION_ONE))
            + i64::from(cpu.clipped_square_dot(theirs, for_theirs, ACTIVATION_ONE))
            + i64::from(self.output_biases[bucket]);
        let one = i64::from(ACTIVATION_ONE).pow(2) * i64::from(OUTPUT_ONE);
        (sum * i64::from(self.scale) / one) as i32
    }
}
