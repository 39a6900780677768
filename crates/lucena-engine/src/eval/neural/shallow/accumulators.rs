//! The first layer's sums, kept in step with the search.
//!
//! Making a move only notes it. The sums are brought up to date when a position is evaluated,
//! which many never are.

use std::sync::Arc;

use lucena_chess::{Board, Color, Kind, Piece, Position, Square, WideMove};
use lucena_cpu::{Bytes, Cpu, Lanes};

use super::Weights;
use crate::eval::neural::layout::View;

/// One position on the path from the root. Null moves add none.
#[derive(Clone, Copy)]
struct Step {
    /// The move that led here.
    mv: Option<WideMove>,
    views: [View; 2],
    is_summed: [bool; 2],
}

pub struct Accumulators {
    weights: Arc<Weights>,
    top: u8,
    steps: Box<[Step; 256]>,
    /// A row for each side of each step. It has room for all, and takes that up as lines get longer.
    sums: Vec<Lanes>,
    /// For each view, the board last seen through it, and a row with the sum for that board. When
    /// a king's move changes the view, that board is far fewer changes away than an empty one.
    seen_boards: Vec<Board>,
    seen_sums: Vec<Lanes>,
}

impl Accumulators {
    pub fn new(weights: Arc<Weights>) -> Self {
        let views = 4 * weights.layout.buckets();
        let view = weights.layout.view(Color::White, Square::new(0, 0));
        Self {
            top: 0,
            steps: Box::new([Step { mv: None, views: [view; 2], is_summed: [false; 2] }; 256]),
            sums: Vec::with_capacity(2 * 256 * weights.lines),
            seen_boards: vec![Board::EMPTY; views],
            seen_sums: weights.biases().repeat(views),
            weights,
        }
    }

    pub fn start(&mut self, root: &Position) {
        self.top = 0;
        self.steps[0] = self.step(None, root);
    }

    #[inline(always)]
    pub fn push(&mut self, mv: WideMove, child: &Position) {
        self.top += 1;
        self.steps[usize::from(self.top)] = self.step(Some(mv), child);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    #[inline(always)]
    fn step(&self, mv: Option<WideMove>, position: &Position) -> Step {
        let view = |side| self.weights.layout.view(side, position.king(side));
        Step { mv, views: [view(Color::White), view(Color::Black)], is_summed: [false; 2] }
    }

    /// The score of `position`, which must have the board of the latest step.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        let needed = 2 * (usize::from(self.top) + 1) * self.weights.lines;
        if self.sums.len() < needed {
            self.sums.resize(needed, Lanes([0; _]));
        }
        for side in Color::ALL {
            self.catch_up(side.index(), position.board());
        }
        let weights = &*self.weights;
        let sum = |side: Color| {
            &self.sums[(2 * usize::from(self.top) + side.index()) * weights.lines..]
                [..weights.lines]
        };
        weights.output(cpu, position, sum(position.turn()), sum(!position.turn()))
    }

    #[inline(always)]
    fn catch_up(&mut self, side: usize, board: &Board) {
        let top = usize::from(self.top);
        let view = self.steps[top].views[side];
        let mut known = top;
        while !self.steps[known].is_summed[side] {
            if known == 0 || self.steps[known - 1].views[side] != view {
                return self.refresh(side, view, board);
            }
            known -= 1;
        }
        let weights = &*self.weights;
        for next in known + 1..top + 1 {
            let (earlier, later) = self.sums.split_at_mut((2 * next + side) * weights.lines);
            let before = &earlier[(2 * (next - 1) + side) * weights.lines..][..weights.lines];
            if let Some(mv) = self.steps[next].mv {
                apply_move(weights, view, mv, before, &mut later[..weights.lines]);
            }
            self.steps[next].is_summed[side] = true;
        }
    }

    #[inline(always)]
    fn refresh(&mut self, side: usize, view: View, board: &Board) {
        let (weights, top) = (&*self.weights, usize::from(self.top));
        let seen = &mut self.seen_boards[view.index()];
        let sum = &mut self.seen_sums[view.index() * weights.lines..][..weights.lines];
        apply_differences(weights, view, seen, board, sum);
        *seen = *board;
        self.sums[(2 * top + side) * weights.lines..][..weights.lines].copy_from_slice(sum);
        self.steps[top].is_summed[side] = true;
    }
}

/// Turns the sum for one board into that for another.
#[inline(always)]
fn apply_differences(weights: &Weights, view: View, old: &Board, new: &Board, sum: &mut [Lanes]) {
    let changed = old.differences(new);
    let row = |board: &Board, square| weights.input_row(view.input(board.piece_on(square), square));
    let mut gone = (changed & old.occupied()).into_iter();
    for square in changed & new.occupied() {
        // Two rows in one pass wait for memory together.
        match gone.next() {
            Some(left) => adjust(sum, [row(new, square)], [row(old, left)]),
            None => adjust(sum, [row(new, square)], []),
        }
    }
    for square in gone {
        adjust(sum, [], [row(old, square)]);
    }
}

#[inline(always)]
fn apply_move(
    weights: &Weights,
    view: View,
    wide: WideMove,
    before: &[Lanes],
    after: &mut [Lanes],
) {
    let WideMove { mv, moved, captured, .. } = wide;
    let row = |piece, square| weights.input_row(view.input(piece, square));
    let ours = |kind| moved.color().map_or(moved, |color| Piece::new(color, kind));
    let left = row(moved, mv.from());
    if mv.is_castle() {
        let ((king_to, rook_to), rook) = (mv.castling_targets(), ours(Kind::Rook));
        let arrived = [row(moved, king_to), row(rook, rook_to)];
        return update(before, after, arrived, [left, row(rook, mv.to())]);
    }
    let arrived = [row(mv.promotion().map_or(moved, ours), mv.to())];
    if mv.is_capture() {
        update(before, after, arrived, [left, row(captured, mv.capture_square())]);
    } else {
        update(before, after, arrived, [left]);
    }
}

/// Adds and subtracts rows in one pass, so that each line of the sum is read and written once.
#[inline(always)]
fn update<const ADDED: usize, const REMOVED: usize>(
    before: &[Lanes],
    after: &mut [Lanes],
    added: [&[Bytes]; ADDED],
    removed: [&[Bytes]; REMOVED],
) {
    for (line, (after, &before)) in after.iter_mut().zip(before).enumerate() {
        *after = changed_line(before, line, added, removed);
    }
}

/// [`update`] in place.
#[inline(always)]
fn adjust<const ADDED: usize, const REMOVED: usize>(
    sum: &mut [Lanes],
    added: [&[Bytes]; ADDED],
    removed: [&[Bytes]; REMOVED],
) {
    for (line, sum) in sum.iter_mut().enumerate() {
        *sum = changed_line(*sum, line, added, removed);
    }
}

#[inline(always)]
fn changed_line<const ADDED: usize, const REMOVED: usize>(
    mut sum: Lanes,
    line: usize,
    added: [&[Bytes]; ADDED],
    removed: [&[Bytes]; REMOVED],
) -> Lanes {
    for row in added {
        sum = zip_lanes(sum, row[line], i16::wrapping_add);
    }
    for row in removed {
        sum = zip_lanes(sum, row[line], i16::wrapping_sub);
    }
    sum
}

/// The compiler turns this into the vector instructions of whichever `Cpu` it is inlined for.
#[inline(always)]
fn zip_lanes(mut left: Lanes, right: Bytes, combine: impl Fn(i16, i16) -> i16) -> Lanes {
    for (sum, &weight) in left.0.iter_mut().zip(&right) {
        *sum = combine(*sum, weight.into());
    }
    left
}
