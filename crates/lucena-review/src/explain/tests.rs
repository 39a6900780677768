//! Each kind of reason where it must be given, and in a near miss where it must not.

use expect_test::{Expect, expect};
use lucena_chess::{Color, Position};

use super::{
    motifs::testing::{Script, line, line_from},
    *,
};
use crate::Assessment;

/// The line played and the best one, each with the mover's lead in centipawns unless it mates.
fn with_evidence<T>(
    fen: &str,
    lines: [(&str, i32); 2],
    explain: impl FnOnce(&Evidence<'_>) -> T,
) -> T {
    let [worse, best] = lines.map(|(text, lead)| {
        let line = line(fen, text);
        let end = line.end();
        let moves = line.len().div_ceil(2) as u32;
        let sign = if line.positions[0].turn() == Color::White { 1 } else { -1 };
        let mate = end.is_checkmate().then_some(Assessment::Mate { winner: !end.turn(), moves });
        (line, mate.unwrap_or(Assessment::Centipawns(sign * lead)))
    });
    let game = &worse.0.game_at(0);
    let [worse, best] = [&worse, &best]
        .map(|(line, assessment)| Expected { moves: &line.moves, assessment: *assessment });
    explain(&Evidence { game, last_move: None, worse, best, is_exact: false })
}

/// Checks the reason, given the line played, the best line and the line if the mover passed.
fn check(fen: &str, lines: [&str; 3], kind: Diagnosis, text: &Expect) {
    check_swing(fen, lines, [-200, 40], kind, text);
}

fn check_swing(
    fen: &str,
    [played, best, threat]: [&str; 3],
    [after, before]: [i32; 2],
    (causes, tactic): Diagnosis,
    text: &Expect,
) {
    let passed = fen.parse::<Position>().unwrap().pass();
    let threat = passed.map(|passed| (line_from(&passed, threat), Assessment::Centipawns(0)));
    let mut script = Script(threat.into_iter().collect());
    let explain = |evidence: &Evidence<'_>| reason(evidence, Judgement::Mistake, None, &mut script);
    let reason = with_evidence(fen, [(played, after), (best, before)], explain);
    text.assert_eq(&reason.text);
    assert!(causes.contains(&reason.cause) && reason.tactic == tactic, "{reason:?}");
    assert_eq!(reason.claims.is_empty(), reason.cause == Cause::Unknown);
    assert_eq!(reason.habit().is_none(), reason.cause == Cause::Unknown);
}

/// The causes that would be right, and the tactic.
type Diagnosis = (&'static [Cause], Option<Tactic>);

const fn loses(tactic: Tactic) -> Diagnosis {
    (&[Cause::LosesMaterial], Some(tactic))
}

const LOSES: Diagnosis = (&[Cause::LosesMaterial], None);
const QUIET: Diagnosis = (&[Cause::Position, Cause::Ending, Cause::Unknown], None);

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
        QUIET,
        &expect!["Ne5? leads to a pawn ending that is lost: 1... Bxe5 2. dxe5. Better was Kd2."],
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
            "f3? loses a bishop for a pawn: 1... cxb4 2. fxe4 a6 3. Nxf7 Kxf7. Better was Ba3, which moves the bishop away."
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
fn a_mate_is_missed_only_if_the_line_shows_it() {
    let missed = (&[Cause::MissesMate][..], Some(Tactic::BackRankMate));
    check(
        "6k1/5ppp/8/8/8/8/5PPP/4R1K1 w",
        ["Kf1", "Re8#", ""],
        missed,
        &expect!["Kf1? misses a back-rank mate in 1. Better was 1. Re8#."],
    );
    check(
        "6k1/5pp1/7p/8/8/8/5PPP/4R1K1 w",
        ["Kf1", "Re8+ Kh7", ""],
        QUIET,
        &expect!["Better was 1. Re8+ Kh7."],
    );
}

#[test]
fn a_threat_is_ignored_only_if_it_was_there_before() {
    check(
        "4k3/p7/3b4/4N3/8/8/P7/4K3 w",
        ["a3 Bxe5", "Nf3", "Bxe5"],
        loses(Tactic::Hanging),
        &expect![
            "a3? leaves the knight on e5 to Bxe5. Better was Nf3, which moves the knight away."
        ],
    );
    check(
        "4k3/p7/3b4/4N3/3P4/8/P7/4K3 w",
        ["d5 Bxe5", "Nf3", "Bxe5 dxe5"],
        loses(Tactic::Hanging),
        &expect!["d5? stops guarding the knight on e5, and Bxe5 wins it. Better was Nf3."],
    );
}

#[test]
fn material_that_was_lost_anyway_is_not_blamed() {
    check(
        "r3k3/p1N5/8/8/8/8/P7/4K3 b",
        ["Kf7 Nxa8", "Kd7 Nxa8", ""],
        QUIET,
        &expect!["Kf7? is met by 2. Nxa8. Better was 1... Kd7 2. Nxa8."],
    );
}

#[test]
fn a_piece_that_is_only_exchanged_is_not_the_prize() {
    let fen = "4k3/p5pp/5n2/3N4/1b6/8/P5BP/5K2 b";
    check(
        fen,
        ["Nxd5 Bxd5 h6 a3 h5 axb4", "Bd6", ""],
        LOSES,
        &expect![
            "Nxd5? loses a bishop: 2. Bxd5 h6 3. a3 h5 4. axb4. Better was Bd6, which moves the bishop away."
        ],
    );
}

#[test]
fn winning_less_is_not_winning_nothing() {
    let missed = (&[Cause::MissesMaterial][..], Some(Tactic::Hanging));
    check(
        "7k/7p/6r1/1p6/8/3B4/P7/K7 w",
        ["Bxb5 Kg7", "Bxg6 hxg6", ""],
        missed,
        &expect![
            "Bxb5? misses a chance to win the exchange. Better was Bxg6, which takes the rook on g6."
        ],
    );
}

#[test]
fn stalemate_needs_every_move_to_be_gone() {
    check_swing(
        "7k/8/5K2/8/8/8/8/6Q1 w",
        ["Qg6", "Qg5", ""],
        [0, 900],
        (&[Cause::Stalemate][..], None),
        &expect!["Qg6? gives stalemate. Better was Qg5."],
    );
    check(
        "7k/p7/5K2/8/8/8/8/6Q1 w",
        ["Qg6", "Qg5", ""],
        (&[Cause::Unknown], None),
        &expect!["Better was 1. Qg5."],
    );
}

#[test]
fn material_is_not_blamed_when_the_better_line_gives_it_up_too() {
    check(
        "4k3/8/8/7p/8/6P1/8/K7 w",
        ["g4 hxg4", "Ka2 Kf7 Ka3 h4 Ka4 hxg3", ""],
        QUIET,
        &expect!["g4? is met by 1... hxg4. Better was 1. Ka2 Kf7 2. Ka3 h4 3. Ka4 hxg3."],
    );
}

#[test]
fn a_pawn_that_runs_is_told_by_its_square() {
    check(
        "8/8/8/8/8/p7/8/2K4k w",
        ["Kd2 a2 Kd3 a1=Q", "Kb1", ""],
        (&[Cause::Ending], None),
        &expect![
            "Kd2? leaves White's king outside the square of the pawn on a3: 1... a2 2. Kd3 a1=Q. Better was Kb1, which holds a draw, as the king stops the last pawn."
        ],
    );
}

#[test]
fn a_pawn_is_not_blamed_for_a_swing_of_several() {
    let fen = "4k3/p7/8/4p3/3P4/7N/P7/4K3 w";
    let lines = ["Kf2 exd4 a3 Kd7", "d5", ""];
    check(
        fen,
        lines,
        loses(Tactic::Hanging),
        &expect!["Kf2? leaves the pawn on d4 to exd4. Better was d5, which moves the pawn away."],
    );
    check_swing(
        fen,
        lines,
        [-900, 40],
        QUIET,
        &expect![
            "Kf2? is met by 1... exd4 2. a3 Kd7. Better was 1. d5. Kf2 turns a draw into a loss."
        ],
    );
}

#[test]
fn two_ideas_are_told_in_the_order_played() {
    let lines = ["a3 Rh1+ Kxh1 Nxf2+ Kg1 Nxd1", "Qd7", ""];
    check_swing(
        "6kr/p4pp1/8/8/6n1/8/P4PP1/3Q2K1 w",
        lines,
        [-300, 40],
        loses(Tactic::Fork),
        &expect![
            "a3? loses the queen and a pawn for a rook: Rh1+ lures the king to h1, and after Kxh1, Nxf2+ forks the king and the queen on d1 (2... Nxf2+ 3. Kg1 Nxd1). Better was Qd7."
        ],
    );
}

#[test]
fn a_declined_recapture_is_played_if_it_is_as_good_and_told_if_it_fails() {
    let told = |fen: &str, best: &str, taken: &str, lead: Assessment| {
        let mut script = Script(vec![(line(fen, taken), lead)]);
        let explain =
            |evidence: &Evidence<'_>| reason(evidence, Judgement::Blunder, None, &mut script).text;
        with_evidence(fen, [("a3", 200), (best, 450)], explain)
    };
    let exchange = told(
        "8/p7/8/3Nk3/5r2/8/P7/4K3 w",
        "Nxf4 a6 Kd2",
        "Nxf4 Kxf4 Kd2",
        Assessment::Centipawns(450),
    );
    expect![
        "a3?? misses a chance to win the exchange. Better was Nxf4, which takes the rook on f4."
    ]
    .assert_eq(&exchange);
    let mate = Assessment::Mate { winner: Color::White, moves: 1 };
    let fen = "3r2k1/p4ppp/8/3n4/8/1Q6/P4PPP/4R1K1 w";
    expect!["a3?? misses a chance to win a knight. Better was Qxd5, which takes the knight on d5 and threatens Qxd8#. After Qxd5, taking the queen allows mate: 1... Rxd5 2. Re8#."].assert_eq(&told(fen, "Qxd5 Rf8 h3", "Qxd5 Rxd5 Re8#", mate));
}

#[test]
fn a_feature_is_blamed_only_if_undoing_it_takes_the_loss_away() {
    let fen = "r2q1rk1/ppp2ppp/2n2n2/6B1/8/2N5/PPP2PPP/R3QRK1 b";
    let lines = [("Qd7 Bxf6 gxf6 h3", -150), ("h6 Bh4 a6 h3", 0)];
    let told = |lead_with_the_pawn_back: i32| {
        let doubled = line("r4rk1/pppq1p1p/2n2p2/8/8/2N5/PPP2PPP/R3QRK1 w", "");
        let mended = line("r4rk1/pppq1ppp/2n5/8/8/2N5/PPP2PPP/R3QRK1 w", "");
        let scores = [(doubled, 150), (mended, lead_with_the_pawn_back)];
        let mut script =
            Script(scores.map(|(line, lead)| (line, Assessment::Centipawns(lead))).into());
        with_evidence(fen, lines, |evidence| {
            reason(evidence, Judgement::Mistake, None, &mut script)
        })
    };
    let proved = told(20);
    expect![
        "Qd7? allows 2. Bxf6 gxf6, which weakens the pawns in front of Black's king. Better was h6."
    ]
    .assert_eq(&proved.text);
    assert!((0.8..0.9).contains(&proved.claims[0].share), "{proved:?}");
    expect!["Qd7? is met by 2. Bxf6 gxf6 3. h3. Better was 1... h6 2. Bh4 a6 3. h3."]
        .assert_eq(&told(130).text);
}

#[test]
fn a_reply_is_blamed_only_if_it_is_needed_and_fails_after_the_better_move() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/8/5NP1/PPPPPP1P/RNBQKB1R w KQkq";
    let told = |lead_without_it: i32, best: &str| {
        let without = line_from(line(fen, "Bg2").end(), "h6");
        let mut script = Script(vec![(without, Assessment::Centipawns(-lead_without_it))]);
        let lines = [("Bg2 e4 Ng1 a6", -150), (best, 0)];
        with_evidence(fen, lines, |evidence| {
            reason(evidence, Judgement::Mistake, None, &mut script).text
        })
    };
    assert!(told(0, "d3 h6 Bg2 a6").contains("allows e4"));
    assert!(!told(150, "d3 h6 Bg2 a6").contains("allows e4"));
    assert!(!told(0, "a3 e4 Ng1 a6").contains("allows e4"));
    // Many moves drive a piece back in passing, so the better move must be seen to stop this one.
    assert!(!told(0, "a3 h6 Bg2 a6").contains("allows e4"));
}

#[test]
fn a_pawn_that_is_given_up_freely_is_not_called_lost() {
    let fen = "6k1/p4ppp/4p3/8/5P2/8/P5PP/1N4K1 b";
    check(
        fen,
        ["a6 Nc3 e5 fxe5 h6", "Kf8", ""],
        QUIET,
        &expect!["a6? is met by 2. Nc3 e5 3. fxe5 h6. Better was 1... Kf8."],
    );
    check(
        fen,
        ["e5 fxe5 h6", "Kf8", ""],
        loses(Tactic::Hanging),
        &expect![
            "e5? loses a pawn: fxe5 takes the pawn on e5, which is undefended. Better was Kf8."
        ],
    );
}

#[test]
fn a_trade_is_blamed_for_a_strong_knight_only_if_putting_one_back_takes_the_loss_away() {
    let fen = "r2q1rk1/pp3ppp/2p1p1n1/3pN3/3P4/2P1P3/PP1N1PPP/R2Q1RK1 w";
    let told = |lead_with_a_knight_back: i32| {
        let traded = line("r2q1rk1/pp3pp1/2p1p1p1/3p4/3P4/2P1P3/PP1N1PPP/R2Q1RK1 w", "");
        let back = line("r2q1rk1/pp3pp1/2p1p1p1/3pN3/3P4/2P1P3/PP3PPP/R2Q1RK1 w", "");
        let scores = [(traded, 0), (back, lead_with_a_knight_back)];
        let mut script =
            Script(scores.map(|(line, lead)| (line, Assessment::Centipawns(lead))).into());
        with_evidence(fen, [("Nxg6 hxg6 h3 a6", 0), ("f4 a6 h3 a5", 120)], |evidence| {
            reason(evidence, Judgement::Mistake, None, &mut script).text
        })
    };
    expect!["Nxg6? trades off White's strong knight in the centre (1. Nxg6 hxg6). Better was f4."]
        .assert_eq(&told(110));
    assert!(!told(10).contains("strong knight"));
}

#[test]
fn a_queen_that_is_thrown_in_against_mate_shows_the_threat() {
    check_swing(
        "r4rk1/p1B3p1/2p2nQ1/3p4/5Ppq/2P4P/P1P3K1/R3R3 w",
        ["Rh1 Ne4 Qh7+ Qxh7 hxg4 Qg6", "Re7", ""],
        [-800, -140],
        (&[Cause::Attack], None),
        &expect!["Rh1? allows Ne4, which threatens Qf2#. Better was Re7."],
    );
}

#[test]
fn a_guard_can_be_driven_away() {
    check(
        "6k1/p5pp/8/1p6/3n4/3Q3P/PPP3P1/6K1 b",
        ["Nc6 Qxb5", "Ne6", ""],
        loses(Tactic::Hanging),
        &expect![
            "Nc6? loses a pawn: Qxb5 takes the pawn on b5, which the knight on d4 had been defending. Better was Ne6."
        ],
    );
    check(
        "3r2k1/p5pp/1p6/8/3n4/3Q3P/PPP3P1/6K1 b",
        ["b5 c3 Ne6 Qxb5 h6", "h6 c3 Ne6 Qe2", ""],
        LOSES,
        &expect![
            "b5? loses a pawn: c3 drives away the knight on d4, which guards the pawn on b5 (2. c3 Ne6 3. Qxb5). Better was h6."
        ],
    );
}

#[test]
fn a_decided_game_still_gets_a_remark_for_a_piece_but_not_for_a_pawn() {
    let remark = |played: &str| {
        let explain = |evidence: &Evidence<'_>| {
            Some(
                Lapse::of(evidence)?
                    .reason(evidence, Judgement::Sound, &mut Script::default())?
                    .text,
            )
        };
        with_evidence(
            "8/5ppk/2p4p/8/8/2N5/PP3PPP/R2QR1K1 w",
            [(played, 1500), ("h3", 1900)],
            explain,
        )
    };
    expect![[r#"
        Some(
            "Qd5 loses the queen for a pawn: cxd5 takes the queen on d5. Better was h3.",
        )
    "#]]
    .assert_debug_eq(&remark("Qd5 cxd5 Nxd5 g6"));
    assert_eq!(remark("b4 g6 b5 cxb5 h3"), None);
}

#[test]
fn an_only_move_and_a_sacrifice_are_told_by_what_they_achieve() {
    let lines = [("a3 Re1#", 0), ("g3 h6", 0)];
    let explain = |evidence: &Evidence<'_>| only_move(evidence, &mut Script::default()).text;
    expect!["g3! is the only move that holds. The next best, a3, ignores the threat of Re1# and allows a back-rank mate in 1."].assert_eq(&with_evidence("4r1k1/5ppp/8/8/8/8/P4PPP/6K1 w", lines, explain));
    let lines = [("h3", 0), ("Re8+ Rxe8 Qxd5 h6", 500)];
    let explain = |evidence: &Evidence<'_>| {
        sacrifice(evidence.game, evidence.best, &mut Script::default()).unwrap().text
    };
    expect!["Re8+ offers the rook and wins the queen for a rook: it draws the rook on d8 away from guarding the queen on d5 (1. Re8+ Rxe8 2. Qxd5)."].assert_eq(&with_evidence("3r2k1/5ppp/8/3q4/8/1Q6/5PPP/4R1K1 w", lines, explain));
}

#[test]
fn a_move_does_not_miss_the_pawn_that_it_takes() {
    check_swing(
        "4r1k1/1B3bpp/1p3n2/8/2n5/P5PP/4PK2/BR6 b",
        ["Nxa3 Rxb6 Nc4 Ra6 h6", "Rb8 Bg2 Nxa3 Rd1 Nc4 g4", ""],
        [300, 450],
        loses(Tactic::Hanging),
        &expect!["Nxa3? stops guarding the pawn on b6, and Rxb6 wins it. Better was Rb8."],
    );
}

#[test]
fn a_trapped_piece_is_taken_without_delay() {
    let fen = "r3kb1r/ppqn1ppp/2p4n/4p1Nb/2B1P3/1QN2P2/PP1P2PP/R1B2RK1 w kq";
    let slow = "d3 b5 Bxb5 Bc5+ Kh1 O-O a3 Rab8 h3 cxb5 Nxb5 Qb6";
    let text = |at_once| {
        let taken = line(fen, "d3 b5 Bxb5 cxb5");
        let taken = line_from(&taken.positions[4], "Nh3 a6 Kh1 Be7");
        let mut script = Script(vec![(taken, Assessment::Centipawns(at_once))]);
        let explain =
            |evidence: &Evidence<'_>| reason(evidence, Judgement::Blunder, None, &mut script);
        with_evidence(fen, [(slow, -250), ("Kh1 Be7", 20)], explain).text
    };
    assert!(text(-240).contains("b5 traps the bishop on c4"), "{}", text(-240));
    // Where taking at once throws the advantage away, the engine had a reason to wait.
    assert!(!text(0).contains("traps"), "{}", text(0));
}

#[test]
fn a_rook_is_won_though_the_engine_gives_some_back_to_simplify() {
    let fen = "r5k1/p4pp1/1p1rbq1p/1R1p4/2pP3P/2P3Q1/P4PPN/4R1K1 w";
    let kept = line(fen, "Qxd6 Qxh4 Nf1 Rd8 Qe5 g6");
    let kept = line_from(&kept.positions[2], "Nf1 Rd8 Qe5 g6");
    let mut script = Script(vec![(kept, Assessment::Centipawns(590))]);
    let lines = [("h5 Bd7 Rbb1 Re6", -70), ("Qxd6 Qxh4 Rxd5 Bxd5 Qxd5 Rc8 Nf1 Qd8", 600)];
    let explain = |evidence: &Evidence<'_>| reason(evidence, Judgement::Blunder, None, &mut script);
    expect!["h5?? misses a chance to win a rook for a pawn. Better was Qxd6, which takes the rook on d6, as it is undefended."].assert_eq(&with_evidence(fen, lines, explain).text);
}

#[test]
fn an_ending_is_called_level_only_if_it_is() {
    let fen = "2r2rk1/p4ppp/1b6/4P3/4N3/1P2B3/P1n2PPP/R4RK1 w";
    let text = |lead| {
        let lines = [("Nd6 Bxe3 Nxc8 Rxc8 fxe3 Nxa1 Rxa1 Kf8", lead), ("Bxb6 Nxa1 Bc5 Rfe8", 250)];
        // Without the first capture, the loss goes.
        let other_reply = line_from(&line(fen, "Nd6").positions[1], "Rc6");
        let mut script = Script(vec![(other_reply, Assessment::Centipawns(250))]);
        let explain =
            |evidence: &Evidence<'_>| reason(evidence, Judgement::Mistake, None, &mut script);
        with_evidence(fen, lines, explain).text
    };
    assert!(text(20).contains("about level"), "{}", text(20));
    assert!(!text(110).contains("about level"), "{}", text(110));
}
