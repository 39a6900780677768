//! One position, searched.

use indexmap::IndexMap;
use lucena_chess::{CastlingStyle, Color, Game, Position};
use lucena_engine::{Breakdown, Line, Report, Term};
use serde::Serialize;

use super::{Assessment, Comparison, Move, Plans, ReviewedMove};

/// Best play as a search sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AnalysedLine {
    /// In plies.
    pub depth: u32,
    /// How the position stands with this line.
    pub eval: Assessment,
    /// At least one.
    pub moves: Vec<Move>,
}

impl AnalysedLine {
    /// For a line from a search of `position`.
    pub fn new(position: &Position, line: &Line) -> Self {
        Self {
            depth: line.depth(),
            eval: lucena_review::Assessment::new(line.value(), position.turn()).into(),
            moves: Move::line(position, line.moves(), CastlingStyle::Standard),
        }
    }
}

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ending {
    /// In words.
    pub text: String,
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub result: &'static str,
}

/// A searched position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Analysis {
    /// The position.
    pub fen: String,
    /// The best first. There are none if there is no legal move.
    pub lines: Vec<AnalysedLine>,
    /// The positions that the search visited.
    pub nodes: u64,
    /// How the game has ended, if it has.
    pub ending: Option<Ending>,
    /// The mate or the material that the opponent would get if it were their move, in words.
    pub threat: Option<String>,
    /// White's lead in each term of the classical evaluation, in centipawns.
    pub terms: IndexMap<String, i32>,
    /// The verdict on the move that was asked about.
    pub why: Option<ReviewedMove>,
    /// Why one of two moves that were asked about is better.
    pub comparison: Option<Comparison>,
    /// What each side is playing for, if that was asked.
    pub plans: Option<Plans>,
}

impl Analysis {
    /// What a search has found in a game's last position, with no threat and no verdict yet.
    pub fn new(game: &Game, report: &Report<'_>) -> Self {
        let position = game.position();
        let breakdown = Breakdown::of(position);
        let lead =
            |&term: &Term| (term.to_string().replace(' ', "_"), breakdown.lead(term, Color::White));
        let ending = game.ending().map(|ending| Ending {
            text: ending.to_string(),
            result: ending.winner().map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()]),
        });
        Self {
            fen: position.fen().to_string(),
            lines: report.lines.iter().map(|line| AnalysedLine::new(position, line)).collect(),
            nodes: report.nodes,
            ending,
            threat: None,
            terms: Term::ALL.iter().map(lead).collect(),
            why: None,
            comparison: None,
            plans: None,
        }
    }
}

/// One line of an EPD file, searched.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SuitePosition {
    /// Its number in the file, from 1.
    pub line: u64,
    /// Its `id` operation.
    pub id: Option<String>,
    /// The position.
    pub fen: String,
    /// The best line.
    pub lines: Vec<AnalysedLine>,
    /// Whether the search found what the line asks for. It is null if the line asks nothing.
    pub solved: Option<bool>,
}

impl SuitePosition {
    /// For line number `line`, which has `position`.
    pub fn new(
        line: u64,
        id: Option<&str>,
        position: &Position,
        best: &Line,
        solved: Option<bool>,
    ) -> Self {
        let lines = vec![AnalysedLine::new(position, best)];
        Self { line, id: id.map(String::from), fen: position.fen().to_string(), lines, solved }
    }
}

/// A line of an EPD file that cannot be read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BadPosition {
    /// Its number in the file, from 1.
    pub line: u64,
    /// What is wrong.
    pub error: String,
}

impl BadPosition {
    /// From its two fields.
    pub fn new(line: u64, error: String) -> Self {
        Self { line, error }
    }
}
