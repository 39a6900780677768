//! Men that are simply there to be taken: hanging and trapped pieces.

use lucena_chess::Kind;

use super::{Found, Stroke};
use crate::explain::{
    board::{Man, cheapest_capture, defenders, exchange, men, pieces, worth},
    fact::{Guard, Pattern},
};

pub(super) fn hanging(it: &Stroke<'_>) -> Found {
    let victim = it.victim().filter(|_| it.ply == it.whole.first)?;
    if victim.kind == Kind::Pawn && it.whole.mates() {
        return None;
    }
    // Taking back as much as was just taken is a trade.
    let provocation = it.provocation();
    let just_lost =
        provocation.filter(|last| last.mv.is_capture() && last.mv.to() == victim.square);
    let just_lost = just_lost.and_then(|last| last.captured.kind()).map_or(0, worth);
    let kept = it.play.gain(it.us(), it.ply, it.play.stop_near(it.ply + 1).max(it.ply + 1));
    let is_the_point = victim.kind != Kind::Pawn || it.play.gain(it.us(), it.ply, it.whole.end) < 3;
    if exchange(it.before, it.mv) <= just_lost || kept <= 0 && !it.whole.mates() || !is_the_point {
        return None;
    }
    if it.is_taken() && victim.worth() <= it.mover().worth() {
        return None;
    }
    let has_guard = (it.after.board().attackers(it.mv.to()) & it.enemies()).any();
    // A guard that may not take back is a pin's doing.
    if has_guard && (it.after.pinned() & defenders(it.before, victim.square)).any() {
        cheapest_capture(it.after, it.mv.to())?;
    }
    let deserter = provocation.filter(|last| {
        let earlier = it.ply.checked_sub(1).map(|ply| &it.play.positions[ply]);
        earlier.is_some_and(|earlier| defenders(earlier, victim.square).has(last.mv.from()))
            && last.mv.to() != victim.square
    });
    let guard = match deserter
        .and_then(|last| Some(Man { kind: last.moved.kind()?, square: last.mv.from() }))
    {
        _ if has_guard || defenders(it.before, victim.square).any() => Guard::TooWeak,
        Some(man) => Guard::Gone(man),
        None => Guard::None,
    };
    Some((Pattern::Hanging { victim, guard }, it.ply))
}

/// An attack on a piece that is lost wherever it goes.
pub(super) fn trap(it: &Stroke<'_>) -> Found {
    let (again, moves) = (it.after.pass()?, it.after.legal_moves());
    let is_trapped = |victim: &Man| {
        let mut flights = moves.iter().filter(|mv| mv.from() == victim.square && !mv.is_castle());
        cheapest_capture(&again, victim.square).is_some_and(|mv| exchange(&again, mv) > 0)
            && flights.all(|&flight| exchange(it.after, flight) < 0)
    };
    let free = (pieces(it.after) & it.enemies()) - it.after.pinned();
    men(it.after, free)
        .filter(is_trapped)
        .find_map(|victim| Some((Pattern::Trap { victim }, it.wins(victim.square)?)))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::testing::{tactics, tactics_from};

    #[test]
    fn a_man_hangs_when_its_guard_has_left_but_not_when_it_has_just_taken_as_much() {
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
