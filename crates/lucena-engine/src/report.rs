//! What a search has found.

use std::{fmt, time::Duration};

use arrayvec::ArrayVec;
use lucena_chess::Move;

use crate::{
    score::{MAX_PLY, Score},
    tablebases::Ranking,
    wdl::{Model, Wdl},
};

/// A series of moves that a search expects.
pub type Variation = ArrayVec<Move, { MAX_PLY as usize }>;

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// An estimate, scaled so that 100 is an even chance of winning. Tablebase wins are near 20,000.
    Centipawns(i32),
    /// Mate in this many moves: given if positive, received otherwise.
    Mate(i32),
}

impl std::ops::Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(-centipawns),
            Self::Mate(moves) => Self::Mate(-moves),
        }
    }
}

/// Written as people do: `+0.35` in pawns, or `#-3`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(centipawns) => write!(f, "{:+.2}", f64::from(centipawns) / 100.0),
            Self::Mate(moves) => write!(f, "#{moves}"),
        }
    }
}

/// How a score relates to the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The truth is no higher.
    Upper,
    /// The truth is no lower.
    Lower,
    /// The score is what the search found.
    Exact,
}

/// One move at the root, the play expected after it, and its worth.
#[derive(Clone, Debug)]
pub struct Line {
    pub(crate) moves: Variation,
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    pub(crate) depth: i32,
    pub(crate) selective_depth: u8,
    pub(crate) model: Model,
    /// What tablebases say of the first move.
    pub(crate) ranking: Option<Ranking>,
}

impl Line {
    /// The moves, of which there is at least one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The line's worth to the side that moves first.
    pub fn value(&self) -> Value {
        let score = self.tablebase_score().unwrap_or(self.score);
        match score.plies_to_mate() {
            Some(plies) => Value::Mate(score.units().signum() * (plies + 1) / 2),
            None => Value::Centipawns(self.model.centipawns(score)),
        }
    }

    /// The tablebases' score, unless the search has found a mate, which says more.
    fn tablebase_score(&self) -> Option<Score> {
        self.ranking
            .filter(|_| self.score.plies_to_mate().is_none())
            .and_then(|ranking| ranking.score)
    }

    /// What lines are ordered by.
    pub(crate) fn sort_key(&self) -> (Option<i32>, Score) {
        let is_mate = self.score.is_win() && self.score.plies_to_mate().is_some();
        (self.ranking.map(|ranking| if is_mate { i32::MAX } else { ranking.rank }), self.score)
    }

    /// Whether [`Self::value`] is exact. An exact mate always comes with all its moves.
    pub fn bound(&self) -> Bound {
        match self.score.plies_to_mate() {
            Some(plies) if plies as usize != self.moves.len() && self.bound == Bound::Exact => {
                if self.score.is_win() {
                    Bound::Lower
                } else {
                    Bound::Upper
                }
            }
            None if self.tablebase_score().is_some() => Bound::Exact,
            _ => self.bound,
        }
    }

    /// The chances of each result.
    pub fn wdl(&self) -> Wdl {
        match self.tablebase_score() {
            Some(Score::DRAW) => Wdl { win: 0, draw: 1000, loss: 0 },
            tablebase_score => self.model.chances(tablebase_score.unwrap_or(self.score)),
        }
    }

    /// The iteration that found the line.
    pub fn depth(&self) -> u32 {
        self.depth as u32
    }

    /// The furthest ply that the iteration reached.
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth.into()
    }

    /// The score in the search's own units, which [training](crate::training) data is labelled in.
    pub fn units(&self) -> i32 {
        self.score.units()
    }
}

/// The state of a search, or its result.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Report<'a> {
    /// The best lines, best first. There are none if there is no legal move.
    pub lines: &'a [Line],
    /// The positions visited by all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How much of the hash table this search has filled, in thousandths.
    pub hash_full: u32,
    /// The positions found in tablebases.
    pub tablebase_hits: u64,
}

impl Report<'_> {
    /// The move to play.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The reply expected to [`Self::best_move`].
    pub fn expected_reply(&self) -> Option<Move> {
        self.lines.first()?.moves.get(1).copied()
    }

    /// The speed of the search.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.elapsed.as_micros().max(1)) as u64
    }
}
