//! What people find natural to play, and what they find hard to see.

use lucena_chess::{Bitboard, Color, Kind, Move, Position, WideMove, attacks};
use lucena_cpu::Portable;

use crate::see::{piece_value, see_at_least};

/// Whether the game is still in its first moves, which even weak players know by heart.
pub fn is_opening(position: &Position) -> bool {
    position.fullmove_number() <= 10 && position.board().occupied().count() >= 28
}

/// How far a move goes up the board. It is negative for a retreat.
fn advance(position: &Position, mv: Move) -> i32 {
    let rank = |square: lucena_chess::Square| i32::from(square.relative_to(position.turn()).rank());
    rank(mv.to()) - rank(mv.from())
}

/// How much a move appeals before any calculation, in the units of a score.
pub fn appeal(position: &Position, mv: Move) -> i32 {
    if mv.is_castle() {
        return 260;
    }
    let board = position.board();
    let us = position.turn();
    let WideMove { moved, .. } = position.widen(mv);
    let when = |holds: bool, amount: i32| i32::from(holds) * amount;
    let enemies = board.by_color(!us);
    let after = position.play(mv);
    let attackers = board.attackers(mv.from()) & enemies;
    let is_undefended = (board.attackers(mv.from()) - enemies).is_empty();
    let is_cheaper = |square| piece_value(board.piece_on(square)) < piece_value(moved);
    let flees = attackers.any() && is_undefended || attackers.into_iter().any(is_cheaper);
    let targets = attacks::of(moved, mv.to(), after.board().occupied()) & enemies;
    let threatens = targets
        .into_iter()
        .any(|target| piece_value(board.piece_on(target)) > piece_value(moved) + 100);
    let is_safe = see_at_least(Portable, position, mv, 0);

    let forcing = when(mv.is_capture(), 90)
        + when(mv.is_capture() && see_at_least(Portable, position, mv, 1), 110)
        + when(after.in_check(), 40)
        + when(threatens, 50);
    let wandering = when(advance(position, mv) < 0 && !flees && mv.is_quiet(), 60);
    let opening_principles =
        if mv.is_quiet() && !position.in_check() { opening_principles(position, mv) } else { 0 };
    if is_safe {
        forcing + when(flees, 90) - wandering + opening_principles
    } else {
        opening_principles.min(0) - 90
    }
}

/// What every beginner is taught: pieces out, pawns to the centre, and the king left to castle.
fn opening_principles(position: &Position, mv: Move) -> i32 {
    let board = position.board();
    let us = position.turn();
    let is_from_home = Bitboard::rank(0).relative_to(us).has(mv.from());
    let may_castle = (position.castling_rooks() & board.by_color(us)).any();
    let is_on_rim = matches!(mv.to().file(), 0 | 7);
    match board.piece_on(mv.from()).kind() {
        Some(Kind::Pawn) if is_opening(position) || may_castle => {
            let by_file =
                [[-50, -25, 20, 50, 50, -130, -15, -40], [-130, -110, 40, 80, 80, -90, -180, -140]];
            let is_double = advance(position, mv) == 2;
            let opposite = mv.to().relative_to(Color::Black);
            let meets_pawn = is_double && board.pieces(!us, Kind::Pawn).has(opposite);
            by_file[usize::from(is_double)][usize::from(mv.from().file())]
                + 50 * i32::from(meets_pawn)
        }
        Some(Kind::Knight) if is_on_rim => -90,
        Some(Kind::Knight | Kind::Bishop) if is_from_home => 90 - 90 * i32::from(is_on_rim),
        Some(Kind::Rook) if position.castling_rooks().has(mv.from()) => -160,
        Some(Kind::Queen) if is_opening(position) => -40,
        Some(Kind::King) if may_castle => -260,
        Some(Kind::King) if board.by_kind(Kind::Queen).any() => -60,
        _ => 0,
    }
}

/// How hard a move is to see, `ply` half-moves ahead and after `last`. A recapture is 0, and a
/// plain capture is well under 1. Long, backward, quiet and distant moves are harder.
pub fn difficulty(position: &Position, mv: Move, last: Option<Move>, ply: u8) -> f32 {
    if last.is_some_and(|last| last.is_capture() && last.to() == mv.to()) || position.in_check() {
        return 0.0;
    }
    let when = |holds: bool, amount: f32| if holds { amount } else { 0.0 };
    0.25 * f32::from(ply.min(4))
        + when(mv.from().distance(mv.to()) >= 3, 0.4)
        + when(advance(position, mv) < 0, 0.6)
        + when(mv.is_quiet(), 0.6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn developing_and_castling_appeal_more_than_wandering() {
        let fen = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 6 5";
        let position: Position = fen.parse().unwrap();
        let appeals = ["O-O", "Nc3", "h3", "Na3", "Rg1", "Kf1"]
            .map(|san| appeal(&position, position.parse_san(san).unwrap()));
        assert!(appeals.is_sorted_by(|a, b| a > b), "{appeals:?}");
    }

    #[test]
    fn a_recapture_is_always_seen_and_a_long_backward_capture_least() {
        let position: Position = "4k3/8/4n3/3Q4/8/8/8/3nK3 w".parse().unwrap();
        let [near, far] = ["Qxe6+", "Qxd1"].map(|san| position.parse_san(san).unwrap());
        assert!(difficulty(&position, near, None, 1) < difficulty(&position, far, None, 1));
        assert!(difficulty(&position, far, Some(far), 3) <= 0.0);
    }
}
