//! Puzzles as Lichess's table, as the chapters of a study, for programs and for the page.

use lucena_pgn::{Line, Record, notation::numbered};
use lucena_review::Opening;

use super::{annotate::SIGNATURE, html, json_line};
use crate::{Puzzle, model, player::without_accents};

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

/// Lichess cuts a longer name of a chapter.
const MOST_NAME_LETTERS: usize = 80;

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
    /// How many puzzles one file may have. A Lichess study has at most 64 chapters.
    pub fn most_in_a_file(self) -> Option<usize> {
        (self == Self::Pgn).then_some(64)
    }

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
    let openings = puzzle.opening.map(opening_tags).unwrap_or_default();
    // Lichess's links show the side that has just erred.
    let url = puzzle.url(!puzzle.solver());
    csv_line([
        &puzzle.id,
        &puzzle.position.fen().to_string(),
        &moves.join(" "),
        "1500",
        "500",
        "0",
        "0",
        &puzzle.themes.join(" "),
        &url.unwrap_or_default(),
        &openings,
    ])
}

/// The family and the variation, as Lichess spells them: `Grunfeld_Defense Grunfeld_Defense_Exchange_Variation`.
fn opening_tags(opening: Opening) -> String {
    let as_tag = |name: &str| {
        let is_kept = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
        without_accents(name).replace(' ', "_").replace(|letter| !is_kept(letter), "")
    };
    let up_to = |ends: &[char]| as_tag(opening.name.split(ends).next().unwrap_or_default());
    let family = up_to(&[':', ',']);
    match up_to(&[',']) {
        variation if variation == family => format!("{family} {family}_Other_variations"),
        variation => format!("{family} {variation}"),
    }
}

/// It starts after the opponent's move, so that the solver is to play.
fn chapter(puzzle: &Puzzle) -> Record {
    let mut record = Record::new(puzzle.start(), &puzzle.moves[1..]);
    let [white, black] = ["White", "Black"].map(|side| tag(puzzle, side).unwrap_or("?"));
    let title =
        format!("{white} - {black}, after {}", numbered(&puzzle.position, &puzzle.moves[..1]));
    record.set_tag("Event", &title);
    record.set_tag("ChapterName", title.chars().take(MOST_NAME_LETTERS).collect::<String>());
    record.set_tag("ChapterMode", "gamebook");
    for name in ["Site", "Date", "White", "Black"] {
        if let Some(value) = tag(puzzle, name) {
            record.set_tag(name, value);
        }
    }
    if let Some(url) = puzzle.url(puzzle.solver()) {
        record.set_tag("Site", url);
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
    foreword.push(format!("{} to play and win. {}", puzzle.solver(), puzzle.error));
    plies.last_mut().into_iter().for_each(|last| last.comments.push(puzzle.reason.text.clone()));
    record
}

#[cfg(test)]
mod tests {
    use lucena_pgn::Games;

    use super::*;

    #[test]
    fn opening_tags_have_no_accents_and_no_sub_variations() {
        let tags = |pgn: &str| {
            let record = Games::new(pgn.as_bytes()).unwrap().next().unwrap().unwrap().unwrap();
            opening_tags(Opening::of(&record).unwrap())
        };
        assert_eq!(
            tags("1. d4 Nf6 2. c4 g6 3. Nc3 d5 4. cxd5 Nxd5 5. e4 Nxc3 6. bxc3 Bg7 7. Nf3"),
            "Grunfeld_Defense Grunfeld_Defense_Exchange_Variation"
        );
        assert_eq!(tags("1. e4 e5 2. f4"), "Kings_Gambit Kings_Gambit_Other_variations");
    }
}
