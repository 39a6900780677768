//! The search's measure of a position, mates included.

use std::ops::{Add, Neg, Sub};

/// The furthest that a search goes from its root, in plies.
pub const MAX_PLY: u8 = 240;

/// Roughly what an advantage of one pawn is worth in the units of a score.
pub const UNITS_PER_PAWN: i32 = 200;

/// How good a position is for the side to move.
///
/// Above every estimate lie the tablebase wins, and above those the mates. Both count plies from
/// the root, so that a nearer win is a higher score. The difference of two scores is a plain `i32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    pub const DRAW: Self = Self(0);
    /// Better than any position can be.
    pub const INFINITE: Self = Self(Self::MATE + 1);

    const MATE: i32 = 32_000;
    const SLOWEST_MATE: i32 = Self::MATE - 2 * MAX_PLY as i32;
    const TABLEBASE_WIN: i32 = Self::SLOWEST_MATE - 1;
    const SLOWEST_WIN: i32 = Self::TABLEBASE_WIN - 2 * MAX_PLY as i32;
    /// Leaves room to add any margin to an estimate without reaching the wins.
    const BEST_ESTIMATE: i32 = 20_000;

    /// An evaluation, limited so that it cannot be mistaken for a proven result.
    #[inline(always)]
    pub fn estimate(units: i32) -> Self {
        Self(units.clamp(-Self::BEST_ESTIMATE, Self::BEST_ESTIMATE))
    }

    /// Giving mate `ply` plies from the root.
    #[inline(always)]
    pub fn mate_at(ply: u8) -> Self {
        Self(Self::MATE - i32::from(ply))
    }

    /// Reaching a position that tablebases call won, `ply` plies from the root.
    pub fn tablebase_win_at(ply: u8) -> Self {
        Self(Self::TABLEBASE_WIN - i32::from(ply))
    }

    #[inline(always)]
    pub fn units(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        self.0 >= Self::SLOWEST_WIN
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// Whether this is a proven win or loss, which no margin or average may be applied to.
    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        self.0.abs() >= Self::SLOWEST_WIN
    }

    /// Plies from the root to mate, whoever gives it.
    #[inline(always)]
    pub fn plies_to_mate(self) -> Option<i32> {
        (self.0.abs() >= Self::SLOWEST_MATE).then_some(Self::MATE - self.0.abs())
    }

    /// Plies from the root to a position that tablebases decide, whoever wins it.
    pub fn plies_to_tablebase(self) -> Option<i32> {
        let is_verdict = (Self::SLOWEST_WIN..=Self::TABLEBASE_WIN).contains(&self.0.abs());
        is_verdict.then_some(Self::TABLEBASE_WIN - self.0.abs())
    }

    /// This score moved `percent` of the way to `bound`, unless either is proven.
    #[inline(always)]
    pub fn towards(self, bound: Self, percent: i32) -> Self {
        let proven = self.is_decisive() | bound.is_decisive();
        if proven { self } else { self + (bound - self) * percent / 100 }
    }

    /// For the hash table, where a win counts from its own node: it may be met at another ply.
    #[inline(always)]
    pub fn to_table(self, ply: u8) -> i16 {
        let shift = if self.is_decisive() { self.0.signum() * i32::from(ply) } else { 0 };
        (self.0 + shift) as i16
    }

    /// Undoes [`Self::to_table`]. It is `None` for a mate that the fifty-move rule may prevent.
    /// Even as a large evaluation, that would look better than any real progress.
    #[inline(always)]
    pub fn from_table(stored: i16, ply: u8, halfmove_clock: u32) -> Option<Self> {
        let score = Self(stored.into());
        if !score.is_decisive() {
            return Some(score);
        }
        let is_too_slow =
            score.plies_to_mate().is_some_and(|plies| plies + halfmove_clock as i32 > 100);
        (!is_too_slow).then(|| score - score.0.signum() * i32::from(ply))
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_node() {
        let stored = Score::mate_at(9).to_table(4);
        assert_eq!(Score::from_table(stored, 10, 0), Some(Score::mate_at(15)));
        assert_eq!(Score::from_table(-stored, 2, 0), Some(-Score::mate_at(7)));
        assert_eq!(Score::from_table(Score::estimate(-70).to_table(4), 10, 0), Some(Score(-70)));
    }

    #[test]
    fn a_stored_mate_beyond_the_fiftieth_move_is_no_proof() {
        let stored = Score::mate_at(5).to_table(0);
        assert_eq!(Score::from_table(stored, 0, 95), Some(Score::mate_at(5)));
        assert_eq!(Score::from_table(stored, 0, 96), None);
    }
}
