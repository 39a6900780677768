//! Threats that can be seen without a search. They count the chances that a player had to go wrong.

use lucena_chess::{Color, Kind, Move, Position, Square};

/// Whether the opponent, given the move, could mate or take a piece for less than its worth.
pub fn faces_threat(position: &Position) -> bool {
    let can_mate =
        |passed: Position| passed.legal_moves().iter().any(|&mv| passed.play(mv).is_checkmate());
    has_hanging_piece(position, position.turn(), 3) || position.pass().is_some_and(can_mate)
}

/// Whether a move goes where it can be taken or into the opponent's half, and leaves nothing hanging.
pub fn is_bold_but_safe(position: &Position, mv: Move) -> bool {
    let side = position.turn();
    let after = position.play(mv);
    let attackers = after.board().attackers(mv.to()) & after.board().by_color(!side);
    let is_bold = attackers.any() || mv.to().relative_to(side).rank() >= 4;
    is_bold && !mv.is_castle() && !has_hanging_piece(&after, side, 1)
}

/// Whether a piece of `side`, worth at least `least` pawns, is attacked and undefended, or is
/// attacked by a cheaper one.
fn has_hanging_piece(position: &Position, side: Color, least: u32) -> bool {
    let board = position.board();
    let worth = |square: Square| match board.piece_on(square).kind() {
        Some(Kind::Pawn) => 1,
        Some(Kind::Knight | Kind::Bishop) => 3,
        Some(Kind::Rook) => 5,
        Some(Kind::Queen) => 9,
        Some(Kind::King) | None => u32::MAX,
    };
    let hangs = |square: Square| {
        let attackers = board.attackers(square) & board.by_color(!side);
        let is_defended = (board.attackers(square) & board.by_color(side)).any();
        attackers.into_iter().any(|attacker| !is_defended || worth(attacker) < worth(square))
    };
    let pieces = board.by_color(side) - board.by_kind(Kind::King);
    pieces.into_iter().any(|square| worth(square) >= least && hangs(square))
}

#[cfg(test)]
mod tests {
    use lucena_pgn::typed;

    use super::*;

    #[test]
    fn a_threat_is_a_mate_or_a_piece_that_hangs() {
        let after = |moves: &str| {
            let moves: Vec<_> = moves.split(' ').map(String::from).collect();
            faces_threat(typed::game("", &moves).unwrap().position())
        };
        assert!(after("e4 e5 Bc4 Nc6 Qh5"), "mate on f7");
        assert!(after("e4 Nf6 e5"), "a pawn attacks a knight");
        assert!(!after("e4 e5 Nf3"), "only a pawn hangs");
        assert!(!after("e4 e5 Nf3 Nc6 Bb5"), "a bishop for a knight is a trade");
    }
}
