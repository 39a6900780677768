//! Ways with a defender: it is drawn away, overloaded, taken or cut off. Or a man is drawn in.

use lucena_chess::{Bitboard, Kind, attacks};

use super::{Found, Stroke};
use crate::explain::{
    board::{Man, attacked_from, bearing_on, exchange, men},
    fact::Pattern,
};

/// The winner's next move, if it strikes somewhere else and is not simply recaptured.
fn blow<'a>(it: &Stroke<'a>) -> Option<Stroke<'a>> {
    let (next, reply) = (it.next()?, it.reply()?);
    let strikes = !next.mv.is_quiet() || next.after.in_check() && it.whole.mates();
    let is_elsewhere = ![it.mv.to(), reply.to()].contains(&next.mv.to());
    (strikes && is_elsewhere && exchange(next.before, next.mv) >= 0).then_some(next)
}

/// Whether the blow would have cost material had `defender` still been able to answer it.
fn was_needed(defender: Man, blow: &Stroke<'_>) -> bool {
    let is_backed_up = bearing_on(blow.after, blow.mv.to(), blow.us()).any();
    let (striker, victim) = (blow.mover().worth(), blow.victim().map_or(0, Man::worth));
    let is_mating = blow.after.in_check() && blow.whole.mates();
    if defender.is_king() {
        return !is_backed_up && striker >= victim;
    }
    is_mating || striker >= victim
}

/// The defender that the reply takes from its post, and the blow that it had been guarding against.
fn desertion<'a>(it: &Stroke<'a>) -> Option<(Man, Stroke<'a>)> {
    let (reply, blow) = (it.reply()?, blow(it)?);
    let (defender, square) = (Man::on(it.after, reply.from()), blow.mv.to());
    let is_forced = it.is_taken() || it.after.in_check();
    let reach = attacked_from(it.after, defender.square);
    // A man in front of a pawn, or that eyes it along its file, guards against its promotion too.
    let held_the_pawn = blow.mv.promotion().is_some()
        && defender.square.file() == square.file()
        && (reach.has(blow.mv.from()) || defender.square == square);
    let is_deserted =
        (reach.has(square) || held_the_pawn) && !attacked_from(blow.before, reply.to()).has(square);
    (is_forced && is_deserted && was_needed(defender, &blow)).then_some((defender, blow))
}

pub(super) fn deflection(it: &Stroke<'_>) -> Found {
    let (defender, blow) = desertion(it)?;
    // A king that steps out of a mating net's first check is not being lured anywhere.
    let is_chased = defender.is_king() && !it.is_taken() && blow.mv.is_quiet();
    (!is_chased).then_some((Pattern::Deflection { defender, duty: blow.aim() }, blow.ply))
}

/// The defender had two things to guard, and must give one up to take back on the other.
pub(super) fn overload(it: &Stroke<'_>) -> Found {
    let (taken, (defender, blow)) = (it.victim().filter(|_| it.is_taken())?, desertion(it)?);
    let had_both = attacked_from(it.before, defender.square).has(taken.square);
    had_both.then_some((Pattern::Overload { defender, taken, duty: blow.aim() }, blow.ply))
}

pub(super) fn removal(it: &Stroke<'_>) -> Found {
    let (defender, blow) = (it.victim()?, blow(it)?);
    let guarded = attacked_from(it.before, defender.square).has(blow.mv.to());
    let was_there = blow.victim().is_none_or(|man| it.enemies().has(man.square));
    // A man that could have been had for nothing is no mere defender.
    let is_traded = it.is_taken() || exchange(it.before, it.mv) <= 1;
    let is_aimed_at = blow.mv.from() != it.mv.to();
    (guarded && was_there && is_traded && is_aimed_at && was_needed(defender, &blow))
        .then_some((Pattern::Removal { defender, duty: blow.aim() }, blow.ply))
}

pub(super) fn interference(it: &Stroke<'_>) -> Found {
    let (reply, next) = (it.reply()?, it.next()?);
    let (square, them) = (next.mv.to(), !it.us());
    let strikes = !next.mv.is_quiet() || next.after.is_checkmate();
    if !strikes || square == reply.to() || exchange(next.before, next.mv) < 0 {
        return None;
    }
    let guards = bearing_on(it.before, square, them) - Bitboard::of(reply.from());
    men(it.before, guards - Bitboard::of(it.mv.to())).find_map(|defender| {
        let line = attacks::between(defender.square, square);
        let at = (line & next.after.board().occupied()).first()?;
        let is_own = !line.has(it.mv.to());
        let (duty, is_forced) = (next.aim(), !is_own || it.after.checkers().count() == 1);
        (is_forced && was_needed(defender, &next))
            .then_some((Pattern::Interference { defender, duty, at, is_own }, next.ply))
    })
}

/// A man is made to take on a square where it is then attacked.
pub(super) fn attraction(it: &Stroke<'_>) -> Found {
    let (reply, next, to) = (it.reply().filter(|_| it.is_taken())?, it.next()?, it.mv.to());
    let victim = Man::on(it.after, reply.from());
    let is_hit = attacked_from(next.after, next.mv.to()).has(to);
    let payoff = match victim.kind {
        Kind::King if next.after.in_check() => next.ply,
        Kind::Queen | Kind::Rook if is_hit => {
            next.wins(to).filter(|&ply| it.play.moves[ply].to() == to)?
        }
        _ => return None,
    };
    (exchange(it.before, it.mv) <= 0).then_some((Pattern::Attraction { victim, to }, payoff))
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
    fn an_overloaded_man_guards_two_things() {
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
