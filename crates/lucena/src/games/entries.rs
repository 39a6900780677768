//! Games one by one, each with where it came from.

use std::{io, path::Path};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use lucena_pgn::{BadGame, Games, Language, Record};

use super::input::Input;

pub struct Entry {
    file: String,
    pub number: u64,
    pub game: Result<Record, BadGame>,
}

impl Entry {
    pub fn fault(&self) -> Option<String> {
        self.game.as_ref().err().map(|bad| format!("{}, game {}, {bad}", self.file, self.number))
    }

    pub fn warnings(&self) -> Vec<String> {
        let warnings = self.game.iter().flat_map(Record::warnings);
        warnings.map(|it| format!("{}, game {}, {it}", self.file, self.number)).collect()
    }
}

/// The games in a file, an archive or a folder.
pub fn games_at(path: &Path) -> Result<impl Iterator<Item = Result<Entry>> + Send + use<>> {
    let inputs = Input::list(path, None)?.into_iter();
    Ok(inputs.flat_map(|input| of(&input, None, &ProgressBar::hidden())))
}

pub fn games_in(text: Vec<u8>) -> impl Iterator<Item = Result<Entry>> + Send {
    numbered("the text".into(), Games::new(io::Cursor::new(text)))
}

pub fn of(
    input: &Input,
    language: Option<Language>,
    progress: &ProgressBar,
) -> impl Iterator<Item = Result<Entry>> + Send + use<> {
    let games = input.games(progress).map(|it| language.into_iter().fold(it, Games::in_language));
    numbered(input.name.clone(), games)
}

fn numbered(
    file: String,
    games: io::Result<Games<'static>>,
) -> impl Iterator<Item = Result<Entry>> + Send {
    (1..).zip(Games::at_least_one(games)).map(move |(number, game)| {
        let game = game.with_context(|| format!("cannot read {file}"))?;
        Ok(Entry { file: file.clone(), number, game })
    })
}
