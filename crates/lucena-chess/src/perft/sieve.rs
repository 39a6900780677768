//! Finding the moves that cannot change how many replies there are.
//!
//! Many quiet moves stay clear of the opponent's lines and king. Each of those has as many replies
//! as a pass would, so one count serves for them all and none has to be played.

use lucena_cpu::Cpu;

use crate::{
    Bitboard, Board, Color, Kind, Move, MoveList, Position, Square, attacks, moves::flag,
    sink::Sink,
};

/// Counts the moves that are as good as a pass, and lists the others.
pub struct Sieve<'a> {
    board: &'a Board,
    /// For each kind of piece, the squares where leaving or arriving may change the opponent's
    /// moves.
    relevant: [Bitboard; 8],
    /// Where a pawn's double step might be taken en passant.
    beside_pawns: Bitboard,
    listed: &'a mut MoveList,
    pub pass_equivalents: u32,
}

impl<'a> Sieve<'a> {
    /// For the moves of `us`, who must not be in check.
    #[inline(always)]
    pub fn new(cpu: impl Cpu, position: &'a Position, us: Color, listed: &'a mut MoveList) -> Self {
        let board = &position.board;
        let them = !us;
        let mut relevant = squares_that_affect_king(cpu, position, them);
        let (diagonal, straight) = slider_attacks(cpu, board, us);
        // Any piece here may open or close one of our lines to the king's surroundings.
        let mut by_all = diagonal & relevant[Kind::Bishop.index()]
            | straight & relevant[Kind::Rook.index()]
            | paths(cpu, position, them);
        for slider in board.sliders_facing(position.king(them), us) {
            by_all |= attacks::between(position.king(them), slider);
        }
        for squares in &mut relevant {
            *squares |= by_all;
        }
        let pawns = board.pieces(them, Kind::Pawn);
        Self {
            board,
            relevant,
            beside_pawns: pawns.east() | pawns.west(),
            listed,
            pass_equivalents: 0,
        }
    }
}

impl Sink for Sieve<'_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, enemies: Bitboard) {
        let relevant = self.relevant[self.board.piece_on(from).kind_index()];
        let irrelevant =
            if relevant.has(from) { Bitboard::EMPTY } else { targets - enemies - relevant };
        self.pass_equivalents += irrelevant.count();
        self.listed.piece(from, targets - irrelevant, enemies);
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard, flags: u16) {
        let relevant = self.relevant[Kind::Pawn.index()];
        let from_relevant = Bitboard(relevant.0.rotate_left(step.cast_unsigned().into()));
        let irrelevant = match flags {
            flag::QUIET => targets - relevant - from_relevant,
            flag::DOUBLE_PUSH => targets - relevant - from_relevant - self.beside_pawns,
            _ => Bitboard::EMPTY,
        };
        self.pass_equivalents += irrelevant.count();
        self.listed.pawns(step, targets - irrelevant, flags);
    }

    #[inline(always)]
    fn promotions(&mut self, step: i8, targets: Bitboard, flags: u16) {
        self.listed.promotions(step, targets, flags);
    }

    #[inline(always)]
    fn single(&mut self, mv: Move) {
        self.listed.single(mv);
    }
}

/// The squares where it matters to the moves of `color` whether an enemy stands. A knight or a
/// king has the same number of moves either way.
#[inline(always)]
fn paths(cpu: impl Cpu, position: &Position, color: Color) -> Bitboard {
    let board = &position.board;
    let pawns = board.pieces(color, Kind::Pawn);
    let steps = pawns.forward(color);
    let jumps = (steps & Bitboard::rank(2).relative_to(color)).forward(color);
    let (diagonal, straight) = slider_attacks(cpu, board, color);
    let may_castle = (position.castling & board.by_color(color)).any();
    let home = if may_castle { Bitboard::rank(0).relative_to(color) } else { Bitboard::EMPTY };
    steps | jumps | attacks::pawns(color, pawns) | diagonal | straight | home
}

/// For each kind of enemy piece, the squares from which it would check the king of `color`, pin
/// something to it, or guard a square that it needs.
#[inline(always)]
fn squares_that_affect_king(cpu: impl Cpu, position: &Position, color: Color) -> [Bitboard; 8] {
    let king = position.king(color);
    let own = position.board.by_color(color);
    let mut needed = attacks::king(king) - own;
    for rook in position.castling & own {
        let castle = Move::new(king, rook, flag::CASTLE);
        if position.castling_is_unobstructed(castle) {
            let target = castle.castling_targets().0;
            needed |= attacks::between(king, target) | Bitboard::of(target);
        }
    }

    let occupied = position.board.occupied() - Bitboard::of(king);
    let shields = (attacks::bishop(cpu, king, occupied) | attacks::rook(cpu, king, occupied)) & own;
    let mut diagonal = attacks::bishop(cpu, king, occupied - shields);
    let mut straight = attacks::rook(cpu, king, occupied - shields);
    let mut by_knight = attacks::knight(king);
    let mut steps = Bitboard::EMPTY;
    for square in needed {
        diagonal |= attacks::bishop(cpu, square, occupied);
        straight |= attacks::rook(cpu, square, occupied);
        by_knight |= attacks::knight(square);
        steps |= attacks::king(square);
    }

    let mut squares = [Bitboard::EMPTY; 8];
    squares[Kind::Pawn.index()] = attacks::pawns(color, needed | Bitboard::of(king));
    squares[Kind::Knight.index()] = by_knight;
    squares[Kind::Bishop.index()] = diagonal;
    squares[Kind::Rook.index()] = straight;
    squares[Kind::Queen.index()] = diagonal | straight;
    squares[Kind::King.index()] = steps;
    squares
}

/// What `color` attacks along diagonals, and along ranks and files.
#[inline(always)]
fn slider_attacks(cpu: impl Cpu, board: &Board, color: Color) -> (Bitboard, Bitboard) {
    let (mut diagonal, mut straight) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for from in board.diagonal_sliders() & board.by_color(color) {
        diagonal |= attacks::bishop(cpu, from, board.occupied());
    }
    for from in board.straight_sliders() & board.by_color(color) {
        straight |= attacks::rook(cpu, from, board.occupied());
    }
    (diagonal, straight)
}
