//! Two attacks with one move: forks, discovered attacks and double checks.

use lucena_chess::{Bitboard, Kind, attacks};

use super::{AttackingMove, Found};
use crate::explain::{
    board::{PlacedPiece, attacked_from, pieces_on},
    pattern::Pattern,
};

pub(super) fn fork(attack: &AttackingMove<'_>) -> Found {
    let by = attack.mover();
    // A target may also sell itself for the forking piece.
    let sells_itself = |piece: PlacedPiece| {
        let takes_it =
            attack.is_taken() && attack.reply().is_some_and(|mv| mv.from() == piece.square);
        takes_it
            && !attack.mv.is_capture()
            && piece.value() > by.value()
            && !attack.combination.mates()
    };
    let falls = |piece| {
        attack
            .wins_with(by, piece)
            .or_else(|| attack.wins(piece.square).filter(|_| sells_itself(piece)))
    };
    let (taken, payoff) = attack.targets().find_map(|piece| Some((piece, falls(piece)?)))?;
    let counts = |piece: &PlacedPiece| {
        *piece != taken
            && attack.is_threat(by, *piece)
            && (piece.kind != Kind::Pawn || taken.value() == 1)
    };
    let other = attack.targets().filter(counts).max_by_key(|piece| piece.value())?;
    // A piece that was lost before the move is not won by it.
    let was_attacked =
        attacked_from(attack.before, attack.mv.from()).has(taken.square) && !attack.mv.is_capture();
    // Beside a mate, or a piece that the move takes, a pawn does not count. Nor does a guarded one.
    let is_incidental = taken.kind == Kind::Pawn
        && (attack.combination.mates()
            || !attack.is_threat(by, taken)
            || attack.victim().is_some_and(|piece| piece.value() >= 3));
    let targets = if other.value() >= taken.value() { [other, taken] } else { [taken, other] };
    (!was_attacked && !is_incidental).then_some((Pattern::Fork { by, targets }, payoff))
}

pub(super) fn discovery(attack: &AttackingMove<'_>) -> Found {
    let board = attack.after.board();
    let sliders =
        (board.diagonal_sliders() | board.straight_sliders()) & board.by_color(attack.us());
    pieces_on(attack.after, sliders - Bitboard::of(attack.mv.to())).find_map(|by| {
        let mut hit =
            pieces_on(attack.after, attacked_from(attack.after, by.square) & attack.enemies());
        let target =
            hit.find(|piece| attacks::between(by.square, piece.square).has(attack.mv.from()))?;
        let is_threat = attack.is_threat(by, target) && target.value() >= 3;
        let mover_collects = || {
            let later = attack.targets().find_map(|piece| attack.wins_with(attack.mover(), piece));
            later.or((attack.mv.is_capture() && !attack.is_taken()).then_some(attack.ply))
        };
        let payoff = if target.is_king() {
            Some(attack.ply)
        } else {
            let mates = |next: &AttackingMove<'_>| {
                let is_it = (next.mv.from(), next.mv.to()) == (by.square, target.square);
                is_it && next.after.in_check() && attack.combination.mates()
            };
            let payoff =
                attack.wins_with(by, target).or(attack.next().filter(mates).map(|next| next.ply));
            payoff.or_else(|| mover_collects().filter(|_| is_threat && !attack.combination.mates()))
        };
        Some((Pattern::DiscoveredAttack { by, target }, payoff?))
    })
}

pub(super) fn double_check(attack: &AttackingMove<'_>) -> Found {
    let mut checkers = pieces_on(attack.after, attack.after.checkers());
    let by = [checkers.next()?, checkers.next()?];
    Some((Pattern::DoubleCheck { by, king: attack.after.king(!attack.us()) }, attack.ply))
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
