//! The classical evaluation: named terms of chess knowledge, tapered from middlegame to endgame.
//!
//! Each term is written once, as entries on a [`Sheet`]: "White has two of this". Play uses a
//! sheet that only keeps the total, an explanation one that keeps the terms apart, and the tuner
//! one that keeps the counts.

mod breakdown;
mod king;
mod material;
mod pawns;
mod pieces;
mod scale;
mod sheet;
mod threats;
mod weights;

use lucena_chess::{Bitboard, Color, Kind, Position};
use lucena_cpu::Cpu;

pub use self::{
    breakdown::Breakdown,
    scale::{FULL_SCALE, endgame_scale},
    sheet::{Pair, Sheet, Term},
};
use self::{pieces::Activity, weights::TEMPO};
pub use self::{
    sheet::{Sign, Weights},
    weights::TABLES,
};

/// The phase of a board with all its pieces.
pub const FULL_PHASE: i32 = 24;

/// The weights are in hundredths of a pawn of material; this makes 100 of them units of a score.
pub const UNITS_PER_HUNDRED: i32 = 170;

/// From 0 in a pawn ending to [`FULL_PHASE`] in the opening.
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let count = |kind| position.board().by_kind(kind).count() as i32;
    let minors = count(Kind::Knight) + count(Kind::Bishop);
    (minors + 2 * count(Kind::Rook) + 4 * count(Kind::Queen)).min(FULL_PHASE)
}

/// Enters every term for both sides.
pub fn tally(position: &Position, sheet: &mut impl Sheet) {
    let passed = tally_structure(position, sheet);
    tally_play(lucena_cpu::Portable, position, passed, sheet);
}

/// The terms that depend on pawns and kings alone. Returns the passed pawns.
#[inline(always)]
fn tally_structure(position: &Position, sheet: &mut impl Sheet) -> Bitboard {
    king::shelter(position, Color::White, sheet);
    king::shelter(position, Color::Black, sheet);
    pawns::structure(position, Color::White, sheet)
        | pawns::structure(position, Color::Black, sheet)
}

#[inline(always)]
fn tally_play(cpu: impl Cpu, position: &Position, passed: Bitboard, sheet: &mut impl Sheet) {
    let white = pieces::activity(cpu, position, Color::White, sheet);
    let black = pieces::activity(cpu, position, Color::Black, sheet);
    tally_side(cpu, position, Color::White, [&white, &black], passed, sheet);
    tally_side(cpu, position, Color::Black, [&black, &white], passed, sheet);
    sheet.add(position.turn(), &TEMPO, 0, 1);
}

#[inline(always)]
fn tally_side(
    cpu: impl Cpu,
    position: &Position,
    us: Color,
    [ours, theirs]: [&Activity; 2],
    passed: Bitboard,
    sheet: &mut impl Sheet,
) {
    material::count(position, us, sheet);
    threats::made(position, us, ours, theirs, sheet);
    king::danger(cpu, position, us, ours, theirs, sheet);
    pawns::races(position, us, passed, theirs, sheet);
}

/// The score for the side to move.
#[inline(always)]
pub fn evaluate(cpu: impl Cpu, position: &Position, cache: &mut PawnCache) -> i32 {
    let (mut total, passed) = cache.structure(position);
    tally_play(cpu, position, passed, &mut total);
    let leader = if total.endgame() >= 0 { Color::White } else { Color::Black };
    let for_white = taper(total, phase(position), endgame_scale(position, leader));
    let units = for_white * UNITS_PER_HUNDRED / 100;
    if position.turn() == Color::White { units } else { -units }
}

#[inline(always)]
fn taper(pair: Pair, phase: i32, scale: i32) -> i32 {
    let endgame = pair.endgame() * scale / FULL_SCALE;
    (pair.middlegame() * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct CachedStructure {
    key: u64,
    passed: Bitboard,
    total: Pair,
}

/// Pawns and kings move seldom, so what depends on them alone is remembered.
pub struct PawnCache(Vec<CachedStructure>);

impl PawnCache {
    const SLOTS: usize = 1 << 14;

    pub fn new() -> Self {
        Self(vec![CachedStructure::default(); Self::SLOTS])
    }

    #[inline(always)]
    fn key(position: &Position) -> u64 {
        let kings = position.king(Color::White).index() * 64 + position.king(Color::Black).index();
        position.pawn_hash() ^ (kings as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    pub fn prefetch(&self, position: &Position) {
        lucena_cpu::prefetch(&self.0[Self::key(position) as usize % Self::SLOTS]);
    }

    #[inline(always)]
    fn structure(&mut self, position: &Position) -> (Pair, Bitboard) {
        let key = Self::key(position);
        let slot = &mut self.0[key as usize % Self::SLOTS];
        if slot.key != key {
            let mut total = Pair::default();
            let passed = tally_structure(position, &mut total);
            *slot = CachedStructure { key, passed, total };
        }
        (slot.total, slot.passed)
    }
}
