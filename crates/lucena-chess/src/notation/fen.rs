//! Forsyth-Edwards Notation, with both ways of writing Chess960's castling rights.

use core::{
    fmt::{self, Write},
    str::FromStr,
};

use crate::{Bitboard, Board, Color, Kind, Piece, Position, Setup, SetupError, Square};

/// Why some text is not the FEN of a legal position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The board does not have eight ranks.
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    /// A rank, numbered from 1, does not have eight squares.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// A character in the board is neither a piece nor a count of empty squares.
    #[error("{0:?} is not a piece")]
    Piece(char),
    /// The second field is missing or wrong.
    #[error("the side to move must be w or b")]
    Turn,
    /// A character in the third field is no castling right.
    #[error("{0:?} is not a castling right")]
    Castling(char),
    /// The fourth field is wrong.
    #[error("the en passant field must be a square or -")]
    EnPassant,
    /// The fifth or sixth field is wrong.
    #[error("the move counters must be whole numbers")]
    Counter,
    /// There is a seventh field.
    #[error("text follows the move counters")]
    Trailing,
    /// The text is readable, but the position is not legal.
    #[error(transparent)]
    Illegal(#[from] SetupError),
}

/// Reads a FEN. The fields after the side to move may be missing, and a semicolon may follow.
impl FromStr for Setup {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let mut fields = text.trim_end().trim_end_matches(';').split_whitespace();
        let board = read_board(fields.next().unwrap_or_default())?;
        let turn = match fields.next() {
            Some("w") => Color::White,
            Some("b") => Color::Black,
            _ => return Err(FenError::Turn),
        };
        let mut setup = Self::new(board, turn);
        for letter in fields.next().unwrap_or("-").chars().filter(|&letter| letter != '-') {
            setup.castling_rooks |= read_castling_right(&board, letter)?.into_iter().collect();
        }
        if let Some(name) = fields.next().filter(|&name| name != "-") {
            setup.en_passant = Some(Square::from_name(name).ok_or(FenError::EnPassant)?);
        }
        for counter in [&mut setup.halfmove_clock, &mut setup.fullmove_number] {
            if let Some(number) = fields.next() {
                *counter = number.parse().map_err(|_| FenError::Counter)?;
            }
        }
        fields.next().map_or(Ok(setup), |_| Err(FenError::Trailing))
    }
}

/// Reads a FEN as [`Setup`] does, and checks that the position is legal.
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Ok(text.parse::<Setup>()?.try_into()?)
    }
}

fn read_board(text: &str) -> Result<Board, FenError> {
    let ranks = text.split_terminator('/');
    if ranks.clone().count() != 8 {
        return Err(FenError::RankCount(ranks.count()));
    }
    let mut board = Board::EMPTY;
    for (rank, row) in (0..8).rev().zip(ranks) {
        let mut file = 0;
        for letter in row.chars() {
            if let '1'..='8' = letter {
                file += letter as u8 - b'0';
            } else {
                let piece = Piece::from_letter(letter).ok_or(FenError::Piece(letter))?;
                board.set(Square::new(file, rank), piece);
                file += 1;
            }
            if file > 8 {
                break;
            }
        }
        if file != 8 {
            return Err(FenError::RankLength(rank + 1));
        }
    }
    Ok(board)
}

/// The rook that a letter names, if it is there. `K` and `Q` mean the outermost on their wing.
fn read_castling_right(board: &Board, letter: char) -> Result<Option<Square>, FenError> {
    let color = Color::white_if(letter.is_ascii_uppercase());
    let rooks = home_rooks(board, color);
    let king = board.pieces(color, Kind::King).first();
    Ok(match letter.to_ascii_lowercase() {
        'k' => rooks.last().filter(|&rook| Some(rook) > king),
        'q' => rooks.first().filter(|&rook| Some(rook) < king),
        file @ 'a'..='h' => (rooks & Bitboard::file(file as u8 - b'a')).first(),
        _ => return Err(FenError::Castling(letter)),
    })
}

fn home_rooks(board: &Board, color: Color) -> Bitboard {
    board.pieces(color, Kind::Rook) & Bitboard::rank(0).relative_to(color)
}

/// A position that displays as FEN. A castling rook is named by its file only where `K` or `Q`
/// would mean another.
#[derive(Clone, Copy, Debug)]
pub struct Fen<'a>(&'a Position);

impl Position {
    /// The position as FEN.
    pub fn fen(&self) -> Fen<'_> {
        Fen(self)
    }
}

impl fmt::Display for Fen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.0;
        for rank in (0..8).rev() {
            let mut next_file = 0;
            for square in position.board.occupied() & Bitboard::rank(rank) {
                write_gap(f, square.file() - next_file)?;
                f.write_char(position.board.piece_on(square).letter())?;
                next_file = square.file() + 1;
            }
            write_gap(f, 8 - next_file)?;
            f.write_char(if rank == 0 { ' ' } else { '/' })?;
        }
        let turn = ['w', 'b'][position.turn.index()];
        let castling = CastlingField(position);
        let en_passant = EnPassantField(position);
        let clock = position.halfmove_clock;
        let number = position.fullmove_number;
        write!(f, "{turn} {castling} {en_passant} {clock} {number}")
    }
}

fn write_gap(f: &mut fmt::Formatter<'_>, squares: u8) -> fmt::Result {
    if squares > 0 { write!(f, "{squares}") } else { Ok(()) }
}

pub(super) struct CastlingField<'a>(pub &'a Position);

impl fmt::Display for CastlingField<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.castling.is_empty() {
            return f.write_char('-');
        }
        for color in Color::ALL {
            let rooks = home_rooks(&self.0.board, color);
            let king = self.0.king(color);
            let rights = rooks & self.0.castling;
            let short = (rights.last().filter(|&rook| rook > king), rooks.last(), 'k');
            let long = (rights.first().filter(|&rook| rook < king), rooks.first(), 'q');
            for (right, outermost, wing) in [short, long] {
                let Some(rook) = right else { continue };
                let letter = if right == outermost { wing } else { rook.file_letter() };
                f.write_char([letter.to_ascii_uppercase(), letter][color.index()])?;
            }
        }
        Ok(())
    }
}

pub(super) struct EnPassantField<'a>(pub &'a Position);

impl fmt::Display for EnPassantField<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.en_passant {
            Some(square) => write!(f, "{square}"),
            None => f.write_char('-'),
        }
    }
}
