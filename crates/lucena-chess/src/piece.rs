//! Colours, kinds of piece, and the byte that holds both.

use core::{fmt, ops::Not};

/// One of the two sides. `!color` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// 0 for White and 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// What a pawn's step adds to the number of its square.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }

    #[inline(always)]
    pub(crate) const fn white_if(white: bool) -> Self {
        if white { Self::White } else { Self::Black }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::white_if(self == Self::Black)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][self.index()])
    }
}

/// A piece without its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Kind {
    Pawn = 1,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Kind {
    /// Every kind, from the pawn to the king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// 1 for the pawn to 6 for the king, as in the low bits of a [`Piece`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The kind's capital letter in English notation.
    pub const fn letter(self) -> char {
        b".PNBRQK"[self.index()] as char
    }

    /// Reads an English piece letter in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index() - 1])
    }
}

/// What stands on a square, in one byte: `000WBKKK`.
///
/// `KKK` is the [`Kind`], or 0 for an empty square. Each colour has a bit of its own, so "is this
/// mine?" is one mask, and is false for an empty square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(u8);

const _: () = assert!(size_of::<Piece>() == 1);

impl Piece {
    /// An empty square.
    pub const NONE: Self = Self(0);

    const KIND: u8 = 0b0_0111;
    const BLACK: u8 = 0b0_1000;
    const WHITE: u8 = 0b1_0000;

    /// The piece of this colour and kind.
    #[inline(always)]
    pub const fn new(color: Color, kind: Kind) -> Self {
        Self(Self::WHITE >> color as u8 | kind as u8)
    }

    /// Whether this is an empty square.
    #[inline(always)]
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    /// Whether this is a piece of `color`.
    #[inline(always)]
    pub const fn belongs_to(self, color: Color) -> bool {
        self.0 & Self::WHITE >> color as u8 != 0
    }

    /// Whether this is a piece of `kind`.
    #[inline(always)]
    pub const fn is(self, kind: Kind) -> bool {
        self.0 & Self::KIND == kind as u8
    }

    /// The colour, unless the square is empty.
    #[inline(always)]
    pub const fn color(self) -> Option<Color> {
        if self.is_none() { None } else { Some(Color::white_if(self.0 & Self::BLACK == 0)) }
    }

    /// The kind, unless the square is empty.
    #[inline(always)]
    pub const fn kind(self) -> Option<Kind> {
        match self.0 & Self::KIND {
            1 => Some(Kind::Pawn),
            2 => Some(Kind::Knight),
            3 => Some(Kind::Bishop),
            4 => Some(Kind::Rook),
            5 => Some(Kind::Queen),
            6 => Some(Kind::King),
            _ => None,
        }
    }

    /// An index into a table of 16: 0 for an empty square, 1 to 6 for White, 9 to 14 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        (self.0 & (Self::BLACK | Self::KIND)) as usize
    }

    /// An index into a table of 8: [`Kind::index`], or 0 for an empty square.
    #[inline(always)]
    pub const fn kind_index(self) -> usize {
        (self.0 & Self::KIND) as usize
    }

    /// The letter in FEN, a capital for White, or a full stop for an empty square.
    pub const fn letter(self) -> char {
        b".PNBRQK..pnbrqk."[self.index()] as char
    }

    /// Reads a FEN letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        Some(Self::new(Color::white_if(letter.is_ascii_uppercase()), Kind::from_letter(letter)?))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_byte_holds_kind_and_colour() {
        assert_eq!(Piece::new(Color::White, Kind::Pawn).0, 0b1_0001);
        assert_eq!(Piece::new(Color::Black, Kind::King).0, 0b0_1110);
        for color in Color::ALL {
            assert!(!Piece::NONE.belongs_to(color));
            for kind in Kind::ALL {
                let piece = Piece::new(color, kind);
                assert_eq!((piece.color(), piece.kind()), (Some(color), Some(kind)));
                assert!(piece.belongs_to(color) && !piece.belongs_to(!color));
                assert_eq!(Piece::from_letter(piece.letter()), Some(piece));
            }
        }
        assert_eq!(Piece::from_letter('.'), None);
    }
}
