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
/// Each pair is for an empty board and for a full one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curves {
    /// The score at which half the games are won.
    pub even: [f32; 2],
    /// The further score that multiplies the odds of winning by e.
    pub spread: [f32; 2],
}

impl Curves {
    /// As printed by `lucena-lab wdl`.
    pub const FITTED: Self = Self { even: [202.0, 145.0], spread: [38.5, 82.0] };

    /// The curve for a [`material_share`].
    pub fn at(&self, share: f32) -> Model {
        let blend = |[empty, full]: [f32; 2]| empty + (full - empty) * share;
        Model { even: blend(self.even), spread: blend(self.spread) }
    }
}

/// One of the [`Curves`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    even: f32,
    spread: f32,
}

impl Model {
    pub fn at(position: &Position) -> Self {
        Curves::FITTED.at(material_share(position))
    }

    pub fn chance_of_winning(self, units: i32) -> f32 {
        1.0 / (1.0 + ((self.even - units as f32) / self.spread).exp())
    }

    /// Scaled so that 100 is an even chance of winning.
    pub fn centipawns(self, score: Score) -> i32 {
        match score.plies_to_tablebase() {
            Some(plies) => score.units().signum() * (20_000 - plies),
            None => {
                ((score.units() as f32 * 100.0 / self.even).round() as i32).clamp(-15_000, 15_000)
            }
        }
    }

    pub fn chances(self, score: Score) -> Wdl {
        let thousandths = |score: Score| (1000.0 * self.chance_of_winning(score.units())).round();
        let (win, loss) = (thousandths(score) as u32, thousandths(-score) as u32);
        Wdl { win, draw: 1000_u32.saturating_sub(win + loss), loss }
    }
}

/// Both sides' pieces, counted 3-3-5-9.
#[inline(always)]
pub fn pieces(position: &Position) -> u32 {
    let count = |kind| position.board().by_kind(kind).count();
    3 * (count(Kind::Knight) + count(Kind::Bishop)) + 5 * count(Kind::Rook) + 9 * count(Kind::Queen)
}

/// The pieces and pawns on the board, as a share of what a game starts with.
pub fn material_share(position: &Position) -> f32 {
    let material = pieces(position) + position.board().by_kind(Kind::Pawn).count();
    material.min(78) as f32 / 78.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_centipawns_win_half_the_games_at_any_stage() {
        for model in [0.0, 0.4, 1.0].map(|share| Curves::FITTED.at(share)) {
            let score = Score::estimate(model.even.round() as i32);
            assert_eq!(model.centipawns(score), 100);
            let (ours, theirs) = (model.chances(score), model.chances(-score));
            assert!(ours.win.abs_diff(500) <= 3 && ours.win + ours.draw + ours.loss == 1000);
            assert_eq!((ours.win, ours.loss), (theirs.loss, theirs.win));
        }
    }

    #[test]
    fn proofs_are_certain_and_above_every_estimate() {
        let (model, win) = (Model::at(&Position::start()), Score::tablebase_win_at(3));
        assert_eq!((model.centipawns(win), model.centipawns(-win)), (19_997, -19_997));
        assert!(model.centipawns(Score::estimate(i32::MAX)) < 19_000);
        assert_eq!(model.chances(win), Wdl { win: 1000, draw: 0, loss: 0 });
    }
}
