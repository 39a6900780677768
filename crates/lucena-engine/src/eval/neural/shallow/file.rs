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
