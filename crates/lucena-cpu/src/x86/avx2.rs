//! [`Simd`] in pairs of 256-bit registers.

#[allow(clippy::wildcard_imports)]
use core::arch::x86_64::*;

use bytemuck::cast;

use super::Avx2;
use crate::{Bytes, Simd};

/// Evaluates an expression for each half of the vectors.
macro_rules! halves {
    (|$half:ident| $result:expr) => {
        [halves!(@one $half, 0, $result), halves!(@one $half, 1, $result)]
    };
    (@one $half:ident, $index:literal, $result:expr) => {{
        let $half = $index;
        // SAFETY: an `Avx2` exists only where AVX2 and FMA were detected.
        unsafe { $result }
    }};
}

impl<const PEXT: bool> Simd for Avx2<PEXT> {
    type Vector = [__m256i; 2];

    const VECTORS_HELD: usize = 4;

    #[inline(always)]
    fn widen(self, bytes: &Bytes) -> Self::Vector {
        let bytes = bytes.as_chunks::<16>().0;
        halves!(|i| _mm256_cvtepi8_epi16(cast(bytes[i])))
    }

    #[inline(always)]
    fn add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(|i| _mm256_add_epi16(a[i], b[i]))
    }

    #[inline(always)]
    fn sub_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(|i| _mm256_sub_epi16(a[i], b[i]))
    }

    #[inline(always)]
    fn add_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(|i| _mm256_add_epi32(a[i], b[i]))
    }

    #[inline(always)]
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(|i| _mm256_and_si256(a[i], b[i]))
    }

    #[inline(always)]
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        halves!(|i| _mm256_or_si256(a[i], b[i]))
    }

    #[inline(always)]
    fn rotate_u64(self, values: Self::Vector, counts: [u64; 8]) -> Self::Vector {
        let counts: Self::Vector = cast(counts);
        halves!(|i| {
            let rest = _mm256_sub_epi64(_mm256_set1_epi64x(64), counts[i]);
            _mm256_or_si256(
                _mm256_sllv_epi64(values[i], counts[i]),
                _mm256_srlv_epi64(values[i], rest),
            )
        })
    }

    #[inline(always)]
    fn clipped_products(self, left: [Self::Vector; 2], right: [Self::Vector; 2]) -> Self::Vector {
        halves!(|i| {
            let (floor, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(127));
            let [a, b] = [left[i][0], left[i][1]];
            let a = _mm256_min_epi16(_mm256_max_epi16(a, floor), ceiling);
            let b = _mm256_min_epi16(_mm256_max_epi16(b, floor), ceiling);
            let c = _mm256_min_epi16(_mm256_max_epi16(right[i][0], floor), ceiling);
            let d = _mm256_min_epi16(_mm256_max_epi16(right[i][1], floor), ceiling);
            let low = _mm256_srli_epi16::<7>(_mm256_mullo_epi16(a, c));
            let high = _mm256_srli_epi16::<7>(_mm256_mullo_epi16(b, d));
            // Packing interleaves its operands by eights.
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(low, high))
        })
    }

    #[inline(always)]
    fn nonzero_i32(self, values: Self::Vector) -> u16 {
        let [low, high] = halves!(|i| {
            let zeros = _mm256_cmpeq_epi32(values[i], _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zeros))
        });
        !(low | high << 8) as u16
    }

    #[inline(always)]
    fn dot_i8(self, sums: Self::Vector, four: u32, weights: Self::Vector) -> Self::Vector {
        // Values below 128 keep the pairs from saturating.
        let pairs = halves!(|i| _mm256_maddubs_epi16(_mm256_set1_epi32(four as i32), weights[i]));
        self.dot_i16(sums, pairs, self.splat_i32(0x0001_0001))
    }

    #[inline(always)]
    fn dot_i16(
        self,
        sums: Self::Vector,
        values: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector {
        self.add_i32(sums, halves!(|i| _mm256_madd_epi16(values[i], weights[i])))
    }

    #[inline(always)]
    fn scale_add_f32(self, sums: Self::Vector, factor: f32, values: Self::Vector) -> Self::Vector {
        halves!(|i| cast(_mm256_fmadd_ps(_mm256_set1_ps(factor), cast(values[i]), cast(sums[i]))))
    }

    #[inline(always)]
    fn splat_i32(self, value: u32) -> Self::Vector {
        halves!(|_i| _mm256_set1_epi32(value as i32))
    }
}
