//! Judges chess moves and says why.
//!
//! ```
//! use lucena_review::{Effort, Games, Judgement, Reviewer};
//!
//! let pgn = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";
//! let game = Games::new(pgn.as_bytes())?.next().expect("there is a game")??;
//! let review = Reviewer::new(Effort::default())?.review(game);
//!
//! assert_eq!(review.moves[5].judgement, Judgement::Blunder);
//! let reason = review.moves[5].reason.as_ref().expect("every error has one");
//! assert!(reason.text.starts_with("Nf6?? ignores the threat of Qxf7# and allows mate in 1."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod asked;
mod assessment;
mod effort;
mod explain;
mod format;
mod insights;
mod judge;
mod openings;
mod puzzle;
mod replay;
mod reviewer;
mod search_cache;
mod searcher;
mod solution;
mod transcript;

#[doc(hidden)]
pub use asked::Asked;
pub use assessment::Assessment;
pub use effort::Effort;
pub use explain::{Cause, Fact, Motif, Praise, Reason, Tactic};
pub use format::{Format, PuzzleFormat};
pub use insights::Insights;
#[doc(hidden)]
pub use insights::{Survey, Unclear};
pub use judge::{Judgement, MoveReview, Review};
#[doc(hidden)]
pub use lucena_pgn::TextLines;
use lucena_pgn::notation;
#[doc(inline)]
pub use lucena_pgn::{BadGame, Games, Record, notation::numbered};
pub use openings::Opening;
pub use puzzle::Puzzle;
pub use reviewer::Reviewer;
pub use search_cache::SearchCache;
pub use solution::Solution;
#[doc(hidden)]
pub use transcript::Transcript;

/// JSON for the parts of a review, as [`Format::Json`] writes them. It serves Lucena's front ends,
/// and no promise of stability covers it.
#[doc(hidden)]
pub mod json {
    pub use crate::format::{
        json::{analysed_line, analysis, assessment, reviewed_move},
        shown::{Shown, reviewed_game, unreviewed_game},
    };
}

/// The README's examples need all three libraries, so they are tested here.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
