//! Portable Game Notation, read as people really have it and written in the standard's export
//! format. Games stream through in constant memory: from bytes to lines, to tokens, to games.
//!
//! ```
//! use lucena_pgn::Games;
//!
//! let pasted = "Round 3: 1. e4 {[%clk 0:03:00]} e5 2. Sf3 (2. Lc4) Sc6 Black resigns";
//! let game = Games::new(pasted.as_bytes())?.next().expect("there is a game")??;
//! assert_eq!(game.main_line().plies[0].clock().map(|it| it.as_secs()), Some(180));
//! assert!(game.to_string().contains("2. Nf3 ( 2. Bc4 ) 2... Nc6"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod closing;
mod games;
mod glyphs;
mod language;
mod movetext;
#[doc(hidden)]
pub mod notation;
mod reading;
mod record;
mod starts;
mod tags;
mod text;
mod tokens;
#[doc(hidden)]
pub mod typed;
mod write;

#[doc(hidden)]
pub use self::text::TextLines;
pub use self::{
    games::{BadGame, Games},
    language::{Language, UnknownLanguage},
    record::{Line, Ply, Record},
};

/// The most text in one game, and so in one line.
const LONGEST_GAME_BYTES: usize = 2 << 20;
/// The rules allow no game of more than 17,697 plies.
const LONGEST_LINE_PLIES: usize = 20_000;
const DEEPEST_VARIATION: usize = 200;
