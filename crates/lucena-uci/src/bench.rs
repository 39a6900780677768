//! `bench`: fixed searches. Their node count is the same on every machine, and changes with any
//! change to the search or the evaluation.

use std::{
    io::{self, Write},
    time::Duration,
};

use lucena_chess::{Game, Position};
use lucena_engine::{Engine, Limits};

pub const DEPTH: u32 = 14;
pub const HASH_MEGABYTES: usize = 16;

/// From Lucena's own games: openings to endings, and some Chess960.
const POSITIONS: &str = include_str!("bench.fen");

pub fn run(engine: &mut Engine, depth: u32, out: &mut dyn Write) -> io::Result<()> {
    let (mut nodes, mut time) = (0, Duration::ZERO);
    let width = POSITIONS.lines().map(str::len).max().unwrap_or(0);
    writeln!(out, "{:width$} {:>5} {:>9} {:>6}  move", "position", "depth", "nodes", "score")?;
    for fen in POSITIONS.lines() {
        let position: Position = fen.parse().expect("the bench's positions are legal");
        engine.new_game();
        let report = engine.search(&Game::new(position), &Limits::depth(depth), &mut ());
        let (line, count) = (&report.lines[0], report.nodes);
        let (score, mv) = (line.value().to_string(), position.san(line.moves()[0]));
        writeln!(out, "{fen:width$} {:5} {count:9} {score:>6}  {mv}", line.depth())?;
        nodes += count;
        time += report.elapsed;
    }
    writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / time.as_secs_f64().max(1e-6))
}
