//! `position` and `flip`: the commands that set up a game.

use anyhow::{Context, Error, Result, bail};
use lucena_chess::{Color, Game, Piece, Position, Setup, Square};

use super::command::{Quoted, first_word, split_at_word};

/// Why a `position` command was refused.
pub struct Refusal {
    pub cause: Error,
    /// The position before the first illegal move, if that was the fault.
    pub last_legal: Option<Position>,
}

pub fn read(arguments: &str) -> Result<Game, Box<Refusal>> {
    let (start, moves) = split_at_word(arguments, "moves");
    let start = read_start(start).map_err(|cause| Refusal { cause, last_legal: None })?;
    let mut game = Game::new(start);
    for (number, text) in (1..).zip(moves.split_whitespace()) {
        play(&mut game, text).map_err(|cause| Refusal {
            cause: cause.context(format!("move {number} of the list, {}", Quoted(text))),
            last_legal: Some(*game.position()),
        })?;
    }
    Ok(game)
}

fn read_start(text: &str) -> Result<Position> {
    match first_word(text) {
        ("startpos", "") => Ok(Position::start()),
        ("fen", fen) => fen.parse().context("bad FEN"),
        // Version 3 of the `stockfish` package on PyPI leaves out the word `fen`.
        (board, _) if board.contains('/') => text.parse().context("bad FEN"),
        _ => bail!("a position is 'startpos' or 'fen FEN', and then 'moves MOVE...'"),
    }
}

fn play(game: &mut Game, text: &str) -> Result<()> {
    if text == "0000" {
        *game = Game::new(game.position().pass().context("no side can pass in check")?);
    } else {
        game.play(game.position().parse_uci(text)?);
    }
    Ok(())
}

/// The same position with the colours swapped and the board upside down.
pub fn flipped(position: &Position) -> Position {
    let flip = |square: Square| square.relative_to(Color::Black);
    let mut setup = Setup::from(position);
    for square in (0..64).map(Square::from_index) {
        let piece = position.board().piece_on(flip(square));
        let swapped = piece.color().zip(piece.kind()).map(|(color, kind)| Piece::new(!color, kind));
        setup.board.set(square, swapped.unwrap_or(Piece::NONE));
    }
    setup.turn = !setup.turn;
    setup.castling_rooks = setup.castling_rooks.relative_to(Color::Black);
    setup.en_passant = setup.en_passant.map(flip);
    Position::try_from(setup).expect("the rules are the same for both colours")
}
