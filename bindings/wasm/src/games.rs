//! Requests about whole games.

use std::io::Cursor;

use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD as BASE64, Engine as _};
use lucena_coach::{
    Coach, DistinctPuzzles, Entry, GameReader, InsightsBuilder, LimitArguments, Player,
    ReadOptions, ReviewedGame, Selection, format::ReviewFormat, model,
};
use lucena_pgn::Record;
use serde::{Deserialize, Serialize};

use crate::caller::{self, Caller};

#[derive(Deserialize)]
pub struct Work {
    sources: Vec<Source>,
    /// The player's names.
    player: Vec<String>,
    variations: Option<bool>,
    language: Option<String>,
    encoding: Option<String>,
    #[serde(flatten)]
    limits: LimitArguments,
}

/// A text, or one game that was read earlier.
#[derive(Deserialize)]
struct Source {
    /// In Base64, since a text may be in any encoding.
    bytes: String,
    searches: Option<String>,
    number: Option<u64>,
}

/// The searches of an earlier review.
type Searches = Option<Vec<u8>>;

#[derive(Serialize)]
struct SavedGame<T> {
    #[serde(flatten)]
    game: T,
    #[serde(flatten)]
    saved: model::Saved,
}

impl Work {
    pub fn read(&self) -> Result<()> {
        for (Entry { number, game, .. }, _) in self.entries()? {
            match game {
                Ok(record) => {
                    let saved = model::Saved::new(record.to_string(), None);
                    caller::item(SavedGame { game: model::Game::new(number, &record), saved });
                }
                Err(bad) => caller::item(model::BadGame::new(number, &bad)),
            }
        }
        Ok(())
    }

    pub fn review(&self, caller: &Caller) -> Result<()> {
        let mut coach = caller::coach(self.limits)?;
        coach.set_reviews_all_variations(self.variations == Some(true));
        let player = Player::new(&self.player);
        let entries = self.entries()?;
        let games = entries.len();
        for (done, (Entry { number, game, .. }, searches)) in entries.into_iter().enumerate() {
            match game {
                Ok(record) => {
                    let mut reviewed =
                        review(&mut coach, record, searches.as_deref(), [done, games], caller)?;
                    if let Some(player) = &player {
                        player.keep_own_remarks(&mut reviewed.review);
                    }
                    let pgn = ReviewFormat::Pgn.game(number, &reviewed.review);
                    let saved = model::Saved::new(pgn, Some(BASE64.encode(reviewed.searches())));
                    caller::item(SavedGame {
                        game: model::Review::new(number, &reviewed.review),
                        saved,
                    });
                }
                Err(bad) => caller::item(model::BadGame::new(number, &bad)),
            }
        }
        Ok(())
    }

    pub fn puzzles(&self, caller: &Caller) -> Result<()> {
        let player = Player::new(&self.player);
        let mut distinct = DistinctPuzzles::default();
        self.for_each_admitted(caller, |coach, mut game| {
            let puzzles = coach.puzzles(&mut game, player.as_ref(), &caller.canceller)?;
            distinct.keep_new(puzzles).iter().map(model::Puzzle::from).for_each(caller::item);
            Ok(())
        })
    }

    pub fn insights(&self, caller: &Caller) -> Result<()> {
        let mut insights = InsightsBuilder::new(Player::new(&self.player));
        self.for_each_admitted(caller, |_, game| Ok(insights.add(&game.review)?))?;
        caller::item(insights.finish()?);
        Ok(())
    }

    /// A game that cannot be read is refused before any work is done.
    fn for_each_admitted(
        &self,
        caller: &Caller,
        mut visit: impl FnMut(&mut Coach, ReviewedGame) -> Result<()>,
    ) -> Result<()> {
        let mut coach = caller::coach(self.limits)?;
        let mut selection = Selection::new(Player::new(&self.player));
        let mut admitted = Vec::new();
        for (entry, searches) in self.entries()? {
            let warnings = entry.warnings();
            match entry.game {
                Ok(record) if selection.admit(&record) => {
                    warnings.iter().for_each(caller::warn);
                    admitted.push((record, searches));
                }
                Ok(_) => {}
                Err(bad) => bail!("game {}, {bad}", entry.number),
            }
        }
        selection.finish()?.iter().for_each(caller::warn);
        let games = admitted.len();
        for (done, (record, searches)) in admitted.into_iter().enumerate() {
            let game = review(&mut coach, record, searches.as_deref(), [done, games], caller)?;
            visit(&mut coach, game)?;
        }
        Ok(())
    }

    fn entries(&self) -> Result<Vec<(Entry, Searches)>> {
        let options = ReadOptions {
            language: self.language.as_deref().map(str::parse).transpose()?,
            encoding: self.encoding.as_deref().map(str::parse).transpose()?,
        };
        let mut entries: Vec<(Entry, Searches)> = Vec::new();
        for source in &self.sources {
            // Searches that are damaged only have to be made again.
            let mut searches = source.searches.as_ref().and_then(|text| BASE64.decode(text).ok());
            let next_number = entries.last().map_or(1, |(last, _)| last.number + 1);
            let reader =
                GameReader::new("the text", Cursor::new(BASE64.decode(&source.bytes)?), options);
            for entry in reader.numbered_from(source.number.unwrap_or(next_number)).games() {
                entries.push((entry?, searches.take()));
            }
        }
        Ok(entries)
    }
}

fn review(
    coach: &mut Coach,
    record: Record,
    searches: Option<&[u8]>,
    [done, games]: [usize; 2],
    caller: &Caller,
) -> Result<ReviewedGame> {
    let watch = |share| {
        caller::progress(model::Progress::new(done, games, share));
        caller.has_left();
    };
    Ok(coach.review(record, searches, &caller.canceller, watch)?)
}
