//! Requests about whole games.

use std::{collections::HashSet, io::Cursor};

use anyhow::{Context, Result, anyhow, ensure};
use base64::prelude::{BASE64_STANDARD as BASE64, Engine as _};
use lucena_pgn::{BadGame, Games, Record};
use lucena_review::{
    Asked, Format, Puzzle, PuzzleFormat, Review, Reviewer, Survey, Transcript, Unclear, json,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::caller::{self, Caller};

#[derive(Deserialize)]
pub struct Work {
    sources: Vec<Source>,
    player: Option<String>,
    #[serde(flatten)]
    asked: Asked,
}

/// Both in Base64, since the text may be in any encoding.
#[derive(Deserialize)]
struct Source {
    bytes: String,
    searches: Option<String>,
}

struct Entry {
    number: u64,
    game: Result<Record, BadGame>,
    transcript: Transcript,
}

#[derive(Serialize)]
struct Item {
    #[serde(flatten)]
    game: json::Shown,
    pgn: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    searches: Option<String>,
}

impl Work {
    pub fn read(&self) -> Result<()> {
        for Entry { number, game, .. } in self.entries()? {
            match game {
                Ok(record) => {
                    let game = json::unreviewed_game(number, &record);
                    caller::item(Item { game, pgn: record.to_string(), searches: None });
                }
                Err(bad) => caller::item(json::reviewed_game(number, Err(&bad))),
            }
        }
        Ok(())
    }

    pub fn review(&self, caller: &Caller) -> Result<()> {
        let (mut reviewer, entries) = (caller::reviewer(&self.asked)?, self.entries()?);
        let games = entries.len();
        for (place, Entry { number, game, mut transcript }) in entries.into_iter().enumerate() {
            match game {
                Ok(record) => {
                    let review =
                        review(&mut reviewer, record, &mut transcript, [place, games], caller)?;
                    caller::item(Item {
                        game: json::reviewed_game(number, Ok(&review)),
                        pgn: Format::Pgn.game(number, Ok(&review)),
                        searches: Some(BASE64.encode(transcript.to_bytes())),
                    });
                }
                Err(bad) => caller::item(json::reviewed_game(number, Err(&bad))),
            }
        }
        Ok(())
    }

    pub fn puzzles(&self, caller: &Caller) -> Result<()> {
        let mut seen = HashSet::new();
        self.for_each_review(caller, |reviewer, review| {
            let sides = Puzzle::sides_for(self.player.as_deref(), &review.record);
            let puzzles = reviewer.puzzles_from(
                review,
                &sides,
                &mut Transcript::default(),
                &caller.canceller,
            );
            ensure!(!caller.has_left(), "cancelled");
            for puzzle in puzzles.iter().filter(|it| seen.insert(it.id.clone())) {
                caller::item(PuzzleFormat::Json.puzzle(puzzle).parse::<Value>()?);
            }
            Ok(())
        })
    }

    pub fn insights(&self, caller: &Caller) -> Result<()> {
        let mut survey = Survey::new(self.player.as_deref());
        self.for_each_review(caller, |_, review| Ok(survey.add(review)?))?;
        caller::item(survey.finish()?.json().parse::<Value>()?);
        Ok(())
    }

    /// A game that cannot be read is refused before any work is done.
    fn for_each_review(
        &self,
        caller: &Caller,
        mut visit: impl FnMut(&mut Reviewer, &Review) -> Result<()>,
    ) -> Result<()> {
        let (mut reviewer, survey) =
            (caller::reviewer(&self.asked)?, Survey::new(self.player.as_deref()));
        let mut wanted = Vec::new();
        for Entry { number, game, transcript } in self.entries()? {
            let record = game.map_err(|bad| anyhow!("game {number}, {bad}"))?;
            wanted.extend(survey.wants(&record).then_some((record, transcript)));
        }
        let games = wanted.len();
        ensure!(games > 0, Unclear::Absent(self.player.clone().unwrap_or("anyone".into())));
        for (place, (record, mut transcript)) in wanted.into_iter().enumerate() {
            let review = review(&mut reviewer, record, &mut transcript, [place, games], caller)?;
            visit(&mut reviewer, &review)?;
        }
        Ok(())
    }

    fn entries(&self) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for source in &self.sources {
            // Searches that are damaged only have to be made again.
            let searches = source.searches.as_ref().and_then(|it| BASE64.decode(it).ok());
            let mut transcript = searches.and_then(|it| Transcript::from_bytes(&it));
            for game in Games::at_least_one(Games::new(Cursor::new(BASE64.decode(&source.bytes)?)))
            {
                entries.push(Entry {
                    number: entries.len() as u64 + 1,
                    game: game.context("cannot read the text")?,
                    transcript: transcript.take().unwrap_or_default(),
                });
            }
        }
        Ok(entries)
    }
}

fn review(
    reviewer: &mut Reviewer,
    record: Record,
    transcript: &mut Transcript,
    [done, games]: [usize; 2],
    caller: &Caller,
) -> Result<Review> {
    let watch = |share| {
        caller::progress(json!({ "done": done, "games": games, "share": share }));
        caller.has_left();
    };
    reviewer.review_from(record, transcript, &caller.canceller, watch).context("cancelled")
}
