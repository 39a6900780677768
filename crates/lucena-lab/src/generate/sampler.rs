//! Takes positions from inside searches, since those are what an evaluation is asked about.

use lucena_chess::{MoveList, Position};
use lucena_cpu::Portable;
use lucena_engine::{
    Monitor,
    lab::{UNITS_PER_PAWN, is_mating_ending, see_at_least},
};

use super::edit::edited;
use crate::data::Record;

/// About how many positions are considered for each move of a game.
const CANDIDATES_PER_MOVE: u64 = 4;
/// The chance of keeping a position falls from this score on: the more decided, the less it teaches.
const LEVEL: i32 = UNITS_PER_PAWN;
/// It would reach zero here,
const DECIDED: i32 = 5 * UNITS_PER_PAWN;
/// but stays at this many tenths.
const LEAST_CHANCE: i32 = 3;

pub struct TreeSampler {
    /// This game's, in the order met.
    candidates: Vec<Position>,
    /// One position in this many is considered.
    stride: u32,
    random: fastrand::Rng,
    /// Recent hashes, to leave out positions that come again.
    seen: Vec<u32>,
}

impl TreeSampler {
    /// A sampler for players who evaluate about this many positions for each move.
    pub fn new(evaluations: u64, random: fastrand::Rng) -> Self {
        let stride = (evaluations / CANDIDATES_PER_MOVE).clamp(1, 1 << 20) as u32;
        Self { candidates: Vec::new(), stride, random, seen: vec![0; 1 << 16] }
    }

    /// Ends a game, and returns up to `quota` of its positions, unscored. They stay in order, so that each
    /// is much like the one before and a teacher has little to update.
    pub fn finish_game(&mut self, quota: usize, most_edits: u8) -> Vec<Record> {
        let (mut wanted, mut left) = (quota, self.candidates.len());
        let is_chosen = |_: &Position| {
            let is_chosen = self.random.usize(..left) < wanted;
            wanted -= usize::from(is_chosen);
            left -= 1;
            is_chosen
        };
        self.candidates.retain(is_chosen);
        let record = |mut position| {
            for _ in 0..self.random.u8(..=most_edits) {
                position = edited(&position, &mut self.random).filter(is_quiet).unwrap_or(position);
            }
            Record::new(&position, 0)
        };
        self.candidates.drain(..).map(record).collect()
    }

    fn is_worth_keeping(&mut self, position: &Position, score: i32) -> bool {
        // Openings would otherwise fill the data, and so would a shuffling game's one structure.
        let earliness = position.board().occupied().count().saturating_sub(25) / 3;
        let thinning = 1 + earliness + position.halfmove_clock() / 6;
        let span = DECIDED - LEVEL;
        self.random.u32(..thinning) == 0
            && self.random.i32(0..span) < (DECIDED - score.abs()).max(span * LEAST_CHANCE / 10)
            && self.is_new(position)
            && is_quiet(position)
    }

    fn is_new(&mut self, position: &Position) -> bool {
        let (slot, tag) = (usize::from(position.hash() as u16), (position.hash() >> 32) as u32);
        std::mem::replace(&mut self.seen[slot], tag) != tag
    }
}

impl Monitor for TreeSampler {
    #[inline]
    fn evaluated(&mut self, position: &Position, units: i32) {
        if self.random.u32(..self.stride) == 0 && self.is_worth_keeping(position, units) {
            self.candidates.push(*position);
        }
    }
}

/// Whether a static judgement makes sense: there is no check, and no capture wins material.
fn is_quiet(position: &Position) -> bool {
    if position.in_check() || is_mating_ending(position) {
        return false;
    }
    let mut noisy = MoveList::new();
    position.generate::<true, false>(Portable, &mut noisy);
    noisy.iter().all(|&mv| !see_at_least(Portable, position, mv, 1))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use lucena_chess::Kind;
    use lucena_engine::{Engine, Evaluation, lab::Evaluator};

    use super::{
        super::{quick, tour},
        *,
    };

    fn positions(is_quick: bool, most_edits: u8) -> Vec<Position> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sampler = TreeSampler::new(50, random.fork());
        let mut engine = Engine::new(1).unwrap();
        let mut evaluator = Evaluator::new(&Evaluation::default());
        let game = |_| {
            if is_quick {
                quick::play(&mut evaluator, Position::start(), &mut sampler, &mut random);
            } else {
                tour::play(&mut engine, Position::start(), 50, &mut sampler, &mut random);
            }
            let records = sampler.finish_game(40, most_edits);
            assert!(records.len() <= 40);
            records
        };
        (0..60).flat_map(game).map(|record| record.position().unwrap()).collect()
    }

    #[test]
    fn no_position_is_in_check_or_has_a_winning_capture() {
        for positions in [positions(false, 0), positions(true, 0), positions(true, 16)] {
            assert!(positions.len() > 1500, "{}", positions.len());
            for position in positions {
                let wins = |&mv| see_at_least(Portable, &position, mv, 1);
                assert!(
                    !position.in_check() && !position.legal_moves().iter().any(wins),
                    "{position}"
                );
            }
        }
    }

    #[test]
    fn edits_make_more_pawn_structures() {
        let structures = |most_edits| {
            let pawns = |position: Position| position.board().by_kind(Kind::Pawn).0;
            positions(true, most_edits).into_iter().map(pawns).collect::<HashSet<_>>().len()
        };
        assert!(4 * structures(8) > 5 * structures(0));
    }
}
