//! A game as a tree of legal moves, with all that was written about them.

use std::time::Duration;

use lucena_chess::{Move, Position};

use crate::{tags, tokens};

/// A game as it is written down: tags, legal moves, comments and variations.
///
/// It displays in the standard's export format.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) start: Position,
    pub(crate) is_chess960: bool,
    pub(crate) main_line: Line,
    /// The result that followed the moves.
    pub(crate) final_mark: Option<&'static str>,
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
    #[doc(hidden)]
    pub fn of(moves: &[Move]) -> Self {
        let plies = moves.iter().map(|&mv| Ply { mv: Some(mv), ..Ply::default() }).collect();
        Self { plies, ..Self::default() }
    }
}

impl Ply {
    /// The time left after the move, from a `[%clk]` command.
    pub fn clock(&self) -> Option<Duration> {
        let afterwords = self.variations.iter().flat_map(|it| &it.afterword);
        let mut comments = self.comments.iter().chain(afterwords);
        let (time, _) = comments.find_map(|it| it.split_once("[%clk")?.1.split_once(']'))?;
        let add = |sum: f64, part: &str| Some(60.0 * sum + part.trim().parse::<f64>().ok()?);
        Duration::try_from_secs_f64(time.split(':').try_fold(0.0, add)?).ok()
    }
}

impl Record {
    /// A game with no tags yet.
    ///
    /// # Panics
    /// If a move is not legal.
    pub fn new(start: Position, moves: &[Move]) -> Self {
        let moves: Vec<_> = crate::notation::steps(&start, moves).map(|(_, mv)| mv).collect();
        let (is_chess960, main_line) = (tags::castles_unusually(&start), Line::of(&moves));
        Self {
            tags: Vec::new(),
            start,
            is_chess960,
            main_line,
            final_mark: None,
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

    /// For adding notes. Every move must stay legal.
    #[doc(hidden)]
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
            !name.is_empty() && name.chars().all(tokens::is_in_tag_name),
            "bad tag name {name:?}"
        );
        let tag = (name.to_owned(), value.into());
        match self.tags.iter_mut().find(|(found, _)| found.eq_ignore_ascii_case(name)) {
            Some(old) => *old = tag,
            None => self.tags.push(tag),
        }
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`: what the tag says, or else what follows the moves.
    pub fn result(&self) -> &'static str {
        let tag = self.tag("Result").map(|it| it.replace("+/-", "1-0").replace("-/+", "0-1"));
        let tagged = tag.as_deref().and_then(tokens::result).filter(|&result| result != "*");
        tagged.or(self.final_mark).unwrap_or("*")
    }
}
