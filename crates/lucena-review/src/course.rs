//! A game's main line, position by position.

use lucena_chess::{Game, Move, Position};

use crate::{Record, notation::after};

/// A game's moves, and the positions before and after them.
pub struct Course {
    pub moves: Vec<Option<Move>>,
    pub positions: Vec<Position>,
}

impl Course {
    pub fn of(record: &Record) -> Self {
        let mut positions = vec![*record.start()];
        for mv in record.moves() {
            positions.push(after(&positions[positions.len() - 1], mv));
        }
        Self { moves: record.moves().collect(), positions }
    }

    /// The position after `ply` moves, with as much of its past as could be repeated.
    pub fn game_at(&self, ply: usize) -> Game {
        let reversible = self.positions[ply].halfmove_clock().min(100) as usize;
        let recent: Vec<_> =
            self.moves[..ply].iter().rev().take(reversible).map_while(|&mv| mv).collect();
        let mut game = Game::new(self.positions[ply - recent.len()]);
        recent.into_iter().rev().for_each(|mv| game.play(mv));
        game
    }
}
