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

mod assessment;
mod effort;
mod explain;
mod format;
mod judge;
mod reviewer;

pub use assessment::Assessment;
pub use effort::Effort;
pub use explain::{Cause, Fact, Motif, Praise, Reason, Tactic};
pub use format::Format;
pub use judge::{Judgement, MoveReview, Review};
#[doc(hidden)]
pub use lucena_pgn::TextLines;
use lucena_pgn::notation;
#[doc(inline)]
pub use lucena_pgn::{BadGame, Games, Record, notation::numbered};
pub use reviewer::Reviewer;

/// JSON for the parts of a review, as [`Format::Json`] writes them. It serves the `lucena` binary,
/// and no promise of stability covers it.
#[doc(hidden)]
pub mod json {
    pub use crate::format::json::{assessment, line, reviewed_move};
}

/// The README's examples need all three libraries, so they are tested here.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
