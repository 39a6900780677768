//! Where games start. Variety matters more than soundness.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use lucena_chess::Position;

pub struct Openings(Vec<Position>);

impl Openings {
    /// Reads the first four fields of each line, so EPD serves as well as FEN.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else { return Ok(Self(Vec::new())) };
        let text =
            fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let parse = |(number, line): (u32, &str)| {
            let fields: Vec<_> = line.split_whitespace().take(4).collect();
            fields.join(" ").parse().with_context(|| format!("{}, line {number}", file.display()))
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
