//! The legal move generator, shared by search and perft.
//!
//! No move is tried and taken back. A check mask says where a piece may land, two pin masks keep
//! pinned pieces on their lines, and the results go to a [`Sink`] a whole set at a time.

use lucena_cpu::{Cpu, Path, dispatch};

use crate::{Bitboard, Color, Kind, Move, MoveList, Position, Square, attacks, moves::flag};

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

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        let list = &mut moves;
        dispatch!(Path::best(), |cpu| self.generate::<true, true>(cpu, list));
        moves
    }

    /// Appends the legal captures and promotions if `NOISY`, and the other moves if `QUIET`.
    #[doc(hidden)]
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
        let (us, checks) = (self.us, &self.position.checks);
        let (straight, diagonal) = (checks.straight_pins, checks.diagonal_pins);
        let pawns = self.position.board.pieces(us, Kind::Pawn);
        let (free, up) = (pawns - straight - diagonal, us.forward());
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
        let (free, pinned) = (free.forward(us), (pawns & diagonal).forward(us));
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

    /// A queen is met twice, as a bishop and as a rook.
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
        let (board, them) = (&self.position.board, !self.us);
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
