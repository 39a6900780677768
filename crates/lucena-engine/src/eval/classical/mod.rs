//! The classical evaluation: named terms of chess knowledge, tapered from middlegame to endgame.
//!
//! Each term is written once, as calls to a [`Trace`] that say "White has two of this". The search
//! uses a trace that keeps only the total. An explanation uses one that keeps the terms apart, and
//! the tuner uses one that keeps the counts.

mod breakdown;
mod king;
mod material;
mod pawns;
mod pieces;
mod scale;
mod threats;
mod trace;
mod weights;

use lucena_chess::{Bitboard, Color, Kind, Position};
use lucena_cpu::Cpu;

pub use self::{
    breakdown::Breakdown,
    scale::{FULL_SCALE, endgame_scale},
    trace::{Pair, Term, Trace},
};
use self::{pieces::AttackMaps, weights::TEMPO};
pub use self::{
    trace::{Sign, Weights},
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

/// Adds every term for both sides.
pub fn trace_terms(position: &Position, trace: &mut impl Trace) {
    let passed = trace_pawns_and_kings(position, trace);
    trace_pieces(lucena_cpu::Portable, position, passed, trace);
}

/// The terms that depend on pawns and kings alone. Returns the passed pawns.
#[inline(always)]
fn trace_pawns_and_kings(position: &Position, trace: &mut impl Trace) -> Bitboard {
    king::shelter(position, Color::White, trace);
    king::shelter(position, Color::Black, trace);
    pawns::structure(position, Color::White, trace)
        | pawns::structure(position, Color::Black, trace)
}

#[inline(always)]
fn trace_pieces(cpu: impl Cpu, position: &Position, passed: Bitboard, trace: &mut impl Trace) {
    let white = pieces::activity(cpu, position, Color::White, trace);
    let black = pieces::activity(cpu, position, Color::Black, trace);
    trace_side(cpu, position, Color::White, [&white, &black], passed, trace);
    trace_side(cpu, position, Color::Black, [&black, &white], passed, trace);
    trace.add(position.turn(), &TEMPO, 0, 1);
}

#[inline(always)]
fn trace_side(
    cpu: impl Cpu,
    position: &Position,
    us: Color,
    [ours, theirs]: [&AttackMaps; 2],
    passed: Bitboard,
    trace: &mut impl Trace,
) {
    material::count(position, us, trace);
    threats::attacks_on_pieces(position, us, ours, theirs, trace);
    king::danger(cpu, position, us, ours, theirs, trace);
    pawns::passed_pawn_paths(position, us, passed, theirs, trace);
}

/// The score for the side to move.
#[inline(always)]
pub fn evaluate(cpu: impl Cpu, position: &Position, cache: &mut PawnCache) -> i32 {
    let (mut total, passed) = cache.structure(position);
    trace_pieces(cpu, position, passed, &mut total);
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

/// The pawn hash table. Pawns and kings move seldom, so the terms that depend only on them are
/// cached.
pub struct PawnCache(Vec<CachedStructure>);

impl PawnCache {
    const SLOTS: usize = 1 << 13;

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
            let passed = trace_pawns_and_kings(position, &mut total);
            *slot = CachedStructure { key, passed, total };
        }
        (slot.total, slot.passed)
    }
}
