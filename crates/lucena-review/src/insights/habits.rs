//! Errors by their kind.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Example, FEW, hundredths};
use crate::{Cause, Fact, Motif, MoveReview, Reason};

const LEADING_HABITS: usize = 3;
const EXAMPLES: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Habits {
    /// By title.
    habits: BTreeMap<String, Habit>,
    /// How many errors allowed each motif, and how many missed it.
    motifs: BTreeMap<Motif, [u32; 2]>,
}

#[derive(Clone, Debug, Default)]
pub struct Habit {
    pub title: String,
    pub errors: u32,
    pub points: f64,
    /// The costliest, in order.
    pub examples: Vec<Example>,
}

impl Habits {
    pub fn add(&mut self, mv: &MoveReview, example: impl Fn(&MoveReview) -> Example) {
        let Some(reason) = mv.reason.as_ref().filter(|_| mv.judgement.is_error()) else { return };
        let (allowed, missed): (Vec<_>, _) =
            reason.facts.iter().cloned().partition(|it| it.moves().first() == reason.line.first());
        for (column, facts) in [allowed, missed].iter().enumerate() {
            for motif in Fact::motifs(facts) {
                self.motifs.entry(motif).or_default()[column] += 1;
            }
        }
        let Some(title) = title(reason) else { return };
        let habit =
            self.habits.entry(title.clone()).or_insert_with(|| Habit { title, ..Habit::default() });
        habit.errors += 1;
        habit.points += mv.loss() / 100.0;
        let place = habit.examples.partition_point(|it| it.review.loss() >= mv.loss());
        habit.examples.insert(place, example(mv));
        habit.examples.truncate(EXAMPLES);
    }

    pub fn costliest(&self) -> Vec<&Habit> {
        let mut habits: Vec<_> = self.habits.values().collect();
        habits.sort_by(|a, b| b.points.total_cmp(&a.points));
        habits.truncate(LEADING_HABITS);
        habits
    }

    /// The commonest first.
    pub fn motifs(&self) -> Vec<(Motif, [u32; 2])> {
        let mut motifs: Vec<_> =
            self.motifs.iter().map(|(&motif, &counts)| (motif, counts)).collect();
        motifs.sort_by_key(|(_, [made, missed])| std::cmp::Reverse(made + missed));
        motifs
    }

    pub fn motifs_value(&self) -> Value {
        let row = |(motif, [made, missed]): (Motif, [u32; 2])| {
            json!({
                "motif": motif.to_string(),
                "name": in_words(motif),
                "made": made,
                "missed": missed,
                "too_few": made + missed < FEW,
            })
        };
        self.motifs().into_iter().map(row).collect()
    }
}

impl Habit {
    pub fn value(&self) -> Value {
        json!({
            "title": self.title,
            "errors": self.errors,
            "points": hundredths(self.points),
            "too_few": self.errors < FEW,
            "examples": self.examples.iter().map(Example::value).collect::<Value>(),
        })
    }
}

/// "back rank mate".
pub fn in_words(motif: Motif) -> String {
    let spaced = |letter: char| {
        letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase())
    };
    motif.to_string().chars().flat_map(spaced).collect()
}

/// Each error is put down to one habit, by what decided it.
fn title(reason: &Reason) -> Option<String> {
    let is_own = |it: &&Fact| {
        (it.moves().first() == reason.line.first()) == (reason.cause != Cause::MissesMaterial)
    };
    let motif = reason.facts.iter().find(is_own).map(Fact::motif);
    let tactics = match motif {
        Some(Motif::Fork) => "forks",
        Some(Motif::Pin | Motif::Skewer) => "pins and skewers",
        Some(Motif::DiscoveredAttack | Motif::DoubleCheck) => "discovered attacks",
        Some(Motif::TrappedPiece) => "traps for a piece",
        Some(
            Motif::Deflection | Motif::Overloading | Motif::CapturingDefender | Motif::Interference,
        ) => "blows against a defender",
        Some(Motif::Promotion) => "promotions",
        _ => "longer combinations",
    };
    Some(match (reason.cause, motif) {
        (Cause::Unknown, _) => return None,
        _ if reason.ignores_threat => "Overlooking the opponent's threat".into(),
        (Cause::LosesMaterial, Some(Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise)) => {
            "Leaving men to be taken".into()
        }
        (
            Cause::MissesMaterial,
            Some(Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise),
        ) => "Not taking men that hang".into(),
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
        Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise => "Leaving men to be taken",
        Motif::Simplification | Motif::BishopPair => "Making the wrong trades",
        _ => "Leaving pieces on poor squares",
    }
}
