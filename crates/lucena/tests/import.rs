//! `import`, and sites in place of files.

mod host;
mod stand_in;

use std::{fs, net::TcpListener, path::Path};

use lucena_pgn::Games;
use stand_in::{Game, Sites};

fn games_on(days: &[u64]) -> Vec<Game> {
    days.iter().copied().map(Game::on).collect()
}

/// The days of the games in `mine.pgn`, each of which must be whole.
fn days(folder: &Path) -> Vec<u64> {
    let day = |game: std::io::Result<Result<lucena_pgn::Record, _>>| {
        let game = game.unwrap().unwrap();
        assert!(game.warnings().is_empty() && game.result() != "*", "{game}");
        game.tag("Site").unwrap().rsplit('/').next().unwrap().parse().unwrap()
    };
    let mut days: Vec<_> =
        Games::new(fs::File::open(folder.join("mine.pgn")).unwrap()).unwrap().map(day).collect();
    days.sort_unstable();
    days
}

#[test]
fn only_missing_games_are_added_and_variants_are_counted() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut games = games_on(&[1, 2, 40]);
    games.insert(
        2,
        Game { variant: "Crazyhouse", moves: "1. e4 d5 2. exd5 Qxd5 3. P@e4 1-0", ..Game::on(3) },
    );
    let sites = Sites::start(games);
    let own = "[Site \"club/99\"]\n\n1. e4 {My own note} e5 1-0";
    fs::write(folder.join("mine.pgn"), own).unwrap();

    let import = || sites.run(folder, "import lichess:Ann chesscom:Ann -o mine.pgn", "");
    let (text, notes) = import();
    assert_eq!(
        text,
        "lichess:Ann: added 3 new games to mine.pgn\nchesscom:Ann: added 3 new games to mine.pgn\n"
    );
    assert_eq!(notes.matches("left out 1 game of chess variants").count(), 2, "{notes}");
    assert!(
        sites.state().requests.iter().all(|(_, headers)| headers.contains("user-agent: lucena/"))
    );
    sites.take_paths();

    sites.state().games.push(Game::on(41));
    import();
    assert_eq!(days(folder), [1, 1, 2, 2, 40, 40, 41, 41, 99]);
    assert!(fs::read_to_string(folder.join("mine.pgn")).unwrap().starts_with(own));
    assert_eq!(
        sites.take_paths(),
        [
            "/api/games/user/Ann?clocks=true&ongoing=true&since=1731110400000",
            "/pub/player/ann/games/archives",
            "/pub/player/ann/games/2024/11"
        ]
    );

    // The file decides what is missing, and not a memory of the last import.
    fs::write(folder.join("mine.pgn"), own).unwrap();
    import();
    assert_eq!(days(folder).len(), 9);
}

#[test]
fn an_import_that_is_cut_off_keeps_whole_games_and_the_next_one_finishes_it() {
    let folder = tempfile::tempdir().unwrap();
    let sites = Sites::start(games_on(&[1, 2, 3]));
    sites.state().cut = 12;
    let import = || sites.run(folder.path(), "import lichess:Ann -o mine.pgn", "");
    assert!(import().1.contains("the connection to Lichess was cut off"));
    assert_eq!(days(folder.path()), [2, 3]);
    import();
    assert_eq!(days(folder.path()), [1, 2, 3]);
}

#[test]
fn a_game_that_ends_long_after_it_began_is_not_missed() {
    let folder = tempfile::tempdir().unwrap();
    let sites = Sites::start(vec![Game { moves: "1. f3 e5 *", ..Game::on(1) }, Game::on(20)]);
    sites.run(folder.path(), "import lichess:Ann -o mine.pgn", "");
    assert_eq!(days(folder.path()), [20]);
    sites.state().games[0] = Game::on(1);
    sites.run(folder.path(), "import lichess:Ann -o mine.pgn", "");
    assert_eq!(days(folder.path()), [1, 20]);
}

#[test]
fn since_and_last_choose_the_latest_games_and_the_rest_can_follow() {
    for site in ["lichess", "chesscom"] {
        let folder = tempfile::tempdir().unwrap();
        let sites = Sites::start(games_on(&[1, 10, 20, 40]));
        let import = |options: &str| {
            sites.run(folder.path(), &format!("import {site}:Ann -o mine.pgn{options}"), "");
            days(folder.path())
        };
        assert_eq!(import(" --last 1"), [40]);
        assert!(sites.take_paths().iter().all(|path| !path.ends_with("2024/10")));
        assert_eq!(import(" --since 2024-10-10"), [10, 20, 40]);
        assert_eq!(import(""), [1, 10, 20, 40]);
    }
}

#[test]
fn it_waits_when_told_to_and_names_what_goes_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let sites = Sites::start(games_on(&[1]));
    let complaints = sites.run(folder, "import lichess:Nobody chesscom:Nobody -o mine.pgn", "").1;
    assert!(
        complaints.contains("Lichess has no player Nobody")
            && complaints.contains("Chess.com has no player Nobody")
    );
    assert!(!folder.join("mine.pgn").exists());

    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut offline = sites.lucena(folder, "import lichess:Ann -o mine.pgn");
    let output = offline.env("LUCENA_LICHESS_URL", format!("http://{closed}")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot reach Lichess"), "{output:?}");

    fs::write(folder.join("notes.txt"), "Buy milk").unwrap();
    assert!(
        sites
            .run(folder, "import lichess:Ann -o notes.txt", "")
            .1
            .contains("only to a plain PGN file")
    );
    assert_eq!(fs::read_to_string(folder.join("notes.txt")).unwrap(), "Buy milk");

    sites.state().refusals = 1;
    assert!(sites.run(folder, "import lichess:Ann -o mine.pgn", "").1.contains("waiting 1 s"));
    assert_eq!(days(folder), [1]);
}

#[test]
fn names_and_links_work_where_files_do() {
    let folder = tempfile::tempdir().unwrap();
    let sites = Sites::start(games_on(&[1, 10, 40]));
    sites.state().study = "[Event \"A\"]\n\n1. e4 (1. d4) *\n\n[Event \"B\"]\n\n1. c4 *\n";
    let run = |arguments: &str| sites.run(folder.path(), &format!("{arguments} --depth 2"), "").0;
    assert!(
        run("insights lichess:Ann chesscom:ann --last 4").starts_with("Insights for Ann: 4 games")
    );
    assert!(
        run("insights chesscom:Ann --since 2024-10-05 --until 2024-10")
            .starts_with("Insights for Ann: 1 game,")
    );
    assert_eq!(run("review https://lichess.org/00000010/black#3 --format json").lines().count(), 1);
    assert_eq!(run("review https://lichess.org/study/abcdefgh --format json").lines().count(), 2);
    assert!(run("puzzles lichess:Ann --last 1").contains(",https://lichess.org/00000040#3,"));
}
