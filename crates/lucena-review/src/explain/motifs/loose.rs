//! Pieces that are simply there to be taken: hanging and trapped pieces.

use lucena_chess::{Kind, Position};

use super::{AttackingMove, Found};
use crate::explain::{
    board::{
        PlacedPiece, cheapest_capture, defenders, exchange, non_pawns, pieces_on, value, winnable,
    },
    pattern::{Guard, Pattern},
};

pub(super) fn hanging(attack: &AttackingMove<'_>) -> Found {
    let victim = attack.victim().filter(|_| attack.ply == attack.combination.first)?;
    if victim.kind == Kind::Pawn && attack.combination.mates() {
        return None;
    }
    // Taking back as much as was just taken is a trade.
    let previous_move = attack.previous_move();
    let just_lost =
        previous_move.filter(|last| last.mv.is_capture() && last.mv.to() == victim.square);
    let just_lost = just_lost.and_then(|last| last.captured.kind()).map_or(0, value);
    let kept = attack.line.gain(
        attack.us(),
        attack.ply,
        attack.line.stop_near(attack.ply + 1).max(attack.ply + 1),
    );
    let is_the_point = victim.kind != Kind::Pawn
        || attack.line.gain(attack.us(), attack.ply, attack.combination.end) < 3;
    if exchange(attack.before, attack.mv) <= just_lost
        || kept <= 0 && !attack.combination.mates()
        || !is_the_point
    {
        return None;
    }
    if attack.is_taken() && victim.value() <= attack.mover().value() {
        return None;
    }
    let has_guard = (attack.after.board().attackers(attack.mv.to()) & attack.enemies()).any();
    // A guard that may not take back is a pin's doing.
    if has_guard && (attack.after.pinned() & defenders(attack.before, victim.square)).any() {
        cheapest_capture(attack.after, attack.mv.to())?;
    }
    let deserter = previous_move.filter(|last| {
        let earlier = attack.ply.checked_sub(1).map(|ply| &attack.line.positions[ply]);
        earlier.is_some_and(|earlier| defenders(earlier, victim.square).has(last.mv.from()))
            && last.mv.to() != victim.square
    });
    let guard = match deserter
        .and_then(|last| Some(PlacedPiece { kind: last.moved.kind()?, square: last.mv.from() }))
    {
        _ if has_guard || defenders(attack.before, victim.square).any() => Guard::TooWeak,
        Some(piece) => Guard::Gone(piece),
        None => Guard::None,
    };
    Some((Pattern::Hanging { victim, guard }, attack.ply))
}

/// An attack on a piece that is lost wherever it goes.
pub(super) fn trap(attack: &AttackingMove<'_>) -> Found {
    let attacked = winnable(&attack.after.pass()?) & non_pawns(attack.after);
    pieces_on(attack.after, attacked)
        .filter(|&victim| is_trapped(attack.after, victim))
        .find_map(|victim| Some((Pattern::Trap { victim }, attack.wins(victim.square)?)))
}

/// Whether a piece of the side to move has no safe square, and not because of a pin.
pub(super) fn is_trapped(position: &Position, piece: PlacedPiece) -> bool {
    let moves = position.legal_moves();
    let mut flights = moves.iter().filter(|mv| mv.from() == piece.square && !mv.is_castle());
    !position.pinned().has(piece.square) && flights.all(|&flight| exchange(position, flight) < 0)
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::testing::{tactics, tactics_from};

    #[test]
    fn a_piece_hangs_when_its_guard_has_left_but_not_when_it_has_just_taken_as_much() {
        expect![[r#"
            . . . . k . . .   1. d5 Bxe5
            p . . . . . . .   hangingPiece: Bxe5 takes the knight on e5, which the pawn on d4 had been defending
            . . . b . . . .
            . . . . N . . .
            . . . P . . . .
            . . . . . . . .
            P . . . . . . .
            . . . . K . . .
        "#]].assert_eq(&tactics_from(1, "4k3/p7/3b4/4N3/3P4/8/P7/4K3 w", "d5 Bxe5"));
        expect![[r#"
            . . . . k . . .   1. Nxe5 Bxe5
            p . . . . . . .
            . . . b . . . .
            . . . . n . . .
            . . . . . . . .
            . . . . . N . .
            P . . . . . . .
            . . . . K . . .
        "#]]
        .assert_eq(&tactics_from(1, "4k3/p7/3b4/4n3/8/5N2/P7/4K3 w", "Nxe5 Bxe5"));
    }

    #[test]
    fn a_piece_is_trapped_only_if_it_has_no_safe_square() {
        expect![[r#"
            . . . . . . k .   1. Kg2 Bxg3 2. fxg3
            p . . . . . . .   trappedPiece: Kg2 traps the bishop on h2
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . P .
            . . . . . P . b
            . . . . . K . .
        "#]]
        .assert_eq(&tactics("6k1/p7/8/8/8/6P1/5P1b/5K2 w", "Kg2 Bxg3 fxg3"));
        expect![[r#"
            . . . . . . k .   1. Kg2 Kf7 2. Kxh2
            p . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . P . b
            . . . . . K . .
        "#]]
        .assert_eq(&tactics("6k1/p7/8/8/8/8/5P1b/5K2 w", "Kg2 Kf7 Kxh2"));
    }
}
