//! Puzzles as Lichess's table, as the chapters of a study, for programs and for the page.

use lucena_pgn::Line;
use serde_json::{Value, json};

use super::{annotate::SIGNATURE, html, json};
use crate::{Puzzle, Record, numbered};

pub const COLUMNS: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n";

/// A way of writing puzzles. A file is its [`PuzzleFormat::opening`] and then any number of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleFormat {
    /// The columns of Lichess's puzzle database.
    Csv,
    /// A chapter of a study for each.
    Pgn,
    /// One line for each.
    Json,
    /// A page to solve them on, which needs no network.
    Html,
}

impl PuzzleFormat {
    /// What comes before the first puzzle.
    pub fn opening(self) -> String {
        match self {
            Self::Csv => COLUMNS.into(),
            Self::Html => html::opening(),
            Self::Pgn | Self::Json => String::new(),
        }
    }

    /// One puzzle.
    pub fn puzzle(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Csv => row(puzzle),
            Self::Pgn => chapter(puzzle).to_string(),
            Self::Json => format!("{}\n", as_json(puzzle)),
            Self::Html => html::data("puzzle", &as_json(puzzle)),
        }
    }
}

fn tag<'a>(puzzle: &'a Puzzle, name: &str) -> Option<&'a str> {
    puzzle.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, it)| &it[..])
}

/// The game's address, if it has one that needs no quoting and that a spreadsheet takes as text.
fn address(puzzle: &Puzzle) -> Option<&str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ":/.-_?=&#%".contains(letter);
    let mut addresses = ["Link", "Site"].into_iter().filter_map(|name| tag(puzzle, name));
    addresses.find(|it| it.starts_with("https://") && it.chars().all(is_plain))
}

/// Nobody has played these yet, so each has the rating and the deviation that all start with.
fn row(puzzle: &Puzzle) -> String {
    let moves: Vec<_> =
        puzzle.moves.iter().map(|mv| mv.uci(json::style(puzzle.is_chess960)).to_string()).collect();
    let as_tag = |name: &str| {
        name.replace(' ', "_").replace(|it: char| !it.is_alphanumeric() && !"_-".contains(it), "")
    };
    let mut openings: Vec<_> =
        puzzle.opening.iter().flat_map(|it| [it.family(), it.name]).map(as_tag).collect();
    openings.dedup();
    format!(
        "{},{},{},1500,500,0,0,{},{},{}\n",
        puzzle.id,
        puzzle.position.fen(),
        moves.join(" "),
        puzzle.themes.join(" "),
        address(puzzle).unwrap_or_default(),
        openings.join(" ")
    )
}

/// It starts after the opponent's move, so that the solver is to play.
fn chapter(puzzle: &Puzzle) -> Record {
    let mut record = Record::new(puzzle.position.play(puzzle.moves[0]), &puzzle.moves[1..]);
    let [white, black] = ["White", "Black"].map(|side| tag(puzzle, side).unwrap_or("?"));
    let title =
        format!("{white} - {black}, after {}", numbered(&puzzle.position, &puzzle.moves[..1]));
    record.set_tag("Event", title);
    for name in ["Site", "Date", "White", "Black"] {
        if let Some(value) = tag(puzzle, name) {
            record.set_tag(name, value);
        }
    }
    if let Some(opening) = puzzle.opening {
        record.set_tag("ECO", opening.eco);
        record.set_tag("Opening", opening.name);
    }
    record.set_tag("Orientation", puzzle.solver().to_string().to_lowercase());
    record.set_tag("PuzzleId", &puzzle.id);
    record.set_tag("Themes", puzzle.themes.join(" "));
    record.set_tag("Annotator", SIGNATURE);
    let Line { foreword, plies, .. } = record.main_line_mut();
    foreword.push(format!("{} to play and win.", puzzle.solver()));
    plies.last_mut().into_iter().for_each(|last| last.comments.push(puzzle.reason.text.clone()));
    record
}

fn as_json(puzzle: &Puzzle) -> Value {
    let (start, style) = (puzzle.position.play(puzzle.moves[0]), json::style(puzzle.is_chess960));
    json!({
        "id": puzzle.id,
        "fen": puzzle.position.fen().to_string(),
        "chess960": puzzle.is_chess960,
        "moves": json::line(&puzzle.position, &puzzle.moves, style),
        "themes": puzzle.themes,
        "reason": json::praise(&start, &puzzle.reason, style),
        "missed_with": puzzle.missed_with.map(|mv| start.san(mv).to_string()),
        "ply": puzzle.ply,
        "tags": json::tags(&puzzle.tags),
        "opening": puzzle.opening,
    })
}
