//! Counting the leaves of the move tree: the standard test of a generator's correctness and speed.

mod sieve;

use lucena_cpu::{Cpu, Path, dispatch, enter};

use self::sieve::Sieve;
use crate::{Bitboard, Color, Move, MoveList, Position, Square, sink::Sink};

struct Counter(u32);

impl Sink for Counter {
    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard, _: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard, _: u16) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn promotions(&mut self, _: i8, targets: Bitboard, _: u16) {
        self.0 += 4 * targets.count();
    }

    #[inline(always)]
    fn single(&mut self, _: Move) {
        self.0 += 1;
    }
}

impl Position {
    /// How many series of `depth` legal moves start here. Each ply takes stack, so keep `depth`
    /// within a few dozen.
    pub fn perft(&self, depth: u32) -> u64 {
        self.perft_on(Path::best(), depth)
    }

    /// Like [`Self::perft`], but with the instruction set that is named.
    pub fn perft_on(&self, path: Path, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => dispatch!(path, |cpu| descend(cpu, self, depth)),
        }
    }
}

#[inline(always)]
fn descend(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    match position.turn {
        Color::White => enter!(cpu, count_leaves(cpu, position, Color::White, depth)),
        Color::Black => enter!(cpu, count_leaves(cpu, position, Color::Black, depth)),
    }
}

#[inline(always)]
fn count_leaves(cpu: impl Cpu, position: &Position, us: Color, depth: u32) -> u64 {
    let mut moves = MoveList::new();
    let mut leaves = 0;
    if depth == 2
        && let Some(passed) = position.pass()
    {
        let mut sieve = Sieve::new(cpu, position, us, &mut moves);
        position.generate_for::<true, true>(cpu, us, &mut sieve);
        leaves = u64::from(sieve.pass_equivalents) * count_moves(cpu, &passed, !us);
    } else {
        position.generate_for::<true, true>(cpu, us, &mut moves);
    }
    for mv in &moves {
        let mut next = *position;
        next.make_for::<false>(us, mv);
        leaves +=
            if depth == 2 { count_moves(cpu, &next, !us) } else { descend(cpu, &next, depth - 1) };
    }
    leaves
}

#[inline(always)]
fn count_moves(cpu: impl Cpu, position: &Position, us: Color) -> u64 {
    let mut counter = Counter(0);
    position.generate_for::<true, true>(cpu, us, &mut counter);
    counter.0.into()
}
