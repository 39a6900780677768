//! Judges the moves of one game, or one move, and says why.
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
//!
//! `lucena-coach` builds on it. That crate writes reviews as text, PGN, JSON and HTML, and makes
//! insights and puzzles from many games.

mod accuracy;
mod assessment;
mod effort;
mod explain;
mod good_moves;
mod judge;
mod openings;
mod replay;
mod reviewer;
mod search_cache;
mod searcher;
mod solution;
mod verdicts;

pub use assessment::Assessment;
pub use effort::Effort;
pub use explain::{
    Cause, Claim, ClaimKind, ClaimLine, Fact, Habit, Idea, IdeaKind, LineRole, Motif, Named, Phase,
    Plans, Praise, Reason, Tactic,
};
pub use judge::{Judgement, MoveComparison, MoveReview, Review};
use lucena_pgn::notation::numbered;
#[doc(inline)]
pub use lucena_pgn::{BadGame, Games, Record};
pub use openings::Opening;
pub use reviewer::Reviewer;
pub use search_cache::{SearchCache, digest};
pub use solution::Solution;
pub use verdicts::Step;

/// The README's examples need all three libraries, so they are tested here.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
