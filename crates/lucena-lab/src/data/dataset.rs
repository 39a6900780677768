//! Many shards, read in a shuffled order without being held in memory.
//!
//! Each shard was shuffled when it was written, so shuffling small blocks of them is enough.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytemuck::Zeroable;

use super::{
    Record,
    shard::{Contents, Shard},
};
use crate::support::seeded;

pub struct Dataset {
    shards: Vec<Shard>,
    seed: u64,
    /// Every block, as a shard and a place in it, in the order of `epoch`.
    order: Vec<(u32, u32)>,
    epoch: Option<u64>,
}

impl Dataset {
    /// The records read together.
    pub const BLOCK: usize = 256;

    /// The shards in these folders and files: most to train on, and about one in a hundred, which
    /// hold other games, to validate with.
    pub fn open(paths: &[PathBuf], seed: u64) -> Result<(Self, Self)> {
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                files.extend(Contents::Labelled.files_in(path)?);
            } else {
                files.push(path.clone());
            }
        }
        // A name is a seed and a number, so a second file of that name holds the same games.
        files.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
        if let Some([a, b]) = files.array_windows().find(|[a, b]| a.file_name() == b.file_name()) {
            anyhow::bail!("{} and {} were made from the same seed", a.display(), b.display());
        }
        let mut shards = files
            .iter()
            .map(|file| Shard::open(file, Contents::Labelled))
            .collect::<Result<Vec<_>>>()?;
        shards.retain(|shard| shard.records >= Self::BLOCK as u64);
        ensure!(
            shards.len() >= 2,
            "two shards are needed, one to validate with; found {}",
            shards.len()
        );
        let held_out = shards.split_off(shards.len() - (shards.len() / 100).clamp(1, 4));
        Ok((Self::of(shards, seed), Self::of(held_out, 0)))
    }

    /// All of these `shards`, to train on.
    pub fn of(shards: Vec<Shard>, seed: u64) -> Self {
        let blocks = |(index, shard): (u32, &Shard)| {
            (0..(shard.records / Self::BLOCK as u64) as u32).map(move |block| (index, block))
        };
        Self { order: (0..).zip(&shards).flat_map(blocks).collect(), shards, seed, epoch: None }
    }

    pub fn positions(&self) -> u64 {
        (self.order.len() * Self::BLOCK) as u64
    }

    pub fn games(&self) -> u64 {
        self.shards.iter().map(|shard| u64::from(shard.games)).sum()
    }

    /// Fills `records` from an endless stream that depends only on the seed, so that a run can
    /// resume anywhere. `start` is a multiple of [`Self::BLOCK`].
    pub fn read(&mut self, start: u64, records: &mut [Record]) -> Result<()> {
        for (number, block) in (start / Self::BLOCK as u64..).zip(records.chunks_mut(Self::BLOCK)) {
            let (epoch, place) =
                (number / self.order.len() as u64, number % self.order.len() as u64);
            if self.epoch.replace(epoch) != Some(epoch) {
                self.order.sort_unstable();
                seeded(self.seed, epoch).shuffle(&mut self.order);
            }
            let (shard, index) = self.order[place as usize];
            self.shards[shard as usize].read(u64::from(index) * Self::BLOCK as u64, block)?;
        }
        Ok(())
    }

    /// Up to `count` different records.
    pub fn sample(&mut self, count: u64) -> Result<Vec<Record>> {
        let mut records = vec![Record::zeroed(); count.min(self.positions()) as usize];
        self.read(0, &mut records)?;
        Ok(records)
    }
}
