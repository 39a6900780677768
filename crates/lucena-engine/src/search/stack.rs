//! The search stack: one frame for each ply of the current line.

use std::ops::{Index, IndexMut};

use lucena_chess::{Bitboard, Move, Position, WideMove, attacks};
use lucena_cpu::Cpu;

use super::history::Context;
use crate::{report::Variation, score::Score};

/// No position further back can matter: the fifty-move rule comes first.
pub const MAX_REPETITION_PLIES: usize = 100;

#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// The move being searched from here. `None` for a null move, and before the root.
    pub played: Option<WideMove>,
    /// That move, as a key to continuation history.
    pub context: Context,
    /// Its place in the order tried, from 1.
    pub move_number: u8,
    /// The plies by which it is being reduced.
    pub reduction: i8,
    /// The corrected static evaluation, unless in check.
    pub eval: Option<Score>,
    /// The squares that the opponent attacks.
    pub attacked: Bitboard,
    /// The killer move: a quiet move that caused a cutoff in a sibling node.
    pub killer: Option<Move>,
    /// The move that the next search of this ply must leave out.
    pub excluded: Option<Move>,
    /// How many nodes at this ply have failed high since their grandparent began.
    pub cutoffs: u8,
    /// The squares that hold a piece.
    occupied: Bitboard,
    /// How many plies back a repetition could lie.
    reversible: u8,
}

/// Indexed by ply. Plies before the root wrap round to frames that are always blank.
pub struct Stack {
    frames: [Frame; 256],
    /// The game's positions up to the root, then the line's.
    hashes: [u64; MAX_REPETITION_PLIES + 256],
    variations: Vec<Variation>,
}

impl Stack {
    pub fn new() -> Self {
        Self {
            frames: [Frame::default(); 256],
            hashes: [0; MAX_REPETITION_PLIES + 256],
            variations: vec![Variation::new(); 256],
        }
    }

    pub fn start(&mut self, root: &Position, earlier: &[u64]) {
        self.frames.fill(Frame::default());
        self.frames[0].reversible = earlier.len() as u8;
        self.hashes[MAX_REPETITION_PLIES - earlier.len()..MAX_REPETITION_PLIES]
            .copy_from_slice(earlier);
        self.hashes[MAX_REPETITION_PLIES] = root.hash();
    }

    /// Records that `mv`, or a null move, leads from `ply` to `child`.
    #[inline(always)]
    pub fn push(&mut self, ply: u8, mv: Option<WideMove>, child: &Position) {
        self[ply].played = mv;
        self[ply].context = mv.map_or(Context::default(), Context::of);
        // A repetition across a null move is not one that a game could have.
        let reversible = if mv.is_some() { self[ply].reversible + 1 } else { 0 };
        let limit = child.halfmove_clock().min(MAX_REPETITION_PLIES as u32) as u8;
        self[ply + 1].reversible = reversible.min(limit);
        self[ply + 1].occupied = child.board().occupied();
        self.hashes[MAX_REPETITION_PLIES + usize::from(ply + 1)] = child.hash();
    }

    /// The frame `plies` before `ply`.
    #[inline(always)]
    pub fn before(&self, ply: u8, plies: u8) -> &Frame {
        &self[ply.wrapping_sub(plies)]
    }

    /// The moves that continuation history looks back to.
    #[inline(always)]
    pub fn contexts(&self, ply: u8) -> [Context; 3] {
        [self.before(ply, 1).context, self.before(ply, 2).context, self.before(ply, 4).context]
    }

    /// Whether the position at `ply` is drawn by repetition. Inside the search one repetition is
    /// enough, since it could be played again. A position from before the root must occur three
    /// times.
    #[inline(always)]
    pub fn repeats(&self, ply: u8) -> bool {
        let here = MAX_REPETITION_PLIES + usize::from(ply);
        let mut distance = 4;
        let mut seen = false;
        while distance <= self[ply].reversible {
            if self.hashes[here - usize::from(distance)] == self.hashes[here] {
                if distance < ply || seen {
                    return true;
                }
                seen = true;
            }
            distance += 2;
        }
        false
    }

    /// Whether one move from `position`, which is at `ply`, would repeat a position of the line.
    #[inline(always)]
    pub fn can_repeat(&self, cpu: impl Cpu, position: &Position, ply: u8) -> bool {
        let board = position.board();
        let mut distance = 3;
        while distance <= self[ply].reversible && distance < ply {
            let changed = board.occupied() ^ self.before(ply, distance).occupied;
            if changed.count() == 2
                && let Some(from) = (changed & board.by_color(position.turn())).first()
                && let Some(to) = (changed - board.occupied()).first()
                && position.likely_hash_after(from, to)
                    == self.hashes[MAX_REPETITION_PLIES + usize::from(ply - distance)]
                && let Some(kind) = board.piece_on(from).kind()
                && attacks::of_kind(cpu, position.turn(), kind, from, board.occupied()).has(to)
            {
                return true;
            }
            distance += 2;
        }
        false
    }

    /// The best line found from `ply`.
    pub fn variation(&self, ply: u8) -> &Variation {
        &self.variations[usize::from(ply)]
    }

    #[inline(always)]
    pub fn clear_variation(&mut self, ply: u8) {
        self.variations[usize::from(ply)].clear();
    }

    /// Makes the best line from `ply` be `mv` and then the best line from the next ply.
    pub fn extend_variation(&mut self, ply: u8, mv: Move) {
        if let [line, rest, ..] = &mut self.variations[usize::from(ply)..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }
}

impl Index<u8> for Stack {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: u8) -> &Frame {
        &self.frames[usize::from(ply)]
    }
}

impl IndexMut<u8> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, ply: u8) -> &mut Frame {
        &mut self.frames[usize::from(ply)]
    }
}

#[cfg(test)]
mod tests {
    use lucena_cpu::Portable;

    use super::*;

    fn can_repeat_after(moves: &str) -> bool {
        let mut position: Position = "4k1n1/p7/8/8/8/8/8/R3K1N1 b".parse().unwrap();
        let mut stack = Stack::new();
        let mut ply = 0;
        stack.start(&position, &[]);
        for san in moves.split(' ') {
            let mv = position.widen(position.parse_san(san).unwrap());
            position = position.play(mv.mv);
            stack.push(ply, Some(mv), &position);
            ply += 1;
        }
        stack.can_repeat(Portable, &position, ply)
    }

    #[test]
    fn a_repetition_is_seen_one_move_ahead() {
        assert!(can_repeat_after("a6 Nf3 Nf6 Ng1"));
        assert!(can_repeat_after("a6 Ra2 Nf6 Ra3 Nh5 Ra4 Nf6 Ra1"));
        assert!(!can_repeat_after("a6 Nf3 Nf6 Ne5"), "White's knight has not gone back");
        assert!(!can_repeat_after("a6 Ra2 Nf6 Ra3 Nh5 Ra1"), "Black's knight is two moves away");
        assert!(!can_repeat_after("Nf6 Nf3 a6 Ng1"), "a pawn cannot go back");
    }
}
