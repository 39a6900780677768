//! Moves as they are printed. `None` is a null move throughout.

use lucena_chess::{Color, Move, Position};

/// `12.` before White's move and `12...` before Black's.
pub fn move_number(position: &Position) -> String {
    let dots = if position.turn() == Color::White { "." } else { "..." };
    format!("{}{dots}", position.fullmove_number())
}

/// In Standard Algebraic Notation.
pub fn san(position: &Position, mv: Option<Move>) -> String {
    mv.map_or("--".into(), |mv| position.san(mv).to_string())
}

/// The position after a legal move, or after a pass when not in check.
///
/// # Panics
/// Otherwise.
pub fn after(position: &Position, mv: Option<Move>) -> Position {
    mv.map_or_else(|| position.pass().expect("no pass is made in check"), |mv| position.play(mv))
}

/// Each move of a line with the position that it is played in.
pub fn steps(start: &Position, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
    moves
        .iter()
        .scan(*start, |position, &mv| Some((std::mem::replace(position, position.play(mv)), mv)))
}

/// A line as in a book: `12... Nf6 13. e5 Nd5`.
///
/// # Panics
/// If a move is not legal.
pub fn numbered(start: &Position, moves: &[Move]) -> String {
    let write = |(index, (position, mv)): (usize, (Position, Move))| {
        if index == 0 || position.turn() == Color::White {
            format!("{} {}", move_number(&position), position.san(mv))
        } else {
            position.san(mv).to_string()
        }
    };
    steps(start, moves).enumerate().map(write).collect::<Vec<_>>().join(" ")
}
