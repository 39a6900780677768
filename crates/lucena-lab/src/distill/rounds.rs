//! Which shards are trained on when.
//!
//! Each round adds some new shards to the pool, drops the oldest, and goes once through all that it
//! then holds, in random order. So the positions of one game, and the uses of one position, end up
//! far apart. When they come close together, the network learns them by heart.

use std::ops::Range;

use crate::data::Dataset;

const BLOCK: u64 = Dataset::BLOCK as u64;
const MOST_POSITIONS_PER_SHARD: u64 = 1_000_000;
/// A thread makes a whole shard, so a round needs several.
const LEAST_NEW_SHARDS: u64 = 8;

pub struct Rounds {
    pub shard_size: u64,
    new_shards: u64,
    uses: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Round {
    /// The numbers of the shards in the pool.
    pub shards: Range<u64>,
    /// The samples of the run that are taken from them.
    pub samples: Range<u64>,
}

impl Rounds {
    /// For a pool of about this many `positions`, each of which stays for `uses` rounds.
    pub fn new(positions: u64, uses: u64) -> Self {
        let new_positions = positions / uses;
        let shard_size = (new_positions / LEAST_NEW_SHARDS).clamp(BLOCK, MOST_POSITIONS_PER_SHARD);
        Self { shard_size, new_shards: (new_positions / shard_size).max(1), uses }
    }

    /// The round that a run is in after `samples`.
    pub fn after(&self, samples: u64) -> Round {
        let mut round = Round { shards: 0..0, samples: 0..0 };
        while round.samples.end <= samples {
            let end = round.shards.end + self.new_shards;
            let shards = end.saturating_sub(self.uses * self.new_shards)..end;
            let length = (end - shards.start) * (self.shard_size / BLOCK * BLOCK);
            round = Round { shards, samples: round.samples.end..round.samples.end + length };
        }
        round
    }

    /// The shards that the round before `round` had already dropped. A run may resume in that round.
    pub fn finished_before(&self, round: &Round) -> Range<u64> {
        0..round.shards.start.saturating_sub(self.new_shards)
    }

    /// The most shards that are on the disk at once.
    pub fn most_shards(&self) -> u64 {
        (self.uses + 1) * self.new_shards
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shard_is_used_exactly_as_often_as_asked_and_then_let_go() {
        let rounds = Rounds::new(3 * 8 * 300, 3);
        let mut uses = [0; 80];
        let mut samples = 0;
        for _ in 0..10 {
            let round = rounds.after(samples);
            assert_eq!(round.samples.start, samples);
            assert_eq!(rounds.after(round.samples.end - 1), round);
            // Only whole blocks are read: 256 of each shard's 300 positions.
            assert_eq!(round.samples.end - samples, 256 * (round.shards.end - round.shards.start));
            assert!(round.shards.end - rounds.finished_before(&round).end <= rounds.most_shards());
            round.shards.for_each(|shard| uses[shard as usize] += 1);
            samples = round.samples.end;
        }
        assert_eq!(uses[..64], [3; 64]);
        assert_eq!(uses[72..], [1; 8]);
    }
}
