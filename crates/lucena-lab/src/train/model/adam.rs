//! Adam with weight decay, on sixteen weights at a time.

use bytemuck::{Pod, Zeroable};
use lucena_cpu::each;

pub const LANES: usize = 16;

/// A cache line of numbers.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Floats(pub [f32; LANES]);

impl Floats {
    #[inline(always)]
    pub fn from_fn(lane: impl FnMut(usize) -> f32) -> Self {
        Self(each(lane))
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        *self = Self::from_fn(|n| self.0[n] + other.0[n]);
    }
}

/// [`f32::clamp`] in two instructions.
#[inline(always)]
pub fn limited(value: f32, low: f32, high: f32) -> f32 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

/// The nearest integer to a number below 2²². Unlike a cast, this is sure to be vectorised.
#[inline(always)]
pub fn nearest(value: f32) -> i32 {
    const SHIFTER: f32 = 1.5 * (1 << 23) as f32;
    (value + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as i32
}

/// How far one step goes.
#[derive(Clone, Copy)]
pub struct StepSize {
    pub rate: f32,
    /// The share of each weight that is lost, for each unit of the rate.
    pub decay: f32,
}

/// Weights with the running averages of their gradients.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct AdamState {
    pub weights: Floats,
    /// The top 16 bits of the mean, and below them those of the mean square, which needs no sign.
    /// A step's time goes mostly to fetching these.
    moments: [u32; LANES],
}

impl AdamState {
    #[inline(always)]
    pub fn step(&mut self, gradient: Floats, step_size: StepSize) {
        self.decay(step_size);
        let Self { weights, moments } = *self;
        let mean: [f32; LANES] = each(|n| f32::from_bits(moments[n] & 0xffff_0000));
        let square: [f32; LANES] = each(|n| f32::from_bits((moments[n] & 0xffff) << 15));
        // The tiny terms keep the averages of idle weights from becoming slow denormal numbers.
        let mean: [f32; LANES] = each(|n| 0.9 * mean[n] + (0.1 * gradient.0[n] + 1e-20));
        let square: [f32; LANES] =
            each(|n| 0.99 * square[n] + (0.01 * gradient.0[n] * gradient.0[n] + 1e-14));
        self.moments = each(|n| {
            mean[n].to_bits().wrapping_add(0x8000) & 0xffff_0000
                | square[n].to_bits().wrapping_add(0x4000) >> 15
        });
        self.weights = Floats::from_fn(|n| {
            // One over the square root, within 4%.
            let scale = f32::from_bits(0x5f37_642f_u32.wrapping_sub(square[n].to_bits() >> 1));
            weights.0[n] - step_size.rate * mean[n] * scale
        });
    }

    /// A step with no gradient.
    #[inline(always)]
    pub fn decay(&mut self, step_size: StepSize) {
        self.weights =
            Floats::from_fn(|n| self.weights.0[n] * (1.0 - step_size.rate * step_size.decay));
    }

    /// Keeps the sum of these weights and `shared` within ±`limit`, and returns it.
    #[inline(always)]
    pub fn on_top_of(&mut self, shared: Floats, limit: f32) -> Floats {
        let whole = Floats::from_fn(|n| limited(shared.0[n] + self.weights.0[n], -limit, limit));
        self.weights = Floats::from_fn(|n| whole.0[n] - shared.0[n]);
        whole
    }
}

/// Gives the first of some equal runs of `states` the mean of the others, and leaves those the
/// differences from it.
pub fn share_the_mean(states: &mut [AdamState], run: usize) {
    let (shared, members) = states.split_at_mut(run);
    let count = (members.len() / run) as f32;
    for (n, shared) in shared.iter_mut().enumerate() {
        let column = |lane: usize| {
            members[n..].iter().step_by(run).map(move |member| member.weights.0[lane])
        };
        shared.weights = Floats::from_fn(|lane| column(lane).sum::<f32>() / count);
        for member in members[n..].iter_mut().step_by(run) {
            member.weights.add(Floats::from_fn(|lane| -shared.weights.0[lane]));
        }
    }
}
