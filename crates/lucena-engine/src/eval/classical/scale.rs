//! Endings that are harder to win than the count of their terms says.

use lucena_chess::{Bitboard, Color, Kind, Position, Square};

use crate::eval::endings::squares_of_same_colour;

/// The scale of an ending with nothing drawish about it.
pub const FULL_SCALE: i32 = 64;

/// How much of its endgame lead `leader` can expect to keep, out of [`FULL_SCALE`].
#[inline(always)]
pub fn endgame_scale(position: &Position, leader: Color) -> i32 {
    let board = position.board();
    let pawns = board.pieces(leader, Kind::Pawn);
    let pieces = board.occupied() - board.by_kind(Kind::Pawn) - board.by_kind(Kind::King);
    let bishops = board.by_kind(Kind::Bishop);
    if pawns.is_empty() {
        return without_pawns(position, leader);
    }
    if ((pieces - bishops) & board.by_color(leader)).is_empty() && is_wrong_corner(position, leader)
    {
        return 0;
    }
    let pawn_count = pawns.count() as i32;
    let are_opposite = bishops.count() == 2
        && (bishops & board.by_color(leader)).count() == 1
        && (bishops & Bitboard::DARK).count() == 1;
    let base = match (are_opposite, pieces == bishops) {
        (true, true) => return 12 + 4 * pawn_count,
        (true, false) => 32,
        (false, _) => 40,
    };
    (base + 5 * pawn_count).min(FULL_SCALE)
}

/// With nothing to promote, it takes more than a minor piece's lead to win.
fn without_pawns(position: &Position, leader: Color) -> i32 {
    let count = |side, kind| position.board().pieces(side, kind).count() as i32;
    let force = |side| {
        3 * (count(side, Kind::Knight) + count(side, Kind::Bishop))
            + 5 * count(side, Kind::Rook)
            + 9 * count(side, Kind::Queen)
    };
    let only_two_knights = force(leader) == 6 && count(leader, Kind::Knight) == 2;
    if force(leader) <= 3 || only_two_knights {
        0
    } else if force(leader) - force(!leader) <= 3 {
        10
    } else {
        FULL_SCALE
    }
}

/// Rook's pawns cannot drive a king from a corner that no bishop of theirs covers.
fn is_wrong_corner(position: &Position, leader: Color) -> bool {
    let board = position.board();
    [0, 7].into_iter().any(|file| {
        let corner = Square::new(file, 7).relative_to(leader);
        (board.pieces(leader, Kind::Pawn) - Bitboard::file(file)).is_empty()
            && (board.pieces(leader, Kind::Bishop) & squares_of_same_colour(corner)).is_empty()
            && position.king(!leader).distance(corner) <= 1
    })
}
