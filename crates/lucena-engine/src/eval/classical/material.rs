//! Material, and imbalances such as the bishop pair.

use lucena_chess::{Bitboard, Color, Kind, Position};

use super::{Trace, weights as w};

#[inline(always)]
pub fn count(position: &Position, us: Color, trace: &mut impl Trace) {
    let board = position.board();
    let count = |kind| board.pieces(us, kind).count() as i32;
    for kind in [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
        trace.add(us, &w::MATERIAL, kind.index() - 1, count(kind));
    }
    let pawns_gone = 5 - count(Kind::Pawn);
    trace.add(us, &w::KNIGHT_PER_PAWN_GONE, 0, count(Kind::Knight) * pawns_gone);
    trace.add(us, &w::ROOK_PER_PAWN_GONE, 0, count(Kind::Rook) * pawns_gone);
    trace.add_if(us, &w::NO_PAWNS, count(Kind::Pawn) == 0);

    let bishops = board.pieces(us, Kind::Bishop);
    let has_pair = (bishops & Bitboard::DARK).any() & (bishops - Bitboard::DARK).any();
    trace.add_if(us, &w::BISHOP_PAIR, has_pair);
}
