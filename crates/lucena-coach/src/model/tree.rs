//! A player's opening tree.

use serde::Serialize;

use super::{Assessment, Color, Move, Opening};

/// A position in a player's openings, by whichever order of moves it came.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OpeningPosition {
    /// The player's side. Each side has a tree of its own.
    pub color: Color,
    /// The position. A move leads to the one whose first four fields are the same.
    pub fen: String,
    /// How many games reached it.
    pub games: usize,
    /// How many of them have a result.
    pub finished: usize,
    /// The player's score in those: 1 for a win and 0.5 for a draw.
    pub score: f64,
    /// How it stands.
    pub eval: Assessment,
    /// What was played here, the commonest first.
    pub moves: Vec<OpeningMove>,
    /// The player's name.
    pub player: String,
    /// One way to reach it, such as `1. e4 c5 2. c3`.
    pub line: String,
    /// The half-moves of that line.
    pub ply: usize,
    /// The last named position on that line.
    pub opening: Option<Opening>,
    /// What the player does badly here, if it is one of the worst places.
    pub weak_spot: Option<WeakSpot>,
    /// The repertoire's moves here, in UCI.
    pub repertoire: Vec<String>,
    /// The games that left the repertoire here.
    pub departures: Vec<Departure>,
}

/// A move in a player's openings, by either side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OpeningMove {
    /// The move itself.
    #[serde(flatten)]
    pub played: Move,
    /// In how many games it was played.
    pub games: usize,
    /// How many of them have a result.
    pub finished: usize,
    /// The player's score in those.
    pub score: f64,
    /// How the position stands after it.
    pub eval: Assessment,
    /// In how many games it was an error of the player's.
    pub errors: usize,
    /// Why it is an error.
    pub reason: Option<String>,
}

/// A place where the player scores badly, or keeps going wrong.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WeakSpot {
    /// From 1 for the one that has cost most.
    pub rank: usize,
    /// The line, and what goes wrong in it.
    pub text: String,
}

/// The `player`, or their `opponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Mover {
    Player,
    Opponent,
}

/// The move with which a game left the repertoire.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Departure {
    /// The game's players and date.
    pub game: String,
    /// The game's `id`.
    pub game_id: String,
    /// Who left it. It is null if the game followed the repertoire to the end of a line.
    pub by: Option<Mover>,
    /// The move, in SAN. It is null if the game ended here.
    pub r#move: Option<String>,
    /// The same in a sentence.
    pub text: String,
}
