//! A position with its past, which the rule of repetition needs.

use alloc::vec::Vec;
use core::fmt;

use crate::{Color, Move, Position};

/// How the rules end a game. Draws that must be claimed count as soon as they can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is mated.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no move and is not in check.
    Stalemate,
    /// Neither side can ever mate.
    InsufficientMaterial,
    /// Fifty moves each without a capture or a pawn move.
    FiftyMoves,
    /// The same position for the third time.
    Repetition,
}

impl Ending {
    /// How the game ends in `position`, given the hashes of the positions before it, latest first.
    pub fn of(position: &Position, earlier: impl Iterator<Item = u64>) -> Option<Self> {
        let reversible = earlier.take(position.halfmove_clock() as usize);
        if position.legal_moves().is_empty() {
            let mate = Self::Checkmate { winner: !position.turn() };
            Some(if position.in_check() { mate } else { Self::Stalemate })
        } else if position.has_insufficient_material() {
            Some(Self::InsufficientMaterial)
        } else if position.halfmove_clock() >= 100 {
            Some(Self::FiftyMoves)
        } else {
            let occurrences = reversible.filter(|&hash| hash == position.hash()).count() + 1;
            (occurrences >= 3).then_some(Self::Repetition)
        }
    }

    /// The side that won, unless the game is drawn.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkmate { winner } => write!(f, "{winner} wins by checkmate"),
            Self::Stalemate => f.write_str("draw by stalemate"),
            Self::InsufficientMaterial => f.write_str("draw by insufficient material"),
            Self::FiftyMoves => f.write_str("draw by the fifty-move rule"),
            Self::Repetition => f.write_str("draw by threefold repetition"),
        }
    }
}

/// A position, and the earlier ones that it or its successors could repeat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    position: Position,
    earlier: Vec<u64>,
}

impl Game {
    /// A game that starts from `position`.
    pub fn new(position: Position) -> Self {
        Self { position, earlier: Vec::new() }
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The hashes of the positions since the last capture or pawn move, oldest first, without
    /// the present one.
    pub fn earlier_hashes(&self) -> &[u64] {
        &self.earlier
    }

    /// Plays a move, even if the game could have been claimed as a draw.
    ///
    /// # Panics
    /// If the move is not legal here.
    pub fn play(&mut self, mv: Move) {
        self.earlier.push(self.position.hash());
        self.position = self.position.play(mv);
        if self.position.halfmove_clock() == 0 {
            self.earlier.clear();
        }
    }

    /// How the game has ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        Ending::of(&self.position, self.earlier.iter().rev().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ending(fen: &str, moves: &str) -> Option<Ending> {
        let mut game = Game::new(fen.parse().unwrap());
        for san in moves.split_whitespace() {
            game.play(game.position().parse_san(san).unwrap());
        }
        game.ending()
    }

    #[test]
    fn checkmate_outranks_the_fiftieth_move() {
        let fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80";
        assert_eq!(ending(fen, ""), None);
        assert_eq!(ending(fen, "Ra7"), Some(Ending::FiftyMoves));
        assert_eq!(ending(fen, "Ra8#"), Some(Ending::Checkmate { winner: Color::White }));
    }

    #[test]
    fn a_repetition_needs_the_same_rights_three_times() {
        let twice = "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8";
        assert_eq!(ending("4k3/8/8/8/8/8/8/4K2R w -", twice), Some(Ending::Repetition));
        assert_eq!(ending("4k3/8/8/8/8/8/8/4K2R w K", twice), None);
    }

    #[test]
    fn a_game_is_drawn_when_nobody_can_move_or_mate() {
        assert_eq!(ending("7k/8/5K2/8/8/8/8/6Q1 w", "Qg6"), Some(Ending::Stalemate));
        assert_eq!(ending("5b1k/8/8/8/8/8/8/K1B5 w", ""), Some(Ending::InsufficientMaterial));
        assert_eq!(ending("4b2k/8/8/8/8/8/8/K1B5 w", ""), None);
    }
}
