//! Pieces on one line: pins, skewers, x-rays and clearances.

use lucena_chess::{Bitboard, Kind, attacks};

use super::{AttackingMove, Found};
use crate::explain::{
    board::{
        PlacedPiece, attacked_from, attackers, behind, cheapest_capture, exchange, pieces_on,
        pin_on,
    },
    pattern::{Pattern, PinUse},
};

pub(super) fn pin_made(attack: &AttackingMove<'_>) -> Found {
    attack.targets().find_map(|front| {
        let (by, back) =
            pin_on(attack.after, front).filter(|(by, _)| by.square == attack.mv.to())?;
        let payoff = won_in_the_pin(attack, by, front, back)?;
        Some((Pattern::Pin { by, front, back, purpose: PinUse::Made }, payoff))
    })
}

/// An attack on a piece that a pin keeps from running.
pub(super) fn pinned_target(attack: &AttackingMove<'_>) -> Found {
    let was_attacked = attacked_from(attack.before, attack.mv.from());
    attack.targets().filter(|piece| !was_attacked.has(piece.square)).find_map(|front| {
        let (by, back) =
            pin_on(attack.after, front).filter(|(by, _)| by.square != attack.mv.to())?;
        let payoff =
            won_in_the_pin(attack, by, front, back).filter(|_| !attack.after.in_check())?;
        Some((Pattern::Pin { by, front, back, purpose: PinUse::Attacked }, payoff))
    })
}

/// The pinned piece falls on the line of the pin, or leaves it and the one behind falls.
fn won_in_the_pin(
    attack: &AttackingMove<'_>,
    by: PlacedPiece,
    front: PlacedPiece,
    back: PlacedPiece,
) -> Option<usize> {
    let ray = attacks::between(by.square, back.square) | Bitboard::of(by.square);
    let could_have_run = front.kind != Kind::Pawn || back.is_king();
    let falls = attack.wins(front.square).filter(|&ply| ray.has(attack.line.moves[ply].to()));
    falls.filter(|_| could_have_run).or_else(|| attack.wins_with(by, back))
}

/// A move that would lose the mover, or not be mate, but for a pin.
pub(super) fn pinned_defender(attack: &AttackingMove<'_>) -> Found {
    let to = attack.mv.to();
    let king = attack.after.king(!attack.us());
    let is_mate = attack.after.is_checkmate();
    let blocks = if is_mate { attacks::between(to, king) } else { Bitboard::EMPTY };
    let would_help = |piece: &PlacedPiece| {
        let reach = attacked_from(attack.after, piece.square);
        reach.has(to) || piece.kind != Kind::Pawn && (reach & blocks).any()
    };
    pieces_on(attack.after, attack.enemies()).filter(would_help).find_map(|front| {
        let (by, back) = pin_on(attack.after, front).filter(|(by, _)| by.square != to)?;
        let is_taken_by_it = attack.is_taken() && attack.reply()?.from() == front.square;
        let payoff = if is_taken_by_it {
            attack.wins_with(by, back)?
        } else {
            let is_protected = attackers(attack.after, to, attack.us()).any();
            let at_stake = attack.mover().value() - if is_protected { front.value() } else { 0 };
            let matters = is_mate || at_stake > 0 || attack.mv.is_capture() && at_stake == 0;
            let other_capture =
                cheapest_capture(attack.after, to).filter(|mv| mv.from() != front.square);
            let is_safe = other_capture.is_none_or(|mv| exchange(attack.after, mv) <= 0);
            if !matters || !is_safe || attack.is_taken() || attack.after.checkers().several() {
                return None;
            }
            let later = attack.targets().find_map(|piece| attack.wins_with(attack.mover(), piece));
            later
                .filter(|_| !attack.after.in_check() && !attack.mv.is_capture())
                .unwrap_or(attack.ply)
        };
        Some((Pattern::Pin { by, front, back, purpose: PinUse::Exploited }, payoff))
    })
}

pub(super) fn skewer(attack: &AttackingMove<'_>) -> Found {
    let by = attack.mover();
    let reply = attack.reply()?;
    let front = attack
        .targets()
        .find(|piece| piece.square == reply.from() && attack.is_threat(by, *piece))?;
    let back = behind(attack.after, by.square, front.square)?;
    let payoff = attack.wins_with(by, back).filter(|_| front.value() >= back.value())?;
    Some((Pattern::Skewer { by, front, back }, payoff))
}

/// The mover is backed up through the enemy piece that takes it.
pub(super) fn x_ray(attack: &AttackingMove<'_>) -> Found {
    let reply = attack.reply().filter(|_| attack.is_taken())?;
    let next = attack.next()?;
    let to = attack.mv.to();
    let through = PlacedPiece::on(attack.after, reply.from());
    let is_shown = next.mv.to() == to && attacks::between(next.mv.from(), to).has(through.square);
    let by = PlacedPiece::on(next.before, next.mv.from());
    (is_shown && !through.is_king()).then_some((Pattern::XRay { by, through, to }, next.ply))
}

/// The mover gets out of another piece's way, and loses no time by it.
pub(super) fn clearance(attack: &AttackingMove<'_>) -> Found {
    let next = attack.next()?;
    let vacated = attack.mv.from();
    let by = PlacedPiece::on(next.before, next.mv.from());
    let to = next.mv.to();
    let uses_the_way = to == vacated || attacks::between(by.square, to).has(vacated);
    // A capture down the opened line is a discovered attack, and a forced move is no plan.
    if !uses_the_way
        || by.square == attack.mv.to()
        || next.mv.is_capture()
        || next.before.in_check()
    {
        return None;
    }
    let is_plain_gain = attack.mv.is_capture()
        && exchange(attack.before, attack.mv) > if attack.is_taken() { 2 } else { 0 };
    // An uncovered check, or a king that is lured out, is an idea of its own.
    let lures_king = attack.is_taken() && attack.reply()?.from() == attack.after.king(!attack.us());
    if lures_king && to != vacated || (attack.after.checkers() - Bitboard::of(attack.mv.to())).any()
    {
        return None;
    }
    let gains_time = attack.after.in_check() || attack.mv.is_capture() || attack.is_taken();
    let is_decisive = next.after.in_check() || next.mv.promotion().is_some();
    let payoff = if is_decisive { next.ply } else { attack.combination.end - 1 };
    ((gains_time || is_decisive)
        && !is_plain_gain
        && !by.is_king()
        && attack.mv.promotion().is_none())
    .then_some((Pattern::Clearance { by, vacated, to }, payoff))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::testing::tactics;

    #[test]
    fn a_pin_needs_something_behind() {
        expect![[r#"
            . . . . k . . .   1. Bb5 Qxb5 2. axb5
            p . . . . . . p   pin: Bb5 pins the queen on c6 to the king
            . . q . . . . .
            . . . . . . . .
            P . . . . . . .
            . . . . . . . .
            . . . . . . . P
            . . . . . B K .
        "#]]
        .assert_eq(&tactics("4k3/p6p/2q5/8/P7/8/7P/5BK1 w", "Bb5 Qxb5 axb5"));
        expect![[r#"
            . . . . . . k .   1. Bb5 Qxb5 2. axb5
            p . . . . . . p
            . . q . . . . .
            . . . . . . . .
            P . . . . . . .
            . . . . . . . .
            . . . . . . . P
            . . . . . B K .
        "#]]
        .assert_eq(&tactics("6k1/p6p/2q5/8/P7/8/7P/5BK1 w", "Bb5 Qxb5 axb5"));
    }

    #[test]
    fn a_pinned_piece_can_neither_run_nor_defend() {
        expect![[r#"
            . . . . k . . .   1. d5 Kf7 2. dxc6 bxc6 3. Bxc6
            . p . . . . . p   pin: d5 attacks the knight on c6, which is pinned to the king
            . . n . . . . .
            . B . . . . . .
            . . . P . . . .
            . . . . . . . .
            . . . . . . . P
            . . . . . . K .
        "#]]
        .assert_eq(&tactics("4k3/1p5p/2n5/1B6/3P4/8/7P/6K1 w", "d5 Kf7 dxc6 bxc6 Bxc6"));
        expect![[r#"
            . . . . k . . .   1. Rxe5+ Kf7
            . p . . . . . p   pin: Rxe5+ takes the bishop on e5, since the knight on c6 is pinned to the king
            . . n . . . . .
            . B . . b . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . P
            . . . . R . K .
        "#]].assert_eq(&tactics("4k3/1p5p/2n5/1B2b3/8/8/7P/4R1K1 w", "Rxe5+ Kf7"));
    }

    #[test]
    fn a_skewer_takes_what_stood_behind() {
        expect![[r#"
            . r . . . . . .   1. Bg3+ Kd7 2. Bxb8
            . . . . . . . p   skewer: Bg3+ skewers the king and the rook on b8
            . . . k . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            P . . . . . . P
            . . . . B . K .
        "#]]
        .assert_eq(&tactics("1r6/7p/3k4/8/8/8/P6P/4B1K1 w", "Bg3+ Kd7 Bxb8"));
    }

    #[test]
    fn an_x_ray_works_through_the_piece_that_takes() {
        expect![[r#"
            R . . r . . k .   1. Qe8+ Rxe8 2. Rxe8#
            . . . . . p p p   xRayAttack: Qe8+ is backed up by the rook on a8, through the rook on d8
            . . . . . . . .   sacrifice: Qe8+ sacrifices the queen on e8
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . Q P P P
            . . . . . . K .
        "#]].assert_eq(&tactics("R2r2k1/5ppp/8/8/8/8/4QPPP/6K1 w", "Qe8+ Rxe8 Rxe8#"));
    }

    #[test]
    fn a_clearance_frees_a_square_with_tempo() {
        expect![[r#"
            . . . . . . . k   1. Rg8+ Kxg8 2. Qg7#
            p . . . . . R p   attraction: Rg8+ lures the king to g8
            . . . . . P . Q   clearance: Rg8+ clears g7 for the queen on h6
            . . . . . . . .   sacrifice: Rg8+ sacrifices the rook on g8
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            K . . . . . . .
        "#]]
        .assert_eq(&tactics("7k/p5Rp/5P1Q/8/8/8/8/K7 w", "Rg8+ Kxg8 Qg7#"));
    }
}
