//! What keeps going wrong for one player. A point is the winning chances of a whole game, and
//! `too_few` marks a count that is too small to mean much.

use serde::Serialize;

use super::{Assessment, Color, ReviewedMove};

/// What keeps going wrong for one player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Insights {
    /// The player's name, or their names with a slash between them.
    pub player: String,
    /// How many games were counted.
    pub games: usize,
    /// All the player's moves.
    pub total: Tally,
    /// Every kind of error that was made, the costliest first.
    pub habits: Vec<Habit>,
    /// The moves made with seconds left. Their errors count towards no habit.
    pub time_trouble: Tally,
    /// The motifs in the errors, the commonest first.
    pub motifs: Vec<MotifCount>,
    /// The most played openings.
    pub openings: Vec<OpeningTally>,
    /// The games that the player stood to win.
    pub won_positions: WonPositions,
    /// The games that the player stood to lose.
    pub lost_positions: LostPositions,
    /// Each game, the oldest first.
    pub history: Vec<HistoryEntry>,
    /// The moves in the opening, the middlegame and the endgame.
    pub by_phase: Vec<Tally>,
    /// The moves as White and as Black.
    pub by_color: Vec<Tally>,
    /// The moves by the time left after them.
    pub by_clock: Vec<Tally>,
}

/// Some of the player's moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tally {
    /// Which ones.
    pub name: String,
    /// How many.
    pub moves: usize,
    /// The inaccuracies, mistakes and blunders among them.
    pub errors: usize,
    /// The blunders among them.
    pub blunders: usize,
    /// The winning chances that the errors gave up, in whole games.
    pub points: f64,
    /// Whether the count is too small to mean much.
    pub too_few: bool,
}

/// One error, to be shown on a board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Example {
    /// The game's players and date.
    pub game: String,
    /// The game's `id`.
    pub game_id: String,
    /// The half-moves of the game before the error.
    pub ply: usize,
    /// Whether the game is one of Chess960.
    pub chess960: bool,
    /// The position before the error.
    pub fen: String,
    /// How that position stood.
    pub eval: Assessment,
    /// The error.
    pub r#move: ReviewedMove,
    /// Such as `12. Nd2??`.
    #[serde(skip)]
    pub label: String,
}

/// A kind of error.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Habit {
    /// Its name for programs, such as `hanging_pieces`. Its drills have the same.
    pub id: String,
    /// Its name.
    pub title: String,
    /// What to do about it at the board.
    pub advice: String,
    /// How many errors are of this kind.
    pub errors: usize,
    /// The winning chances that they gave up, in whole games. An error that is too deep for the
    /// player's rating counts for little.
    pub points: f64,
    /// Whether the count is too small to mean much.
    pub too_few: bool,
    /// Whether it is going away.
    pub trend: Trend,
    /// The costliest of them.
    pub examples: Vec<Example>,
}

/// How a habit has changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Trend {
    /// It is `unclear` if the change could be luck.
    pub direction: Direction,
    /// All of this in a sentence or two.
    pub text: String,
    /// What a chance is: `threats`, `chances` or `moves`.
    pub unit: String,
    /// The games before the latest change, or if there is none, some earlier games. It is null if
    /// there are too few games to compare.
    pub before: Option<Period>,
    /// The games since then.
    pub after: Period,
    /// All the games, by month or else in equal groups, for a plot.
    pub periods: Vec<Period>,
}

/// Which way a habit is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Direction {
    Better,
    Worse,
    Unclear,
}

/// Some games in a row, and how often a habit showed in them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Period {
    /// Such as `October 2024` or `games 1 to 40`.
    pub label: String,
    /// The date of its first game, as `2024.10.05`.
    pub first_date: Option<String>,
    /// How many games.
    pub games: usize,
    /// How often the player could have gone wrong in this way.
    pub chances: usize,
    /// How often they did.
    pub failures: usize,
}

/// How often a motif was part of an error.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MotifCount {
    /// Spelt as Lichess spells its puzzle themes, such as `backRankMate`.
    pub motif: String,
    /// In words, such as `back rank mate`.
    pub name: String,
    /// The errors that allowed it.
    pub made: usize,
    /// The errors that missed it.
    pub missed: usize,
    /// Whether the count is too small to mean much.
    pub too_few: bool,
}

/// The games in one family of openings with one colour. Its `too_few` goes by the games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OpeningTally {
    /// The player's moves in them.
    #[serde(flatten)]
    pub tally: Tally,
    /// The player's side.
    pub color: Color,
    /// How many games.
    pub games: usize,
    /// How many of them have a result.
    pub finished: usize,
    /// The player's score in those.
    pub score: f64,
    /// The early move that was most often a game's first error.
    pub first_error: Option<FirstError>,
}

/// A move that was the first error of some games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FirstError {
    /// In how many games.
    pub times: usize,
    /// One of them.
    pub example: Example,
}

/// The finished games in which the player's chances once reached 80%.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WonPositions {
    /// How many there are.
    pub games: usize,
    /// How many of them were won.
    pub won: usize,
    /// Whether the count is too small to mean much.
    pub too_few: bool,
}

/// The finished games in which the player's chances once fell to 20%.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LostPositions {
    /// How many there are.
    pub games: usize,
    /// How many of them were drawn or won.
    pub saved: usize,
    /// Whether the count is too small to mean much.
    pub too_few: bool,
}

/// How the player did in one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HistoryEntry {
    /// As `2024.01.31 18:05:00`, or as much of it as the game gives.
    pub date: String,
    /// From 0 to 100.
    pub accuracy: Option<f64>,
    /// 1 for a win, 0.5 for a draw and 0 for a loss.
    pub score: Option<f64>,
}
