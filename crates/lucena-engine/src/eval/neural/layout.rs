//! Which input of the network a piece on a square switches on.

use lucena_chess::{Color, Piece, Square};

/// How a side's own king shapes its view of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Which set of inputs is used, by the king's square as its side sees it.
    pub king_buckets: [u8; 64],
    /// Whether the board is reflected so as to keep the king on the queen's side.
    pub mirrored: bool,
}

impl Layout {
    /// Six kinds of piece, ours and theirs, on 64 squares.
    pub const INPUTS_PER_BUCKET: usize = 768;

    /// How many sets of inputs there are.
    pub fn buckets(&self) -> usize {
        self.king_buckets.iter().copied().max().map_or(1, |last| usize::from(last) + 1)
    }

    /// How many inputs there are in all.
    pub fn inputs(&self) -> usize {
        self.buckets() * Self::INPUTS_PER_BUCKET
    }

    /// How `side` sees the board when its king is on `king`.
    #[inline(always)]
    pub fn view(&self, side: Color, king: Square) -> View {
        let reflection = if self.mirrored && king.file() >= 4 { 7 } else { 0 };
        let flip = Square::from_index(reflection).relative_to(side).index();
        View { bucket: self.king_buckets[king.index() ^ flip], flip: flip as u8, side }
    }
}

/// One side's way of numbering the inputs. While it stays the same, sums can be updated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    bucket: u8,
    /// The bits to flip in a square's number.
    flip: u8,
    side: Color,
}

impl View {
    /// Which set of inputs is in use.
    #[inline(always)]
    pub fn bucket(self) -> usize {
        self.bucket.into()
    }

    /// The input for `piece` on `square`.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        let row = piece.kind_index() - 1 + 6 * usize::from(!self.owns(piece));
        self.bucket() * Layout::INPUTS_PER_BUCKET + row * 64 + self.see(square).index()
    }

    /// Where `square` seems to be.
    #[inline(always)]
    pub fn see(self, square: Square) -> Square {
        Square::from_index(square.index() ^ usize::from(self.flip))
    }

    /// Whether `piece` is the viewer's.
    #[inline(always)]
    pub fn owns(self, piece: Piece) -> bool {
        piece.belongs_to(self.side)
    }

    /// A number below four times the number of buckets, different for each view.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.bucket() * 4 + usize::from(self.flip & 1) * 2 + self.side.index()
    }
}
