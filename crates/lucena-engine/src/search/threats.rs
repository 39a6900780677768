//! The attacks on a board, worked out once for all of a node's moves.

use lucena_chess::{Bitboard, Kind, Move, Position, WideMove, attacks};
use lucena_cpu::Cpu;

pub struct Threats {
    /// Every square that the opponent attacks.
    pub attacked: Bitboard,
    /// By kind: the squares where the opponent attacks such a piece with a cheaper one.
    unsafe_for: [Bitboard; 8],
    /// By kind: the squares from which such a piece of ours gives check.
    checks: [Bitboard; 8],
}

impl Threats {
    #[inline(always)]
    pub fn of(cpu: impl Cpu, position: &Position) -> Self {
        let board = position.board();
        let them = !position.turn();
        let occupied = board.occupied();
        let king = position.king(them);

        let by_pawns = attacks::pawns(them, board.pieces(them, Kind::Pawn));
        let mut by_minors = by_pawns;
        for from in board.pieces(them, Kind::Knight) {
            by_minors |= attacks::knight(from);
        }
        for from in board.pieces(them, Kind::Bishop) {
            by_minors |= attacks::bishop(cpu, from, occupied);
        }
        let mut by_rooks = by_minors;
        for from in board.pieces(them, Kind::Rook) {
            by_rooks |= attacks::rook(cpu, from, occupied);
        }
        let mut attacked = by_rooks | attacks::king(king);
        for from in board.pieces(them, Kind::Queen) {
            attacked |= attacks::bishop(cpu, from, occupied) | attacks::rook(cpu, from, occupied);
        }

        let none = Bitboard::EMPTY;
        let pawn = attacks::pawn(them, king);
        let knight = attacks::knight(king);
        let bishop = attacks::bishop(cpu, king, occupied);
        let rook = attacks::rook(cpu, king, occupied);
        Self {
            attacked,
            unsafe_for: [none, none, by_pawns, by_pawns, by_minors, by_rooks, none, none],
            checks: [none, pawn, knight, bishop, rook, bishop | rook, none, none],
        }
    }

    /// Whether the piece that moves gives check itself.
    #[inline(always)]
    pub fn gives_check(&self, mv: WideMove) -> bool {
        self.checks[mv.moved.kind_index()].has(mv.mv.to())
    }

    /// 1 for a move out of a cheaper piece's attack, -1 for a move into one, 0 for both or neither.
    #[inline(always)]
    pub fn escape(&self, mv: WideMove) -> i32 {
        let danger = self.unsafe_for[mv.moved.kind_index()];
        i32::from(danger.has(mv.mv.from())) - i32::from(danger.has(mv.mv.to()))
    }

    /// Whether the piece could be taken where it lands, perhaps by a slider that it was blocking.
    #[inline(always)]
    pub fn may_lose_material(&self, mv: Move) -> bool {
        self.attacked.has(mv.to()) | self.attacked.has(mv.from()) | mv.is_en_passant()
    }
}
