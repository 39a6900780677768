//! Insights, drills and openings: all that needs a player's many games at once.

use std::{collections::VecDeque, path::PathBuf, sync::Mutex};

use lucena_coach::{
    Coach, DrillOptions, Filter, FilterArguments, Player, ProgressFile, Repertoire, TreeOptions,
    format::{InsightsFormat, TreeFormat, json_line},
    model::Drill,
    whole_number,
};
use pyo3::prelude::*;

use crate::{
    Limits, exception, limit_arguments,
    reading::Game,
    value_error,
    waiting::{interruptibly, lock},
};

/// The first day, the last day, the speeds, the colour, and how many of the latest games.
pub type Choice = (Option<String>, Option<String>, Vec<String>, Option<String>, Option<f64>);

pub fn filter((since, until, speed, color, last): Choice) -> PyResult<Filter> {
    FilterArguments { since, until, speed, color, last }.filter().map_err(exception)
}

#[pyclass]
pub struct History {
    coach: Mutex<Coach>,
    filter: Filter,
    games: lucena_coach::History,
    repertoire: Option<Repertoire>,
    /// Those that have still to be handed over.
    drills: VecDeque<Drill>,
}

#[pymethods]
impl History {
    #[new]
    fn new(
        limits: Limits,
        names: Vec<String>,
        choice: Choice,
        repertoire: Vec<PyRef<'_, Game>>,
    ) -> PyResult<Self> {
        let coach = limit_arguments(limits).effort().and_then(Coach::new).map_err(exception)?;
        let player = Player::new(names);
        let filter = filter(choice)?;
        let chapters: Vec<_> = repertoire.iter().map(|chapter| chapter.record.clone()).collect();
        Ok(Self {
            coach: coach.into(),
            games: lucena_coach::History::new(player.clone(), filter.clone()),
            repertoire: (!chapters.is_empty())
                .then(|| Repertoire::new(&chapters, player.as_ref(), filter.color)),
            filter,
            drills: VecDeque::new(),
        })
    }

    /// The places of those of `games` that are worth adding.
    fn latest(&mut self, games: Vec<PyRef<'_, Game>>) -> Vec<usize> {
        let mut games: Vec<_> = games.iter().map(|game| &game.record).enumerate().collect();
        games.retain(|(_, record)| self.filter.admits(record));
        self.filter.keep_last(&mut games, |(_, record)| record);
        self.games.skip();
        games.into_iter().map(|(place, _)| place).collect()
    }

    /// `searches` are those of an earlier review of the game.
    fn add(&mut self, py: Python<'_>, game: &Game, searches: Option<&[u8]>) -> PyResult<()> {
        if !self.filter.admits(&game.record) {
            self.games.skip();
            return Ok(());
        }
        let record = game.record.clone();
        let digest = interruptibly(py, |canceller| {
            lock(&self.coach).digest(record, searches, canceller, |_| {})
        })?;
        self.games.add(&digest.map_err(exception)?).map_err(value_error)
    }

    /// As JSON, text and a page.
    fn insights(&self) -> PyResult<[String; 3]> {
        let insights = self.games.games().map_err(value_error)?.insights();
        let formats = [InsightsFormat::Json, InsightsFormat::Text, InsightsFormat::Html];
        Ok(formats.map(|format| format.insights(&insights)))
    }

    /// As lines of JSON, text and a page.
    fn openings(&self, moves: f64) -> PyResult<[String; 3]> {
        let moves = whole_number("moves", moves, 1..=u16::MAX.into()).map_err(exception)? as usize;
        let games = self.games.games().map_err(value_error)?;
        Ok([TreeFormat::Json, TreeFormat::Text, TreeFormat::Html].map(|format| {
            let trim = format == TreeFormat::Html;
            format
                .tree(&games.openings(TreeOptions {
                    moves,
                    trim,
                    repertoire: self.repertoire.as_ref(),
                }))
                .collect()
        }))
    }

    fn list_drills(
        &mut self,
        habit: Option<&str>,
        progress: Option<PathBuf>,
        now: i64,
    ) -> PyResult<()> {
        let progress = progress.map(|path| ProgressFile(path).read()).transpose()?;
        let options = DrillOptions {
            topic: habit.map(str::parse).transpose().map_err(value_error)?,
            repertoire: self.repertoire.as_ref(),
            progress: &progress.unwrap_or_default(),
            now,
        };
        self.drills = self.games.games().map_err(value_error)?.drills(options).all().collect();
        Ok(())
    }

    /// As JSON, with all its good moves.
    fn next_drill(&mut self, py: Python<'_>) -> PyResult<Option<String>> {
        while let Some(mut drill) = self.drills.pop_front() {
            let is_real =
                interruptibly(py, |canceller| lock(&self.coach).complete(&mut drill, canceller))?;
            if is_real.map_err(exception)? {
                return Ok(Some(json_line(&drill)));
            }
        }
        Ok(None)
    }
}
