//! The engine through its public interface.

use std::time::Duration;

use lucena_chess::{Board, Color, Ending, Game, Piece, Position, Setup, Square};
use lucena_engine::{
    Bound, Canceller, Clock, Engine, Evaluation, Limits, Line, Monitor, Report, Signal, Value,
};

const MIDDLEGAME: &str = "r1bq1rk1/pp2ppbp/2np1np1/8/2P1P3/1NN2P2/PP4PP/R1BQKB1R w KQ - 0 9";

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for san in moves.split_whitespace() {
        game.play(game.position().parse_san(san).unwrap());
    }
    game
}

fn engine() -> Engine {
    Engine::new(4).unwrap()
}

fn best(engine: &mut Engine, game: &Game, depth: u32) -> (String, Value) {
    let line = &engine.search(game, &Limits::depth(depth), &mut ()).lines[0];
    (game.position().san(line.moves()[0]).to_string(), line.value())
}

/// White is the first engine.
fn play_out(mut game: Game, engines: &mut [Engine; 2], limits: &Limits) -> Ending {
    loop {
        if let Some(ending) = game.ending() {
            return ending;
        }
        let engine = &mut engines[game.position().turn().index()];
        game.play(engine.search(&game, limits, &mut ()).best_move().unwrap());
    }
}

#[test]
fn a_mate_comes_with_its_whole_line() {
    for (fen, moves) in [
        ("r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w", 2),
        ("r5rk/5p1p/5R2/4B3/8/8/7P/7K w", 3),
        ("Qk6/8/1K6/1R6/8/8/8/8 b", -2),
    ] {
        let mut engine = engine();
        let mut game = game(fen, "");
        let line = &engine.search(&game, &Limits::depth(16), &mut ()).lines[0];
        assert_eq!((line.value(), line.bound()), (Value::Mate(moves), Bound::Exact), "{fen}");
        line.moves().iter().for_each(|&mv| game.play(mv));
        assert!(game.position().is_checkmate());
    }
}

#[test]
fn a_winning_side_gives_up_material_to_mate() {
    for (fen, sacrifice, moves) in [
        ("1r5k/6pp/7N/3Q4/8/8/6K1/8 w", "Qg8+", 2),
        ("r5k1/5Npp/8/8/2Q5/8/6K1/8 w", "Nh6+", 3),
        ("kbK5/pp6/1P6/8/8/8/8/R6N w", "Ra6", 2),
    ] {
        assert_eq!(best(&mut engine(), &game(fen, ""), 14), (sacrifice.into(), Value::Mate(moves)));
    }
}

#[test]
fn a_losing_side_gives_up_its_last_piece_for_stalemate() {
    for (fen, sacrifice) in [
        ("8/8/8/8/8/4QK2/2r5/3k4 b", "Rc3"),
        ("3K4/2R5/4qk2/8/8/8/8/8 w", "Rc6"),
        ("8/8/8/8/8/p3QK2/P1r5/3k4 b", "Rc3"),
    ] {
        let found = best(&mut engine(), &game(fen, ""), 7);
        assert_eq!(found, (sacrifice.into(), Value::Centipawns(0)), "{fen}");
    }
}

#[test]
fn a_mate_once_found_is_carried_through_by_the_shallowest_search() {
    let mut engine = engine();
    let mut game = game("r5k1/5Npp/8/8/2Q5/8/6K1/8 w", "");
    assert_eq!(best(&mut engine, &game, 12).1, Value::Mate(3));
    while game.ending().is_none() {
        let line = &engine.search(&game, &Limits::depth(1), &mut ()).lines[0];
        assert!(matches!(line.value(), Value::Mate(_)), "{:?}", game.position());
        game.play(line.moves()[0]);
    }
}

#[test]
fn a_monitor_that_panics_does_not_leave_threads_searching() {
    let search = || {
        let mut engine = engine();
        engine.set_threads(2).unwrap();
        let mut watch = |report: &Report<'_>| assert!(report.lines[0].depth() < 12);
        engine.search(&Game::default(), &Limits::default(), &mut watch);
    };
    assert!(std::thread::spawn(search).join().is_err());
}

#[test]
fn a_mate_search_that_finds_none_leaves_the_score_alone() {
    let queen_up = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
    let [winner, loser] = ["", "e4"].map(|moves| best(&mut engine(), &game(queen_up, moves), 10).1);
    let (Value::Centipawns(lead), Value::Centipawns(deficit)) = (winner, -loser) else { panic!() };
    assert!(lead > 500 && lead.abs_diff(deficit) < 80, "{winner} against {loser}");
}

#[test]
fn a_mate_that_is_asked_for_is_found_even_in_zugzwang() {
    let mut limits = Limits::depth(12);
    limits.mate = Some(2);
    let game = game("kbK5/pp6/1P6/8/8/8/8/R7 w", "");
    assert_eq!(engine().search(&game, &limits, &mut ()).lines[0].value(), Value::Mate(2));
}

#[test]
fn searching_only_a_bad_move_teaches_nothing_false() {
    let fen = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq";
    let mut engine = engine();
    let later = game(fen, "Nf6+ gxf6");
    let mut limits = Limits::depth(12);
    let bad = later.position().parse_san("a3").unwrap();
    limits.moves.insert(later.position().legal_moves()).retain(|mv| mv == bad);
    engine.search(&later, &limits, &mut ());
    assert_eq!(best(&mut engine, &game(fen, ""), 10), ("Nf6+".into(), Value::Mate(2)));
}

#[test]
fn a_third_occurrence_is_a_draw_and_a_second_is_not() {
    let no_queen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
    let thrice = game(no_queen, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    assert_eq!(best(&mut engine(), &thrice, 8), ("Ng8".into(), Value::Centipawns(0)));
    let (_, value) = best(&mut engine(), &game(no_queen, "Nf3 Nf6 Ng1"), 8);
    assert!(matches!(value, Value::Centipawns(..-300)), "{value}");
}

#[test]
fn contempt_is_the_price_of_a_draw() {
    let about_to_repeat = game(&Position::start().fen().to_string(), "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    let plays_for_draw = |contempt| {
        let mut engine = engine();
        engine.settings.contempt = contempt;
        best(&mut engine, &about_to_repeat, 8).0 == "Ng8"
    };
    assert!(plays_for_draw(-100) && !plays_for_draw(100));
}

#[test]
fn several_lines_are_distinct_exact_and_in_order() {
    let mut engine = engine();
    let game = game(MIDDLEGAME, "");
    engine.settings.lines = 500;
    let lines = engine.search(&game, &Limits::depth(5), &mut ()).lines;
    assert_eq!(lines.len(), game.position().legal_moves().len());
    assert!(
        game.position()
            .legal_moves()
            .iter()
            .all(|mv| lines.iter().any(|line| line.moves()[0] == *mv))
    );
    assert!(lines.iter().all(|line| line.bound() == Bound::Exact && line.depth() == 5));
    let centipawns = |line: &Line| match line.value() {
        Value::Centipawns(centipawns) => centipawns,
        Value::Mate(moves) => moves.signum() * i32::MAX,
    };
    assert!(lines.iter().rev().map(centipawns).is_sorted());
}

#[test]
fn a_node_limit_is_kept_and_a_monitor_can_stop_the_search() {
    let mut engine = engine();
    let game = game(MIDDLEGAME, "");
    assert!((5000..5010).contains(&engine.search(&game, &Limits::nodes(5000), &mut ()).nodes));
    let mate_in_one = self::game("6k1/5ppp/8/8/8/8/8/R3K3 w", "");
    assert_eq!(
        engine.search(&mate_in_one, &Limits::nodes(1), &mut ()).lines[0].value(),
        Value::Mate(1)
    );
    let canceller = Canceller::new();
    let mut monitor = canceller.watching(|report| {
        if report.lines[0].depth() == 7 {
            canceller.cancel();
        }
    });
    assert_eq!(engine.search(&game, &Limits::default(), &mut monitor).lines[0].depth(), 7);
}

#[test]
fn a_closure_hears_of_every_iteration() {
    let mut depths = Vec::new();
    let mut watch = |report: &Report<'_>| depths.push(report.lines[0].depth());
    engine().search(&Game::default(), &Limits::depth(4), &mut watch);
    assert_eq!(depths, [1, 2, 3, 4]);
}

#[test]
fn a_hash_table_that_cannot_be_had_leaves_the_old_one() {
    let mut engine = engine();
    let game = game(MIDDLEGAME, "");
    let before = engine.search(&game, &Limits::depth(10), &mut ()).nodes;
    engine.new_game();
    assert!(engine.set_hash(1 << 30).is_err());
    assert_eq!(engine.search(&game, &Limits::depth(10), &mut ()).nodes, before);
}

#[test]
fn both_evaluations_mate_a_bare_king() {
    for evaluation in [Evaluation::default(), Evaluation::Classical] {
        for pieces in ["K5Q1", "K6R", "K4BB1", "K5BN"] {
            let mut engines = [engine(), engine()];
            engines[0].set_evaluation(evaluation.clone());
            let start = game(&format!("8/8/8/3k4/8/8/8/{pieces} w"), "");
            let ending = play_out(start, &mut engines, &Limits::nodes(100_000));
            assert_eq!(ending.winner(), Some(Color::White), "{pieces}: {ending}");
        }
    }
}

fn rated(elo: u32, seed: u64) -> Engine {
    let mut engine = engine();
    engine.settings.elo = Some(elo);
    engine.set_seed(seed);
    engine
}

#[test]
fn a_player_rated_1000_mates_with_a_rook() {
    for seed in 0..3 {
        let start = game("8/8/8/3k4/8/8/8/K6R w", "");
        let mut engines = [rated(1000, seed), engine()];
        let ending = play_out(start, &mut engines, &Limits::nodes(30_000));
        assert_eq!(ending.winner(), Some(Color::White), "{ending}");
    }
}

#[test]
fn a_player_rated_1200_beats_a_minor_piece_with_a_queen() {
    for fen in ["8/8/3kn3/8/8/8/8/Q3K3 w", "8/8/3kb3/8/8/8/8/Q3K3 w"] {
        let ending = play_out(game(fen, ""), &mut [rated(1200, 1), engine()], &Limits::depth(14));
        assert_eq!(ending.winner(), Some(lucena_chess::Color::White), "{fen}");
    }
}

#[test]
fn weak_players_answer_e4_as_people_do() {
    const USUAL: [&str; 10] = ["e5", "c5", "e6", "c6", "d5", "d6", "Nf6", "g6", "Nc6", "b6"];
    for elo in [900, 1200] {
        let mut player = rated(elo, 1);
        let game = game(&Position::start().fen().to_string(), "e4");
        let mut reply = |_| {
            player.new_game();
            best(&mut player, &game, 20).0
        };
        let replies: Vec<_> = (0..100).map(&mut reply).collect();
        let counts = USUAL.map(|usual| replies.iter().filter(|reply| *reply == usual).count());
        let kinds = counts.iter().filter(|&&count| count > 0).count();
        assert!(counts.iter().sum::<usize>() >= 90 && kinds >= 4, "{elo}: {counts:?}");
    }
}

#[test]
fn a_much_higher_rating_wins_and_a_low_one_varies() {
    let mut first_moves = Vec::new();
    for seed in 0..8 {
        let mut engines = [rated(800, seed), rated(2200, seed)];
        first_moves.push(best(&mut engines[0], &Game::default(), 99).0);
        let ending = play_out(Game::default(), &mut engines, &Limits::default());
        assert_eq!(ending.winner(), Some(Color::Black), "{ending}");
    }
    first_moves.sort();
    first_moves.dedup();
    assert!(first_moves.len() >= 3, "{first_moves:?}");
}

#[test]
fn helpers_stay_out_of_a_time_scramble() {
    /// Keeps the clock from running, so that the depth alone ends the search.
    struct Pondering;
    impl Monitor for Pondering {
        fn signal(&mut self) -> Signal {
            Signal::Ponder
        }
    }
    let nodes = |threads, milliseconds| {
        let mut engine = engine();
        let mut limits = Limits::depth(14);
        limits.clock = Some(Clock::new(Duration::from_millis(milliseconds), Duration::ZERO));
        engine.set_threads(threads).unwrap();
        engine.search(&game(MIDDLEGAME, ""), &limits, &mut Pondering).nodes
    };
    assert_eq!(nodes(2, 99), nodes(1, 99));
    assert_ne!(nodes(2, 100), nodes(1, 100));
}

#[test]
fn the_lucena_position_is_won_and_philidor_s_is_held() {
    for (fen, winner) in
        [("1K1k4/1P6/8/8/8/8/r7/2R5 w", Some(Color::White)), ("4k3/7R/r7/3KP3/8/8/8/8 b", None)]
    {
        let ending = play_out(game(fen, ""), &mut [engine(), engine()], &Limits::nodes(30_000));
        assert_eq!(ending.winner(), winner, "{fen}: {ending}");
    }
}

#[test]
fn a_null_move_does_not_hide_zugzwang() {
    let game = game("8/8/1p6/p7/kq1Q4/8/K7/8 w", "");
    let value = engine().search(&game, &Limits::nodes(1_000_000), &mut ()).lines[0].value();
    assert!(matches!(value, Value::Mate(1..) | Value::Centipawns(300..)), "{value}");
}

/// Nodes at small depths are too few to compare, so each iteration is allowed a fixed number more.
#[test]
fn no_iteration_in_an_ending_takes_over_twenty_times_all_before_it() {
    let mut random = fastrand::Rng::with_seed(1);
    for pieces in
        ["KBPk", "KBPPk", "KRk", "KBNk", "KNNk", "KQkp", "KRkb", "KRPkr", "KPPkp", "KBPkb"]
    {
        let position = loop {
            let mut setup = Setup::new(Board::EMPTY, Color::White);
            for piece in pieces.chars().filter_map(Piece::from_letter) {
                setup.board.set(Square::from_index(random.usize(..64)), piece);
            }
            setup.halfmove_clock = [0, 60, 80][random.usize(..3)];
            if let Ok(position) = Position::try_from(setup) {
                break position;
            }
        };
        let mut before = 0;
        let mut limits = Limits::nodes(1_500_000);
        limits.depth = Some(30);
        let mut watch = |report: &Report<'_>| {
            assert!(
                report.nodes - before <= 20 * before + 20_000,
                "{before}, then {}\n{position}",
                report.nodes
            );
            before = report.nodes;
        };
        engine().search(&Game::new(position), &limits, &mut watch);
    }
}
