//! Each kind of reason where it must be given, and in a near miss where it must not.

use expect_test::{Expect, expect};

use super::*;
use crate::{Assessment, Judgement};

fn line(start: &Position, text: &str) -> Play {
    let mut play = Play::new(start, &[]);
    for san in text.split_whitespace() {
        let mv = play
            .end()
            .parse_san(san)
            .unwrap_or_else(|error| panic!("{san}: {error}\n{}", play.end()));
        play = Play::new(start, &[&play.moves[..], &[mv]].concat());
    }
    play
}

/// Checks the reason, given the line played, the best line and the line if the mover passed.
fn check(
    fen: &str,
    [played, best, threat]: [&str; 3],
    kind: (Cause, Option<Tactic>),
    text: &Expect,
) {
    let position: Position = fen.parse().unwrap();
    let (played, best) = (line(&position, played), line(&position, best));
    let threat = position.pass().map(|passed| line(&passed, threat).moves).unwrap_or_default();
    let assess = |play: &Play| {
        let mate = Assessment::Mate { winner: !play.end().turn(), moves: 1 };
        if play.end().is_checkmate() { mate } else { Assessment::Centipawns(0) }
    };
    let review = MoveReview {
        position,
        played: Some(played.moves[0]),
        best: Some(best.moves[0]),
        before: assess(&best),
        after: assess(&played),
        judgement: Judgement::Mistake,
        reason: None,
    };
    let reason = explain(&Evidence {
        review: &review,
        played: &played.moves,
        best: &best.moves,
        threat: &threat,
        last_move: None,
    });
    text.assert_eq(&reason.text);
    assert_eq!((reason.cause, reason.tactic), kind, "{}\n{position}", reason.text);
    assert_eq!(reason.ignores_threat, reason.text.contains("ignores the threat"));
}

const fn loses(tactic: Tactic) -> (Cause, Option<Tactic>) {
    (Cause::LosesMaterial, Some(tactic))
}

const LOSES: (Cause, Option<Tactic>) = (Cause::LosesMaterial, None);
const UNKNOWN: (Cause, Option<Tactic>) = (Cause::Unknown, None);

#[test]
fn a_piece_hangs_unless_taking_it_is_a_trade() {
    check(
        "4k3/p7/3b4/8/8/5N2/P7/4K3 w",
        ["Ne5 Bxe5", "Kd2", ""],
        loses(Tactic::Hanging),
        &expect![
            "Ne5? loses a knight: Bxe5 takes the knight on e5, which is undefended. Better was Kd2."
        ],
    );
    check(
        "4k3/p7/3b4/8/3P4/5N2/P7/4K3 w",
        ["Ne5 Bxe5 dxe5", "Kd2", ""],
        UNKNOWN,
        &expect!["Ne5? is met by 1... Bxe5 2. dxe5. Better was Kd2."],
    );
}

#[test]
fn a_pawn_that_could_be_taken_back_is_not_lost() {
    let lines = ["Kf2 exd4 a3 Kd7", "d5", ""];
    check(
        "4k3/p7/8/4p3/3P4/7N/P7/4K3 w",
        lines,
        loses(Tactic::Hanging),
        &expect![
            "Kf2? loses a pawn: exd4 takes the pawn on d4, which is undefended. Better was d5."
        ],
    );
    check(
        "4k3/p7/8/4p3/3P4/5N2/P7/4K3 w",
        lines,
        UNKNOWN,
        &expect!["Kf2? is met by 1... exd4 2. a3. Better was d5."],
    );
}

#[test]
fn a_loss_now_is_blamed_though_the_better_line_has_one_much_later() {
    check(
        "4k3/p7/3b4/8/8/5N2/P7/4K3 w",
        ["Ne5 Bxe5", "Kd2 a6 Kd3 a5 Kd2 a4 Ne5 Bxe5", ""],
        loses(Tactic::Hanging),
        &expect![
            "Ne5? loses a knight: Bxe5 takes the knight on e5, which is undefended. Better was Kd2."
        ],
    );
}

#[test]
fn a_capture_that_is_answered_by_another_is_not_what_loses() {
    check(
        "4k3/p4p2/8/2p1N3/1B2n3/8/P4P2/6K1 w",
        ["f3 cxb4 fxe4 a6 Nxf7 Kxf7", "Ba3", ""],
        LOSES,
        &expect![
            "f3? loses a bishop for a pawn: 1... cxb4 2. fxe4 a6 3. Nxf7 Kxf7. Better was Ba3."
        ],
    );
}

#[test]
fn a_defended_piece_is_never_called_undefended() {
    check(
        "8/p2k4/3b4/8/3P4/8/P7/4RK2 w",
        ["Re5 Bxe5 dxe5", "Kf2", ""],
        loses(Tactic::Hanging),
        &expect!["Re5? loses the exchange: Bxe5 takes the rook on e5. Better was Kf2."],
    );
}

#[test]
fn a_fork_must_win_one_of_its_targets() {
    let fen = "rnbqkb1r/pp2pppp/5n2/2p5/8/3P1N2/PPP2PPP/RNBQKB1R w KQkq";
    check(
        fen,
        ["Ne5 Qa5+ Nc3 c4", "Nc3", ""],
        UNKNOWN,
        &expect!["Ne5? is met by 1... Qa5+ 2. Nc3. Better was Nc3."],
    );
    let fen = "rnbqkb1r/pp3ppp/2p2n2/4p3/8/3P1N2/PPP2PPP/RNBQKB1R w KQkq";
    check(
        fen,
        ["Nxe5 Qa5+ Nc3 Qxe5+ Be2 Be7", "Nc3", ""],
        loses(Tactic::Fork),
        &expect![
            "Nxe5? loses a knight for a pawn: Qa5+ forks the king and the knight on e5. Better was Nc3."
        ],
    );
}

#[test]
fn one_target_is_no_fork() {
    check(
        "r3k3/p7/8/3N4/8/8/P7/4K3 w",
        ["Kd2", "Nc7+ Kd7 Nxa8", ""],
        (Cause::MissesMaterial, Some(Tactic::Fork)),
        &expect![
            "Kd2? misses a chance to win a rook. Better was Nc7+, which forks the king and the rook on a8."
        ],
    );
    check(
        "r5k1/p7/8/3N4/8/8/P7/4K3 w",
        ["Kd2", "Nc7 Kf7 Nxa8", ""],
        (Cause::MissesMaterial, None),
        &expect!["Kd2? misses a chance to win a rook. Better was 1. Nc7 Kf7 2. Nxa8."],
    );
}

#[test]
fn a_pin_needs_something_behind() {
    let lines = ["Qc6 Bb5 Qxb5 axb5", "Qd6", ""];
    check(
        "4k3/p1q4p/8/8/P7/8/7P/5BK1 b",
        lines,
        loses(Tactic::Pin),
        &expect![
            "Qc6? loses the queen for a bishop: Bb5 pins the queen on c6 to the king. Better was Qd6."
        ],
    );
    check(
        "6k1/p1q4p/8/8/P7/8/7P/5BK1 b",
        lines,
        LOSES,
        &expect!["Qc6? loses the queen for a bishop: 2. Bb5 Qxb5 3. axb5. Better was Qd6."],
    );
}

#[test]
fn a_piece_that_is_pinned_already_cannot_run_or_defend() {
    let lines = ["h6 d5 Kf7 dxc6 bxc6 Bxc6", "Kf7", ""];
    check(
        "4k3/1p5p/2n5/1B6/3P4/8/7P/6K1 b",
        lines,
        loses(Tactic::Pin),
        &expect![
            "h6? loses a knight: d5 attacks the knight on c6, which is pinned to the king. Better was Kf7."
        ],
    );
    check(
        "6k1/1p5p/2n5/1B6/3P4/8/7P/6K1 b",
        lines,
        LOSES,
        &expect!["h6? loses a knight: 2. d5 Kf7 3. dxc6 bxc6 4. Bxc6. Better was Kf7."],
    );
    check(
        "4k3/1p5p/2nb4/1B6/8/8/7P/4R1K1 b",
        ["Be5 Rxe5+ Kf7", "Kf7", ""],
        loses(Tactic::Pin),
        &expect![
            "Be5? loses a bishop: Rxe5+ takes the bishop on e5, since the knight on c6 is pinned. Better was Kf7."
        ],
    );
}

#[test]
fn a_skewer_takes_what_stood_behind() {
    check(
        "8/7p/1r1k4/8/8/8/7P/R3B1K1 b",
        ["Kc7 Bg3+ Kd7", "Rb2", ""],
        UNKNOWN,
        &expect!["Kc7? is met by 2. Bg3+ Kd7. Better was Rb2."],
    );
    check(
        "1r6/7p/3k4/8/8/8/P6P/4B1K1 b",
        ["h6 Bg3+ Kd7 Bxb8", "Rb1", ""],
        loses(Tactic::Skewer),
        &expect!["h6? loses a rook: Bg3+ skewers the king and the rook on b8. Better was Rb1."],
    );
}

#[test]
fn a_discovered_attack_needs_a_piece_behind_the_one_that_moves() {
    let lines = ["Qxd4 Bxh7+ Kxh7 Qxd4", "Qe7", ""];
    check(
        "3q1rk1/5ppp/8/8/3P4/3B4/5PPP/3Q1RK1 b",
        lines,
        loses(Tactic::DiscoveredAttack),
        &expect![
            "Qxd4? loses the queen for a bishop: Bxh7+ uncovers an attack by the queen on d1 against the queen on d4. Better was Qe7."
        ],
    );
    check(
        "3q1rk1/5ppp/8/8/3P4/3B4/1Q3PPP/5RK1 b",
        lines,
        LOSES,
        &expect!["Qxd4? loses the queen for a bishop: 2. Bxh7+ Kxh7 3. Qxd4. Better was Qe7."],
    );
}

#[test]
fn a_piece_is_trapped_only_if_it_has_no_safe_square() {
    let lines = ["Bxh2 g3 Kf7 Kg2 Bxg3 fxg3", "Kf7", ""];
    check(
        "6k1/p7/3b4/8/8/8/5PPP/5K2 b",
        lines,
        loses(Tactic::TrappedPiece),
        &expect![
            "Bxh2? loses a bishop for two pawns: after g3 Kf7, Kg2 traps the bishop on h2. Better was Kf7."
        ],
    );
    check(
        "6k1/p7/3b4/8/8/8/5P1P/5K2 b",
        ["Bxh2 Kg2 Kf7 Kxh2", "Kf7", ""],
        LOSES,
        &expect!["Bxh2? loses a bishop for a pawn: 2. Kg2 Kf7 3. Kxh2. Better was Kf7."],
    );
}

#[test]
fn a_mate_is_on_the_back_rank_only_behind_the_kings_own_men() {
    let back_rank = (Cause::AllowsMate, Some(Tactic::BackRankMate));
    check(
        "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b",
        ["Ra2 Re8#", "h6", ""],
        back_rank,
        &expect!["Ra2? allows a back-rank mate in 1: 2. Re8#. Better was h6."],
    );
    check(
        "r5k1/8/6K1/8/8/8/8/4R3 b",
        ["Ra2 Re8#", "Kf8", ""],
        (Cause::AllowsMate, None),
        &expect!["Ra2? allows mate in 1: 2. Re8#. Better was Kf8."],
    );
}

#[test]
fn a_mate_is_missed_only_if_the_line_shows_it() {
    let missed = (Cause::MissesMate, Some(Tactic::BackRankMate));
    check(
        "6k1/5ppp/8/8/8/8/5PPP/4R1K1 w",
        ["Kf1", "Re8#", ""],
        missed,
        &expect!["Kf1? misses a back-rank mate in 1. Better was 1. Re8#."],
    );
    check(
        "6k1/5pp1/7p/8/8/8/5PPP/4R1K1 w",
        ["Kf1", "Re8+ Kh7", ""],
        UNKNOWN,
        &expect!["Better was Re8+."],
    );
}

#[test]
fn a_threat_is_ignored_only_if_it_was_there_before() {
    check(
        "4k3/p7/3b4/4N3/8/8/P7/4K3 w",
        ["a3 Bxe5", "Nf3", "Bxe5"],
        loses(Tactic::Hanging),
        &expect![
            "a3? ignores the threat of Bxe5 and loses a knight: Bxe5 takes the knight on e5, which is undefended. Better was Nf3."
        ],
    );
    check(
        "4k3/p7/3b4/4N3/3P4/8/P7/4K3 w",
        ["d5 Bxe5", "Nf3", "Bxe5 dxe5"],
        loses(Tactic::Hanging),
        &expect![
            "d5? loses a knight: Bxe5 takes the knight on e5, which is undefended. Better was Nf3."
        ],
    );
}

#[test]
fn material_that_was_lost_anyway_is_not_blamed() {
    check(
        "r3k3/p1N5/8/8/8/8/P7/4K3 b",
        ["Kf7 Nxa8", "Kd7 Nxa8", ""],
        UNKNOWN,
        &expect!["Kf7? is met by 2. Nxa8. Better was Kd7."],
    );
}

#[test]
fn a_man_that_is_only_exchanged_is_not_the_prize() {
    let fen = "4k3/p5pp/5n2/3N4/1b6/8/P5BP/5K2 b";
    check(
        fen,
        ["Nxd5 Bxd5 h6 a3 h5 axb4", "Bd6", ""],
        LOSES,
        &expect!["Nxd5? loses a bishop: 2. Bxd5 h6 3. a3 h5 4. axb4. Better was Bd6."],
    );
}

#[test]
fn winning_less_is_not_winning_nothing() {
    let missed = (Cause::MissesMaterial, Some(Tactic::Hanging));
    check(
        "7k/7p/6r1/1p6/8/3B4/P7/K7 w",
        ["Bxb5 Kg7", "Bxg6 hxg6", ""],
        missed,
        &expect![
            "Bxb5? wins only a pawn when there was a chance to win the exchange. Better was Bxg6, which takes the rook on g6."
        ],
    );
}

#[test]
fn stalemate_needs_every_move_to_be_gone() {
    check(
        "7k/8/5K2/8/8/8/8/6Q1 w",
        ["Qg6", "Qg5", ""],
        (Cause::Stalemate, None),
        &expect!["Qg6? gives stalemate. Better was Qg5."],
    );
    check("7k/p7/5K2/8/8/8/8/6Q1 w", ["Qg6", "Qg5", ""], UNKNOWN, &expect!["Better was Qg5."]);
}

#[test]
fn material_is_not_blamed_when_the_better_line_gives_it_up_too() {
    check(
        "4k3/8/8/7p/8/6P1/8/K7 w",
        ["g4 hxg4", "Ka2 Kf7 Ka3 h4 Ka4 hxg3", ""],
        UNKNOWN,
        &expect!["g4? is met by 1... hxg4. Better was Ka2."],
    );
}

#[test]
fn a_promotion_is_named_as_one() {
    check(
        "8/8/8/8/8/p7/8/2K4k w",
        ["Kd2 a2 Kd3 a1=Q", "Kb1", ""],
        LOSES,
        &expect!["Kd2? lets the opponent promote a pawn: 1... a2 2. Kd3 a1=Q. Better was Kb1."],
    );
}

#[test]
fn terms_are_blamed_only_when_no_material_changes_hands() {
    let fen = "r1bq1rk1/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQ1RK1 w";
    check(
        fen,
        ["Ne1 d6 Bb3 Be6", "Nc3 d6", ""],
        (Cause::Position, None),
        &expect![
            "Ne1? gives ground in mobility and piece placement: 1... d6 2. Bb3 Be6. Better was Nc3."
        ],
    );
    check(
        fen,
        ["Nc3 d6", "Nbd2 d6", ""],
        UNKNOWN,
        &expect!["Nc3? is met by 1... d6. Better was Nbd2."],
    );
    check(
        fen,
        ["g4 Nxg4 Kg2", "Nc3 d6", ""],
        loses(Tactic::Hanging),
        &expect![
            "g4? loses a pawn: Nxg4 takes the pawn on g4, which is undefended. Better was Nc3."
        ],
    );
}
