//! Damage costs as little as it can, and never passes in silence.

use std::fmt::Write;

use expect_test::expect;
use lucena_chess::Color;
use lucena_pgn::{Games, Section};

use crate::{CLEAN, read};

/// Each game's moves as they are written again, with its warnings, or else its error.
fn outcomes(texts: &[&str]) -> String {
    let mut outcomes = String::new();
    for game in texts.iter().flat_map(read) {
        match game {
            Ok(game) => {
                let text = game.to_string();
                let (_, moves) = text.trim_end().split_once("\n\n").unwrap();
                writeln!(outcomes, "{}", moves.replace('\n', " ")).unwrap();
                for warning in game.warnings() {
                    writeln!(outcomes, "    {warning}").unwrap();
                }
            }
            Err(bad) => writeln!(outcomes, "ERROR {bad}").unwrap(),
        }
    }
    outcomes
}

#[test]
fn a_missing_brace_swallows_no_moves() {
    expect![[r#"
        1. e4 e5 2. Nf3 { good } 2... Nc6 3. Bb5 a6 4. Ba4 { main } 4... Nf6 5. Nc3 Bc5 1-0
            line 1: the comment after 2. Nf3 is not closed with }
        1. e4 { [%clk 0:03:00] } 1... e5 { [%clk 0:02:59] } 2. Nf3 *
            line 1: the comment after 1. e4 is not closed with }
        1. f3 e5 { now } 2. g4 ( 2. e4 ) 2... Qh4# { mate } 0-1
            line 1: the comment after 1... e5 is not closed with }
        1. e4 { never closed } 1... e5 1-0
            line 1: the comment after 1. e4 is not closed with }
        1. d4 *
        ERROR line 1: the comment after 2. Nf3 is not closed with }; then 2... Bc4: illegal in this position
        1. e4 { a frown :-( } 1... e5 { one (inside) another } 2. Nf3 *
    "#]].assert_eq(&outcomes(&[
        "1. e4 e5 2. Nf3 {good Nc6 3. Bb5 a6 4. Ba4 {main} Nf6 5. Nc3 Bc5 1-0",
        "1. e4 { [%clk 0:03:00] 1... e5 { [%clk 0:02:59] } 2. Nf3 *",
        "1. f3 e5 {now\n2. g4 (2. e4)\nQh4# {mate} 0-1",
        "1. e4 {never closed e5 1-0\n\n[White \"A\"]\n[Black \"B\"]\n1. d4 *",
        "1. e4 e5 2. Nf3 {better was Bc4 Nc6 3. Bb5 {main} a6 *",
        "1. e4 {a frown :-{ } e5 {one {inside} another} 2. Nf3 *",
    ]));
}

#[test]
fn a_spare_bracket_or_a_bad_variation_costs_no_game() {
    expect![[r#"
        1. e4 e5 2. Nf3 Nc6 *
            line 2: a } after 1... e5 closes no comment
            line 3: a } after 2. Nf3 closes no comment
        1. e4 ( 1. d4 ) 1... e5 *
            line 1: a ) after 1. e4 closes no variation
        1. e4 e5 ( 1... c5 { Illegal: 2. Ke3 $1 why d6 ( 2. e6 ) 3. d4 } ) ( 1... e6 ) 2. Nf3 *
            line 1: a variation is kept as a comment from 2. Ke3: illegal in this position
        1. e4 { a fine move } 1... e5 *
            line 1: a variation is kept as a comment from 1. a: not a move
        { 1. d4 } 1. e4 *
            line 1: a variation that follows no move is kept as a comment
        1. e4 e5 2. Nf3 ( 2. Bc4 { Illegal: 2... Lc4 } ) { Matt } { droht } 2... Nc6 3. Bb5 *
            line 1: a variation is kept as a comment from 2... Lc4: illegal in this position
            line 1: a variation is kept as a comment from 2. droht: not a move
        1. e4 e5 2. Nf3 Nc6 3. Bb5 *
            line 1: move 4 comes after 1... e5, so moves may be missing
    "#]]
    .assert_eq(&outcomes(&[
        "1. e4 e5\n}\n2. Nf3} Nc6 *",
        "1. e4 (1. d4)) e5 *",
        "1. e4 e5 (1... c5 2. Ke3! {why} d6 (2... e6) 3. d4) (1... e6) 2. Nf3 *",
        "1. e4 (a fine move) e5 *",
        "(1. d4) 1. e4 *",
        "1. e4 e5 2. Sf3 (2. Lc4 Lc4) (Matt droht) Sc6 3. Lb5 *",
        "1. e4 e5 4. Nf3 Nc6 5. Bb5 *",
    ]));
}

#[test]
fn a_result_is_checked_against_the_board_and_the_tag() {
    expect![[r#"
        1. f3 e5 2. g4 Qh4# 1-0
            line 2: the result is 1-0, but it is checkmate by Black after 2... Qh4#
        1. f3 e5 2. g4 Qh4# 1/2-1/2
            line 1: the result is 1/2-1/2, but it is checkmate by Black after 2... Qh4#
        1. Qf7 1-0
            line 2: the result is 1-0, but it is stalemate after 1. Qf7
        1. e4 1-0
            line 2: the Result tag says 1-0, but 0-1 follows the moves
        1. f3 e5 2. g4 Qh4# 0-1
    "#]]
    .assert_eq(&outcomes(&[
        "[Result \"1-0\"]\n1. f3 e5 2. g4 Qh4# 1-0",
        "1. f3 e5 2. g4 Qh4 1/2-1/2",
        "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w\"]\n1. Qf7 1-0",
        "[Result \"1-0\"]\n1. e4 0-1",
        "[Result \"0-1\"]\n1. f3 e5 2. g4 Qh4#",
    ]));
}

#[test]
fn results_of_forfeits_are_kept() {
    for (written, result, points) in [
        ("1/2-0", "1/2-0", [0.5, 0.0]),
        ("0-½", "0-1/2", [0.0, 0.5]),
        ("0.5-0", "1/2-0", [0.5, 0.0]),
        ("0-0", "0-0", [0.0, 0.0]),
        ("-:+", "0-1", [0.0, 1.0]),
    ] {
        let game = read(format!("[Result \"{written}\"]\n1. d4 d5 {written}")).remove(0).unwrap();
        assert!(game.warnings().is_empty(), "{:?}", game.warnings());
        assert_eq!(Color::ALL.map(|side| game.points(side)), points.map(Some));
        assert_eq!(read(game.to_string()).remove(0).unwrap().result(), result);
    }
    assert_eq!(read("1. e4 *").remove(0).unwrap().points(Color::White), None);
}

#[test]
fn a_download_cut_anywhere_in_the_moves_gives_a_warning() {
    let tags = "[White \"Ann\"]\n[Result \"1-0\"]\n\n";
    let moves =
        "1. e4 { [%clk 0:10:00] } 1... e5?! (1... c5 2. Nf3) 2. Nf3 Nf6 3. Be2 d6 4. O-O 1-0";
    let whole = read(format!("{tags}{moves}")).remove(0).unwrap();
    assert!(!whole.is_cut_short() && whole.warnings().is_empty());
    for length in 0..moves.len() {
        for sequel in [String::new(), format!("\n{CLEAN}")] {
            let text = format!("{tags}{}{sequel}", &moves[..length]);
            let game = read(&text).remove(0).unwrap_or_else(|bad| panic!("{bad} in {text}"));
            assert!(game.is_cut_short(), "{text}");
            assert!(game.warnings().last().unwrap().contains("cut short"), "{text}");
            assert!(game.moves().zip(whole.moves()).all(|(cut, whole)| cut == whole), "{text}");
        }
    }
}

fn sections(text: &str) -> Vec<String> {
    let describe = |section| match section {
        Section::Game(game) => format!("{} plies", game.moves().count()),
        Section::BadGame(bad) => format!("bad: {}", bad.text),
        Section::Prose(text) => text,
    };
    Games::new(text.as_bytes()).unwrap().sections().map(Result::unwrap).map(describe).collect()
}

#[test]
fn bad_games_and_prose_can_be_copied() {
    let bad = "[White \"B\"]\n\n1. e4  e5 {why}\n2. Ke3 Nf6 1-0";
    let text = format!(
        "Club night\n  second line\n\n[White \"A\"]\n1. e4 1-0 on time\n%data\n{bad}\n\
         Game 3: 1. d4 d5\nGame 4: 1. c4 *\n\n{{Aside}}\nThanks!\n"
    );
    let expected = [
        "Club night\n  second line",
        "1 plies",
        "on time\n%data",
        &format!("bad: {bad}"),
        "Game 3:",
        "2 plies",
        "Game 4:",
        "1 plies",
        "{Aside}\nThanks!",
    ];
    assert_eq!(sections(&text), expected);
}

#[test]
fn prose_of_any_length_is_kept() {
    let prose = format!("{}\n", "word ".repeat(200)).repeat(3000);
    let found = sections(&format!("{prose}1. e4 *"));
    assert_eq!(found.concat().matches("word").count(), 600_000);
    assert_eq!(found.last().unwrap(), "1 plies");
}
