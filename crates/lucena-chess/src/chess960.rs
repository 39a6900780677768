//! Starting positions.

use crate::{Bitboard, Board, Color, Kind, Piece, Position, Setup, Square};

impl Position {
    /// The starting position of standard chess.
    #[allow(clippy::missing_panics_doc, reason = "518 is a valid number")]
    pub fn start() -> Self {
        Self::chess960(518, 518).expect("the standard arrangement")
    }

    /// The Chess960 start with these back ranks, in Scharnagl's numbering from 0 to 959.
    /// The numbers are equal except in double Chess960, and 518 is standard chess.
    pub fn chess960(white: u32, black: u32) -> Option<Self> {
        let mut board = Board::EMPTY;
        for (color, number) in [(Color::White, white), (Color::Black, black)] {
            for (file, kind) in (0..).zip(back_rank(number)?) {
                let square = |rank| Square::new(file, rank).relative_to(color);
                board.set(square(0), Piece::new(color, kind));
                board.set(square(1), Piece::new(color, Kind::Pawn));
            }
        }
        Setup { castling_rooks: Bitboard::FULL, ..Setup::new(board, Color::White) }.try_into().ok()
    }
}

fn back_rank(number: u32) -> Option<[Kind; 8]> {
    let number = number as usize;
    let mut knight_places = (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
    let (left_knight, right_knight) = knight_places.nth(number / 96)?;

    let mut rank = [None; 8];
    rank[number % 4 * 2 + 1] = Some(Kind::Bishop);
    rank[number / 4 % 4 * 2] = Some(Kind::Bishop);
    for (place, kind) in [
        (number / 16 % 6, Kind::Queen),
        (right_knight, Kind::Knight),
        (left_knight, Kind::Knight),
        (1, Kind::King),
    ] {
        *rank.iter_mut().filter(|file| file.is_none()).nth(place)? = Some(kind);
    }
    Some(rank.map(|kind| kind.unwrap_or(Kind::Rook)))
}
