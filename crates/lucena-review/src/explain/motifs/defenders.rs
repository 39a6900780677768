//! Tactics against a defender, which is drawn or driven away, overloaded, taken or cut off; and
//! attraction.

use lucena_chess::{Bitboard, Kind, attacks};

use super::{AttackingMove, Found};
use crate::explain::{
    board::{PlacedPiece, attacked_from, attackers, exchange, pieces_on},
    pattern::Pattern,
};

/// The winner's next move, if it strikes somewhere else and is not simply recaptured.
fn follow_up<'a>(attack: &AttackingMove<'a>) -> Option<AttackingMove<'a>> {
    let next = attack.next()?;
    let reply = attack.reply()?;
    let strikes = !next.mv.is_quiet() || next.after.in_check() && attack.combination.mates();
    let is_elsewhere = ![attack.mv.to(), reply.to()].contains(&next.mv.to());
    (strikes && is_elsewhere && exchange(next.before, next.mv) >= 0).then_some(next)
}

/// Whether the follow-up would have cost material had `defender` still been able to answer it.
fn was_needed(defender: PlacedPiece, follow_up: &AttackingMove<'_>) -> bool {
    let is_backed_up = attackers(follow_up.after, follow_up.mv.to(), follow_up.us()).any();
    let striker = follow_up.mover().value();
    let victim = follow_up.victim().map_or(0, PlacedPiece::value);
    let is_mating = follow_up.after.in_check() && follow_up.combination.mates();
    if defender.is_king() {
        return !is_backed_up && striker >= victim;
    }
    is_mating || striker >= victim
}

/// The defender that the reply takes from its post, and the follow-up that it had been guarding against.
fn desertion<'a>(attack: &AttackingMove<'a>) -> Option<(PlacedPiece, AttackingMove<'a>)> {
    let reply = attack.reply()?;
    let follow_up = follow_up(attack)?;
    let defender = PlacedPiece::on(attack.after, reply.from());
    let square = follow_up.mv.to();
    let is_forced = attack.is_taken() || attack.after.in_check();
    let reach = attacked_from(attack.after, defender.square);
    // A piece in front of a pawn, or that eyes it along its file, guards against its promotion too.
    let held_the_pawn = follow_up.mv.promotion().is_some()
        && defender.square.file() == square.file()
        && (reach.has(follow_up.mv.from()) || defender.square == square);
    let is_deserted = (reach.has(square) || held_the_pawn)
        && !attacked_from(follow_up.before, reply.to()).has(square);
    (is_forced && is_deserted && was_needed(defender, &follow_up)).then_some((defender, follow_up))
}

pub(super) fn deflection(attack: &AttackingMove<'_>) -> Found {
    let (defender, follow_up) = desertion(attack)?;
    // A king that steps out of a mating net's first check is not being lured anywhere.
    let is_chased = defender.is_king() && !attack.is_taken() && follow_up.mv.is_quiet();
    (!is_chased).then_some((Pattern::Deflection { defender, duty: follow_up.aim() }, follow_up.ply))
}

/// The defender had two things to guard, and must give one up to take back on the other.
pub(super) fn overload(attack: &AttackingMove<'_>) -> Found {
    let taken = attack.victim().filter(|_| attack.is_taken())?;
    let (defender, follow_up) = desertion(attack)?;
    let had_both = attacked_from(attack.before, defender.square).has(taken.square);
    had_both
        .then_some((Pattern::Overload { defender, taken, duty: follow_up.aim() }, follow_up.ply))
}

pub(super) fn removal(attack: &AttackingMove<'_>) -> Found {
    let defender = attack.victim()?;
    let follow_up = follow_up(attack)?;
    let guarded = attacked_from(attack.before, defender.square).has(follow_up.mv.to());
    let was_there = follow_up.victim().is_none_or(|piece| attack.enemies().has(piece.square));
    // A piece that could have been had for nothing is no mere defender.
    let is_traded = attack.is_taken() || exchange(attack.before, attack.mv) <= 1;
    let is_aimed_at = follow_up.mv.from() != attack.mv.to();
    (guarded && was_there && is_traded && is_aimed_at && was_needed(defender, &follow_up))
        .then_some((Pattern::CapturingDefender { defender, duty: follow_up.aim() }, follow_up.ply))
}

/// A quiet attack on a defender, which moves and leaves what it guarded to be taken.
pub(super) fn chased_defender(attack: &AttackingMove<'_>) -> Found {
    let reply = attack.reply().filter(|reply| reply.is_quiet() && !attack.after.in_check())?;
    let follow_up = follow_up(attack)?;
    let victim = follow_up.victim()?;
    let defender = attack.targets().find(|target| target.square == reply.from())?;
    let was_guarding = attacked_from(attack.after, defender.square).has(victim.square);
    let still_guards = attacked_from(follow_up.before, reply.to()).has(victim.square);
    let is_chased =
        attack.is_threat(attack.mover(), defender) && follow_up.mv.from() != attack.mv.to();
    (is_chased && was_guarding && !still_guards && was_needed(defender, &follow_up))
        .then_some((Pattern::ChasedDefender { defender, duty: follow_up.aim() }, follow_up.ply))
}

pub(super) fn interference(attack: &AttackingMove<'_>) -> Found {
    let reply = attack.reply()?;
    let next = attack.next()?;
    let square = next.mv.to();
    let them = !attack.us();
    let strikes = !next.mv.is_quiet() || next.after.is_checkmate();
    if !strikes || square == reply.to() || exchange(next.before, next.mv) < 0 {
        return None;
    }
    let guards = attackers(attack.before, square, them) - Bitboard::of(reply.from());
    pieces_on(attack.before, guards - Bitboard::of(attack.mv.to())).find_map(|defender| {
        let ray = attacks::between(defender.square, square);
        let at = (ray & next.after.board().occupied()).first()?;
        let is_own = !ray.has(attack.mv.to());
        let duty = next.aim();
        let is_forced = !is_own || attack.after.checkers().count() == 1;
        (is_forced && was_needed(defender, &next))
            .then_some((Pattern::Interference { defender, duty, at, is_own }, next.ply))
    })
}

/// A piece is made to take on a square where it is then attacked.
pub(super) fn attraction(attack: &AttackingMove<'_>) -> Found {
    let reply = attack.reply().filter(|_| attack.is_taken())?;
    let next = attack.next()?;
    let to = attack.mv.to();
    let victim = PlacedPiece::on(attack.after, reply.from());
    let is_hit = attacked_from(next.after, next.mv.to()).has(to);
    let payoff = match victim.kind {
        Kind::King if next.after.in_check() => next.ply,
        Kind::Queen | Kind::Rook if is_hit => {
            next.wins(to).filter(|&ply| attack.line.moves[ply].to() == to)?
        }
        _ => return None,
    };
    (exchange(attack.before, attack.mv) <= 0)
        .then_some((Pattern::Attraction { victim, to }, payoff))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::testing::tactics;

    #[test]
    fn a_deflection_needs_a_guard_that_leaves_its_post() {
        expect![[r#"
            . . . r . . k .   1. Re8+ Rxe8 2. Qxd5
            . . . . . p p p   deflection: Re8+ draws the rook on d8 away from guarding the queen on d5
            . . . . . . . .
            . . . q . . . .
            . . . . . . . .
            . Q . . . . . .
            . . . . . P P P
            . . . . R . K .
        "#]].assert_eq(&tactics("3r2k1/5ppp/8/3q4/8/1Q6/5PPP/4R1K1 w", "Re8+ Rxe8 Qxd5"));
        expect![[r#"
            r . . . . . k .   1. Re8+ Rxe8 2. Qxd5
            . . . . . p p p
            . . . . . . . .
            . . . q . . . .
            . . . . . . . .
            . Q . . . . . .
            . . . . . P P P
            . . . . R . K .
        "#]]
        .assert_eq(&tactics("r5k1/5ppp/8/3q4/8/1Q6/5PPP/4R1K1 w", "Re8+ Rxe8 Qxd5"));
    }

    #[test]
    fn an_overloaded_piece_guards_two_things() {
        expect![[r#"
            . . . . . . k .   1. Bxd5 exd5 2. Qxf5
            p . . . . p p .   overloading: Bxd5 overloads the pawn on e6, which cannot guard both d5 and the bishop on f5
            . . . . p . . p   deflection: Bxd5 draws the pawn on e6 away from guarding the bishop on f5
            . . . n . b . .
            . . . . . . . .
            . B . . . Q . .
            P . . . . P P P
            . . . . . . K .
        "#]]
            .assert_eq(&tactics("6k1/p4pp1/4p2p/3n1b2/8/1B3Q2/P4PPP/6K1 w", "Bxd5 exd5 Qxf5"));
    }

    #[test]
    fn a_defender_can_be_taken_or_cut_off() {
        expect![[r#"
            . . . . . . k .   1. Bxf6 gxf6 2. Rxd5
            p . . . . p p p   capturingDefender: Bxf6 removes the knight on f6, the defender of the bishop on d5
            . . . . . n . .
            . . . b . . B .
            . . . . . . . .
            . . . . . . . .
            P . . . . P P P
            . . . R . . K .
        "#]]
            .assert_eq(&tactics("6k1/p4ppp/5n2/3b2B1/8/8/P4PPP/3R2K1 w", "Bxf6 gxf6 Rxd5"));
        expect![[r#"
            . . . r . . k .   1. Nd6 Kh7 2. Rxd3
            p . . . . p p .   interference: Nd6 cuts the rook on d8 off from the bishop on d3
            . . . . . . . p
            . . P . . . . .
            . . . . N . . .
            . . . b . . . .
            P . . . . P P P
            . . . R . . K .
        "#]]
        .assert_eq(&tactics("3r2k1/p4pp1/7p/2P5/4N3/3b4/P4PPP/3R2K1 w", "Nd6 Kh7 Rxd3"));
    }

    #[test]
    fn a_king_is_lured_on_to_a_fork() {
        expect![[r#"
            . . . q . . k .   1. Rh8+ Kxh8 2. Nxf7+ Kg8 3. Nxd8
            p . . . . p p .   attraction: Rh8+ lures the king to h8
            . . . . . . . .   deflection: Rh8+ draws the king away from guarding the pawn on f7
            . . . . . . N .   fork: Nxf7+ forks the king and the queen on d8
            . . . . . . . .   sacrifice: Rh8+ sacrifices the rook on h8
            . . . . . . . .
            P . . . . P P .
            . . . . . . K R
        "#]]
        .assert_eq(&tactics("3q2k1/p4pp1/8/6N1/8/8/P4PP1/6KR w", "Rh8+ Kxh8 Nxf7+ Kg8 Nxd8"));
    }
}
