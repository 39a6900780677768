//! Training a network of format 2: a [sparse] layer and three [dense] ones.
//!
//! A step goes over samples, in [chunks](chunk), as far back as the sparse layer's sums. Then it goes
//! over that layer's inputs. Both passes use the rounded weights, so nothing is lost on export.

mod adam;
mod chunk;
mod dense;
mod head;
mod loss;
pub mod parts;
mod sparse;
#[cfg(test)]
mod tests;
mod users;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable, bytes_of_mut, cast_slice_mut};
use lucena_cpu::{Path, dispatch};
use lucena_engine::lab::{Layout, deep::Parts, output_bucket};
use rayon::prelude::*;

use self::{
    adam::Pace,
    chunk::{Chunk, SAMPLES, Slopes, Totals, VIEWS},
    dense::Dense,
    sparse::Sparse,
    users::{Index, MOST_CHUNKS, STRIP, Users},
};
use super::Trainee;
use crate::{
    data::{Record, SCORE_PER_LOGIT},
    support::{Table, seeded},
};

const SPARSE_DECAY: f32 = 0.05;
const DENSE_DECAY: f32 = 0.02;
/// The root mean square that the slopes are scaled to. Most are zero, and a byte must hold the rest.
const SLOPE_SIZE: f64 = 1.5;

/// What the passes read.
struct Layers {
    layout: Layout,
    sparse: Sparse,
    dense: [Dense; 3],
    result_weight: f32,
}

/// What one step hands to the next, beside the layers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Carried {
    steps: u32,
    /// What a slope of 1 stands for.
    slope_unit: f32,
}

pub struct Model {
    layers: Layers,
    carried: Carried,
    chunks: Vec<Chunk>,
    /// For each strip of each view, the slopes of the loss by its sums.
    slopes: Table<[i8; STRIP]>,
    indexes: Vec<Index>,
}

impl Model {
    pub fn import(parts: &Parts, result_weight: f32) -> Result<Self> {
        ensure!(
            parts.scale == SCORE_PER_LOGIT,
            "the network is not of the scale that this trainer makes"
        );
        let layers = Layers {
            layout: Layout { king_buckets: parts.king_buckets, mirrored: true },
            sparse: Sparse::import(&parts.rows),
            dense: parts.layers.each_ref().map(Dense::import),
            result_weight,
        };
        let carried = Carried { steps: 0, slope_unit: 1e-3 };
        Ok(Self {
            layers,
            carried,
            chunks: Vec::new(),
            slopes: Table::zeroed(0),
            indexes: Vec::new(),
        })
    }

    fn parts(&self) -> Parts {
        Parts {
            king_buckets: self.layers.layout.king_buckets,
            scale: SCORE_PER_LOGIT,
            rows: self.layers.sparse.rounded.to_vec(),
            layers: self.layers.dense.each_ref().map(Dense::export),
        }
    }

    fn deal(&mut self, records: &[Record]) -> Result<()> {
        // Loops over as many men as the sample before had are ones that the processor predicts.
        let mut by_men = vec![Vec::new(); 33];
        for record in records {
            ensure!(record.is_sound(), "a shard is damaged: it has a record that is no position");
            by_men[record.men() as usize].push(*record);
        }
        let sorted = by_men.concat();
        let buckets = sorted.chunk_by(|a, b| output_bucket(a.men()) == output_bucket(b.men()));
        let hands: Vec<&[Record]> = buckets.flat_map(|bucket| bucket.chunks(SAMPLES)).collect();
        self.chunks.resize_with(hands.len(), Chunk::default);
        self.chunks
            .iter_mut()
            .zip(hands)
            .for_each(|(chunk, hand)| hand.clone_into(&mut chunk.records));
        Ok(())
    }

    fn add_totals(&self, mut sum: Totals) -> Totals {
        sum.firings.resize(self.layers.sparse.width / 2, 0);
        for Chunk { totals, .. } in &self.chunks {
            sum.loss += totals.loss;
            sum.objective += totals.objective;
            sum.energy += totals.energy;
            sum.firings.iter_mut().zip(&totals.firings).for_each(|(sum, count)| *sum += count);
        }
        sum
    }

    fn judge(&mut self, records: &[Record]) -> Result<Totals> {
        records.chunks(16 * SAMPLES).try_fold(Totals::default(), |sum, part| {
            self.deal(part)?;
            let layers = &self.layers;
            let chunks = self.chunks.par_iter_mut();
            chunks.for_each(|chunk| dispatch!(Path::best(), |cpu| chunk.run(cpu, layers, None)));
            Ok(self.add_totals(sum))
        })
    }

    /// Leaves the dense layers' gradients in the chunks, and the sparse one's ready to be gathered.
    fn differentiate(&mut self, records: &[Record]) -> Result<Totals> {
        self.deal(records)?;
        let (layers, Carried { steps, slope_unit: unit }) = (&self.layers, self.carried);
        let (chunks, strips) = (self.chunks.len(), layers.sparse.width / STRIP);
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
            dispatch!(Path::best(), |cpu| chunk.run(cpu, layers, Some(slopes)));
        });

        let per_index = chunks_per_index(chunks);
        self.indexes.resize_with(self.chunks.len().div_ceil(per_index), Index::new);
        let tasks = self.indexes.par_iter_mut().zip(self.chunks.par_chunks(per_index));
        tasks.for_each(|(index, chunks)| index.fill(chunks));
        Ok(self.add_totals(Totals::default()))
    }
}

/// Reads `slopes` as [`Model::differentiate`] has left them.
fn users<'a>(
    indexes: &'a [Index],
    slopes: &'a [[i8; STRIP]],
    chunks: usize,
    width: usize,
    unit: f32,
) -> Users<'a> {
    let slopes = slopes.chunks(chunks * VIEWS).take(width / STRIP).collect();
    Users { indexes, views_per_index: chunks_per_index(chunks) * VIEWS, slopes, unit }
}

/// More indexes are quicker to fill and slower to gather from.
fn chunks_per_index(chunks: usize) -> usize {
    chunks.div_ceil(rayon::current_num_threads().min(8)).min(MOST_CHUNKS)
}

impl Trainee for Model {
    fn learn(&mut self, records: &[Record], rate: f32) -> Result<f64> {
        let totals = self.differentiate(records)?;
        let (width, unit) = (self.layers.sparse.width, self.carried.slope_unit);
        let users = users(&self.indexes, &self.slopes, self.chunks.len(), width, unit);
        let (Layers { sparse, dense, .. }, chunks) = (&mut self.layers, &self.chunks);
        let step_dense = || {
            for (n, layer) in dense.iter_mut().enumerate() {
                let gradients = chunks.iter().map(|it| (it.bucket(), &it.gradients[n][..]));
                dispatch!(Path::best(), |_cpu| layer
                    .step(gradients, Pace { rate, decay: DENSE_DECAY }));
            }
        };
        rayon::join(step_dense, || sparse.step(&users, Pace { rate, decay: SPARSE_DECAY }));

        let size = (totals.energy / (2 * records.len() * width) as f64).sqrt();
        self.carried.slope_unit = (unit * (size / SLOPE_SIZE).clamp(0.5, 2.0) as f32).max(1e-9);
        self.carried.steps = self.carried.steps.wrapping_add(1);
        Ok(totals.loss / records.len() as f64)
    }

    fn loss(&mut self, records: &[Record]) -> Result<f64> {
        Ok(self.judge(records)?.loss / records.len() as f64)
    }

    fn export(&mut self, typical: &[Record]) -> Result<Vec<u8>> {
        let mut parts = self.parts();
        parts::sort_neurons(&mut parts, &self.judge(typical)?.firings);
        Ok(parts.to_bytes())
    }

    fn state(&mut self) -> Vec<&mut [u8]> {
        let Layers { sparse, dense, .. } = &mut self.layers;
        let mut state = vec![
            bytes_of_mut(&mut self.carried),
            cast_slice_mut(&mut sparse.learners),
            cast_slice_mut(&mut sparse.rounded),
        ];
        state.extend(dense.iter_mut().map(|layer| cast_slice_mut(&mut layer.learners)));
        state
    }

    fn resume(&mut self) {
        self.layers.dense.iter_mut().for_each(Dense::round);
    }
}
