//! [`Simd`] in 512-bit registers.

#[allow(clippy::wildcard_imports)]
use core::arch::x86_64::*;

use bytemuck::cast;

use super::Avx512;
use crate::{Bytes, Portable, Simd, each};

/// Evaluates an expression that needs the extensions.
macro_rules! proven {
    ($result:expr) => {
        // SAFETY: an `Avx512` exists only where F and BW were detected.
        unsafe { $result }
    };
}

impl<const ICE_LAKE: bool> Simd for Avx512<ICE_LAKE> {
    type Vector = __m512i;

    const VECTORS_HELD: usize = 24;
    const LISTS_BITS_AT_ONCE: bool = ICE_LAKE;

    #[inline(always)]
    fn widen(self, bytes: &Bytes) -> __m512i {
        proven!(_mm512_cvtepi8_epi16(cast(*bytes)))
    }

    #[inline(always)]
    fn add_i16(self, a: __m512i, b: __m512i) -> __m512i {
        proven!(_mm512_add_epi16(a, b))
    }

    #[inline(always)]
    fn sub_i16(self, a: __m512i, b: __m512i) -> __m512i {
        proven!(_mm512_sub_epi16(a, b))
    }

    #[inline(always)]
    fn add_i32(self, a: __m512i, b: __m512i) -> __m512i {
        proven!(_mm512_add_epi32(a, b))
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        proven!(_mm512_and_si512(a, b))
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        proven!(_mm512_or_si512(a, b))
    }

    #[inline(always)]
    fn rotate_u64(self, values: __m512i, counts: [u64; 8]) -> __m512i {
        proven!(_mm512_rolv_epi64(values, cast(counts)))
    }

    #[inline(always)]
    fn clipped_products(self, [a, b]: [__m512i; 2], [c, d]: [__m512i; 2]) -> __m512i {
        proven!({
            let (floor, ceiling) = (_mm512_setzero_si512(), _mm512_set1_epi16(127));
            let a = _mm512_slli_epi16::<8>(_mm512_min_epi16(_mm512_max_epi16(a, floor), ceiling));
            let b = _mm512_slli_epi16::<8>(_mm512_min_epi16(_mm512_max_epi16(b, floor), ceiling));
            // The right factor needs no floor, since packing makes a negative product zero.
            // This multiplication shifts right by 16, so the factors are shifted left by 8 and 1.
            let (c, d) = (_mm512_min_epi16(c, ceiling), _mm512_min_epi16(d, ceiling));
            let low = _mm512_mulhi_epi16(a, _mm512_adds_epi16(c, c));
            let high = _mm512_mulhi_epi16(b, _mm512_adds_epi16(d, d));
            // Packing interleaves its operands by eights.
            let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
            _mm512_permutexvar_epi64(order, _mm512_packus_epi16(low, high))
        })
    }

    #[inline(always)]
    fn nonzero_i32(self, values: __m512i) -> u16 {
        proven!(_mm512_test_epi32_mask(values, values))
    }

    #[inline(always)]
    fn dot_i8(self, sums: __m512i, four: u32, weights: __m512i) -> __m512i {
        let values = self.splat_i32(four);
        if !ICE_LAKE {
            // Values below 128 keep the pairs from saturating.
            let pairs = proven!(_mm512_maddubs_epi16(values, weights));
            return self.dot_i16(sums, pairs, self.splat_i32(0x0001_0001));
        }
        // SAFETY: an `Avx512<true>` exists only where VNNI was detected.
        unsafe { _mm512_dpbusd_epi32(sums, values, weights) }
    }

    #[inline(always)]
    fn dot_i16(self, sums: __m512i, values: __m512i, weights: __m512i) -> __m512i {
        if !ICE_LAKE {
            return self.add_i32(sums, proven!(_mm512_madd_epi16(values, weights)));
        }
        // SAFETY: an `Avx512<true>` exists only where VNNI was detected.
        unsafe { _mm512_dpwssd_epi32(sums, values, weights) }
    }

    #[inline(always)]
    fn scale_add_f32(self, sums: __m512i, factor: f32, values: __m512i) -> __m512i {
        cast(proven!(_mm512_fmadd_ps(_mm512_set1_ps(factor), cast(values), cast(sums))))
    }

    #[inline(always)]
    fn splat_i32(self, value: u32) -> __m512i {
        proven!(_mm512_set1_epi32(value as i32))
    }

    #[inline(always)]
    fn list_bits(self, bits: u64, first: u8, list: &mut [u8; 64]) {
        if !ICE_LAKE {
            return Portable.list_bits(bits, first, list);
        }
        let numbers: [u8; 64] = each(|bit| first.wrapping_add(bit as u8));
        // SAFETY: an `Avx512<true>` exists only where VBMI2 was detected.
        *list = cast(unsafe { _mm512_maskz_compress_epi8(bits, cast(numbers)) });
    }
}
