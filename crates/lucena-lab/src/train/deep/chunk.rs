//! One thread's task: some samples of one output bucket, taken forwards and then back as far as the
//! first layer's sums.

use bytemuck::{Zeroable, cast, cast_slice};
use lucena_chess::Color;
use lucena_cpu::{Cpu, Lanes, enter};
use lucena_engine::lab::{
    ACTIVATION_ONE,
    deep::{Inputs, Sight},
    output_bucket,
};

use super::{
    Layers,
    adam::{Floats, LANES, limited, nearest},
    dense::{BLOCK, Block},
    head::{Gradients, Pass},
    loss::Miss,
    users::STRIP,
};
use crate::data::Record;

pub const SAMPLES: usize = 1024;
/// The first layer meets each sample twice: from the side to move, and from the other.
pub const VIEWS: usize = 2 * SAMPLES;
/// The integer that stands for a product of 1.0.
const PRODUCT_ONE: f32 = 128.0;
/// The price of the mean product. Zeros cost the engine nothing.
pub const THRIFT: f32 = 0.001;

/// How the slopes of the loss by the first layer's sums are to be stored.
pub struct Slopes<'a> {
    /// For each strip, a piece for each view.
    pub strips: Vec<&'a mut [[i8; STRIP]]>,
    /// What a slope of 1 stands for.
    pub unit: f32,
    /// Slopes are rounded up or down at random, so that small ones count on average.
    pub random: fastrand::Rng,
}

/// Sums over a chunk's samples.
#[derive(Clone, Default)]
pub struct Totals {
    /// The loss that is reported.
    pub loss: f64,
    /// All that training minimises.
    pub objective: f64,
    /// The squares of the slopes, in their units.
    pub energy: f64,
    /// For each of a side's products, how often it is not zero. Only counted when not learning.
    pub firings: Vec<u32>,
}

#[derive(Default)]
pub struct Chunk {
    pub records: Vec<Record>,
    /// Those of each sample in turn, as the side to move and the other number them.
    pub inputs: Vec<[u16; 2]>,
    /// Where each sample's inputs start, and where the last one's end.
    bounds: Vec<u32>,
    pub gradients: Gradients,
    pub totals: Totals,
}

impl Chunk {
    pub fn bucket(&self) -> usize {
        output_bucket(self.records[0].men())
    }

    pub fn samples(&self) -> impl Iterator<Item = &[[u16; 2]]> {
        self.bounds.array_windows().map(|&[start, end]| &self.inputs[start as usize..end as usize])
    }

    #[inline(always)]
    fn list_inputs(&mut self, cpu: impl Cpu, layers: &Layers) {
        let mut inputs = Inputs::NONE;
        self.inputs.clear();
        self.bounds.clear();
        self.bounds.push(0);
        for record in &self.records {
            let view = |side| layers.layout.view(side, record.king(side));
            let views = [view(Color::White), view(Color::Black)];
            inputs.list(cpu, &Sight::of(cpu, record.board()), &Sight::EMPTY, views);
            let swap = 16 * record.turn().index() as u32;
            let turned = |&both| cast::<_, [u16; 2]>(cast::<_, u32>(both).rotate_left(swap));
            self.inputs.extend(inputs.numbers().iter().map(turned));
            self.bounds.push(self.inputs.len() as u32);
        }
    }

    /// Works out the totals and, if there is room for `slopes`, those and the gradients.
    #[inline(always)]
    pub fn run(&mut self, cpu: impl Cpu, layers: &Layers, mut slopes: Option<Slopes<'_>>) {
        let this = &mut *self;
        enter!(cpu, this.list_inputs(cpu, layers));
        let (width, bucket) = (layers.sparse.width, self.bucket());
        let (mut work, mut pass) = (Work::new(width), Pass::zeroed());
        self.gradients = layers.dense.each_ref().map(super::Dense::no_gradients);
        self.totals = Totals { firings: vec![0; width / 2], ..Totals::default() };
        for (block, records) in self.records.chunks(BLOCK).enumerate() {
            let first_view = 2 * BLOCK * block;
            let (bounds, inputs, room) = (&self.bounds[BLOCK * block..], &self.inputs, &mut work);
            enter!(cpu, room.forward(cpu, layers, inputs, &bounds[..=records.len()]));
            let outputs = pass.forward(cpu, &layers.dense, bucket, &work.products);
            let mut by_output = [0.0; BLOCK];
            for (sample, record) in records.iter().enumerate() {
                let miss = Miss::of(outputs[sample], record, layers.result_weight);
                self.totals.loss += f64::from(miss.loss);
                self.totals.objective += f64::from(miss.objective);
                by_output[sample] = miss.slope;
            }
            let Some(slopes) = &mut slopes else {
                work.count_products(records.len(), &mut self.totals);
                continue;
            };
            let by_first = pass.backward(
                cpu,
                (&layers.dense, bucket),
                &work.products,
                by_output,
                &mut self.gradients,
            );
            work.products.fill([Floats([THRIFT / width as f32; LANES]); BLOCK]);
            layers.dense[0].backward(cpu, bucket, &by_first, &mut work.products);
            let (work, views) = (&mut work, first_view..first_view + 2 * records.len());
            self.totals.energy += f64::from(enter!(cpu, work.backward(views, slopes)));
        }
    }
}

/// A block of samples between the first layer and the head.
struct Work {
    /// A row for each view.
    sums: Vec<Lanes>,
    /// The products of the side to move and then of the other; on the way back, their slopes.
    products: Vec<Block>,
    /// One view's slopes by its products, and by its sums.
    by_products: Vec<Floats>,
    row: Vec<i8>,
}

impl Work {
    fn new(width: usize) -> Self {
        Self {
            sums: vec![Lanes::zeroed(); 2 * BLOCK * width / Lanes::COUNT],
            products: vec![Block::zeroed(); width / LANES],
            by_products: vec![Floats::zeroed(); width / 2 / LANES],
            row: vec![0; width],
        }
    }

    #[inline(always)]
    fn forward(&mut self, cpu: impl Cpu, layers: &Layers, inputs: &[[u16; 2]], bounds: &[u32]) {
        let (lines, groups) = (self.sums.len() / (2 * BLOCK), self.products.len() / 2);
        for (&[start, end], sums) in bounds.array_windows().zip(self.sums.chunks_mut(2 * lines)) {
            layers.sparse.forward(cpu, &inputs[start as usize..end as usize], sums);
        }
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

    fn count_products(&self, samples: usize, totals: &mut Totals) {
        let (width, pairs) = (self.products.len() * LANES, totals.firings.len());
        for (group, block) in self.products.iter().enumerate() {
            for (n, &product) in cast_slice::<_, f32>(&block[..samples]).iter().enumerate() {
                totals.firings[(group * LANES + n % LANES) % pairs] += u32::from(product > 0.0);
                totals.objective += f64::from(THRIFT * product / width as f32);
            }
        }
    }

    /// Stores the slopes by the sums of `views`, and returns the sum of their squares.
    #[inline(always)]
    fn backward(&mut self, views: std::ops::Range<usize>, slopes: &mut Slopes<'_>) -> f32 {
        let Self { sums, products, by_products, row } = self;
        let (width, groups) = (row.len(), by_products.len());
        let scale = f32::from(ACTIVATION_ONE) / (PRODUCT_ONE * PRODUCT_ONE * slopes.unit);
        let mut energy = 0.0;
        for ((n, view), sums) in views.enumerate().zip(cast_slice::<_, i16>(sums).chunks(width)) {
            for (slopes, block) in by_products.iter_mut().zip(&products[n % 2 * groups..]) {
                *slopes = block[n / 2 % BLOCK];
            }
            let dither = 0.999 * (slopes.random.f32() - 0.5);
            let ((left, right), halves) = (sums.split_at(width / 2), row.split_at_mut(width / 2));
            for (half, own, other) in [(halves.0, left, right), (halves.1, right, left)] {
                let factors = cast_slice::<_, f32>(by_products).iter().zip(own).zip(other);
                for (slope, ((&by_product, &own), &other)) in half.iter_mut().zip(factors) {
                    let exact = by_product * scale * f32::from(by_factor(own, other));
                    *slope = nearest(limited(exact, -127.0, 127.0) + dither) as i8;
                }
            }
            energy += row.iter().map(|&slope| i32::from(slope).pow(2)).sum::<i32>() as f32;
            for (strip, &piece) in slopes.strips.iter_mut().zip(row.as_chunks().0) {
                strip[view] = piece;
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
