//! A game as the page shows it: its JSON, and every line that its author wrote.

use lucena_chess::{CastlingStyle, Position};
use lucena_pgn::{Line, notation};
use serde::Serialize;
use serde_json::Value;

use super::{annotate::without_our_notes, json};
use crate::{BadGame, Record, Review};

/// What the page is given of a game.
#[derive(Serialize)]
pub struct Shown {
    #[serde(flatten)]
    game: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<Written>,
}

/// With its review.
pub fn reviewed_game(number: u64, game: Result<&Review, &BadGame>) -> Shown {
    let written = game.ok().map(|review| Written::of_game(&without_our_notes(&review.record)));
    Shown { game: json::game(number, game), written }
}

/// Before its review.
pub fn unreviewed_game(number: u64, record: &Record) -> Shown {
    let record = without_our_notes(record);
    Shown { game: json::heading(number, &record), written: Some(Written::of_game(&record)) }
}

/// A line as its author wrote it.
#[derive(Serialize)]
struct Written {
    foreword: Vec<String>,
    moves: Vec<WrittenMove>,
    afterword: Vec<String>,
}

#[derive(Serialize)]
struct WrittenMove {
    uci: String,
    san: String,
    fen: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Written>,
}

impl Written {
    fn of_game(record: &Record) -> Self {
        Self::of(record.main_line(), *record.start(), json::style(record.is_chess960()))
    }

    fn of(line: &Line, mut position: Position, style: CastlingStyle) -> Self {
        let moves = line.plies.iter().map(|ply| {
            let after = notation::after(&position, ply.mv);
            let before = std::mem::replace(&mut position, after);
            WrittenMove {
                uci: ply.mv.map_or("0000".into(), |mv| mv.uci(style).to_string()),
                san: notation::san(&before, ply.mv),
                fen: after.fen().to_string(),
                glyphs: ply.glyphs.clone(),
                comments: ply.comments.clone(),
                clock: ply.clock().map(|left| left.as_secs_f64()),
                variations: ply.variations.iter().map(|it| Self::of(it, before, style)).collect(),
            }
        });
        Self {
            foreword: line.foreword.clone(),
            moves: moves.collect(),
            afterword: line.afterword.clone(),
        }
    }
}
