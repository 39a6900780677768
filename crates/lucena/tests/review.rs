//! `review` and `analyse` on real files.

mod host;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
};

use host::{MATE_IN_ONE, lucena};
use serde_json::Value;

const SCHOLAR: &str =
    "[White \"A\"]\n\n1. e4 e5 {solid} 2. Bc4 (2. Nf3) Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";
const BROKEN: &str = "[White \"B\"]\n\n1. d4 d5 2. Ke3 e6 *\n\n";

struct Run {
    output: String,
    errors: String,
    is_success: bool,
}

fn run_in(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let cache = tempfile::tempdir().unwrap();
    let mut child = lucena()
        .current_dir(folder)
        .env("LUCENA_CACHE", cache.path())
        .args(arguments)
        .spawn()
        .unwrap();
    // A program that refuses its arguments need not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let done = child.wait_with_output().unwrap();
    let [output, errors] =
        [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { output, errors, is_success: done.status.success() }
}

fn run(arguments: &str, input: &str) -> Run {
    run_in(Path::new("."), &arguments.split(' ').collect::<Vec<_>>(), input)
}

fn json(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn text_gives_each_error_its_reason() {
    let text = run("review -", &SCHOLAR.replace('A', "A\x1b[2J")).output;
    assert!(text.starts_with("Game 1: A [2J - Black, 1-0\n"), "{text}");
    assert!(text.contains("3... Nf6??      blunder: Black's chances"), "{text}");
    assert!(
        text.contains("ignores the threat of Qxf7#") && text.contains("Turning points: 3... Nf6??")
    );
}

#[test]
fn pgn_keeps_what_was_there_and_a_second_review_adds_nothing() {
    let once = run("review - --format pgn", SCHOLAR).output;
    let flat = once.replace('\n', " ");
    for part in [
        "[White \"A\"]",
        "{ solid }",
        "( 2. Nf3 )",
        "[%eval #1]",
        "Nf6 $4",
        "( 3... Nf6 4. Qxf7# { [%lucena] } )",
    ] {
        assert!(flat.contains(part), "{part} in {once}");
    }
    assert_eq!(run("review - --format pgn", &once).output, once);
}

#[test]
fn a_second_review_replaces_our_notes_and_keeps_a_person_s() {
    let review =
        |depth, text: &str| run(&format!("review - --format pgn --depth {depth}"), text).output;
    let original =
        format!("[Annotator \"Lucena Silva\"]{}", SCHOLAR.replace("solid", "[%eval 9.9] solid"));
    assert_ne!(review(1, &original), review(7, &original));
    assert_eq!(review(7, &review(1, &original)), review(7, &original));
    let edited = review(7, &original).replace('\n', " ").replace("[%eval #1]", "[%eval #1] Oops.");
    let again = review(1, &edited.replace("4. Qxf7# { [%lucena] }", "4. Qxf7# {Ouch. [%lucena]}"));
    assert!(["Oops.", "Ouch.", "9.9]"].iter().all(|part| again.contains(part)), "{again}");
}

#[test]
fn a_bad_game_is_reported_and_the_others_are_reviewed() {
    let done = run("review - --format json --depth 4", &[SCHOLAR, BROKEN, SCHOLAR].concat());
    assert!(!done.is_success);
    assert!(
        done.errors.contains("standard input, game 2, line 7: 2. Ke3: illegal in this position")
    );
    let games = json(&done.output);
    assert!(
        games[1]["error"].as_str().unwrap().contains("Ke3") && games[1]["tags"]["White"] == "B"
    );
    assert_eq!(games[0]["moves"], games[2]["moves"]);
    let blunder = &games[2]["moves"][5];
    assert_eq!(
        [&blunder["uci"], &blunder["judgement"], &blunder["reason"]["cause"]],
        ["g8f6", "blunder", "allows_mate"]
    );
}

#[test]
fn json_writes_null_moves_and_castling_as_hosts_do() {
    let game = "[FEN \"4k3/8/8/8/8/8/8/4K2R b K\"]\n1... -- 2. O-O *\n";
    let games = json(
        &run("review - --format json --depth 1", &format!("{game}[Variant \"Chess960\"]{game}"))
            .output,
    );
    let moves =
        games.iter().flat_map(|game| game["moves"].as_array().unwrap()).map(|mv| &mv["uci"]);
    assert_eq!(moves.collect::<Vec<_>>(), ["0000", "e1g1", "0000", "e1h1"]);
}

#[test]
fn threads_and_shards_change_nothing_but_who_does_the_work() {
    let input = [SCHOLAR, "1. d4 *\n", "1. f3 e5 2. g4 *\n"].concat().repeat(4);
    let review =
        |more: &str| json(&run(&format!("review - --format json --depth 5 {more}"), &input).output);
    let whole = review("--threads 1");
    assert!(whole.len() == 12 && review("--threads 5") == whole);
    for part in 1..=5 {
        let share: Vec<_> = whole.iter().skip(part - 1).step_by(5).cloned().collect();
        assert_eq!(review(&format!("--shard {part}/5")), share);
    }
    assert!(run("review - --shard 0/5", "").errors.contains("from 1 to N"));
}

#[test]
fn no_mistake_in_naming_files_costs_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    let review = |arguments: &[&str]| run_in(path, &[&["review"], arguments].concat(), "");
    fs::write(path.join("games.pgn"), SCHOLAR).unwrap();
    fs::hard_link(path.join("games.pgn"), path.join("link.pgn")).unwrap();
    fs::write(path.join("old.PGN"), "1. P-K4 P-K4").unwrap();
    fs::write(path.join("notes.txt"), "no games here").unwrap();
    for (arguments, cause) in [
        (&["games.pgn", "-o", "./games.pgn"][..], "is also an input"),
        (&["games.pgn", "-o", "link.pgn"], "is also an input"),
        (&["missing.pgn", "-o", "games.pgn"], "cannot read missing.pgn"),
        (&[".", "-o", "games.pgn", "--force"], "is also an input"),
        (&["-", "-o", "games.pgn"], "use --force"),
        (&["games.pgn", "-o", "old.PGN"], "use --force"),
        (&["-o", "games.pgn", "notes.txt"], "use --force"),
        (&["notes.txt", "-o", "games.pgn", "--force"], "cannot read notes.txt: it has no game"),
        (&["notes.txt", "-o", "empty.html"], "it has no game"),
    ] {
        let done = review(arguments);
        assert!(!done.is_success && done.errors.contains(cause), "{arguments:?}: {}", done.errors);
    }
    assert_eq!(fs::read_to_string(path.join("games.pgn")).unwrap(), SCHOLAR);
    assert_eq!(fs::read_dir(path).unwrap().count(), 4);
    for own in ["review.HTML", "review.pgn", "review.json", "review.txt"].repeat(2) {
        assert!(review(&["games.pgn", "-o", own, "--depth", "2"]).is_success, "{own}");
    }
    assert!(review(&["review.pgn", "-o", "games.pgn", "--force"]).is_success);
    assert!(fs::read_to_string(path.join("review.HTML")).unwrap().starts_with("<!doctype html>"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_review_leaves_whole_games() {
    let mut child = lucena().args(["review", "-", "--format", "json"]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(SCHOLAR.repeat(300).as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert!(lines.all(|line| json(&line.unwrap())[0]["result"] == "1-0"));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn analyse_shows_lines_the_threat_and_why() {
    let text = run("analyze --depth 9 --moves 1.e4 e5 2. bc4 Nc6 d1h5 --why Nf6", "").output;
    assert!(
        text.starts_with("1  R  N  .  K  .  B  N  R\n") && text.contains("Black to move"),
        "{text}"
    );
    assert_eq!(text.matches("%  3... ").count(), 3, "{text}");
    assert!(
        text.contains("White threatens mate in 1: 4. Qxf7#.")
            && text.contains("3... Nf6 is a blunder"),
        "{text}"
    );

    let found = &json(
        &run(&format!("analyse {MATE_IN_ONE} --depth 5 --lines 2 --format json --why Ra7"), "")
            .output,
    )[0];
    assert!(
        found["lines"][0]["eval"]["mate"] == 1 && found["lines"][1]["moves"][0]["san"] != "Ra8#"
    );
    assert!(
        found["why"]["reason"]["tactic"] == "back_rank_mate"
            && found["terms"]["material"].as_i64() > Some(0)
    );
}

#[test]
fn analyse_names_what_it_cannot_read() {
    for (arguments, cause) in [
        ("analyse suite.epd", "neither a file nor a FEN"),
        ("analyse 8/8/8/8/8/8/8/K7 w", "Black has 0 kings"),
        ("analyse --moves e4 e4", "move 2 of --moves: e4 is illegal"),
        ("analyse --moves e4 d5 exd6e.p.", "move 3 of --moves"),
        ("analyse --why Qh5", "--why: Qh5 is illegal"),
        ("analyse -", "has no positions"),
    ] {
        let done = run(arguments, "");
        assert!(!done.is_success && done.errors.contains(cause), "{arguments}: {}", done.errors);
    }
}

#[test]
fn a_suite_is_scored_by_its_best_and_avoided_moves() {
    let operations = [
        "bm Ra7 ? Ra8 #; id \"one\";",
        "bm Kd2;",
        "am Ra8;",
        "dm 1;",
        "bm Qh5;",
        "",
        "id \"x\" bm Ra8;",
    ];
    let suite = format!(
        "\u{feff}From http://example.com/a/b/c/d.epd\r\n\r\n{}",
        operations.map(|operation| format!("{MATE_IN_ONE} {operation}\r\n")).concat()
    );
    let done = run("analyse - --depth 4", &suite);
    assert!(!done.is_success && done.errors.contains("line 7: bm Qh5: illegal"), "{}", done.errors);
    assert!(
        done.output.starts_with("one              Ra8#         #1  solved\n")
            && done.output.ends_with("Solved 3 of 5\n"),
        "{}",
        done.output
    );
    let solved: Vec<_> = json(&run("analyse - --depth 4 --format json", &suite).output)
        .iter()
        .map(|line| line["solved"].as_bool())
        .collect();
    assert_eq!(solved, [Some(true), Some(false), Some(false), Some(true), None, None, Some(true)]);
}
