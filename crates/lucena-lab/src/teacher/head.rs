//! The teacher's dense layers.

use bytemuck::{Zeroable, cast};
use lucena_cpu::{Cpu, Lanes, each};

/// The neurons in each of the two hidden layers.
pub const HIDDEN: usize = 32;

/// The dense layers of one bucket.
pub struct Head {
    pub first: Dense,
    pub second: Dense,
    pub last_weights: [i8; 4 * HIDDEN],
    pub last_bias: i32,
}

pub struct Dense {
    pub biases: [i32; HIDDEN],
    /// For each four inputs, their weights in every neuron.
    pub weights: Vec<[Lanes; 2]>,
}

impl Dense {
    #[inline(always)]
    fn sums<C: Cpu>(&self, cpu: C, inputs: &[u8]) -> [i32; HIDDEN] {
        // Separate sums keep each multiplication from waiting for the one before.
        let mut sums: [[C::Vector; 2]; 2] = [cast(self.biases), Zeroable::zeroed()];
        let eights = inputs.as_chunks::<4>().0.as_chunks::<2>().0;
        for (fours, weights) in eights.iter().zip(self.weights.as_chunks::<2>().0) {
            for part in 0..2 {
                let four = u32::from_le_bytes(fours[part]);
                for half in 0..2 {
                    sums[part][half] =
                        cpu.dot_i8(sums[part][half], four, cast(weights[part][half]));
                }
            }
        }
        cast([cpu.add_i32(sums[0][0], sums[1][0]), cpu.add_i32(sums[0][1], sums[1][1])])
    }
}

/// The squares of `sums` and then the sums themselves, scaled down by `bits` and clipped.
#[inline(always)]
fn activate(sums: [i32; HIDDEN], bits: u32) -> [u8; 2 * HIDDEN] {
    let square = |sum: i32| (sum.clamp(-32_767, 32_767).pow(2) >> (2 * bits + 7)).min(127) as u8;
    let squares: [u8; HIDDEN] = each(|i| square(sums[i]));
    cast([squares, each(|i| (sums[i] >> bits).clamp(0, 127) as u8)])
}

impl Head {
    #[inline(always)]
    pub fn output(&self, cpu: impl Cpu, products: &[u8]) -> i64 {
        let first = self.first.sums(cpu, products);
        let lower = activate(first, 7);
        let upper = activate(self.second.sums(cpu, &lower), 6);
        let values: [u8; 4 * HIDDEN] = cast([lower, upper]);
        let terms = values.iter().zip(&self.last_weights);
        let sum: i32 = terms.map(|(&value, &weight)| i32::from(value) * i32::from(weight)).sum();
        // The first layer's last two neurons also reach the output unclipped.
        let skipped = i64::from(first[HIDDEN - 2]) - i64::from(first[HIDDEN - 1]);
        i64::from(sum) + i64::from(self.last_bias) + skipped
    }
}
