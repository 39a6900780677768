//! Stalemate, the last hope of a side that has run out of pieces and pawn moves.
//!
//! The search learns of a stalemate only when it tries a node's moves, and most nodes end before that.

use lucena_chess::{Bitboard, Kind, Position, attacks};

/// Whether the side to move has no pieces and is stalemated.
#[inline(always)]
pub fn has_happened(position: &Position) -> bool {
    pieces(position).is_empty() && pawns_are_blocked(position) && has_no_move(position)
}

/// Whether the side to move might be stalemated if it gave up its last piece, a desperado.
/// `attacked` has the squares that the opponent attacks.
#[inline(always)]
pub fn has_desperado(position: &Position, attacked: Bitboard) -> bool {
    let us = position.turn();
    let flights = || attacks::king(position.king(us)) - position.board().by_color(us) - attacked;
    pieces(position).count() == 1 && pawns_are_blocked(position) && flights().is_empty()
}

/// Those of the side to move, without its king and pawns.
#[inline(always)]
fn pieces(position: &Position) -> Bitboard {
    let board = position.board();
    board.by_color(position.turn()) - board.by_kind(Kind::Pawn) - board.by_kind(Kind::King)
}

#[inline(always)]
fn pawns_are_blocked(position: &Position) -> bool {
    let (board, us) = (position.board(), position.turn());
    let ahead = board.pieces(us, Kind::Pawn).forward(us);
    (ahead - board.occupied()).is_empty()
}

#[cold]
fn has_no_move(position: &Position) -> bool {
    !position.in_check() && position.legal_moves().is_empty()
}
