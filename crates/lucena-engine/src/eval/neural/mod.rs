//! NNUE: efficiently updated neural networks.
//!
//! Each side sees the board from its own end, and sums one row of weights for every input that is
//! on. A move changes few rows of that sum, which is what makes a network cheap.
//!
//! [`deep`] is the network of today, format 2. [`shallow`] is format 1, which still plays.

pub mod deep;
pub mod file;
mod layout;
pub mod shallow;

use std::{fmt, sync::Arc};

pub use self::{
    file::NetworkError,
    layout::{Layout, View},
};

/// The integer that stands for 1.0 in the first layer, where activations are clipped.
pub const ACTIVATION_ONE: i16 = 127;
/// How many sets of weights follow the first layer.
pub const OUTPUT_BUCKETS: usize = 8;

/// The set for a board with this many pieces.
#[inline(always)]
pub fn output_bucket(pieces: u32) -> usize {
    (pieces.saturating_sub(1) / 4) as usize % OUTPUT_BUCKETS
}

/// The weights of a network. Clones share them.
#[derive(Clone)]
pub struct Network {
    checksum: u32,
    pub(super) format: Format,
}

#[derive(Clone)]
pub enum Format {
    Shallow(Arc<shallow::Weights>),
    Deep(Arc<deep::Weights>),
}

impl Network {
    /// A short name made from the checksum, such as `1f3a9c04`.
    pub fn id(&self) -> String {
        format!("{:08x}", self.checksum)
    }

    /// Reads every page of weights that are used where they lie in the program, so that no search
    /// waits for the disk. Until then they take no memory.
    pub(crate) fn page_in(&self) {
        const LINES_PER_PAGE: usize = 64;
        let rows = match &self.format {
            Format::Shallow(weights) => &weights.rows,
            Format::Deep(weights) => &weights.rows,
        };
        for line in rows.iter().step_by(LINES_PER_PAGE) {
            std::hint::black_box(line.0[0]);
        }
    }

    /// The network's output for the side to move, in the search's units. Unlike
    /// [`Evaluation::evaluate`](crate::Evaluation::evaluate), it has no scaling and no rules for endings.
    pub fn units(&self, position: &lucena_chess::Position) -> i32 {
        match &self.format {
            Format::Shallow(weights) => {
                let mut accumulators = shallow::Accumulators::new(Arc::clone(weights));
                accumulators.start(position);
                accumulators.evaluate(lucena_cpu::Portable, position)
            }
            Format::Deep(weights) => {
                let mut accumulators = deep::Accumulators::new(Arc::clone(weights));
                accumulators.start(position);
                accumulators.evaluate(lucena_cpu::Portable, position)
            }
        }
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.checksum == other.checksum
    }
}

impl Eq for Network {}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({})", self.id())
    }
}
