//! Reasons for real errors, against the model-labelled corpus that `docs/reasons.md` describes.
//!
//! A case has a pattern that a reason must match in order to make the point, and may have one that
//! it must not match. Patterns are rough, so only the counts are asserted, and never a single case.

use lucena_chess::Game;
use lucena_engine::Canceller;
use lucena_review::{Effort, Reviewer};
use regex_lite::Regex;

struct Case {
    name: &'static str,
    is_held_back: bool,
    fen: &'static str,
    played: &'static str,
    point: &'static str,
    says: Regex,
    never: Option<Regex>,
}

#[derive(Debug, Default)]
struct Counts {
    cases: usize,
    makes_the_point: usize,
    says_something_else: usize,
    says_what_it_must_not: usize,
    is_silent: usize,
}

fn corpus() -> impl Iterator<Item = Case> {
    include_str!("corpus.tsv").lines().skip(1).map(|row| {
        let fields: Vec<&str> = row.split('\t').collect();
        let [name, part, _source, fen, played, says, never, point] = fields[..] else {
            panic!("a row needs eight fields: {row}")
        };
        let pattern = |text| Regex::new(text).unwrap_or_else(|error| panic!("{name}: {error}"));
        let never = (!never.is_empty()).then(|| pattern(never));
        Case { name, is_held_back: part == "held", fen, played, point, says: pattern(says), never }
    })
}

/// Prints each case that fails, unless it is held back.
fn count(cases: impl Iterator<Item = Case>) -> Counts {
    let mut reviewer = Reviewer::new(Effort::default()).unwrap();
    let mut counts = Counts::default();
    for case in cases {
        let game = Game::new(case.fen.parse().unwrap());
        let played = game.position().parse_san(case.played).unwrap();
        let review =
            reviewer.cancellable(&Canceller::new(), |reviewer| reviewer.why(&game, played, None));
        let reason = review.unwrap().reason;
        let text = reason.filter(|reason| !reason.claims.is_empty()).map(|reason| reason.text);
        let (count, is_failure) = match &text {
            None => (&mut counts.is_silent, false),
            Some(text) if case.never.as_ref().is_some_and(|never| never.is_match(text)) => {
                (&mut counts.says_what_it_must_not, true)
            }
            Some(text) if case.says.is_match(text) => (&mut counts.makes_the_point, false),
            Some(_) => (&mut counts.says_something_else, true),
        };
        *count += 1;
        counts.cases += 1;
        if is_failure && !case.is_held_back {
            println!("{}: {}\n  The point: {}", case.name, text.unwrap_or_default(), case.point);
        }
    }
    counts
}

fn assert_good_enough(counts: &Counts) {
    println!("{counts:?}");
    assert!(counts.makes_the_point * 3 >= counts.cases, "{counts:?}");
    assert!(counts.says_what_it_must_not * 10 <= counts.cases, "{counts:?}");
}

#[test]
fn a_sample_of_the_corpus() {
    assert_good_enough(&count(corpus().filter(|case| !case.is_held_back).step_by(13)));
}

/// The part for tuning and the part that is held back are counted apart.
#[test]
#[ignore = "it takes a minute or two"]
fn the_whole_corpus() {
    let (held, tune): (Vec<_>, Vec<_>) = corpus().partition(|case| case.is_held_back);
    for part in [tune, held].into_iter().filter(|part| !part.is_empty()) {
        assert_good_enough(&count(part.into_iter()));
    }
}
