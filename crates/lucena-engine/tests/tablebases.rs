//! Syzygy tables. Most tests need those for three and four pieces, in the folder `LUCENA_SYZYGY`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    time::Duration,
};

use lucena_chess::{Board, Color, Game, Kind, Piece, Position, Setup, Square};
use lucena_engine::{Clock, Engine, Limits, Line, Tablebases, Value};

fn folder() -> PathBuf {
    env::var_os("LUCENA_SYZYGY").expect("LUCENA_SYZYGY should name a folder of tables").into()
}

fn engine_with(folder: &Path) -> Engine {
    let (tablebases, errors) = Tablebases::open([folder]);
    assert!(errors.is_empty(), "{errors:?}");
    let mut engine = Engine::new(1).unwrap();
    engine.settings.tablebases = Some(tablebases);
    engine
}

/// The best line's value, and the hits.
fn search(engine: &mut Engine, fen: &str, depth: u32) -> (Value, u64) {
    engine.new_game();
    let report = engine.search(&Game::new(fen.parse().unwrap()), &Limits::depth(depth), &mut ());
    (report.lines[0].value(), report.tablebase_hits)
}

fn random_ending(random: &mut fastrand::Rng) -> Position {
    loop {
        let mut setup = Setup::new(Board::EMPTY, Color::White);
        let mut random_piece =
            || Piece::new(Color::ALL[random.usize(..2)], Kind::ALL[random.usize(..5)]);
        let [white, black] = Color::ALL.map(|side| Piece::new(side, Kind::King));
        for piece in [random_piece(), random_piece(), white, black] {
            setup.board.set(Square::from_index(random.usize(..64)), piece);
        }
        if let Some(position) =
            Position::try_from(setup).ok().filter(|position| !position.legal_moves().is_empty())
        {
            return position;
        }
    }
}

#[test]
fn what_is_not_a_table_is_named_and_left_out() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KQvK.rtbw"), "<html>Not found</html>").unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [0x71, 0xe8, 0x23, 0x5d, 0]).unwrap();
    fs::write(folder.path().join("checksums.txt"), "").unwrap();
    let (tablebases, errors) = Tablebases::open([folder.path(), &folder.path().join("missing")]);
    let messages: Vec<_> = errors.iter().map(ToString::to_string).collect();
    let causes = ["KQvK.rtbw: not a Syzygy table", "KRvK.rtbw: it is cut short", "missing: "];
    assert_eq!((tablebases.files(), messages.len()), (0, 3));
    assert!(messages.iter().zip(causes).all(|(text, cause)| text.contains(cause)), "{messages:?}");
}

#[test]
#[ignore = "needs tables"]
fn games_at_depth_one_end_as_the_tables_said() {
    let mut engine = engine_with(&folder());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut game = Game::new(random_ending(&mut random));
        let start = *game.position();
        let limits = Limits::depth(1);
        let foretold = match engine.search(&game, &limits, &mut ()).lines[0].value() {
            Value::Centipawns(0) => None,
            Value::Centipawns(19_000..) | Value::Mate(1..) => Some(Color::White),
            Value::Centipawns(..-19_000) | Value::Mate(_) => Some(Color::Black),
            value @ Value::Centipawns(_) => panic!("{value} is no verdict on\n{start}"),
        };
        while game.ending().is_none() {
            game.play(engine.search(&game, &limits, &mut ()).best_move().unwrap());
        }
        assert_eq!(game.ending().unwrap().winner(), foretold, "\n{start}");
    }
}

#[test]
#[ignore = "needs tables"]
fn the_search_sees_into_the_tables_unless_it_may_not() {
    let mut engine = engine_with(&folder());
    let wins_a_rook = "8/8/3k4/8/3r4/8/P7/K2R4 w - - 0 1";
    assert!(matches!(search(&mut engine, wins_a_rook, 6), (Value::Centipawns(19_999), 1..)));
    assert_eq!(search(&mut engine, "4k3/8/8/8/8/8/8/4K2R w K - 0 1", 3).1, 0, "castling");
    let mut limits = Limits::depth(20);
    let game = Game::new("7k/8/5K2/8/8/8/P7/R5n1 w".parse().unwrap());
    limits.mate = Some(4);
    assert!(matches!(engine.search(&game, &limits, &mut ()).lines[0].value(), Value::Mate(1..=4)));
    engine.settings.tablebase_pieces = 2;
    assert!(matches!(search(&mut engine, wins_a_rook, 6), (Value::Centipawns(..19_000), 0)));
}

#[test]
#[ignore = "needs tables"]
fn the_fifty_move_rule_can_be_waived() {
    let mut engine = engine_with(&folder());
    let too_late = "8/8/8/3k4/8/8/8/K5BN w - - 80 90";
    assert_eq!(search(&mut engine, too_late, 2).0, Value::Centipawns(0));
    engine.settings.tablebase_fifty_moves = false;
    assert_eq!(search(&mut engine, too_late, 2).0, Value::Centipawns(20_000));
}

#[test]
#[ignore = "needs tables"]
fn every_line_has_its_own_verdict() {
    let mut engine = engine_with(&folder());
    engine.settings.lines = 10;
    let game = Game::new("8/8/4k3/8/8/8/4P3/4K3 w".parse().unwrap());
    let lines = engine.search(&game, &Limits::depth(4), &mut ()).lines;
    let values: Vec<_> = lines.iter().map(Line::value).collect();
    assert_eq!(values, [0; 6].map(Value::Centipawns));

    let game = Game::new("4k3/8/8/8/8/8/4P3/4K3 w".parse().unwrap());
    let lines = engine.search(&game, &Limits::depth(4), &mut ()).lines;
    let values: Vec<_> = lines.iter().map(Line::value).collect();
    assert_eq!(values, [20_000, 20_000, 0, 0, 0, 0].map(Value::Centipawns));
}

#[test]
#[ignore = "needs tables"]
fn play_goes_on_without_distances_or_with_a_damaged_table() {
    let copy = tempfile::tempdir().unwrap();
    let mut table = fs::read(folder().join("KRvK.rtbw")).unwrap();
    fs::write(copy.path().join("KRvK.rtbw"), &table).unwrap();
    let fen = "8/8/8/3k4/8/8/8/K6R w";
    assert_eq!(search(&mut engine_with(copy.path()), fen, 2).0, Value::Centipawns(20_000));

    let too_late = search(&mut engine_with(copy.path()), &format!("{fen} - - 95 90"), 10).0;
    assert_eq!(too_late, Value::Centipawns(0));

    table[4..].fill(0xff);
    fs::write(copy.path().join("KRvK.rtbw"), &table).unwrap();
    let mut engine = engine_with(copy.path());
    assert!(matches!(search(&mut engine, fen, 2), (Value::Centipawns(500..19_000), 0)));
    let tablebases = engine.settings.tablebases.unwrap();
    assert!(
        tablebases.take_failure().unwrap().contains("KRvK") && tablebases.take_failure().is_none()
    );
}

#[test]
#[ignore = "needs tables"]
fn a_win_is_kept_with_no_time_on_the_clock() {
    let mut engine = engine_with(&folder());
    let mut game = Game::new("8/8/8/3k4/8/8/8/K5BN w".parse().unwrap());
    let scramble = Limits::clock(Clock::new(Duration::from_millis(1), Duration::ZERO));
    while game.ending().is_none() {
        game.play(engine.search(&game, &scramble, &mut ()).best_move().unwrap());
    }
    assert_eq!(game.ending().unwrap().winner(), Some(Color::White));
}

#[test]
#[ignore = "needs tables"]
fn the_largest_tables_are_asked_only_with_enough_depth_left() {
    let mut engine = engine_with(&folder());
    let fen = "8/8/3k4/3p4/3P4/2P5/8/K7 w";
    let all = search(&mut engine, fen, 14).1;
    engine.settings.tablebase_depth = 100;
    assert!(search(&mut engine, fen, 14).1 != all && all > 0);
}
