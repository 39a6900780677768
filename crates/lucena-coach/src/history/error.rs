//! One of the player's errors, and how much it says about them.

use lucena_chess::{Move, Position};
use lucena_pgn::notation::numbered;
use lucena_review::{Assessment, Habit, Judgement, Opening, Phase};

use super::GameSummary;
use crate::{
    digest::FoundError,
    model::{self, tenths},
};

/// A player sees one move ahead for each of this many rating points.
const RATING_FOR_A_MOVE: f64 = 500.0;
/// What is left of an error's weight for each move that it lies beyond that.
const WEIGHT_FOR_A_MOVE: f64 = 0.4;
/// With less weight than this, an error is nobody's failure and makes no drill.
const FAIR_WEIGHT: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct OwnError {
    found: FoundError,
    position: Position,
    habit: Option<Habit>,
    is_hurried: bool,
}

impl OwnError {
    pub fn new(found: &FoundError, position: &Position, is_hurried: bool) -> Self {
        let habit = found.habit().filter(|_| !is_hurried);
        Self { found: found.clone(), position: *position, habit, is_hurried }
    }
}

/// An error, and its game.
#[derive(Clone, Copy, Debug)]
pub struct PlayedError<'a> {
    pub game: &'a GameSummary,
    pub found: &'a FoundError,
    own: &'a OwnError,
}

impl<'a> PlayedError<'a> {
    pub(super) fn new(game: &'a GameSummary, own: &'a OwnError) -> Self {
        Self { game, found: &own.found, own }
    }

    pub fn position(self) -> &'a Position {
        &self.own.position
    }

    pub fn played(self) -> Option<Move> {
        self.game.moves[self.found.ply]
    }

    pub fn best(self) -> Option<Move> {
        self.found.best(self.position())
    }

    pub fn before(self) -> Assessment {
        self.game.assessments[self.found.ply]
    }

    pub fn after(self) -> Assessment {
        self.game.assessments[self.found.ply + 1]
    }

    pub fn text(self) -> &'a str {
        self.found.reason.as_ref().map_or("", |reason| &reason.text)
    }

    /// There is none in time trouble, or if no reason was proved.
    pub fn habit(self) -> Option<Habit> {
        self.own.habit
    }

    pub fn is_hurried(self) -> bool {
        self.own.is_hurried
    }

    fn weight(self) -> f64 {
        weight(self.found.depth, self.game.rating)
    }

    /// Whether it is fair to blame the player for it.
    pub fn is_fair(self) -> bool {
        self.weight() >= FAIR_WEIGHT
    }

    /// The winning chances that it gave up, in whole games, times its weight.
    pub fn cost(self) -> f64 {
        self.weight() * self.found.loss / 100.0
    }

    /// Such as `12. Nd2??`.
    pub fn label(self) -> String {
        numbered(self.position(), self.played().as_slice()) + self.judgement().sign()
    }

    pub fn judgement(self) -> Judgement {
        self.found.judgement()
    }

    pub fn reviewed_move(self) -> model::ReviewedMove {
        let position = self.position();
        let style = self.game.style();
        let book = self.played().and_then(|mv| Opening::at(&position.play(mv)));
        model::ReviewedMove {
            played: model::Move::new(position, self.played(), style),
            eval: self.after().into(),
            loss: tenths(self.found.loss),
            judgement: self.judgement().into(),
            missed_win: self.found.misses_win,
            best: self.best().map(|best| model::Move::new(position, Some(best), style)),
            reason: self.found.reason.as_ref().map(|reason| reason.to_model(position, style)),
            praise: None,
            phase: Phase::of(position).to_string(),
            book: book.map(model::Opening::from),
            variations: Vec::new(),
            comments: Vec::new(),
            clock: None,
            summary: None,
            fault: None,
        }
    }

    pub fn example(self) -> model::Example {
        model::Example {
            game: self.game.title.clone(),
            game_id: self.game.id.to_string(),
            ply: self.found.ply,
            chess960: self.game.is_chess960,
            fen: self.position().fen().to_string(),
            eval: self.before().into(),
            r#move: self.reviewed_move(),
            label: self.label(),
        }
    }
}

/// From 1, if a player of this rating could be expected to see so many moves ahead, down to nothing.
fn weight(depth: u32, rating: u32) -> f64 {
    let sight = (f64::from(rating) / RATING_FOR_A_MOVE).max(1.5);
    WEIGHT_FOR_A_MOVE.powf((f64::from(depth) - sight).max(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stronger_player_is_blamed_for_deeper_errors_and_nobody_for_mate_in_13() {
        let deepest = |rating| (1..=13).rfind(|&depth| weight(depth, rating) >= FAIR_WEIGHT);
        assert_eq!([400, 1500, 2400, 2900].map(deepest), [3, 4, 6, 7].map(Some));
    }
}
