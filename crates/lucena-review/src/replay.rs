//! A game's main line, position by position.

use lucena_chess::{Game, Move, Position};
use lucena_pgn::{Record, notation};

pub struct Replay {
    pub moves: Vec<Option<Move>>,
    /// The position before each move, and the last position.
    pub positions: Vec<Position>,
}

impl Replay {
    pub fn of(record: &Record) -> Self {
        let mut positions = vec![*record.start()];
        for mv in record.moves() {
            positions.push(notation::after(&positions[positions.len() - 1], mv));
        }
        Self { moves: record.moves().collect(), positions }
    }

    /// The position after `ply` moves, with the earlier positions that could still be repeated.
    pub fn game_at(&self, ply: usize) -> Game {
        let reversible = self.positions[ply].halfmove_clock().min(100) as usize;
        let recent: Vec<_> =
            self.moves[..ply].iter().rev().take(reversible).map_while(|&mv| mv).collect();
        let mut game = Game::new(self.positions[ply - recent.len()]);
        recent.into_iter().rev().for_each(|mv| game.play(mv));
        game
    }
}
