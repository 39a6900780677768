//! Errors by the motifs in them.

use std::{cmp::Reverse, collections::BTreeMap};

use super::FEW;
use crate::{history::GameSummary, model};

/// How many errors allowed each motif and how many missed it, the commonest first.
pub fn commonest(games: &[&GameSummary]) -> Vec<model::MotifCount> {
    let mut counts: BTreeMap<&str, [usize; 2]> = BTreeMap::new();
    let errors = games.iter().flat_map(|game| game.errors());
    for reason in errors.filter_map(|error| error.found.reason.as_ref()) {
        for (column, motifs) in reason.motifs().into_iter().enumerate() {
            motifs.for_each(|motif| counts.entry(motif).or_default()[column] += 1);
        }
    }
    let row = |(motif, [made, missed]): (&str, [usize; 2])| model::MotifCount {
        motif: motif.into(),
        name: in_words(motif),
        made,
        missed,
        too_few: made + missed < FEW,
    };
    let mut rows: Vec<_> = counts.into_iter().map(row).collect();
    rows.sort_by_key(|row| Reverse(row.made + row.missed));
    rows
}

/// From `backRankMate` to `back rank mate`.
fn in_words(motif: &str) -> String {
    let spaced = |letter: char| {
        letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase())
    };
    motif.chars().flat_map(spaced).collect()
}
