//! A game as a tree of legal moves, with all that was written about them.

use lucena_chess::{Color, Move, Position};

use crate::{results, tags};

/// A game as it is written down: tags, legal moves, comments and variations.
///
/// It displays in the standard's export format.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) start: Position,
    pub(crate) is_chess960: bool,
    pub(crate) main_line: Line,
    pub(crate) result_after_moves: Option<&'static str>,
    pub(crate) is_cut_short: bool,
    pub(crate) warnings: Vec<String>,
}

/// A game's moves, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The comments before the first move.
    pub foreword: Vec<String>,
    /// The moves.
    pub plies: Vec<Ply>,
    /// The comments after a variation's closing bracket.
    pub afterword: Vec<String>,
}

/// A move with its notes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// `None` is a null move.
    pub mv: Option<Move>,
    /// Its numeric annotation glyphs: 1 for `!`, 2 for `?` and so on.
    pub glyphs: Vec<u8>,
    /// The comments that follow it, with commands such as `[%clk 0:03:00]` left in.
    pub comments: Vec<String>,
    /// Lines played instead of this move.
    pub variations: Vec<Line>,
}

impl Line {
    /// These moves, with no notes.
    pub fn of(moves: &[Move]) -> Self {
        let plies = moves.iter().map(|&mv| Ply { mv: Some(mv), ..Ply::default() }).collect();
        Self { plies, ..Self::default() }
    }
}

impl Record {
    /// A game with no tags yet.
    ///
    /// # Panics
    /// If a move is not legal.
    pub fn new(start: Position, moves: &[Move]) -> Self {
        let moves: Vec<_> = crate::notation::steps(&start, moves).map(|(_, mv)| mv).collect();
        Self {
            tags: Vec::new(),
            start,
            is_chess960: tags::castles_unusually(&start),
            main_line: Line::of(&moves),
            result_after_moves: None,
            is_cut_short: false,
            warnings: Vec::new(),
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves that were played. `None` is a null move.
    pub fn moves(&self) -> impl Iterator<Item = Option<Move>> {
        self.main_line.plies.iter().map(|ply| ply.mv)
    }

    /// The moves with their notes and variations.
    pub fn main_line(&self) -> &Line {
        &self.main_line
    }

    /// The moves, for adding notes to them. Writing the game panics if one is made illegal.
    pub fn main_line_mut(&mut self) -> &mut Line {
        &mut self.main_line
    }

    /// Whether the game is played by the rules of Chess960.
    pub fn is_chess960(&self) -> bool {
        self.is_chess960
    }

    /// What the reader had to guess or leave out, for a person to be told.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Each tag's name and value, in the order read.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::value(&self.tags, name)
    }

    /// Replaces a tag, or adds it after the others.
    ///
    /// # Panics
    /// If the name is not made of ASCII letters, digits, `_` and `-`, as PGN requires.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        assert!(
            !name.is_empty() && name.chars().all(tags::is_in_tag_name),
            "bad tag name {name:?}"
        );
        let tag = (name.to_owned(), value.into());
        match self.tags.iter_mut().find(|(found, _)| found.eq_ignore_ascii_case(name)) {
            Some(old) => *old = tag,
            None => self.tags.push(tag),
        }
    }

    /// What the `Result` tag says, or else what follows the moves.
    ///
    /// It is `1-0`, `0-1`, `1/2-1/2` or `*`, or after a forfeit also `1/2-0`, `0-1/2` or `0-0`.
    pub fn result(&self) -> &'static str {
        self.tag("Result").and_then(results::read_tag).or(self.result_after_moves).unwrap_or("*")
    }

    /// What a side scored: 1, 0.5 or 0. It is `None` if the game has no result.
    pub fn points(&self, side: Color) -> Option<f64> {
        results::points(self.result(), side)
    }

    /// Whether the text stopped before the game's end, as in a download that was broken off.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }
}
