//! Opening books in the Polyglot format.
//!
//! A book is a file of 16-byte entries, sorted by a hash of the position. The binary search reads
//! the file directly, so a large book costs no memory.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use arrayvec::ArrayVec;
use lucena_chess::{Color, Kind, Move, MoveList, Position};
use shakmaty::{
    CastlingSide,
    zobrist::{Zobrist64, ZobristValue},
};

const ENTRY_BYTES: u64 = 16;

/// Why a file is not a book that can be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not a series of sorted entries.
    #[error("not a Polyglot book, or one that is cut short")]
    Foreign,
}

/// A Polyglot opening book.
#[derive(Debug)]
pub struct Book {
    file: File,
    entries: u64,
}

struct Entry {
    key: u64,
    mv: u16,
    weight: u16,
}

impl Book {
    /// Opens a book.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a book.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        const SAMPLES: u64 = 64;
        let file = File::open(path)?;
        let bytes = file.metadata()?.len();
        let mut book = Self { file, entries: bytes / ENTRY_BYTES };
        if bytes == 0 || !bytes.is_multiple_of(ENTRY_BYTES) {
            return Err(BookError::Foreign);
        }
        // The format has no magic number, but no other file is sorted like this.
        let sample = |n| Ok(book.entry(book.entries * n / SAMPLES)?.key);
        let keys = (0..SAMPLES).map(sample).collect::<io::Result<Vec<_>>>()?;
        if keys.is_sorted() { Ok(book) } else { Err(BookError::Foreign) }
    }

    /// The book's legal moves in `position` with their weights, in the book's order. Moves of
    /// weight zero are left out. There are none if the file can no longer be read.
    pub fn moves(&mut self, position: &Position) -> impl Iterator<Item = (Move, u16)> + use<> {
        self.look_up(position).unwrap_or_default().into_iter()
    }

    /// Picks a move with a chance in proportion to its weight, if `random` is a random number.
    pub fn choose(&mut self, position: &Position, random: u64) -> Option<Move> {
        let moves = self.look_up(position).ok()?;
        let total: u64 = moves.iter().map(|&(_, weight)| u64::from(weight)).sum();
        let mark = random.checked_rem(total)?;
        let mut passed = 0;
        moves.into_iter().find_map(|(mv, weight)| {
            passed += u64::from(weight);
            (passed > mark).then_some(mv)
        })
    }

    fn look_up(
        &mut self,
        position: &Position,
    ) -> io::Result<ArrayVec<(Move, u16), { MoveList::CAPACITY }>> {
        let key = key(position);
        let legal = position.legal_moves();
        let mut first = 0;
        let mut end = self.entries;
        while first < end {
            let middle = first.midpoint(end);
            (first, end) =
                if self.entry(middle)?.key < key { (middle + 1, end) } else { (first, middle) };
        }
        let mut moves = ArrayVec::new();
        for index in (first..self.entries).take(MoveList::CAPACITY) {
            let entry = self.entry(index)?;
            if entry.key != key {
                break;
            }
            let mv = legal.into_iter().find(|&mv| is_written_as(mv, entry.mv));
            moves.extend(mv.filter(|_| entry.weight > 0).map(|mv| (mv, entry.weight)));
        }
        Ok(moves)
    }

    fn entry(&mut self, index: u64) -> io::Result<Entry> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        self.file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        self.file.read_exact(&mut bytes)?;
        let all = u128::from_be_bytes(bytes);
        Ok(Entry { key: (all >> 64) as u64, mv: (all >> 48) as u16, weight: (all >> 32) as u16 })
    }
}

/// The format writes castling as the king taking its rook, but some books have `e1g1`.
fn is_written_as(mv: Move, code: u16) -> bool {
    let promotion = mv.promotion().map_or(0, |kind| kind.index() - 1);
    let with_target =
        |to: usize| usize::from(code) == promotion << 12 | mv.from().index() << 6 | to;
    with_target(mv.to().index())
        || mv.is_castle() && mv.from().file() == 4 && with_target(mv.castling_targets().0.index())
}

/// The format's own hash. `shakmaty` has its published table of random numbers.
fn key(position: &Position) -> u64 {
    let board = position.board();
    let mut key = Zobrist64::default();
    for side in Color::ALL {
        let color = shakmaty::Color::from_white(side == Color::White);
        for (kind, role) in Kind::ALL.into_iter().zip(shakmaty::Role::ALL) {
            for square in board.pieces(side, kind) {
                let square = shakmaty::Square::new(square.index() as u32);
                key ^= Zobrist64::zobrist_for_piece(square, role.of(color));
            }
        }
        for rook in position.castling_rooks() & board.by_color(side) {
            let wing = CastlingSide::from_king_side(rook > position.king(side));
            key ^= Zobrist64::zobrist_for_castling_right(color, wing);
        }
    }
    if let Some(square) = position.en_passant() {
        let file = shakmaty::File::new(square.file().into());
        key ^= Zobrist64::zobrist_for_en_passant_file(file);
    }
    if position.turn() == Color::White {
        key ^= Zobrist64::zobrist_for_white_turn();
    }
    key.0
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn after(moves: &str) -> Position {
        let play = |position: Position, san| position.play(position.parse_san(san).unwrap());
        moves.split_whitespace().fold(Position::start(), play)
    }

    fn open(bytes: &[u8]) -> Result<Book, BookError> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(bytes).unwrap();
        Book::open(file.path())
    }

    fn entry(key: u64, mv: u16, weight: u16) -> [u8; 16] {
        (u128::from(key) << 64 | u128::from(mv) << 48 | u128::from(weight) << 32).to_be_bytes()
    }

    #[test]
    fn keys_are_those_of_the_format() {
        for (moves, expected) in [
            ("", 0x463b_9618_1691_fc9c),
            ("e4", 0x823c_9b50_fd11_4196),
            ("e4 d5 e5 f5", 0x22a4_8b5a_8e47_ff78),
            ("e4 d5 e5 f5 Ke2 Kf7", 0x00fd_d303_c946_bdd9),
            ("a4 b5 h4 b4 c4 bxc3 Ra3", 0x5c3f_9b82_9b27_9560),
        ] {
            assert_eq!(key(&after(moves)), expected, "after {moves}");
        }
    }

    #[test]
    fn moves_are_chosen_by_weight_and_illegal_ones_never() {
        let position = after("e4 e5 Nf3 Nc6 Bc4 Bc5");
        let key = key(&position);
        let castle = 0o0407;
        let d3 = 0o1323;
        let illegal = 0o0070;
        let a3 = 0o1020;
        let entries = [(castle, 3), (illegal, 900), (d3, 1), (a3, 0)];
        let here = entries.map(|(mv, weight)| entry(key, mv, weight)).concat();
        let around = [entry(key - 1, a3, 5), entry(key + 1, a3, 5)];
        let mut book = open(&[&around[0][..], &here, &around[1]].concat()).unwrap();

        let mut choice = |n| position.san(book.choose(&position, n).unwrap()).to_string();
        assert_eq!([0, 1, 2, 3, 4].map(&mut choice), ["O-O", "O-O", "O-O", "d3", "O-O"]);
        assert_eq!(book.choose(&Position::start(), 0), None);
    }

    #[test]
    fn other_files_are_refused() {
        let unsorted = [entry(2, 1, 1), entry(1, 1, 1)].concat();
        for bytes in [&[][..], &entry(1, 1, 1)[..15], &unsorted] {
            assert!(matches!(open(bytes), Err(BookError::Foreign)));
        }
    }
}
