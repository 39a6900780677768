//! The optimiser of the first layer, which has a row of weights for each input.
//!
//! Its gradients are gathered, not scattered. Each input adds up the slopes of the views that have
//! it, which are bytes like the weights, and then takes its step. So threads never share a row.

use std::mem::take;

use bytemuck::Zeroable;
use lucena_cpu::{Path, dispatch, each};
use lucena_engine::training::{
    ACTIVATION_ONE, FIRST_ATTACK, FIRST_PAIR, INPUTS, KING_BUCKETS, Layout,
};
use rayon::prelude::*;

use super::{
    COMMON_RATE,
    adam::{AdamState, Floats, LANES, StepSize, nearest, share_the_mean},
    gather::{STRIP, SparseGradient},
};
use crate::support::Table;

const ONE: f32 = ACTIVATION_ONE as f32;

/// Inputs that mean much the same. They share a row, and each learns only its difference from that,
/// so that the rare ones learn from the common.
#[derive(Clone, Copy)]
struct Family {
    first: usize,
    stride: usize,
    count: usize,
}

impl Family {
    /// A placed piece in every king bucket, an attack on every square, and a pawn pair on every file.
    fn all() -> impl Iterator<Item = Self> {
        const PAIR_SHAPES: usize = (INPUTS - FIRST_PAIR) / 8;
        let placed = (0..Layout::INPUTS_PER_BUCKET).map(|first| Self {
            first,
            stride: Layout::INPUTS_PER_BUCKET,
            count: KING_BUCKETS,
        });
        let attacks = (FIRST_ATTACK..FIRST_PAIR).step_by(64).map(|first| Self {
            first,
            stride: 1,
            count: 64,
        });
        let pairs = (FIRST_PAIR..FIRST_PAIR + PAIR_SHAPES).map(|first| Self {
            first,
            stride: PAIR_SHAPES,
            count: 8,
        });
        placed.chain(attacks).chain(pairs)
    }

    fn inputs(self) -> impl Iterator<Item = usize> {
        (0..self.count).map(move |member| self.first + member * self.stride)
    }
}

/// The exact weights behind the rounded rows. Gradients go to them as if there were no rounding.
pub struct SparseOptimiser {
    /// For each strip and each family, the shared row and then each member's.
    pub states: Table<[AdamState; STRIP / LANES]>,
}

/// A family's part of one strip.
struct Share<'a> {
    family: Family,
    strip: usize,
    states: &'a mut [[AdamState; STRIP / LANES]],
    rounded: Vec<&'a mut [[i8; LANES]]>,
}

impl SparseOptimiser {
    pub fn new(rows: &mut [i8]) -> Self {
        let strips = rows.len() / INPUTS / STRIP;
        let mut optimiser =
            Self { states: Table::zeroed((INPUTS + Family::all().count()) * strips) };
        for Share { states, rounded, .. } in optimiser.shares(rows) {
            let lines = rounded.iter().flat_map(|row| row.iter());
            for (state, line) in states[1..].as_flattened_mut().iter_mut().zip(lines) {
                state.weights = Floats::from_fn(|lane| f32::from(line[lane]) / ONE);
            }
            share_the_mean(states.as_flattened_mut(), STRIP / LANES);
        }
        optimiser
    }

    fn shares<'a>(&'a mut self, rows: &'a mut [i8]) -> Vec<Share<'a>> {
        let mut states = &mut self.states[..];
        let strips = rows.len() / INPUTS / STRIP;
        let mut pieces: Vec<_> = rows.as_chunks_mut().0.chunks_mut(STRIP / LANES).collect();
        let mut shares = Vec::new();
        for strip in 0..strips {
            for family in Family::all() {
                let states = states.split_off_mut(..=family.count).unwrap_or_default();
                let rounded =
                    family.inputs().map(|input| take(&mut pieces[input * strips + strip]));
                shares.push(Share { family, strip, states, rounded: rounded.collect() });
            }
        }
        shares
    }

    /// Takes a step, and rounds the new weights into `rows`.
    pub fn step(&mut self, rows: &mut [i8], gradient: &SparseGradient, step_size: StepSize) {
        let shares = self.shares(rows).into_par_iter().with_max_len(64);
        shares.for_each(|share| dispatch!(Path::best(), |_cpu| share.step(gradient, step_size)));
    }
}

impl Share<'_> {
    #[inline(always)]
    fn step(self, gradient: &SparseGradient, step_size: StepSize) {
        let [shared, members @ ..] = self.states else { return };
        let mut family_gradient = [Floats::zeroed(); STRIP / LANES];
        for ((input, states), rounded) in self.family.inputs().zip(members).zip(self.rounded) {
            let gradient = gradient.of(input, self.strip);
            for (n, (state, rounded)) in states.iter_mut().zip(rounded).enumerate() {
                if let Some(gradient) = &gradient {
                    state.step(gradient[n], step_size);
                    family_gradient[n].add(gradient[n]);
                } else {
                    state.decay(step_size);
                }
                let whole = state.on_top_of(shared[n].weights, 1.0);
                *rounded = each(|lane| nearest(whole.0[lane] * ONE) as i8);
            }
        }
        // The members take this up at their next step, which spares a second pass over them.
        let StepSize { rate, decay } = step_size;
        let slower = StepSize { rate: rate * COMMON_RATE, decay: decay / COMMON_RATE };
        for (state, gradient) in shared.iter_mut().zip(family_gradient) {
            state.step(gradient, slower);
        }
    }
}
