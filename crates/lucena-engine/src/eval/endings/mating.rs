//! The mop-up evaluation, for endings against a bare king. The win is certain, and the search only
//! needs a guide to the mate.
//!
//! A learned evaluation calls all of these positions "won" and cannot tell progress from
//! shuffling, so both evaluations hand them over to this one.

use lucena_chess::{Bitboard, Color, Kind, Position, Square};

use crate::{score::Score, see::piece_value};

/// Above every other estimate, so that simplifying into such an ending is always welcome.
const MOP_UP_BASE: i32 = 6000;

/// Whether `eval` came from this module.
#[inline(always)]
pub fn is_mop_up_score(eval: Score) -> bool {
    eval.units().abs() >= MOP_UP_BASE
}

/// Limits any other evaluation, so that it stays below this module's scores.
#[inline(always)]
pub fn clamp_below_mop_up(units: i32) -> Score {
    Score::estimate(units.clamp(1 - MOP_UP_BASE, MOP_UP_BASE - 1))
}

/// Whether this module judges `position`, so that no evaluation need learn it.
pub fn is_mating_ending(position: &Position) -> bool {
    evaluate(position).is_some()
}

#[inline(always)]
pub fn evaluate(position: &Position) -> Option<Score> {
    let board = position.board();
    let us = position.turn();
    match (board.by_color(us).several(), board.by_color(!us).several()) {
        (true, false) => progress(position, us),
        (false, true) => progress(position, !us).map(|score| -score),
        _ => None,
    }
}

/// How near `strong` is to mating, if its pieces can force it.
#[cold]
fn progress(position: &Position, strong: Color) -> Option<Score> {
    let board = position.board();
    let strong_king = position.king(strong);
    let weak_king = position.king(!strong);
    let bishops = board.by_kind(Kind::Bishop);
    let (dark, light) = ((bishops & Bitboard::DARK).any(), (bishops - Bitboard::DARK).any());
    let confinement = if board.straight_sliders().any() || dark && light {
        cornering(weak_king)
    } else if bishops.any() && board.by_kind(Kind::Knight).any() {
        // Mate is forced only in the corners of the bishop's colour.
        70 * distance_from_light_diagonal(if dark { weak_king } else { weak_king.mirrored() })
    } else {
        return None;
    };
    if position.halfmove_clock() as i32 + fewest_plies(position, strong) > 100 {
        return Some(Score::DRAW);
    }
    let material: i32 =
        board.by_color(strong).into_iter().map(|at| piece_value(board.piece_on(at))).sum();
    Some(Score::estimate(MOP_UP_BASE + material + confinement + closeness(strong_king, weak_king)))
}

/// 0 for the two middle files or ranks, and 3 for an edge.
fn from_centre(line: u8) -> i32 {
    i32::from(line.max(7 - line)) - 4
}

/// The bonus for driving a king out of the centre.
pub(super) fn cornering(weak_king: Square) -> i32 {
    30 * (from_centre(weak_king.file()) + from_centre(weak_king.rank()))
}

/// The bonus for bringing the attacking king close.
pub(super) fn closeness(strong_king: Square, weak_king: Square) -> i32 {
    let apart = strong_king.file().abs_diff(weak_king.file())
        + strong_king.rank().abs_diff(weak_king.rank());
    12 * (14 - i32::from(apart))
}

/// A lower bound on the plies to mate. Without it, a search would try every line up to the fiftieth
/// move, because each looks won until then.
pub(super) fn fewest_plies(position: &Position, strong: Color) -> i32 {
    let board = position.board();
    let weak_king = position.king(!strong);
    let minor_pieces = board.by_kind(Kind::Bishop) | board.by_kind(Kind::Knight);
    let moves_per_step = match (board.by_color(strong).count() - 1, minor_pieces.count()) {
        (1, 0) if board.by_kind(Kind::Queen).any() => 1,
        (1, 0) | (2, 2) => 3,
        _ => return 0,
    };
    let steps_to_edge = 3 - from_centre(weak_king.file()).max(from_centre(weak_king.rank()));
    let walk = i32::from(position.king(strong).distance(weak_king)).min(5) - 2;
    2 * (moves_per_step * steps_to_edge + walk) - 1
}

/// 0 on the diagonal from a8 to h1, and 7 in the dark corners.
fn distance_from_light_diagonal(square: Square) -> i32 {
    (square.file() + square.rank()).abs_diff(7).into()
}
