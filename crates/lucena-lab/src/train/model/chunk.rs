//! One thread's task: some samples of one output bucket, taken forwards and then back as far as the
//! first layer's sums.
//!
//! The way back costs more than the way forwards, and a sample that is nearly right teaches little.
//! So a sample is taken back (backpropagated) only with a chance that grows with its slope, and
//! then counts for as much more as that chance was small. On average the gradient is the same
//! (importance sampling).

use anyhow::{Result, ensure};
use bytemuck::cast;
use lucena_chess::Color;
use lucena_cpu::{Cpu, enter};
use lucena_engine::training::{AttackMap, Inputs, output_bucket};

use super::{
    Layers,
    block::{SampleBlock, Slopes, THRIFT},
    dense::{BLOCK, Dense},
    head::Gradients,
    loss::Miss,
};
use crate::data::Record;

const SAMPLES: usize = 1024;
/// The first layer meets each sample twice: from the side to move, and from the other.
pub const VIEWS: usize = 2 * SAMPLES;
/// Every sample has at least this chance of being taken back.
const LEAST_CHANCE: f32 = 0.1;

/// Sums over some samples.
#[derive(Clone, Default)]
pub struct Totals {
    /// The loss that is reported.
    pub loss: f64,
    /// All that training minimises.
    pub objective: f64,
    /// The sizes of the slopes by the output.
    pub slopes: f64,
    /// How many samples were taken back.
    pub selected: usize,
    /// The squares of their stored slopes.
    pub energy: f64,
    /// For each of a side's products, how often it is not zero. Only counted when not learning.
    pub firings: Vec<u32>,
}

impl Totals {
    pub fn of(chunks: &[Chunk]) -> Self {
        let mut sum = Self::default();
        for Chunk { totals, .. } in chunks {
            sum.loss += totals.loss;
            sum.objective += totals.objective;
            sum.slopes += totals.slopes;
            sum.selected += totals.selected;
            sum.energy += totals.energy;
            sum.firings.resize(totals.firings.len(), 0);
            sum.firings.iter_mut().zip(&totals.firings).for_each(|(sum, count)| *sum += count);
        }
        sum
    }

    #[inline(always)]
    fn count(&mut self, miss: &Miss) {
        self.loss += f64::from(miss.loss);
        self.objective += f64::from(miss.objective);
        self.slopes += f64::from(miss.slope.abs());
    }
}

/// The inputs of some samples, as the side to move and the other side number them.
#[derive(Default)]
pub struct InputLists {
    pub all: Vec<[u16; 2]>,
    /// Where each sample's inputs end.
    ends: Vec<u32>,
}

impl InputLists {
    #[inline(always)]
    pub fn of(&self, sample: usize) -> &[[u16; 2]] {
        let start = sample.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.all[start as usize..self.ends[sample] as usize]
    }

    pub fn samples(&self) -> usize {
        self.ends.len()
    }

    fn clear(&mut self) {
        self.all.clear();
        self.ends.clear();
    }

    #[inline(always)]
    fn push(&mut self, inputs: impl Iterator<Item = [u16; 2]>) {
        self.all.extend(inputs);
        self.ends.push(self.all.len() as u32);
    }

    #[inline(always)]
    fn list(&mut self, cpu: impl Cpu, layers: &Layers, records: &[Record]) {
        let mut inputs = Inputs::NONE;
        self.clear();
        for record in records {
            let view = |side| layers.layout.view(side, record.king(side));
            let views = [view(Color::White), view(Color::Black)];
            inputs.list(cpu, &AttackMap::of(cpu, record.board()), &AttackMap::EMPTY, views);
            let swap = 16 * record.turn().index() as u32;
            let turned = |&both| cast::<_, [u16; 2]>(cast::<_, u32>(both).rotate_left(swap));
            self.push(inputs.numbers().iter().map(turned));
        }
    }
}

#[derive(Default)]
pub struct Chunk {
    records: Vec<Record>,
    /// Those of the samples that were taken back.
    pub selected: InputLists,
    pub gradients: Gradients,
    totals: Totals,
}

/// Shares `records` out among `chunks`.
pub fn deal(records: &[Record], chunks: &mut Vec<Chunk>) -> Result<()> {
    // Loops over as many pieces as the sample before had are ones that the processor predicts.
    let mut by_pieces = vec![Vec::new(); 33];
    for record in records {
        ensure!(record.is_sound(), "a shard is damaged: it has a record that is no position");
        by_pieces[record.piece_count() as usize].push(*record);
    }
    let sorted = by_pieces.concat();
    let bucket = |record: &Record| output_bucket(record.piece_count());
    let buckets = sorted.chunk_by(|a, b| bucket(a) == bucket(b));
    let hands: Vec<&[Record]> = buckets.flat_map(|bucket| bucket.chunks(SAMPLES)).collect();
    chunks.resize_with(hands.len(), Chunk::default);
    for (chunk, hand) in chunks.iter_mut().zip(hands) {
        hand.clone_into(&mut chunk.records);
    }
    Ok(())
}

impl Chunk {
    pub fn bucket(&self) -> usize {
        output_bucket(self.records[0].piece_count())
    }

    fn inputs(&self, cpu: impl Cpu, layers: &Layers) -> InputLists {
        let mut inputs = InputLists::default();
        let lists = &mut inputs;
        enter!(cpu, lists.list(cpu, layers, &self.records));
        inputs
    }

    /// Works out the totals.
    #[inline(always)]
    pub fn judge(&mut self, cpu: impl Cpu, layers: &Layers) {
        let inputs = self.inputs(cpu, layers);
        let mut block = SampleBlock::new(layers, self.bucket());
        self.totals = Totals { firings: vec![0; layers.width / 2], ..Totals::default() };
        for (number, records) in self.records.chunks(BLOCK).enumerate() {
            let outputs =
                block.forward(cpu, &inputs, BLOCK * number..BLOCK * number + records.len());
            for (&output, record) in outputs.iter().zip(records) {
                self.totals.count(&Miss::of(output, record, layers.result_weight));
            }
            let products = block.count_products(records.len(), &mut self.totals.firings);
            self.totals.objective += f64::from(THRIFT) * products / layers.width as f64;
        }
    }

    /// Works out the totals, the dense layers' gradients and the `slopes`.
    #[inline(always)]
    pub fn differentiate(
        &mut self,
        cpu: impl Cpu,
        layers: &Layers,
        sure_slope: f32,
        mut slopes: Slopes<'_>,
    ) {
        let inputs = self.inputs(cpu, layers);
        let mut block = SampleBlock::new(layers, self.bucket());
        let mut waiting = SampleBlock::new(layers, self.bucket());
        let Self { records, selected, gradients, totals } = self;
        selected.clear();
        *gradients = layers.dense.each_ref().map(Dense::no_gradients);
        *totals = Totals::default();
        for (number, records) in records.chunks(BLOCK).enumerate() {
            let first = BLOCK * number;
            let outputs = block.forward(cpu, &inputs, first..first + records.len());
            for (sample, record) in records.iter().enumerate() {
                let miss = Miss::of(outputs[sample], record, layers.result_weight);
                totals.count(&miss);
                let size = miss.slope.abs();
                let chance =
                    if size >= sure_slope { 1.0 } else { (size / sure_slope).max(LEAST_CHANCE) };
                if slopes.random.f32() < chance {
                    selected.push(inputs.of(first + sample).iter().copied());
                    if waiting.take(&block, sample, miss.slope, 1.0 / chance) == BLOCK {
                        totals.energy += waiting.backward(cpu, gradients, &mut slopes);
                    }
                }
            }
        }
        totals.energy += waiting.backward(cpu, gradients, &mut slopes);
        totals.selected = selected.samples();
    }
}
