//! Detection of x86-64 extensions, and the code that needs them.

mod avx2;
mod avx512;

#[allow(clippy::wildcard_imports)]
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering};

use bytemuck::{cast, cast_slice};

use crate::{Cpu, Lanes, Path};

/// Proof of AVX2, FMA, BMI1, BMI2, LZCNT and POPCNT. `PEXT` says whether that instruction is fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2<const PEXT: bool>(());

/// Proof of AVX-512 F, BW, DQ and VL, besides all that [`Avx2`] proves. `ICE_LAKE` says whether
/// that chip's VBMI, VBMI2 and VNNI are there too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512<const ICE_LAKE: bool>(());

/// Proof of PEXT and PDEP.
#[derive(Clone, Copy, Debug)]
pub struct BitShuffler(());

impl BitShuffler {
    /// Gathers the bits of `value` that `mask` selects at the low end.
    #[inline(always)]
    pub fn extract(self, value: u64, mask: u64) -> u64 {
        // SAFETY: `self` exists only where BMI2 was detected.
        unsafe { _pext_u64(value, mask) }
    }

    /// Spreads the low bits of `value` over the bits that `mask` selects.
    #[inline(always)]
    pub fn deposit(self, value: u64, mask: u64) -> u64 {
        // SAFETY: `self` exists only where BMI2 was detected.
        unsafe { _pdep_u64(value, mask) }
    }
}

/// The paths beyond the portable one, slowest first.
#[inline]
pub(crate) fn available() -> &'static [Path] {
    const PATHS: [Path; 4] = [
        Path::Avx2(Avx2(())),
        Path::Avx2Pext(Avx2(())),
        Path::Avx512Skylake(Avx512(())),
        Path::Avx512(Avx512(())),
    ];
    const UNKNOWN: u8 = u8::MAX;
    // CPUID takes microseconds in a virtual machine.
    static SUPPORTED: AtomicU8 = AtomicU8::new(UNKNOWN);

    let mut supported = SUPPORTED.load(Ordering::Relaxed);
    if supported == UNKNOWN {
        supported = count_supported_paths();
        SUPPORTED.store(supported, Ordering::Relaxed);
    }
    &PATHS[..usize::from(supported)]
}

#[cold]
fn count_supported_paths() -> u8 {
    let has = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 == 1);
    let (vendor, basic) = (__cpuid(0), __cpuid(1));
    // SSE3, SSSE3, FMA, SSE4.1, SSE4.2, POPCNT, OSXSAVE, AVX and F16C.
    if vendor.eax < 7 || !has(basic.ecx, &[0, 9, 12, 19, 20, 23, 27, 28, 29]) {
        return 0;
    }
    // SAFETY: OSXSAVE, tested above, says that XGETBV may be used.
    let saved_by_system = unsafe { _xgetbv(0) } as u32;
    let extended = __cpuid_count(7, 0);
    let lzcnt = has(__cpuid(0x8000_0001).ecx, &[5]);
    // BMI1, AVX2 and BMI2.
    if !(lzcnt && has(extended.ebx, &[3, 5, 8]) && has(saved_by_system, &[1, 2])) {
        return 0;
    }
    let amd_design = matches!(&vendor.ebx.to_le_bytes(), b"Auth" | b"Hygo");
    let family = (basic.eax >> 8 & 0xf) + (basic.eax >> 20 & 0xff);
    if amd_design && family < 0x19 {
        return 1;
    }
    // F, DQ, BW and VL.
    if !(has(extended.ebx, &[16, 17, 30, 31]) && has(saved_by_system, &[5, 6, 7])) {
        return 2;
    }
    // VBMI, VBMI2 and VNNI. Chips without them lower their clock for AVX-512, and still gain by it.
    if has(extended.ecx, &[1, 6, 11]) { 4 } else { 3 }
}

impl<const PEXT: bool> Cpu for Avx2<PEXT> {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only where these extensions were detected.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn bit_shuffler(self) -> Option<BitShuffler> {
        PEXT.then_some(BitShuffler(()))
    }

    #[inline(always)]
    fn clipped_square_dot(self, values: &[Lanes], weights: &[Lanes], ceiling: i16) -> i32 {
        // SAFETY: `self` exists only where AVX2 was detected.
        unsafe {
            let (floor, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(ceiling));
            let mut sums = floor;
            for (&value, &weight) in cast_slice(values).iter().zip(cast_slice(weights)) {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(value, floor), ceiling);
                let products = _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped);
                sums = _mm256_add_epi32(sums, products);
            }
            cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
        }
    }
}

impl<const ICE_LAKE: bool> Cpu for Avx512<ICE_LAKE> {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        fn for_skylake<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vnni")]
        fn for_ice_lake<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only where these extensions were detected.
        unsafe { if ICE_LAKE { for_ice_lake(work) } else { for_skylake(work) } }
    }

    #[inline(always)]
    fn bit_shuffler(self) -> Option<BitShuffler> {
        Some(BitShuffler(()))
    }

    #[inline(always)]
    fn clipped_square_dot(self, values: &[Lanes], weights: &[Lanes], ceiling: i16) -> i32 {
        // SAFETY: `self` exists only where AVX-512 F and BW were detected.
        unsafe {
            let (floor, ceiling) = (_mm512_setzero_si512(), _mm512_set1_epi16(ceiling));
            let mut sums = floor;
            for (&value, &weight) in cast_slice(values).iter().zip(cast_slice(weights)) {
                let clipped = _mm512_min_epi16(_mm512_max_epi16(value, floor), ceiling);
                let products = _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped);
                sums = _mm512_add_epi32(sums, products);
            }
            _mm512_reduce_add_epi32(sums)
        }
    }
}
