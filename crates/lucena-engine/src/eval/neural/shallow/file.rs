//! Format 1 as a file: a row for each input, then the biases and the output's weights.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};
use lucena_cpu::Lanes;

use super::Weights;
use crate::eval::neural::{
    Layout, OUTPUT_BUCKETS,
    file::{MAX_SCALE, MAX_WIDTH},
};

const MAX_BUCKETS: usize = 64;

/// The header, after the checksum.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Shape {
    width: u32,
    mirrored: u32,
    scale: i32,
    reserved: u32,
    output_biases: [i32; OUTPUT_BUCKETS],
    king_buckets: [u8; 64],
}

impl Shape {
    /// The bytes of the weights, if the shape is allowed.
    pub fn length(&self) -> Option<usize> {
        let width = self.width as usize;
        let is_allowed = (1..=MAX_WIDTH).contains(&width)
            && width.is_multiple_of(Lanes::COUNT)
            && self.layout().buckets() <= MAX_BUCKETS
            && (1..=MAX_SCALE).contains(&self.scale);
        is_allowed.then(|| (self.layout().inputs() + 2 * (1 + 2 * OUTPUT_BUCKETS)) * width)
    }

    fn layout(&self) -> Layout {
        Layout { king_buckets: self.king_buckets, mirrored: self.mirrored != 0 }
    }
}

impl Weights {
    /// The rows must have the [`Shape::length`].
    pub fn new(shape: &Shape, rows: Cow<'static, [Lanes]>) -> Self {
        Self {
            layout: shape.layout(),
            inputs: shape.layout().inputs(),
            lines: shape.width as usize / Lanes::COUNT,
            scale: shape.scale,
            output_biases: shape.output_biases,
            rows,
        }
    }
}

/// A network as a trainer has it, already rounded to integers.
#[cfg(any(test, feature = "lab"))]
pub struct Parts {
    /// How the inputs are numbered.
    pub layout: Layout,
    /// The neurons of the first layer.
    pub width: usize,
    /// The score that an output of 1.0 stands for.
    pub scale: i32,
    /// In the units of the sums that they are added to.
    pub output_biases: [i32; OUTPUT_BUCKETS],
    /// Rows of `width`: one for every input, the biases, and for every output neuron one for the
    /// side to move and one for the other. Those of the inputs must fit a byte.
    pub rows: Vec<i16>,
}

#[cfg(any(test, feature = "lab"))]
impl Parts {
    /// Takes a network apart, if it has format 1, to train it further.
    #[cfg(feature = "lab")]
    pub fn of(network: &crate::Network) -> Option<Self> {
        let crate::eval::neural::Format::Shallow(weights) = &network.format else { return None };
        let (inputs, top) = weights.rows.split_at(weights.inputs / 2 * weights.lines);
        let inputs = bytemuck::cast_slice::<_, i8>(inputs).iter().map(|&weight| weight.into());
        Some(Self {
            layout: weights.layout,
            width: weights.lines * Lanes::COUNT,
            scale: weights.scale,
            output_biases: weights.output_biases,
            rows: inputs.chain(top.iter().flat_map(|line| line.0)).collect(),
        })
    }

    /// The contents of the network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (inputs, top) = self.rows.split_at(self.layout.inputs() * self.width);
        let mut rows: Vec<u8> = inputs.iter().map(|&weight| weight as u8).collect();
        rows.extend(bytemuck::cast_slice::<_, u8>(top));
        let shape = Shape {
            width: self.width as u32,
            mirrored: self.layout.mirrored.into(),
            scale: self.scale,
            reserved: 0,
            output_biases: self.output_biases,
            king_buckets: self.layout.king_buckets,
        };
        crate::eval::neural::file::assemble(1, bytemuck::cast(shape), &rows)
    }
}

#[cfg(test)]
mod tests {
    use crate::Network;

    /// Built byte by byte from `docs/formats.md`, so that no change to the code can move it.
    #[test]
    fn format_version_1_is_read_for_ever() {
        let (mut inputs, mut top) = (vec![[0_i8; 32]; 768], vec![[0_i16; 32]; 1 + 16]);
        inputs[3 * 64][0] = -73; // our rook on a1
        top[0][0] = 200; // the bias
        top[1][0] = 64; // the first output neuron, for the side to move
        let mut body = [32, 0, 400, 0].map(u32::to_le_bytes).concat();
        body.extend(
            [&[0; 32 + 64], bytemuck::cast_slice(&inputs), bytemuck::cast_slice(&top)].concat(),
        );
        let checksum = crc32fast::hash(&body).to_le_bytes();
        let file = [&b"LUCENANN\x01\0\0\0"[..], &checksum, &body].concat();

        let position = "4k3/7p/8/8/8/8/8/R3K3 w".parse().unwrap();
        assert_eq!(Network::read(&file[..]).unwrap().units(&position), 200);
    }
}
