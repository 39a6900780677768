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
    /// For each kind of piece, the squares that it cannot leave or reach unnoticed.
    noticed: [Bitboard; 8],
    /// Where a pawn's double step might be taken en passant.
    beside_pawns: Bitboard,
    listed: &'a mut MoveList,
    pub like_a_pass: u32,
}

impl<'a> Sieve<'a> {
    /// For the moves of `us`, who must not be in check.
    #[inline(always)]
    pub fn new(cpu: impl Cpu, position: &'a Position, us: Color, listed: &'a mut MoveList) -> Self {
        let (board, them) = (&position.board, !us);
        let mut noticed = posts_that_bear_on_king(cpu, position, them);
        let (diagonal, straight) = slider_attacks(cpu, board, us);
        // Any piece here may open or close one of our lines to the king's surroundings.
        let mut by_all = diagonal & noticed[Kind::Bishop.index()]
            | straight & noticed[Kind::Rook.index()]
            | paths(cpu, position, them);
        for slider in board.sliders_facing(position.king(them), us) {
            by_all |= attacks::between(position.king(them), slider);
        }
        for squares in &mut noticed {
            *squares |= by_all;
        }
        let pawns = board.pieces(them, Kind::Pawn);
        Self { board, noticed, beside_pawns: pawns.east() | pawns.west(), listed, like_a_pass: 0 }
    }
}

impl Sink for Sieve<'_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard, enemies: Bitboard) {
        let noticed = self.noticed[self.board.piece_on(from).kind_index()];
        let unnoticed =
            if noticed.has(from) { Bitboard::EMPTY } else { targets - enemies - noticed };
        self.like_a_pass += unnoticed.count();
        self.listed.piece(from, targets - unnoticed, enemies);
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard, flags: u16) {
        let noticed = self.noticed[Kind::Pawn.index()];
        let noticed_leaving = Bitboard(noticed.0.rotate_left(step.cast_unsigned().into()));
        let unnoticed = match flags {
            flag::QUIET => targets - noticed - noticed_leaving,
            flag::DOUBLE_PUSH => targets - noticed - noticed_leaving - self.beside_pawns,
            _ => Bitboard::EMPTY,
        };
        self.like_a_pass += unnoticed.count();
        self.listed.pawns(step, targets - unnoticed, flags);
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
fn posts_that_bear_on_king(cpu: impl Cpu, position: &Position, color: Color) -> [Bitboard; 8] {
    let (king, own) = (position.king(color), position.board.by_color(color));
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
    let (mut leaps, mut steps) = (attacks::knight(king), Bitboard::EMPTY);
    for square in needed {
        diagonal |= attacks::bishop(cpu, square, occupied);
        straight |= attacks::rook(cpu, square, occupied);
        leaps |= attacks::knight(square);
        steps |= attacks::king(square);
    }

    let mut posts = [Bitboard::EMPTY; 8];
    posts[Kind::Pawn.index()] = attacks::pawns(color, needed | Bitboard::of(king));
    posts[Kind::Knight.index()] = leaps;
    posts[Kind::Bishop.index()] = diagonal;
    posts[Kind::Rook.index()] = straight;
    posts[Kind::Queen.index()] = diagonal | straight;
    posts[Kind::King.index()] = steps;
    posts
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
