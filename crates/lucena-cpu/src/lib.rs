//! One binary that is fast everywhere, and the `unsafe` code that this takes.
//!
//! A value of a type that implements [`Cpu`] is proof that the processor has some instructions.
//! Hot code is generic over that type and marked `#[inline(always)]`. [`dispatch!`] picks the
//! type once, and [`enter!`] compiles everything inlined into it for those instructions.
//!
//! This crate serves Lucena's other crates and promises no stable interface.

#![no_std]
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod arm;
mod rows;
mod simd;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, Zeroable};

pub use self::{
    rows::{Line, RowChanges},
    simd::{Bytes, Simd, each},
};

/// One cache line of 16-bit integers: the unit that vector kernels work in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [i16; Lanes::COUNT]);

impl Lanes {
    /// How many integers there are in a line.
    pub const COUNT: usize = 32;
}

/// A set of instructions that this processor is known to have.
pub trait Cpu: Simd {
    /// Runs `work` in a function compiled for this instruction set. See [`enter!`].
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// PEXT and PDEP, where the processor has them and they are fast.
    #[inline(always)]
    fn bit_shuffler(self) -> Option<BitShuffler> {
        None
    }

    /// The sum of `clamp(value, 0, ceiling)² × weight`. Each `ceiling × weight` must fit 16 bits.
    #[inline(always)]
    fn clipped_square_dot(self, values: &[Lanes], weights: &[Lanes], ceiling: i16) -> i32 {
        let (values, weights): (&[i16], &[i16]) =
            (bytemuck::cast_slice(values), bytemuck::cast_slice(weights));
        values.iter().zip(weights).fold(0, |sum: i32, (&value, &weight)| {
            let clipped = value.min(ceiling).max(0);
            sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
        })
    }
}

/// Only what the compilation target guarantees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(target_arch = "aarch64")]
pub use arm::Neon;
#[cfg(target_feature = "simd128")]
pub use wasm::Simd128;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512, BitShuffler};

/// PEXT and PDEP, which this architecture lacks.
#[cfg(not(target_arch = "x86_64"))]
#[derive(Clone, Copy, Debug)]
pub enum BitShuffler {}

#[cfg(not(target_arch = "x86_64"))]
#[allow(missing_docs)]
impl BitShuffler {
    pub fn extract(self, _value: u64, _mask: u64) -> u64 {
        match self {}
    }

    pub fn deposit(self, _value: u64, _mask: u64) -> u64 {
        match self {}
    }
}

/// A [`Cpu`] chosen at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// Any processor.
    Portable(Portable),
    /// AMD before Zen 3, where PEXT is microcoded.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2<false>),
    /// Intel since Haswell, and Zen 3.
    #[cfg(target_arch = "x86_64")]
    Avx2Pext(Avx2<true>),
    /// Skylake and Cascade Lake servers.
    #[cfg(target_arch = "x86_64")]
    Avx512Skylake(Avx512<false>),
    /// Intel servers since Ice Lake, and AMD since Zen 4.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512<true>),
    /// Every 64-bit Arm processor.
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    /// Browsers and Node.
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

impl Path {
    /// Every path of this build that this processor runs well, slowest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(not(target_feature = "simd128"))]
        let paths = [Self::Portable(Portable)].into_iter();
        #[cfg(target_arch = "x86_64")]
        let paths = paths.chain(x86::available().iter().copied());
        #[cfg(target_arch = "aarch64")]
        let paths = paths.chain([Self::Neon(Neon)]);
        #[cfg(target_feature = "simd128")]
        let paths = [Self::Simd128(Simd128)].into_iter();
        paths.filter(|path| ONLY_PATH.is_none_or(|only| path.name() == only))
    }

    /// The fastest path on this processor.
    ///
    /// # Panics
    /// If the build was limited to a path that this processor lacks.
    #[inline]
    pub fn best() -> Self {
        Self::available().last().expect("LUCENA_CPU named a path that this processor lacks")
    }

    /// A name to show to people.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2Pext(_) => "avx2-pext",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Skylake(_) => "avx512-skylake",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => "simd128",
        }
    }
}

/// Compiling the search once for each path is most of a build's time, so a developer can ask for
/// one path alone.
const ONLY_PATH: Option<&str> = option_env!("LUCENA_CPU");

/// Whether this build has the path with this [name](Path::name).
pub const fn is_compiled(name: &str) -> bool {
    match ONLY_PATH {
        Some(only) => only.eq_ignore_ascii_case(name),
        None => true,
    }
}

/// Evaluates an expression in a function of its own, compiled for a [`Cpu`].
#[macro_export]
macro_rules! enter {
    ($cpu:expr, $work:expr) => {
        $crate::Cpu::enter(
            $cpu,
            #[inline(always)]
            move || $work,
        )
    };
}

/// Compiles an expression for every [`Cpu`], and evaluates it for the one that a [`Path`] names.
#[macro_export]
macro_rules! dispatch {
    ($path:expr, |$cpu:ident| $work:expr) => {
        match $path {
            $crate::Path::Portable($cpu) if const { $crate::is_compiled("portable") } => {
                $crate::enter!($cpu, $work)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::Path::Avx2($cpu) if const { $crate::is_compiled("avx2") } => {
                $crate::enter!($cpu, $work)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::Path::Avx2Pext($cpu) if const { $crate::is_compiled("avx2-pext") } => {
                $crate::enter!($cpu, $work)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::Path::Avx512Skylake($cpu) if const { $crate::is_compiled("avx512-skylake") } => {
                $crate::enter!($cpu, $work)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::Path::Avx512($cpu) if const { $crate::is_compiled("avx512") } => {
                $crate::enter!($cpu, $work)
            }
            #[cfg(target_arch = "aarch64")]
            $crate::Path::Neon($cpu) if const { $crate::is_compiled("neon") } => {
                $crate::enter!($cpu, $work)
            }
            // The whole module is compiled for it, and what is entered cannot be suspended.
            #[cfg(target_feature = "simd128")]
            $crate::Path::Simd128($cpu) => $work,
            _ => unreachable!("the path is not part of this build"),
        }
    };
}

/// Starts loading `value` into the cache.
#[inline(always)]
#[allow(unused_variables, reason = "some processors have no such instruction")]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "aarch64")]
    arm::prefetch(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing that a program can see.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast());
    }
}

/// Asks Linux for huge pages behind memory not yet touched, which spares address translations.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn advise_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        if let Some(length) = size_of_val(memory).checked_sub(skipped) {
            // SAFETY: the range lies within `memory`, and this advice leaves its contents alone.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_computes_the_same_dot_product() {
        let lanes = |line: usize, step: usize, span: usize| {
            Lanes(core::array::from_fn(|i| {
                ((line * 32 + i) * step % span) as i16 - span as i16 / 2
            }))
        };
        let values: [Lanes; 6] = core::array::from_fn(|line| lanes(line, 37, 801));
        let weights: [Lanes; 6] = core::array::from_fn(|line| lanes(line, 53, 255));
        let pairs = values.iter().zip(&weights).flat_map(|(v, w)| v.0.into_iter().zip(w.0));
        let expected: i32 =
            pairs.map(|(v, w)| i32::from(v.clamp(0, 255)).pow(2) * i32::from(w)).sum();
        for path in Path::available() {
            let sum = dispatch!(path, |cpu| cpu.clipped_square_dot(&values, &weights, 255));
            assert_eq!(sum, expected, "{}", path.name());
        }
    }
}
