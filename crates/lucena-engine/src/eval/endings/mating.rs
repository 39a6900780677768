//! Endings against a bare king, where the win is certain and only the way to it needs showing.
//!
//! A learned evaluation calls all of these positions "won" and cannot tell progress from
//! shuffling, so both evaluations hand them over to this one.

use lucena_chess::{Bitboard, Color, Kind, Position, Square};

use crate::{score::Score, see::worth};

/// Above every other estimate, so that simplifying into such an ending is always welcome.
const TECHNIQUE: i32 = 6000;

/// Whether `eval` came from this module.
#[inline(always)]
pub fn is_technique(eval: Score) -> bool {
    eval.units().abs() >= TECHNIQUE
}

/// Makes a score of any other evaluation's verdict.
#[inline(always)]
pub fn below_technique(units: i32) -> Score {
    Score::estimate(units.clamp(1 - TECHNIQUE, TECHNIQUE - 1))
}

/// Whether this module judges `position`, so that no evaluation need learn it.
pub fn is_mating_ending(position: &Position) -> bool {
    evaluate(position).is_some()
}

#[inline(always)]
pub fn evaluate(position: &Position) -> Option<Score> {
    let (board, us) = (position.board(), position.turn());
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
    let (hunter, prey) = (position.king(strong), position.king(!strong));
    let bishops = board.by_kind(Kind::Bishop);
    let (dark, light) = ((bishops & Bitboard::DARK).any(), (bishops - Bitboard::DARK).any());
    let confinement = if board.straight_sliders().any() || dark && light {
        cornering(prey)
    } else if bishops.any() && board.by_kind(Kind::Knight).any() {
        // Mate is forced only in the corners of the bishop's colour.
        70 * distance_from_light_diagonal(if dark { prey } else { prey.mirrored() })
    } else {
        return None;
    };
    if position.halfmove_clock() as i32 + fewest_plies(position, strong) > 100 {
        return Some(Score::DRAW);
    }
    let material: i32 =
        board.by_color(strong).into_iter().map(|at| worth(board.piece_on(at))).sum();
    Some(Score::estimate(TECHNIQUE + material + confinement + closeness(hunter, prey)))
}

/// 0 for the two middle files or ranks, and 3 for an edge.
fn from_centre(line: u8) -> i32 {
    i32::from(line.max(7 - line)) - 4
}

/// The credit for driving a king out of the centre.
pub(super) fn cornering(prey: Square) -> i32 {
    30 * (from_centre(prey.file()) + from_centre(prey.rank()))
}

/// The credit for bringing the other king up.
pub(super) fn closeness(hunter: Square, prey: Square) -> i32 {
    let apart = hunter.file().abs_diff(prey.file()) + hunter.rank().abs_diff(prey.rank());
    12 * (14 - i32::from(apart))
}

/// No mate comes sooner than this. Without it, a search would try every line up to the fiftieth
/// move, each looking won to the last.
pub(super) fn fewest_plies(position: &Position, strong: Color) -> i32 {
    let (board, prey) = (position.board(), position.king(!strong));
    let minor_pieces = board.by_kind(Kind::Bishop) | board.by_kind(Kind::Knight);
    let moves_per_step = match (board.by_color(strong).count() - 1, minor_pieces.count()) {
        (1, 0) if board.by_kind(Kind::Queen).any() => 1,
        (1, 0) | (2, 2) => 3,
        _ => return 0,
    };
    let steps_to_edge = 3 - from_centre(prey.file()).max(from_centre(prey.rank()));
    let walk = i32::from(position.king(strong).distance(prey)).min(5) - 2;
    2 * (moves_per_step * steps_to_edge + walk) - 1
}

/// 0 on the diagonal from a8 to h1, and 7 in the dark corners.
fn distance_from_light_diagonal(square: Square) -> i32 {
    (square.file() + square.rank()).abs_diff(7).into()
}
