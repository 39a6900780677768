//! `insights`, `puzzles`, and the hash files of `analyse` and UCI.

mod host;

use std::{fs, path::Path};

use host::{Host, MIDDLEGAME, after, lucena};
use lucena_chess::Position;
use serde_json::Value;

const GAMES: &str = r#"[White "Bo"] [Black "Ann"] [Date "2025.02.01"] [Site "https://example.org/1"]
1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {[%clk 0:00:05]} 4. Qxf7# 1-0

[White "ann"] [Black "=Cy"] [Date "2025.01.01"]
1. e4 e5 2. Qg4 Nf6 3. Qh5 Nxh5 0-1

[White "Di"] [Black "Ann"] [Date "2025.03.01"]
1. f3 e5 2. g4 d5 3. Bg2 Nc6 1/2-1/2
"#;

/// In the cache: its searches, and its digest.
const FILES_OF_A_GAME: usize = 2;

/// The output and the complaints of a command, with a cache of the folder's own.
fn run(folder: &Path, arguments: &str) -> (String, String) {
    let mut command = lucena();
    command.current_dir(folder).env("LUCENA_CACHE", folder.join("cache"));
    let output = command.args(arguments.split(' ')).output().unwrap();
    let [text, complaints] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.success(), !complaints.contains("error:"), "{complaints}");
    (text, complaints)
}

fn with_games(games: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), games).unwrap();
    folder
}

fn cached(folder: &Path) -> Vec<std::path::PathBuf> {
    let entries = walkdir::WalkDir::new(folder.join("cache")).sort_by_file_name().into_iter();
    entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

#[test]
fn insights_count_what_the_review_finds() {
    let folder = with_games(GAMES);
    let read = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    let insights = read(&run(folder.path(), "insights games.pgn --depth 6 --format json").0);
    let reviews = run(folder.path(), "review games.pgn --depth 6 --format json").0;
    let own_moves = |(review, first): (Value, usize)| {
        review["moves"].as_array().unwrap().clone().into_iter().skip(first).step_by(2)
    };
    let moves: Vec<_> = reviews.lines().map(read).zip([1, 0, 1]).flat_map(own_moves).collect();
    let count = |verdicts: &[&str]| {
        moves.iter().filter(|mv| verdicts.iter().any(|verdict| mv["judgement"] == *verdict)).count()
    };

    assert_eq!((&insights["player"], &insights["games"]), (&"Ann".into(), &3.into()));
    assert_eq!(insights["total"]["moves"], moves.len());
    assert_eq!(insights["total"]["errors"], count(&["inaccuracy", "mistake", "blunder"]));
    assert_eq!(insights["total"]["blunders"], count(&["blunder"]));
    assert_eq!(insights["by_clock"][0]["name"], "under 10 seconds");
    assert_eq!(insights["by_clock"][0]["blunders"], 1);
    assert_eq!(insights["won_positions"], read(r#"{"games":1,"won":0,"too_few":true}"#));
    assert_eq!(insights["history"][0]["date"], "2025.01.01");
    let text = run(folder.path(), "insights games.pgn --depth 6").0;
    assert!(text.contains("Missing mates") && text.contains("too few"), "{text}");
}

#[test]
fn reviews_and_puzzles_beside_the_games_are_not_counted_as_games() {
    let folder = with_games(GAMES);
    run(folder.path(), "review games.pgn --depth 5 -o a.pgn");
    run(folder.path(), "puzzles games.pgn --depth 5 -o z.pgn");
    assert!(run(folder.path(), "insights . --depth 5").0.starts_with("Insights for Ann: 3 games"));

    fs::write(folder.path().join("report.txt"), "earlier").unwrap();
    let complaints = run(folder.path(), "insights z.pgn --depth 5 -o report.txt --force").1;
    assert!(complaints.contains("only puzzles"), "{complaints}");
    assert_eq!(fs::read_to_string(folder.path().join("report.txt")).unwrap(), "earlier");
}

#[test]
fn whose_games_they_are_must_be_clear() {
    for (games, options, complaint) in [
        (GAMES, " --player Ed", "no game has Ed as White or Black"),
        (&format!("{GAMES}\n1. e4 Ke4 2. d4 *"), " --player Ed", "no game has Ed"),
        (
            GAMES.split("\n\n").next().unwrap(),
            "",
            "both Bo and Ann are in every game; choose one with --player",
        ),
        (&format!("{GAMES}\n[White \"Bo\"]\n1. e4 *"), "", "no name is in all the games"),
    ] {
        let (text, complaints) =
            run(with_games(games).path(), &format!("insights games.pgn --depth 1{options}"));
        assert!(text.is_empty() && complaints.contains(complaint), "{complaints}");
    }
}

#[test]
fn only_new_games_are_searched_and_a_damaged_cache_does_no_harm() {
    let folder = with_games(GAMES);
    let insights =
        |options: &str| run(folder.path(), &format!("insights games.pgn --depth {options}"));
    let fresh = insights("4 --no-cache");
    assert!(cached(folder.path()).is_empty());
    assert_eq!([insights("4"), insights("4")], [fresh.clone(), fresh.clone()]);
    let files = cached(folder.path());
    fs::write(&files[0], "LUCENASR").unwrap();
    fs::write(&files[1], "LUCENADG").unwrap();
    assert_eq!((files.len(), insights("4")), (3 * FILES_OF_A_GAME, fresh));

    // A file is rewritten whenever a search has been added to it.
    let handles =
        || files.iter().map(|file| same_file::Handle::from_path(file).unwrap()).collect::<Vec<_>>();
    let before = cfg!(unix).then(handles);
    fs::write(folder.path().join("games.pgn"), format!("{GAMES}\n[White \"Ann\"]\n1. d4 *"))
        .unwrap();
    insights("4");
    assert_eq!(
        (cached(folder.path()).len(), before),
        (4 * FILES_OF_A_GAME, cfg!(unix).then(handles))
    );
    insights("2");
    assert_eq!(cached(folder.path()).len(), 8 * FILES_OF_A_GAME);
}

#[test]
fn insights_after_a_review_search_nothing() {
    let folder = with_games(GAMES);
    run(folder.path(), "review games.pgn --depth 4 -o reviewed.pgn");
    let times = || {
        let files = cached(folder.path()).into_iter();
        files.map(|file| file.metadata().unwrap().modified().unwrap()).collect::<Vec<_>>()
    };
    let after_review = times();
    run(folder.path(), "insights reviewed.pgn --depth 4");
    assert_eq!((after_review.len(), times()), (3 * FILES_OF_A_GAME, after_review));
}

#[test]
#[ignore = "it needs the tables of LUCENA_SYZYGY"]
fn a_damaged_table_is_reported_and_leaves_no_verdict_in_the_cache() {
    const FEN: &str = "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1";
    let folder = with_games(&format!("[FEN \"{FEN}\"] 1. Kd2 Ke4 *"));
    let path = folder.path();
    let source = std::path::PathBuf::from(std::env::var_os("LUCENA_SYZYGY").unwrap());
    fs::create_dir(path.join("tables")).unwrap();
    for ending in ["KPvK", "KQvK", "KRvK", "KBvK", "KNvK"] {
        for name in ["rtbw", "rtbz"].map(|kind| format!("{ending}.{kind}")) {
            fs::write(path.join("tables").join(&name), fs::read(source.join(&name)).unwrap())
                .unwrap();
        }
    }
    let table = path.join("tables/KPvK.rtbw");
    let whole = fs::read(&table).unwrap();
    let mut damaged = whole.clone();
    damaged[4..].fill(0xff);
    fs::write(&table, damaged).unwrap();

    let review = "review games.pgn --depth 3 --syzygy tables --format json";
    let analyse = format!("analyse {FEN} --depth 3 --syzygy tables --format json");
    for command in [review, &analyse] {
        let (output, complaints) = run(path, command);
        assert!(output.is_empty() && complaints.contains("tablebase is damaged"), "{complaints}");
    }
    assert!(cached(path).is_empty());

    fs::write(&table, whole).unwrap();
    for command in [review, &analyse] {
        assert!(run(path, command).0.contains("\"eval\":{\"cp\":0,"), "{command}");
    }
}

#[test]
fn puzzles_have_lichess_s_columns_and_start_with_the_opponent_s_move() {
    // A missed mate is a puzzle only if no other move wins. Here the others are level.
    let missed_mate = r#"[White "Ann"] [Black "Ed"]
1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nd7 5. Qe2 Ngf6 6. Nf3 *
"#;
    let folder = with_games(&format!("{GAMES}\n{missed_mate}"));
    let (table, _) = run(folder.path(), "puzzles games.pgn --depth 5 --player ANN");
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0][..3], ["PuzzleId", "FEN", "Moves"]);
    assert!(rows.iter().all(|row| row.len() == 10), "{table}");
    for row in &rows[1..] {
        let play = |position: Position, text| position.play(position.parse_uci(text).unwrap());
        let end = row[2].split(' ').fold(row[1].parse().unwrap(), play);
        assert_eq!(end.is_checkmate(), row[7].contains("mateIn"), "{row:?}");
    }
    let solutions: Vec<_> = rows[1..].iter().map(|row| row[2]).collect();
    assert!(solutions.contains(&"g8f6 h5f7") && solutions.contains(&"g8f6 e4d6"), "{table}");
    assert_eq!(rows[1][8], "https://example.org/1");

    run(folder.path(), "puzzles games.pgn --depth 5 --player ANN -o study.pgn");
    let (reviews, complaints) = run(folder.path(), "review study.pgn --depth 1 --format json");
    assert_eq!((reviews.lines().count(), &complaints[..]), (solutions.len(), ""));
    let (_, complaints) = run(with_games("1. e4 e5").path(), "puzzles games.pgn --depth 1");
    assert!(complaints.contains("no error in these games makes a puzzle"));
}

#[test]
fn a_saved_hash_table_carries_analysis_over_to_another_process() {
    let folder = with_games(GAMES);
    let path = folder.path().join("a b.hash");
    let search = format!("position fen {MIDDLEGAME}\ngo depth 13");
    let nodes = |commands: &str| {
        let mut host = Host::start();
        host.send(&format!(
            "setoption name HashFile value {}\n{commands}\nucinewgame\n{search}",
            path.display()
        ));
        let text = host.read_until("bestmove");
        host.send("setoption name Save Hash\nisready");
        assert!(!(host.read_until("readyok") + &text).contains("ERROR"), "{text}");
        after(text.split("info depth 10").next().unwrap(), " nodes ").parse::<u64>().unwrap()
    };
    assert!(nodes("") > 2 * nodes("setoption name Load Hash"));

    let analyse = |options: &str| run(folder.path(), &format!("analyse --depth 3 {options}")).1;
    assert_eq!(analyse("--hash 1 --save-hash own.hash") + &analyse("--load-hash own.hash"), "");
    assert!(analyse("--load-hash games.pgn").contains("not a hash table"));
    assert!(analyse("--save-hash games.pgn").contains("would be replaced"));
    assert_eq!(fs::read_to_string(folder.path().join("games.pgn")).unwrap(), GAMES);
}
