//! How an explanation asks the engine questions.

use lucena_chess::{Game, Move, MoveList};

use crate::Assessment;

/// The best line from a position, and how it stands.
#[derive(Clone)]
pub struct Answer {
    pub moves: Vec<Move>,
    pub assessment: Assessment,
}

/// Answers questions with short searches. `None` means that nothing is known.
pub trait Oracle {
    fn best_line(&mut self, game: &Game) -> Option<Answer>;

    /// The best line that starts with one of `moves`, of which there is at least one.
    fn best_line_among(&mut self, game: &Game, moves: MoveList) -> Option<Answer>;

    /// The best line that starts with a move for which `is_allowed` holds, if there is one.
    fn best_line_where(
        &mut self,
        game: &Game,
        is_allowed: &dyn Fn(Move) -> bool,
    ) -> Option<Answer> {
        let mut moves = game.position().legal_moves();
        moves.retain(is_allowed);
        if moves.is_empty() { None } else { self.best_line_among(game, moves) }
    }
}
