//! From the first layer's sums to a score.
//!
//! The two halves of each side's sum are clipped and multiplied pairwise. The products feed
//! [`FIRST`] neurons. Those, clipped and squared, feed [`SECOND`] more, and the output sees them all.

use bytemuck::{Pod, Zeroable, cast, cast_ref};
use lucena_cpu::{Cpu, Lanes, each};

use super::file::Layer;

/// The neurons of the first dense layer.
pub const FIRST: usize = 16;
/// The neurons of the second.
pub const SECOND: usize = 32;
/// How far from zero a neuron of the first dense layer can be when it goes straight to the output.
pub const PASSED_LIMIT: i32 = 8;
/// What the output sees: the first layer clipped and squared, the second, and the first again.
pub const LAST: usize = 3 * FIRST + SECOND;

/// After the first dense layer, 1.0 has this many bits, in weights and in activations.
pub const ONE_BITS: u32 = 10;
/// And in that layer's sums, this many.
pub const FIRST_SUM_BITS: u32 = 13;
const ONE: i32 = 1 << ONE_BITS;

/// How many vectors of products are worked on at a time: a `u128` has a bit for each four of them.
const SPAN: usize = 8;
/// A block of four products that is always zero, to pad a list with.
const ZERO_BLOCK: u8 = 16 * SPAN as u8;

/// Room for a span of products, and for the list of its blocks that are not zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Products {
    vectors: [Lanes; 16],
    live: [u8; 256],
}

/// The dense layers for one output bucket, laid out for vectors.
pub struct Head {
    first_biases: Lanes,
    /// For each block of four products, their weights in every neuron. Zeros follow, so that any
    /// byte numbers a block of any span.
    first_weights: Vec<Lanes>,
    second_biases: [Lanes; 2],
    /// For each two inputs, their weights in every neuron.
    second_weights: [[Lanes; 2]; FIRST],
    last_bias: i32,
    last_weights: [Lanes; 3],
}

impl Head {
    pub fn new([first, second, last]: &[Layer; 3], bucket: usize) -> Self {
        let block = |block: usize| {
            cast::<[i8; 64], _>(each(|n| first.weights_of(bucket, n / 4)[4 * block + n % 4] as i8))
        };
        let pair = |pair: usize| {
            cast::<[i16; 64], _>(each(|n| second.weights_of(bucket, n / 2)[2 * pair + n % 2]))
        };
        let mut first_weights: Vec<Lanes> = (0..first.shape.inputs / 4).map(block).collect();
        first_weights.resize(first_weights.len() + 256, Lanes::zeroed());
        let last_weights: [i16; 96] = each(|n| *last.weights_of(bucket, 0).get(n).unwrap_or(&0));
        Self {
            first_biases: cast::<[i32; FIRST], _>(each(|n| first.bias_of(bucket, n))),
            first_weights,
            second_biases: cast::<[i32; SECOND], _>(each(|n| second.bias_of(bucket, n))),
            second_weights: each(pair),
            last_bias: last.bias_of(bucket, 0),
            last_weights: cast(last_weights),
        }
    }

    /// The score, given the sums of the side to move and of the other.
    #[inline(always)]
    pub fn score<C: Cpu>(
        &self,
        cpu: C,
        sums: [&[Lanes]; 2],
        room: &mut Products,
        scale: i32,
    ) -> i32 {
        let first: [i32; FIRST] = cast(self.first_sums(cpu, sums, room));
        let first: [i32; FIRST] = each(|n| first[n] >> (FIRST_SUM_BITS - ONE_BITS));
        let limit = PASSED_LIMIT * ONE;
        let passed: [i16; FIRST] = each(|n| first[n].clamp(-limit, limit) as i16);
        let clipped: [i16; FIRST] = each(|n| first[n].clamp(0, ONE) as i16);
        let squared: [i16; FIRST] = each(|n| (first[n].clamp(-ONE, ONE).pow(2) >> ONE_BITS) as i16);
        let activations: Lanes = cast([clipped, squared]);

        // Separate sums keep each multiplication from waiting for the one before.
        let mut sums: [[C::Vector; 2]; 2] = [cast(self.second_biases), Zeroable::zeroed()];
        // Each pair is best read back from memory, and the compiler would rather work it out again.
        let pairs: &[u32; FIRST] = cast_ref(std::hint::black_box(&activations));
        for (n, (&pair, weights)) in pairs.iter().zip(&self.second_weights).enumerate() {
            let (values, sums) =
                (cpu.splat_i32(pair), &mut sums[if C::IS_CRAMPED { 0 } else { n % 2 }]);
            *sums = each(|half| cpu.dot_i16(sums[half], values, cast(weights[half])));
        }
        let second: [i32; SECOND] =
            cast::<[_; 2], _>(each(|n| cpu.add_i32(sums[0][n], sums[1][n])));
        let second: [i16; SECOND] = each(|n| (second[n] >> ONE_BITS).clamp(0, ONE) as i16);

        let values: [C::Vector; 3] = [cast(activations), cast(second), cast([passed, [0; FIRST]])];
        let mut sums = C::Vector::zeroed();
        for (values, &weights) in values.into_iter().zip(&self.last_weights) {
            sums = cpu.dot_i16(sums, values, cast(weights));
        }
        let output = cast::<_, [i32; 16]>(sums).into_iter().fold(self.last_bias, i32::wrapping_add);
        (i64::from(output) * i64::from(scale) / (1 << (2 * ONE_BITS))) as i32
    }

    #[inline(always)]
    fn first_sums<C: Cpu>(&self, cpu: C, sides: [&[Lanes]; 2], room: &mut Products) -> C::Vector {
        let mut sums = [C::Vector::zeroed(); 4];
        sums[0] = cast(self.first_biases);
        // A vector of products comes from two lines in each half of a side's sum.
        let [ours, theirs] = [sides[0].as_chunks::<2>().0, sides[1].as_chunks::<2>().0];
        let (vectors, half) = (ours.len(), ours.len() / 2);
        for start in (0..vectors).step_by(SPAN) {
            let mut live = 0_u128;
            for n in (0..SPAN.min(vectors - start)).rev() {
                let at = start + n;
                let (side, at) = if at < half { (ours, at) } else { (theirs, at - half) };
                let products = cpu.clipped_products(cast(side[at]), cast(side[half + at]));
                room.vectors[n] = cast(products);
                live = live << 16 | u128::from(cpu.nonzero_i32(products));
            }
            let weights = self.first_weights[16 * start..].first_chunk().expect("zeros follow");
            room.add_live_blocks(cpu, live, weights, &mut sums);
        }
        cpu.add_i32(cpu.add_i32(sums[0], sums[1]), cpu.add_i32(sums[2], sums[3]))
    }
}

impl Products {
    /// Training makes most products zero, and puts the zeros side by side. Those are skipped.
    #[inline(always)]
    fn add_live_blocks<C: Cpu>(
        &mut self,
        cpu: C,
        live: u128,
        weights: &[Lanes; 256],
        sums: &mut [C::Vector; 4],
    ) {
        let mut count = 0;
        for (first, bits) in [(0, live as u64), (64, (live >> 64) as u64)] {
            if bits == 0 && !C::LISTS_BITS_AT_ONCE {
                continue;
            }
            cpu.list_bits(
                bits,
                first,
                self.live[count..].first_chunk_mut().expect("there is room"),
            );
            count += bits.count_ones() as usize;
        }
        self.live[count..][..8].fill(ZERO_BLOCK);
        let blocks: &[u32; 256] = cast_ref(&self.vectors);
        for eight in &self.live.as_chunks::<8>().0[..count.div_ceil(8)] {
            for (n, &block) in eight.iter().enumerate() {
                let (block, n) = (usize::from(block), if C::IS_CRAMPED { 0 } else { n % 4 });
                sums[n] = cpu.dot_i8(sums[n], blocks[block], cast(weights[block]));
            }
        }
    }
}
