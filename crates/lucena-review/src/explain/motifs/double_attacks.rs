//! Two attacks with one move: forks, discovered attacks and double checks.

use lucena_chess::{Bitboard, Kind, attacks};

use super::{Found, Stroke};
use crate::explain::{
    board::{Man, attacked_from, men},
    fact::Pattern,
};

pub(super) fn fork(it: &Stroke<'_>) -> Found {
    let by = it.mover();
    // A target may also sell itself for the forking man.
    let sells_itself = |man: Man| {
        let takes_it = it.is_taken() && it.reply().is_some_and(|mv| mv.from() == man.square);
        takes_it && !it.mv.is_capture() && man.worth() > by.worth() && !it.whole.mates()
    };
    let falls =
        |man| it.wins_with(by, man).or_else(|| it.wins(man.square).filter(|_| sells_itself(man)));
    let (taken, payoff) = it.targets().find_map(|man| Some((man, falls(man)?)))?;
    let counts = |man: &Man| {
        *man != taken && it.is_menace(by, *man) && (man.kind != Kind::Pawn || taken.worth() == 1)
    };
    let other = it.targets().filter(counts).max_by_key(|man| man.worth())?;
    // A man that was lost before the move is not won by it.
    let was_menaced =
        attacked_from(it.before, it.mv.from()).has(taken.square) && !it.mv.is_capture();
    // Beside a mate, or a piece that the move takes, a pawn is no prize. Nor is a guarded one.
    let is_beside_the_point = taken.kind == Kind::Pawn
        && (it.whole.mates()
            || !it.is_menace(by, taken)
            || it.victim().is_some_and(|man| man.worth() >= 3));
    let targets = if other.worth() >= taken.worth() { [other, taken] } else { [taken, other] };
    (!was_menaced && !is_beside_the_point).then_some((Pattern::Fork { by, targets }, payoff))
}

pub(super) fn discovery(it: &Stroke<'_>) -> Found {
    let board = it.after.board();
    let sliders = (board.diagonal_sliders() | board.straight_sliders()) & board.by_color(it.us());
    men(it.after, sliders - Bitboard::of(it.mv.to())).find_map(|by| {
        let mut hit = men(it.after, attacked_from(it.after, by.square) & it.enemies());
        let target = hit.find(|man| attacks::between(by.square, man.square).has(it.mv.from()))?;
        let is_menace = it.is_menace(by, target) && target.worth() >= 3;
        let mover_collects = || {
            let later = it.targets().find_map(|man| it.wins_with(it.mover(), man));
            later.or((it.mv.is_capture() && !it.is_taken()).then_some(it.ply))
        };
        let payoff = if target.is_king() {
            Some(it.ply)
        } else {
            let mates = |next: &Stroke<'_>| {
                let is_it = (next.mv.from(), next.mv.to()) == (by.square, target.square);
                is_it && next.after.in_check() && it.whole.mates()
            };
            let payoff = it.wins_with(by, target).or(it.next().filter(mates).map(|it| it.ply));
            payoff.or_else(|| mover_collects().filter(|_| is_menace && !it.whole.mates()))
        };
        Some((Pattern::Discovery { by, target }, payoff?))
    })
}

pub(super) fn double_check(it: &Stroke<'_>) -> Found {
    let mut checkers = men(it.after, it.after.checkers());
    let by = [checkers.next()?, checkers.next()?];
    Some((Pattern::DoubleCheck { by, king: it.after.king(!it.us()) }, it.ply))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::testing::tactics;

    #[test]
    fn one_target_is_no_fork() {
        expect![[r#"
            r . . . k . . .   1. Nc7+ Kd7 2. Nxa8
            p . . . . . . .   fork: Nc7+ forks the king and the rook on a8
            . . . . . . . .
            . . . N . . . .
            . . . . . . . .
            . . . . . . . .
            P . . . . . . .
            . . . . K . . .
        "#]]
        .assert_eq(&tactics("r3k3/p7/8/3N4/8/8/P7/4K3 w", "Nc7+ Kd7 Nxa8"));
        expect![[r#"
            r . . . . . k .   1. Nc7 Kf7 2. Nxa8
            p . . . . . . .
            . . . . . . . .
            . . . N . . . .
            . . . . . . . .
            . . . . . . . .
            P . . . . . . .
            . . . . K . . .
        "#]]
        .assert_eq(&tactics("r5k1/p7/8/3N4/8/8/P7/4K3 w", "Nc7 Kf7 Nxa8"));
    }

    #[test]
    fn a_discovered_attack_needs_a_piece_behind_the_one_that_moves() {
        expect![[r#"
            . . . . . r k .   1. Bxh7+ Kxh7 2. Qxd4
            . . . . . p p p   discoveredAttack: Bxh7+ uncovers an attack by the queen on d1 against the queen on d4
            . . . . . . . .
            . . . . . . . .
            . . . q . . . .
            . . . B . . . .
            . . . . . P P P
            . . . Q . R K .
        "#]].assert_eq(&tactics("5rk1/5ppp/8/8/3q4/3B4/5PPP/3Q1RK1 w", "Bxh7+ Kxh7 Qxd4"));
        expect![[r#"
            . . . . . r k .   1. Bxh7+ Kxh7 2. Qxd4
            . . . . . p p p
            . . . . . . . .
            . . . . . . . .
            . . . q . . . .
            . . . B . . . .
            . Q . . . P P P
            . . . . . R K .
        "#]]
        .assert_eq(&tactics("5rk1/5ppp/8/8/3q4/3B4/1Q3PPP/5RK1 w", "Bxh7+ Kxh7 Qxd4"));
    }

    #[test]
    fn a_double_check_leaves_no_time_to_take_either_piece() {
        expect![[r#"
            . . . . k . . .   1. Nf6+ Kd8 2. Nxd7
            . . . q . p . .   doubleCheck: Nf6+ gives double check
            . . . . . . . .   discoveredAttack: Nf6+ uncovers a check from the rook on e1
            . . . . . . . .   fork: Nf6+ forks the king and the queen on d7
            . . . . N . . .
            . . . . . . . .
            . . . . . . . .
            . . . . R . K .
        "#]]
        .assert_eq(&tactics("4k3/3q1p2/8/8/4N3/8/8/4R1K1 w", "Nf6+ Kd8 Nxd7"));
    }
}
