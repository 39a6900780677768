//! What scripts that were written for Stockfish read. `checks/test_stockfish_wrapper.py` runs two.

mod host;

use host::{MATE_IN_ONE, after, piped};

#[test]
fn d_has_the_layout_of_stockfish() {
    let text = piped("position fen 4k3/8/8/8/8/8/4r3/4K2R w K - 0 1\nd\n");
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(
        lines[..3],
        ["", " +---+---+---+---+---+---+---+---+", " |   |   |   |   | k |   |   |   | 8"]
    );
    assert_eq!(
        lines[18..21],
        ["   a   b   c   d   e   f   g   h", "", "Fen: 4k3/8/8/8/8/8/4r3/4K2R w K - 0 1"]
    );
    assert_eq!(after(&text, "Key:").len(), 16);
    assert_eq!(lines[22..], ["Checkers: e2 "]);
}

#[test]
fn d_names_castling_rooks_by_their_files_in_chess960() {
    let setup =
        "setoption name UCI_Chess960 value true\nposition fen r3k2r/8/8/8/8/8/8/R3K2R w KQq";
    assert_eq!(after(&piped(format!("{setup}\nd\n")), " w "), "HAa");
}

#[test]
fn eval_ends_with_the_score_in_use() {
    let text =
        piped("setoption name Evaluation value Classical\nposition startpos moves e2e4\neval\n");
    assert_eq!(after(&text, "Final evaluation"), after(&text, "\nclassical"));
    assert!(text.ends_with(" (white side)\n\n"));
    let text = piped("position startpos moves e2e4 f7f5 d1h5\neval\n");
    assert!(text.ends_with("\nFinal evaluation: none (in check)\n"));
}

#[test]
fn every_answer_ends_as_expected_after_a_refused_position() {
    let text = piped("position startpos moves e2e4 e2e4\nd\neval\ngo perft 1\n");
    assert_eq!(text.matches("info string ERROR").count(), 4);
    assert_eq!(after(&text, "Fen:"), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
    assert!(text.contains("Final evaluation: none") && text.ends_with("Nodes searched: 0\n\n"));
    assert_eq!(after(&piped("position fen K7/8/8/8/8/8/8/8 w\nd\n"), "Fen:"), "8/8/8/8/8/8/8/8");
}

#[test]
fn searchmoves_with_no_legal_move_gives_none() {
    assert_eq!(after(&piped("go depth 1 searchmoves e2e5\n"), "bestmove"), "(none)");
}

#[test]
fn flip_swaps_the_colours() {
    let text = piped("position r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9\nflip\nd\n");
    assert!(text.contains("Fen: 4k2r/8/8/8/3Pp3/8/8/R3K3 b Qk d3 0 9\n"), "{text}");
}

#[test]
fn bench_takes_the_arguments_of_stockfish() {
    let text = piped(format!("position fen {MATE_IN_ONE}\nbench 1 1 1 current perft\n"));
    assert_eq!(after(&text, "Nodes searched  :"), "15");
    let text = piped("bench 1 2 200 default nodes mixed\n");
    assert!(text.lines().last().unwrap().starts_with("Nodes/second    : "));
    assert!(piped("bench 1 1 1 missing.fen\n").contains("ERROR cannot use 'missing.fen'"));
}
