//! Takes positions from inside searches, since those are what an evaluation is asked about.

use fastrand::Rng;
use lucena_chess::{MoveList, Position};
use lucena_cpu::{Cpu, Path, dispatch, enter};
use lucena_engine::training::{UNITS_PER_PAWN, is_mating_ending, see_at_least};

use super::edit::edited;
use crate::data::Record;

/// One evaluated position in this many is considered.
const STRIDE: u32 = 2;
/// The chance of keeping a position falls from this score on: the more decided, the less it teaches.
const LEVEL: i32 = UNITS_PER_PAWN;
/// It would reach zero here,
const DECIDED: i32 = 5 * UNITS_PER_PAWN;
/// but stays at this many tenths.
const LEAST_CHANCE: i32 = 3;

/// What to take from each game.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Sampling {
    /// The most positions to take from one quick game, up to 10000
    #[arg(long, default_value_t = 160, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    pub per_game: u16,
    /// The most random edits to each of those positions, up to 16: a piece moved, or two traded
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(..=16))]
    pub edits: u8,
    /// The percentage to keep of the positions in which a capture wins material
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    pub captures: u8,
}

pub struct TreeSampler {
    sampling: Sampling,
    /// This game's, in the order met, each with its [`capture_bonus`].
    candidates: Vec<(Position, i32)>,
    random: Rng,
    /// Recent hashes, to leave out positions that come again.
    seen: Vec<u32>,
}

impl TreeSampler {
    pub fn new(sampling: Sampling, random: Rng) -> Self {
        Self { sampling, candidates: Vec::new(), random, seen: vec![0; 1 << 12] }
    }

    /// Considers a position that the player has evaluated.
    #[inline(always)]
    pub fn offer(&mut self, cpu: impl Cpu, position: &Position, score: i32) {
        if self.random.u32(..STRIDE) == 0 {
            enter!(cpu, {
                if self.is_worth_keeping(position, score)
                    && let Some(bonus) = self.admit(cpu, position)
                {
                    self.candidates.push((*position, bonus));
                }
            });
        }
    }

    /// Ends a game, and adds its positions to `records`, ready for a teacher. They stay in order,
    /// so that each is much like the one before and the teacher has little to update.
    pub fn finish_game(&mut self, records: &mut Vec<Record>) {
        dispatch!(Path::best(), |cpu| {
            let mut wanted = usize::from(self.sampling.per_game);
            let candidates = std::mem::take(&mut self.candidates);
            for (n, candidate) in candidates.iter().enumerate() {
                if self.random.usize(..candidates.len() - n) < wanted {
                    wanted -= 1;
                    let (position, bonus) = self.edit(cpu, &candidate.0).unwrap_or(*candidate);
                    records.push(Record::new(&position, -bonus));
                }
            }
        });
    }

    #[inline(always)]
    fn edit(&mut self, cpu: impl Cpu, position: &Position) -> Option<(Position, i32)> {
        let mut result = None;
        for _ in 0..self.random.u8(..=self.sampling.edits) {
            let latest = result.as_ref().map_or(position, |(latest, _)| latest);
            if let Some(next) = edited(latest, &mut self.random)
                && let Some(bonus) = self.admit(cpu, &next)
            {
                result = Some((next, bonus));
            }
        }
        result
    }

    #[inline(always)]
    fn is_worth_keeping(&mut self, position: &Position, score: i32) -> bool {
        // Openings would otherwise fill the data, and so would a shuffling game's one structure.
        let pieces = position.board().occupied().count();
        let earliness = pieces.saturating_sub(25) / 3;
        let thinning = 1 + earliness + position.halfmove_clock() / 6 + u32::from(pieces <= 4);
        let span = DECIDED - LEVEL;
        self.random.u32(..thinning) == 0
            && self.random.i32(0..span) < (DECIDED - score.abs()).max(span * LEAST_CHANCE / 10)
            && self.is_new(position)
    }

    #[inline(always)]
    fn is_new(&mut self, position: &Position) -> bool {
        let slot = position.hash() as usize % self.seen.len();
        let tag = (position.hash() >> 32) as u32;
        std::mem::replace(&mut self.seen[slot], tag) != tag
    }

    /// The position's [`capture_bonus`], if it may be trained on.
    #[inline(always)]
    fn admit(&mut self, cpu: impl Cpu, position: &Position) -> Option<i32> {
        // The engine never asks its network about these.
        if position.in_check() || is_mating_ending(position) {
            return None;
        }
        // A record has no en passant square, so its label could not account for that capture.
        if position.en_passant().is_some() {
            return None;
        }
        let bonus = capture_bonus(cpu, position);
        (bonus == 0 || self.random.u8(..100) < self.sampling.captures).then_some(bonus)
    }
}

/// Where a capture wins material, the teacher counts about this much of it in advance. The search
/// plays the capture itself, so a label leaves that part out. It is zero in a quiet position.
#[inline(always)]
fn capture_bonus(cpu: impl Cpu, position: &Position) -> i32 {
    /// The least that a capture wins, and the bonus for it.
    const BONUSES: [(i32, i32); 5] = [(1, 30), (200, 60), (400, 100), (600, 140), (1000, 200)];
    let mut noisy = MoveList::new();
    position.generate::<true, false>(cpu, &mut noisy);
    let mut reached = 0;
    for &mv in noisy.iter() {
        while reached < BONUSES.len() && see_at_least(cpu, position, mv, BONUSES[reached].0) {
            reached += 1;
        }
    }
    BONUSES[..reached].last().map_or(0, |&(_, bonus)| bonus)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use lucena_chess::Kind;
    use lucena_cpu::Portable;
    use lucena_engine::{Evaluation, training::Evaluator};

    use super::{super::quick, *};

    fn records(edits: u8, captures: u8) -> Vec<Record> {
        let mut random = Rng::with_seed(1);
        let mut sampler =
            TreeSampler::new(Sampling { per_game: 40, edits, captures }, random.fork());
        let mut evaluator = Evaluator::new(&Evaluation::default());
        let mut records = Vec::new();
        for _ in 0..60 {
            let before = records.len();
            quick::play(&mut evaluator, Position::start(), &mut sampler, &mut random);
            sampler.finish_game(&mut records);
            assert!(records.len() <= before + 40);
        }
        assert!(records.len() > 1500, "{}", records.len());
        records
    }

    fn has_winning_capture(position: &Position) -> bool {
        position.legal_moves().iter().any(|&mv| see_at_least(Portable, position, mv, 1))
    }

    #[test]
    fn no_position_is_in_check_and_only_a_winning_capture_lowers_a_label() {
        for (edits, captures) in [(0, 0), (16, 0), (3, 50)] {
            let records = records(edits, captures);
            for record in &records {
                let position = record.position().unwrap();
                assert!(!position.in_check(), "{position}");
                assert_eq!(record.score < 0, has_winning_capture(&position), "{position}");
            }
            assert_eq!(records.iter().any(|record| record.score != 0), captures > 0);
        }
    }

    #[test]
    fn a_position_with_an_en_passant_capture_is_left_out() {
        let sampling = Sampling { per_game: 1, edits: 0, captures: 100 };
        let mut sampler = TreeSampler::new(sampling, Rng::with_seed(1));
        let mut admit = |fen: &str| sampler.admit(Portable, &fen.parse().unwrap());
        assert_eq!(admit("6k1/p7/8/4Pp2/8/8/P7/6K1 w - f6 0 1"), None);
        assert_eq!(admit("6k1/p7/8/4Pp2/8/8/P7/6K1 w - - 0 1"), Some(0));
    }

    #[test]
    fn edits_make_more_pawn_structures() {
        let structures = |edits| {
            let pawns = |record: &Record| record.board().by_kind(Kind::Pawn).0;
            records(edits, 0).iter().map(pawns).collect::<HashSet<_>>().len()
        };
        assert!(4 * structures(8) > 5 * structures(0));
    }
}
