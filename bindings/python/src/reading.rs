//! Games from paths and from text.

use std::{
    collections::VecDeque,
    io::{self, Cursor},
    path::PathBuf,
    sync::Mutex,
};

use lucena_coach::{
    Canceller, Entry, Filter, GameFile, GameReader, Item, ReadError, ReadOptions, Remote,
};
use lucena_pgn::{Encoding, Record};
use pyo3::{create_exception, exceptions::PyValueError, prelude::*};

use crate::{
    history::{Choice, filter},
    practice::{Notes, download_options},
    value_error,
    waiting::lock,
};

create_exception!(lucena, PgnError, PyValueError, "Games that cannot be read.");

/// The system's and the sites' refusals become the matching `OSError`.
fn unreadable(error: ReadError) -> PyErr {
    let is_from_site = error.name.parse::<Remote>().is_ok();
    match error.cause.raw_os_error() {
        None if !is_from_site => PgnError::new_err(error.to_string()),
        _ => io::Error::new(error.cause.kind(), error.to_string()).into(),
    }
}

#[pyclass(frozen)]
pub struct Game {
    pub number: u64,
    pub record: Record,
    /// Each with its file and game.
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Game {
    fn pgn(&self) -> String {
        self.record.to_string()
    }
}

/// Reads one source after another, and numbers the games through all of them.
#[pyclass(frozen)]
pub struct Reader {
    options: ReadOptions,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    current: Option<GameReader<'static>>,
    waiting: VecDeque<GameFile>,
    last_number: u64,
    filter: Filter,
    notes: Notes,
}

impl State {
    fn next_entry(&mut self, options: ReadOptions) -> Option<Result<Entry, ReadError>> {
        loop {
            match self.current.as_mut().and_then(Iterator::next) {
                Some(Ok(Item::Game(entry))) => {
                    self.last_number = entry.number;
                    return Some(Ok(entry));
                }
                Some(Ok(Item::Prose(_))) => {}
                Some(Err(error)) => return Some(Err(error)),
                None => {
                    let (reader, _) = self.waiting.pop_front()?.read(options);
                    self.current = Some(reader.numbered_from(self.last_number + 1));
                }
            }
        }
    }
}

#[pymethods]
impl Reader {
    #[new]
    fn new(language: Option<&str>, encoding: Option<&str>) -> PyResult<Self> {
        let language = language.map(str::parse).transpose().map_err(value_error)?;
        let encoding = encoding.map(str::parse::<Encoding>).transpose().map_err(value_error)?;
        Ok(Self { options: ReadOptions { language, encoding }, state: Mutex::default() })
    }

    fn open_path(&self, path: PathBuf) -> PyResult<()> {
        lock(&self.state).waiting = GameFile::list(&path).map_err(unreadable)?.into();
        Ok(())
    }

    /// Makes it fetch no more of an account's games than these.
    fn choose(&self, choice: Choice) -> PyResult<()> {
        lock(&self.state).filter = filter(choice)?;
        Ok(())
    }

    /// Returns whether the text names games on a site.
    fn open_remote(&self, text: &str) -> PyResult<bool> {
        let Some(remote) = Remote::recognise(text).map_err(value_error)? else { return Ok(false) };
        let mut state = lock(&self.state);
        let options = download_options(&state.filter, &state.notes, Canceller::new());
        state.waiting = [GameFile::remote(remote, options)].into();
        Ok(true)
    }

    /// What the sites have had to say since the last call.
    fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut lock(&lock(&self.state).notes))
    }

    fn open_bytes(&self, bytes: &[u8]) {
        self.open(bytes, self.options, None);
    }

    /// A game that has been reviewed keeps its `number`.
    fn open_text(&self, text: &str, number: Option<u64>) {
        let language = self.options.language.filter(|_| number.is_none());
        self.open(text.as_bytes(), ReadOptions { language, encoding: None }, number);
    }

    /// The next game of the open source. After raising for a bad one, it goes on.
    fn next(&self, py: Python<'_>) -> PyResult<Option<Game>> {
        let Some(entry) = py.detach(|| lock(&self.state).next_entry(self.options)) else {
            return Ok(None);
        };
        let entry = entry.map_err(unreadable)?;
        let error = entry.error();
        let warnings = entry.warnings();
        let record = entry.game.map_err(|_| PgnError::new_err(error))?;
        Ok(Some(Game { number: entry.number, record, warnings }))
    }
}

impl Reader {
    fn open(&self, bytes: &[u8], options: ReadOptions, number: Option<u64>) {
        let mut state = lock(&self.state);
        let reader = GameReader::new("the text", Cursor::new(bytes.to_vec()), options);
        state.current = Some(reader.numbered_from(number.unwrap_or(state.last_number + 1)));
    }
}
