//! 64-bit Arm, where NEON needs no detecting.

#[allow(clippy::wildcard_imports)]
use core::arch::{aarch64::*, asm};

use bytemuck::{cast, cast_slice};

use crate::{Bytes, Cpu, Lanes, Simd, each};

/// The vector instructions of every 64-bit Arm processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon;

impl Cpu for Neon {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn clipped_square_dot(self, values: &[Lanes], weights: &[Lanes], ceiling: i16) -> i32 {
        let [values, weights] = [values, weights].map(cast_slice::<_, [int16x8_t; 4]>);
        // SAFETY: NEON is part of this architecture.
        unsafe {
            let (floor, ceiling) = (vdupq_n_s16(0), vdupq_n_s16(ceiling));
            // Separate sums keep each multiplication from waiting for the one before.
            let mut sums = [vdupq_n_s32(0); 4];
            for (values, weights) in values.iter().zip(weights) {
                for part in 0..4 {
                    let clipped = vminq_s16(vmaxq_s16(values[part], floor), ceiling);
                    let weighted = vmulq_s16(clipped, weights[part]);
                    let low = vmlal_s16(sums[part], vget_low_s16(weighted), vget_low_s16(clipped));
                    sums[part] = vmlal_high_s16(low, weighted, clipped);
                }
            }
            vaddvq_s32(vaddq_s32(vaddq_s32(sums[0], sums[1]), vaddq_s32(sums[2], sums[3])))
        }
    }
}

/// Evaluates an expression for each quarter of the vectors.
macro_rules! quarters {
    (|$quarter:ident| $result:expr) => {
        // SAFETY: NEON is part of this architecture.
        each::<_, 4>(|$quarter| unsafe { $result })
    };
}

impl Simd for Neon {
    type Vector = [int16x8_t; 4];

    const VECTORS_HELD: usize = 4;

    #[inline(always)]
    fn widen(self, bytes: &Bytes) -> Self::Vector {
        let bytes = bytes.as_chunks::<8>().0;
        quarters!(|i| vmovl_s8(cast(bytes[i])))
    }

    #[inline(always)]
    fn add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(|i| vaddq_s16(a[i], b[i]))
    }

    #[inline(always)]
    fn sub_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(|i| vsubq_s16(a[i], b[i]))
    }

    #[inline(always)]
    fn add_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(|i| cast(vaddq_s32(cast(a[i]), cast(b[i]))))
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(|i| vandq_s16(a[i], b[i]))
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        quarters!(|i| vorrq_s16(a[i], b[i]))
    }

    #[inline(always)]
    fn rotate_u64(self, values: Self::Vector, counts: [u64; 8]) -> Self::Vector {
        let counts: [int64x2_t; 4] = cast(counts);
        quarters!(|i| {
            // A negative count shifts right.
            let (values, rest) = (cast(values[i]), vsubq_s64(counts[i], vdupq_n_s64(64)));
            cast(vorrq_u64(vshlq_u64(values, counts[i]), vshlq_u64(values, rest)))
        })
    }

    #[inline(always)]
    fn clipped_products(self, left: [Self::Vector; 2], right: [Self::Vector; 2]) -> Self::Vector {
        let (left, right): ([[int16x8_t; 2]; 4], [[int16x8_t; 2]; 4]) = (cast(left), cast(right));
        quarters!(|i| {
            // Narrowing with saturation clips from above.
            let clip = |[low, high]: [int16x8_t; 2]| {
                vmaxq_s8(vqmovn_high_s16(vqmovn_s16(low), high), vdupq_n_s8(0))
            };
            let (a, b) = (clip(left[i]), clip(right[i]));
            let low = vshrn_n_s16::<7>(vmull_s8(vget_low_s8(a), vget_low_s8(b)));
            cast(vshrn_high_n_s16::<7>(low, vmull_high_s8(a, b)))
        })
    }

    #[inline(always)]
    fn nonzero_i32(self, values: Self::Vector) -> u16 {
        let [a, b, c, d] = quarters!(|i| {
            let is_nonzero = vtstq_u32(cast(values[i]), cast(values[i]));
            vaddvq_u32(vandq_u32(is_nonzero, cast([1_u32, 2, 4, 8])))
        });
        (a | b << 4 | c << 8 | d << 12) as u16
    }

    #[inline(always)]
    fn dot_i8(self, sums: Self::Vector, four: u32, weights: Self::Vector) -> Self::Vector {
        quarters!(|i| {
            let (values, weights): (int8x16_t, int8x16_t) =
                (cast(vdupq_n_u32(four)), cast(weights[i]));
            let low = vmull_s8(vget_low_s8(values), vget_low_s8(weights));
            // Values below 128 keep the pairs within 16 bits.
            let pairs = vpaddq_s16(low, vmull_high_s8(values, weights));
            cast(vpadalq_s16(cast(sums[i]), pairs))
        })
    }

    #[inline(always)]
    fn dot_i16(
        self,
        sums: Self::Vector,
        values: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector {
        let dots = quarters!(|i| {
            let low = vmull_s16(vget_low_s16(values[i]), vget_low_s16(weights[i]));
            cast(vpaddq_s32(low, vmull_high_s16(values[i], weights[i])))
        });
        self.add_i32(sums, dots)
    }

    #[inline(always)]
    fn splat_i32(self, value: u32) -> Self::Vector {
        quarters!(|_i| cast(vdupq_n_u32(value)))
    }
}

#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    // SAFETY: a prefetch changes nothing that a program can see.
    unsafe {
        asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
}
