//! A few samples that go through the whole network together, forwards or back.

use std::ops::Range;

use bytemuck::{Zeroable, cast, cast_slice};
use lucena_cpu::{Bytes, Cpu, Lanes, RowChanges, each, enter};
use lucena_engine::training::ACTIVATION_ONE;

use super::{
    Layers,
    adam::{Floats, LANES, limited, nearest},
    chunk::InputLists,
    dense::{BLOCK, Block},
    gather::STRIP,
    head::{Gradients, Pass},
};

/// The integer that stands for a product of 1.0.
const PRODUCT_ONE: f32 = 128.0;
/// The price of the mean product. Zeros cost the engine nothing.
pub const THRIFT: f32 = 0.001;

/// How the slopes of the loss by the first layer's sums are to be stored.
pub struct Slopes<'a> {
    /// For each strip, the room that is left: a piece for each view.
    pub strips: Vec<&'a mut [[i8; STRIP]]>,
    /// What a stored slope of 1 stands for.
    pub unit: f32,
    /// Slopes are rounded up or down at random, so that small ones count on average.
    pub random: fastrand::Rng,
}

pub struct SampleBlock<'a> {
    layers: &'a Layers,
    bucket: usize,
    /// The first layer's sums: a row for each view.
    sums: Vec<Lanes>,
    /// The products of the side to move and then of the other. On the way back, their slopes.
    products: Vec<Block>,
    pass: Pass,
    /// How many samples wait to be taken back.
    waiting: usize,
    /// How much each of those counts, and its slope by the output times that.
    weights: [f32; BLOCK],
    by_output: [f32; BLOCK],
    /// One view's slopes by its products, and by its sums.
    by_products: Vec<Floats>,
    by_sums: Vec<i8>,
}

impl<'a> SampleBlock<'a> {
    pub fn new(layers: &'a Layers, bucket: usize) -> Self {
        let width = layers.width;
        Self {
            layers,
            bucket,
            sums: vec![Lanes::zeroed(); 2 * BLOCK * width / Lanes::COUNT],
            products: vec![Block::zeroed(); width / LANES],
            pass: Pass::zeroed(),
            waiting: 0,
            weights: [0.0; BLOCK],
            by_output: [0.0; BLOCK],
            by_products: vec![Floats::zeroed(); width / 2 / LANES],
            by_sums: vec![0; width],
        }
    }

    /// The output for each of `samples`.
    #[inline(always)]
    pub fn forward(
        &mut self,
        cpu: impl Cpu,
        inputs: &InputLists,
        samples: Range<usize>,
    ) -> [f32; BLOCK] {
        let this = &mut *self;
        enter!(cpu, this.first_layer(cpu, inputs, samples));
        enter!(cpu, self.pass.forward(cpu, &self.layers.dense, self.bucket, &self.products))
    }

    #[inline(always)]
    fn first_layer(&mut self, cpu: impl Cpu, inputs: &InputLists, samples: Range<usize>) {
        static ZEROS: [Lanes; 2 * 4096 / Lanes::COUNT] = [Lanes([0; _]); _];
        let lines = self.layers.width / Lanes::COUNT;
        let table: &[Bytes] = cast_slice(&self.layers.rows);
        let rows = |[ours, theirs]: [u16; 2]| [ours.into(), theirs.into()];
        for (sample, sums) in samples.zip(self.sums.chunks_mut(2 * lines)) {
            let changes = RowChanges { table, removed: &[], added: inputs.of(sample) };
            changes.apply_to_each(cpu, rows, Some(&ZEROS), sums);
        }
        let groups = self.products.len() / 2;
        for (view, sums) in self.sums.chunks(lines).enumerate() {
            let (left, right) = sums.as_chunks::<2>().0.split_at(lines / 4);
            let blocks = self.products[view % 2 * groups..][..groups].as_chunks_mut::<4>().0;
            for (n, blocks) in blocks.iter_mut().enumerate() {
                let bytes: [[u8; LANES]; 4] =
                    cast(cpu.clipped_products(cast(left[n]), cast(right[n])));
                for (block, bytes) in blocks.iter_mut().zip(bytes) {
                    block[view / 2 % BLOCK] =
                        Floats::from_fn(|lane| f32::from(bytes[lane]) / PRODUCT_ONE);
                }
            }
        }
    }

    /// Counts the products of the first `samples` that are not zero, and returns their sum.
    #[inline(always)]
    pub fn count_products(&self, samples: usize, firings: &mut [u32]) -> f64 {
        let firings = firings.as_chunks_mut::<LANES>().0;
        let mut sum = Floats::zeroed();
        for (group, block) in self.products.iter().enumerate() {
            let counts = &mut firings[group % (self.products.len() / 2)];
            for &products in &block[..samples] {
                *counts = each(|lane| counts[lane] + u32::from(products.0[lane] > 0.0));
                sum.add(products);
            }
        }
        sum.0.into_iter().map(f64::from).sum()
    }

    /// Copies a sample that has gone forwards in `other`, and returns how many are now waiting.
    #[inline(always)]
    pub fn take(&mut self, other: &Self, sample: usize, slope: f32, weight: f32) -> usize {
        let place = self.waiting;
        let lines = self.sums.len() / BLOCK;
        self.sums[place * lines..][..lines].copy_from_slice(&other.sums[sample * lines..][..lines]);
        for (ours, theirs) in self.products.iter_mut().zip(&other.products) {
            ours[place] = theirs[sample];
        }
        self.pass.copy_sample(place, &other.pass, sample);
        self.weights[place] = weight;
        self.by_output[place] = weight * slope;
        self.waiting += 1;
        self.waiting
    }

    /// Takes the waiting samples back. Returns the sum of the squares of the slopes that it stores.
    pub fn backward(
        &mut self,
        cpu: impl Cpu,
        gradients: &mut Gradients,
        slopes: &mut Slopes<'_>,
    ) -> f64 {
        let this = &mut *self;
        enter!(cpu, this.back_to_products(cpu, gradients));
        let views = 2 * std::mem::take(&mut self.waiting);
        enter!(cpu, self.back_to_sums(views, slopes))
    }

    #[inline(always)]
    fn back_to_products(&mut self, cpu: impl Cpu, gradients: &mut Gradients) {
        let Self { layers, bucket, products, weights, by_output, .. } = self;
        by_output[self.waiting..].fill(0.0);
        let by_first =
            self.pass.backward(cpu, &layers.dense, *bucket, products, *by_output, gradients);
        let price = THRIFT / layers.width as f32;
        products.fill(each(|sample| Floats([price * weights[sample]; LANES])));
        layers.dense[0].backward(cpu, *bucket, &by_first, products);
    }

    #[inline(always)]
    fn back_to_sums(&mut self, views: usize, slopes: &mut Slopes<'_>) -> f64 {
        let Self { sums, products, by_products, by_sums, .. } = self;
        let width = by_sums.len();
        let groups = by_products.len();
        let scale = f32::from(ACTIVATION_ONE) / (PRODUCT_ONE * PRODUCT_ONE * slopes.unit);
        let mut energy = 0.0;
        for (view, sums) in cast_slice::<_, i16>(sums).chunks(width).take(views).enumerate() {
            for (slopes, block) in by_products.iter_mut().zip(&products[view % 2 * groups..]) {
                *slopes = block[view / 2 % BLOCK];
            }
            let dither = 0.999 * (slopes.random.f32() - 0.5);
            let (left, right) = sums.split_at(width / 2);
            let (by_left, by_right) = by_sums.split_at_mut(width / 2);
            for (half, own, other) in [(by_left, left, right), (by_right, right, left)] {
                let factors = cast_slice::<_, f32>(by_products).iter().zip(own).zip(other);
                for (slope, ((&by_product, &own), &other)) in half.iter_mut().zip(factors) {
                    let exact = by_product * scale * f32::from(by_factor(own, other));
                    *slope = nearest(limited(exact, -127.0, 127.0) + dither) as i8;
                }
            }
            energy += f64::from(by_sums.iter().map(|&slope| i32::from(slope).pow(2)).sum::<i32>());
            for (strip, &piece) in slopes.strips.iter_mut().zip(by_sums.as_chunks().0) {
                *strip.split_off_first_mut().expect("every view has room") = piece;
            }
        }
        energy
    }
}

/// A product's derivative by one of its factors, which is zero where that is clipped.
#[inline(always)]
fn by_factor(own: i16, other: i16) -> i16 {
    let is_free = own > 0 && own < ACTIVATION_ONE;
    other.clamp(0, ACTIVATION_ONE) * i16::from(is_free)
}
