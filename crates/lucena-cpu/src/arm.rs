//! 64-bit Arm, where NEON needs no detecting.

#[allow(clippy::wildcard_imports)]
use core::arch::{aarch64::*, asm};

use bytemuck::cast_slice;

use crate::{Cpu, Lanes};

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

#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    // SAFETY: a prefetch changes nothing that a program can see.
    unsafe {
        asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
}
