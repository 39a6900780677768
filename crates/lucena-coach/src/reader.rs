//! Games one by one, each with its number and where it came from.

use std::{
    io::{self, Read},
    sync::Arc,
};

use lucena_pgn::{BadGame, Encoding, Games, Language, Record, Section};

/// What to assume about a text, where the reader would otherwise work it out.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// That of the piece letters.
    pub language: Option<Language>,
    /// That of the bytes.
    pub encoding: Option<Encoding>,
}

/// A source that cannot be read any further. Other sources still can.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {name}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// The name of the source.
    pub name: String,
    /// What is wrong with it.
    pub cause: io::Error,
}

/// A part of a source.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly every item is a game")]
pub enum Item {
    /// A game, which may be a bad one.
    Game(Entry),
    /// Text between games.
    Prose(String),
}

impl Item {
    /// The game, if it is one that can be read.
    pub fn into_record(self) -> Option<Record> {
        match self {
            Self::Game(entry) => entry.game.ok(),
            Self::Prose(_) => None,
        }
    }
}

/// One game of a source.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name of the source.
    pub source: Arc<str>,
    /// Its place in the source, from 1. Bad games count too.
    pub number: u64,
    /// The game, or why it cannot be read.
    pub game: Result<Record, BadGame>,
}

impl Entry {
    /// Why it cannot be read, with its place.
    pub fn error(&self) -> Option<String> {
        self.game.as_ref().err().map(|bad| self.with_place(bad))
    }

    /// What the reader had to guess or leave out, each with its place.
    pub fn warnings(&self) -> Vec<String> {
        self.game
            .iter()
            .flat_map(Record::warnings)
            .map(|warning| self.with_place(warning))
            .collect()
    }

    fn with_place(&self, message: impl std::fmt::Display) -> String {
        format!("{}, game {}, {message}", self.source, self.number)
    }
}

/// The items of one source of PGN, or of a chess site's JSON. A source with no game is an error.
pub struct GameReader<'a> {
    name: Arc<str>,
    /// `None` after the end or an error.
    sections: Option<Box<dyn Iterator<Item = io::Result<Section>> + Send + 'a>>,
    first_number: u64,
    games: u64,
}

impl<'a> GameReader<'a> {
    /// `name` is what messages call the source.
    pub fn new(name: &str, source: impl Read + Send + 'a, options: ReadOptions) -> Self {
        match Games::with_encoding(source, options.encoding) {
            Ok(games) => {
                let games = options.language.into_iter().fold(games, Games::in_language);
                Self::of(name, games.sections())
            }
            Err(cause) => Self::failing(name, cause),
        }
    }

    pub(crate) fn failing(name: &str, cause: io::Error) -> Self {
        Self::of(name, std::iter::once(Err(cause)))
    }

    pub(crate) fn of(
        name: &str,
        sections: impl Iterator<Item = io::Result<Section>> + Send + 'a,
    ) -> Self {
        Self { name: name.into(), sections: Some(Box::new(sections)), first_number: 1, games: 0 }
    }

    /// Numbers the games from here, to go on after another source.
    pub fn numbered_from(self, first_number: u64) -> Self {
        Self { first_number, ..self }
    }

    /// The games without the prose.
    pub fn games(self) -> impl Iterator<Item = Result<Entry, ReadError>> + Send {
        self.filter_map(|item| match item {
            Ok(Item::Game(entry)) => Some(Ok(entry)),
            Ok(Item::Prose(_)) => None,
            Err(error) => Some(Err(error)),
        })
    }

    fn entry(&mut self, game: Result<Record, BadGame>) -> Item {
        let number = self.first_number + self.games;
        self.games += 1;
        Item::Game(Entry { source: Arc::clone(&self.name), number, game })
    }
}

impl Iterator for GameReader<'_> {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let cause = match self.sections.as_mut()?.next() {
            Some(Ok(Section::Game(record))) => return Some(Ok(self.entry(Ok(record)))),
            Some(Ok(Section::BadGame(bad))) => return Some(Ok(self.entry(Err(bad)))),
            Some(Ok(Section::Prose(text))) => return Some(Ok(Item::Prose(text))),
            Some(Err(cause)) => Some(cause),
            None => (self.games == 0).then(|| io::Error::other("it has no game in PGN")),
        };
        self.sections = None;
        cause.map(|cause| Err(ReadError { name: self.name.to_string(), cause }))
    }
}

impl std::fmt::Debug for GameReader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GameReader").field("name", &self.name).finish_non_exhaustive()
    }
}
