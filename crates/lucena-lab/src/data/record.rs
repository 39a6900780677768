//! One labelled position in 32 bytes.

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use lucena_chess::{Bitboard, Board, Color, Kind, Piece, Position, Setup, Square};

/// The score that multiplies the odds of a label by e.
pub const SCORE_PER_LOGIT: i32 = 280;

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// How the game went for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Loss,
    Draw,
    Win,
    /// The position comes from inside a search, not from a game.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    occupied: u64,
    /// Four bits for each occupied square from a1 on, low bits first: [`Piece::index`].
    pieces: [u8; 16],
    /// For the side to move, in the search's units. Before a teacher has labelled the record, this
    /// is what to add to the teacher's score.
    pub score: i16,
    outcome: u8,
    turn: u8,
    /// For each colour, a bit for each file whose rook may castle.
    castling: [u8; 2],
    halfmove_clock: u8,
    reserved: u8,
}

const _: () = assert!(size_of::<Record>() == 32);

const PIECES: [Piece; 16] = {
    let mut pieces = [Piece::NONE; 16];
    let mut n = 0;
    while n < 12 {
        let piece = Piece::new(Color::ALL[n / 6], Kind::ALL[n % 6]);
        pieces[piece.index()] = piece;
        n += 1;
    }
    pieces
};

fn narrow(score: i32) -> i16 {
    score.clamp(-30_000, 30_000) as i16
}

impl Record {
    pub fn new(position: &Position, score: i32) -> Self {
        let board = position.board();
        let mut pieces = [0; 16];
        for (place, square) in board.occupied().into_iter().enumerate() {
            pieces[place / 2] |= (board.piece_on(square).index() as u8) << (place % 2 * 4);
        }
        Self {
            occupied: board.occupied().0,
            pieces,
            score: narrow(score),
            outcome: Outcome::Unknown as u8,
            turn: position.turn() as u8,
            castling: Color::ALL.map(|side| position.castling_rooks().relative_to(side).0 as u8),
            halfmove_clock: position.halfmove_clock().min(255) as u8,
            reserved: 0,
        }
    }

    pub fn set_score(&mut self, score: i32) {
        self.score = narrow(score);
    }

    pub fn turn(&self) -> Color {
        Color::ALL[usize::from(self.turn & 1)]
    }

    pub fn piece_count(&self) -> u32 {
        self.occupied.count_ones()
    }

    /// The lowest bit of each square's four that is `piece`.
    fn places_of(&self, piece: usize) -> u128 {
        const LOW_BITS: u128 = u128::MAX / 15;
        let differences = u128::from_le_bytes(self.pieces) ^ (LOW_BITS * piece as u128);
        let differences = differences | differences >> 2;
        !(differences | differences >> 1) & LOW_BITS
    }

    /// Whether every occupied square has a piece: a quick guard for those who skip [`Self::position`].
    pub fn is_sound(&self) -> bool {
        let blanks = [0, 7, 8, 15].into_iter().fold(0, |all, code| all | self.places_of(code));
        self.piece_count() <= blanks.trailing_zeros() / 4
    }

    pub fn king(&self, side: Color) -> Square {
        let place = self.places_of(Piece::new(side, Kind::King).index()).trailing_zeros() / 4;
        let mut squares = Bitboard(self.occupied).into_iter();
        squares.nth(place as usize).unwrap_or(Square::new(0, 0))
    }

    pub fn outcome(&self) -> Outcome {
        [Outcome::Loss, Outcome::Draw, Outcome::Win, Outcome::Unknown]
            [usize::from(self.outcome & 3)]
    }

    pub fn set_winner(&mut self, winner: Option<Color>) {
        self.outcome = match winner {
            None => Outcome::Draw,
            Some(side) if side == self.turn() => Outcome::Win,
            Some(_) => Outcome::Loss,
        } as u8;
    }

    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        let mut nibbles = u128::from_le_bytes(self.pieces);
        Bitboard(self.occupied).into_iter().map(move |square| {
            let piece = PIECES[nibbles as usize & 15];
            nibbles >>= 4;
            (piece, square)
        })
    }

    /// What an evaluation should say, from 0 to 1: the score, blended with the game's result.
    pub fn target(&self, result_weight: f32) -> f32 {
        self.target_on(SCORE_PER_LOGIT as f32, result_weight)
    }

    /// [`Self::target`] on a curve of another steepness.
    #[inline]
    pub fn target_on(&self, score_per_logit: f32, result_weight: f32) -> f32 {
        let expected = sigmoid(f32::from(self.score) / score_per_logit);
        match self.outcome() {
            Outcome::Unknown => expected,
            known => expected + (f32::from(known as u8) / 2.0 - expected) * result_weight,
        }
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        let mut board = Board::EMPTY;
        for (piece, square) in self.pieces() {
            board.set(square, piece);
        }
        board
    }

    pub fn position(&self) -> Result<Position> {
        let mut setup = Setup::new(self.board(), self.turn());
        for side in Color::ALL {
            setup.castling_rooks |= Bitboard(self.castling[side.index()].into()).relative_to(side);
        }
        setup.halfmove_clock = self.halfmove_clock.into();
        Ok(setup.try_into()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_has_the_bytes_of_format_version_1() {
        let position: Position = "r3k3/8/8/8/8/8/4P3/4K2R b Kq - 7 1".parse().unwrap();
        let mut record = Record::new(&position, -300);
        record.set_winner(Some(Color::White));
        let mut expected = [0; 32];
        expected[..11].copy_from_slice(&[0x90, 0x10, 0, 0, 0, 0, 0, 0x11, 0x46, 0xc1, 0x0e]);
        expected[24..31].copy_from_slice(&[0xd4, 0xfe, 0, 1, 0x80, 0x01, 7]);
        assert_eq!(bytemuck::bytes_of(&record), expected);
        assert_eq!(record.position().unwrap(), position);
        assert!(record.target(1.0).abs() < 1e-6 && (record.target(0.0) - 0.255).abs() < 1e-3);
    }
}
