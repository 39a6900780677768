//! Fetching games, and answering drills.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use lucena_coach::{
    Archive, Canceller, Coach, DownloadOptions, DrillProgress, Filter, ProgressFile, Question,
    Remote, format::json_line,
};
use pyo3::prelude::*;

use crate::{
    Limits, exception,
    history::{Choice, filter},
    limit_arguments, value_error,
    waiting::{interruptibly, lock},
};

/// What a download has had to say, for Python to warn of.
pub type Notes = Arc<Mutex<Vec<String>>>;

pub fn download_options(filter: &Filter, notes: &Notes, canceller: Canceller) -> DownloadOptions {
    let notes = Arc::clone(notes);
    let note = Arc::new(move |note: &str| lock(&notes).push(note.into()));
    filter.download_options(note, canceller)
}

/// Returns how many games were added, and the notes.
#[pyfunction]
pub fn import_games(
    py: Python<'_>,
    sources: Vec<String>,
    path: PathBuf,
    choice: Choice,
) -> PyResult<(usize, Vec<String>)> {
    let remotes: Vec<Remote> =
        sources.iter().map(|text| text.parse()).collect::<Result<_, _>>().map_err(value_error)?;
    let filter = filter(choice)?;
    let notes = Notes::default();
    let added = interruptibly(py, |canceller| {
        let options = download_options(&filter, &notes, canceller.clone());
        let mut archive = Archive::open(&path)?;
        let add = |remote| Ok(archive.add(remote, &options, None, |_| {})?.added);
        remotes.iter().map(add).sum::<std::io::Result<usize>>()
    })??;
    Ok((added, lock(&notes).clone()))
}

/// `drill` and the result are JSON.
#[pyfunction]
pub fn answer(py: Python<'_>, drill: &str, moves: Vec<String>, limits: Limits) -> PyResult<String> {
    let question: Question = serde_json::from_str(drill).map_err(value_error)?;
    let mut coach = limit_arguments(limits).effort().and_then(Coach::new).map_err(exception)?;
    let feedback = interruptibly(py, |canceller| coach.answer(&question, &moves, canceller))?;
    Ok(json_line(&feedback.map_err(exception)?))
}

#[pyfunction]
pub fn record(py: Python<'_>, path: PathBuf, drill: &str, grade: &str, now: i64) -> PyResult<()> {
    let mut progress = DrillProgress::default();
    grade.parse().and_then(|grade| progress.record(drill, grade, now)).map_err(exception)?;
    py.detach(|| ProgressFile(path).add(progress))?;
    Ok(())
}
