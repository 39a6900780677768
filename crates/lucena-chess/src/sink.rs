//! Where generated moves go.

use crate::{Bitboard, Board, Color, Kind, Move, MoveList, Piece, Square, WideMove, moves::flag};

/// Takes moves as sets, so that counting them is a popcount.
pub(crate) trait Sink {
    /// Moves of one piece; those onto `enemies` capture.
    fn piece(&mut self, from: Square, targets: Bitboard, enemies: Bitboard);
    /// Pawn moves that each add `step` to the number of the square.
    fn pawns(&mut self, step: i8, targets: Bitboard, flags: u16);
    /// The same onto the last rank: four moves for each target.
    fn promotions(&mut self, step: i8, targets: Bitboard, flags: u16);
    /// Castling or en passant.
    fn single(&mut self, mv: Move);
}

impl Sink for MoveList {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, enemies: Bitboard) {
        for to in targets {
            self.push(Move::new(from, to, u16::from(enemies.has(to)) * flag::CAPTURE));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard, flags: u16) {
        for to in targets {
            self.push(Move::new(to.back(step), to, flags));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard, flags: u16) {
        for to in targets {
            for kind in (0..4).rev() {
                self.push(Move::new(to.back(step), to, flags | flag::PROMOTION | kind));
            }
        }
    }

    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.push(mv);
    }
}

/// Hands each move to a function. That is inlined into the loop over one piece's moves, so its
/// work on the piece and its square is done once for them all.
pub(crate) struct Visitor<'a, F, const NOISY: bool> {
    pub board: &'a Board,
    pub us: Color,
    pub visit: F,
}

impl<F: FnMut(WideMove), const NOISY: bool> Visitor<'_, F, NOISY> {
    #[inline(always)]
    fn one(&mut self, mv: Move, moved: Piece, to: Square) {
        let captured = if NOISY { self.board.piece_on(to) } else { Piece::NONE };
        (self.visit)(WideMove { mv, moved, captured });
    }
}

impl<F: FnMut(WideMove), const NOISY: bool> Sink for Visitor<'_, F, NOISY> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, _: Bitboard) {
        let moved = self.board.piece_on(from);
        let flags = u16::from(NOISY) * flag::CAPTURE;
        for to in targets {
            self.one(Move::new(from, to, flags), moved, to);
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard, flags: u16) {
        for to in targets {
            self.one(Move::new(to.back(step), to, flags), Piece::new(self.us, Kind::Pawn), to);
        }
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard, flags: u16) {
        for to in targets {
            for kind in 0..4 {
                let mv = Move::new(to.back(step), to, flags | flag::PROMOTION | kind);
                self.one(mv, Piece::new(self.us, Kind::Pawn), to);
            }
        }
    }

    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.one(mv, self.board.piece_on(mv.from()), mv.capture_square());
    }
}
