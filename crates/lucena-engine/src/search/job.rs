//! What the threads of a search are given, and what they tell each other.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use arrayvec::ArrayVec;
use lucena_chess::{Game, MoveList, Position};
use lucena_cpu::Path;

use super::{CorrectionHistory, stack::MAX_REPETITION_PLIES};
use crate::{
    Limits,
    handicap::Handicap,
    tablebases::{Prober, Rankings},
    transposition::TranspositionTable,
};

/// A position to search, the same for every thread. Cloning one allocates nothing.
#[derive(Clone)]
pub struct Job {
    pub path: Path,
    pub table: Arc<TranspositionTable>,
    pub correction: Arc<CorrectionHistory>,
    pub progress: Arc<Progress>,
    pub position: Position,
    /// The hashes of the positions that could be repeated, oldest first.
    pub earlier: ArrayVec<u64, MAX_REPETITION_PLIES>,
    /// The moves to choose among.
    pub moves: MoveList,
    /// What tablebases say of each, best first. Empty unless they hold the position.
    pub rankings: Rankings,
    /// Whether this is `go mate`. Then less is pruned, as mate problems depend on unlikely moves.
    pub seeks_mate: bool,
    /// How many of the moves need exact scores.
    pub lines: usize,
    /// How much worse than level a draw is for the side to move, in the units of a score.
    pub contempt: i32,
    /// The tablebases to consult inside the search.
    pub prober: Option<Prober>,
    pub handicap: Option<Handicap>,
}

impl Job {
    pub fn recent_hashes(game: &Game) -> ArrayVec<u64, MAX_REPETITION_PLIES> {
        let hashes = game.earlier_hashes();
        hashes[hashes.len().saturating_sub(MAX_REPETITION_PLIES)..].iter().copied().collect()
    }

    pub fn root_moves(position: &Position, limits: &Limits) -> MoveList {
        let mut moves = position.legal_moves();
        if let Some(wanted) = &limits.moves
            && moves.iter().any(|mv| wanted.contains(mv))
        {
            moves.retain(|mv| wanted.contains(&mv));
        }
        moves
    }

    /// Whether some legal moves are left out at the root, so that the score may not be the
    /// position's.
    pub fn is_restricted(&self) -> bool {
        !self.rankings.is_empty() || self.moves.len() < self.position.legal_moves().len()
    }

    /// Lets tablebases rank the moves, if they hold the position.
    pub fn rank_moves(&mut self, game: &Game, is_hurried: bool) {
        let Some(prober) = &self.prober else { return };
        if let Some(ranked) = prober.rank(game, &mut self.moves, is_hurried) {
            self.progress.add_tablebase_hits(self.moves.len() as u64);
            self.rankings = ranked.rankings;
            // The ranking keeps the win. Without probes inside the tree, the search can then find
            // the mate.
            self.prober.take_if(|_| ranked.ensures_progress);
        }
    }
}

/// What the threads of a search tell each other, besides the hash table.
#[derive(Default)]
pub struct Progress {
    stopped: AtomicBool,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
}

impl Progress {
    pub fn reset(&self) {
        self.stopped.store(false, Relaxed);
        self.nodes.store(0, Relaxed);
        self.tablebase_hits.store(0, Relaxed);
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Returns the new total.
    pub fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn add_tablebase_hits(&self, hits: u64) {
        self.tablebase_hits.fetch_add(hits, Relaxed);
    }

    pub fn tablebase_hits(&self) -> u64 {
        self.tablebase_hits.load(Relaxed)
    }
}
