//! `drill`, `openings`, and puzzles as a study.

mod host;
mod stand_in;

use std::{fs, io::Write, path::Path};

use serde_json::Value;
use stand_in::{Game, Sites};

const DRILL: &str = "drill lichess:Ann --depth 6";
const DAY: i64 = 86_400_000;

/// Ann misses one mate in 1, and in a later game another.
fn missed_mates() -> Sites {
    Sites::start(vec![
        Game { players: ["Bo", "Ann"], moves: "1. f3 e5 2. g4 d5 0-1", ..Game::on(1) },
        Game { moves: "1. e4 e5 2. Bc4 Nc6 3. Qh5 a6 4. Qf3 1-0", ..Game::on(2) },
    ])
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn list(sites: &Sites, folder: &Path) -> Vec<Value> {
    json_lines(
        &sites.run(folder, &format!("{DRILL} --habit missed_mates --list --format json"), "").0,
    )
}

/// The answer to each drill, with its state.
fn states(sites: &Sites, folder: &Path) -> Vec<String> {
    let state =
        |drill: &Value| format!("{} {}", drill["accepted"][0], drill["state"]).replace('"', "");
    list(sites, folder).iter().map(state).collect()
}

fn let_days_pass(folder: &Path, days: i64) {
    let path = folder.join("progress.json");
    let mut progress: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    for answers in progress["answers"].as_object_mut().unwrap().values_mut() {
        for answer in answers.as_array_mut().unwrap() {
            answer[0] = (answer[0].as_i64().unwrap() - days * DAY).into();
        }
    }
    fs::write(path, progress.to_string()).unwrap();
}

#[test]
fn from_a_user_name_to_a_drill_and_on_the_next_day_only_the_failed_one_is_due() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let sites = missed_mates();
    assert_eq!(states(&sites, folder), ["h5f7 new", "d8h4 new"]);

    let session = format!("{DRILL} --habit missed_mates --count 2");
    let (text, _) = sites.run(folder, &session, "Kd8\nQxe5+\nhint\nshow\nQh4\nquit\n");
    let (wrong, rest) = text.split_once("Wrong. ").unwrap().1.split_once("Try again").unwrap();
    assert!(wrong.contains("Qxe5+") && !wrong.contains("Qxf7"), "{text}");
    for expected in
        ["queen on h5", "4. Qxf7# is best", "https://lichess.org/00000002#6", "You solved 1 of 2"]
    {
        assert!(rest.contains(expected), "no '{expected}' in {text}");
    }
    assert_eq!(states(&sites, folder), ["h5f7 later", "d8h4 later"]);

    // New games and another effort change nothing about what was answered.
    let_days_pass(folder, 1);
    sites.state().games.push(Game::on(3));
    assert_eq!(states(&sites, folder), ["h5f7 due", "d8h4 later"]);
    let (text, _) = sites.run(folder, &session.replace("depth 6", "depth 5"), "Qxf7\n");
    assert!(
        text.contains("1 due, 0 new, 1 for later") && text.contains("That is all for now"),
        "{text}"
    );
    let_days_pass(folder, 30);
    assert_eq!(states(&sites, folder), ["h5f7 due", "d8h4 due"]);
}

#[test]
fn progress_survives_two_windows_and_a_kill_and_moves_as_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let sites = missed_mates();
    let open = || {
        let mut window =
            sites.lucena(folder, &format!("{DRILL} --habit missed_mates")).spawn().unwrap();
        let output =
            std::io::BufRead::lines(std::io::BufReader::new(window.stdout.take().unwrap()));
        (window, output.map_while(Result::ok))
    };
    let mut windows = [open(), open()];
    for (_, output) in &mut windows {
        assert!(output.any(|line| line.contains("You are")));
    }
    for ((mut window, mut output), answers) in windows.into_iter().zip(["Qxf7\n", "skip\nQh4\n"]) {
        window.stdin.as_mut().unwrap().write_all(answers.as_bytes()).unwrap();
        let is_verdict =
            |line: &String| ["Right", "Wrong", "help"].iter().any(|word| line.contains(word));
        assert!(output.find(is_verdict).unwrap().contains("Right."));
        window.kill().unwrap();
        window.wait().unwrap();
    }
    assert_eq!(states(&sites, folder), ["h5f7 later", "d8h4 later"]);

    fs::rename(folder.join("progress.json"), folder.join("saved.json")).unwrap();
    sites.run(folder, &format!("{DRILL} --list --merge saved.json"), "");
    assert_eq!(states(&sites, folder), ["h5f7 later", "d8h4 later"]);

    fs::write(folder.join("progress.json"), "{damaged").unwrap();
    assert!(sites.run(folder, DRILL, "show\n").1.contains("cannot use progress.json"));
    assert_eq!(fs::read_to_string(folder.join("progress.json")).unwrap(), "{damaged");
}

#[test]
fn the_tree_merges_transpositions_and_says_who_left_the_repertoire() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let games = [
        "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 1-0",
        "1. c4 e6 2. d4 Nf6 3. Bh6 gxh6 0-1",
        "1. d4 e6 2. c4 Nf6 3. Bh6 gxh6 0-1",
        "1. d4 f5 1/2-1/2",
    ];
    let sites = Sites::start(
        (1..).zip(games).map(|(day, moves)| Game { moves, ..Game::on(day) }).collect(),
    );
    sites.state().study = "[Event \"Mine\"]\n\n1. d4 Nf6 (1... d5 2. c4) 2. c4 e6 3. Nc3 *\n";
    let repertoire = "--depth 4 --repertoire https://lichess.org/study/abcdefgh";
    let openings = |options: &str| {
        sites.run(folder, &format!("openings lichess:Ann {repertoire}{options}"), "").0
    };

    let positions = json_lines(&openings(" --format json"));
    let merged =
        positions.iter().find(|position| position["line"] == "1. d4 Nf6 2. c4 e6").unwrap();
    assert_eq!(
        (&merged["color"], &merged["games"], &merged["score"]),
        (&"white".into(), &3.into(), &1.0.into())
    );
    let bishop = &merged["moves"][0];
    assert_eq!(
        (&bishop["san"], &bishop["games"], &bishop["errors"]),
        (&"Bh6".into(), &2.into(), &2.into())
    );
    assert_eq!(merged["weak_spot"]["rank"], 1);

    let text = openings("");
    for expected in [
        "3. Bh6?? in 2 of 3 games",
        "Left by Ann in 2 games, left by the opponent in 1, and followed in 1.",
        "2024.10.02: Ann left it with 3. Bh6, where it has 3. Nc3.",
        "2024.10.04: The opponent left it with 1... f5, where it has 1... Nf6 or 1... d5.",
    ] {
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains(expected), "no '{expected}' in {text}");
    }
    for file in ["tree.txt", "tree.json", "tree.html"].repeat(2) {
        assert_eq!(openings(&format!(" -o {file}")), "");
    }

    let session = format!("drill lichess:Ann {repertoire} --count 1");
    let (text, _) = sites.run(folder, &session, "Nf3\nNc3\nquit\n");
    assert!(
        text.contains("after 1. d4 Nf6 2. c4 e6?") && text.contains("not in your repertoire"),
        "{text}"
    );
    assert!(text.contains("Right. Your repertoire has 3. Nc3."), "{text}");
}

#[test]
fn a_study_has_at_most_64_named_chapters_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // The same back-rank mate, with White's pawns in 70 places.
    let game = |number: usize| {
        let rank = |file: usize, piece: char| {
            format!("{}{piece}{}", "1".repeat(file), "1".repeat(7 - file))
        };
        let ranks =
            [rank(1 + number % 7, 'P'), rank(1 + number / 7 % 5, 'P'), rank(6 + number / 35, 'P')];
        let merge = |rank: &String| {
            (2..8)
                .rev()
                .fold(rank.clone(), |rank, run| rank.replace(&"1".repeat(run), &run.to_string()))
        };
        let [fourth, third, second] = ranks.each_ref().map(merge);
        format!(
            "[White \"Bo\"] [Black \"Ann\"] [FEN \"6k1/5ppp/7r/7r/{fourth}/{third}/{second}/R5K1 b - - 0 1\"] 1... Kh8 2. Kf1 *\n\n"
        )
    };
    fs::write(folder.join("games.pgn"), (0..70).map(game).collect::<String>()).unwrap();
    let sites = Sites::start(Vec::new());
    let puzzles = |options: &str| {
        sites.run(folder, &format!("puzzles games.pgn --player Ann --depth 1 {options}"), "")
    };
    let all = json_lines(&puzzles("--format json").0);
    assert!(
        all.len() > 64 && all.iter().all(|puzzle| puzzle["is_opponents_side"] == true),
        "{}",
        all.len()
    );
    assert_eq!(all[0]["error"], "You have your opponent's side: punish your own 1... Kh8??.");

    assert!(puzzles("-o study.pgn").1.contains("study-2.pgn"));
    let chapters = |name| {
        fs::read_to_string(folder.join(name)).unwrap().matches("[ChapterName \"Bo - Ann").count()
    };
    assert_eq!(["study.pgn", "study-2.pgn"].map(chapters), [64, all.len() - 64]);
}
