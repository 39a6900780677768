//! Drills, and what comes of an answer. Times are milliseconds since 1970.

use serde::{Deserialize, Serialize};

use super::{Color, Move, ReviewedMove};

/// What a drill asks: for a `better_move`, for the opponent's `threat`, about the `safety` of a
/// move, to `convert` a won position or `hold` an ending against the engine, or for the move of the
/// `repertoire`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DrillKind {
    Threat,
    Safety,
    BetterMove,
    Convert,
    Hold,
    Repertoire,
}

/// Whether a drill is `due` again, has never been asked, or is for `later`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs)]
pub enum DrillState {
    Due,
    New,
    Later,
}

/// A question about a position from the player's own games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Drill {
    /// The same for the same question about the same position, with any game, engine or release.
    pub id: String,
    /// What it asks.
    pub kind: DrillKind,
    /// The `id` of a habit, or else `time_trouble`, `repertoire` or `other`.
    pub habit: String,
    /// The same in words.
    pub habit_title: String,
    /// The position. In a `threat` it has the opponent to move.
    pub fen: String,
    /// The player's side.
    pub color: Color,
    /// Whether the game is one of Chess960.
    pub chess960: bool,
    /// Right answers in UCI, the best first. Any other move is judged when it is tried. It is empty
    /// if the answer is not one move.
    pub accepted: Vec<String>,
    /// The question.
    pub prompt: String,
    /// Some help.
    pub hint: String,
    /// The square of the piece that should move.
    pub hint_square: Option<String>,
    /// The answer and its reason.
    pub solution: String,
    /// The move that led to the position, in UCI.
    pub last_move: Option<String>,
    /// The move whose `safety` is in question.
    pub candidate: Option<Move>,
    /// Whether that move is safe.
    pub is_safe: Option<bool>,
    /// The error that was made in the game, from the position with the player to move.
    pub mistake: Option<ReviewedMove>,
    /// The game's players and date.
    pub game: Option<String>,
    /// The game's `id`.
    pub game_id: Option<String>,
    /// The half-moves before the position.
    pub ply: usize,
    /// The game on the web, at this position if the site allows.
    pub url: Option<String>,
    /// Whether to ask it now.
    pub state: DrillState,
    /// When to ask it again, if it has been asked.
    pub due: Option<i64>,
}

/// How many drills there are.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct DrillCounts {
    /// Those that should be asked again now.
    pub due: usize,
    /// Those that have never been asked.
    pub new: usize,
    /// The rest.
    pub later: usize,
    /// When the first of the rest will be due.
    pub next_due: Option<i64>,
}

/// Whether an answer is `right` or `wrong`, or a game against the engine is to `continue`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Outcome {
    Right,
    Wrong,
    Continue,
}

/// What comes of an answer to a drill.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Feedback {
    /// Whether it was right.
    pub outcome: Outcome,
    /// The same in words. After a wrong move it has that move's own reason, and not the answer.
    pub text: String,
    /// The move that was tried, if the engine was asked about it.
    pub r#move: Option<ReviewedMove>,
    /// The engine's next move, in a game against it.
    pub reply: Option<Move>,
}
