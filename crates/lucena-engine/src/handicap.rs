//! Weaker play that errs as people do: it looks less far, misjudges, and overlooks captures.
//!
//! The engine still plays the move that it believes best. Nothing here depends on time, so a
//! level is as strong on a slow machine as on a fast one.

use std::ops::RangeInclusive;

use lucena_chess::{Move, Position};

use crate::eval::endings::mating::is_mating_ending;

/// The ratings that the engine can be asked to play at.
pub const ELO_RANGE: RangeInclusive<u32> = 600..=3000;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Level {
    /// No iteration is begun after this many nodes.
    nodes: f32,
    /// The most by which a position is misjudged, in the units of a score.
    error: f32,
    /// The share of captures that go unseen beyond the horizon.
    oversight: f32,
}

/// Set by matches, as `docs/strength-levels.md` describes. Ratings in between are interpolated.
const LEVELS: [(u32, Level); 7] = [
    (600, Level { nodes: 10.0, error: 900.0, oversight: 0.45 }),
    (900, Level { nodes: 25.0, error: 650.0, oversight: 0.28 }),
    (1200, Level { nodes: 70.0, error: 450.0, oversight: 0.13 }),
    (1500, Level { nodes: 160.0, error: 300.0, oversight: 0.05 }),
    (2000, Level { nodes: 950.0, error: 125.0, oversight: 0.0 }),
    (2500, Level { nodes: 3800.0, error: 50.0, oversight: 0.0 }),
    (3000, Level { nodes: 25_000.0, error: 10.0, oversight: 0.0 }),
];

/// From this rating on, a player knows how to mate a bare king.
const TECHNIQUE_ELO: u32 = 1000;
const TECHNIQUE: Level = Level { nodes: 8000.0, error: 0.0, oversight: 0.0 };

impl Level {
    fn at(elo: u32) -> Self {
        let elo = elo.clamp(*ELO_RANGE.start(), *ELO_RANGE.end());
        let above = LEVELS.partition_point(|&(rating, _)| rating < elo).max(1);
        let ((low, weak), (high, strong)) = (LEVELS[above - 1], LEVELS[above]);
        let share = (elo - low) as f32 / (high - low) as f32;
        Self {
            // Strength goes with the logarithm of the nodes.
            nodes: weak.nodes * (strong.nodes / weak.nodes).powf(share),
            error: weak.error + (strong.error - weak.error) * share,
            oversight: weak.oversight + (strong.oversight - weak.oversight) * share,
        }
    }
}

/// The faults of one search. They hold throughout it, as a person's do while thinking of one move.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    level: Level,
    seed: u64,
}

impl Handicap {
    pub fn new(elo: u32, root: &Position, seed: u64) -> Self {
        let knows_how = elo >= TECHNIQUE_ELO && is_mating_ending(root);
        Self { level: if knows_how { TECHNIQUE } else { Level::at(elo) }, seed }
    }

    pub fn has_seen_enough(&self, nodes: u64) -> bool {
        nodes as f32 >= self.level.nodes
    }

    /// What is added to the evaluation of `position`. Small errors are the most common.
    #[cold]
    pub fn misjudgement(&self, position: &Position) -> i32 {
        let mut random = self.random(position.hash());
        ((random.f32() - random.f32()) * self.level.error) as i32
    }

    /// Whether a capture is a blind spot, wherever it turns up.
    #[cold]
    pub fn overlooks(&self, mv: Move) -> bool {
        self.random(mv.to_bits().into()).f32() < self.level.oversight
    }

    fn random(&self, subject: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed ^ subject).fork()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_higher_rating_sees_more_and_errs_no_more() {
        let levels: Vec<_> = ELO_RANGE.step_by(10).map(Level::at).collect();
        for [weak, strong] in levels.array_windows() {
            assert!(weak.nodes < strong.nodes && weak.error > strong.error, "{weak:?}");
            assert!(weak.oversight >= strong.oversight, "{weak:?}");
        }
        assert_eq!(Level::at(0), levels[0]);
        assert_eq!(Level::at(u32::MAX), levels[levels.len() - 1]);
    }
}
