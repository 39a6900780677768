//! The native half of the Python package. Results cross as the JSON that the command line writes.

mod engine;
mod games;
mod history;
mod practice;
mod reading;
mod reviewers;
mod waiting;

use std::{ffi::OsString, fmt::Display};

use lucena_coach::{Error, LimitArguments};
use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
};

/// A depth, a number of nodes and a time.
type Limits = (Option<f64>, Option<f64>, Option<f64>);

fn limit_arguments((depth, nodes, time): Limits) -> LimitArguments {
    LimitArguments { depth, nodes, time }
}

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn exception(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Engine(cause) => PyMemoryError::new_err(cause.to_string()),
        other => value_error(other),
    }
}

#[pyfunction]
fn main(py: Python<'_>, command_line: Vec<OsString>) -> u8 {
    py.detach(|| lucena::main(command_line))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        engine::{Engine, why},
        games::{Selection, Work, viewer},
        history::History,
        main,
        practice::{answer, import_games, record},
        reading::{Game, PgnError, Reader},
        reviewers::Reviewers,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
