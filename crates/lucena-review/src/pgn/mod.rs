//! Portable Game Notation: from bytes to lines, to tokens, to games, and back to text.

mod games;
mod glyphs;
mod movetext;
mod setup;
mod text;
mod tokens;
mod write;

use lucena_chess::{Move, Position};

pub use self::{
    games::{BadGame, Games},
    text::TextLines,
};

/// The most text in one game, and so in one line.
const LONGEST_GAME_BYTES: usize = 2 << 20;
/// The rules allow no game of more than 17,697 plies.
const LONGEST_LINE_PLIES: usize = 20_000;
const DEEPEST_VARIATION: usize = 200;

/// A game as it is written down: tags, legal moves, comments and variations.
///
/// It displays as PGN.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) start: Position,
    pub(crate) is_chess960: bool,
    pub(crate) main_line: Line,
    /// The result that followed the moves.
    pub(crate) final_mark: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub foreword: Vec<String>,
    pub plies: Vec<Ply>,
    /// The comments after a variation's closing bracket.
    pub afterword: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Ply {
    /// `None` is a null move.
    pub mv: Option<Move>,
    pub glyphs: Vec<u8>,
    pub comments: Vec<String>,
    /// Lines played instead of this move.
    pub variations: Vec<Line>,
}

impl Line {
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
        let (is_chess960, main_line) = (setup::castles_unusually(&start), Line::of(&moves));
        Self { tags: Vec::new(), start, is_chess960, main_line, final_mark: None }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves that were played. `None` is a null move.
    pub fn moves(&self) -> impl Iterator<Item = Option<Move>> {
        self.main_line.plies.iter().map(|ply| ply.mv)
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        setup::tag(&self.tags, name)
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
