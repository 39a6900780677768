//! An efficiently updated neural network.
//!
//! Each side sees the board from its own end and sums one row of weights for every piece. A move
//! changes only two to four rows of that sum, which is what makes the network cheap. The two sums,
//! clipped and squared, feed one of eight output neurons, chosen by how many men are left.

mod accumulators;
mod file;
mod layout;

use std::{borrow::Cow, fmt, sync::Arc};

use lucena_chess::Position;
use lucena_cpu::{Cpu, Lanes};

pub use self::{accumulators::Accumulators, file::NetworkError, layout::Layout};
#[cfg(feature = "lab")]
pub use self::{file::Parts, layout::View};

/// The integer that stands for 1.0 in the first layer, where activations are clipped.
pub const ACTIVATION_ONE: i16 = 127;
/// The integer that stands for 1.0 in the output weights.
pub const OUTPUT_ONE: i32 = 128;
/// How many output neurons there are.
pub const OUTPUT_BUCKETS: usize = 8;

/// The output neuron for a board with this many men.
#[inline(always)]
pub fn output_bucket(men: u32) -> usize {
    (men.saturating_sub(1) / 4) as usize % OUTPUT_BUCKETS
}

/// The weights of a network. Clones share them.
#[derive(Clone)]
pub struct Network(Arc<Weights>);

struct Weights {
    checksum: u32,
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
    rows: Cow<'static, [Lanes]>,
}

/// Input weights for one line of sums. Fetching them is most of the network's cost, so they are small.
type Bytes = [i8; Lanes::COUNT];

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

impl Network {
    /// A short name made from the checksum, such as `1f3a9c04`.
    pub fn id(&self) -> String {
        format!("{:08x}", self.0.checksum)
    }

    /// The network's own verdict for the side to move, in the search's units.
    #[cfg(feature = "lab")]
    #[doc(hidden)]
    pub fn units(&self, position: &Position) -> i32 {
        let mut accumulators = Accumulators::new(self.clone());
        accumulators.start(position);
        accumulators.evaluate(lucena_cpu::Portable, position)
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.0.checksum == other.0.checksum
    }
}

impl Eq for Network {}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({})", self.id())
    }
}
