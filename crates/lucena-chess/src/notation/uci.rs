//! Moves as coordinates, the way the Universal Chess Interface writes them.

use core::{
    fmt::{self, Write},
    str::FromStr,
};

use super::MoveError;
use crate::{Kind, Move, Position, Square};

/// How castling is written in coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CastlingStyle {
    /// The king moves two squares: `e1g1`. Castling that standard chess lacks is still written as
    /// in Chess960, since it could be taken for a plain king move.
    #[default]
    Standard,
    /// The king takes its own rook: `e1h1`.
    Chess960,
}

/// A move in coordinates, such as `e7e8q`, not yet matched with a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UciMove {
    from: Square,
    to: Square,
    promotion: Option<Kind>,
}

impl Move {
    /// The move in coordinates.
    pub fn uci(self, style: CastlingStyle) -> UciMove {
        let as_in_chess = self.is_castle() && self.from().file() == 4;
        let to = match (style, self.to().file()) {
            (CastlingStyle::Standard, 0 | 7) if as_in_chess => self.castling_targets().0,
            _ => self.to(),
        };
        UciMove { from: self.from(), to, promotion: self.promotion() }
    }
}

impl UciMove {
    /// The legal move that these coordinates name. Castling may be written in either style, which
    /// never confuses two moves.
    ///
    /// # Errors
    /// [`MoveError::Illegal`] if there is none.
    pub fn to_move(self, position: &Position) -> Result<Move, MoveError> {
        let styles = [CastlingStyle::Standard, CastlingStyle::Chess960];
        let is_named = |mv: &Move| styles.iter().any(|&style| mv.uci(style) == self);
        position.legal_moves().into_iter().find(is_named).ok_or(MoveError::Illegal)
    }
}

impl Position {
    /// Reads a legal move in coordinates.
    ///
    /// # Errors
    /// If the text is no move, or the move is not legal here.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        text.parse::<UciMove>()?.to_move(self)
    }
}

impl FromStr for UciMove {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let square = |at: usize| text.get(at..at + 2).and_then(Square::from_name);
        let (from, to) = square(0).zip(square(2)).ok_or(MoveError::Unreadable)?;
        let promotion = match text.as_bytes()[4..] {
            [] => None,
            [letter] => Some(Kind::from_letter(letter.into()).ok_or(MoveError::Unreadable)?),
            _ => return Err(MoveError::Unreadable),
        };
        Ok(Self { from, to, promotion })
    }
}

impl fmt::Display for UciMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |kind| f.write_char(kind.letter().to_ascii_lowercase()))
    }
}
