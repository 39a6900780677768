//! Making moves.

use crate::{Bitboard, Color, Kind, Move, Piece, Position, Square, moves::flag, position::Checks};

impl Position {
    /// The position after `mv`.
    ///
    /// # Panics
    /// If the move is not legal here.
    pub fn play(&self, mv: Move) -> Self {
        assert!(self.is_legal(mv), "{mv:?} is illegal in {self:?}");
        let mut next = *self;
        next.play_unchecked(mv);
        next
    }

    /// The position if the side to move could pass, which it cannot in check.
    #[inline(always)]
    pub fn pass(&self) -> Option<Self> {
        if self.in_check() {
            return None;
        }
        let mut next = *self;
        next.halfmove_clock = self.halfmove_clock.saturating_add(1);
        next.switch_turn::<true>(self.turn);
        Some(next)
    }

    /// Plays a move in place, without checking it. An illegal move leaves a meaningless position,
    /// and may cause a panic.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        self.make_for::<true>(self.turn, mv);
    }

    /// With `HASHED` off, the hash and the counters are not updated: perft needs neither.
    #[inline(always)]
    pub(crate) fn make_for<const HASHED: bool>(&mut self, us: Color, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        let piece = self.board.piece_on(from);
        self.remove_piece::<HASHED>(us, piece, from);
        if mv.is_castle() {
            let (king_to, rook_to) = mv.castling_targets();
            let rook = Piece::new(us, Kind::Rook);
            self.remove_piece::<HASHED>(us, rook, to);
            self.add_piece::<HASHED>(us, rook, rook_to);
            self.add_piece::<HASHED>(us, piece, king_to);
        } else {
            if mv.is_capture() {
                let square = mv.capture_square();
                self.remove_piece::<HASHED>(!us, self.board.piece_on(square), square);
            }
            let arriving = mv.promotion().map_or(piece, |kind| Piece::new(us, kind));
            self.add_piece::<HASHED>(us, arriving, to);
        }

        let home = Bitboard::rank(0).relative_to(us);
        let disturbed = if piece.is(Kind::King) { home } else { Bitboard::of(from) };
        let lost_rights = self.castling & (disturbed | Bitboard::of(to));
        self.castling ^= lost_rights;
        if HASHED {
            self.hash.toggle_castling(lost_rights);
            let resets = mv.is_capture() | piece.is(Kind::Pawn);
            self.halfmove_clock = if resets { 0 } else { self.halfmove_clock.saturating_add(1) };
        }

        self.switch_turn::<HASHED>(us);
        let beside = Bitboard::of(to).east() | Bitboard::of(to).west();
        if (mv.flags() == flag::DOUBLE_PUSH) & (beside & self.board.pieces(!us, Kind::Pawn)).any() {
            self.set_en_passant_if_legal(to.back(us.forward()));
        }
    }

    #[inline(always)]
    fn remove_piece<const HASHED: bool>(&mut self, color: Color, piece: Piece, square: Square) {
        self.board.remove(color, piece, square);
        if HASHED {
            self.hash.toggle_piece(color, piece, square);
        }
    }

    #[inline(always)]
    fn add_piece<const HASHED: bool>(&mut self, color: Color, piece: Piece, square: Square) {
        self.board.add(color, piece, square);
        if HASHED {
            self.hash.toggle_piece(color, piece, square);
        }
    }

    /// Ends the turn of `us`.
    #[inline(always)]
    fn switch_turn<const HASHED: bool>(&mut self, us: Color) {
        let expired = self.en_passant.take();
        if HASHED {
            if let Some(square) = expired {
                self.hash.toggle_en_passant(square);
            }
            self.hash.toggle_turn();
            self.fullmove_number = self.fullmove_number.saturating_add(us.index() as u16);
        }
        self.turn = !us;
        self.checks = Checks::against(&self.board, !us, self.king(!us));
    }

    /// A capture that cannot be made must not enter the hash, or repetitions would be missed.
    #[cold]
    fn set_en_passant_if_legal(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.hash.toggle_en_passant(square);
        }
    }
}
