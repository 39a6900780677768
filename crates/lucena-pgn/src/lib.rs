//! Portable Game Notation, read as people really have it and written in the standard's export
//! format. The JSON that Lichess and Chess.com export is read too.
//!
//! Games stream through in constant memory: from bytes to lines, to tokens, to games.
//!
//! ```
//! use std::time::Duration;
//!
//! use lucena_pgn::Games;
//!
//! let pasted = "Round 3: 1. e4 {[%clk 0:03:00]} e5 2. Sf3 (2. Lc4) Sc6 Black resigns";
//! let game = Games::new(pasted.as_bytes())?.next().expect("there is a game")??;
//! assert_eq!(game.clocks()[0], Some(Duration::from_secs(180)));
//! assert!(game.to_string().contains("2. Nf3 ( 2. Bc4 ) 2... Nc6"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clocks;
mod closing;
mod comments;
mod date;
mod draft;
mod games;
mod glyphs;
mod json;
mod language;
mod language_choice;
mod letters;
mod movetext;
pub mod notation;
mod record;
mod results;
mod scanner;
mod splitter;
mod starts;
mod tags;
mod text;
mod time_control;
mod tokens;
pub mod typed;
mod write;

pub use self::{
    date::Date,
    games::{BadGame, Games, Section},
    json::is_games_json,
    language::{Language, UnknownLanguage},
    letters::{PieceLetters, UnknownLetters},
    record::{Line, Ply, Record},
    text::{Encoding, TextLines, UnknownEncoding},
    time_control::{Speed, TimeControl},
};

/// The limit on the text of one game, and so also on one line of a file.
const MAX_GAME_BYTES: usize = 2 << 20;
/// The rules allow no game of more than 17,697 plies.
const MAX_LINE_PLIES: usize = 20_000;
const MAX_VARIATION_DEPTH: usize = 200;
