//! The search parameters as options, for tuning by games.

use std::io::{self, Write};

use anyhow::{Context, Result};
use lucena_engine::PARAMETERS;

use super::{
    options::{list_spin, read_spin},
    output::Output,
};

pub fn list(out: &mut dyn Write) -> io::Result<()> {
    PARAMETERS.iter().try_for_each(|parameter| {
        write!(out, "option name {} type ", parameter.name)?;
        list_spin(out, parameter.default, &parameter.range)
    })
}

/// `None` if no parameter has this name.
pub fn set(name: &str, value: &str, output: &Output) -> Option<Result<()>> {
    let parameter =
        PARAMETERS.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))?;
    let value = read_spin(parameter.name, value, &parameter.range, output).context(parameter.name);
    Some(value.map(|value| parameter.set(value)))
}

/// A line for each parameter: name, type, value, min, max, final step, final learning rate.
pub fn write_spsa_input(out: &mut dyn Write) -> io::Result<()> {
    PARAMETERS.iter().try_for_each(|parameter| {
        let (min, max) = (parameter.range.start(), parameter.range.end());
        // A step under a half would never change an integer.
        let step = (f64::from(max - min) / 20.0).max(0.5);
        writeln!(out, "{}, int, {}, {min}, {max}, {step}, 0.002", parameter.name, parameter.default)
    })
}
