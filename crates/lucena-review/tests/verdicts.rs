//! Verdicts and answers from real searches. None depends on an exact score.

use lucena_chess::{Color, Game, Position};
use lucena_engine::{Engine, Limits};
use lucena_review::{Assessment, Effort, Games, Habit, Judgement, MoveReview, Review, Reviewer};

fn reviewer() -> Reviewer {
    Reviewer::new(Effort::Nodes(5_000)).unwrap()
}

fn review_with(mut reviewer: Reviewer, pgn: &str) -> Review {
    reviewer.review(Games::new(pgn.as_bytes()).unwrap().next().unwrap().unwrap().unwrap())
}

fn last_move(pgn: &str) -> MoveReview {
    review_with(reviewer(), pgn).moves.pop().unwrap()
}

fn game(moves: &str) -> Game {
    let mut game = Game::new(Position::start());
    moves.split(' ').for_each(|san| game.play(game.position().parse_san(san).unwrap()));
    game
}

#[test]
fn a_gambit_is_named_and_is_no_error() {
    let gambit = last_move("1. e4 e5 2. f4 *");
    assert_eq!(gambit.judgement, Judgement::Sound);
    assert_eq!(gambit.praise.unwrap().text, "f4 is the King's Gambit, and offers the pawn on f4.");
}

#[test]
fn a_name_does_not_excuse_a_real_mistake() {
    let jerome = last_move("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Bxf7+ *");
    assert!(jerome.book.is_some() && jerome.judgement >= Judgement::Mistake, "{jerome:?}");
}

#[test]
fn a_won_game_does_not_excuse_a_lost_queen_or_a_missed_mate() {
    let queen = last_move("[FEN \"8/5ppk/2p4p/8/8/2N5/PPP2PPP/R2QR1K1 w - - 0 25\"] 25. Qd5 *");
    assert!(queen.judgement.is_error());
    assert_eq!(queen.reason.unwrap().habit(), Some(Habit::HangingPieces));

    let mate = last_move("[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\"] 1. Rb1 *");
    assert!(mate.judgement.is_error());
    assert!(mate.reason.unwrap().text.contains("misses mate in 1"));
}

#[test]
fn variations_are_reviewed_in_a_game_with_no_result_or_on_request() {
    let moves = "1. e4 e5 (1... e6 2. Qg4 (2. d4) Nf6 3. Nc3) 2. Nf3";
    let check = |review: Review| {
        let variation = &review.moves[1].variations[0];
        assert_eq!(variation[3].judgement, Judgement::Blunder);
        assert_eq!(variation[1].variations[0].len(), 1);
        assert_eq!(review.variations_left_out, 0);
    };
    check(review_with(reviewer(), &format!("{moves} *")));

    let finished = review_with(reviewer(), &format!("{moves} 1-0"));
    assert_eq!((finished.moves[1].variations.len(), finished.variations_left_out), (0, 2));

    let mut thorough = reviewer();
    thorough.set_reviews_all_variations(true);
    check(review_with(thorough, &format!("{moves} 1-0")));
}

#[test]
fn a_move_that_is_asked_about_keeps_the_score_of_its_line() {
    let game = game("e4 e5 Nf3 Nc6");
    let mut engine = Engine::new(1).unwrap();
    engine.settings.lines = 3;
    let lines = engine.search(&game, &Limits::depth(6), &mut ()).lines.to_vec();
    for line in &lines {
        let review = reviewer().why_among(&game, line.moves()[0], &lines);
        assert_eq!(review.after, Assessment::new(line.value(), Color::White));
    }
}

#[test]
fn a_good_move_is_told_what_it_does() {
    let game = game("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O");
    let review = reviewer().why(&game, game.position().parse_san("h3").unwrap(), None);
    let text = review.praise.unwrap().text;
    assert!(text.contains("g4"), "{text}");
}

#[test]
fn two_moves_are_compared_in_either_order() {
    let game = game("e4 e5 Nf3");
    let [guards, ignores] = ["d6", "a5"].map(|san| game.position().parse_san(san).unwrap());
    for moves in [[guards, ignores], [ignores, guards]] {
        let comparison = reviewer().compare(&game, moves, &[]);
        assert_eq!(comparison.better.played, Some(guards));
        let text = comparison.reason.unwrap().text;
        assert!(text.contains("Nxe5") && text.contains("d6"), "{text}");
    }
}
