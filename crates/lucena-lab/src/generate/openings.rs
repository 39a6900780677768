//! Where games start. Variety matters more than soundness.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use lucena_chess::{Epd, Position};

pub struct Openings(Vec<Position>);

impl Openings {
    /// Reads a position from each line, as FEN or EPD.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else { return Ok(Self(Vec::new())) };
        let text =
            fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let parse = |(number, line): (u32, &str)| {
            let epd =
                Epd::parse(line).with_context(|| format!("{}, line {number}", file.display()));
            Ok(*epd?.position())
        };
        let book = lines
            .filter(|(_, line)| !line.trim().is_empty())
            .map(parse)
            .collect::<Result<Vec<_>>>()?;
        ensure!(!book.is_empty(), "{} has no positions", file.display());
        Ok(Self(book))
    }

    pub fn draw(&self, random: &mut fastrand::Rng) -> Position {
        let (start, plies) = match random.u32(0..8) {
            0..4 if !self.0.is_empty() => (random.choice(&self.0).copied(), 0..4),
            7 => (Position::chess960(random.u32(0..960), random.u32(0..960)), 0..5),
            _ => (None, 4..10),
        };
        let mut position = start.unwrap_or_default();
        for _ in 0..random.u32(plies) {
            if let Some(&mv) = random.choice(position.legal_moves().iter()) {
                position = position.play(mv);
            }
        }
        position
    }
}
