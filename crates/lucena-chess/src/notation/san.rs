//! Standard Algebraic Notation: written strictly, read as people write it.

use core::fmt::{self, Write};

use arrayvec::{ArrayString, ArrayVec};

use super::MoveError;
use crate::{Bitboard, Kind, Move, Position, Square};

/// A move that displays in Standard Algebraic Notation, such as `Nbxd2+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct San(ArrayString<7>);

impl fmt::Display for San {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Position {
    /// A move in Standard Algebraic Notation.
    ///
    /// # Panics
    /// If the move is not legal here.
    pub fn san(&self, mv: Move) -> San {
        let next = self.play(mv);
        let mut text = ArrayString::new();
        self.write_san(&mut text, mv).expect("no move takes more than six letters and a sign");
        if next.in_check() {
            text.push(if next.is_checkmate() { '#' } else { '+' });
        }
        San(text)
    }

    fn write_san(&self, out: &mut impl Write, mv: Move) -> fmt::Result {
        let (from, to) = (mv.from(), mv.to());
        if mv.is_castle() {
            return out.write_str(if to > from { "O-O" } else { "O-O-O" });
        }
        let piece = self.board.piece_on(from);
        if !piece.is(Kind::Pawn) {
            out.write_char(piece.letter().to_ascii_uppercase())?;
            let is_rival = |other: &Move| {
                other.to() == to && *other != mv && self.board.piece_on(other.from()) == piece
            };
            let rivals: Bitboard =
                self.legal_moves().into_iter().filter(is_rival).map(Move::from).collect();
            let on_file = (rivals & Bitboard::file(from.file())).any();
            let on_rank = (rivals & Bitboard::rank(from.rank())).any();
            if rivals.any() && (on_rank || !on_file) {
                out.write_char(from.file_letter())?;
            }
            if on_file {
                write!(out, "{}", from.rank() + 1)?;
            }
        } else if mv.is_capture() {
            out.write_char(from.file_letter())?;
        }
        write!(out, "{}{to}", if mv.is_capture() { "x" } else { "" })?;
        mv.promotion().map_or(Ok(()), |kind| write!(out, "={}", kind.letter()))
    }

    /// Reads a legal move in algebraic notation.
    ///
    /// Besides strict SAN this takes `0-0`, promotions without `=`, needless disambiguation, long
    /// algebraic and coordinate moves, figurines, and any signs for captures, checks and comments.
    ///
    /// # Errors
    /// If the text is no move, or fits no legal move, or fits several.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let letters = significant_letters(text).ok_or(MoveError::Unreadable)?;
        let mut moves = self.legal_moves();
        if let b"OO" | b"OOO" = &letters[..] {
            moves.retain(|mv| mv.is_castle() && (mv.to() > mv.from()) == (letters.len() == 2));
        } else {
            let pattern = Pattern::read(&letters).ok_or(MoveError::Unreadable)?;
            if pattern.kind.is_none() && !pattern.origins.several() {
                let coordinates = core::str::from_utf8(&letters).unwrap_or_default();
                return self.parse_uci(coordinates);
            }
            moves.retain(|mv| pattern.fits(self, mv));
        }
        match moves[..] {
            [] => Err(MoveError::Illegal),
            [mv] => Ok(mv),
            _ => Err(MoveError::Ambiguous),
        }
    }
}

/// What is left of a move without its punctuation, with figurines as letters.
fn significant_letters(text: &str) -> Option<ArrayVec<u8, 6>> {
    let text = text.trim().trim_end_matches(['+', '#', '†', '‡', '!', '?']);
    let text = text.strip_suffix("e.p.").or(text.strip_suffix("ep")).unwrap_or(text).trim_end();
    let mut letters = ArrayVec::new();
    for letter in text.chars() {
        let letter = match letter {
            'x' | '×' | ':' | '-' | '‐'..='—' | '=' | '/' | '(' | ')' | '+' => continue,
            '♔'..='♟' => b"KQRBNP"[(letter as usize - '♔' as usize) % 6],
            '0' | 'o' => b'O',
            _ => u8::try_from(letter).ok()?,
        };
        letters.try_push(letter).ok()?;
    }
    Some(letters)
}

/// What the text of a move says about it.
struct Pattern {
    kind: Option<Kind>,
    origins: Bitboard,
    to: Square,
    promotion: Option<Kind>,
}

impl Pattern {
    fn read(letters: &[u8]) -> Option<Self> {
        let (promotion, letters) = match letters.split_last()? {
            (b'1'..=b'8', _) => (None, letters),
            (&letter, rest) => (Some(Kind::from_letter(letter.into())?), rest),
        };
        let (kind, letters) = match letters.split_first()? {
            (&letter @ b'A'..=b'Z', rest) => (Some(Kind::from_letter(letter.into())?), rest),
            _ => (None, letters),
        };
        let (origin, to) = letters.split_last_chunk::<2>()?;
        let to = Square::from_name(core::str::from_utf8(to).ok()?)?;
        let origins = match *origin {
            // A pawn that names no file does not capture.
            [] if matches!(kind, None | Some(Kind::Pawn)) => Bitboard::file(to.file()),
            [] => Bitboard::FULL,
            [file @ b'a'..=b'h'] => Bitboard::file(file - b'a'),
            [rank @ b'1'..=b'8'] => Bitboard::rank(rank - b'1'),
            _ => Bitboard::of(Square::from_name(core::str::from_utf8(origin).ok()?)?),
        };
        Some(Self { kind, origins, to, promotion })
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        mv.to() == self.to
            && self.origins.has(mv.from())
            && position.board.piece_on(mv.from()).is(self.kind.unwrap_or(Kind::Pawn))
            && mv.promotion() == self.promotion
            && !mv.is_castle()
    }
}
