//! Requests about whole games.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail};
use base64::prelude::{BASE64_STANDARD as BASE64, Engine as _};
use lucena_coach::{
    Coach, Digest, DistinctPuzzles, Entry, Filter, FilterArguments, GameReader, History,
    LimitArguments, Player, PlayerError, ReadOptions, Repertoire, ReviewedGame, Selection,
    format::ReviewFormat, model,
};
use lucena_pgn::Record;
use serde::{Deserialize, Serialize};

use crate::caller::{self, Caller};

#[derive(Deserialize)]
pub struct Work {
    sources: Vec<Source>,
    /// Games that need no review, each in Base64.
    #[serde(default)]
    digests: Vec<String>,
    #[serde(default)]
    filter: FilterArguments,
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
                    let saved = model::Saved::new(record.to_string(), None, None);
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
                    let searches = BASE64.encode(reviewed.searches());
                    let digest = BASE64.encode(Digest::of(&reviewed.review).to_bytes());
                    let saved = model::Saved::new(pgn, Some(searches), Some(digest));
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
        let mut selection = Selection::new(player.clone());
        let admitted = self.admitted(&mut selection, &Filter::default())?;
        selection.finish()?.iter().for_each(caller::warn);
        self.review_each(admitted, caller, |coach, mut game| {
            let puzzles = coach.puzzles(&mut game, player.as_ref(), &caller.canceller)?;
            distinct.keep_new(puzzles).iter().map(model::Puzzle::from).for_each(caller::item);
            Ok(())
        })
    }

    /// The player's games, from their digests or else from a review.
    pub fn history(&self, caller: &Caller) -> Result<History> {
        let filter = self.filter.filter()?;
        let player = Player::new(&self.player);
        let mut selection = Selection::new(player.clone());
        let mut history = History::new(player, filter.clone());
        for text in &self.digests {
            let digest = BASE64.decode(text).ok().and_then(|bytes| Digest::from_bytes(&bytes));
            let digest = digest
                .context("a digest is damaged or of another version; review its game again")?;
            if filter.admits(digest.record()) && selection.admit(digest.record()) {
                history.add(&digest)?;
            }
        }
        let mut admitted = self.admitted(&mut selection, &filter)?;
        filter.keep_last(&mut admitted, |(record, _)| record);
        let has_games = !(self.digests.is_empty() && self.sources.is_empty());
        match selection.finish() {
            Err(PlayerError::NoGames) if has_games => bail!(PlayerError::AllFiltered),
            notes => notes?.iter().for_each(caller::warn),
        }
        self.review_each(admitted, caller, |_, game| Ok(history.add(&Digest::of(&game.review))?))?;
        Ok(history)
    }

    pub fn repertoire(&self, pgn: Option<&str>) -> Result<Option<Repertoire>> {
        let Some(pgn) = pgn else { return Ok(None) };
        let mut chapters = Vec::new();
        for entry in
            GameReader::new("the repertoire", pgn.as_bytes(), ReadOptions::default()).games()
        {
            let entry = entry?;
            entry.warnings().iter().for_each(caller::warn);
            let error = entry.error().unwrap_or_default();
            chapters.push(entry.game.map_err(|_| anyhow!(error))?);
        }
        let player = Player::new(&self.player);
        Ok(Some(Repertoire::new(&chapters, player.as_ref(), self.filter.filter()?.color)))
    }

    pub fn coach(&self) -> Result<Coach> {
        caller::coach(self.limits)
    }

    /// A game that cannot be read is refused before any work is done.
    fn admitted(
        &self,
        selection: &mut Selection,
        filter: &Filter,
    ) -> Result<Vec<(Record, Searches)>> {
        let mut admitted = Vec::new();
        for (entry, searches) in self.entries()? {
            let warnings = entry.warnings();
            match entry.game {
                Ok(record) if filter.admits(&record) && selection.admit(&record) => {
                    warnings.iter().for_each(caller::warn);
                    admitted.push((record, searches));
                }
                Ok(_) => {}
                Err(bad) => bail!("game {}, {bad}", entry.number),
            }
        }
        Ok(admitted)
    }

    fn review_each(
        &self,
        records: Vec<(Record, Searches)>,
        caller: &Caller,
        mut visit: impl FnMut(&mut Coach, ReviewedGame) -> Result<()>,
    ) -> Result<()> {
        let mut coach = self.coach()?;
        let games = records.len();
        for (done, (record, searches)) in records.into_iter().enumerate() {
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
    let is_chess960 = record.is_chess960();
    Ok(coach.review_in_steps(record, searches, &caller.canceller, |share, step| {
        caller::progress(model::Progress::new(done, games, share).after(step, is_chess960));
        caller.has_left();
    })?)
}
