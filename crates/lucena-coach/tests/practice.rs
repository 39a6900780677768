//! Habits, and each kind of drill.

use lucena_coach::{
    Canceller, Coach, Digest, DrillOptions, DrillProgress, Filter, GameReader, History, Player,
    Question, ReadOptions,
    model::{Drill, DrillKind, Feedback, Outcome, ReviewedMove},
};
use lucena_review::{Effort, Review};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn coach() -> Coach {
    Coach::new(Some(Effort::Depth(7))).unwrap()
}

fn reviews(pgn: &str) -> Vec<Review> {
    let mut coach = coach();
    let entries = GameReader::new("test", pgn.as_bytes(), ReadOptions::default()).games();
    let records = entries.map(|entry| entry.unwrap().game.unwrap());
    records
        .map(|record| coach.review(record, None, &Canceller::new(), |_| {}).unwrap().review)
        .collect()
}

/// Ann's games, by way of their stored digests.
fn history(pgn: &str) -> History {
    let mut history = History::new(Player::new(["Ann"]), Filter::default());
    for review in reviews(pgn) {
        history.add(&Digest::from_bytes(&Digest::of(&review).to_bytes()).unwrap()).unwrap();
    }
    history
}

fn drills(pgn: &str) -> Vec<Drill> {
    let options =
        DrillOptions { topic: None, repertoire: None, progress: &DrillProgress::default(), now: 0 };
    history(pgn).games().unwrap().drills(options).all().collect()
}

fn drill(pgn: &str, kind: DrillKind) -> Drill {
    let drills = drills(pgn);
    drills.iter().find(|drill| drill.kind == kind).unwrap_or_else(|| panic!("{drills:#?}")).clone()
}

fn answer(drill: &Drill, moves: &[&str]) -> Feedback {
    let moves: Vec<_> = moves.iter().map(ToString::to_string).collect();
    coach().answer(&Question::from(drill), &moves, &Canceller::new()).unwrap()
}

#[test]
fn a_digest_gives_back_each_error_whole_and_is_refused_if_damaged() {
    let pgn = format!("[Black \"Ann\"] {SCHOLARS_MATE}");
    let review = reviews(&pgn).remove(0);
    let insights = history(&pgn).games().unwrap().insights();
    let example = &insights.habits[0].examples[0];
    assert_eq!(
        example.r#move,
        ReviewedMove::new(&review.moves[5], lucena_chess::CastlingStyle::Standard)
    );

    let bytes = Digest::of(&review).to_bytes();
    assert!((0..bytes.len()).all(|length| Digest::from_bytes(&bytes[..length]).is_none()));
}

#[test]
fn threats_that_are_met_count_as_chances_and_time_trouble_is_no_habit() {
    let met = "1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 *";
    let hurried = SCHOLARS_MATE.replace("Nf6", "Nf6 {[%clk 0:00:03]}");
    let games = [SCHOLARS_MATE, met, &hurried];
    let pgn: Vec<_> = (1..)
        .zip(games)
        .map(|(round, moves)| format!("[Black \"Ann\"] [Round \"{round}\"] {moves}"))
        .collect();
    let insights = history(&pgn.join("\n\n")).games().unwrap().insights();
    let habit = &insights.habits[0];
    assert_eq!(
        (habit.id.as_str(), habit.errors, insights.time_trouble.errors),
        ("overlooked_threats", 1, 1)
    );
    assert_eq!(habit.trend.text, "You met 1 of 2 threats. It takes more games to show a change.");
}

#[test]
fn the_threat_is_asked_first_and_then_every_good_defence_is_accepted() {
    let drills = drills(&format!("[Black \"Ann\"] {SCHOLARS_MATE}"));
    let [threat, better] = &drills[..] else { panic!("{drills:#?}") };
    assert_eq!((threat.kind, &threat.accepted[..]), (DrillKind::Threat, &["h5f7".to_owned()][..]));
    assert_eq!(answer(threat, &["Bxf7+"]).outcome, Outcome::Wrong);

    let mut complete = better.clone();
    // A shallow search can put the two defences further apart than they are.
    let mut thorough = Coach::new(Some(Effort::Depth(13))).unwrap();
    assert!(thorough.complete(&mut complete, &Canceller::new()).unwrap());
    for defence in ["g7g6", "d8e7"] {
        assert!(complete.accepted.iter().any(|mv| mv == defence), "{:?}", complete.accepted);
        assert_eq!(answer(better, &[defence]).outcome, Outcome::Right);
    }
    let wrong = answer(better, &["Qg5"]);
    assert!(wrong.outcome == Outcome::Wrong && wrong.text.starts_with("Qg5??"), "{}", wrong.text);
    assert!(answer(better, &["Nf6"]).text.starts_with("That is what you played. Nf6??"));
}

#[test]
fn safe_moves_are_mixed_in_and_asked_in_the_same_words() {
    let drills = drills("[White \"Ann\"] 1. e4 Nf6 2. e5 Nd5 3. Nf3 e6 4. Ng5 Qxg5 0-1");
    let asked: Vec<_> = drills.iter().filter(|drill| drill.kind == DrillKind::Safety).collect();
    let [safe, risky] = [true, false]
        .map(|is_safe| *asked.iter().find(|drill| drill.is_safe == Some(is_safe)).unwrap());
    assert_eq!((&safe.habit, &safe.hint), (&risky.habit, &risky.hint));
    assert_eq!(safe.prompt, "You are White. Is 2. e5 safe?");
    let outcomes = [(safe, "safe"), (safe, "unsafe"), (risky, "yes"), (risky, "no")];
    assert_eq!(
        outcomes.map(|(drill, word)| answer(drill, &[word]).outcome),
        [Outcome::Right, Outcome::Wrong, Outcome::Wrong, Outcome::Right]
    );
}

#[test]
fn a_session_does_not_ask_what_it_has_just_given_away() {
    let history = history("[White \"Ann\"] 1. e4 e5 2. Qg4 Nf6 3. Qe6+ dxe6 0-1");
    let options =
        DrillOptions { topic: None, repertoire: None, progress: &DrillProgress::default(), now: 0 };
    let drills = history.games().unwrap().drills(options);
    let is_about_the_queen = |drill: &Drill| drill.ply == 4 && drill.kind != DrillKind::Threat;
    assert_eq!(drills.all().filter(is_about_the_queen).count(), 2);
    assert_eq!(drills.to_ask().filter(is_about_the_queen).count(), 1);
}

#[test]
fn a_won_position_is_played_out_against_the_engine() {
    let pgn = "[White \"Ann\"] [FEN \"7k/8/5K2/8/8/8/8/1Q6 w - - 0 1\"] 1. Qg6 1/2-1/2";
    let convert = drill(pgn, DrillKind::Convert);
    assert!(answer(&convert, &["Qg6"]).text.starts_with("That is a draw."));
    let first = answer(&convert, &["Qb7"]);
    assert_eq!((first.outcome, first.reply.unwrap().san.as_str()), (Outcome::Continue, "Kg8"));
    assert_eq!(answer(&convert, &["Qb7", "Kg8", "Qg7"]).outcome, Outcome::Right);
}

#[test]
fn a_level_ending_is_held_against_the_engine() {
    let pgn =
        "[Black \"Ann\"] [FEN \"8/4k3/8/4PK2/8/8/8/8 b - - 0 1\"] 1... Kd8 2. Kf6 Kc7 3. e6 1-0";
    let hold = drill(pgn, DrillKind::Hold);
    let mistake = hold.mistake.as_ref().unwrap();
    assert_eq!(answer(&hold, &[&mistake.played.uci]).outcome, Outcome::Wrong);

    let mut moves = vec![mistake.best.clone().unwrap().uci];
    let outcome = loop {
        let feedback = answer(&hold, &moves.iter().map(String::as_str).collect::<Vec<_>>());
        let Some(reply) = feedback.reply.filter(|_| feedback.outcome == Outcome::Continue) else {
            break feedback.outcome;
        };
        moves.push(reply.uci);
        let game = lucena_pgn::typed::game(&hold.fen, &moves).unwrap();
        let defence =
            lucena_review::Reviewer::new(Effort::Depth(7)).unwrap().best_move(&game).unwrap();
        moves.push(game.position().san(defence).to_string());
    };
    assert_eq!(outcome, Outcome::Right, "{moves:?}");
}
