//! Following a review from outside, and giving it up.

use std::{thread, time::Duration};

use lucena_engine::Canceller;
use lucena_review::{Effort, Games, Record, Reviewer};

fn game() -> Record {
    Games::new(&b"1. f3 e5 2. g4 Qh4#"[..]).unwrap().next().unwrap().unwrap().unwrap()
}

#[test]
fn progress_rises_to_one() {
    let mut reviewer = Reviewer::new(Effort::Depth(3)).unwrap();
    let mut shares = Vec::new();
    let review = reviewer.review_watching(game(), &Canceller::new(), |share| shares.push(share));
    assert_eq!(review.unwrap().moves.len(), 4);
    assert!(shares.len() > 4 && shares.is_sorted_by(|a, b| a < b));
    assert_eq!(shares.last(), Some(&1.0));
}

#[test]
fn another_thread_can_cancel_a_review_that_would_take_days() {
    let mut reviewer = Reviewer::new(Effort::Time(Duration::from_hours(24))).unwrap();
    let canceller = Canceller::new();
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(50));
            canceller.cancel();
        });
        assert!(reviewer.review_watching(game(), &canceller, |_| {}).is_none());
    });
}

#[test]
fn a_cancelled_reviewer_works_as_before() {
    let mut reviewer = Reviewer::new(Effort::Depth(9)).unwrap();
    let canceller = Canceller::new();
    let expected = reviewer.review(game()).start;
    assert!(reviewer.review_watching(game(), &canceller, |_| canceller.cancel()).is_none());
    assert_eq!(reviewer.review(game()).start, expected);
}
