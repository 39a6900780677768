//! Sums of chosen rows of a table: the first layer of a network, forwards and backwards.

use bytemuck::{Zeroable, cast};

use crate::{Bytes, Lanes, Simd, each};

/// Weights for one line of sums.
pub trait Line {
    /// The weights as 16-bit integers.
    fn load<S: Simd>(&self, simd: S) -> S::Vector;
}

impl Line for Bytes {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> S::Vector {
        simd.widen(self)
    }
}

impl Line for Lanes {
    #[inline(always)]
    fn load<S: Simd>(&self, _simd: S) -> S::Vector {
        cast(*self)
    }
}

/// Rows to take from some sums and rows to add to them, from a table whose rows are as long as a sum.
pub struct RowChanges<'a, L, I> {
    /// Every row in turn.
    pub table: &'a [L],
    /// The rows to subtract.
    pub removed: &'a [I],
    /// The rows to add.
    pub added: &'a [I],
}

impl<L: Line, I: Copy> RowChanges<'_, L, I> {
    /// Writes one changed sum to `after`. Without a `before`, that is changed in place.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, before: Option<&[Lanes]>, after: &mut [Lanes])
    where
        I: Into<usize>,
    {
        self.apply_to_each(simd, |row| [row.into()], before, after);
    }

    /// [`Self::apply`] for `N` sums that lie end to end. `rows` gives a change's row for each.
    #[inline(always)]
    pub fn apply_to_each<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: impl Fn(I) -> [usize; N] + Copy,
        before: Option<&[Lanes]>,
        after: &mut [Lanes],
    ) {
        if S::IS_CRAMPED {
            self.change_in_memory(simd, rows, before, after);
        } else {
            self.change_in_registers(simd, rows, before, after);
        }
    }

    /// Goes along the sums once for every few rows.
    #[inline(always)]
    fn change_in_memory<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: impl Fn(I) -> [usize; N] + Copy,
        mut before: Option<&[Lanes]>,
        after: &mut [Lanes],
    ) {
        for (changes, adds) in [(self.removed, false), (self.added, true)] {
            let (fours, rest) = changes.as_chunks::<4>();
            let (twos, rest) = rest.as_chunks::<2>();
            for &four in fours {
                self.change_by(simd, four.map(rows), adds, before.take(), after);
            }
            if let [two] = twos {
                self.change_by(simd, two.map(rows), adds, before.take(), after);
            }
            if let &[one] = rest {
                self.change_by(simd, [rows(one)], adds, before.take(), after);
            }
        }
        if let Some(before) = before {
            after.copy_from_slice(before);
        }
    }

    #[inline(always)]
    fn change_by<S: Simd, const N: usize, const ROWS: usize>(
        &self,
        simd: S,
        changes: [[usize; N]; ROWS],
        adds: bool,
        before: Option<&[Lanes]>,
        after: &mut [Lanes],
    ) {
        let length = after.len() / N;
        for n in 0..N {
            let rows = changes.map(|rows| &self.table[rows[n] * length..][..length]);
            let before = before.map(|before| &before[n * length..][..length]);
            let after = &mut after[n * length..][..length];
            for line in 0..length {
                let mut total = rows[0][line].load(simd);
                for row in &rows[1..] {
                    total = simd.add_i16(total, row[line].load(simd));
                }
                let old = cast(before.unwrap_or(after)[line]);
                after[line] =
                    cast(if adds { simd.add_i16(old, total) } else { simd.sub_i16(old, total) });
            }
        }
    }

    /// Holds the sums while all the rows go by, as much of them at a time as fits.
    #[inline(always)]
    fn change_in_registers<S: Simd, const N: usize>(
        &self,
        simd: S,
        rows: impl Fn(I) -> [usize; N] + Copy,
        before: Option<&[Lanes]>,
        after: &mut [Lanes],
    ) {
        let (mut start, length, held) = (0, after.len() / N, S::VECTORS_HELD / N);
        while start < length {
            start += match length - start {
                16.. if held >= 16 => {
                    self.change_tile::<S, N, 16>(simd, rows, before, after, start)
                }
                12 if held >= 12 => self.change_tile::<S, N, 12>(simd, rows, before, after, start),
                8.. if held >= 8 => self.change_tile::<S, N, 8>(simd, rows, before, after, start),
                4.. if held >= 4 => self.change_tile::<S, N, 4>(simd, rows, before, after, start),
                _ => self.change_tile::<S, N, 2>(simd, rows, before, after, start),
            };
        }
    }

    #[inline(always)]
    fn change_tile<S: Simd, const N: usize, const LINES: usize>(
        &self,
        simd: S,
        rows: impl Fn(I) -> [usize; N],
        before: Option<&[Lanes]>,
        after: &mut [Lanes],
        start: usize,
    ) -> usize {
        let (length, source) = (after.len() / N, before.unwrap_or(after));
        let mut sums = [[S::Vector::zeroed(); LINES]; N];
        for (n, sums) in sums.iter_mut().enumerate() {
            let first = &source[n * length + start..][..LINES];
            *sums = each(|line| cast(first[line]));
        }
        let tile = |row: usize| {
            let first = row * length + start;
            &self.table[first..first + LINES]
        };
        for &change in self.removed {
            for (sums, row) in sums.iter_mut().zip(rows(change)) {
                for (sum, weights) in sums.iter_mut().zip(tile(row)) {
                    *sum = simd.sub_i16(*sum, weights.load(simd));
                }
            }
        }
        for &change in self.added {
            for (sums, row) in sums.iter_mut().zip(rows(change)) {
                for (sum, weights) in sums.iter_mut().zip(tile(row)) {
                    *sum = simd.add_i16(*sum, weights.load(simd));
                }
            }
        }
        for (n, sums) in sums.into_iter().enumerate() {
            for (line, sum) in after[n * length + start..][..LINES].iter_mut().zip(sums) {
                *line = cast(sum);
            }
        }
        LINES
    }
}
