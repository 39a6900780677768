//! `play`, with its input from a pipe.

mod host;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::Child,
};

use host::{MATE_IN_ONE, lucena};

fn start(folder: &Path, arguments: &[&str], input: &str) -> Child {
    let mut command = lucena();
    command
        .current_dir(folder)
        .env("LUCENA_GAMES", folder.join("games"))
        .env_remove("CLICOLOR_FORCE");
    let mut child = command.arg("play").args(arguments).spawn().unwrap();
    let _ = child.stdin.as_mut().unwrap().write_all(input.as_bytes());
    child
}

/// All that is printed, complaints last.
fn play(folder: &Path, arguments: &[&str], input: &str) -> String {
    let output = start(folder, arguments, input).wait_with_output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn saved(folder: &Path, number: u32) -> String {
    fs::read_to_string(folder.join(format!("games/{number}.pgn"))).unwrap()
}

#[test]
fn advice_leads_to_a_win_and_a_review() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        play(folder.path(), &["--fen", MATE_IN_ONE], "why\nhint\nwhy ra7\nRh9\nRb2\nra8\ny\n");
    let expected = [
        "8  .  .  .  .  .  .  k  .\n",
        "You have not moved yet",
        "Try Ra8#.",
        "misses a back-rank mate in 1",
        "'Rh9' is not a move",
        "Rb2 is illegal in this position. Rook moves: ",
        "1-0: White wins by checkmate.",
        "White: accuracy 100%",
    ];
    expected.iter().fold(&text[..], |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part} in {text}")).1
    });
    assert!(!text.contains('\x1b') && saved(folder.path(), 1).ends_with("1. Ra8# 1-0\n\n"));
}

#[test]
fn a_blunder_brings_its_reason_and_the_offer_of_a_takeback() {
    let folder = tempfile::tempdir().unwrap();
    let fen = "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/3P4/PPP2PPP/RNBQKBNR w KQkq - 1 3";
    let answer = |options: &[&str], moves| {
        play(folder.path(), &[&["--elo", "3000", "--fen", fen], options].concat(), moves)
    };
    let text = answer(&[], "Qh5\nundo\nquit\n");
    assert!(text.contains("That was a blunder. Qh5??") && text.contains("Type undo"), "{text}");
    assert!(
        text.contains("queen")
            && text.rsplit("Type undo").next().unwrap().contains("R  N  B  Q  K"),
        "{text}"
    );
    assert!(!answer(&[], "Nf3\nquit\n").contains("blunder"));
    assert!(!answer(&["--no-coach"], "Qh5\nquit\n").contains("blunder"));
}

#[test]
fn moves_can_be_taken_back_and_the_game_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let text = play(folder.path(), &["--elo", "600"], "undo\ne4\nundo\nflip\nd4\nresign\nn\n");
    assert!(
        text.contains("no move to take back")
            && text.contains("h  g  f  e")
            && text.contains("0-1: White resigns."),
        "{text}"
    );
    assert!(
        ["[BlackElo \"600\"]", "\n\n1. d4 "]
            .iter()
            .all(|part| saved(folder.path(), 1).contains(part))
            && !text.contains("accuracy")
    );
}

#[test]
fn a_killed_game_resumes_as_it_was_and_a_new_one_leaves_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["--color", "black", "--elo", "900", "--clock", "5+3", "--chess960", "0"];
    let mut child = start(folder.path(), &arguments, "h6\nhelp\n");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("hint")));
    child.kill().and_then(|()| child.wait()).unwrap();
    let before = saved(folder.path(), 1);
    assert!(before.contains("[Variant \"Chess960\"]") && before.contains(" h6 2. "), "{before}");

    play(folder.path(), &["--fen", MATE_IN_ONE], "Ra8\nn\n");
    assert_eq!(saved(folder.path(), 1), before);
    let text = play(folder.path(), &["--resume"], "resign\nn\n");
    assert!(text.starts_with("You are Black against Lucena, rated 900."), "{text}");
    assert!(
        saved(folder.path(), 1).contains("[TimeControl \"300+3\"]")
            && saved(folder.path(), 1).ends_with(" 1-0\n\n")
    );
    assert!(play(folder.path(), &["--resume"], "").contains("there is no unfinished game"));
}

#[test]
fn a_game_in_play_cannot_be_resumed_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [["--elo", "600"], ["--elo=600", "--resume"]] {
        let mut first = start(folder.path(), &arguments, "e4\nhelp\n");
        let mut lines = BufReader::new(first.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("hint")));
        assert!(play(folder.path(), &["--resume"], "resign\nn\n").contains("played elsewhere"));
        first.kill().and_then(|()| first.wait()).unwrap();
    }
}

#[test]
fn a_game_saved_with_its_tags_in_another_order_goes_on_in_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let roster = "[Event \"Casual game\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"-\"]\n\
                  [White \"You\"]\n[Black \"Lucena\"]\n[Result \"*\"]\n";
    let rest = "[BlackElo \"600\"]\n[SetUp \"1\"]\n[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n";
    fs::create_dir(folder.path().join("games")).unwrap();
    fs::write(folder.path().join("games/1.pgn"), format!("{roster}{rest}\n1. Kd1 Kh8 *\n\n"))
        .unwrap();
    play(folder.path(), &["--resume"], "Ra8\nn\n");
    assert!(saved(folder.path(), 1).ends_with("1. Kd1 Kh8 2. Ra8# 1-0\n\n"));
}

#[test]
fn a_game_has_the_date_and_time_of_its_start_also_when_resumed() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), &["--elo", "600"], "e4\n");
    let start = || {
        let text = saved(folder.path(), 1);
        let record =
            lucena_pgn::Games::new(text.as_bytes()).unwrap().next().unwrap().unwrap().unwrap();
        (record.date().unwrap(), record.start_time().unwrap(), record.moves().count())
    };
    let (date, time, _) = start();
    play(folder.path(), &["--resume"], "a3\n");
    assert!(date.year() >= 2025);
    assert_eq!(start(), (date, time, 4));
}

#[test]
fn save_replaces_no_file_but_its_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.pgn"), "precious").unwrap();
    let text = play(folder.path(), &[], "save\nsave my game.pgn\ne4\nsave my game.pgn\n");
    assert!(
        text.contains("game.pgn exists already") && text.contains("lucena play --resume"),
        "{text}"
    );
    assert_eq!(fs::read_to_string(folder.path().join("game.pgn")).unwrap(), "precious");
    assert!(play(folder.path(), &["--resume", "my game.pgn"], "").contains("4  .  .  .  .  P"));
}

#[test]
fn resuming_never_rewrites_what_a_person_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = "1. e4 {my note} e5 *\n\n1. d4 *\n";
    fs::create_dir(folder.path().join("games")).unwrap();
    fs::write(folder.path().join("games/7.pgn"), theirs).unwrap();
    play(folder.path(), &["--resume"], "Nf3\n");
    assert!(
        saved(folder.path(), 7) == theirs && saved(folder.path(), 8).contains("1. e4 e5 2. Nf3 ")
    );
}

#[test]
fn a_flag_falls() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = start(folder.path(), &["--clock", "0.001"], "");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("a  b  c")));
    std::thread::sleep(std::time::Duration::from_millis(500));
    child.stdin.take().unwrap().write_all(b"e4\n").unwrap();
    assert!(lines.any(|line| line.contains("0-1: White has run out of time.")));
    assert!(child.wait().unwrap().success());
}
