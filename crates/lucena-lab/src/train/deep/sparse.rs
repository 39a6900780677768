//! The first layer: a row of weights for each input.
//!
//! Its gradients are gathered, not scattered. Each input adds up the slopes of the views that have
//! it, which are bytes like the weights, and takes its step at once. So threads never share a row.

use std::mem::take;

use bytemuck::{Zeroable, cast_slice};
use lucena_cpu::{Bytes, Cpu, Lanes, Path, RowChanges, dispatch, each};
use lucena_engine::lab::{
    ACTIVATION_ONE, Layout,
    deep::{FIRST_ATTACK, FIRST_PAIR, INPUTS, KING_BUCKETS},
};
use rayon::prelude::*;

use super::{
    adam::{Floats, LANES, Learner, Pace, nearest, share_the_mean},
    users::{STRIP, Users},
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
    /// A placed man in every king bucket, an attack on every square, and a pawn pair on every file.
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

pub struct Sparse {
    pub width: usize,
    /// For each strip and each family, the shared row and then each member's.
    pub learners: Table<[Learner; STRIP / LANES]>,
    /// A row for each input, as the engine will have it. Gradients go to the learners as if the
    /// rounding were not there.
    pub rounded: Table<i8>,
}

/// A family's part of one strip.
struct Share<'a> {
    family: Family,
    strip: usize,
    learners: &'a mut [[Learner; STRIP / LANES]],
    rounded: Vec<&'a mut [[i8; LANES]]>,
}

impl Sparse {
    pub fn import(rows: &[i8]) -> Self {
        let width = rows.len() / INPUTS;
        let learners = Table::zeroed((INPUTS + Family::all().count()) * width / STRIP);
        let mut sparse = Self { width, learners, rounded: Table::zeroed(rows.len()) };
        sparse.rounded.copy_from_slice(rows);
        for Share { learners, rounded, .. } in sparse.shares() {
            let lines = rounded.iter().flat_map(|row| row.iter());
            for (learner, line) in learners[1..].as_flattened_mut().iter_mut().zip(lines) {
                learner.weights = Floats::from_fn(|lane| f32::from(line[lane]) / ONE);
            }
            share_the_mean(learners.as_flattened_mut(), STRIP / LANES);
        }
        sparse
    }

    fn shares(&mut self) -> Vec<Share<'_>> {
        let (mut learners, strips) = (&mut self.learners[..], self.width / STRIP);
        let mut pieces: Vec<_> = self.rounded.as_chunks_mut().0.chunks_mut(STRIP / LANES).collect();
        let share = |(strip, family): (usize, Family)| Share {
            family,
            strip,
            learners: learners.split_off_mut(..=family.count).unwrap_or_default(),
            rounded: family.inputs().map(|it| take(&mut pieces[it * strips + strip])).collect(),
        };
        (0..strips).flat_map(|strip| Family::all().map(move |it| (strip, it))).map(share).collect()
    }

    /// Works out both of a sample's sums.
    #[inline(always)]
    pub fn forward(&self, cpu: impl Cpu, inputs: &[[u16; 2]], sums: &mut [Lanes]) {
        static ZEROS: [Lanes; 2 * 4096 / Lanes::COUNT] = [Lanes([0; _]); _];
        let table: &[Bytes] = cast_slice(&self.rounded);
        let rows = |[ours, theirs]: [u16; 2]| [ours.into(), theirs.into()];
        RowChanges { table, removed: &[], added: inputs }.apply_to_each(
            cpu,
            rows,
            Some(&ZEROS),
            sums,
        );
    }

    /// Takes a step.
    pub fn step(&mut self, users: &Users<'_>, pace: Pace) {
        let shares = self.shares().into_par_iter().with_max_len(64);
        shares.for_each(|share| dispatch!(Path::best(), |cpu| share.step(cpu, users, pace)));
    }
}

impl Share<'_> {
    #[inline(always)]
    fn step(self, cpu: impl Cpu, users: &Users<'_>, pace: Pace) {
        let [shared, members @ ..] = self.learners else { return };
        let mut family_gradient = [Floats::zeroed(); STRIP / LANES];
        for ((input, learners), rounded) in self.family.inputs().zip(members).zip(self.rounded) {
            let gradient = users.gradient(cpu, input, self.strip);
            for (n, (learner, rounded)) in learners.iter_mut().zip(rounded).enumerate() {
                if let Some(gradient) = &gradient {
                    learner.step(gradient[n], pace);
                    family_gradient[n].add(gradient[n]);
                } else {
                    learner.decay(pace);
                }
                let whole = learner.on_top_of(shared[n].weights, 1.0);
                *rounded = each(|lane| nearest(whole.0[lane] * ONE) as i8);
            }
        }
        // The members take this up at their next step, which spares a second pass over them.
        for (learner, gradient) in shared.iter_mut().zip(family_gradient) {
            learner.step(gradient, pace);
        }
    }
}
