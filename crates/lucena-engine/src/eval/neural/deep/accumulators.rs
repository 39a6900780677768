//! The first layer's sums, kept in step with the search.
//!
//! Making a move only notes the board. When a position is evaluated, which many never are, its
//! sums are made from an earlier position's by the inputs in which the two differ.

use std::sync::Arc;

use bytemuck::{Zeroable, cast_slice};
use lucena_chess::{Color, Kind, Position, Square};
use lucena_cpu::{Bytes, Cpu, Lanes, RowChanges};

use super::{
    Weights,
    attack_map::AttackMap,
    head::Products,
    inputs::{Inputs, KING_BUCKETS},
};
use crate::eval::neural::{layout::View, output_bucket};

const VIEWS: usize = 4 * KING_BUCKETS;

/// One position on the path from the root. Null moves add none.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Step {
    /// Only its board is valid until the step is summed.
    attacks: AttackMap,
    /// White's and Black's, once the step is summed.
    views: Option<[View; 2]>,
}

/// The inputs that turn one sum into another.
struct Changes {
    removed: Inputs,
    added: Inputs,
}

impl Changes {
    #[inline(always)]
    fn list(&mut self, cpu: impl Cpu, old: &AttackMap, new: &AttackMap, views: [View; 2]) {
        self.removed.list(cpu, old, new, views);
        self.added.list(cpu, new, old, views);
    }

    #[inline(always)]
    fn rows<'a>(&'a self, weights: &'a Weights) -> RowChanges<'a, Bytes, [u16; 2]> {
        let table = cast_slice(&weights.rows);
        RowChanges { table, removed: self.removed.numbers(), added: self.added.numbers() }
    }
}

pub struct Accumulators {
    weights: Arc<Weights>,
    top: u8,
    steps: Box<[Step; 256]>,
    /// A row for each side of each step. It has room for all, and takes that up as lines get longer.
    sums: Vec<Lanes>,
    /// The refresh cache: for each view, the board last seen through it, and a row with its sum.
    /// When a king's move changes the view, that board is far fewer changes away than an empty one.
    seen: Box<[AttackMap; VIEWS]>,
    seen_sums: Vec<Lanes>,
    changes: Box<Changes>,
    products: Box<Products>,
}

impl Accumulators {
    #[allow(clippy::large_stack_arrays, reason = "64 KiB, and a fixed length needs no checks")]
    pub fn new(weights: Arc<Weights>) -> Self {
        Self {
            top: 0,
            steps: Box::new([Step { attacks: AttackMap::EMPTY, views: None }; 256]),
            sums: Vec::with_capacity(2 * 256 * weights.lines),
            seen: Box::new([AttackMap::EMPTY; VIEWS]),
            seen_sums: vec![Lanes::zeroed(); VIEWS * weights.lines],
            changes: Box::new(Changes { removed: Inputs::NONE, added: Inputs::NONE }),
            products: bytemuck::zeroed_box(),
            weights,
        }
    }

    pub fn start(&mut self, root: &Position) {
        self.top = 0;
        self.note(root);
    }

    #[inline(always)]
    pub fn push(&mut self, child: &Position) {
        self.top += 1;
        self.note(child);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    #[inline(always)]
    fn note(&mut self, position: &Position) {
        let step = &mut self.steps[usize::from(self.top)];
        (step.attacks.board, step.views) = (*position.board(), None);
    }

    /// The score of `position`, which must have the board of the latest step.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        let (top, lines) = (usize::from(self.top), self.weights.lines);
        if self.sums.len() < 2 * (top + 1) * lines {
            self.sums.resize(2 * (top + 1) * lines, Lanes::zeroed());
        }
        // The parent first, since its other children will want it too.
        for ply in top.saturating_sub(1)..top + 1 {
            if self.steps[ply].views.is_none() {
                self.sum(cpu, ply);
            }
        }
        debug_assert_eq!(self.steps[top].attacks.board, *position.board());
        #[cfg(debug_assertions)]
        self.check_against_fresh_sums();
        let sum = |side: Color| &self.sums[(2 * top + side.index()) * lines..][..lines];
        let sums = [sum(position.turn()), sum(!position.turn())];
        let head = &self.weights.heads[output_bucket(position.board().occupied().count())];
        head.score(cpu, sums, &mut self.products, self.weights.scale)
    }

    /// One neuron of each side, which costs a test little and shows any wrong row.
    #[cfg(debug_assertions)]
    fn check_against_fresh_sums(&mut self) {
        let (top, lines) = (usize::from(self.top), self.weights.lines);
        let Step { attacks, views: Some(views) } = &self.steps[top] else { unreachable!() };
        self.changes.added.list(lucena_cpu::Portable, attacks, &AttackMap::EMPTY, *views);
        let rows: &[Bytes] = cast_slice(&self.weights.rows);
        for side in 0..2 {
            let weight = |both: &[u16; 2]| i16::from(rows[usize::from(both[side]) * lines][0]);
            let fresh: i16 = self.changes.added.numbers().iter().map(weight).sum();
            assert_eq!(self.sums[(2 * top + side) * lines].0[0], fresh);
        }
    }

    #[inline(always)]
    fn sum(&mut self, cpu: impl Cpu, ply: usize) {
        let (weights, lines) = (&*self.weights, self.weights.lines);
        let (earlier, [step, ..]) = self.steps.split_at_mut(ply) else { return };
        step.attacks.find_attacks(cpu);
        let view = |side| {
            let king = step.attacks.board.pieces(side, Kind::King).0.trailing_zeros();
            weights.layout.view(side, Square::from_index(king as usize))
        };
        let views = [view(Color::White), view(Color::Black)];
        step.views = Some(views);

        let (earlier_sums, sums) = self.sums.split_at_mut(2 * ply * lines);
        let mut known_views = None;
        if let Some(known) = earlier.iter().rposition(|step| step.views.is_some()) {
            known_views = earlier[known].views;
            self.changes.list(cpu, &earlier[known].attacks, &step.attacks, views);
            // One loop for both sides is quicker, though a side whose view has changed gets garbage.
            let rows = |[white, black]: [u16; 2]| [white.into(), black.into()];
            let before = Some(&earlier_sums[2 * known * lines..][..2 * lines]);
            self.changes.rows(weights).apply_to_each(cpu, rows, before, &mut sums[..2 * lines]);
        }
        for side in Color::ALL {
            if known_views.is_none_or(|known| known[side.index()] != views[side.index()]) {
                self.refresh(cpu, ply, side, views);
            }
        }
    }

    #[inline(always)]
    fn refresh(&mut self, cpu: impl Cpu, ply: usize, side: Color, views: [View; 2]) {
        let (weights, lines, slot) =
            (&*self.weights, self.weights.lines, views[side.index()].index());
        let (attacks, sum) =
            (&self.steps[ply].attacks, &mut self.seen_sums[slot * lines..][..lines]);
        self.changes.list(cpu, &self.seen[slot], attacks, views);
        let row = |numbers: [u16; 2]| [numbers[side.index()].into()];
        self.changes.rows(weights).apply_to_each(cpu, row, None, sum);
        self.seen[slot] = *attacks;
        self.sums[(2 * ply + side.index()) * lines..][..lines].copy_from_slice(sum);
    }
}
