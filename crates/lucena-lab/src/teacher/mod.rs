//! A Stockfish network, evaluated in this process, as the source of labels.

mod stockfish15;
mod stockfish19;

use std::{fs, path::Path};

use anyhow::{Context, Result};
use lucena_cpu::dispatch;

use crate::data::Record;

/// Stockfish 19's units in one of Lucena's, which gives scores of the size that the search expects.
const STOCKFISH_19_UNITS: i32 = 2;

pub enum Teacher {
    Stockfish15(Box<stockfish15::Teacher>),
    Stockfish19(Box<stockfish19::Network>),
}

impl Teacher {
    pub fn load(path: &Path) -> Result<Self> {
        let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let teacher = if file.starts_with(&stockfish19::VERSION) {
            stockfish19::Network::read(&file).map(Box::new).map(Self::Stockfish19)
        } else {
            stockfish15::Teacher::read(&file).map(Box::new).map(Self::Stockfish15)
        };
        teacher.with_context(|| format!("{} is not a Stockfish network", path.display()))
    }

    /// Gives each record the teacher's static score. It is quickest where each position is much
    /// like the one before.
    pub fn label(&self, records: &mut [Record]) -> Result<()> {
        match self {
            Self::Stockfish15(teacher) => {
                let mut labeller = teacher.labeller();
                for record in records {
                    record.set_score(labeller.label(&record.position()?));
                }
            }
            Self::Stockfish19(network) => {
                let labeller = &mut stockfish19::Labeller::new(network);
                for record in records {
                    let (labeller, position) = (&mut *labeller, &record.position()?);
                    let score =
                        dispatch!(lucena_cpu::Path::best(), |cpu| labeller.evaluate(cpu, position));
                    record.set_score(score / STOCKFISH_19_UNITS);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scores are those of Stockfish's own `eval`, in its internal units.
    #[test]
    #[ignore = "needs Stockfish 19's network"]
    fn labels_are_half_of_what_stockfish_19_says() {
        let file = std::env::var("LUCENA_TEACHER").expect("LUCENA_TEACHER names the network");
        let cases = [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", -1),
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq", 1041),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w", 157),
            ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/2KR3R b", -19),
            ("8/8/4k3/2q5/8/2QQ4/1K6/8 b", -1706),
            ("1K1k4/1P6/8/8/8/8/r7/2R5 w", 1643),
        ];
        let mut records = cases.map(|(fen, _)| Record::new(&fen.parse().unwrap(), 0));
        Teacher::load(file.as_ref()).unwrap().label(&mut records).unwrap();
        assert_eq!(records.map(|record| record.score), cases.map(|(_, score)| score / 2));
    }
}
