//! Perft against cozy-chess: one thread, no hash table, the last ply counted in bulk.
//! Lucena also spares itself the moves before it that cannot change that count.

use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use cozy_chess::Board;

use crate::engine::{Engine, last_number};

const ROUNDS: usize = 3;
const POSITIONS: [(&str, &str, u32); 4] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
];

pub fn compare(lucena: &str) -> Result<()> {
    let (mut engine, mut product) = (Engine::start(lucena)?, 1.0);
    println!(
        "millions of leaves a second, best of {ROUNDS}; PEXT: {}",
        cfg!(target_feature = "bmi2")
    );
    for (name, fen, depth) in POSITIONS {
        let board = Board::from_fen(fen, false).map_err(|error| anyhow!("{error}"))?;
        engine.ask(&format!("position fen {fen}\nisready"), "readyok")?;
        let (mut ours, mut theirs) = (0.0_f64, 0.0_f64);
        for _ in 0..ROUNDS {
            let started = Instant::now();
            let leaves = last_number(&engine.ask(&format!("go perft {depth}"), "Nodes")?, ":")?;
            ours = ours.max(leaves / started.elapsed().as_secs_f64() / 1e6);
            let started = Instant::now();
            ensure!(cozy_perft(&board, depth) == leaves as u64, "the counts differ for {name}");
            theirs = theirs.max(leaves / started.elapsed().as_secs_f64() / 1e6);
        }
        println!(
            "{name:10} {depth}: Lucena {ours:5.0}, cozy-chess {theirs:5.0}, {:.2}",
            ours / theirs
        );
        product *= ours / theirs;
    }
    println!("geometric mean: {:.2}", product.powf(1.0 / POSITIONS.len() as f64));
    Ok(())
}

fn cozy_perft(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                leaves += cozy_perft(&next, depth - 1);
            }
        }
        false
    });
    leaves
}
