//! A person's games: reading many, reviewing them with a cache, and what can be learned from them.
//!
//! Every rule about games, players and caching is here. A front end supplies storage and draws
//! results.
//!
//! | Step | Use |
//! |---|---|
//! | Read games, and number them | [`GameReader`], or `GameFile` with the `files` feature |
//! | Choose a player's games, each once | [`Player`], [`Selection`], [`GameId`] |
//! | Review them, and find puzzles | [`Coach`], with a [`SearchStore`] |
//! | Sum them up | [`InsightsBuilder`] |
//! | Analyse one position | [`Analyst`] |
//! | Hand over the results | [`model`] for programs, and [`format`](mod@format) for files |
//!
//! ```
//! use lucena_coach::{Canceller, Coach, GameReader, InsightsBuilder, Player, Selection};
//!
//! let pgn = r#"[White "José García"] [Black "Bo"] 1. f3 e5 2. g4 Qh4# 0-1"#;
//! let player = Player::new(["Garcia, Jose"]);
//! let mut selection = Selection::new(player.clone());
//! let mut insights = InsightsBuilder::new(player);
//! let mut coach = Coach::new(None)?;
//! for entry in GameReader::new("the text", pgn.as_bytes(), Default::default()).games() {
//!     let record = entry?.game?;
//!     if selection.admit(&record) {
//!         insights.add(&coach.review(record, None, &Canceller::new(), |_| {})?.review)?;
//!     }
//! }
//! selection.finish()?;
//! assert_eq!(insights.finish()?.habits[0].examples[0].r#move.played.san, "g4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod coach;
mod error;
#[cfg(feature = "files")]
mod files;
pub mod format;
mod identity;
mod insights;
mod limits;
pub mod model;
mod player;
mod puzzle;
mod reader;
mod selection;

pub use lucena_engine::Canceller;

#[cfg(feature = "files")]
pub use self::files::{FolderStore, GameFile};
pub use self::{
    analyst::{Analyst, QuestionError, Questions},
    coach::{Coach, ReviewedGame, SearchStore},
    error::{Error, PlayerError},
    identity::GameId,
    insights::InsightsBuilder,
    limits::{LimitArguments, whole_number},
    player::Player,
    puzzle::{DistinctPuzzles, Puzzle},
    reader::{Entry, GameReader, Item, ReadError, ReadOptions},
    selection::Selection,
};
