//! For each input, the views that have it, whose slopes add up to its gradient.

use bytemuck::{Zeroable, cast, cast_slice};
use lucena_cpu::{Bytes, Cpu, Lanes, Path, RowChanges, dispatch, each};
use lucena_engine::training::INPUTS;
use rayon::prelude::*;

use super::{
    adam::{Floats, LANES},
    chunk::{Chunk, VIEWS},
};
use crate::support::Table;

/// The neurons whose gradients are gathered together.
pub const STRIP: usize = 64;
/// The chunks whose slopes are gathered together. Every slope is wanted about eighty times, and only
/// one strip of so few chunks stays in a core's own cache meanwhile.
const CHUNKS_PER_INDEX: usize = 8;
/// So many bytes always add up within 16 bits.
const RUN: usize = 256;

/// The views of some chunks, sorted by input.
struct Index {
    /// Where each input's views end.
    ends: Box<[u32; INPUTS]>,
    views: Vec<u16>,
}

impl Index {
    fn new() -> Self {
        Self { ends: bytemuck::zeroed_box(), views: Vec::new() }
    }

    #[inline(always)]
    fn views_of(&self, input: usize) -> &[u16] {
        let start = input.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.views[start as usize..self.ends[input] as usize]
    }

    /// A counting sort: each input's count becomes its start, and grows to be its end.
    fn fill(&mut self, chunks: &[Chunk]) {
        let ends = &mut *self.ends;
        ends.fill(0);
        for chunk in chunks {
            for &input in chunk.selected.all.as_flattened() {
                ends[usize::from(input) % INPUTS] += 1;
            }
        }
        let total = ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        self.views.resize(self.views.len().max(total as usize), 0);
        let views = &mut self.views[..];
        for (number, chunk) in chunks.iter().enumerate() {
            for sample in 0..chunk.selected.samples() {
                for inputs in chunk.selected.of(sample) {
                    for (side, &input) in inputs.iter().enumerate() {
                        let end = &mut ends[usize::from(input) % INPUTS];
                        views[*end as usize] = (number * VIEWS + 2 * sample + side) as u16;
                        *end += 1;
                    }
                }
            }
        }
    }

    /// Adds the slopes of their views to the `sums` of the inputs from `first` on. Whole numbers add
    /// exactly, so the result does not depend on how the work is divided.
    #[inline(always)]
    fn add_slopes(
        &self,
        cpu: impl Cpu,
        slopes: &[[i8; STRIP]],
        first: usize,
        sums: &mut [[i32; STRIP]],
    ) {
        let table: &[Bytes] = cast_slice(slopes);
        for (input, sums) in (first..).zip(sums) {
            for added in self.views_of(input).chunks(RUN) {
                let mut run = [Lanes::zeroed(); STRIP / Lanes::COUNT];
                RowChanges { table, removed: &[], added }.apply(cpu, None, &mut run);
                let run: [i16; STRIP] = cast(run);
                *sums = each(|n| sums[n] + i32::from(run[n]));
            }
        }
    }
}

/// The gradient of the first layer over a batch, as sums of stored slopes.
pub struct SparseGradient {
    indexes: Vec<Index>,
    /// For each strip, a piece for each input.
    sums: Table<[i32; STRIP]>,
    /// What a slope of 1 stands for.
    unit: f32,
}

impl SparseGradient {
    pub fn new(width: usize) -> Self {
        Self { indexes: Vec::new(), sums: Table::zeroed(width / STRIP * INPUTS), unit: 0.0 }
    }

    /// Adds up the `slopes` of `chunks`. For each strip, those have room for every view of each chunk.
    pub fn gather(&mut self, chunks: &[Chunk], slopes: &[[i8; STRIP]], unit: f32) {
        self.unit = unit;
        self.indexes.resize_with(chunks.len().div_ceil(CHUNKS_PER_INDEX), Index::new);
        let tasks = self.indexes.par_iter_mut().zip(chunks.par_chunks(CHUNKS_PER_INDEX));
        tasks.for_each(|(index, chunks)| index.fill(chunks));

        // Each task must bring a strip's slopes into its own cache, so there are few tasks.
        let strips = self.sums.len() / INPUTS;
        let tasks_per_strip = (2 * rayon::current_num_threads()).div_ceil(strips);
        let inputs_per_task = INPUTS / tasks_per_strip.next_power_of_two();
        let tasks = self.sums.par_chunks_mut(inputs_per_task).enumerate().with_max_len(1);
        tasks.for_each(|(task, sums)| {
            let first = task * inputs_per_task;
            let strip = &slopes[first / INPUTS * chunks.len() * VIEWS..];
            sums.fill([0; STRIP]);
            for (index, slopes) in self.indexes.iter().zip(strip.chunks(CHUNKS_PER_INDEX * VIEWS)) {
                let sums = &mut *sums;
                dispatch!(Path::best(), |cpu| index.add_slopes(cpu, slopes, first % INPUTS, sums));
            }
        });
    }

    /// A strip of the gradient of `input`, if any view has it.
    #[inline(always)]
    pub fn of(&self, input: usize, strip: usize) -> Option<[Floats; STRIP / LANES]> {
        let is_used = self.indexes.iter().any(|index| !index.views_of(input).is_empty());
        let sums = &self.sums[strip * INPUTS + input];
        is_used.then(|| cast::<[f32; STRIP], _>(each(|n| sums[n] as f32 * self.unit)))
    }
}
