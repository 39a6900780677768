//! `bench`: fixed searches. Their node count is the same on every machine, and changes with any
//! change to the search or the evaluation.

use std::{
    fs::File,
    io::{self, Write},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use lucena_chess::{Game, Position};
use lucena_engine::{Engine, Evaluation, Limits};

use crate::{command::Quoted, openings, perft};

pub const DEPTH: u32 = 14;
pub const HASH_MEGABYTES: usize = 16;

/// From Lucena's own games: openings to endings, and some Chess960.
const POSITIONS: &str = include_str!("bench.fen");

/// The standard bench. Testing frameworks read its last line.
pub fn run(engine: &mut Engine, depth: u32, out: &mut dyn Write) -> io::Result<()> {
    search_all(engine, &standard_positions(), &Limits::depth(depth), out).map(drop)
}

/// `bench [HASH [THREADS [LIMIT [default|current|FILE [depth|nodes|movetime|perft]]]]]`, with the
/// arguments and the closing lines of Stockfish's command.
pub(crate) fn run_with_arguments(
    arguments: &str,
    evaluation: &Evaluation,
    current: Result<Position>,
    out: &mut dyn Write,
) -> Result<()> {
    let words: Vec<_> = arguments.split_whitespace().collect();
    let number = |index: usize, default: u32| match words.get(index) {
        Some(word) => word.parse().with_context(|| format!("{} is not a number", Quoted(word))),
        None => Ok(default),
    };
    let mut engine = Engine::new(number(0, HASH_MEGABYTES as u32)?.max(1) as usize)?;
    engine.set_threads(number(1, 1)?.max(1) as usize)?;
    engine.set_evaluation(evaluation.clone());
    let limit = number(2, DEPTH)?;
    let positions = match words.get(3).copied() {
        None | Some("default") => standard_positions(),
        Some("current") => vec![current?],
        Some(file) => {
            read_positions(file).with_context(|| format!("cannot use {}", Quoted(file)))?
        }
    };
    let mut search = |limits| search_all(&mut engine, &positions, &limits, out);
    let total = match words.get(4).copied() {
        None | Some("depth") => search(Limits::depth(limit))?,
        Some("nodes") => search(Limits::nodes(limit.into()))?,
        Some("movetime") => search(Limits::move_time(Duration::from_millis(limit.into())))?,
        Some("perft") if limit <= perft::MAX_DEPTH => perft_all(&positions, limit),
        Some("perft") => bail!("perft goes to depth {}", perft::MAX_DEPTH),
        Some(other) => bail!("{} is not depth, nodes, movetime or perft", Quoted(other)),
    };
    writeln!(out, "\n===========================")?;
    writeln!(out, "Total time (ms) : {}", total.time.as_millis())?;
    writeln!(out, "Nodes searched  : {}", total.nodes)?;
    Ok(writeln!(out, "Nodes/second    : {:.0}", total.nodes_per_second())?)
}

#[derive(Default)]
struct Total {
    nodes: u64,
    time: Duration,
}

impl Total {
    fn nodes_per_second(&self) -> f64 {
        self.nodes as f64 / self.time.as_secs_f64().max(1e-6)
    }
}

fn standard_positions() -> Vec<Position> {
    POSITIONS.lines().map(|fen| fen.parse().expect("the bench's positions are legal")).collect()
}

fn read_positions(file: &str) -> Result<Vec<Position>> {
    let mut positions = Vec::new();
    openings::read_epd(&mut File::open(file)?, &mut positions)?;
    Ok(positions)
}

fn search_all(
    engine: &mut Engine,
    positions: &[Position],
    limits: &Limits,
    out: &mut dyn Write,
) -> io::Result<Total> {
    let mut total = Total::default();
    let fens: Vec<_> = positions.iter().map(|position| position.fen().to_string()).collect();
    let width = fens.iter().map(String::len).max().unwrap_or(0);
    writeln!(out, "{:width$} {:>5} {:>9} {:>6}  move", "position", "depth", "nodes", "score")?;
    for (position, fen) in positions.iter().zip(&fens) {
        engine.new_game();
        let report = engine.search(&Game::new(*position), limits, &mut ());
        // A game that is over has no line.
        if let Some(line) = report.lines.first() {
            let score = line.value().to_string();
            let mv = position.san(line.moves()[0]);
            writeln!(out, "{fen:width$} {:5} {:9} {score:>6}  {mv}", line.depth(), report.nodes)?;
        }
        total.nodes += report.nodes;
        total.time += report.elapsed;
    }
    writeln!(out, "{} nodes {:.0} nps", total.nodes, total.nodes_per_second())?;
    Ok(total)
}

fn perft_all(positions: &[Position], depth: u32) -> Total {
    let started = Instant::now();
    let nodes = positions.iter().map(|position| position.perft(depth)).sum();
    Total { nodes, time: started.elapsed() }
}
