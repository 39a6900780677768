//! Errors by their kind.

use std::{cmp::Reverse, collections::BTreeMap};

use lucena_review::{Cause, Fact, Motif, Reason};

use super::{
    FEW,
    summary::{GameSummary, PlayedError},
};
use crate::model::{self, hundredths};

const HABITS_SHOWN: usize = 3;
const EXAMPLES_SHOWN: usize = 3;

/// The habits that cost most, each with its costliest errors.
pub fn costliest(games: &[&GameSummary]) -> Vec<model::Habit> {
    let mut by_title: BTreeMap<String, Vec<PlayedError<'_>>> = BTreeMap::new();
    for error in games.iter().flat_map(|game| game.errors()) {
        if let Some(title) = error.review.reason.as_ref().and_then(title) {
            by_title.entry(title).or_default().push(error);
        }
    }
    let mut habits: Vec<_> =
        by_title.into_iter().map(|(title, errors)| habit(title, errors)).collect();
    habits.sort_by(|a, b| b.points.total_cmp(&a.points));
    habits.truncate(HABITS_SHOWN);
    habits
}

fn habit(title: String, mut errors: Vec<PlayedError<'_>>) -> model::Habit {
    errors.sort_by(|a, b| b.review.loss().total_cmp(&a.review.loss()));
    model::Habit {
        title,
        errors: errors.len(),
        points: hundredths(errors.iter().map(|error| error.review.loss() / 100.0).sum()),
        too_few: errors.len() < FEW,
        examples: errors.into_iter().take(EXAMPLES_SHOWN).map(PlayedError::example).collect(),
    }
}

/// How many errors allowed each motif and how many missed it, the commonest first.
pub fn motifs(games: &[&GameSummary]) -> Vec<model::MotifCount> {
    let mut counts: BTreeMap<Motif, [usize; 2]> = BTreeMap::new();
    let errors = games.iter().flat_map(|game| game.errors());
    for reason in errors.filter_map(|error| error.review.reason.as_ref()) {
        let (allowed, missed): (Vec<_>, _) =
            reason.facts.iter().cloned().partition(|fact| is_allowed(fact, reason));
        for (column, facts) in [allowed, missed].iter().enumerate() {
            for motif in Fact::motifs(facts) {
                counts.entry(motif).or_default()[column] += 1;
            }
        }
    }
    let row = |(motif, [made, missed]): (Motif, [usize; 2])| model::MotifCount {
        motif: motif.to_string(),
        name: in_words(motif),
        made,
        missed,
        too_few: made + missed < FEW,
    };
    let mut rows: Vec<_> = counts.into_iter().map(row).collect();
    rows.sort_by_key(|row| Reverse(row.made + row.missed));
    rows
}

/// Whether the fact follows the move that was played, and not the better one.
fn is_allowed(fact: &Fact, reason: &Reason) -> bool {
    fact.moves().first() == reason.line.first()
}

/// "back rank mate".
fn in_words(motif: Motif) -> String {
    let spaced = |letter: char| {
        letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase())
    };
    motif.to_string().chars().flat_map(spaced).collect()
}

/// Each error counts towards one habit: the one that decided it.
fn title(reason: &Reason) -> Option<String> {
    let is_own = |fact: &&Fact| is_allowed(fact, reason) == (reason.cause != Cause::MissesMaterial);
    let motif = reason.facts.iter().find(is_own).map(Fact::motif);
    let tactics = match motif {
        Some(Motif::Fork) => "forks",
        Some(Motif::Pin | Motif::Skewer) => "pins and skewers",
        Some(Motif::DiscoveredAttack | Motif::DoubleCheck) => "discovered attacks",
        Some(Motif::TrappedPiece) => "traps for a piece",
        Some(
            Motif::Deflection
            | Motif::Overloading
            | Motif::CapturingDefender
            | Motif::ChasedDefender
            | Motif::Interference,
        ) => "tactics against a defender",
        Some(Motif::Promotion) => "promotions",
        _ => "longer combinations",
    };
    Some(match (reason.cause, motif) {
        (Cause::Unknown, _) => return None,
        _ if reason.ignores_threat => "Overlooking the opponent's threat".into(),
        (Cause::LosesMaterial, Some(Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise)) => {
            "Hanging pieces".into()
        }
        (
            Cause::MissesMaterial,
            Some(Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise),
        ) => "Missing free pieces".into(),
        (Cause::LosesMaterial, _) => format!("Walking into {tactics}"),
        (Cause::MissesMaterial, _) => format!("Missing {tactics}"),
        (Cause::AllowsMate, _) => "Walking into mate".into(),
        (Cause::MissesMate, _) => "Missing mates".into(),
        (Cause::Stalemate | Cause::AllowsDraw, _) => {
            "Letting the opponent escape with a draw".into()
        }
        (Cause::MissesDraw, _) => "Missing a saving draw".into(),
        (Cause::Attack, _) => "Misjudging attacks on the king".into(),
        (Cause::Ending, _) => "Misjudging endings".into(),
        (Cause::Position, _) => quiet_habit(reason.facts.first()?.motif()).into(),
        _ => return None,
    })
}

fn quiet_habit(motif: Motif) -> &'static str {
    match motif {
        Motif::ExposedKing | Motif::KingShelter | Motif::Castling => "Neglecting the kings' safety",
        Motif::WeakPawn | Motif::PassedPawn | Motif::Space | Motif::PawnBreak => {
            "Misjudging pawn play"
        }
        Motif::Tempo | Motif::Threat | Motif::Pin | Motif::Prophylaxis => {
            "Handing over the initiative"
        }
        Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise => "Hanging pieces",
        Motif::Simplification | Motif::BishopPair => "Making the wrong trades",
        _ => "Leaving pieces on poor squares",
    }
}
