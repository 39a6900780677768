//! Zobrist hashing: a position's hash is the XOR of a random key for each fact about it.

use crate::{Bitboard, Color, Piece, Position, Square};

#[allow(clippy::unreadable_literal)]
mod keys {
    include!(concat!(env!("OUT_DIR"), "/keys.rs"));
}

/// A hash with parts kept apart, so that the pawns, or one side's other pieces, can be looked up alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hash {
    whole: u64,
    /// White's pieces, Black's pieces and the pawns.
    parts: [u64; 3],
}

impl Position {
    /// Whether the incrementally updated hash equals one computed from scratch. It is for
    /// assertions.
    pub fn is_hash_consistent(&self) -> bool {
        self.hash == Hash::of(self)
    }
}

impl Hash {
    const PAWNS: usize = 2;

    /// The hash of `position`, computed from nothing.
    pub fn of(position: &Position) -> Self {
        let mut hash = Self::default();
        for color in Color::ALL {
            for square in position.board.by_color(color) {
                hash.toggle_piece(color, position.board.piece_on(square), square);
            }
        }
        hash.toggle_castling(position.castling);
        if let Some(square) = position.en_passant {
            hash.toggle_en_passant(square);
        }
        if position.turn == Color::Black {
            hash.toggle_turn();
        }
        hash
    }

    #[inline(always)]
    pub fn whole(&self) -> u64 {
        self.whole
    }

    #[inline(always)]
    pub fn pawns(&self) -> u64 {
        self.parts[Self::PAWNS]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color) -> u64 {
        self.parts[color.index()]
    }

    #[inline(always)]
    pub fn after(&self, moved: Piece, from: Square, to: Square, captured: Piece) -> u64 {
        self.whole() ^ keys::TURN ^ key(moved, from) ^ key(moved, to) ^ key(captured, to)
    }

    #[inline(always)]
    pub fn toggle_piece(&mut self, color: Color, piece: Piece, square: Square) {
        let part = if piece.is(crate::Kind::Pawn) { Self::PAWNS } else { color.index() };
        self.parts[part] ^= key(piece, square);
        self.whole ^= key(piece, square);
    }

    #[inline(always)]
    pub fn toggle_castling(&mut self, rooks: Bitboard) {
        for rook in rooks {
            self.whole ^= keys::RIGHTS[rook.index()];
        }
    }

    /// Shares its keys with castling, whose rooks never stand on an en passant square.
    #[inline(always)]
    pub fn toggle_en_passant(&mut self, square: Square) {
        self.whole ^= keys::RIGHTS[square.index()];
    }

    #[inline(always)]
    pub fn toggle_turn(&mut self) {
        self.whole ^= keys::TURN;
    }
}

#[inline(always)]
fn key(piece: Piece, square: Square) -> u64 {
    keys::PIECES[piece.index()][square.index()]
}
