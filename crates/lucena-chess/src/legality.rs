//! Judging one move without generating them all.

use lucena_cpu::{Cpu, Portable};

use crate::{Bitboard, Color, Kind, Move, Position, Square, attacks, moves::flag};

impl Position {
    /// Whether `mv` is one of [`Self::legal_moves`]. It may be any move at all, such as one from a
    /// hash collision.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.is_legal_with(Portable, mv)
    }

    /// Like [`Self::is_legal`], but with the instructions of `cpu`.
    #[inline(always)]
    pub fn is_legal_with(&self, cpu: impl Cpu, mv: Move) -> bool {
        let us = self.turn;
        let from = mv.from();
        let to = mv.to();
        let piece = self.board.piece_on(from);
        let target = self.board.piece_on(to);
        let Some(kind) = piece.kind().filter(|_| piece.belongs_to(us)) else { return false };
        if mv.is_castle() {
            return kind == Kind::King
                && !self.in_check()
                && (self.castling & self.board.by_color(us)).has(to)
                && self.castling_is_unobstructed(mv)
                && self.castling_is_safe(cpu, mv);
        }
        if mv.is_en_passant() {
            return self.en_passant == Some(to) && self.en_passant_capturers(to).has(from);
        }
        if target.belongs_to(us) || mv.is_capture() == target.is_none() {
            return false;
        }
        let occupied = self.board.occupied();
        let reaches = if kind == Kind::Pawn {
            self.pawn_can_play(mv)
        } else {
            mv.flags() & !flag::CAPTURE == 0
                && attacks::of_kind(cpu, us, kind, from, occupied).has(to)
        };
        if kind == Kind::King {
            return reaches && !self.is_attacked(cpu, to, occupied - Bitboard::of(from));
        }
        let king = self.king(us);
        let keeps_pin = !self.pinned().has(from)
            || attacks::between(king, to).has(from)
            || attacks::between(king, from).has(to);
        reaches && keeps_pin && self.check_mask(king).has(to)
    }

    #[inline(always)]
    fn pawn_can_play(&self, mv: Move) -> bool {
        let us = self.turn;
        let from = mv.from();
        let to = mv.to();
        let step = Bitboard::of(from).forward(us) - self.board.occupied();
        if mv.flags() == flag::DOUBLE_PUSH {
            return from.relative_to(us).rank() == 1 && step.forward(us).has(to);
        }
        let flags_fit = match to.relative_to(us).rank() {
            7 => mv.promotion().is_some(),
            _ => mv.flags() & !flag::CAPTURE == 0,
        };
        flags_fit && if mv.is_capture() { attacks::pawn(us, from) } else { step }.has(to)
    }

    /// Where a piece other than the king may go: anywhere, or in check onto or before the checker.
    #[inline(always)]
    pub(crate) fn check_mask(&self, king: Square) -> Bitboard {
        let checkers = self.checks.checkers;
        match checkers.first() {
            None => Bitboard::FULL,
            Some(_) if checkers.several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(king, checker) | checkers,
        }
    }

    /// Whether the waiting side attacks `square`, when just the `occupied` squares block.
    #[inline(always)]
    pub(crate) fn is_attacked(&self, cpu: impl Cpu, square: Square, occupied: Bitboard) -> bool {
        (self.board.attackers_with(cpu, square, occupied) & self.board.by_color(!self.turn)).any()
    }

    #[inline(always)]
    pub(crate) fn castling_is_unobstructed(&self, mv: Move) -> bool {
        let (king_to, rook_to) = mv.castling_targets();
        let others = self.board.occupied() - Bitboard::of(mv.from()) - Bitboard::of(mv.to());
        ((path(mv.from(), king_to) | path(mv.to(), rook_to)) & others).is_empty()
    }

    #[inline(always)]
    pub(crate) fn castling_is_safe(&self, cpu: impl Cpu, mv: Move) -> bool {
        // In Chess960 the rook may be all that shields the square that the king is going to.
        let occupied = self.board.occupied() - Bitboard::of(mv.to());
        for square in path(mv.from(), mv.castling_targets().0) {
            if self.is_attacked(cpu, square, occupied) {
                return false;
            }
        }
        true
    }

    /// The pawns that can legally capture on `square`, which a pawn has just passed.
    ///
    /// Two pawns leave their squares at once, which pin masks cannot describe, so this looks at
    /// the board as it would be.
    pub(crate) fn en_passant_capturers(&self, square: Square) -> Bitboard {
        let (us, them): (Color, Color) = (self.turn, !self.turn);
        let king = self.king(us);
        let victim = Bitboard::of(square).forward(them);
        let sliders = self.board.sliders_facing(king, them);
        if (self.checks.checkers - sliders - victim).any() {
            return Bitboard::EMPTY;
        }
        let shields_king = |&from: &Square| {
            let after =
                (self.board.occupied() - victim - Bitboard::of(from)) | Bitboard::of(square);
            sliders.into_iter().all(|slider| (attacks::between(king, slider) & after).any())
        };
        let candidates = attacks::pawn(them, square) & self.board.pieces(us, Kind::Pawn);
        candidates.into_iter().filter(shields_king).collect()
    }
}

/// The squares that a piece crosses or lands on.
#[inline(always)]
fn path(from: Square, to: Square) -> Bitboard {
    attacks::between(from, to) | Bitboard::of(to)
}
