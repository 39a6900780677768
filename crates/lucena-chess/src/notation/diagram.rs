//! A position as a picture in text.

use core::fmt;

use super::fen::{CastlingField, EnPassantField};
use crate::{Position, Square};

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            write!(f, "{}", rank + 1)?;
            for file in 0..8 {
                write!(f, " {}", self.board.piece_on(Square::new(file, rank)).letter())?;
            }
            match rank {
                7 => writeln!(f, "   {} to move", self.turn),
                6 => writeln!(f, "   castling {}", CastlingField(self)),
                5 => writeln!(f, "   en passant {}", EnPassantField(self)),
                4 => writeln!(f, "   halfmove {}", self.halfmove_clock),
                3 => writeln!(f, "   fullmove {}", self.fullmove_number),
                _ => writeln!(f),
            }?;
        }
        f.write_str("  a b c d e f g h")
    }
}
