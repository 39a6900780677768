//! The ways in which a line is drawn.

use lucena_chess::{Color, Ending, Kind, Position};
use lucena_engine::KnownDraw;

use crate::explain::{
    board::{balance, non_pawns},
    branch::Branch,
    fact::Fact,
    pattern::{Draw, Pattern},
    variation::HORIZON,
};

/// The centipawns within which a search's verdict may be a draw that it has not yet seen whole.
const LEVEL: i32 = 45;

/// The draw with which the branch's winner, who is the side that wants one, gets away.
pub fn draw(branch: &Branch) -> Option<Fact> {
    let line = &branch.line;
    let saved = branch.winner;
    if branch.lead().abs() > LEVEL {
        return None;
    }
    let checks_since = |start: usize, end: usize| {
        let mut own = (start..end).filter(|&ply| line.positions[ply].turn() == saved);
        own.clone().next().is_some() && own.all(|ply| line.gives_check(ply))
    };
    let (draw, end) = (1..=line.len().min(HORIZON)).find_map(|end| {
        let position = &line.positions[end];
        let cycle = (0..end).rfind(|&ply| line.positions[ply].hash() == position.hash());
        let draw = match (line.game_at(end).ending(), cycle) {
            (_, Some(start)) if checks_since(start, end) => Draw::PerpetualCheck,
            (Some(Ending::Stalemate), _) => Draw::Stalemate,
            (Some(Ending::InsufficientMaterial), _) => Draw::InsufficientMaterial,
            (Some(Ending::FiftyMoves), _) => Draw::FiftyMoves,
            (Some(Ending::Repetition), _) if end >= 3 && checks_since(0, end) => {
                Draw::PerpetualCheck
            }
            (Some(Ending::Repetition), _) => Draw::Repetition,
            // Level positions are shuffled in too, so a cycle is news only to the side with less.
            (_, Some(_)) if end <= 8 && branch.lead() == 0 && balance(position, saved) < 0 => {
                Draw::Repetition
            }
            _ if end == line.len().min(HORIZON) && end >= 8 && checks_since(end - 8, end) => {
                Draw::PerpetualCheck
            }
            _ if line.quiet_plies().any(|ply| ply == end) => {
                let is_new = !has_no_pawns_left(&line.positions[0], !saved);
                let no_pawns =
                    (is_new && has_no_pawns_left(position, !saved)).then_some(Draw::NoPawnsLeft);
                no_pawns.or_else(|| KnownDraw::of(position, !saved).map(Draw::Known))?
            }
            _ => return None,
        };
        Some((draw, end))
    })?;
    Some(Fact {
        pattern: Pattern::Draw(draw),
        moves: line.first(end).into(),
        ply: end - 1,
        stake: 0,
    })
}

/// Whether `side` is ahead, but has no pawn and too small a lead to win without one.
fn has_no_pawns_left(position: &Position, side: Color) -> bool {
    position.board().pieces(side, Kind::Pawn).is_empty()
        && (1..=3).contains(&balance(position, side))
        && non_pawns(position).count() <= 3
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::{
        super::testing::{branch, shown},
        draw,
    };

    fn drawn(fen: &str, text: &str, lead: i32) -> String {
        let branch = branch(fen, text, lead);
        shown(&branch.line, draw(&branch))
    }

    #[test]
    fn a_cycle_is_perpetual_check_only_if_every_move_checks() {
        expect![[r#"
            . . . . . . k .   1. Qe8+ Kh7 2. Qh5+ Kg8
            . . . . . . p .   perpetualCheck: Kg8 makes a draw by perpetual check
            . . . . . . . .
            . . . . . . . Q
            . . . . . . . .
            . . . . . . . .
            q r . . . . . .
            . . . . . . K .
        "#]]
        .assert_eq(&drawn("6k1/6p1/8/7Q/8/8/qr6/6K1 w", "Qe8+ Kh7 Qh5+ Kg8", 0));
        expect![[r#"
            . . . . . . k .   1. Qh4 Kf8 2. Qh5 Kg8
            . . . . . . p .   repetition: Kg8 makes a draw by repetition
            . . . . . . . .
            . . . . . . . Q
            . . . . . . . .
            . . . . . . . .
            q r . . . . . .
            . . . . . . K .
        "#]]
        .assert_eq(&drawn("6k1/6p1/8/7Q/8/8/qr6/6K1 w", "Qh4 Kf8 Qh5 Kg8", 0));
    }

    #[test]
    fn the_rules_end_a_game() {
        expect![[r#"
            . . . . . . . .   90. Rb5+
            . . . . . . . .   fiftyMoves: Rb5+ makes a draw by the fifty-move rule
            . . . . . . . .
            . . . . k . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . p .
            K R . . . . . .
        "#]]
        .assert_eq(&drawn("8/8/8/4k3/8/8/6p1/KR6 w - - 99 90", "Rb5+", 0));
        expect![[r#"
            . . . . . . . k   1. Kxb2
            . . . . . . . .   insufficientMaterial: Kxb2 makes a draw, with too little material left to force mate
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . r . . . . . .
            K . . . . . . .
        "#]].assert_eq(&drawn("7k/8/8/8/8/8/1r6/K7 w", "Kxb2", 0));
        expect![[r#"
            . . . . . . . k   1. Rg8+ Kxg8
            . . . . . . . .   stalemate: Kxg8 makes a draw by stalemate
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . q . . . . . .
            . . . . . . R .
            K . . . . . . .
        "#]]
        .assert_eq(&drawn("7k/8/8/8/8/1q6/6R1/K7 w", "Rg8+ Kxg8", 0));
    }

    #[test]
    fn a_known_draw_is_named_only_if_the_search_agrees() {
        expect![[r#"
            . . . . . . . .   1. Kg1
            . . . . . . . .   fortress: Kg1 makes a draw, as nothing can drive the king from the rook's pawn's corner
            . . . . . . . .
            b . . . . . . .
            . . . . . . . .
            . . . . . . . p
            . . . . . K . .
            k . . . . . . .
        "#]].assert_eq(&drawn("8/8/8/b7/8/7p/5K2/k7 w", "Kg1", 0));
        expect![[r#"
            . . . . . . . .   1. Kg1
            . . . . . . . .
            . . . . . . . .
            b . . . . . . .
            . . . . . . . .
            . . . . . . . p
            . . . . . K . .
            k . . . . . . .
        "#]]
        .assert_eq(&drawn("8/8/8/b7/8/7p/5K2/k7 w", "Kg1", -400));
    }
}
