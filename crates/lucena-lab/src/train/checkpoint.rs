//! The state of a run: a line that says what it is, the loss curve, then every learner.

use std::{fmt, fs, io::ErrorKind, path::Path};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};
use indicatif::HumanCount;

use super::model::Model;
use crate::support::write_whole;

const MAGIC_AND_VERSION: &str = "LUCENACK 1 ";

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

pub fn save(path: &Path, recipe: &str, model: &Model, curve: &[Point]) -> Result<()> {
    let title = format!("{MAGIC_AND_VERSION}{recipe}\n");
    let mut parts = vec![title.as_bytes(), cast_slice(curve), bytes_of(&model.output_biases)];
    parts.extend(model.tiles.iter().map(|tile| cast_slice(&tile.learners)));
    write_whole(path, &parts)
}

/// Restores `model` and returns the curve so far, which is empty if there is no checkpoint.
pub fn load(path: &Path, recipe: &str, model: &mut Model) -> Result<Vec<Point>> {
    let name = path.display();
    let file = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        other => other.with_context(|| format!("cannot read {name}"))?,
    };
    let title = file.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let Some(saved) = title.strip_prefix(MAGIC_AND_VERSION.as_bytes()) else {
        bail!("{name} is not a checkpoint of this version");
    };
    let saved = String::from_utf8_lossy(saved);
    ensure!(
        saved == recipe,
        "{name} is from a run with other settings; choose another --output. It has {saved}"
    );

    let mut rest = file.get(title.len() + 1..).unwrap_or_default();
    let damaged = || format!("{name} is cut short or damaged");
    let tiles = model.tiles.iter_mut().rev().map(|tile| cast_slice_mut(&mut tile.learners));
    for part in tiles.chain([bytes_of_mut(&mut model.output_biases)]) {
        let start = rest.len().checked_sub(part.len()).with_context(damaged)?;
        part.copy_from_slice(&rest[start..]);
        rest = &rest[..start];
    }
    ensure!(!rest.is_empty() && rest.len().is_multiple_of(size_of::<Point>()), damaged());
    model.tiles.iter_mut().for_each(super::tile::Tile::round);
    Ok(bytemuck::pod_collect_to_vec(rest))
}
