//! Each rule against the Syzygy tables in `LUCENA_SYZYGY`, and by examples where those end.

use lucena_chess::{Color, Position};

use super::*;
use crate::{
    Settings, Tablebases,
    tablebases::{Outcome, Prober},
    testing::{random_ending, with_colours_swapped},
};

fn prober() -> Prober {
    let folder =
        std::env::var("LUCENA_SYZYGY").expect("LUCENA_SYZYGY should name a folder of tables");
    Prober::new(&Settings { tablebases: Some(Tablebases::open([folder]).0), ..Settings::default() })
        .unwrap()
}

/// Of some positions with these pieces in which `rule` holds for White, the share that White wins.
fn share_won(pieces: &str, rule: impl Fn(&Sides<'_>) -> bool) -> f64 {
    const SAMPLE: u32 = 2000;
    let prober = prober();
    let mut random = fastrand::Rng::with_seed(1);
    let positions = std::iter::repeat_with(|| random_ending(pieces, &mut random));
    // No position in check is evaluated.
    let ruled = positions
        .filter(|position| !position.in_check() && rule(&Sides::of(position, Color::White)));
    let is_won = |position: &Position| {
        assert!(rule(&Sides::of(&with_colours_swapped(position), Color::Black)), "{position}");
        let win = if position.turn() == Color::White { Outcome::Win } else { Outcome::Loss };
        prober.outcome(position).unwrap() == win
    };
    ruled.take(SAMPLE as usize).filter(is_won).count() as f64 / f64::from(SAMPLE)
}

#[test]
#[ignore = "needs tables"]
fn what_is_called_won_is() {
    assert!(share_won("KPk", |sides| sides.won_pawn_ending().is_some()) >= 1.0);
    // The rest lose the queen at once.
    assert!(
        share_won("KQkr", |sides| sides.attacker_moves && sides.queen_against_rook().is_some())
            > 0.98
    );
}

#[test]
#[ignore = "needs tables"]
fn what_is_called_drawn_is_but_for_quick_mates() {
    for (pieces, most) in [
        ("KPk", 0.0),
        ("KBPk", 0.0),
        ("KPPk", 0.0),
        ("KNNk", 0.001),
        ("KNkp", 0.001),
        ("KBkp", 0.001),
        ("KBkn", 0.001),
        ("KNkr", 0.001),
    ] {
        #[allow(clippy::redundant_closure_for_method_calls, reason = "the path fixes a lifetime")]
        let share = share_won(pieces, |sides| sides.known_draw().is_some());
        assert!(share <= most, "{pieces}: {share}");
    }
    // The defender's own pawn may be lost in a race, and the queen may take hers or mate at once.
    for (pieces, most) in [("KPkp", 0.002), ("KQkp", 0.01)] {
        let share =
            share_won(pieces, |sides| !sides.attacker_moves && sides.known_draw().is_some());
        assert!(share <= most, "{pieces}: {share}");
    }
}

#[test]
#[ignore = "needs tables"]
fn no_mate_comes_sooner_than_is_reckoned() {
    let prober = prober();
    let mut random = fastrand::Rng::with_seed(1);
    for pieces in ["KQk", "KRk", "KBBk", "KBNk"].repeat(1000) {
        let position = random_ending(pieces, &mut random);
        if !position.in_check()
            && let plies @ 1.. = prober.distance_to_zero(&position).unwrap().abs()
        {
            assert!(mating::fewest_plies(&position, Color::White) <= plies + 1, "{position}");
        }
    }
}

#[test]
fn fortresses_are_told_from_their_near_misses() {
    for (fen, is_drawn) in [
        ("7k/8/7P/8/8/8/8/KB6 w", true),
        ("7k/8/7P/8/8/8/8/K1B5 w", false),
        ("7k/6p1/8/7P/8/8/8/KB6 w", false),
        ("6k1/7p/7P/4K3/8/8/8/2B5 w", true),
        ("6k1/6p1/6P1/4K3/8/8/8/2B5 w", true),
        ("6k1/6p1/6P1/4K3/8/8/4P3/2B5 w", false),
        ("6k1/6p1/5r2/4K3/8/8/8/Q7 w", true),
        ("6k1/4K1p1/5r2/8/8/8/8/Q7 w", false),
        ("6k1/7p/6r1/4K3/8/8/8/Q7 w", false),
        ("7K/8/8/8/8/6Q1/2p5/1k6 w", true),
        ("7K/8/8/8/8/6Q1/3p4/2k5 w", false),
        ("8/8/8/3k4/8/8/8/1N2K1N1 w", true),
        ("8/7p/8/3k4/8/8/8/1N2K1N1 w", false),
        ("8/8/4k3/8/4K3/4P3/8/8 w", true),
        ("8/8/4k3/8/4K3/4P3/8/8 b", false),
    ] {
        let position: Position = fen.parse().unwrap();
        let lead = if position.turn() == Color::White { 900 } else { -900 };
        for position in [position, with_colours_swapped(&position)] {
            assert_eq!(corrected(&position, lead) == 0, is_drawn, "{fen}");
        }
    }
}
