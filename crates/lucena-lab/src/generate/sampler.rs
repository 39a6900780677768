//! Takes positions from inside searches, since those are what an evaluation is asked about.

use lucena_chess::{MoveList, Position};
use lucena_cpu::Portable;
use lucena_engine::{
    Monitor,
    lab::{UNITS_PER_PAWN, gains_at_least, is_mating_ending},
};

use super::teacher::{Labeller, Teacher};
use crate::data::Record;

/// Beyond this score a label says little more than "won", and most such positions are dropped.
const LOPSIDED: i32 = 5 * UNITS_PER_PAWN;

pub struct TreeSampler<'a> {
    pub records: Vec<Record>,
    labeller: Labeller<'a>,
    random: fastrand::Rng,
    /// Recent hashes, to leave out positions that come again.
    seen: Vec<u32>,
}

impl<'a> TreeSampler<'a> {
    pub fn new(teacher: &'a Teacher, random: fastrand::Rng) -> Self {
        Self { records: Vec::new(), labeller: teacher.labeller(), random, seen: vec![0; 1 << 16] }
    }

    fn is_new(&mut self, position: &Position) -> bool {
        let (slot, tag) = (usize::from(position.hash() as u16), (position.hash() >> 32) as u32);
        std::mem::replace(&mut self.seen[slot], tag) != tag
    }
}

impl Monitor for TreeSampler<'_> {
    fn evaluated(&mut self, position: &Position) {
        // Openings would otherwise fill the data, and so would a shuffling game's one structure.
        let earliness = position.board().occupied().count().saturating_sub(20) / 3;
        let thinning = 1 + earliness + position.halfmove_clock() / 4;
        if self.is_new(position) && self.random.u32(..thinning) == 0 && is_quiet(position) {
            let score = self.labeller.label(position);
            if score.abs() < LOPSIDED || self.random.u32(..3) == 0 {
                self.records.push(Record::new(position, score));
            }
        }
    }
}

/// Whether a static judgement makes sense: the search never evaluates in check, and here no
/// capture wins material either.
fn is_quiet(position: &Position) -> bool {
    let mut noisy = MoveList::new();
    position.generate::<true, false>(Portable, &mut noisy);
    !is_mating_ending(position)
        && noisy.iter().all(|&mv| !gains_at_least(Portable, position, mv, 1))
}
