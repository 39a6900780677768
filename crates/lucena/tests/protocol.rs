//! Commands, their order and their timing.

mod host;

use std::io::Write;

use host::{Host, MATE_IN_ONE, MIDDLEGAME, after, lucena, piped};
use lucena_chess::Position;

#[test]
fn a_pipe_gets_the_board_scored_lines_and_a_real_move() {
    let text = piped("uci\nposition startpos moves e2e4 e7e5\ndisp\ngo\nquit\n");
    assert!(
        text.starts_with("id name Lucena") && text.contains("uciok\n8 r n b q k b n r   White")
    );
    assert!(text.contains("\ninfo depth 4 seldepth "), "{text}");
    assert_eq!(after(&text, " pv "), after(&text, "bestmove"));
}

#[test]
fn an_info_line_has_its_fields_in_order() {
    let text = piped("setoption name UCI_ShowWDL value true\ngo depth 1\n");
    let line = text.lines().next().unwrap().split(" pv ").next().unwrap();
    let shape: Vec<_> =
        line.split(' ').map(|word| word.parse::<i64>().map_or(word, |_| "N")).collect();
    let expected = "info depth N seldepth N multipv N score cp N wdl N N N nodes N nps N hashfull N tbhits N time N";
    assert_eq!(shape.join(" "), expected);
}

#[test]
fn untidy_input_reads_like_tidy() {
    let mut input = b"xboard\r\n\r\n\xff\xfe\nstop\nponderhit\n\xef\xbb\xbf".to_vec();
    input.extend(b" position\tstartpos  moves f2f3 e7e5\tg2g4 \r\ngo  depth\t3");
    let text = piped(input);
    assert!(text.starts_with("info depth 1 ") && text.ends_with("bestmove d8h4\n"), "{text}");
}

#[test]
fn a_refused_position_is_never_replaced_by_the_one_before() {
    let too_long = format!("startpos{}", " ".repeat(1 << 20));
    for (position, cause) in [
        ("fen 8/8/8/8/8/8/8/K7 w", "bad FEN: Black has 0 kings"),
        ("startpos moves e2e4 e2e4", "move 2 of the list, 'e2e4': illegal in this position"),
        ("startpos e2e4", "a position is"),
        ("", "a position is"),
        (&format!("{too_long} moves e2e4"), "a line is longer than the limit of 1048576 bytes"),
    ] {
        let text = piped(format!(
            "position {position}\ngo depth 1\nposition fen {MATE_IN_ONE}\ngo depth 1\n"
        ));
        assert!(text.starts_with(&format!("info string ERROR {cause}")), "{text}");
        assert_eq!(text.lines().nth(1), Some("bestmove (none)"));
        assert_eq!(after(&text, "bestmove"), "a1a8");
    }
}

#[test]
fn a_line_of_the_greatest_length_is_read_whole() {
    let moves = "position startpos moves f2f3 e7e5";
    let padding = " ".repeat((1 << 20) - moves.len() - "g2g4".len());
    assert_eq!(after(&piped(format!("{moves}{padding}g2g4\r\ngo depth 1\n")), "bestmove"), "d8h4");
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    for (fen, score) in [("R5k1/5ppp/8/8/8/8/8/4K3 b", "mate 0"), ("7k/8/5KQ1/8/8/8/8/8 b", "cp 0")]
    {
        let expected = format!("info depth 0 score {score}\nbestmove (none)\n");
        assert_eq!(piped(format!("position fen {fen}\ngo depth 3\n")), expected);
    }
}

#[test]
fn any_limits_end_in_one_legal_move() {
    let position: Position = MIDDLEGAME.parse().unwrap();
    for limits in [
        "wtime 100",
        "btime 100",
        "wtime -170671 btime 0 winc 99999",
        "wtime 50.5 movestogo 0",
        "wtime 99999999999999999999999 winc 99999999999999999999999 movestogo 99999999999 depth 2",
        "movetime 0",
        "nodes 0",
        "depth -1",
        "depth",
        "movetime soon",
        "searchmoves e2e5 junk a2a3 depth 2",
        "searchmoves depth 2",
        "mate 1 nodes 2000",
    ] {
        let text = piped(format!("position fen {MIDDLEGAME}\ngo {limits}\n"));
        assert_eq!(text.matches("bestmove").count(), 1, "{limits}");
        assert!(position.parse_uci(after(&text, "bestmove")).is_ok(), "{limits}: {text}");
        assert_eq!(after(&text, " pv "), after(&text, "bestmove"), "{limits}");
    }
}

#[test]
fn searchmoves_ends_at_the_next_keyword() {
    let text = piped("go searchmoves h2h5 g2g4 depth 4\n");
    assert_eq!((after(&text, "info depth"), after(&text, "bestmove")), ("4", "g2g4"));
}

#[test]
fn the_move_is_held_until_the_host_releases_it() {
    for (position, go, release, expected) in [
        (MATE_IN_ONE, "go infinite depth 2", "stop", "a1a8"),
        (MATE_IN_ONE, "go ponder wtime 100 btime 100", "ponderhit", "a1a8"),
        (MATE_IN_ONE, "go ponder depth 2", "stop", "a1a8"),
        ("7k/8/5KQ1/8/8/8/8/8 b", "go", "stop", "(none)"),
    ] {
        let mut host = Host::start();
        host.send(&format!("position fen {position}\n{go}\nisready"));
        let early = host.read_until("readyok") + &host.listen();
        assert!(!early.contains("bestmove"), "{go}");
        host.send(release);
        assert_eq!(after(&host.read_until("bestmove"), "bestmove"), expected);
    }
}

#[test]
fn commands_wait_their_turn_but_never_hide_isready_or_stop() {
    let mut host = Host::start();
    host.send("go infinite");
    host.read_until("info depth 5");
    host.send(&format!("position fen {MATE_IN_ONE}\nsetoption name Hash value 2\nisready"));
    assert!(!host.read_until("readyok").contains("bestmove"));
    host.send("stop\nisready\ngo depth 3");
    assert!(host.read_until("readyok").contains("bestmove"));
    assert!(host.read_until("bestmove").contains("info depth 3 "), "the stop reached a later go");
}

#[test]
fn the_end_of_input_finishes_finite_searches_and_stops_the_rest() {
    let text = piped("go depth 9\ngo infinite\ngo ponder wtime 999999 btime 999999\ngo depth 10\n");
    assert_eq!(text.matches("bestmove").count(), 4);
    assert_eq!(after(text.split("bestmove").next().unwrap(), "info depth"), "9");
    assert_eq!(after(&text, "info depth"), "10");
}

#[test]
fn quit_ends_the_process_in_any_state() {
    for command in
        ["go infinite", "go ponder", "go depth 200", "go perft 12", "genfens 9999999 seed 1"]
    {
        let mut host = Host::start();
        host.send(&format!("{command}\nquit"));
        assert!(host.ends_well(), "{command}");
    }
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let mut child = lucena().spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_new_game_repeats_a_search_exactly() {
    let text = piped(format!("ucinewgame\nposition fen {MIDDLEGAME}\ngo depth 9\n").repeat(2));
    let runs: Vec<_> = text.split("bestmove").take(2).map(|run| after(run, "nodes")).collect();
    assert_eq!(runs[0], runs[1]);
}

#[test]
fn unknown_words_are_skipped() {
    assert_eq!(piped("joho isready\ndebug go\nregister name d\nwhat\n"), "readyok\n");
}

#[test]
fn genfens_obeys_stop() {
    let mut host = Host::start();
    host.send("genfens 1000000000 seed 1 book None");
    host.read_until("info string genfens");
    host.send("stop\nisready");
    assert!(host.read_until("readyok").lines().count() < 1000);
}

#[test]
fn a_full_queue_ends_an_endless_search_and_drops_nothing() {
    let mut host = Host::start();
    let long = format!("setoption name {}\n", "x".repeat(1_000_000));
    host.send(&format!("go infinite\n{}uci", long.repeat(20)));
    let text = host.read_until("uciok");
    assert_eq!([text.matches("bestmove").count(), text.matches("ERROR").count()], [1, 20]);
}
