//! Evaluates one position after another, by updating the first layer's sums from earlier ones.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use lucena_chess::{Board, Color};
use lucena_cpu::{Cpu, Lanes, Line, RowChanges, prefetch};
use lucena_engine::training::output_bucket;

use super::{
    BUCKETS, LINES, Rows, Teacher, WIDTH,
    inputs::{Threats, View},
};

/// The sum of some rows of a [`Rows`].
#[derive(Clone, Copy)]
struct Sum {
    lines: [Lanes; LINES],
    direct: [i32; BUCKETS],
}

impl Sum {
    const ZERO: Self = Self { lines: [Lanes([0; _]); _], direct: [0; _] };

    #[inline(always)]
    fn change<L: Line + bytemuck::Pod>(
        &mut self,
        cpu: impl Cpu,
        weights: &Rows<L>,
        removed: &[u16],
        added: &[u16],
    ) {
        // The rows are seldom in any cache, and are quicker to fetch all at once.
        for &input in removed.iter().chain(added) {
            prefetch(&weights.direct[usize::from(input)]);
            let row = &weights.rows[usize::from(input) * LINES..][..LINES];
            cast_slice::<_, Lanes>(row).iter().for_each(prefetch);
        }
        RowChanges { table: &weights.rows, removed, added }.apply(cpu, None, &mut self.lines);
        for (inputs, sign) in [(removed, -1), (added, 1)] {
            for &input in inputs {
                for (sum, weight) in self.direct.iter_mut().zip(weights.direct[usize::from(input)])
                {
                    *sum += sign * weight;
                }
            }
        }
    }
}

pub struct Labeller<'a> {
    teacher: &'a Teacher,
    /// For each side and each square of its king: the last board seen, and its placed pieces' sum.
    placed: Vec<(Board, Sum)>,
    /// The same for threats and pawn pairs, which depend only on the half that the king is in.
    relations: Vec<(Threats, Sum)>,
    removed: Vec<u16>,
    added: Vec<u16>,
}

impl<'a> Labeller<'a> {
    pub fn new(teacher: &'a Teacher) -> Self {
        Self {
            teacher,
            placed: vec![(Board::EMPTY, Sum::ZERO); 2 * 64],
            relations: vec![(Threats::NONE, Sum::ZERO); 2 * 2],
            removed: Vec::new(),
            added: Vec::new(),
        }
    }

    /// The score for the side whose `turn` it is, in Stockfish's internal units.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, board: Board, turn: Color) -> i32 {
        let bucket = output_bucket(board.occupied().count());
        let threats = Threats::of(cpu, board);
        let mut products = [Lanes::zeroed(); LINES / 2];
        let mut direct = 0;
        let halves = cast_slice_mut(&mut products).chunks_mut(WIDTH / 2);
        for ((side, sign), products) in [(turn, 1), (!turn, -1)].into_iter().zip(halves) {
            direct += sign * i64::from(self.first_layer(cpu, &threats, side, products)[bucket]);
        }
        let output = self.teacher.heads[bucket].output(cpu, cast_slice(&products));
        (direct / 32 + output * 600 / 16_384) as i32
    }

    /// Writes the first layer's products for `side`, and returns its direct score in each bucket.
    #[inline(always)]
    fn first_layer(
        &mut self,
        cpu: impl Cpu,
        threats: &Threats,
        side: Color,
        products: &mut [u8],
    ) -> [i32; BUCKETS] {
        let Self { teacher, removed, added, .. } = self;
        let board = &threats.board;
        let view = View::of(board, side);

        let (old, placed) = &mut self.placed[view.placed_slot()];
        if is_far(old, board) {
            *old = Board::EMPTY;
            *placed = Sum::ZERO;
        }
        view.list_placed(old, board, removed);
        view.list_placed(board, old, added);
        placed.change(cpu, &teacher.placed, removed, added);
        *old = *board;

        let (old, relations) = &mut self.relations[view.relations_slot()];
        if is_far(&old.board, board) {
            *old = Threats::NONE;
            *relations = Sum::ZERO;
        }
        view.list_relations(&teacher.threat_numbers, old, threats, removed);
        view.list_relations(&teacher.threat_numbers, threats, old, added);
        relations.change(cpu, &teacher.relations, removed, added);
        *old = *threats;

        let [biases, first, second]: [&[i16]; 3] =
            [cast_slice(&teacher.biases), cast_slice(&placed.lines), cast_slice(&relations.lines)];
        let clipped = |n: usize| {
            biases[n].wrapping_add(first[n]).wrapping_add(second[n]).clamp(0, 255) as u16
        };
        for (n, product) in products[..WIDTH / 2].iter_mut().enumerate() {
            *product = ((clipped(n) * clipped(WIDTH / 2 + n)) >> 9) as u8;
        }
        lucena_cpu::each(|bucket| placed.direct[bucket] + relations.direct[bucket])
    }
}

/// Whether it is less work to start from an empty board than from `old`.
#[inline(always)]
fn is_far(old: &Board, new: &Board) -> bool {
    old.differences(new).count() > new.occupied().count()
}
