//! Moves, and lists of them.

use core::{fmt, num::NonZeroU16};

use arrayvec::ArrayVec;

use crate::{CastlingStyle, Kind, Piece, Square};

/// The top four bits of a [`Move`].
pub(crate) mod flag {
    pub const QUIET: u16 = 0;
    pub const DOUBLE_PUSH: u16 = 0b0001;
    pub const CASTLE: u16 = 0b0010;
    pub const CAPTURE: u16 = 0b0100;
    pub const EN_PASSANT: u16 = 0b0101;
    /// May be joined by [`CAPTURE`]. The two low bits count from the knight to the queen.
    pub const PROMOTION: u16 = 0b1000;
}

/// A move in 16 bits: from (6), to (6) and four flags. Castling is the king taking its own rook.
///
/// Moves come from a [`Position`](crate::Position), and mean something only there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

const _: () = assert!(size_of::<Option<Move>>() == 2 && size_of::<Option<WideMove>>() == 4);

impl Move {
    #[inline(always)]
    pub(crate) fn new(from: Square, to: Square, flags: u16) -> Self {
        // Never zero, because no move stays on a1.
        let bits = from.index() as u16 | (to.index() as u16) << 6 | flags << 12;
        Self(NonZeroU16::new(bits).unwrap_or(NonZeroU16::MAX))
    }

    /// Unpacks [`Self::to_bits`]. Check the result with
    /// [`Position::is_legal`](crate::Position::is_legal) before playing it.
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    /// The move as an integer, which is never 0.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.to_bits() as usize)
    }

    /// The square that the piece goes to or, in castling, the square that the rook leaves.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.to_bits() as usize >> 6)
    }

    #[inline(always)]
    pub(crate) const fn flags(self) -> u16 {
        self.to_bits() >> 12
    }

    /// Whether the move takes a piece, en passant included.
    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.flags() & flag::CAPTURE != 0
    }

    /// Whether the move neither captures nor promotes.
    #[inline(always)]
    pub const fn is_quiet(self) -> bool {
        self.flags() & (flag::CAPTURE | flag::PROMOTION) == 0
    }

    /// Whether the move castles.
    #[inline(always)]
    pub const fn is_castle(self) -> bool {
        self.flags() == flag::CASTLE
    }

    /// Whether the move captures en passant.
    #[inline(always)]
    pub const fn is_en_passant(self) -> bool {
        self.flags() == flag::EN_PASSANT
    }

    /// What the pawn becomes, if the move promotes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Kind> {
        if self.flags() & flag::PROMOTION == 0 {
            return None;
        }
        Some([Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen][self.flags() as usize & 3])
    }

    /// Where the captured piece stands, which only en passant makes differ from [`Self::to`].
    #[inline(always)]
    pub const fn capture_square(self) -> Square {
        // The ranks of the pawn taken and of the square behind it differ in their lowest bit.
        Square::from_index(self.to().index() ^ (self.is_en_passant() as usize * 8))
    }

    /// Where the king and the rook end up, given that the move castles.
    #[inline(always)]
    pub const fn castling_targets(self) -> (Square, Square) {
        let (king, rook) = if self.to().index() > self.from().index() { (6, 5) } else { (2, 3) };
        (Square::new(king, self.from().rank()), Square::new(rook, self.from().rank()))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.uci(CastlingStyle::Chess960))
    }
}

/// A [`Move`] with the pieces that it concerns, in four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(align(4))]
pub struct WideMove {
    /// The move itself.
    pub mv: Move,
    /// The piece that moves; in a promotion, the pawn.
    pub moved: Piece,
    /// The piece taken, or [`Piece::NONE`].
    pub captured: Piece,
}

/// The moves of one position, on the stack. It reads as a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, { Self::CAPACITY }>);

impl MoveList {
    /// More than the 218 moves that the material of a legal position can have.
    pub const CAPACITY: usize = 256;

    /// An empty list.
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Keeps the moves for which `keep` holds, in order.
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.0.retain(|mv| keep(*mv));
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }
}

/// Panics if there are more than [`MoveList::CAPACITY`] moves.
impl FromIterator<Move> for MoveList {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl core::ops::Deref for MoveList {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl core::ops::DerefMut for MoveList {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

#[allow(clippy::into_iter_without_iter, reason = "the slice has `iter`")]
impl<'a> IntoIterator for &'a MoveList {
    type Item = Move;
    type IntoIter = core::iter::Copied<core::slice::Iter<'a, Move>>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().copied()
    }
}
