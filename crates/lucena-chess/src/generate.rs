//! The legal move generator, shared by search and perft.
//!
//! No move is tried and taken back. A check mask says where a piece may land, two pin masks keep
//! pinned pieces on their lines, and the results go to a [`Sink`] a whole set at a time.

use lucena_cpu::{Cpu, Path, dispatch};

use crate::{
    Bitboard, Color, Kind, Move, MoveList, Position, Square, WideMove, attacks,
    moves::flag,
    sink::{Sink, Visitor},
};

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        let list = &mut moves;
        dispatch!(Path::best(), |cpu| self.generate::<true, true>(cpu, list));
        moves
    }

    /// Appends the legal captures and promotions if `NOISY`, and the other moves if `QUIET`.
    #[inline(always)]
    pub fn generate<const NOISY: bool, const QUIET: bool>(
        &self,
        cpu: impl Cpu,
        moves: &mut MoveList,
    ) {
        // Naming the colour in each arm turns every use of it into a constant.
        match self.turn {
            Color::White => self.generate_for::<NOISY, QUIET>(cpu, Color::White, moves),
            Color::Black => self.generate_for::<NOISY, QUIET>(cpu, Color::Black, moves),
        }
    }

    /// Calls `visit` with each legal capture and promotion.
    #[inline(always)]
    pub fn visit_noisy(&self, cpu: impl Cpu, visit: impl FnMut(WideMove)) {
        let mut visitor = Visitor::<_, true> { board: &self.board, us: self.turn, visit };
        self.generate_for::<true, false>(cpu, self.turn, &mut visitor);
    }

    /// Calls `visit` with each other legal move.
    #[inline(always)]
    pub fn visit_quiet(&self, cpu: impl Cpu, visit: impl FnMut(WideMove)) {
        let mut visitor = Visitor::<_, false> { board: &self.board, us: self.turn, visit };
        self.generate_for::<false, true>(cpu, self.turn, &mut visitor);
    }

    #[inline(always)]
    pub(crate) fn generate_for<const NOISY: bool, const QUIET: bool>(
        &self,
        cpu: impl Cpu,
        us: Color,
        sink: &mut impl Sink,
    ) {
        let generator = Generator::<_, NOISY, QUIET> {
            cpu,
            position: self,
            us,
            king: self.king(us),
            enemies: self.board.by_color(!us),
            occupied: self.board.occupied(),
        };
        let allowed = self.check_mask(generator.king);
        generator.pawn_moves(allowed, sink);
        generator.piece_moves(allowed & generator.wanted(), sink);
        generator.king_moves(sink);
    }
}

struct Generator<'a, C, const NOISY: bool, const QUIET: bool> {
    cpu: C,
    position: &'a Position,
    us: Color,
    king: Square,
    enemies: Bitboard,
    occupied: Bitboard,
}

impl<C: Cpu, const NOISY: bool, const QUIET: bool> Generator<'_, C, NOISY, QUIET> {
    /// The squares that the kinds of move asked for land on.
    #[inline(always)]
    fn wanted(&self) -> Bitboard {
        let captures = if NOISY { self.enemies } else { Bitboard::EMPTY };
        if QUIET { captures | !self.occupied } else { captures }
    }

    #[inline(always)]
    fn pawn_moves(&self, allowed: Bitboard, sink: &mut impl Sink) {
        let us = self.us;
        let checks = &self.position.checks;
        let (straight, diagonal) = (checks.straight_pins, checks.diagonal_pins);
        let pawns = self.position.board.pieces(us, Kind::Pawn);
        let free = pawns - straight - diagonal;
        let up = us.forward();
        let last_rank = Bitboard::rank(7).relative_to(us);

        let stepped =
            (free.forward(us) | (pawns & straight).forward(us) & straight) - self.occupied;
        let pushes = stepped & allowed;
        if QUIET {
            let jumps = (stepped & Bitboard::rank(2).relative_to(us)).forward(us) - self.occupied;
            sink.pawns(up, pushes - last_rank, flag::QUIET);
            sink.pawns(2 * up, jumps & allowed, flag::DOUBLE_PUSH);
        }
        if !NOISY {
            return;
        }
        let free = free.forward(us);
        let pinned = (pawns & diagonal).forward(us);
        let east = (free.east() | pinned.east() & diagonal) & self.enemies & allowed;
        let west = (free.west() | pinned.west() & diagonal) & self.enemies & allowed;
        sink.pawns(up + 1, east - last_rank, flag::CAPTURE);
        sink.pawns(up - 1, west - last_rank, flag::CAPTURE);
        if ((pushes | east | west) & last_rank).any() {
            sink.promotions(up, pushes & last_rank, flag::QUIET);
            sink.promotions(up + 1, east & last_rank, flag::CAPTURE);
            sink.promotions(up - 1, west & last_rank, flag::CAPTURE);
        }
        if let Some(to) = self.position.en_passant {
            for from in self.position.en_passant_capturers(to) {
                sink.single(Move::new(from, to, flag::EN_PASSANT));
            }
        }
    }

    /// Queens are handled twice: as bishops and as rooks.
    #[inline(always)]
    fn piece_moves(&self, allowed: Bitboard, sink: &mut impl Sink) {
        let Position { board, checks, .. } = self.position;
        let (straight, diagonal) = (checks.straight_pins, checks.diagonal_pins);
        let ours = board.by_color(self.us);
        let free = ours - straight - diagonal;
        let bishop = |from| attacks::bishop(self.cpu, from, self.occupied) & allowed;
        let rook = |from| attacks::rook(self.cpu, from, self.occupied) & allowed;

        for from in board.by_kind(Kind::Knight) & free {
            sink.piece(from, attacks::knight(from) & allowed, self.enemies);
        }
        for from in board.diagonal_sliders() & free {
            sink.piece(from, bishop(from), self.enemies);
        }
        for from in board.straight_sliders() & free {
            sink.piece(from, rook(from), self.enemies);
        }
        for from in board.diagonal_sliders() & ours & diagonal {
            sink.piece(from, bishop(from) & diagonal, self.enemies);
        }
        for from in board.straight_sliders() & ours & straight {
            sink.piece(from, rook(from) & straight, self.enemies);
        }
    }

    #[inline(always)]
    fn king_moves(&self, sink: &mut impl Sink) {
        let position = self.position;
        let steps = attacks::king(self.king) & self.wanted();
        if steps.any() {
            sink.piece(self.king, steps - self.guarded(), self.enemies);
        }
        if QUIET && !position.in_check() {
            for rook in position.castling & position.board.by_color(self.us) {
                let castle = Move::new(self.king, rook, flag::CASTLE);
                if position.castling_is_unobstructed(castle)
                    && position.castling_is_safe(self.cpu, castle)
                {
                    sink.single(castle);
                }
            }
        }
    }

    /// The squares that the enemy attacks, seeing through the king: it cannot hide behind itself.
    #[inline(always)]
    fn guarded(&self) -> Bitboard {
        let board = &self.position.board;
        let them = !self.us;
        let occupied = self.occupied - Bitboard::of(self.king);
        let mut guarded = attacks::pawns(them, board.pieces(them, Kind::Pawn))
            | attacks::king(self.position.king(them));
        for from in board.pieces(them, Kind::Knight) {
            guarded |= attacks::knight(from);
        }
        for from in board.diagonal_sliders() & self.enemies {
            guarded |= attacks::bishop(self.cpu, from, occupied);
        }
        for from in board.straight_sliders() & self.enemies {
            guarded |= attacks::rook(self.cpu, from, occupied);
        }
        guarded
    }
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use super::*;

    /// The board, beside it the squares that moves land on, and the moves.
    fn check(fen: &str, expected: &Expect) {
        let position: Position = fen.parse().unwrap();
        let moves = position.legal_moves();
        let targets: Bitboard = moves.iter().map(|mv| mv.to()).collect();
        let row = |rank| {
            let squares = || (0..8).map(move |file| Square::new(file, rank));
            let pieces = squares().map(|at| position.board.piece_on(at).letter());
            let marks = squares().map(|at| if targets.has(at) { 'x' } else { '.' });
            pieces.chain([' ']).chain(marks).map(String::from).collect::<Vec<_>>().join(" ")
        };
        let mut names: Vec<_> = moves.iter().map(|&mv| position.san(mv).to_string()).collect();
        names.sort();
        let lines: Vec<_> = (0..8).rev().map(row).chain([names.join(" ")]).collect();
        expected.assert_eq(&(lines.join("\n") + "\n"));
    }

    #[test]
    fn a_pinned_piece_stays_on_its_line() {
        check(
            "4r2k/8/8/b7/4R3/8/3N4/4K3 w",
            &expect![[r#"
            . . . . r . . k   . . . . x . . .
            . . . . . . . .   . . . . x . . .
            . . . . . . . .   . . . . x . . .
            b . . . . . . .   . . . . x . . .
            . . . . R . . .   . . . . . . . .
            . . . . . . . .   . . . . x . . .
            . . . N . . . .   . . . . x x . .
            . . . . K . . .   . . . x . x . .
            Kd1 Ke2 Kf1 Kf2 Re2 Re3 Re5 Re6 Re7 Rxe8+
        "#]],
        );
    }

    #[test]
    fn a_check_is_met_by_capture_block_or_flight() {
        check(
            "k3r3/8/8/1B6/8/2N5/8/4K2R w K",
            &expect![[r#"
            k . . . r . . .   . . . . x . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . B . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . x . . .
            . . N . . . . .   . . . . . . . .
            . . . . . . . .   . . . x x x . .
            . . . . K . . R   . . . x . x . .
            Be2 Bxe8 Kd1 Kd2 Kf1 Kf2 Ne2 Ne4
        "#]],
        );
    }

    #[test]
    fn only_the_king_can_answer_a_double_check() {
        check(
            "4r1k1/8/8/1B6/8/5n2/6P1/4K3 w",
            &expect![[r#"
            . . . . r . k .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . B . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . n . .   . . . . . . . .
            . . . . . . P .   . . . . . x . .
            . . . . K . . .   . . . x . x . .
            Kd1 Kf1 Kf2
        "#]],
        );
    }

    #[test]
    fn en_passant_may_not_open_a_rank_to_the_king() {
        check(
            "7k/8/8/r2Pp2K/8/8/8/8 w - e6",
            &expect![[r#"
            . . . . . . . k   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . x . . x x
            r . . P p . . K   . . . . . . x .
            . . . . . . . .   . . . . . . x x
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            Kg4 Kg5 Kg6 Kh4 Kh6 d6
        "#]],
        );
    }

    #[test]
    fn en_passant_may_take_a_pawn_that_gives_check() {
        check(
            "7k/8/8/3Pp3/5K2/8/8/8 w - e6",
            &expect![[r#"
            . . . . . . . k   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . x . . .
            . . . P p . . .   . . . . x x x .
            . . . . . K . .   . . . . x . x .
            . . . . . . . .   . . . . x x x .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            Ke3 Ke4 Kf3 Kf5 Kg3 Kg4 Kg5 Kxe5 dxe6
        "#]],
        );
    }

    #[test]
    fn a_pawn_promotes_to_any_of_four_pieces() {
        check(
            "2r4k/1P6/8/8/8/8/8/K7 w",
            &expect![[r#"
            . . r . . . . k   . x x . . . . .
            . P . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   x x . . . . . .
            K . . . . . . .   . x . . . . . .
            Ka2 Kb1 Kb2 b8=B b8=N b8=Q b8=R bxc8=B bxc8=N bxc8=Q+ bxc8=R+
        "#]],
        );
    }

    #[test]
    fn the_king_may_not_castle_through_an_attack_but_the_rook_may() {
        check(
            "1r3rk1/8/8/8/8/p6p/P6P/R3K2R w KQ",
            &expect![[r#"
            . r . . . r k .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            p . . . . . . p   . . . . . . . .
            P . . . . . . P   . . . x x . . .
            R . . . K . . R   x x x x . x x .
            Kd1 Kd2 Ke2 O-O-O Rb1 Rc1 Rd1 Rf1 Rg1+
        "#]],
        );
    }

    #[test]
    fn in_chess960_a_castling_rook_may_be_shielding_the_king() {
        check(
            "6k1/8/8/8/8/1p5p/1P5P/rR2K2R w HB",
            &expect![[r#"
            . . . . . . k .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . . . . . . . .   . . . . . . . .
            . p . . . . . p   . . . . . . . .
            . P . . . . . P   . . . x x x . .
            r R . . K . . R   x . x x . x x x
            Kd1 Kd2 Ke2 Kf1 Kf2 O-O Rc1 Rd1 Rf1 Rg1+ Rxa1
        "#]],
        );
    }
}
