//! The network as it is trained: a [sparse] layer and three [dense] ones.
//!
//! A step goes over samples, in [chunks](chunk), as far back as the sparse layer's sums. Then it goes
//! over that layer's inputs. Both passes use the rounded weights, so nothing is lost on export.

mod adam;
mod block;
mod chunk;
mod dense;
mod gather;
mod head;
mod loss;
pub mod parts;
mod sparse;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use lucena_cpu::{Path, dispatch};
use lucena_engine::training::{INPUTS, Layout, Parts};
use rayon::prelude::*;

use self::{
    adam::StepSize,
    block::Slopes,
    chunk::{Chunk, Totals, VIEWS},
    dense::Dense,
    gather::{STRIP, SparseGradient},
    sparse::SparseOptimiser,
};
use super::checkpoint::Sections;
use crate::{
    data::{Record, SCORE_PER_LOGIT},
    support::{Table, seeded},
};

const SPARSE_DECAY: f32 = 0.025;
const DENSE_DECAY: f32 = 0.02;
/// The dense layers, and the rows that many inputs share, learn at this share of the rate. Nearly
/// every sample depends on them, so their wandering costs the most.
const COMMON_RATE: f32 = 0.3;
/// The root mean square that the slopes are scaled to. Most are zero, and a byte must hold the rest.
const SLOPE_SIZE: f64 = 2.5;
/// A sample whose slope is this many times the mean is sure to be learned from.
const SURE_SLOPE: f64 = 1.5;

/// A network's weights, as the engine will have them.
pub struct Layers {
    layout: Layout,
    width: usize,
    /// The sparse layer: a row for each input.
    rows: Table<i8>,
    dense: [Dense; 3],
    result_weight: f32,
}

impl Layers {
    pub fn import(parts: &Parts, result_weight: f32) -> Result<Self> {
        ensure!(
            parts.scale == SCORE_PER_LOGIT,
            "the network is not of the scale that this trainer makes"
        );
        let mut rows = Table::zeroed(INPUTS * parts.width());
        rows.copy_from_slice(&parts.rows);
        Ok(Self {
            layout: Layout { king_buckets: parts.king_buckets, mirrored: true },
            width: parts.width(),
            rows,
            dense: parts.layers.each_ref().map(Dense::import),
            result_weight,
        })
    }

    /// The mean loss.
    pub fn loss(&self, records: &[Record]) -> Result<f64> {
        Ok(self.judge(records)?.loss / records.len() as f64)
    }

    /// For each of a side's products, how often it is not zero.
    pub fn firings(&self, records: &[Record]) -> Result<Vec<u32>> {
        Ok(self.judge(records)?.firings)
    }

    fn judge(&self, records: &[Record]) -> Result<Totals> {
        let mut chunks = Vec::new();
        chunk::deal(records, &mut chunks)?;
        let judge = |chunk: &mut Chunk| dispatch!(Path::best(), |cpu| chunk.judge(cpu, self));
        chunks.par_iter_mut().for_each(judge);
        Ok(Totals::of(&chunks))
    }
}

/// What one step hands to the next, beside the weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Carried {
    steps: u32,
    /// What a stored slope of 1 stands for.
    slope_unit: f32,
    /// From this slope by the output on, a sample is sure to be learned from.
    sure_slope: f32,
}

/// A network with its optimiser.
pub struct Model {
    layers: Layers,
    optimiser: SparseOptimiser,
    carried: Carried,
    chunks: Vec<Chunk>,
    /// For each strip of each view, the slopes of the loss by its sums.
    slopes: Table<[i8; STRIP]>,
    gradient: SparseGradient,
}

impl Model {
    pub fn import(parts: &Parts, result_weight: f32) -> Result<Self> {
        let mut layers = Layers::import(parts, result_weight)?;
        Ok(Self {
            optimiser: SparseOptimiser::new(&mut layers.rows),
            layers,
            carried: Carried { steps: 0, slope_unit: 1e-3, sure_slope: 0.0 },
            chunks: Vec::new(),
            slopes: Table::zeroed(0),
            gradient: SparseGradient::new(parts.width()),
        })
    }

    pub fn parts(&self) -> Parts {
        Parts {
            king_buckets: self.layers.layout.king_buckets,
            scale: SCORE_PER_LOGIT,
            rows: self.layers.rows.to_vec(),
            layers: self.layers.dense.each_ref().map(Dense::export),
        }
    }

    /// Takes one step, and returns the batch's mean loss before it.
    pub fn learn(&mut self, records: &[Record], rate: f32) -> Result<f64> {
        let totals = self.differentiate(records)?;
        let Self { layers, optimiser, carried, chunks, gradient, .. } = self;
        let Layers { width, rows, dense, .. } = layers;
        let step_dense = || {
            let step_size = StepSize { rate: rate * COMMON_RATE, decay: DENSE_DECAY };
            for (n, layer) in dense.iter_mut().enumerate() {
                let gradients =
                    chunks.iter().map(|chunk| (chunk.bucket(), &chunk.gradients[n][..]));
                dispatch!(Path::best(), |_cpu| layer.step(gradients, step_size));
            }
        };
        let step_sparse = || optimiser.step(rows, gradient, StepSize { rate, decay: SPARSE_DECAY });
        rayon::join(step_dense, step_sparse);

        let size = (totals.energy / (2 * totals.selected.max(1) * *width) as f64).sqrt();
        carried.slope_unit *= (size / SLOPE_SIZE).clamp(0.5, 2.0) as f32;
        carried.slope_unit = carried.slope_unit.max(1e-9);
        carried.sure_slope = (SURE_SLOPE * totals.slopes / records.len() as f64) as f32;
        carried.steps = carried.steps.wrapping_add(1);
        Ok(totals.loss / records.len() as f64)
    }

    /// Leaves the dense layers' gradients in the chunks, and the sparse one's in `gradient`.
    fn differentiate(&mut self, records: &[Record]) -> Result<Totals> {
        chunk::deal(records, &mut self.chunks)?;
        let layers = &self.layers;
        let Carried { steps, slope_unit: unit, sure_slope } = self.carried;
        let chunks = self.chunks.len();
        let strips = layers.width / STRIP;
        if self.slopes.len() < strips * chunks * VIEWS {
            self.slopes = Table::zeroed(strips * chunks * VIEWS);
        }
        let mut rooms: Vec<_> = self.chunks.iter().map(|_| Vec::new()).collect();
        for (n, room) in self.slopes.chunks_mut(VIEWS).take(strips * chunks).enumerate() {
            rooms[n % chunks].push(room);
        }
        let tasks = self.chunks.par_iter_mut().zip(rooms);
        tasks.enumerate().with_max_len(1).for_each(|(number, (chunk, strips))| {
            let slopes = Slopes { strips, unit, random: seeded(steps.into(), number as u64) };
            dispatch!(Path::best(), |cpu| chunk.differentiate(cpu, layers, sure_slope, slopes));
        });
        self.gradient.gather(&self.chunks, &self.slopes, unit);
        Ok(Totals::of(&self.chunks))
    }

    /// What a checkpoint must hold, beside the [`Self::parts`].
    pub fn state(&self) -> Vec<&[u8]> {
        let mut state = vec![bytes_of(&self.carried), cast_slice(&self.optimiser.states)];
        state.extend(self.layers.dense.iter().map(|layer| cast_slice(&layer.states)));
        state
    }

    pub fn restore(&mut self, sections: &mut Sections<'_>) -> Result<()> {
        sections.copy_to(std::slice::from_mut(&mut self.carried))?;
        sections.copy_to(&mut self.optimiser.states)?;
        for layer in &mut self.layers.dense {
            sections.copy_to(&mut layer.states)?;
            layer.round();
        }
        Ok(())
    }
}
