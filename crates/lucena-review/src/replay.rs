//! A line of a game, position by position.

use lucena_chess::{Game, Move, Position, WideMove};
use lucena_pgn::{Line, Record, notation};

pub struct Replay {
    pub moves: Vec<Option<Move>>,
    /// The position before each move, and the last position.
    pub positions: Vec<Position>,
}

impl Replay {
    pub fn of(record: &Record) -> Self {
        Self::new(*record.start(), record.moves().collect())
    }

    fn new(start: Position, moves: Vec<Option<Move>>) -> Self {
        let mut positions = vec![start];
        for &mv in &moves {
            positions.push(notation::after(&positions[positions.len() - 1], mv));
        }
        Self { moves, positions }
    }

    /// The same up to `ply`, and then a variation.
    pub fn branch(&self, ply: usize, variation: &Line) -> Self {
        let moves =
            self.moves[..ply].iter().copied().chain(variation.plies.iter().map(|ply| ply.mv));
        Self::new(self.positions[0], moves.collect())
    }

    /// The move before the one at `ply`.
    pub fn last_move(&self, ply: usize) -> Option<WideMove> {
        let last = ply.checked_sub(1)?;
        Some(self.positions[last].widen(self.moves[last]?))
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
