//! For each input, the views that have it, whose slopes add up to its gradient.

use bytemuck::{Zeroable, cast, cast_slice};
use lucena_cpu::{Bytes, Cpu, Lanes, RowChanges, each};
use lucena_engine::training::INPUTS;

use super::{
    adam::{Floats, LANES},
    chunk::{Chunk, VIEWS},
};

/// The neurons whose gradients are gathered together. Every slope is wanted about eighty times, and
/// only so narrow a strip of a batch's slopes stays in the cache meanwhile.
pub const STRIP: usize = 64;
/// So many bytes always add up within 16 bits.
const RUN: usize = 256;
/// So many chunks' views can be numbered in 16 bits.
pub const MOST_CHUNKS: usize = (1 << 16) / VIEWS;

/// The views of some chunks, sorted by input.
pub struct Index {
    /// Where each input's views end.
    ends: Box<[u32; INPUTS]>,
    views: Vec<u16>,
}

impl Index {
    pub fn new() -> Self {
        Self { ends: bytemuck::zeroed_box(), views: Vec::new() }
    }

    #[inline(always)]
    fn views_of(&self, input: usize) -> &[u16] {
        let start = input.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.views[start as usize..self.ends[input] as usize]
    }

    /// A counting sort: each input's count becomes its start, and grows to be its end.
    pub fn fill(&mut self, chunks: &[Chunk]) {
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
}

/// A batch's indexes, with the slopes of the loss by each view's sums.
pub struct BatchSlopes<'a> {
    pub indexes: &'a [Index],
    pub views_per_index: usize,
    /// For each strip, a piece for each view.
    pub slopes: Vec<&'a [[i8; STRIP]]>,
    /// What a slope of 1 stands for.
    pub unit: f32,
}

impl BatchSlopes<'_> {
    /// A strip of the gradient of `input`, if any view has it.
    #[inline(always)]
    pub fn gradient(
        &self,
        cpu: impl Cpu,
        input: usize,
        strip: usize,
    ) -> Option<[Floats; STRIP / LANES]> {
        // Whole numbers add exactly, so the result does not depend on how the views are divided.
        let mut totals = [0; STRIP];
        let mut is_used = false;
        for (number, index) in self.indexes.iter().enumerate() {
            let table: &[Bytes] = cast_slice(&self.slopes[strip][number * self.views_per_index..]);
            for added in index.views_of(input).chunks(RUN) {
                let mut sums = [Lanes::zeroed(); STRIP / Lanes::COUNT];
                RowChanges { table, removed: &[], added }.apply(cpu, None, &mut sums);
                let sums: [i16; STRIP] = cast(sums);
                totals = each(|n| totals[n] + i32::from(sums[n]));
                is_used = true;
            }
        }
        let gradient: [f32; STRIP] = each(|n| totals[n] as f32 * self.unit);
        is_used.then_some(cast(gradient))
    }
}
