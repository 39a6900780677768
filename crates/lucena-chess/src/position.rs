//! A legal position, and what can be read from it.

use core::fmt;

use crate::{Bitboard, Board, Color, Kind, Move, Piece, Square, WideMove, attacks, hash::Hash};

/// A legal position: the board, whose turn it is, the rights and the counters.
///
/// Make one with [`Position::start`], by parsing a FEN, or from a [`Setup`](crate::Setup).
/// `Display` draws a diagram.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) hash: Hash,
    pub(crate) checks: Checks,
    /// The rooks that may still castle.
    pub(crate) castling: Bitboard,
    /// Set only when a capture there is legal.
    pub(crate) en_passant: Option<Square>,
    pub(crate) turn: Color,
    pub(crate) halfmove_clock: u16,
    pub(crate) fullmove_number: u16,
}

/// The checks and pins against the king of the side to move.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Checks {
    pub checkers: Bitboard,
    /// The lines from the king to each pinning rook or queen. A piece on one must stay on it.
    pub straight_pins: Bitboard,
    /// The same for bishops and queens on diagonals.
    pub diagonal_pins: Bitboard,
}

impl Checks {
    #[inline(always)]
    pub fn against(board: &Board, us: Color, king: Square) -> Self {
        let leapers = attacks::knight(king) & board.by_kind(Kind::Knight)
            | attacks::pawn(us, king) & board.by_kind(Kind::Pawn);
        let mut checkers = leapers & board.by_color(!us);
        let mut pins = Bitboard::EMPTY;
        for slider in board.sliders_facing(king, !us) {
            let gap = attacks::between(king, slider);
            let blockers = gap & board.occupied();
            checkers |= if blockers.is_empty() { Bitboard::of(slider) } else { Bitboard::EMPTY };
            let pins_one = blockers.any() && !blockers.several();
            pins |= if pins_one { gap | Bitboard::of(slider) } else { Bitboard::EMPTY };
        }
        let straight = attacks::straights(king);
        Self { checkers, straight_pins: pins & straight, diagonal_pins: pins - straight }
    }
}

impl Position {
    /// Where the pieces stand.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Where `color`'s king stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index(self.board.pieces(color, Kind::King).0.trailing_zeros() as usize)
    }

    /// The rooks that may still castle.
    #[inline(always)]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling
    }

    /// The square on which a pawn can legally capture en passant.
    #[inline(always)]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Half-moves since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock.into()
    }

    /// The number of the move, from 1.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number.into()
    }

    /// A hash that is equal for positions that count as repetitions of each other. Its values may
    /// differ between releases.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash.whole()
    }

    /// A hash of the pawns alone.
    #[inline(always)]
    pub fn pawn_hash(&self) -> u64 {
        self.hash.pawns()
    }

    /// A hash of `color`'s pieces other than pawns.
    #[inline(always)]
    pub fn piece_hash(&self, color: Color) -> u64 {
        self.hash.pieces(color)
    }

    /// The hash after a piece moves, for prefetching. It is wrong if the move castles, promotes,
    /// captures en passant or changes any rights.
    #[inline(always)]
    pub fn likely_hash_after(&self, from: Square, to: Square) -> u64 {
        self.hash.after(self.board.piece_on(from), from, to, self.board.piece_on(to))
    }

    /// The pieces that give check.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.checks.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checks.checkers.any()
    }

    /// The pieces of the side to move that are pinned to their king.
    #[inline(always)]
    pub fn pinned(&self) -> Bitboard {
        (self.checks.straight_pins | self.checks.diagonal_pins) & self.board.by_color(self.turn)
    }

    /// Adds to a legal move the pieces that it moves and takes.
    #[inline(always)]
    pub fn widen(&self, mv: Move) -> WideMove {
        let victim = self.board.piece_on(mv.capture_square());
        let captured = if mv.is_capture() { victim } else { Piece::NONE };
        WideMove { mv, moved: self.board.piece_on(mv.from()), captured }
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.legal_moves().is_empty()
    }

    /// Whether no series of moves can mate: one minor piece at most, or bishops all of one colour.
    #[inline(always)]
    pub fn has_insufficient_material(&self) -> bool {
        let occupied = self.board.occupied();
        let bishops = self.board.by_kind(Kind::Bishop);
        if (self.board.by_kind(Kind::Pawn) | self.board.straight_sliders()).any() {
            return false;
        }
        let minors = occupied - self.board.by_kind(Kind::King);
        !minors.several()
            || minors == bishops & Bitboard::DARK
            || minors == bishops - Bitboard::DARK
    }
}

impl core::hash::Hash for Position {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash.whole());
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.fen())
    }
}
