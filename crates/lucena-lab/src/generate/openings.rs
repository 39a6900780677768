//! Where games start. Variety matters more than soundness.

use std::path::Path;

use anyhow::Result;
use lucena_chess::{Epd, Position};

use crate::support::read_lines;

pub struct Openings(Vec<Position>);

impl Openings {
    /// Reads a position from each line, as FEN or EPD.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else { return Ok(Self(Vec::new())) };
        Ok(Self(read_lines(file, |line| Ok(*Epd::parse(line)?.position()))?))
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
