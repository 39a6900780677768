//! A person's games: reading many, reviewing them with a cache, and what can be learned from them.
//!
//! Every rule about games, players and caching is here. A front end supplies storage and draws
//! results.
//!
//! | Step | Use |
//! |---|---|
//! | Fetch games from a site | `Remote` and `Archive`, with the `files` feature |
//! | Read games, and number them | [`GameReader`], or `GameFile` with the `files` feature |
//! | Choose a player's games, each once | [`Player`], [`Selection`], [`GameId`] |
//! | Review them, and find puzzles | [`Coach`], with a [`SearchStore`] |
//! | Collect them | [`Digest`], [`History`] and [`Filter`], which give [`PlayerGames`] |
//! | Make insights, drills and the opening tree | [`PlayerGames`] |
//! | Judge and schedule drills | [`Coach::answer`], [`DrillProgress`] |
//! | Analyse one position | [`Analyst`] |
//! | Hand over the results | [`model`] for programs, and [`format`](mod@format) for files |
//!
//! ```
//! use lucena_coach::{Canceller, Coach, Filter, GameReader, History, Player, Selection};
//!
//! let pgn = r#"[White "José García"] [Black "Bo"] 1. f3 e5 2. g4 Qh4# 0-1"#;
//! let player = Player::new(["Garcia, Jose"]);
//! let mut selection = Selection::new(player.clone());
//! let mut history = History::new(player, Filter::default());
//! let mut coach = Coach::new(None)?;
//! for entry in GameReader::new("the text", pgn.as_bytes(), Default::default()).games() {
//!     let record = entry?.game?;
//!     if selection.admit(&record) {
//!         history.add(&coach.digest(record, None, &Canceller::new(), |_| {})?)?;
//!     }
//! }
//! selection.finish()?;
//! assert_eq!(history.games()?.insights().habits[0].examples[0].r#move.played.san, "g4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod coach;
mod digest;
mod drills;
mod error;
#[cfg(feature = "files")]
mod files;
mod filter;
pub mod format;
mod history;
mod identity;
mod insights;
mod limits;
pub mod model;
mod player;
mod puzzle;
mod reader;
mod selection;
#[cfg(feature = "files")]
mod sites;
mod tree;

pub use lucena_engine::Canceller;

pub use self::{
    analyst::{Analyst, QuestionError, Questions},
    coach::{Coach, ReviewedGame, SearchStore},
    digest::Digest,
    drills::{DrillOptions, DrillProgress, Drills, Grade, Question, Topic},
    error::{Error, PlayerError},
    filter::{Filter, FilterArguments},
    history::{History, PlayerGames},
    identity::GameId,
    limits::{LimitArguments, whole_number},
    player::Player,
    puzzle::{DistinctPuzzles, Puzzle},
    reader::{Entry, GameReader, Item, ReadError, ReadOptions},
    selection::Selection,
    tree::{OpeningTree, Repertoire, TreeOptions},
};
#[cfg(feature = "files")]
pub use self::{
    drills::ProgressFile,
    files::{FolderStore, GameFile},
    sites::{Archive, DownloadOptions, Imported, Remote},
};
