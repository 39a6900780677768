//! The state of a run: a line that says what it is, the loss curve, then every learner.

use std::{
    fmt,
    fs::{self, File},
    io::{ErrorKind, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::{Pod, Zeroable, cast_slice};
use indicatif::HumanCount;

use super::{Trainee, recipe::Format};
use crate::support::write_whole;

/// The losses after some number of samples.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    pub samples: u64,
    pub training: f32,
    pub validation: f32,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { samples, training, validation } = *self;
        write!(f, "{} samples: loss {training:.6}, validation {validation:.6}", HumanCount(samples))
    }
}

/// A checkpoint's version is the format of its network.
fn magic_and_version(format: Format) -> String {
    format!("LUCENACK {} ", format as u8)
}

/// Whether there is a checkpoint of `format` at `path`.
pub fn is_of(path: &Path, format: Format) -> bool {
    let expected = magic_and_version(format).into_bytes();
    let mut start = vec![0; expected.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == expected
}

pub struct Checkpoint {
    pub path: PathBuf,
    pub format: Format,
    pub recipe: String,
}

impl Checkpoint {
    pub(super) fn save(&self, model: &mut dyn Trainee, curve: &[Point]) -> Result<()> {
        let title = format!("{}{}\n", magic_and_version(self.format), self.recipe);
        let mut parts = vec![title.as_bytes(), cast_slice(curve)];
        parts.extend(model.state().into_iter().map(|part| &*part));
        write_whole(&self.path, &parts)
    }

    /// Restores `model` and returns the curve so far, which is empty if there is no checkpoint.
    pub(super) fn load(&self, model: &mut dyn Trainee) -> Result<Vec<Point>> {
        let name = self.path.display();
        let file = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            other => other.with_context(|| format!("cannot read {name}"))?,
        };
        let title = file.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let Some(saved) = title.strip_prefix(magic_and_version(self.format).as_bytes()) else {
            bail!("{name} is not a checkpoint of format {}", self.format as u8);
        };
        let saved = String::from_utf8_lossy(saved);
        ensure!(
            saved == self.recipe,
            "{name} is from a run with other settings; choose another --output. It has {saved}"
        );

        let mut rest = file.get(title.len() + 1..).unwrap_or_default();
        let damaged = || format!("{name} is cut short or damaged");
        for part in model.state().into_iter().rev() {
            let start = rest.len().checked_sub(part.len()).with_context(damaged)?;
            part.copy_from_slice(&rest[start..]);
            rest = &rest[..start];
        }
        ensure!(!rest.is_empty() && rest.len().is_multiple_of(size_of::<Point>()), damaged());
        model.resume();
        Ok(bytemuck::pod_collect_to_vec(rest))
    }
}
