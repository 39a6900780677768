//! Where the pieces stand.

use lucena_cpu::{Cpu, Portable};

use crate::{Bitboard, Color, Kind, Piece, Square, attacks};

/// Pieces on squares, legal or not: bitboards and a mailbox that always agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Indexed by the three kind bits of a piece, so two of the sets stay empty.
    kinds: [Bitboard; 8],
    colors: [Bitboard; 2],
    mailbox: [Piece; 64],
}

impl Board {
    /// A board with nothing on it.
    pub const EMPTY: Self = Self {
        kinds: [Bitboard::EMPTY; 8],
        colors: [Bitboard::EMPTY; 2],
        mailbox: [Piece::NONE; 64],
    };

    /// What stands on `square`.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Piece {
        self.mailbox[square.index()]
    }

    /// Puts `piece` on `square` in place of whatever was there.
    #[inline(always)]
    pub fn set(&mut self, square: Square, piece: Piece) {
        let old = self.piece_on(square);
        if let Some(color) = old.color() {
            self.remove(color, old, square);
        }
        if let Some(color) = piece.color() {
            self.add(color, piece, square);
        }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, color: Color, piece: Piece, square: Square) {
        self.kinds[piece.kind_index()] ^= Bitboard::of(square);
        self.colors[color.index()] ^= Bitboard::of(square);
        self.mailbox[square.index()] = piece;
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, color: Color, piece: Piece, square: Square) {
        self.kinds[piece.kind_index()] ^= Bitboard::of(square);
        self.colors[color.index()] ^= Bitboard::of(square);
        self.mailbox[square.index()] = Piece::NONE;
    }

    /// The squares with a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// The pieces of one colour.
    #[inline(always)]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.colors[color.index()]
    }

    /// The pieces of one kind.
    #[inline(always)]
    pub fn by_kind(&self, kind: Kind) -> Bitboard {
        self.kinds[kind.index()]
    }

    /// The pieces of one colour and kind.
    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        self.by_color(color) & self.by_kind(kind)
    }

    /// The bishops and queens.
    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.by_kind(Kind::Bishop) | self.by_kind(Kind::Queen)
    }

    /// The rooks and queens.
    #[inline(always)]
    pub fn straight_sliders(&self) -> Bitboard {
        self.by_kind(Kind::Rook) | self.by_kind(Kind::Queen)
    }

    /// The squares on which `other` has something else.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Bitboard {
        let mut changed = self.colors[0] ^ other.colors[0];
        for kind in Kind::ALL {
            changed |= self.by_kind(kind) ^ other.by_kind(kind);
        }
        changed
    }

    /// The pieces of either colour that attack `square`.
    pub fn attackers(&self, square: Square) -> Bitboard {
        self.attackers_with(Portable, square, self.occupied())
    }

    /// [`Self::attackers`], as if just the `occupied` squares blocked sliders.
    #[inline(always)]
    pub fn attackers_with(&self, cpu: impl Cpu, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::Black, square) & self.pieces(Color::White, Kind::Pawn)
            | attacks::pawn(Color::White, square) & self.pieces(Color::Black, Kind::Pawn)
            | attacks::knight(square) & self.by_kind(Kind::Knight)
            | attacks::king(square) & self.by_kind(Kind::King)
            | attacks::bishop(cpu, square, occupied) & self.diagonal_sliders()
            | attacks::rook(cpu, square, occupied) & self.straight_sliders()
    }

    /// The sliders of `color` that would attack `square` on an empty board.
    #[inline(always)]
    pub(crate) fn sliders_facing(&self, square: Square, color: Color) -> Bitboard {
        let aligned = attacks::diagonals(square) & self.diagonal_sliders()
            | attacks::straights(square) & self.straight_sliders();
        aligned & self.by_color(color)
    }
}
