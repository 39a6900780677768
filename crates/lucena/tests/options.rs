//! Each option, set well and badly.

mod host;

use std::fs;

use host::{MATE_IN_ONE, after, piped};

fn with(options: &[&str], commands: &str) -> String {
    let lines = options
        .iter()
        .map(|option| format!("setoption name {}\n", option.replacen('=', " value ", 1)));
    piped(lines.collect::<Vec<_>>().concat() + commands + "\n")
}

/// Tells searches apart.
fn nodes(options: &[&str]) -> String {
    after(&with(options, "go depth 8"), "nodes").into()
}

#[test]
fn every_option_takes_its_default_and_is_documented() {
    let manual = include_str!("../../../docs/uci.md");
    let listing = piped("uci\n");
    let mut defaults = Vec::new();
    for option in listing.lines().filter_map(|line| line.strip_prefix("option name ")) {
        let (name, kind) = option.split_once(" type ").unwrap();
        let is_search_parameter = name.starts_with(char::is_lowercase);
        assert!(is_search_parameter || manual.contains(&format!("`{name}`")), "{name}");
        let default = kind.split(' ').nth(2);
        defaults.extend(default.map(|value| format!("{}={value}", name.to_uppercase())));
    }
    let defaults: Vec<_> = defaults.iter().map(String::as_str).collect();
    assert_eq!(with(&defaults, "isready"), "readyok\n");
    assert_eq!(nodes(&defaults), nodes(&[]));
}

#[test]
fn a_bad_name_or_value_gives_an_error_and_changes_nothing() {
    for (option, cause) in [
        ("Save Hash", "Save Hash: set HashFile first"),
        ("Colour=red", "there is no option 'Colour'"),
        ("MultiPV=all", "MultiPV: 'all' is not a number"),
        ("Threads", "Threads: '' is not a number"),
        ("Hash=33554432", "Hash: not enough free memory"),
        ("UCI_LimitStrength=yes", "UCI_LimitStrength: 'yes' is not false or true"),
        ("Evaluation=Psychic", "Evaluation: 'Psychic' is not Neural or Classical"),
        ("EvalFile=no such file", "EvalFile: cannot use 'no such file': "),
        ("EvalFile=Cargo.toml", "EvalFile: cannot use 'Cargo.toml': not a Lucena network"),
        ("BookFile=src", "BookFile: cannot use 'src': "),
    ] {
        let text = with(&[option], "go depth 8");
        assert!(text.starts_with(&format!("info string ERROR {cause}")), "{text}");
        assert_eq!(after(&text, "nodes"), nodes(&[]), "{option}");
    }
}

#[test]
fn a_number_out_of_range_is_brought_into_range() {
    let text = with(&["UCI_Elo=3190", "MultiPV=99999999999"], "go depth 1");
    assert!(
        text.starts_with("info string WARNING UCI_Elo goes from 600 to 3000, so it is set to 3000")
    );
    assert_eq!(after(&text, "multipv"), "20");
    assert_eq!(after(&with(&["MultiPV=2.0"], "go depth 1"), "multipv"), "2");

    let text = with(&["UCI_LimitStrength=true", "UCI_Elo=3190"], "go depth 60");
    assert!(after(&text, "nodes").parse::<u64>().unwrap() > 10_000, "{text}");
}

#[test]
fn options_of_stockfish_are_accepted() {
    let harmless = ["Debug Log File=", "Slow Mover=80", "Min Split Depth=0", "nodestime=0"];
    assert_eq!(with(&harmless, "isready"), "readyok\n");
    assert!(with(&["nodestime=600"], "").starts_with("info string WARNING nodestime "));
}

#[test]
fn the_configuration_of_lichess_bot_is_accepted() {
    let options =
        ["Move Overhead=100", "Threads=4", "Hash=512", "SyzygyPath=./syzygy/", "UCI_ShowWDL=true"];
    let text = with(&options, &format!("position fen {MATE_IN_ONE}\ngo movetime 50"));
    assert!(
        text.starts_with("info string WARNING cannot use ./syzygy/") && !text.contains("ERROR")
    );
    assert!(
        text.contains("score mate 1 wdl 1000 0 0 ") && text.ends_with("bestmove a1a8\n"),
        "{text}"
    );
}

#[test]
fn the_evaluation_can_be_chosen_and_loaded() {
    let shipped = "EvalFile=../lucena-engine/networks/default.lnn";
    assert_ne!(nodes(&["Evaluation=Classical"]), nodes(&[]));
    assert_eq!(nodes(&["Evaluation=Classical", shipped]), nodes(&["Evaluation=Classical"]));
    assert_eq!(nodes(&["Evaluation=Classical", shipped, "Evaluation=Neural"]), nodes(&[]));
}

#[test]
fn chess960_decides_only_how_castling_is_written() {
    let commands = "position fen 8/8/8/4R3/R7/5kp1/8/4K2R w K\ngo depth 3";
    assert_eq!(after(&with(&[], commands), "bestmove"), "e1g1");
    assert_eq!(after(&with(&["UCI_Chess960=true"], commands), "bestmove"), "e1h1");
}

#[test]
fn a_limited_engine_stops_by_itself_and_shows_one_line() {
    for options in [&["Skill Level=3"][..], &["UCI_Elo=900", "UCI_LimitStrength=true"]] {
        let text = with(options, "go depth 60");
        assert!(
            after(&text, "nodes").parse::<u64>().unwrap() < 2000 && !text.contains("multipv 2")
        );
    }
    assert_eq!(nodes(&["UCI_Elo=900"]), nodes(&[]), "a rating alone limits nothing");
}

#[test]
fn a_book_is_used_in_games_and_never_in_analysis() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my book.bin");
    let g4_at_the_start = 0x463b_9618_1691_fc9c_039e_0001_0000_0000_u128;
    fs::write(&file, g4_at_the_start.to_be_bytes()).unwrap();
    let book = format!("BookFile={}", file.display());
    assert_eq!(with(&[&book], "book"), "info string book g2g4:1\n");

    let plays_g4 = |options: &[&str], go| {
        let text = with(&[&[book.as_str()], options].concat(), go);
        assert!(text.contains("multipv 1 score cp "), "every move has a score");
        after(&text, "bestmove") == "g2g4"
    };
    assert!(plays_g4(&["OwnBook=true"], "go wtime 1000"));
    assert!(!plays_g4(&[], "go depth 4"));
    assert!(!plays_g4(&["OwnBook=true"], "go infinite"));
    assert!(!plays_g4(&["OwnBook=true", "MultiPV=2"], "go depth 4"));
    assert!(!plays_g4(&["OwnBook=true", "UCI_AnalyseMode=true"], "go depth 4"));
}

#[test]
fn a_folder_of_tables_is_read_again_only_if_it_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = host::Host::start();
    let mut set = || {
        host.send(&format!("setoption name SyzygyPath value {}\nisready", folder.path().display()));
        host.read_until("readyok")
    };
    assert!(set().contains("0 files"));
    assert_eq!(set(), "readyok\n");
    std::fs::write(folder.path().join("KQvK.rtbw"), "half a download").unwrap();
    assert!(set().contains("KQvK.rtbw"));
}
