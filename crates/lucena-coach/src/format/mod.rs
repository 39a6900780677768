//! Results as text, PGN, CSV, JSON or a web page.

pub(crate) mod annotate;
mod contents;
pub mod drills;
mod html;
mod insights;
pub mod position;
mod puzzles;
mod text;
mod tree;

use lucena_pgn::{BadGame, PieceLetters};
use lucena_review::Review;
use serde::Serialize;

pub use self::{
    contents::{Contents, TextSeal},
    puzzles::PuzzleFormat,
    tree::TreeFormat,
};
use crate::model;

/// A way of writing reviews. A file is its [`ReviewFormat::header`] and then any number of games,
/// so a file that stops after any game is whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReviewFormat {
    /// For reading in a terminal.
    Text,
    /// The game with its own notes kept and ours added.
    Pgn,
    /// One line for each game.
    Json,
    /// A page that needs no network.
    Html,
}

impl ReviewFormat {
    /// What comes before the first game.
    pub fn header(self) -> String {
        if self == Self::Html { html::viewer() } else { String::new() }
    }

    /// The game with this number in its file.
    pub fn game(self, number: u64, review: &Review) -> String {
        self.game_in(PieceLetters::default(), number, review)
    }

    /// The same, with other piece letters in text and in the comments of PGN. The moves of PGN and
    /// all of JSON stay in English, as programs expect.
    pub fn game_in(self, letters: PieceLetters, number: u64, review: &Review) -> String {
        match self {
            Self::Text => text::review(number, review, letters),
            Self::Pgn => annotate::annotated(review, letters).to_string(),
            Self::Json => json_line(&model::GameReview::new(number, review)),
            Self::Html => html::data("game", &model::Review::new(number, review)),
        }
    }

    /// A game that cannot be read. In PGN it is copied as it stands.
    pub fn bad_game(self, number: u64, bad: &BadGame) -> String {
        match self {
            Self::Text | Self::Pgn => self.prose(&bad.text),
            Self::Json => json_line(&model::BadGame::new(number, bad)),
            Self::Html => html::data("game", &model::BadGame::new(number, bad)),
        }
    }

    /// Text between games, which only PGN keeps.
    pub fn prose(self, text: &str) -> String {
        if self == Self::Pgn && !text.is_empty() { format!("{text}\n\n") } else { String::new() }
    }
}

/// A way of writing insights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InsightsFormat {
    /// For reading in a terminal.
    Text,
    /// One line.
    Json,
    /// A page that needs no network.
    Html,
}

impl InsightsFormat {
    /// A whole file.
    pub fn insights(self, insights: &model::Insights) -> String {
        match self {
            Self::Text => insights::report(insights),
            Self::Json => json_line(insights),
            Self::Html => html::viewer() + &html::data("insights", insights),
        }
    }
}

/// A value of the [`model`] as one line of JSON, with its line end.
///
/// # Panics
/// If `value` has no form in JSON, which every type of the model has.
pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the model is plain data") + "\n"
}

/// `1 game` or `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
