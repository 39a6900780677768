//! `d`: the board as Stockfish lays it out, which scripts read column by column.

use std::io::{self, Write};

use lucena_chess::{CastlingStyle, Color, Piece, Position, Square};

const RULE: &str = " +---+---+---+---+---+---+---+---+";

/// With no position the board is empty. A script waits for the last line whatever has gone wrong.
pub fn write(
    position: Option<&Position>,
    style: CastlingStyle,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "\n{RULE}")?;
    for rank in (0..8).rev() {
        for file in 0..8 {
            let square = Square::new(file, rank);
            let piece = position.map_or(Piece::NONE, |position| position.board().piece_on(square));
            write!(out, " | {}", if piece.is_none() { ' ' } else { piece.letter() })?;
        }
        writeln!(out, " | {}\n{RULE}", rank + 1)?;
    }
    writeln!(out, "   a   b   c   d   e   f   g   h\n")?;
    match position {
        Some(position) if style == CastlingStyle::Chess960 => {
            writeln!(out, "Fen: {}", shredder_fen(position))
        }
        Some(position) => writeln!(out, "Fen: {}", position.fen()),
        None => writeln!(out, "Fen: 8/8/8/8/8/8/8/8 w - - 0 1"),
    }?;
    writeln!(out, "Key: {:016X}", position.map_or(0, Position::hash))?;
    write!(out, "Checkers: ")?;
    for checker in position.into_iter().flat_map(Position::checkers) {
        write!(out, "{checker} ")?;
    }
    writeln!(out)
}

/// A FEN that names each castling right by its rook's file: `HAha` in place of `KQkq`.
fn shredder_fen(position: &Position) -> String {
    let rights = |side: Color| {
        let rooks = position.castling_rooks() & position.board().by_color(side);
        [rooks.last(), rooks.first().filter(|_| rooks.several())]
            .into_iter()
            .flatten()
            .map(Square::file_letter)
            .collect::<String>()
    };
    let rights = rights(Color::White).to_uppercase() + &rights(Color::Black);
    let fen = position.fen().to_string();
    let mut fields: Vec<_> = fen.split(' ').collect();
    if !rights.is_empty() {
        fields[2] = &rights;
    }
    fields.join(" ")
}
