//! The men on the board, and how they suit each other.

use lucena_chess::{Bitboard, Color, Kind, Position};

use super::{Sheet, weights as w};

#[inline(always)]
pub fn count(position: &Position, us: Color, sheet: &mut impl Sheet) {
    let board = position.board();
    let count = |kind| board.pieces(us, kind).count() as i32;
    for kind in [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
        sheet.add(us, &w::MATERIAL, kind.index() - 1, count(kind));
    }
    let pawns_gone = 5 - count(Kind::Pawn);
    sheet.add(us, &w::KNIGHT_PER_PAWN_GONE, 0, count(Kind::Knight) * pawns_gone);
    sheet.add(us, &w::ROOK_PER_PAWN_GONE, 0, count(Kind::Rook) * pawns_gone);
    sheet.add_if(us, &w::NO_PAWNS, count(Kind::Pawn) == 0);

    let bishops = board.pieces(us, Kind::Bishop);
    let has_pair = (bishops & Bitboard::DARK).any() & (bishops - Bitboard::DARK).any();
    sheet.add_if(us, &w::BISHOP_PAIR, has_pair);
}
