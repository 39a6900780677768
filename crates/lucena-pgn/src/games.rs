//! The games of a file, one at a time.

use std::{
    fmt,
    io::{self, Read},
};

use crate::{
    Encoding, Language, Record, TextLines,
    json::{self, JsonGames},
    splitter::Splitter,
    text::Source,
};

/// A game that cannot be read. The games after it still can.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct BadGame {
    /// Its tags.
    pub tags: Vec<(String, String)>,
    /// The line of the file where the fault showed, from 1.
    pub line: u64,
    /// What is wrong, with the move if it is one.
    pub cause: String,
    /// The game as it stood in the file. Of a game past the limit on length, only the start.
    pub text: String,
}

/// A part of a file. A file's sections hold all of its text between them.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "most sections are games")]
pub enum Section {
    /// A game that was read.
    Game(Record),
    /// A game that could not be read.
    BadGame(BadGame),
    /// Text before, between or after games, such as a title.
    Prose(String),
}

/// The games of a file of PGN, of Chess.com's JSON or of Lichess's NDJSON.
///
/// The outer error is the file's, and ends it. The inner error costs only one game.
pub struct Games<'a> {
    format: Format<'a>,
    language: Option<Language>,
    has_failed: bool,
}

enum Format<'a> {
    Pgn(Box<Splitter<'a>>),
    Json(JsonGames<'a>),
}

impl<'a> Games<'a> {
    /// Starts reading. If the encoding has to be guessed, a game's warnings say so.
    ///
    /// # Errors
    /// If `file` cannot be read, or is not text.
    pub fn new(file: impl Read + Send + 'a) -> io::Result<Self> {
        Self::with_encoding(file, None)
    }

    /// Like [`Self::new`], but an `encoding` that is given takes the place of the guess.
    ///
    /// # Errors
    /// If `file` cannot be read, or is not text.
    pub fn with_encoding(
        file: impl Read + Send + 'a,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        let source = Source::open(file, encoding)?;
        let format = if json::is_json(&source.start) {
            Format::Json(JsonGames::new(source))
        } else {
            Format::Pgn(Box::new(Splitter::new(TextLines::from_source(source, encoding), None)))
        };
        Ok(Self { format, language: None, has_failed: false })
    }

    /// Reads the piece letters of this language alone. Otherwise each game is read in the language
    /// in which its moves are legal.
    pub fn in_language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// The games and the prose around them, in the order of the file.
    pub fn sections(mut self) -> impl Iterator<Item = io::Result<Section>> + Send + use<'a> {
        std::iter::from_fn(move || self.next_section())
    }

    fn next_section(&mut self) -> Option<io::Result<Section>> {
        if self.has_failed {
            return None;
        }
        let section = match &mut self.format {
            Format::Pgn(splitter) => splitter.next(self.language),
            Format::Json(games) => games.next(),
        };
        self.has_failed = section.is_err();
        section.transpose()
    }
}

impl fmt::Debug for Games<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games").field("language", &self.language).finish_non_exhaustive()
    }
}

impl Iterator for Games<'_> {
    type Item = io::Result<Result<Record, BadGame>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_section()? {
                Ok(Section::Game(record)) => return Some(Ok(Ok(record))),
                Ok(Section::BadGame(bad)) => return Some(Ok(Err(bad))),
                Ok(Section::Prose(_)) => {}
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
