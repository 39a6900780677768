//! Times a built Lucena beside other programs. `docs/performance.md` has the results.

mod engine;
mod ladder;
mod perft;

use std::{env, time::Instant};

use anyhow::{Result, bail};

use self::engine::Engine;

const USAGE: &str =
    "usage: perft LUCENA | search ENGINE[,OPTION=VALUE][+ENGINE]... | start ENGINE... | ladder";
const POSITIONS: &str = include_str!("../../crates/lucena-uci/src/bench.fen");

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments.split_first().map(|(mode, engines)| (mode.as_str(), engines)) {
        Some(("perft", [lucena])) => perft::compare(lucena),
        Some(("search", engines @ [_, ..])) => search(engines),
        Some(("start", engines @ [_, ..])) => engines.iter().try_for_each(|engine| start(engine)),
        Some(("ladder", [])) => ladder::draw().map(|svg| print!("{svg}")),
        _ => bail!(USAGE),
    }
}

/// The engines take turns at each position, so that a slow spell of the machine falls on all.
/// Those joined by `+` search at once and their speeds are added, which shows what the cores can give.
fn search(names: &[String]) -> Result<()> {
    let start_team = |name: &String| name.split('+').map(Engine::start).collect::<Result<Vec<_>>>();
    let mut teams = names.iter().map(start_team).collect::<Result<Vec<_>>>()?;
    let mut totals = vec![(0.0, 0.0); names.len()];
    // Not every engine reads the castling rights of Chess960, and speed does not depend on them.
    for fields in POSITIONS.lines().map(|fen| fen.split(' ').collect::<Vec<_>>()) {
        let position = format!("position fen {} {} - - 0 1", fields[0], fields[1]);
        for (team, (nodes, seconds)) in teams.iter_mut().zip(&mut totals) {
            for engine in &mut *team {
                engine.ask(&format!("ucinewgame\n{position}\nisready"), "readyok")?;
            }
            team.iter_mut().try_for_each(|engine| engine.send("go movetime 300"))?;
            let mut longest = 0.0_f64;
            for engine in team {
                let text = engine.await_answer("bestmove")?;
                *nodes += engine::last_number(&text, " nodes ")?;
                longest = longest.max(engine::last_number(&text, " time ")?);
            }
            *seconds += longest / 1000.0;
        }
    }
    let speeds: Vec<f64> = totals.iter().map(|(nodes, seconds)| nodes / seconds).collect();
    for (name, speed) in names.iter().zip(&speeds) {
        let ratio = speed / speeds[speeds.len() - 1];
        println!("{:6.2} M nodes a second, {ratio:5.2} times the last: {name}", speed / 1e6);
    }
    Ok(())
}

fn start(name: &str) -> Result<()> {
    let mut times = Vec::new();
    for _ in 0..21 {
        let started = Instant::now();
        let mut engine = Engine::spawn(name)?;
        engine.ask("uci", "uciok")?;
        times.push(started.elapsed());
    }
    times.sort();
    let mut engine = Engine::start(name)?;
    engine.ask("setoption name Hash value 8\nisready", "readyok")?;
    engine.ask("position startpos\ngo movetime 3000", "bestmove")?;
    let (median, slowest, megabytes) = (times[10], times[20], engine.peak_megabytes()?);
    println!(
        "uciok in {median:.1?}, at worst {slowest:.1?}; {megabytes:.1} MB with Hash 8: {name}"
    );
    Ok(())
}
