//! The native half of the Python package. Results cross as the JSON that the command line writes.

mod engine;
mod games;
mod waiting;

use std::{ffi::OsString, fmt::Display};

use lucena_review::Asked;
use pyo3::{exceptions::PyValueError, prelude::*};

/// A depth, a number of nodes and a time.
type Limits = (Option<f64>, Option<f64>, Option<f64>);

fn asked((depth, nodes, time): Limits) -> Asked {
    Asked { depth, nodes, time }
}

fn refused(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{cause:#}"))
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
        games::{Game, Games, PgnError, Review, Reviewer, Survey},
        main,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
