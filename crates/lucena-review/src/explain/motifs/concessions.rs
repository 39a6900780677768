//! What the worse move itself gives up, whatever the reply makes of it.

use lucena_chess::{Bitboard, Kind, Move, Position, Square, attacks};

use super::{
    plans::Gain,
    purposes::{is_safe, scope},
};
use crate::explain::{
    board::{Man, attacked_from, balance, cheapest_capture, exchange, pieces},
    fact::{Drawback, Pattern},
    material::is_minor,
    play::Play,
};

type Concession = Option<(Pattern, i32)>;

/// The gravest, which the best move must not share.
pub(super) fn of(play: &Play, best: &Play) -> Option<Gain> {
    let detectors = [trade, square, retreat, dawdling];
    detectors.iter().find_map(|detect| detect(play, best)).map(|(it, worth)| (it, 0, worth))
}

/// The piece that moves is at once traded for its like, to its side's harm.
fn trade(play: &Play, best: &Play) -> Concession {
    let (start, mv) = (&play.positions[0], play.moves[0]);
    let (us, given) = (start.turn(), Man::on(start, mv.from()));
    let falls = play.capture_of(mv.from(), 0).filter(|&ply| ply <= 3)?;
    // It has taken first, or it is avenged.
    let takes = [falls - 1, falls + 1].into_iter().find(|&ply| {
        play.takes_the_last_mover(ply.max(falls))
            && play.victim(ply).is_some_and(|it| it.worth() == given.worth())
    })?;
    let (end, taken) = (takes.max(falls) + 1, play.victim(takes)?);
    let is_even = play.gain(us, 0, end) == 0 && play.exchange_end(falls) == end;
    let is_forced = takes.min(falls) < 2 || play.gives_check(0);
    let is_kept = best.capture_of(mv.from(), 0).is_none_or(|ply| ply > end + 3);
    if !(is_even && is_forced && is_kept && pieces(start).has(mv.from())) {
        return None;
    }
    let (king, rank) = (start.king(us), mv.from().relative_to(us).rank());
    let shields_king = given.kind == Kind::Bishop
        && rank == 1
        && matches!(mv.from().file(), 1 | 6)
        && attacks::king(king).has(mv.from())
        && start.board().pieces(!us, Kind::Queen).any();
    let is_in_place = start.board().piece_on(taken.square).is(taken.kind);
    let has_more_scope = is_in_place && scope(start, given) >= scope(start, taken) + 2;
    let (drawback, worth) = match () {
        () if shields_king => (Drawback::KingsGuard, 110),
        () if rank >= 4 || has_more_scope => (Drawback::Activity, 80),
        () if balance(start, us) < 0 && best.gain(us, 0, 1) == 0 => (Drawback::Behind, 80),
        () => return None,
    };
    Some((Pattern::Trade { given, end, drawback }, worth))
}

/// It stops guarding the square that the reply goes to.
fn square(play: &Play, best: &Play) -> Concession {
    let (mv, reply) =
        (play.moves[0], *play.moves.get(1).filter(|it| it.is_quiet() && !it.is_castle())?);
    let [start, allowed] = [&play.positions[0], &play.positions[1]];
    let is_so = attacked_from(start, mv.from()).has(reply.to())
        && !Man::on(allowed, reply.from()).is_king()
        && is_safe(allowed, reply)
        && !is_safe(&start.pass()?, reply)
        && !is_safe(&best.positions[1], reply)
        && !play.takes_the_last_mover(2);
    is_so.then_some((Pattern::Concedes { man: Man::on(allowed, reply.from()), to: reply.to() }, 70))
}

/// It takes a piece back, or to the edge, where it has far less to do.
fn retreat(play: &Play, best: &Play) -> Concession {
    let scope_lost = |play: &Play| {
        let (mv, [before, after]) = (play.moves[0], [&play.positions[0], &play.positions[1]]);
        let rank = |square: Square| square.relative_to(before.turn()).rank();
        let is_aside = rank(mv.to()) == rank(mv.from()) && matches!(mv.to().file(), 0 | 7);
        let is_so = mv.is_quiet()
            && pieces(before).has(mv.from())
            && (rank(mv.to()) < rank(mv.from()) || is_aside);
        let man = Man::on(after, is_so.then_some(mv.to())?);
        let (old, new) = (scope(before, Man { square: mv.from(), ..man }), scope(after, man));
        (new * 3 <= old * 2 || is_minor(man.kind) && rank(mv.to()) == 0).then_some(man)
    };
    let man =
        scope_lost(play).filter(|_| scope_lost(best).is_none() && !play.takes_the_last_mover(1))?;
    Some((Pattern::Retreat { man }, 40))
}

/// In the opening it moves a man again, or a pawn on the edge, where the best move develops.
fn dawdling(play: &Play, best: &Play) -> Concession {
    let (start, mv) = (&play.positions[0], play.moves[0]);
    let (board, us, man) = (start.board(), start.turn(), Man::on(start, mv.from()));
    let home = Position::start().board().by_color(us);
    let minors = board.pieces(us, Kind::Knight) | board.pieces(us, Kind::Bishop);
    let idle = minors & Bitboard::rank(0).relative_to(us);
    let develops = |mv: Move| idle.has(mv.from()) && mv.is_quiet();
    let passed = start.pass()?;
    let flees = cheapest_capture(&passed, mv.from()).is_some_and(|it| exchange(&passed, it) > 0);
    let is_again = !home.has(mv.from());
    let is_idle = is_again || man.kind == Kind::Pawn && matches!(mv.from().file(), 0 | 7);
    let is_early = start.fullmove_number() <= 12 && idle.several();
    (is_early && is_idle && mv.is_quiet() && !flees && develops(best.moves[0]))
        .then_some((Pattern::Dawdles { man: Man { square: mv.to(), ..man }, is_again }, 25))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::super::{
        plans::gains,
        testing::{Script, branch, line, shown},
    };
    use crate::explain::branch::Branch;

    fn conceded(fen: &str, text: &str, best: &str) -> String {
        let usual = branch(fen, text, 100);
        let branch = Branch { first: 1, winner: !usual.winner, ..usual };
        let facts = gains(&branch, &line(fen, best), &mut Script::default());
        shown(&branch.play, facts.into_iter().filter(|it| it.ply == 0))
    }

    #[test]
    fn a_trade_is_blamed_only_if_the_best_line_keeps_the_piece() {
        let fen = "3q1rk1/4ppbp/6p1/8/3N4/4B3/PPPQ4/2KR4 b";
        expect![[r#"
            . . . q . r k .   1... Bxd4 2. Bxd4
            . . . . p p b p   simplification: Bxd4 trades off the bishop that guards Black's king: 2. Bxd4
            . . . . . . p .
            . . . . . . . .
            . . . N . . . .
            . . . . B . . .
            P P P Q . . . .
            . . K R . . . .
        "#]].assert_eq(&conceded(fen, "Bxd4 Bxd4", "e5 Nb3"));
        assert!(!conceded(fen, "Bxd4 Bxd4", "e6 Kb1 Bxd4 Bxd4").contains("trades"));
    }

    #[test]
    fn a_second_move_with_one_man_is_blamed_when_a_piece_should_come_out() {
        let fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
        expect![[r#"
            r n b q k b n r   2. e5 Nc6
            p p . p p p p p   development: e5 moves the pawn again while pieces are still at home
            . . . . . . . .
            . . p . . . . .
            . . . . P . . .
            . . . . . . . .
            P P P P . P P P
            R N B Q K B N R
        "#]]
        .assert_eq(&conceded(fen, "e5 Nc6", "Nf3 e6"));
    }
}
