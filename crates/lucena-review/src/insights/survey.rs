//! Insights for a player who may not have been named.

use std::collections::HashMap;

use super::Insights;
use crate::{Format, Record, Review, Transcript, transcript::digest};

/// A pipe can be read only once, so both players of the first game are followed until one is missing.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Survey {
    player: Option<String>,
    candidates: Option<Vec<Insights>>,
    /// Each game so far, and whether it was a copy that a review had written.
    seen: HashMap<u64, bool>,
}

/// Why it is not clear whose games they are.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unclear {
    #[error("no name is in all the games; say whose they are")]
    Nobody,
    #[error("both {0} and {1} are in every game; choose one")]
    Both(String, String),
    #[error("no game has {0} as White or Black")]
    Absent(String),
}

impl Survey {
    pub fn new(player: Option<&str>) -> Self {
        let candidates = player.map(|name| vec![Insights::new(name)]);
        Self { player: player.map(String::from), candidates, seen: HashMap::new() }
    }

    /// Whether a game is worth reviewing for it.
    pub fn wants(&self, record: &Record) -> bool {
        self.player.as_ref().is_none_or(|name| Insights::side_of(name, record).is_some())
    }

    /// Takes in a game that it wants.
    ///
    /// # Errors
    /// As soon as no name is left that is in all the games.
    pub fn add(&mut self, review: &Review) -> Result<(), Unclear> {
        if self.is_own_output(&review.record) {
            return Ok(());
        }
        let candidates = self.candidates.get_or_insert_with(|| {
            let names = ["White", "Black"].into_iter().filter_map(|side| review.record.tag(side));
            let mut names: Vec<_> =
                names.map(str::trim).filter(|name| !matches!(*name, "" | "?")).collect();
            names.dedup();
            names.into_iter().map(Insights::new).collect()
        });
        candidates.retain_mut(|insights| insights.add(review));
        if candidates.is_empty() { Err(Unclear::Nobody) } else { Ok(()) }
    }

    /// A folder of games may also hold their puzzles and their reviews.
    fn is_own_output(&mut self, record: &Record) -> bool {
        let is_ours = Format::is_reviewed(record);
        let tags = ["White", "Black", "Date", "Round", "UTCTime"].map(|name| record.tag(name));
        let known =
            tags.into_iter().flatten().flat_map(str::bytes).filter(u8::is_ascii_alphanumeric);
        let key = digest(known.map(u64::from).chain([Transcript::name_for(record)]));
        let was_ours = self.seen.insert(key, is_ours);
        is_ours && record.tag("PuzzleId").is_some() || was_ours.is_some_and(|was| was || is_ours)
    }

    /// # Errors
    /// Unless exactly one player is in all the games, and there was a game.
    pub fn finish(self) -> Result<Insights, Unclear> {
        let mut candidates = self.candidates.into_iter().flatten().filter(|it| it.games() > 0);
        match (candidates.next(), candidates.next()) {
            (Some(only), None) => Ok(only),
            (Some(first), Some(second)) => Err(Unclear::Both(first.player, second.player)),
            (None, _) => Err(Unclear::Absent(self.player.unwrap_or_else(|| "anyone".into()))),
        }
    }
}
