//! `position`: from a start and a list of moves to a game.

use anyhow::{Context, Result, bail};
use lucena_chess::{Game, Position};

use super::command::{Quoted, first_word, split_at_word};

pub fn read(arguments: &str) -> Result<Game> {
    let (start, moves) = split_at_word(arguments, "moves");
    let mut game = Game::new(match first_word(start) {
        ("startpos", "") => Position::start(),
        ("fen", fen) => fen.parse().context("bad FEN")?,
        _ => bail!("a position is 'startpos' or 'fen FEN', and then 'moves MOVE...'"),
    });
    for (number, text) in (1..).zip(moves.split_whitespace()) {
        let describe = || format!("move {number} of the list, {}", Quoted(text));
        if text == "0000" {
            let passed = game.position().pass().context("no side can pass in check");
            game = Game::new(passed.with_context(describe)?);
        } else {
            game.play(game.position().parse_uci(text).with_context(describe)?);
        }
    }
    Ok(game)
}
