//! Whatever positions, options and limits a host sends, a search ends in a legal move.

#![no_main]
#![allow(dead_code, reason = "the threads and the subcommands use the rest")]

#[path = "../../crates/lucena-uci/src"]
mod uci {
    pub mod command;
    pub mod go;
    pub mod hash_file;
    pub mod ignored_options;
    pub mod options;
    pub mod output;
    pub mod player;
    pub mod position;
    #[cfg(feature = "tune")]
    pub mod tuning;
}

use lucena_chess::Game;
use uci::{
    command::Command, go::Go, hash_file, ignored_options, options, output::Output, player::Player,
    position,
};

/// Options that would take the machine's memory or read its files.
const LEFT_ALONE: [&str; 4] = ["hash", "threads", "file", "path"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut player = Player::new().unwrap();
    let mut game = Game::default();
    let output = Output::new(std::io::sink());
    let text = String::from_utf8_lossy(bytes);
    player.set_hash(1).unwrap();
    for (command, arguments) in text.lines().filter_map(Command::split) {
        let is_left_alone = LEFT_ALONE.iter().any(|word| arguments.to_lowercase().contains(word));
        match command {
            Command::Position => game = position::read(arguments).unwrap_or(game),
            Command::Flip => game = Game::new(position::flipped(game.position())),
            Command::SetOption if !is_left_alone => {
                options::set(&mut player, arguments, &output)
                    .unwrap_or_else(|error| output.error(error));
            }
            Command::Go => {
                let mut limits = Go::read(arguments, game.position()).limits;
                limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(300));
                player.get_ready(&output);
                match player.engine.search(&game, &limits, &mut ()).best_move() {
                    Some(mv) => assert!(game.position().is_legal(mv)),
                    None => assert!(game.position().legal_moves().is_empty()),
                }
            }
            _ => {}
        }
    }
});
