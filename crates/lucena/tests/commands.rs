//! The subcommands, and the commands that Lucena adds to UCI.

mod host;

use std::{collections::BTreeSet, fs};

use host::{MATE_IN_ONE, after, lucena, piped};
use lucena_chess::Position;
use lucena_engine::{Engine, Network};

/// What the program prints, or its complaint.
fn run(arguments: &[&str]) -> Result<String, String> {
    let output = lucena().args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn perft_counts_each_move_and_the_total() {
    let text = run(&["perft", "3"]).unwrap();
    assert!(text.contains("e2e4: 600\n") && text.ends_with("\nNodes searched: 8902\n"));
    assert_eq!(piped("go perft 3\nquit\n"), text + "\n");
    let words: Vec<_> = ["perft", "1"].into_iter().chain(MATE_IN_ONE.split(' ')).collect();
    assert_eq!(after(&run(&words).unwrap(), "searched:"), "15");
    assert!(run(&["perft", "1", "8/8 w"]).unwrap_err().contains("the board has 2 ranks"));
    assert!(piped("go perft 999\n").contains("ERROR perft goes to depth 64"));
}

#[test]
fn bench_ends_with_a_count_that_repeats() {
    let [first, second] = [(); 2].map(|()| {
        let text = run(&["bench", "5"]).unwrap();
        let last: Vec<_> = text.lines().last().unwrap().split(' ').collect();
        let [nodes, "nodes", speed, "nps"] = last[..] else { panic!("{last:?}") };
        assert!(speed.parse::<u64>().is_ok());
        nodes.parse::<u64>().unwrap()
    });
    assert!(first == second && first > 1000);
}

#[test]
fn eval_shows_terms_pieces_and_both_scores() {
    let text = piped("position fen 4k3/pp6/8/8/8/8/PP6/R3K3 b\neval\n");
    let number = |label| after(&text, label).parse::<f64>().unwrap();
    assert!(number("\nclassical") > 3.0 && number("\nneural") > 3.0 && number("\nmaterial") > 5.0);
    assert!(number(" R+") > 3.0, "{text}");
}

#[test]
fn genfens_depends_only_on_its_arguments() {
    let fens = |command: &str| {
        let text = run(&[command, "quit"]).unwrap();
        let read = |line: &str| line.strip_prefix("info string genfens ").unwrap().parse().unwrap();
        text.lines().map(read).collect::<Vec<Position>>()
    };
    let first = fens("genfens 8 seed 18446744073709551615 book None");
    assert_eq!(first.iter().map(Position::hash).collect::<BTreeSet<_>>().len(), 8);
    assert_eq!(first, fens("genfens 8 seed 18446744073709551615 book None "));
    assert_ne!(first, fens("genfens 8 seed 1 book None"));

    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.epd");
    fs::write(&book, "\u{feff}4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - id \"x\";\r\n\r\n").unwrap();
    let from_book = fens(&format!("genfens 3 seed 1 book {}", book.display()));
    assert!(
        from_book.len() == 3
            && from_book.iter().all(|position| position.board().occupied().count() <= 10)
    );

    // The larger books are read in pieces.
    let fen = "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -";
    let game = format!("[Event \"?\"]\n[FEN \"{fen}\"]\n\n1. a3 a6\n2. b3 *\n\n");
    for (name, text) in [
        ("a b.pgn", game.clone()),
        ("large.pgn", game.repeat(60_000)),
        ("large.epd", format!("{fen}\r").repeat(130_000)),
    ] {
        let book = folder.path().join(name);
        fs::write(&book, text).unwrap();
        let found = fens(&format!("genfens 3 seed 1 book {}", book.display()));
        assert!(
            found.len() == 3
                && found.iter().all(|position| position.board().occupied().count() <= 10),
            "{name}"
        );
    }
}

#[test]
fn the_version_names_the_instruction_set_and_the_network() {
    let text = run(&["--version"]).unwrap();
    let network = Network::built_in().id();
    assert!(text.ends_with(&format!("({}, network {network})\n", Engine::instruction_set())));
}

#[test]
fn the_manual_and_the_completions_know_the_options_of_subcommands() {
    let manual = run(&["man"]).unwrap();
    assert!(manual.contains(".TH lucena 1") && manual.contains(".SH REVIEW"));
    assert!(manual.contains(r"\-\-shard"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&["completions", shell]).unwrap().contains("shard"), "{shell}");
    }
}

#[test]
fn a_mistyped_subcommand_is_refused() {
    assert!(run(&["bnech"]).unwrap_err().contains("bench"));
}

#[cfg(feature = "tune")]
#[test]
fn every_spsa_parameter_is_an_option_that_counts() {
    let input = run(&["spsa"]).unwrap();
    let listing = piped("uci\n");
    for fields in input.lines().map(|line| line.split(", ").collect::<Vec<_>>()) {
        let [name, "int", value, least, most, _, _] = fields[..] else { panic!("{fields:?}") };
        assert!(
            listing.contains(&format!("{name} type spin default {value} min {least} max {most}"))
        );
    }
    let changed = piped("setoption name lmr_base value 0\ngo depth 8\n");
    assert_ne!(after(&changed, "nodes"), after(&piped("go depth 8\n"), "nodes"));
}
