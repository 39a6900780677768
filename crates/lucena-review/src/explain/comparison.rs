//! The two lines that a reason compares: one after the worse move, and one after the best.

use lucena_chess::{Color, Game, Move, Position, WideMove};

use super::{
    board::is_ending, branch::Branch, oracle::Oracle, pattern::Outlook, variation::Variation,
};
use crate::Assessment;

/// What a search expects from a position, with the move in question first.
#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub moves: &'a [Move],
    pub assessment: Assessment,
}

/// Two moves to compare, as the searches left them.
pub struct Evidence<'a> {
    pub game: &'a Game,
    pub last_move: Option<WideMove>,
    pub worse: Expected<'a>,
    pub best: Expected<'a>,
    /// Whether tablebases gave both assessments.
    pub is_exact: bool,
}

pub struct Comparison {
    pub last_move: Option<WideMove>,
    pub is_exact: bool,
    /// The side that chooses between the two moves.
    pub us: Color,
    pub worse: Branch,
    pub best: Branch,
}

impl Comparison {
    pub fn new(evidence: &Evidence<'_>, oracle: &mut dyn Oracle) -> Self {
        let mut branch = |expected: Expected<'_>, first| {
            let line = Variation::new(evidence.game, expected.moves);
            Branch::new(line, expected.assessment, first, oracle)
        };
        Self {
            last_move: evidence.last_move,
            is_exact: evidence.is_exact,
            us: evidence.game.position().turn(),
            best: branch(evidence.best, 0),
            worse: branch(evidence.worse, 1),
        }
    }

    /// The position in which the choice is made.
    pub fn start(&self) -> &Position {
        &self.best.line.positions[0]
    }

    pub fn branches(&self) -> [&Branch; 2] {
        [&self.worse, &self.best]
    }

    /// The branch that `branch` is compared with.
    pub fn other(&self, branch: &Branch) -> &Branch {
        if branch.is_refutation() { &self.best } else { &self.worse }
    }

    /// What the worse move gives up, in centipawns.
    pub fn swing(&self) -> i32 {
        self.best.lead() + self.worse.lead()
    }

    /// What the worse move gives up, in points of winning chances.
    pub fn loss(&self) -> f64 {
        self.best.assessment.chances(self.us) - self.worse.assessment.chances(self.us)
    }

    /// The results to expect after the best move and after the worse one.
    pub fn outlooks(&self) -> [Outlook; 2] {
        [&self.best, &self.worse].map(|branch| match branch.assessment.lead(self.us) {
            ..=-150 => Outlook::Lost,
            150.. => Outlook::Won,
            _ => Outlook::Drawn,
        })
    }

    /// The same, if they differ and both are clear enough to be stated.
    pub fn changed_result(&self) -> Option<[Outlook; 2]> {
        let is_clear = |branch: &Branch| !(50..300).contains(&branch.lead().abs());
        let is_certain = self.is_exact
            || is_ending(self.start()) && is_clear(&self.best) && is_clear(&self.worse);
        let [before, after] = self.outlooks();
        (is_certain && before != after).then_some([before, after])
    }

    /// Whether `mv` takes back a piece that the move before the choice has just captured with.
    pub fn takes_back(&self, mv: Move) -> bool {
        takes_back(mv, self.last_move)
    }
}

pub fn takes_back(mv: Move, last_move: Option<WideMove>) -> bool {
    mv.is_capture() && last_move.is_some_and(|last| last.mv.is_capture() && last.mv.to() == mv.to())
}
