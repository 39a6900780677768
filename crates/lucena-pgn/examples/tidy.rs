//! Writes the games on standard input again in the standard's export format. Prose and games that
//! cannot be read are copied as they stand.
//!
//! `cargo run -p lucena-pgn --example tidy < games.pgn`

use std::io;

use lucena_pgn::{Games, Section};

fn main() -> io::Result<()> {
    for section in Games::new(io::stdin())?.sections() {
        match section? {
            Section::Game(game) => {
                game.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
                print!("{game}");
            }
            Section::BadGame(bad) => {
                eprintln!("error: {bad}");
                println!("{}\n", bad.text);
            }
            Section::Prose(text) => println!("{text}\n"),
        }
    }
    Ok(())
}
