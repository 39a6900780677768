//! Boards and complaints for people.

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use lucena_chess::{Color, Move, Position, Square};

/// The exit status after Control-C.
pub const INTERRUPTED: i32 = 130;

/// Dark and light squares, and the same for those of the last move.
const SQUARES: [[u8; 2]; 2] = [[137, 180], [142, 185]];
const KING_IN_CHECK: u8 = 167;
const PIECE_COLOURS: [u8; 2] = [231, 16];

/// The board from `side`'s end: in colour on a terminal that wants it, else in letters.
pub fn board(position: &Position, side: Color, last_move: Option<Move>) -> String {
    let marked: Vec<_> = last_move.iter().flat_map(|mv| [mv.from(), mv.to()]).collect();
    marked_board(position, side, &marked)
}

/// The same with any squares marked as those of the last move.
pub fn marked_board(position: &Position, side: Color, marked: &[Square]) -> String {
    let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let facing = |line: u8| if side == Color::White { line } else { 7 - line };
    let mut text = String::new();
    for rank in (0..8).rev().map(facing) {
        let _ = write!(text, "{} ", rank + 1);
        for square in (0..8).map(|file| Square::new(facing(file), rank)) {
            let plain = format!(" {} ", position.board().piece_on(square).letter());
            text += &if has_colour {
                coloured(position, square, marked.contains(&square))
            } else {
                plain
            };
        }
        text = text.trim_end().to_owned() + "\n";
    }
    let files = (0..8).map(|file| Square::new(facing(file), 0).file_letter().to_string());
    format!("{text}   {}", files.collect::<Vec<_>>().join("  "))
}

fn coloured(position: &Position, square: Square, has_moved: bool) -> String {
    let piece = position.board().piece_on(square);
    let ground = if position.in_check() && square == position.king(position.turn()) {
        KING_IN_CHECK
    } else {
        SQUARES[usize::from(has_moved)][usize::from((square.file() + square.rank()) % 2)]
    };
    let ink = PIECE_COLOURS[piece.color().map_or(0, Color::index)];
    let style: Style = Ansi256Color(ink).on(Ansi256Color(ground));
    // Solid shapes for both sides, since outlines would take the colour of the square. The pawn is
    // also an emoji unless it is told not to be.
    let shape =
        piece.kind().map_or(" ", |kind| ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][kind.index() - 1]);
    format!("{style} {shape} {style:#}")
}

/// Someone else's text, with nothing left in it that could send control codes to a terminal.
pub fn harmless(text: impl Display) -> String {
    format!("{text:#}").replace(char::is_control, " ")
}

pub fn complain(cause: impl Display) {
    let _ = writeln!(io::stderr(), "error: {}", harmless(cause));
}

pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "note: {}", harmless(text));
}

pub fn warn(cause: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {}", harmless(cause));
}
