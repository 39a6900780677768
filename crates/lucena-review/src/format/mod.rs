//! A review as text, PGN, JSON or a web page.

mod annotate;
pub mod html;
pub mod json;
mod puzzles;
pub mod shown;
pub mod text;

pub use self::puzzles::PuzzleFormat;
use crate::{BadGame, Review};

/// A way of writing reviews. A file is its [`Format::opening`] and then any number of games, so
/// one that stops after any game is whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For reading in a terminal.
    Text,
    /// The game with its own notes kept and ours added.
    Pgn,
    /// One line for each game.
    Json,
    /// A page that needs no network.
    Html,
}

impl Format {
    /// Whether a file that starts with this text is our own output, in some format other than PGN.
    #[doc(hidden)]
    pub fn is_start_of_review(text: &str) -> bool {
        let is_text = text.starts_with("Game ") && text.contains(": accuracy ");
        let is_page = text.starts_with("<!doctype html>") && text.contains("<title>Game review<");
        let starts =
            ["{\"number\":", "{\"player\":", "{\"id\":", "Insights for ", puzzles::COLUMNS];
        is_text || is_page || starts.iter().any(|start| text.starts_with(start))
    }

    /// Whether a game is one that [`Self::Pgn`] has written.
    #[doc(hidden)]
    pub fn is_reviewed(record: &crate::Record) -> bool {
        annotate::is_reviewed(record)
    }

    /// What comes before the first game.
    pub fn opening(self) -> String {
        if self == Self::Html { html::opening() } else { String::new() }
    }

    /// The game with this number in its file. PGN has no place for a game that could not be read.
    pub fn game(self, number: u64, game: Result<&Review, &BadGame>) -> String {
        match (self, game) {
            (Self::Text, Ok(review)) => text::review(number, review),
            (Self::Pgn, Ok(review)) => annotate::annotated(review).to_string(),
            (Self::Text | Self::Pgn, Err(_)) => String::new(),
            (Self::Json, _) => format!("{}\n", json::game(number, game)),
            (Self::Html, _) => html::data("game", &shown::reviewed_game(number, game)),
        }
    }
}
