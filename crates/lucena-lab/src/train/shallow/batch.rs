//! Records turned into the lists that the network's two passes read.
//!
//! The first layer meets each sample twice, once from each side. These sightings are grouped by
//! king bucket, so that a run of them needs only one bucket's weights and those stay in the cache.

use anyhow::{Result, ensure};
use lucena_engine::lab::{Layout, View, output_bucket};
use rayon::prelude::*;

use crate::data::Record;

/// Few enough sightings that one tile's gradients for all of them stay in the cache.
pub const CHUNK: usize = 2048;
pub const INPUTS: usize = Layout::INPUTS_PER_BUCKET;

pub struct Sample {
    pub output_bucket: usize,
    pub target: f32,
}

/// A sample as one side sees it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub sample: u32,
    /// Twice the output bucket, plus one for the side that is not to move.
    pub output_row: u8,
    pub men: u8,
}

/// Sightings with the same king bucket. Inputs are numbered within that bucket.
#[derive(Default)]
pub struct Chunk {
    pub bucket: usize,
    pub sightings: Vec<Sighting>,
    /// The inputs of each sighting in turn.
    pub inputs: Vec<u16>,
    /// The sightings that have each input in turn.
    holders: Vec<u16>,
    /// Where each input's holders end.
    ends: Vec<u32>,
}

impl Chunk {
    fn fill(&mut self, sightings: &[(View, Sighting)], records: &[Record]) {
        self.bucket = sightings[0].0.bucket();
        self.sightings.clear();
        self.inputs.clear();
        for &(view, sighting) in sightings {
            self.sightings.push(sighting);
            for (piece, square) in records[sighting.sample as usize].pieces() {
                self.inputs.push((view.input(piece, square) - self.bucket * INPUTS) as u16);
            }
        }

        // A counting sort: each input's count becomes its start, and grows to be its end.
        self.ends.clear();
        self.ends.resize(INPUTS, 0);
        self.inputs.iter().for_each(|&input| self.ends[usize::from(input)] += 1);
        self.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        self.holders.resize(self.inputs.len(), 0);
        let mut inputs = self.inputs.iter();
        for (number, sighting) in (0..).zip(&self.sightings) {
            for &input in inputs.by_ref().take(sighting.men.into()) {
                let end = &mut self.ends[usize::from(input)];
                self.holders[*end as usize] = number;
                *end += 1;
            }
        }
    }

    /// The sightings that have `input`.
    #[inline(always)]
    pub fn holders(&self, input: usize) -> &[u16] {
        let start = input.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.holders[start as usize..self.ends[input] as usize]
    }
}

pub struct Batch {
    pub samples: Vec<Sample>,
    /// The derivative of the batch's loss by each sample's output.
    pub errors: Vec<f32>,
    pub largest_error: f32,
    /// In the order of their buckets.
    pub chunks: Vec<Chunk>,
    layout: Layout,
    result_weight: f32,
}

impl Batch {
    pub fn new(layout: Layout, result_weight: f32) -> Self {
        Self {
            samples: Vec::new(),
            errors: Vec::new(),
            largest_error: 0.0,
            chunks: Vec::new(),
            layout,
            result_weight,
        }
    }

    pub fn fill(&mut self, records: &[Record]) -> Result<()> {
        // Loops over as many men as the sighting before had are ones that the processor predicts.
        let mut groups = vec![vec![Vec::new(); 33]; self.layout.buckets()];
        self.samples.clear();
        for (sample, record) in (0..).zip(records) {
            ensure!(record.is_sound(), "a shard is damaged: it has a record that is no position");
            let output_bucket = output_bucket(record.men());
            self.samples.push(Sample { output_bucket, target: record.target(self.result_weight) });
            for (row, side) in [record.turn(), !record.turn()].into_iter().enumerate() {
                let view = self.layout.view(side, record.king(side));
                let (output_row, men) = ((2 * output_bucket + row) as u8, record.men() as u8);
                groups[view.bucket()][usize::from(men)]
                    .push((view, Sighting { sample, output_row, men }));
            }
        }
        let buckets: Vec<Vec<_>> = groups.iter().map(|by_men| by_men.concat()).collect();
        let parts: Vec<_> = buckets.iter().flat_map(|bucket| bucket.chunks(CHUNK)).collect();
        self.chunks.resize_with(parts.len(), Chunk::default);
        self.chunks.par_iter_mut().zip(parts).for_each(|(chunk, part)| chunk.fill(part, records));
        Ok(())
    }
}
