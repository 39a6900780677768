//! Games, before and after their review.

use std::time::Duration;

use indexmap::IndexMap;
use lucena_chess::{CastlingStyle, Color, Position};
use lucena_pgn::{Date, Line, Record, notation};
use lucena_review as review;
use serde::Serialize;

use super::{Assessment, Move, ReviewedMove, castling_style, tenths};
use crate::{
    GameId,
    format::annotate::without_our_notes,
    player::{Name, name_of},
};

/// A game's tags by name, in the order read.
pub type Tags = IndexMap<String, String>;

/// A named opening.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, such as `B90`.
    pub eco: &'static str,
    /// Such as `Sicilian Defense: Najdorf Variation`.
    pub name: &'static str,
}

impl From<review::Opening> for Opening {
    fn from(opening: review::Opening) -> Self {
        Self { eco: opening.eco, name: opening.name }
    }
}

/// The players' names, made the same whatever their letter case, accents or order of words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlayerIds {
    /// It is null if the game does not name White.
    pub white: Option<String>,
    /// It is null if the game does not name Black.
    pub black: Option<String>,
}

/// What is known of a game without a review.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameInfo {
    /// Its place in its file, from 1.
    pub number: u64,
    /// Its identity, which is the same in every copy of the game, reviewed or not.
    pub id: String,
    /// Its tags by name.
    pub tags: Tags,
    /// Who played it.
    pub player_ids: PlayerIds,
    /// Such as `1-0`, or `*` if there is none.
    pub result: &'static str,
    /// When it was played: `2024-09-05`, or `2024-09` or `2024` if no more is known.
    pub date: Option<String>,
    /// `bullet`, `blitz`, `rapid`, `classical` or `correspondence`, if its time control is known.
    pub speed: Option<String>,
    /// Whether it is played by the rules of Chess960.
    pub chess960: bool,
    /// That of its last named position.
    pub opening: Option<Opening>,
    /// What the reader had to guess or leave out.
    pub warnings: Vec<String>,
    /// The position before the first move.
    pub fen: String,
}

impl GameInfo {
    /// For the game with this number.
    pub fn new(number: u64, record: &Record) -> Self {
        let player_id = |side| name_of(record, side).map(|name| Name::new(name).id().to_owned());
        Self {
            number,
            id: GameId::of(record).to_string(),
            tags: record.tags().iter().cloned().collect(),
            player_ids: PlayerIds {
                white: player_id(Color::White),
                black: player_id(Color::Black),
            },
            result: record.result(),
            date: record.date().map(Date::iso_8601),
            speed: record.speed().map(|speed| speed.to_string()),
            chess960: record.is_chess960(),
            opening: review::Opening::of(record).map(Opening::from),
            warnings: record.warnings().to_vec(),
            fen: record.start().fen().to_string(),
        }
    }
}

/// Each side's accuracy from 0 to 100, by Lichess's formula.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Accuracy {
    /// It is null if White made no move.
    pub white: Option<f64>,
    /// It is null if Black made no move.
    pub black: Option<f64>,
}

/// A game with all its moves judged.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GameReview {
    /// What was known before the review.
    #[serde(flatten)]
    pub info: GameInfo,
    /// How it stood at the start.
    pub eval: Assessment,
    /// What its author wrote before the first move.
    pub comments: Vec<String>,
    /// How well each side played.
    pub accuracy: Accuracy,
    /// The indexes in `moves` of the few errors that did most to decide it.
    pub turning_points: Vec<usize>,
    /// Its main line.
    pub moves: Vec<ReviewedMove>,
    /// How many of its variations were not reviewed.
    pub variations_left_out: usize,
}

impl GameReview {
    /// For the game with this number.
    pub fn new(number: u64, review: &review::Review) -> Self {
        let record = without_our_notes(&review.record);
        let style = castling_style(record.is_chess960());
        let mut moves: Vec<_> =
            review.moves.iter().map(|mv| ReviewedMove::new(mv, style)).collect();
        for ((mv, ply), clock) in
            moves.iter_mut().zip(&record.main_line().plies).zip(record.clocks())
        {
            let afterwords = ply.variations.iter().flat_map(|variation| &variation.afterword);
            mv.comments = ply.comments.iter().chain(afterwords).cloned().collect();
            mv.clock = clock.map(|left| left.as_secs_f64());
        }
        let [white, black] = Color::ALL.map(|side| review.accuracy(side).map(tenths));
        Self {
            info: GameInfo::new(number, &record),
            eval: review.start.into(),
            comments: record.main_line().foreword.clone(),
            accuracy: Accuracy { white, black },
            turning_points: review.turning_points(),
            moves,
            variations_left_out: review.variations_left_out,
        }
    }
}

/// A game that cannot be read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BadGame {
    /// Its place in its file, from 1.
    pub number: u64,
    /// Its tags by name.
    pub tags: Tags,
    /// What is wrong, and on which line.
    pub error: String,
}

impl BadGame {
    /// For the game with this number.
    pub fn new(number: u64, bad: &lucena_pgn::BadGame) -> Self {
        Self { number, tags: bad.tags.iter().cloned().collect(), error: bad.to_string() }
    }
}

/// A line as its author wrote it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Written {
    /// The comments before its first move.
    pub foreword: Vec<String>,
    /// Its moves.
    pub moves: Vec<WrittenMove>,
    /// The comments after a variation's closing bracket.
    pub afterword: Vec<String>,
}

/// A move with its author's notes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WrittenMove {
    /// The move itself.
    #[serde(flatten)]
    pub played: Move,
    /// Its numeric annotation glyphs: 1 for `!`, 2 for `?` and so on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub glyphs: Vec<u8>,
    /// The comments after it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    /// The seconds left after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<f64>,
    /// Lines played instead of it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Written>,
}

impl Written {
    fn of_game(record: &Record) -> Self {
        let record = without_our_notes(record);
        Self::new(
            record.main_line(),
            *record.start(),
            &record.clocks(),
            castling_style(record.is_chess960()),
        )
    }

    fn new(
        line: &Line,
        mut position: Position,
        clocks: &[Option<Duration>],
        style: CastlingStyle,
    ) -> Self {
        let mut moves = Vec::new();
        for (index, ply) in line.plies.iter().enumerate() {
            moves.push(WrittenMove {
                played: Move::new(&position, ply.mv, style),
                glyphs: ply.glyphs.clone(),
                comments: ply.comments.clone(),
                clock: clocks.get(index).copied().flatten().map(|left| left.as_secs_f64()),
                variations: ply
                    .variations
                    .iter()
                    .map(|variation| Self::new(variation, position, &[], style))
                    .collect(),
            });
            position = notation::after(&position, ply.mv);
        }
        Self { foreword: line.foreword.clone(), moves, afterword: line.afterword.clone() }
    }
}

/// A game that has been read, with every line that its author wrote.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Game {
    /// Its tags and the like.
    #[serde(flatten)]
    pub info: GameInfo,
    /// Its moves, comments and variations.
    pub written: Written,
}

impl Game {
    /// For the game with this number.
    pub fn new(number: u64, record: &Record) -> Self {
        Self { info: GameInfo::new(number, record), written: Written::of_game(record) }
    }
}

/// A reviewed game, with every line that its author wrote.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Review {
    /// Its verdicts.
    #[serde(flatten)]
    pub review: GameReview,
    /// Its moves, comments and variations.
    pub written: Written,
}

impl Review {
    /// For the game with this number.
    pub fn new(number: u64, review: &review::Review) -> Self {
        Self { review: GameReview::new(number, review), written: Written::of_game(&review.record) }
    }
}

/// What a program keeps of a game in order to work on it later.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Saved {
    /// The game, with the notes of its review if it has had one.
    pub pgn: String,
    /// The searches of its review, in Base64. With them, later work takes almost no time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub searches: Option<String>,
    /// All that insights, drills and openings need of it, in Base64.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
}

impl Saved {
    /// From its three fields.
    pub fn new(pgn: String, searches: Option<String>, digest: Option<String>) -> Self {
        Self { pgn, searches, digest }
    }
}

/// How far the work on some games has come.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Progress {
    /// The games that are finished.
    pub done: usize,
    /// All the games.
    pub games: usize,
    /// How much of the next game is finished, from 0 to 1.
    pub share: f64,
    /// The half-moves before the position that a review has just searched. It starts at the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    /// How that position stands. A harder search may still change it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval: Option<Assessment>,
    /// The move that a review has just judged. These come in their order, after all the positions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#move: Option<ReviewedMove>,
}

impl Progress {
    /// From its first three fields.
    pub fn new(done: usize, games: usize, share: f64) -> Self {
        Self { done, games, share, ply: None, eval: None, r#move: None }
    }

    /// With what a review has just found.
    #[must_use]
    pub fn after(self, step: review::Step<'_>, is_chess960: bool) -> Self {
        match step {
            review::Step::Searched(ply, assessment) => {
                Self { ply: Some(ply), eval: Some(assessment.into()), ..self }
            }
            review::Step::Judged(verdict) => Self {
                r#move: Some(ReviewedMove::new(verdict, castling_style(is_chess960))),
                ..self
            },
            _ => self,
        }
    }
}
