//! The network of format 2, which sees attacks.
//!
//! Its [inputs] are placed men, attacks and pairs of pawns. Their rows are
//! [summed](accumulators) for each side, and a small [head] turns the two sums into a score.

mod accumulators;
mod file;
mod head;
mod inputs;
mod sight;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use lucena_cpu::Lanes;

use self::head::Head;
pub use self::{accumulators::Accumulators, file::Shape};
#[cfg(any(test, feature = "lab"))]
pub use self::{
    file::{Layer, LayerShape, Parts, layer_shapes},
    inputs::INPUTS,
};
#[cfg(feature = "lab")]
pub use self::{
    head::PASSED_LIMIT,
    inputs::{FIRST_ATTACK, FIRST_PAIR, Inputs, KING_BUCKETS},
    sight::Sight,
};
use super::Layout;

pub struct Weights {
    layout: Layout,
    /// The width of the first layer, in lines of sums.
    lines: usize,
    /// The score that an output of 1.0 stands for.
    scale: i32,
    /// A row of bytes for every input. Fetching them is most of the network's cost.
    pub(super) rows: Cow<'static, [Lanes]>,
    /// One for each output bucket.
    heads: Vec<Head>,
    /// The heads as the file had them.
    #[cfg(feature = "lab")]
    layers: [Layer; 3],
}
