//! The network of format 2, which sees attacks.
//!
//! Its [inputs] are placed pieces, attacks and pairs of pawns. Their rows are
//! [summed](accumulators) for each side, and a small [head] turns the two sums into a score.

mod accumulators;
mod attack_map;
mod file;
mod head;
mod inputs;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use lucena_cpu::Lanes;

use self::head::Head;
pub use self::{
    accumulators::Accumulators,
    attack_map::AttackMap,
    file::{Layer, LayerShape, Parts, Shape, layer_shapes},
    head::PASSED_LIMIT,
    inputs::{FIRST_ATTACK, FIRST_PAIR, INPUTS, Inputs, KING_BUCKETS},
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
    /// The dense layers as the file has them, for a trainer to go on from.
    dense: Cow<'static, [u8]>,
}
