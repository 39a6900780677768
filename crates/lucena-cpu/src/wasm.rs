//! WebAssembly with 128-bit vectors, which is chosen when compiling.

#[allow(clippy::wildcard_imports)]
use core::arch::wasm32::*;

use bytemuck::cast;

use crate::{Bytes, Cpu, Simd, each};

/// The vector instructions of every browser since 2023.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

impl Cpu for Simd128 {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl Simd for Simd128 {
    type Vector = [v128; 4];

    const VECTORS_HELD: usize = 2;

    #[inline(always)]
    fn widen(self, bytes: &Bytes) -> Self::Vector {
        let eights = bytes.as_chunks::<8>().0;
        // SAFETY: each pointer is to eight bytes, which need no alignment.
        each(|i| unsafe { i16x8_load_extend_i8x8(eights[i].as_ptr()) })
    }

    #[inline(always)]
    fn add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each(|i| i16x8_add(a[i], b[i]))
    }

    #[inline(always)]
    fn sub_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each(|i| i16x8_sub(a[i], b[i]))
    }

    #[inline(always)]
    fn add_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each(|i| i32x4_add(a[i], b[i]))
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each(|i| v128_and(a[i], b[i]))
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each(|i| v128_or(a[i], b[i]))
    }

    #[inline(always)]
    fn rotate_u64(self, values: Self::Vector, counts: [u64; 8]) -> Self::Vector {
        // A vector's lanes can only be shifted alike.
        let values: [u64; 8] = cast(values);
        cast::<[u64; 8], _>(each(|i| values[i].rotate_left(counts[i] as u32)))
    }

    #[inline(always)]
    fn clipped_products(self, left: [Self::Vector; 2], right: [Self::Vector; 2]) -> Self::Vector {
        let (left, right): ([v128; 8], [v128; 8]) = (cast(left), cast(right));
        let clip = |values| i16x8_min(i16x8_max(values, i16x8_splat(0)), i16x8_splat(127));
        let product = |i: usize| u16x8_shr(i16x8_mul(clip(left[i]), clip(right[i])), 7);
        each(|i| u8x16_narrow_i16x8(product(2 * i), product(2 * i + 1)))
    }

    #[inline(always)]
    fn nonzero_i32(self, [a, b, c, d]: Self::Vector) -> u16 {
        // Narrowing saturates, so nothing becomes zero.
        let bytes = i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d));
        !i8x16_bitmask(i8x16_eq(bytes, i8x16_splat(0)))
    }

    #[inline(always)]
    fn dot_i8(self, sums: Self::Vector, four: u32, weights: Self::Vector) -> Self::Vector {
        // As 16-bit integers, the even weights are the low bytes and the odd ones the high.
        let (even, odd) = (u32x4_splat(four & 0x00ff_00ff), u32x4_splat(four >> 8 & 0x00ff_00ff));
        each(|i| {
            let evens = i32x4_dot_i16x8(even, i16x8_shr(i16x8_shl(weights[i], 8), 8));
            i32x4_add(sums[i], i32x4_add(evens, i32x4_dot_i16x8(odd, i16x8_shr(weights[i], 8))))
        })
    }

    #[inline(always)]
    fn dot_i16(
        self,
        sums: Self::Vector,
        values: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector {
        each(|i| i32x4_add(sums[i], i32x4_dot_i16x8(values[i], weights[i])))
    }

    #[inline(always)]
    fn splat_i32(self, value: u32) -> Self::Vector {
        [u32x4_splat(value); 4]
    }
}
