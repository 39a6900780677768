//! However a set of games arrives, each game counts once.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use lucena_coach::{
    Canceller, Coach, Filter, GameId, GameReader, History, Player, PlayerError, ReadOptions,
    SearchStore, Selection, format::ReviewFormat, model::Insights,
};
use lucena_pgn::Record;
use lucena_review::{Effort, Review};

const FOOLS_MATE: &str = "1. f3 e5 2. g4 Qh4# 0-1";
const LEGALS_MATE: &str =
    "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";

#[derive(Debug, Default)]
struct MemoryStore {
    searches: Mutex<HashMap<String, Vec<u8>>>,
    saves: Mutex<usize>,
}

impl SearchStore for MemoryStore {
    fn load(&self, key: &str) -> Option<Vec<u8>> {
        self.searches.lock().unwrap().get(key).cloned()
    }

    fn save(&self, key: &str, bytes: &[u8]) {
        *self.saves.lock().unwrap() += 1;
        self.searches.lock().unwrap().insert(key.into(), bytes.into());
    }
}

fn coach(store: &Arc<MemoryStore>) -> Coach {
    let mut coach = Coach::new(Some(Effort::Depth(3))).unwrap();
    coach.set_store(store.clone());
    coach
}

fn read(text: &str) -> Vec<Record> {
    let entries = GameReader::new("test", text.as_bytes(), ReadOptions::default()).games();
    entries.map(|entry| entry.unwrap().game.unwrap()).collect()
}

fn review(coach: &mut Coach, record: Record) -> Review {
    coach.review(record, None, &Canceller::new(), |_| {}).unwrap().review
}

fn insights(
    coach: &mut Coach,
    files: &[String],
    names: &[&str],
) -> Result<(Insights, Vec<String>), PlayerError> {
    let mut selection = Selection::new(Player::new(names));
    let mut history = History::new(Player::new(names), Filter::default());
    for record in files.iter().flat_map(|file| read(file)).filter(|record| selection.admit(record))
    {
        history.add(&coach.digest(record, None, &Canceller::new(), |_| {}).unwrap())?;
    }
    let notes = selection.finish()?;
    Ok((history.games()?.insights(), notes))
}

fn game(white: &str, black: &str, tags: &str, moves: &str) -> String {
    format!("[White \"{white}\"] [Black \"{black}\"] {tags}\n\n{moves}\n\n")
}

/// Ten games of Ann's. Several differ in one tag only.
fn anns_games() -> Vec<String> {
    let timed =
        "1. e4 {[%clk 0:01:00]} e5 {[%clk 0:00:50]} 2. Qg4 {[%clk 0:00:05]} Nf6 3. Qh5 Nxh5 0-1";
    vec![
        game("Ann Lee", "Bo", r#"[Date "2024.10.05"] [Site "https://example.org/1"]"#, FOOLS_MATE),
        game("Ann Lee", "Bo", r#"[Date "2024.10.05"] [Site "https://example.org/2"]"#, FOOLS_MATE),
        game("Lee, Ann", "Cy", r#"[Date "2024.9.5"] [Round "1.11"]"#, FOOLS_MATE),
        game("Lee, Ann", "Cy", r#"[Date "2024.9.5"] [Round "11.1"]"#, FOOLS_MATE),
        game("Di", "Ann Lee", r#"[Date "2024.09.05"] [Event "Blitz"]"#, LEGALS_MATE),
        game("Di", "Ann Lee", r#"[Date "2024.09.05"] [Event "Rapid"]"#, LEGALS_MATE),
        game("Ann Lee", "Ed", r#"[UTCDate "2025.01.01"] [UTCTime "09:00:00"]"#, LEGALS_MATE),
        game("Ann Lee", "Ed", r#"[UTCDate "2025.01.01"] [UTCTime "10:00:00"]"#, LEGALS_MATE),
        game("ánn lee", "Flo", r#"[Date "2025.02.01"] [TimeControl "60+0"]"#, timed),
        game(
            "Gus",
            "Ann Lee",
            r#"[Date "2025.??.??"] [Annotator "Gus"]"#,
            "1. f3 e5 2. g4 d5 {Oh} (2... Qh4#) *",
        ),
    ]
}

/// Copies that tell less than the games above: with no clocks, unfinished, and cut short.
fn poorer_copies() -> Vec<String> {
    vec![
        game("ánn lee", "Flo", r#"[Date "2025.02.01"]"#, "1. e4 e5 2. Qg4 Nf6 3. Qh5 Nxh5 0-1"),
        game("Di", "Ann Lee", r#"[Date "2024.09.05"] [Event "Rapid"]"#, "1. e4 e5 2. Nf3 *"),
        game(
            "Ann Lee",
            "Bo",
            r#"[Date "2024.10.05"] [Site "https://example.org/2"] [Result "0-1"]"#,
            "1. f3 e5",
        ),
    ]
}

#[test]
fn shuffling_repeating_splitting_and_reviewing_change_nothing() {
    let store = Arc::default();
    let coach = &mut coach(&store);
    let (expected, _) = insights(coach, &anns_games(), &[]).unwrap();
    assert_eq!((expected.player.as_str(), expected.games), ("Ann Lee", 10));
    assert_eq!(expected.history[0].date, "2024.09.05");

    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut games = anns_games();
        let extras = [anns_games(), poorer_copies()].concat();
        games.extend((0..random.usize(..12)).filter_map(|_| random.choice(&extras).cloned()));
        for game in &mut games {
            while random.bool() {
                *game = ReviewFormat::Pgn.game(1, &review(coach, read(game).remove(0)));
            }
        }
        random.shuffle(&mut games);
        let files: Vec<_> = games.chunks(random.usize(1..6)).map(<[_]>::concat).collect();
        let names: &[&str] = if random.bool() { &["Ann Lee"] } else { &[] };
        assert_eq!(insights(coach, &files, names).unwrap().0, expected, "seed {seed}");
    }
    // The searches and the digest of each different series of moves, and those of the one variation.
    assert_eq!(*store.saves.lock().unwrap(), 2 * 6 + 1);
}

#[test]
fn a_review_keeps_a_games_identity() {
    let coach = &mut coach(&Arc::default());
    let untagged = [FOOLS_MATE.into(), "[FEN \"4k3/8/8/8/8/8/8/R3K3 b Q\"] 1... Kd7".into()];
    for text in anns_games().into_iter().chain(untagged) {
        let record = read(&text).remove(0);
        let id = GameId::of(&record);
        let reviewed = ReviewFormat::Pgn.game(1, &review(coach, record));
        assert_eq!(GameId::of(&read(&reviewed)[0]), id, "{reviewed}");
    }
}

#[test]
fn skipped_games_are_counted_and_near_names_are_offered() {
    let coach = &mut coach(&Arc::default());
    let files = [
        ("ann_plays", "Bo"),
        ("ann_plays", "Bo"),
        ("Cy", "AnnChess77"),
        ("AnnChess7", "Di"),
        ("Ed", "Flo"),
    ]
    .map(|(white, black)| game(white, black, "", FOOLS_MATE));
    let (found, notes) = insights(coach, &files, &["ANN_PLAYS", "annchess77", "Gus"]).unwrap();
    assert_eq!(found.games, 2);
    assert_eq!(
        notes,
        [
            "no game has Gus as White or Black",
            "skipped 2 games of other players. Did you also mean \"AnnChess7\"?",
            "skipped 1 repeated game",
        ]
    );
    let error = insights(coach, &files, &["an_plays"]).unwrap_err().to_string();
    assert_eq!(error, "no game has an_plays as White or Black. Did you mean \"ann_plays\"?");
}

#[test]
fn a_guessed_encoding_is_told_even_if_its_game_is_skipped() {
    let bytes = b"[White \"Pawe\xb3\"]\n\n1. e4 *\n\n[White \"Ann\"]\n\n1. d4 *";
    let mut selection = Selection::new(Player::new(["Ann"]));
    for entry in GameReader::new("test", &bytes[..], ReadOptions::default()).games() {
        selection.admit(&entry.unwrap().game.unwrap());
    }
    assert!(selection.finish().unwrap()[1].contains("guessed"));
}

#[test]
fn earlier_searches_keep_their_effort_unless_another_is_asked_for() {
    let searches = |depth: Option<u32>, earlier: Option<&[u8]>| {
        let mut coach = Coach::new(depth.map(Effort::Depth)).unwrap();
        coach
            .review(read(FOOLS_MATE).remove(0), earlier, &Canceller::new(), |_| {})
            .unwrap()
            .searches()
    };
    let shallow = searches(Some(2), None);
    assert_eq!(searches(None, Some(&shallow)), shallow);
    assert_eq!(searches(Some(4), Some(&shallow)), searches(Some(4), None));
    assert_eq!(searches(Some(2), Some(b"damaged")), shallow);
}
