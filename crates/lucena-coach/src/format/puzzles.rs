//! Puzzles as Lichess's table, as the chapters of a study, for programs and for the page.

use lucena_pgn::{Line, Record, notation::numbered};

use super::{annotate::SIGNATURE, html, json_line};
use crate::{Puzzle, identity, model};

pub const COLUMNS: [&str; 10] = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
    "GameUrl",
    "OpeningTags",
];

/// A way of writing puzzles. A file is its [`PuzzleFormat::header`] and then any number of them.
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
    pub fn header(self) -> String {
        match self {
            Self::Csv => csv_line(COLUMNS),
            Self::Html => html::viewer(),
            Self::Pgn | Self::Json => String::new(),
        }
    }

    /// One puzzle.
    pub fn puzzle(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Csv => row(puzzle),
            Self::Pgn => chapter(puzzle).to_string(),
            Self::Json => json_line(&model::Puzzle::from(puzzle)),
            Self::Html => html::data("puzzle", &model::Puzzle::from(puzzle)),
        }
    }
}

fn tag<'a>(puzzle: &'a Puzzle, name: &str) -> Option<&'a str> {
    puzzle
        .tags
        .iter()
        .find(|(found, _)| found.eq_ignore_ascii_case(name))
        .map(|(_, value)| value.as_str())
}

fn csv_line(fields: [&str; COLUMNS.len()]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Nobody has played these yet, so each has the rating and the deviation that all start with.
fn row(puzzle: &Puzzle) -> String {
    let style = model::castling_style(puzzle.is_chess960);
    let moves: Vec<_> = puzzle.moves.iter().map(|mv| mv.uci(style).to_string()).collect();
    let as_tag = |name: &str| {
        name.replace(' ', "_")
            .replace(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter), "")
    };
    let mut openings: Vec<_> = puzzle
        .opening
        .iter()
        .flat_map(|opening| [opening.family(), opening.name])
        .map(as_tag)
        .collect();
    openings.dedup();
    // Some spreadsheets also split at a semicolon or a space, and would run a formula after it.
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ":/.-_?=&#%".contains(letter);
    let address = identity::address(&puzzle.tags).filter(|address| address.chars().all(is_plain));
    csv_line([
        &puzzle.id,
        &puzzle.position.fen().to_string(),
        &moves.join(" "),
        "1500",
        "500",
        "0",
        "0",
        &puzzle.themes.join(" "),
        address.unwrap_or_default(),
        &openings.join(" "),
    ])
}

/// It starts after the opponent's move, so that the solver is to play.
fn chapter(puzzle: &Puzzle) -> Record {
    let mut record = Record::new(puzzle.start(), &puzzle.moves[1..]);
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
