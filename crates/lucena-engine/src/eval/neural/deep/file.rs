//! Format 2 as a file: a row for each input, then three dense layers.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable, pod_collect_to_vec};
use lucena_cpu::Lanes;

use super::{
    Weights,
    head::{FIRST, FIRST_SUM_BITS, Head, LAST, ONE_BITS, SECOND},
    inputs::{INPUTS, KING_BUCKETS},
};
use crate::eval::neural::{
    Layout, OUTPUT_BUCKETS,
    file::{MAX_SCALE, MAX_WIDTH},
};

/// The sets of inputs beside placed pieces.
const ATTACKS_AND_PAIRS: u32 = 3;

/// The header, after the checksum.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Shape {
    width: u32,
    input_sets: u32,
    scale: i32,
    first_neurons: u32,
    reserved: [u8; 32],
    king_buckets: [u8; 64],
}

impl Shape {
    /// The bytes of the rows and of the dense layers, if the shape is allowed.
    pub fn lengths(&self) -> Option<[usize; 2]> {
        let width = self.width as usize;
        let is_allowed = (1..=MAX_WIDTH).contains(&width)
            && width.is_multiple_of(128)
            && self.input_sets == ATTACKS_AND_PAIRS
            && (1..=MAX_SCALE).contains(&self.scale)
            && self.first_neurons as usize == FIRST
            && self.layout().buckets() <= KING_BUCKETS;
        let dense = || layer_shapes(width).iter().flat_map(LayerShape::lengths).sum();
        is_allowed.then(|| [INPUTS * width, dense()])
    }

    fn layout(&self) -> Layout {
        Layout { king_buckets: self.king_buckets, mirrored: true }
    }
}

/// The size of a dense layer, and how its numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerShape {
    /// The values that each neuron sees.
    pub inputs: usize,
    /// The neurons in each output bucket.
    pub outputs: usize,
    /// The size of a weight.
    pub weight_bytes: usize,
    /// The integer that stands for a weight of 1.0.
    pub weight_one: i32,
    /// The integer that stands for a bias of 1.0.
    pub bias_one: i32,
}

/// The dense layers of a network of this width.
pub fn layer_shapes(width: usize) -> [LayerShape; 3] {
    const PRODUCT_BITS: u32 = 7;
    let later = |inputs, outputs| LayerShape {
        inputs,
        outputs,
        weight_bytes: 2,
        weight_one: 1 << ONE_BITS,
        bias_one: 1 << (2 * ONE_BITS),
    };
    let first = LayerShape {
        inputs: width,
        outputs: FIRST,
        weight_bytes: 1,
        weight_one: 1 << (FIRST_SUM_BITS - PRODUCT_BITS),
        bias_one: 1 << FIRST_SUM_BITS,
    };
    [first, later(2 * FIRST, SECOND), later(LAST, 1)]
}

impl LayerShape {
    /// The bytes of all buckets' weights, and of their biases.
    fn lengths(&self) -> [usize; 2] {
        [self.inputs * self.weight_bytes, size_of::<i32>()]
            .map(|bytes| bytes * self.outputs * OUTPUT_BUCKETS)
    }
}

/// A dense layer as the file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Its size.
    pub shape: LayerShape,
    /// By bucket, neuron and input.
    pub weights: Vec<i16>,
    /// By bucket and neuron.
    pub biases: Vec<i32>,
}

impl Layer {
    fn read(shape: LayerShape, bytes: &mut &[u8]) -> Self {
        let [weights, biases] = shape
            .lengths()
            .map(|length| bytes.split_off(..length).expect("the file's length has been checked"));
        let weights = match shape.weight_bytes {
            1 => weights.iter().map(|&byte| (byte as i8).into()).collect(),
            _ => pod_collect_to_vec(weights),
        };
        Self { shape, weights, biases: pod_collect_to_vec(biases) }
    }

    /// One neuron's weights.
    pub fn weights_of(&self, bucket: usize, neuron: usize) -> &[i16] {
        let LayerShape { inputs, outputs, .. } = self.shape;
        &self.weights[(bucket * outputs + neuron) * inputs..][..inputs]
    }

    /// One neuron's bias.
    pub fn bias_of(&self, bucket: usize, neuron: usize) -> i32 {
        self.biases[bucket * self.shape.outputs + neuron]
    }
}

fn read_layers(width: usize, mut bytes: &[u8]) -> [Layer; 3] {
    layer_shapes(width).map(|shape| Layer::read(shape, &mut bytes))
}

impl Weights {
    /// The parts must have the [`Shape::lengths`].
    pub fn new(shape: &Shape, rows: Cow<'static, [Lanes]>, dense: Cow<'static, [u8]>) -> Self {
        let layers = read_layers(shape.width as usize, &dense);
        Self {
            layout: shape.layout(),
            lines: shape.width as usize / Lanes::COUNT,
            scale: shape.scale,
            rows,
            heads: (0..OUTPUT_BUCKETS).map(|bucket| Head::new(&layers, bucket)).collect(),
            dense,
        }
    }
}

/// A network as a trainer has it, already rounded to integers.
#[derive(Clone, PartialEq, Eq)]
pub struct Parts {
    /// The bucket for each square of a side's own king.
    pub king_buckets: [u8; 64],
    /// The score that an output of 1.0 stands for.
    pub scale: i32,
    /// A row for every input.
    pub rows: Vec<i8>,
    /// The dense layers, of the [`layer_shapes`].
    pub layers: [Layer; 3],
}

impl Parts {
    /// Takes a network apart, if it has format 2, to train it further.
    pub fn of(network: &crate::Network) -> Option<Self> {
        let crate::eval::neural::Format::Deep(weights) = &network.format else { return None };
        Some(Self {
            king_buckets: weights.layout.king_buckets,
            scale: weights.scale,
            rows: bytemuck::cast_slice(&weights.rows).to_vec(),
            layers: read_layers(weights.lines * Lanes::COUNT, &weights.dense),
        })
    }

    /// The neurons of the first layer.
    pub fn width(&self) -> usize {
        self.rows.len() / INPUTS
    }

    /// The contents of the network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut weights: Vec<u8> = bytemuck::cast_slice(&self.rows).to_vec();
        for layer in &self.layers {
            for weight in &layer.weights {
                weights.extend(&weight.to_le_bytes()[..layer.shape.weight_bytes]);
            }
            weights.extend(bytemuck::cast_slice::<_, u8>(&layer.biases));
        }
        let shape = Shape {
            width: self.width() as u32,
            input_sets: ATTACKS_AND_PAIRS,
            scale: self.scale,
            first_neurons: FIRST as u32,
            reserved: [0; 32],
            king_buckets: self.king_buckets,
        };
        crate::eval::neural::file::assemble(2, bytemuck::cast(shape), &weights)
    }
}
