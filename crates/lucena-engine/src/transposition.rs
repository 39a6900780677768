//! The transposition table: what all threads remember of the positions that they have searched.
//!
//! There are no locks. Two threads writing at once can pair a key with another position's data,
//! which is no worse than the collisions that short keys already allow: a move from the table is
//! checked for legality before it is played.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use lucena_chess::{Move, Position};

use crate::{Bound, Error, score::Score};

const SLOTS: usize = 3;
const KEY_BITS: usize = 21;
const KEY_MASK: u64 = (1 << KEY_BITS) - 1;
const GENERATIONS: u8 = 32;
/// Added to a depth when it is stored, so that quiescence fits and 0 means an empty slot.
const DEPTH_OFFSET: i32 = 2;

/// A key for each halfmove clock, which is mixed into the hash. Scores shrink as the fifty-move
/// limit nears, so an entry is valid only for a range of the clock, and from 80 for only one value.
static CLOCK_KEYS: [u64; 128] = {
    let (mut keys, mut clock) = ([0; 128], 0);
    while clock < keys.len() {
        let stretch = match clock {
            0..16 => 0,
            16..80 => clock / 8,
            _ => clock,
        };
        keys[clock] = (stretch as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        clock += 1;
    }
    keys
};

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mv: Option<Move>,
    /// Meaningless without a bound.
    pub score: Score,
    pub bound: Option<Bound>,
    /// The static evaluation, before correction.
    pub eval: Option<Score>,
    pub depth: i32,
    /// Whether the position has ever been on the principal variation.
    pub tt_pv: bool,
}

impl Entry {
    pub const UNKNOWN: Self =
        Self { mv: None, score: Score::DRAW, bound: None, eval: None, depth: -1, tt_pv: false };

    /// Whether the true score is at least `self.score`.
    #[inline(always)]
    pub fn is_lower_bound(&self) -> bool {
        matches!(self.bound, Some(Bound::Lower | Bound::Exact))
    }

    /// Whether the true score is at most `self.score`.
    #[inline(always)]
    pub fn is_upper_bound(&self) -> bool {
        matches!(self.bound, Some(Bound::Upper | Bound::Exact))
    }

    /// Whether the position is known to be won or lost, which more depth cannot change.
    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        self.score.is_decisive() && self.decides(Score::DRAW)
    }

    /// Whether the true score is known to be on the same side of `threshold` as `self.score`.
    #[inline(always)]
    pub fn decides(&self, threshold: Score) -> bool {
        if self.score >= threshold { self.is_lower_bound() } else { self.is_upper_bound() }
    }
}

/// An [`Entry`] as it is stored.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Packed {
    mv: u16,
    score: i16,
    eval: i16,
    depth: u8,
    /// From the low end: the bound (2 bits), `tt_pv` (1) and the generation (5).
    flags: u8,
}

impl Packed {
    const NO_EVAL: i16 = i16::MIN;

    #[inline(always)]
    fn age(self, generation: u8) -> i32 {
        (generation.wrapping_sub(self.flags >> 3) % GENERATIONS).into()
    }
}

/// Three entries in half a cache line.
#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    keys: AtomicU64,
    entries: [AtomicU64; SLOTS],
}

impl Cluster {
    fn words(&self) -> [&AtomicU64; 1 + SLOTS] {
        let [first, second, third] = &self.entries;
        [&self.keys, first, second, third]
    }

    #[inline(always)]
    fn find(&self, hash: u64) -> Option<usize> {
        let keys = self.keys.load(Relaxed);
        let holds = |slot: usize| u32::from((keys >> (slot * KEY_BITS) ^ hash) & KEY_MASK == 0);
        // One branch rather than three, since none of them could be predicted.
        let matches = holds(0) | holds(1) << 1 | holds(2) << 2;
        (matches != 0).then_some((matches.trailing_zeros() as usize).min(SLOTS - 1))
    }

    #[inline(always)]
    fn entry(&self, slot: usize) -> Packed {
        bytemuck::cast(self.entries[slot].load(Relaxed))
    }

    /// Gives `hash` the slot whose entry is shallowest and oldest.
    #[inline(always)]
    fn claim(&self, hash: u64, generation: u8) -> usize {
        let worth = |slot: usize| {
            let entry = self.entry(slot);
            (i32::from(entry.depth) - 8 * entry.age(generation)) << 2 | slot as i32
        };
        let slot = (worth(0).min(worth(1)).min(worth(2)) as usize & 3).min(SLOTS - 1);
        let others = self.keys.load(Relaxed) & !(KEY_MASK << (slot * KEY_BITS));
        self.keys.store(others | (hash & KEY_MASK) << (slot * KEY_BITS), Relaxed);
        slot
    }
}

pub struct TranspositionTable {
    clusters: Vec<Cluster>,
    generation: AtomicU8,
}

impl TranspositionTable {
    const CLUSTERS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Cluster>();

    /// Allocates and touches all its memory now, so that no search has page faults.
    pub fn new(megabytes: usize) -> Result<Self, Error> {
        let count = megabytes.saturating_mul(Self::CLUSTERS_PER_MEGABYTE);
        let mut clusters = Vec::new();
        if !memory_can_hold(megabytes) || clusters.try_reserve_exact(count).is_err() {
            return Err(Error::OutOfMemory { megabytes });
        }
        lucena_cpu::advise_huge_pages(clusters.spare_capacity_mut());
        clusters.resize_with(count, Cluster::default);
        Ok(Self { clusters, generation: AtomicU8::new(0) })
    }

    pub fn megabytes(&self) -> usize {
        self.clusters.len() / Self::CLUSTERS_PER_MEGABYTE
    }

    /// Empties one of some equal parts, so that threads can share the work.
    pub fn clear(&self, part: usize, parts: usize) {
        let size = self.clusters.len().div_ceil(parts);
        for cluster in self.clusters.iter().skip(part * size).take(size) {
            cluster.keys.store(0, Relaxed);
            cluster.entries.iter().for_each(|entry| entry.store(0, Relaxed));
        }
        self.generation.store(0, Relaxed);
    }

    pub fn generation(&self) -> u8 {
        self.generation.load(Relaxed)
    }

    /// Each cluster's keys and entries.
    pub fn words(&self) -> impl Iterator<Item = [u64; 1 + SLOTS]> {
        self.clusters.iter().map(|cluster| cluster.words().map(|word| word.load(Relaxed)))
    }

    /// Takes back what [`Self::generation`] and [`Self::words`] gave.
    pub fn fill<E>(
        &self,
        generation: u8,
        mut next: impl FnMut() -> Result<[u64; 1 + SLOTS], E>,
    ) -> Result<(), E> {
        self.generation.store(generation % GENERATIONS, Relaxed);
        self.clusters.iter().try_for_each(|cluster| {
            cluster
                .words()
                .into_iter()
                .zip(next()?)
                .for_each(|(word, value)| word.store(value, Relaxed));
            Ok(())
        })
    }

    /// Keeps the moves, scores and depths, for a search with another evaluation.
    pub fn forget_static_evals(&self) {
        for word in self.clusters.iter().flat_map(|cluster| &cluster.entries) {
            let entry = Packed { eval: Packed::NO_EVAL, ..bytemuck::cast(word.load(Relaxed)) };
            word.store(bytemuck::cast(entry), Relaxed);
        }
    }

    /// Makes everything stored so far one search older, and so easier to replace.
    pub fn age(&self) {
        self.generation.store((self.generation.load(Relaxed) + 1) % GENERATIONS, Relaxed);
    }

    /// The share of slots that this search has written, in thousandths, from a sample.
    pub fn fullness(&self) -> u32 {
        let generation = self.generation.load(Relaxed);
        let entries =
            self.clusters.iter().flat_map(|cluster| (0..SLOTS).map(|slot| cluster.entry(slot)));
        entries.take(1000).filter(|entry| entry.depth != 0 && entry.age(generation) == 0).count()
            as u32
    }

    pub fn view(&self) -> View<'_> {
        View { clusters: &self.clusters, generation: self.generation.load(Relaxed), salt: 0 }
    }
}

/// The table as one search uses it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    clusters: &'a [Cluster],
    generation: u8,
    /// Mixed into every hash.
    salt: u64,
}

impl View<'_> {
    /// A second table in the same memory, with other keys. Calling this again gives the first
    /// table.
    pub fn other_view(self) -> Self {
        Self { salt: !self.salt, ..self }
    }

    /// Whether this is not the view that [`TranspositionTable::view`] gives.
    #[inline(always)]
    pub fn is_second_view(&self) -> bool {
        self.salt != 0
    }

    /// The high bits of a hash choose the cluster and the low bits are the key.
    #[inline(always)]
    fn cluster(&self, hash: u64) -> &Cluster {
        &self.clusters[((u128::from(hash) * self.clusters.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn key(&self, hash: u64, halfmove_clock: u32) -> u64 {
        hash ^ self.salt ^ CLOCK_KEYS[halfmove_clock.min(127) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64, halfmove_clock: u32) {
        lucena_cpu::prefetch(self.cluster(self.key(hash, halfmove_clock)));
    }

    #[inline(always)]
    pub fn probe(&self, position: &Position, ply: u8) -> Entry {
        let hash = self.key(position.hash(), position.halfmove_clock());
        let cluster = self.cluster(hash);
        let found = cluster.find(hash).map(|slot| cluster.entry(slot));
        let Some(packed) = found.filter(|packed| packed.depth != 0) else { return Entry::UNKNOWN };
        let bounds = [None, Some(Bound::Upper), Some(Bound::Lower), Some(Bound::Exact)];
        let score = Score::from_table(packed.score, ply, position.halfmove_clock());
        Entry {
            mv: Move::from_bits(packed.mv),
            score: score.unwrap_or(Score::DRAW),
            bound: score.and(bounds[usize::from(packed.flags & 3)]),
            eval: (packed.eval != Packed::NO_EVAL).then(|| Score::estimate(packed.eval.into())),
            depth: i32::from(packed.depth) - DEPTH_OFFSET,
            tt_pv: packed.flags & 4 != 0,
        }
    }

    #[inline(always)]
    pub fn store(&self, position: &Position, ply: u8, entry: Entry) {
        let hash = self.key(position.hash(), position.halfmove_clock());
        let generation = self.generation;
        let cluster = self.cluster(hash);
        debug_assert!(entry.score.units().abs() < Score::INFINITE.units());
        let bound = entry.bound.map_or(0, |bound| bound as u8 + 1);
        let mut new = Packed {
            mv: entry.mv.map_or(0, Move::to_bits),
            score: entry.score.to_table(ply),
            eval: entry.eval.map_or(Packed::NO_EVAL, |eval| eval.units() as i16),
            depth: (entry.depth + DEPTH_OFFSET).min(u8::MAX.into()) as u8,
            flags: generation << 3 | u8::from(entry.tt_pv) << 2 | bound,
        };
        let slot = if let Some(slot) = cluster.find(hash) {
            let old = cluster.entry(slot);
            // A fail low names no move, and the old one is still the best guess.
            new.mv = if new.mv == 0 { old.mv } else { new.mv };
            let much_shallower =
                i32::from(new.depth) + 4 + 2 * i32::from(entry.tt_pv) <= old.depth.into();
            if much_shallower && entry.bound != Some(Bound::Exact) && old.age(generation) == 0 {
                new = Packed { mv: new.mv, ..old };
            }
            slot
        } else {
            cluster.claim(hash, generation)
        };
        cluster.entries[slot].store(bytemuck::cast(new), Relaxed);
    }
}

/// Systems overcommit: an allocation succeeds, and the process is killed when it uses the memory.
fn memory_can_hold(megabytes: usize) -> bool {
    const NOT_WORTH_ASKING: usize = 64;
    if megabytes <= NOT_WORTH_ASKING || !sysinfo::IS_SUPPORTED_SYSTEM {
        return true;
    }
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // On macOS, `available_memory` is next to nothing whenever much has been compressed.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    let free = unused.min(container.unwrap_or(u64::MAX));
    // A total of zero means that the figures could not be read.
    system.total_memory() == 0 || megabytes as u64 <= free >> 20
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(position: &Position, depth: i32) -> Entry {
        Entry {
            mv: position.legal_moves().first().copied(),
            score: -Score::mate_at(12),
            bound: Some(Bound::Lower),
            eval: Some(Score::estimate(-31)),
            depth,
            tt_pv: true,
        }
    }

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let table = TranspositionTable::new(1).unwrap();
        let position = Position::start();
        table.view().store(&position, 3, entry(&position, 7));
        assert_eq!(table.view().probe(&position, 3), entry(&position, 7));
        assert_eq!(table.view().probe(&position.pass().unwrap(), 3), Entry::UNKNOWN);
        assert_eq!(table.view().other_view().probe(&position, 3), Entry::UNKNOWN);
        (0..7).for_each(|part| table.clear(part, 7));
        assert_eq!(table.view().probe(&position, 3), Entry::UNKNOWN);
    }

    #[test]
    fn a_shallow_result_displaces_a_deep_one_only_from_an_older_search() {
        let table = TranspositionTable::new(1).unwrap();
        let position = Position::start();
        let shallow = Entry { mv: None, ..entry(&position, 1) };
        table.view().store(&position, 0, entry(&position, 12));
        table.view().store(&position, 0, shallow);
        assert_eq!(table.view().probe(&position, 0), entry(&position, 12));
        table.age();
        table.view().store(&position, 0, shallow);
        assert_eq!(table.view().probe(&position, 0), entry(&position, 1), "the move is kept");
    }

    #[test]
    fn a_size_beyond_the_machine_is_refused() {
        assert!(matches!(TranspositionTable::new(1 << 30), Err(Error::OutOfMemory { .. })));
    }
}
