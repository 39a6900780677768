//! How a player does in each opening, and where it first goes wrong.

use std::collections::{BTreeMap, HashMap};

use lucena_chess::Color;
use serde_json::{Value, json};

use super::{Example, FEW, Tally};
use crate::{Opening, transcript::digest};

/// An error after this move is no longer the opening's.
const LAST_MOVE: u32 = 15;
const MOST_SHOWN: usize = 12;

/// By the opening's family and the player's side.
#[derive(Clone, Debug, Default)]
pub struct Repertoire(BTreeMap<(&'static str, usize), Usual>);

#[derive(Clone, Debug, Default)]
pub struct Usual {
    pub games: u32,
    /// The games with a result, and what the player scored in them.
    pub finished: u32,
    pub score: f64,
    pub tally: Tally,
    /// How often each move in each position was a game's first error.
    first_errors: HashMap<u64, u32>,
    /// The commonest of those with its count, and of equals the earliest in its game.
    pub first_error: Option<(Example, u32)>,
}

impl Repertoire {
    pub fn add(
        &mut self,
        opening: Option<Opening>,
        side: Color,
        score: Option<f64>,
        tally: Tally,
        first_error: Option<Example>,
    ) {
        let Some(opening) = opening else { return };
        let usual = self.0.entry((opening.family(), side.index())).or_default();
        usual.games += 1;
        usual.finished += u32::from(score.is_some());
        usual.score += score.unwrap_or(0.0);
        usual.tally.add(tally);
        let number = |it: &Example| it.review.position.fullmove_number();
        let Some(error) = first_error.filter(|it| number(it) <= LAST_MOVE) else { return };
        let mv = error.review.played.map_or(0, |mv| mv.to_bits().into());
        let count =
            usual.first_errors.entry(digest([error.review.position.hash(), mv])).or_default();
        *count += 1;
        let rank = |it: &Example, count: u32| (count, std::cmp::Reverse(number(it)));
        if usual
            .first_error
            .as_ref()
            .is_none_or(|(old, times)| rank(&error, *count) > rank(old, *times))
        {
            usual.first_error = Some((error, *count));
        }
    }

    /// The most played first.
    pub fn usual(&self) -> Vec<(&'static str, Color, &Usual)> {
        let mut all: Vec<_> =
            self.0.iter().map(|(&(name, side), it)| (name, Color::ALL[side], it)).collect();
        all.sort_by_key(|(.., it)| std::cmp::Reverse(it.games));
        all.truncate(MOST_SHOWN);
        all
    }

    pub fn value(&self) -> Value {
        let row = |(name, side, it): (&str, Color, &Usual)| {
            let mut row = it.tally.value(name);
            row["color"] = json!(side.to_string().to_lowercase());
            row["games"] = json!(it.games);
            row["finished"] = json!(it.finished);
            row["score"] = json!(it.score);
            row["too_few"] = json!(it.games < FEW);
            let first = |(example, times): &(Example, u32)| json!({ "times": times, "example": example.value() });
            row["first_error"] = json!(it.first_error.as_ref().map(first));
            row
        };
        self.usual().into_iter().map(row).collect()
    }
}
