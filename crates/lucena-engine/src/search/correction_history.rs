//! Correction history: how far searches have differed from the static evaluation in positions
//! with the same pawns, the same pieces or the same last moves.
//!
//! All threads share one. An update that is lost to a race does no harm.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use lucena_chess::{Color, Position};
use lucena_cpu::Cpu;

use super::{Search, history::update_with_gravity, params};

const KINDS: usize = 5;
const SLOTS: usize = 1 << 14;
const LIMIT: i32 = 1024;

/// Where a position's corrections are kept.
#[derive(Clone, Copy)]
pub struct Keys {
    hashes: [u64; KINDS],
    turn: Color,
}

pub struct CorrectionHistory([[[AtomicI16; 2]; SLOTS]; KINDS]);

impl CorrectionHistory {
    #[allow(clippy::large_stack_arrays, reason = "320 KiB, on its way to the heap")]
    pub fn new() -> Self {
        Self([const { [const { [const { AtomicI16::new(0) }; 2] }; SLOTS] }; KINDS])
    }

    pub fn clear(&self) {
        self.0.as_flattened().as_flattened().iter().for_each(|value| value.store(0, Relaxed));
    }

    #[inline(always)]
    pub fn get(&self, keys: Keys) -> i32 {
        let entry = |kind: usize| {
            let slot = &self.0[kind][keys.hashes[kind] as usize % SLOTS];
            i32::from(slot[keys.turn.index()].load(Relaxed))
        };
        (entry(0) * params::pawn_correction()
            + (entry(1) + entry(2)) * params::non_pawn_correction()
            + entry(3) * params::continuation_correction()
            + entry(4) * params::last_move_correction())
            / 1024
    }

    #[inline(always)]
    pub fn prefetch(&self, keys: Keys) {
        for (table, hash) in self.0.iter().zip(keys.hashes) {
            lucena_cpu::prefetch(&table[hash as usize % SLOTS]);
        }
    }

    #[inline(always)]
    pub fn update(&self, keys: Keys, error: i32, depth: i32) {
        let bonus = (error * depth * params::correction_rate() / 256).clamp(-LIMIT / 4, LIMIT / 4);
        for (table, hash) in self.0.iter().zip(keys.hashes) {
            let shared = &table[hash as usize % SLOTS][keys.turn.index()];
            let mut value = shared.load(Relaxed);
            update_with_gravity(&mut value, bonus, LIMIT);
            shared.store(value, Relaxed);
        }
    }
}

impl<C: Cpu> Search<'_, '_, C> {
    #[inline(always)]
    pub(super) fn correction_keys(&self, position: &Position) -> Keys {
        let [last, before, ..] = self.worker.stack.contexts(self.ply);
        let moves = hash_pair(last.index(), before.index());
        let played = self.worker.stack.before(self.ply, 1).played;
        let origin_and_victim =
            played.map_or(0, |last| last.mv.from().index() << 3 | last.captured.kind_index());
        let last_move = hash_pair(last.index(), origin_and_victim);
        let (white, black) = (position.piece_hash(Color::White), position.piece_hash(Color::Black));
        Keys {
            hashes: [position.pawn_hash(), white, black, moves, last_move],
            turn: position.turn(),
        }
    }
}

/// Mixes two numbers of ten bits each.
#[inline(always)]
fn hash_pair(first: usize, second: usize) -> u64 {
    ((first << 10 | second) as u64).wrapping_mul(0x9e37_79b9) >> 18
}
