//! Thinks until you press Enter: `cargo run --release -p lucena-engine --example search [FEN]`

use std::{env, error::Error, io, thread};

use lucena_chess::{Game, Position};
use lucena_engine::{Canceller, Engine, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position = env::args().nth(1).map_or(Ok(Position::start()), |fen| fen.parse())?;
    let mut engine = Engine::new(64)?;
    engine.set_threads(thread::available_parallelism()?.get())?;

    let canceller = Canceller::new();
    let mut monitor = canceller.watching(|report| {
        if let Some(line) = report.lines.first() {
            println!("depth {}: {} {}", line.depth(), position.san(line.moves()[0]), line.value());
        }
    });
    thread::spawn(move || {
        io::stdin().lines().next();
        canceller.cancel();
    });

    match engine.search(&Game::new(position), &Limits::default(), &mut monitor).best_move() {
        Some(mv) => println!("best move: {}", position.san(mv)),
        None => println!("the game is over"),
    }
    Ok(())
}
