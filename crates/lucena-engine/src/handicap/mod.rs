//! Weaker play that errs as people do: it looks less far, likes natural moves, misjudges, and
//! overlooks what is hard to see.
//!
//! The engine still plays the move that it believes best. Nothing here depends on time, so a
//! level is as strong on a slow machine as on a fast one.

mod habits;

use std::ops::RangeInclusive;

use lucena_chess::{Kind, Move, Position};

use crate::eval::endings::mating::is_mating_ending;

/// The ratings that the engine can be asked to play at.
pub const ELO_RANGE: RangeInclusive<u32> = 600..=3000;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Level {
    /// No iteration is begun after this many nodes.
    nodes: f32,
    /// The most by which a position is misjudged, in the units of a score.
    error: f32,
    /// The chance of overlooking a move whose difficulty is 1.
    oversight: f32,
    /// How much a move's appeal counts beside its score.
    habit: f32,
}

/// Set by matches, as `docs/strength-levels.md` describes. Ratings in between are interpolated.
const LEVELS: [(u32, Level); 7] = [
    (600, Level { nodes: 1.0, error: 1160.0, oversight: 1.8, habit: 1.9 }),
    (900, Level { nodes: 9.0, error: 630.0, oversight: 0.95, habit: 1.6 }),
    (1200, Level { nodes: 55.0, error: 360.0, oversight: 0.5, habit: 1.3 }),
    (1500, Level { nodes: 170.0, error: 210.0, oversight: 0.26, habit: 1.0 }),
    (2000, Level { nodes: 1400.0, error: 90.0, oversight: 0.065, habit: 0.5 }),
    (2500, Level { nodes: 2300.0, error: 57.0, oversight: 0.0, habit: 0.2 }),
    (3000, Level { nodes: 13_000.0, error: 10.0, oversight: 0.0, habit: 0.0 }),
];

/// The largest random bonus for a move in the opening.
const MAX_OPENING_NOISE: f32 = 130.0;
/// From this rating on, a player knows how to mate a bare king.
const BASIC_MATES_ELO: u32 = 1000;
/// And from this one, how to beat a minor piece with a queen.
const QUEEN_VS_MINOR_ELO: u32 = 1200;
const BASIC_MATES: Level = Level { nodes: 8000.0, error: 0.0, oversight: 0.0, habit: 0.0 };
const QUEEN_VS_MINOR: Level = Level { nodes: 60_000.0, ..BASIC_MATES };

impl Level {
    fn at(elo: u32) -> Self {
        let elo = elo.clamp(*ELO_RANGE.start(), *ELO_RANGE.end());
        let above = LEVELS.partition_point(|&(rating, _)| rating < elo).max(1);
        let (low, weak) = LEVELS[above - 1];
        let (high, strong) = LEVELS[above];
        let share = (elo - low) as f32 / (high - low) as f32;
        Self {
            // Strength goes with the logarithm of the nodes.
            nodes: weak.nodes * (strong.nodes / weak.nodes).powf(share),
            error: weak.error + (strong.error - weak.error) * share,
            oversight: weak.oversight + (strong.oversight - weak.oversight) * share,
            habit: weak.habit + (strong.habit - weak.habit) * share,
        }
    }
}

/// The errors of one search. They stay the same throughout it, as a person's do during one move.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    level: Level,
    seed: u64,
}

impl Handicap {
    pub fn new(elo: u32, root: &Position, seed: u64) -> Self {
        let knows_the_mate = elo >= BASIC_MATES_ELO && is_mating_ending(root);
        let mut level = match () {
            () if knows_the_mate => BASIC_MATES,
            () if elo >= QUEEN_VS_MINOR_ELO && has_queen_against_minor(root) => QUEEN_VS_MINOR,
            () => Level::at(elo),
        };
        if habits::is_opening(root) {
            level.error *= (root.fullmove_number() + 1) as f32 / 12.0;
        }
        Self { level, seed }
    }

    /// What is added to every score under a move at the root.
    #[cold]
    pub fn bias(&self, root: &Position, mv: Move) -> i32 {
        // Without a random preference, every game would have the same opening.
        let noise = self.random(!u64::from(mv.to_bits())).f32() * MAX_OPENING_NOISE;
        let appeal = habits::appeal(root, mv) as f32;
        ((appeal + if habits::is_opening(root) { noise } else { 0.0 }) * self.level.habit) as i32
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

    /// Whether a move is overlooked. The choice depends on the move and not on the position, so a
    /// blind spot stays one throughout the tree.
    #[cold]
    pub fn overlooks(&self, position: &Position, mv: Move, last: Option<Move>, ply: u8) -> bool {
        let chance = self.level.oversight * habits::difficulty(position, mv, last, ply);
        self.random(mv.to_bits().into()).f32() < chance
    }

    fn random(&self, subject: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed ^ subject).fork()
    }
}

fn has_queen_against_minor(position: &Position) -> bool {
    let board = position.board();
    let us = position.turn();
    let theirs = board.by_color(!us) - board.by_kind(Kind::King);
    let minors = board.by_kind(Kind::Knight) | board.by_kind(Kind::Bishop);
    board.pieces(us, Kind::Queen).any() && !theirs.several() && (theirs - minors).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_higher_rating_sees_more_and_errs_no_more() {
        let levels: Vec<_> = ELO_RANGE.step_by(10).map(Level::at).collect();
        for [weak, strong] in levels.array_windows() {
            assert!(weak.nodes < strong.nodes && weak.error > strong.error, "{weak:?}");
            assert!(weak.oversight >= strong.oversight && weak.habit >= strong.habit, "{weak:?}");
        }
        assert_eq!(Level::at(0), levels[0]);
        assert_eq!(Level::at(u32::MAX), levels[levels.len() - 1]);
    }
}
