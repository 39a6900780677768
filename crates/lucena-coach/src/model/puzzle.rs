//! A puzzle.

use serde::Serialize;

use super::{Move, Opening, Praise, Tags, castling_style};

/// A position from a game, and the one way to win from it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Puzzle {
    /// The same for the same position and moves.
    pub id: String,
    /// The position before the opponent's move.
    pub fen: String,
    /// Whether the game is one of Chess960.
    pub chess960: bool,
    /// The opponent's move, and then the solver's moves and the replies in turn.
    pub moves: Vec<Move>,
    /// Spelt as Lichess spells them.
    pub themes: Vec<String>,
    /// What the solution achieves, from the position after the opponent's move.
    pub reason: Praise,
    /// The move that was played in the game instead, in SAN, if the solution was missed.
    pub missed_with: Option<String>,
    /// Whether the solver has the side of the player's opponent, and punishes the player's error.
    pub is_opponents_side: bool,
    /// Which error led here, in a sentence.
    pub error: String,
    /// The game on the web, at this position if the site allows.
    pub url: Option<String>,
    /// The half-moves of the game before the solver's first.
    pub ply: usize,
    /// The game's tags.
    pub tags: Tags,
    /// The game's opening.
    pub opening: Option<Opening>,
}

impl From<&crate::Puzzle> for Puzzle {
    fn from(puzzle: &crate::Puzzle) -> Self {
        let start = puzzle.start();
        let style = castling_style(puzzle.is_chess960);
        Self {
            id: puzzle.id.clone(),
            fen: puzzle.position.fen().to_string(),
            chess960: puzzle.is_chess960,
            moves: Move::line(&puzzle.position, &puzzle.moves, style),
            themes: puzzle.themes.clone(),
            reason: Praise::new(&start, &puzzle.reason, style),
            missed_with: puzzle.missed_with.map(|mv| start.san(mv).to_string()),
            is_opponents_side: puzzle.is_opponents_side,
            error: puzzle.error.clone(),
            url: puzzle.url(puzzle.solver()),
            ply: puzzle.ply,
            tags: puzzle.tags.iter().cloned().collect(),
            opening: puzzle.opening.map(Opening::from),
        }
    }
}
