//! From a score to the chances of winning, drawing and losing, and to centipawns.

use lucena_chess::{Kind, Position};

use crate::score::Score;

/// The chances of each result for the side to move, in thousandths, in Lucena's own games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Wdl {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

/// The chance of winning is a logistic curve of the score, which shifts as material leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Model {
    /// The score at which half the games are won.
    even: f32,
    /// The further score that multiplies the odds of winning by e.
    spread: f32,
}

impl Model {
    /// Each from an empty board to a full one.
    const EVEN: [f32; 2] = [200.0, 200.0];
    const SPREAD: [f32; 2] = [80.0, 80.0];

    pub fn at(position: &Position) -> Self {
        let share = material_share(position);
        let blend = |[empty, full]: [f32; 2]| empty + (full - empty) * share;
        Self { even: blend(Self::EVEN), spread: blend(Self::SPREAD) }
    }

    /// Scaled so that 100 is an even chance of winning.
    pub fn centipawns(self, score: Score) -> i32 {
        (score.units() as f32 * 100.0 / self.even).round() as i32
    }

    pub fn chances(self, score: Score) -> Wdl {
        let thousandths = |score: Score| {
            (1000.0 / (1.0 + ((self.even - score.units() as f32) / self.spread).exp())).round()
        };
        let (win, loss) = (thousandths(score) as u32, thousandths(-score) as u32);
        Wdl { win, draw: 1000_u32.saturating_sub(win + loss), loss }
    }
}

/// The material on the board, counted 1-3-3-5-9, as a share of what a game starts with.
pub fn material_share(position: &Position) -> f32 {
    let worth = |(kind, pawns): (Kind, u32)| position.board().by_kind(kind).count() * pawns;
    let material: u32 = Kind::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(worth).sum();
    material.min(78) as f32 / 78.0
}
