//! The teacher: Stockfish 19's network, evaluated in this process as the source of labels.
//!
//! The evaluation is exact. It gives the score that Stockfish's `eval` prints in internal units.

mod file;
mod head;
mod inputs;
mod labeller;

use std::{fs, path::Path};

use anyhow::{Context, Result};
use lucena_cpu::{Bytes, Lanes, dispatch};

use self::{head::Head, inputs::ThreatNumbers, labeller::Labeller};
use crate::{data::Record, support::Table};

/// Stockfish's units in one of Lucena's. This gives scores of the size that the search expects.
const UNITS: i32 = 2;

const WIDTH: usize = 1024;
const LINES: usize = WIDTH / Lanes::COUNT;
const BUCKETS: usize = 8;

pub struct Teacher {
    biases: [Lanes; LINES],
    placed: Rows<Lanes>,
    /// Threats, then pawn pairs.
    relations: Rows<Bytes>,
    heads: Vec<Head>,
    threat_numbers: ThreatNumbers,
}

/// The first layer's weights for one set of inputs.
struct Rows<L> {
    rows: Table<L>,
    /// What each input adds straight to the score, in each bucket.
    direct: Vec<[i32; BUCKETS]>,
}

impl Teacher {
    pub fn load(path: &Path) -> Result<Self> {
        let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::read(&file)
            .with_context(|| format!("{} is not Stockfish 19's network", path.display()))
    }

    /// Adds the teacher's static score to each record's own. The records must hold legal positions.
    /// This is quickest when each position is much like the one before.
    pub fn label(&self, records: &mut [Record]) {
        let mut labeller = Labeller::new(self);
        dispatch!(lucena_cpu::Path::best(), |cpu| {
            for record in records {
                let score = labeller.evaluate(cpu, record.board(), record.turn());
                record.set_score(i32::from(record.score) + score / UNITS);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use lucena_chess::Position;

    use super::*;

    fn teacher() -> Teacher {
        let file = std::env::var("LUCENA_TEACHER").expect("LUCENA_TEACHER names the network");
        Teacher::load(file.as_ref()).unwrap()
    }

    /// The scores are those of Stockfish's own `eval`, in its internal units.
    #[test]
    #[ignore = "needs Stockfish 19's network"]
    fn labels_are_half_of_what_stockfish_19_says() {
        let cases = [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", -1),
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq", 1041),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w", 157),
            ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/2KR3R b", -19),
            ("8/8/4k3/2q5/8/2QQ4/1K6/8 b", -1706),
            ("1K1k4/1P6/8/8/8/8/r7/2R5 w", 1643),
        ];
        let mut records = cases.map(|(fen, _)| Record::new(&fen.parse().unwrap(), 0));
        teacher().label(&mut records);
        assert_eq!(records.map(|record| record.score), cases.map(|(_, score)| score / 2));
    }

    #[test]
    #[ignore = "needs Stockfish 19's network"]
    fn a_label_does_not_depend_on_the_positions_before_it() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut position = Position::start();
        let next = |_| {
            position = match random.choice(position.legal_moves().iter()) {
                Some(&mv) if position.halfmove_clock() < 30 => position.play(mv),
                _ => Position::start(),
            };
            Record::new(&position, 0)
        };
        let mut together: Vec<Record> = (0..2000).map(next).collect();
        let mut alone = together.clone();
        let teacher = teacher();
        teacher.label(&mut together);
        alone.chunks_mut(1).for_each(|record| teacher.label(record));
        assert!(together == alone);
    }
}
