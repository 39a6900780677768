//! Stockfish 19's network, evaluated exactly: the score is the one that its `eval` command prints
//! in internal units.

mod file;
mod inputs;

use bytemuck::{Zeroable, cast, cast_slice, cast_slice_mut};
use lucena_chess::{Color, Position};
use lucena_cpu::{Bytes, Cpu, Lanes, Line, RowChanges, each};
use lucena_engine::lab::output_bucket;

pub use self::file::VERSION;
use self::inputs::{RELATIONS, Threats, View};
use crate::support::Table;

const WIDTH: usize = 1024;
const LINES: usize = WIDTH / Lanes::COUNT;
const BUCKETS: usize = 8;
/// The neurons in each of the two hidden dense layers.
const HIDDEN: usize = 32;

pub struct Network {
    biases: Vec<i16>,
    placed: Rows<Lanes>,
    /// Threats, then pawn pairs.
    relations: Rows<Bytes>,
    heads: Vec<Head>,
    threats: Threats,
}

/// The first layer's weights for one set of inputs.
struct Rows<L> {
    rows: Table<L>,
    /// What each input adds straight to the score, in each bucket.
    direct: Vec<[i32; BUCKETS]>,
}

/// The dense layers of one bucket.
struct Head {
    first: Dense,
    second: Dense,
    last_weights: Vec<i8>,
    last_bias: i32,
}

struct Dense {
    biases: [i32; HIDDEN],
    /// For each four inputs, their weights in every neuron.
    weights: Vec<[Lanes; 2]>,
}

impl Dense {
    #[inline(always)]
    fn sums<C: Cpu>(&self, cpu: C, inputs: &[u8]) -> [i32; HIDDEN] {
        // Separate sums keep each multiplication from waiting for the one before.
        let mut sums = [[C::Vector::zeroed(); 2]; 4];
        sums[0] = cast(self.biases);
        let fours = inputs.as_chunks::<4>().0.as_chunks::<4>().0;
        for (fours, weights) in fours.iter().zip(self.weights.as_chunks::<4>().0) {
            for (part, sums) in sums.iter_mut().enumerate() {
                let four = u32::from_le_bytes(fours[part]);
                *sums = each(|half| cpu.dot_i8(sums[half], four, cast(weights[part][half])));
            }
        }
        let sums: [[i32; HIDDEN]; 4] = cast(sums);
        each(|i| sums.iter().fold(0, |all: i32, part| all.wrapping_add(part[i])))
    }
}

/// The squares of `sums` and then the sums themselves, scaled down by `bits` and clipped.
#[inline(always)]
fn activate(sums: [i32; HIDDEN], bits: u32) -> [u8; 2 * HIDDEN] {
    let square = |sum: i32| (sum.clamp(-32_767, 32_767).pow(2) >> (2 * bits + 7)).min(127) as u8;
    let squares: [u8; HIDDEN] = each(|i| square(sums[i]));
    cast([squares, each(|i| (sums[i] >> bits).clamp(0, 127) as u8)])
}

impl Head {
    #[inline(always)]
    fn output(&self, cpu: impl Cpu, products: &[u8]) -> i64 {
        let first = self.first.sums(cpu, products);
        let lower = activate(first, 7);
        let upper = activate(self.second.sums(cpu, &lower), 6);
        let values: [u8; 4 * HIDDEN] = cast([lower, upper]);
        let terms = values.iter().zip(&self.last_weights);
        let sum: i32 = terms.map(|(&value, &weight)| i32::from(value) * i32::from(weight)).sum();
        // The first layer's last two neurons also reach the output unclipped.
        let skipped = i64::from(first[HIDDEN - 2]) - i64::from(first[HIDDEN - 1]);
        i64::from(sum) + i64::from(self.last_bias) + skipped
    }
}

/// The sum of some rows of a [`Rows`].
#[derive(Clone)]
struct Sum {
    inputs: Vec<u16>,
    lines: [Lanes; LINES],
}

/// Turns sums into others by the rows in which they differ.
struct Updater {
    /// A flag for each input, all clear between updates.
    is_marked: Vec<bool>,
    removed: Vec<u16>,
    added: Vec<u16>,
}

impl Updater {
    #[inline(always)]
    fn update<L: Line>(&mut self, cpu: impl Cpu, table: &[L], sum: &mut Sum, inputs: &[u16]) {
        Self::subtract(&mut self.is_marked, &sum.inputs, inputs, &mut self.removed);
        Self::subtract(&mut self.is_marked, inputs, &sum.inputs, &mut self.added);
        let mut changes = RowChanges { table, removed: &self.removed, added: &self.added };
        if self.removed.len() + self.added.len() > inputs.len() {
            (sum.lines, changes) =
                (Zeroable::zeroed(), RowChanges { table, removed: &[], added: inputs });
        }
        changes.apply(cpu, None, &mut sum.lines);
        inputs.clone_into(&mut sum.inputs);
    }

    /// Lists the inputs of `these` that `those` lack.
    #[inline(always)]
    fn subtract(is_marked: &mut [bool], these: &[u16], those: &[u16], difference: &mut Vec<u16>) {
        for &input in those {
            is_marked[usize::from(input)] = true;
        }
        difference.resize(these.len(), 0);
        let mut count = 0;
        for &input in these {
            difference[count] = input;
            count += usize::from(!is_marked[usize::from(input)]);
        }
        difference.truncate(count);
        for &input in those {
            is_marked[usize::from(input)] = false;
        }
    }
}

/// Evaluates each position by updating the sums of the last one that was seen in the same way.
pub struct Labeller<'a> {
    network: &'a Network,
    /// For each side and each square of its king.
    placed: Vec<Sum>,
    /// For each side and each half of the board that its king may be in.
    relations: Vec<Sum>,
    inputs: Vec<u16>,
    updater: Updater,
}

impl<'a> Labeller<'a> {
    pub fn new(network: &'a Network) -> Self {
        let empty = Sum { inputs: Vec::new(), lines: Zeroable::zeroed() };
        Self {
            network,
            placed: vec![empty.clone(); 2 * 64],
            relations: vec![empty; 2 * 2],
            inputs: Vec::new(),
            updater: Updater {
                is_marked: vec![false; RELATIONS],
                removed: Vec::new(),
                added: Vec::new(),
            },
        }
    }

    /// The score for the side to move, in Stockfish's internal units.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        let bucket = output_bucket(position.board().occupied().count());
        let mut products = [Lanes::zeroed(); LINES / 2];
        let (ours, theirs) = cast_slice_mut(&mut products).split_at_mut(WIDTH / 2);
        let direct = self.see(cpu, position, position.turn(), bucket, ours)
            - self.see(cpu, position, !position.turn(), bucket, theirs);
        let output = self.network.heads[bucket].output(cpu, cast_slice(&products));
        (direct / 32 + output * 600 / 16_384) as i32
    }

    /// Writes the first layer's products for `side`, and returns its direct score.
    #[inline(always)]
    fn see(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        side: Color,
        bucket: usize,
        products: &mut [u8],
    ) -> i64 {
        let (network, view, king) = (self.network, View::of(position, side), position.king(side));
        let placed = &mut self.placed[side.index() * 64 + king.index()];
        view.list_placed(position.board(), &mut self.inputs);
        self.updater.update(cpu, &network.placed.rows, placed, &self.inputs);
        let relations = &mut self.relations[side.index() * 2 + usize::from(king.file() / 4)];
        view.list_relations(cpu, &network.threats, position.board(), &mut self.inputs);
        self.updater.update(cpu, &network.relations.rows, relations, &self.inputs);

        let [first, second]: [&[i16]; 2] =
            [cast_slice(&placed.lines), cast_slice(&relations.lines)];
        let mut clipped = [0; WIDTH];
        for (((clipped, bias), &first), &second) in
            clipped.iter_mut().zip(&network.biases).zip(first).zip(second)
        {
            *clipped = bias.wrapping_add(first).wrapping_add(second).clamp(0, 255) as u16;
        }
        let (left, right) = clipped.split_at(WIDTH / 2);
        for ((product, left), right) in products.iter_mut().zip(left).zip(right) {
            *product = ((left * right) >> 9) as u8;
        }
        let direct = |table: &[[i32; BUCKETS]], sum: &Sum| -> i64 {
            sum.inputs.iter().map(|&input| i64::from(table[usize::from(input)][bucket])).sum()
        };
        direct(&network.placed.direct, placed) + direct(&network.relations.direct, relations)
    }
}
