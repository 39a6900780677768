//! What a pupil asks for: variations, one side, arrows, other piece letters, plans and comparisons.

mod host;

use std::io::Write;

use host::lucena;

const REPERTOIRE: &str = "[White \"Ann\"]\n[Black \"Bob\"]\n\n1. e4 e5 (1... e6 2. Qg4 Nf6 3. Nc3 {mine [%cal Gc3d5]}) \
                          2. Bc4 Nc6 3. Qh5 Nf6 4. Qxe5+ RESULT\n";

/// Standard output, and then standard error.
fn run(arguments: &str, input: &str) -> String {
    let mut child = lucena().args(arguments.split(' ')).spawn().unwrap();
    // A program that refuses its arguments need not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let done = child.wait_with_output().unwrap();
    String::from_utf8([done.stdout, done.stderr].concat()).unwrap()
}

fn review(options: &str, pgn: &str) -> String {
    run(format!("review - --no-cache --depth 5 {options}").trim(), pgn)
}

#[test]
fn variations_are_reviewed_or_counted() {
    let finished = REPERTOIRE.replace("RESULT", "0-1");
    for text in [review("", &REPERTOIRE.replace("RESULT", "*")), review("--variations", &finished)]
    {
        assert!(text.contains("3. Nc3??"), "{text}");
        assert!(text.contains("In the variation 1... e6 2. Qg4 Nf6 3. Nc3:"), "{text}");
    }
    let text = review("", &finished);
    assert!(!text.contains("Nc3??") && text.contains("Not reviewed: 1 variation."), "{text}");
}

#[test]
fn pgn_has_arrows_and_a_second_review_replaces_only_its_own() {
    let once = review("--format pgn", &REPERTOIRE.replace("RESULT", "*"));
    let words = once.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.contains("Rh5f7") && words.contains("Rf6g4") && words.contains("[%csl Y"),
        "{once}"
    );
    assert!(words.contains("mine [%cal Gc3d5]"), "{once}");
    assert_eq!(review("--format pgn", &once), once);
}

#[test]
fn one_side_is_annotated() {
    let game = REPERTOIRE.replace("RESULT", "0-1");
    for name in ["bob", "black"] {
        let text = review(&format!("--player {name}"), &game);
        assert!(text.contains("Nf6?? ignores") && !text.contains("Qxe5+?? "), "{text}");
    }
    let pgn = review("--player Ann --format pgn", &game);
    assert!(pgn.contains("Qxe5+ $4") && !pgn.contains("Nf6 $4"), "{pgn}");
    assert!(review("--player Cy", &game).contains("Cy is not in 1 of the games"));
}

#[test]
fn moves_are_typed_and_printed_in_other_letters() {
    let text = run("analyse --depth 4 --notation german --moves e4 e5 Lc4 Sc6 Dh5 --why Sf6", "");
    assert!(text.contains("Sf6?? ignores the threat of Dxf7#"), "{text}");
    let text = review("--notation figurines", &REPERTOIRE.replace("RESULT", "0-1"));
    assert!(text.contains("♘f6?? ignores the threat of ♕xf7#"), "{text}");
}

#[test]
fn analyse_names_an_ending_and_compares_two_moves() {
    let text = run("analyse --depth 8 1K1k4/1P6/8/8/8/8/r7/2R5 w", "");
    assert!(text.contains("Lucena position. White wins by building a bridge."), "{text}");
    let text = run("analyse --depth 6 --moves e4 e5 Bc4 Nc6 Qh5 --why Nf6 g6", "");
    assert!(text.contains("3... g6 is better than 3... Nf6") && text.contains("Qxf7#"), "{text}");
    assert!(run("analyse --why e4 d4 c4", "").contains("two to compare, not 3"));
    assert!(
        run("analyse --depth 2 --why Rd1+ 1K1k4/1P6/8/8/8/8/r7/2R5 w", "").contains("1. Rd1+ is")
    );
}
