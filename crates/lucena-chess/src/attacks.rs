//! The squares that each piece attacks.
//!
//! Sliders take a `Cpu`, which decides between PEXT and magic multiplication at compile time.
//! [`of`] works without one.

use lucena_cpu::{Cpu, Portable};

use crate::{Bitboard, Color, Kind, Piece, Square};

#[allow(clippy::unreadable_literal)]
mod tables {
    use super::Slider;
    include!(concat!(env!("OUT_DIR"), "/attacks.rs"));
}

/// Where to find the attacks of a bishop or a rook on one square.
#[repr(align(32))]
struct Slider {
    /// The attacks on an empty board.
    reach: u64,
    /// The squares on which a piece would shorten them.
    blockers: u64,
    magic: u64,
    offset: u32,
    shift: u32,
}

impl Slider {
    #[inline(always)]
    fn by_magic(&self, occupied: Bitboard) -> Bitboard {
        let slot = (occupied.0 & self.blockers).wrapping_mul(self.magic) >> self.shift;
        Bitboard(tables::BY_MAGIC[self.offset as usize + slot as usize])
    }
}

/// The attacks of any piece, up to and including the first `occupied` square in each direction.
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.color().zip(piece.kind()) {
        Some((color, kind)) => of_kind(Portable, color, kind, from, occupied),
        None => Bitboard::EMPTY,
    }
}

/// Like [`of`], but with the instructions of `cpu`.
#[inline(always)]
pub fn of_kind(
    cpu: impl Cpu,
    color: Color,
    kind: Kind,
    from: Square,
    occupied: Bitboard,
) -> Bitboard {
    match kind {
        Kind::Pawn => pawn(color, from),
        Kind::Knight => knight(from),
        Kind::Bishop => bishop(cpu, from, occupied),
        Kind::Rook => rook(cpu, from, occupied),
        Kind::Queen => bishop(cpu, from, occupied) | rook(cpu, from, occupied),
        Kind::King => king(from),
    }
}

/// The squares on which a pawn could capture.
#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Bitboard(tables::PAWN[color.index()][from.index()])
}

/// The squares on which any of a set of pawns could capture.
#[inline(always)]
pub fn pawns(color: Color, from: Bitboard) -> Bitboard {
    (from.east() | from.west()).forward(color)
}

/// A knight's attacks.
#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(tables::KNIGHT[from.index()])
}

/// A king's attacks.
#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(tables::KING[from.index()])
}

/// A bishop's attacks, up to and including the first `occupied` square in each direction.
#[inline(always)]
pub fn bishop(cpu: impl Cpu, from: Square, occupied: Bitboard) -> Bitboard {
    let slider = &tables::BISHOP[from.index()];
    let Some(bits) = cpu.bit_shuffler() else { return slider.by_magic(occupied) };
    // Storing only the bits within `reach` makes this table a quarter of the size.
    let slot = slider.offset as usize + bits.extract(occupied.0, slider.blockers) as usize;
    Bitboard(bits.deposit(tables::BISHOP_BY_PEXT[slot].into(), slider.reach))
}

/// A rook's attacks, up to and including the first `occupied` square in each direction.
#[inline(always)]
pub fn rook(cpu: impl Cpu, from: Square, occupied: Bitboard) -> Bitboard {
    const INNER_FIRST_FILE: u64 = 0x0001_0101_0101_0100;
    let Some(bits) = cpu.bit_shuffler() else {
        return tables::ROOK[from.index()].by_magic(occupied);
    };
    // A table for both lines at once would be forty times the size, and miss the cache.
    let (file, rank) = (from.index() % 8, from.index() / 8);
    let across = tables::FIRST_RANK[file][(occupied.0 >> (8 * rank + 1)) as usize % 64];
    let on_file = bits.extract(occupied.0 >> file, INNER_FIRST_FILE);
    let upwards = tables::FIRST_FILE[rank][on_file as usize % 64];
    Bitboard(u64::from(across) << (8 * rank) | upwards << file)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn diagonals(from: Square) -> Bitboard {
    Bitboard(tables::BISHOP[from.index()].reach)
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn straights(from: Square) -> Bitboard {
    Bitboard(tables::ROOK[from.index()].reach)
}

/// The squares strictly between two that share a rank, a file or a diagonal; otherwise none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(tables::BETWEEN[from.index()][to.index()])
}

#[cfg(test)]
mod tests {
    use lucena_cpu::{Path, dispatch};

    use super::*;

    #[test]
    fn sliders_reach_just_the_squares_with_nothing_between_on_every_path() {
        let mut random = fastrand::Rng::with_seed(1);
        for from in (0..20_000).map(Square::from_index) {
            let occupied = Bitboard(random.u64(..) & random.u64(..));
            let open = |&to: &Square| (between(from, to) & occupied).is_empty();
            let expected = [diagonals(from), straights(from)]
                .map(|lines| lines.into_iter().filter(open).collect::<Bitboard>());
            for path in Path::available() {
                let found =
                    dispatch!(path, |cpu| [bishop(cpu, from, occupied), rook(cpu, from, occupied)]);
                assert_eq!(found, expected, "{from} on {}", path.name());
            }
        }
    }
}
