//! Which inputs a board switches on, and which of them differ between two boards.

use bytemuck::cast_slice;
use lucena_chess::{Bitboard, Board, Color, Kind, Piece, Square};
use lucena_cpu::{Cpu, each};

use super::attack_map::{ATTACKERS, AttackMap};
use crate::eval::neural::layout::{Layout, View};

/// How many sets of inputs there are for placed pieces.
pub const KING_BUCKETS: usize = 10;
/// The first input for attacks.
pub const FIRST_ATTACK: usize = KING_BUCKETS * Layout::INPUTS_PER_BUCKET;
/// The first input for two pawns on one file or on neighbouring ones.
pub const FIRST_PAIR: usize = FIRST_ATTACK + ATTACKERS * ATTACKERS * 64;
/// How many inputs there are.
pub const INPUTS: usize = FIRST_PAIR + 16 * PAWN_PLACES * PAWN_PLACES;

/// Six ranks for each side's pawns.
const PAWN_PLACES: usize = 12;
/// Room for 32 pieces, 10 attackers of each, 120 pairs, and the garbage that follows a list of bits.
const CAPACITY: usize = 512;

/// A number as White sees it, and in the upper half as Black does. One sum serves both.
type Both = u32;

#[inline(always)]
const fn both(white: usize, black: usize) -> Both {
    (white | black << 16) as Both
}

/// By the index of a piece: its input on a1 in the first king bucket.
static PLACED_PLANES: [Both; 16] = {
    let (mut planes, mut piece) = ([0; 16], 0);
    while piece < 12 {
        planes[piece / 6 * 8 + piece % 6 + 1] = both(piece * 64, (piece + 6) % 12 * 64);
        piece += 1;
    }
    planes
};

/// By 16 × attacker + the index of the target's piece: the input for a target on a1.
static ATTACK_PLANES: [Both; 256] = {
    const fn plane(attacker: usize, target: usize) -> usize {
        FIRST_ATTACK + (attacker % ATTACKERS * ATTACKERS + target % ATTACKERS) * 64
    }
    let (mut planes, mut n) = ([0; 256], 0);
    while n < ATTACKERS * ATTACKERS {
        let (attacker, target) = (n / ATTACKERS, n % ATTACKERS);
        planes[16 * attacker + target / 5 * 8 + target % 5 + 1] =
            both(plane(attacker, target), plane(attacker + 5, target + 5));
        n += 1;
    }
    planes
};

/// A list of inputs, as each side numbers them.
pub struct Inputs {
    list: [Both; CAPACITY],
    count: usize,
    /// The target's square and 16 × the attacker of each attack, on their way to the list.
    squares: [u8; CAPACITY + 64],
    attackers: [u8; CAPACITY + 64],
}

impl Inputs {
    /// An empty list.
    pub const NONE: Self = Self { list: [0; _], count: 0, squares: [0; _], attackers: [0; _] };

    /// White's number and Black's for each input.
    #[inline(always)]
    pub fn numbers(&self) -> &[[u16; 2]] {
        cast_slice(&self.list[..self.count % CAPACITY])
    }

    /// Lists the inputs that `this` has and `other` lacks, through White's and Black's views.
    #[inline(always)]
    pub fn list<C: Cpu>(&mut self, cpu: C, this: &AttackMap, other: &AttackMap, views: [View; 2]) {
        let (board, mut count) = (&this.board, 0);
        let (changed, perspectives) = (board.differences(&other.board), Perspectives::new(views));
        for square in changed & board.occupied() {
            self.list[count % CAPACITY] = perspectives.placed(board.piece_on(square), square);
            count += 1;
        }
        let mut pawns = board.by_kind(Kind::Pawn);
        for square in changed & pawns {
            pawns -= Bitboard::of(square);
            let (file, one) =
                (Bitboard::file(square.file()), perspectives.pawn(board.piece_on(square), square));
            for partner in pawns & (file | file.east() | file.west()) {
                self.list[count % CAPACITY] =
                    pair(one, perspectives.pawn(board.piece_on(partner), partner));
                count += 1;
            }
        }

        self.count = count;

        // Where the target is another piece, so is the input.
        let fresh = each(|n| (this.targets[n] - (other.targets[n] - changed)).0);
        if C::LISTS_BITS_AT_ONCE {
            self.add_attacks_by_sets(cpu, board, perspectives, fresh);
        } else {
            self.add_attacks_one_by_one(board, perspectives, fresh);
        }
    }

    /// Adds the attacks on each attacker's `targets`, in a single loop: each end of one is mispredicted.
    #[inline(always)]
    fn add_attacks_one_by_one(
        &mut self,
        board: &Board,
        perspectives: Perspectives,
        mut targets: [u64; ATTACKERS],
    ) {
        let mut attackers =
            (0..ATTACKERS).fold(0, |bits, n| bits | u32::from(targets[n] != 0) << n);
        let mut count = self.count;
        while attackers != 0 {
            let attacker = attackers.trailing_zeros() as usize;
            let left = &mut targets[attacker];
            let square = Square::from_index(left.trailing_zeros() as usize);
            *left &= left.wrapping_sub(1);
            attackers &= attackers - u32::from(*left == 0);
            self.list[count % CAPACITY] = perspectives.attack(16 * attacker, board, square);
            count += 1;
        }
        self.count = count;
    }

    /// The same with hardly a branch.
    #[inline(always)]
    fn add_attacks_by_sets(
        &mut self,
        cpu: impl Cpu,
        board: &Board,
        perspectives: Perspectives,
        targets: [u64; ATTACKERS],
    ) {
        let (count, mut attacks) = (self.count, 0);
        for (attacker, targets) in targets.into_iter().enumerate() {
            let end = attacks % CAPACITY;
            cpu.list_bits(
                targets,
                0,
                self.squares[end..].first_chunk_mut().expect("there is room"),
            );
            self.attackers[end..][..32].fill(16 * attacker as u8);
            attacks += targets.count_ones() as usize;
        }
        // Eight at a time, garbage and all, since the end of a shorter loop could not be predicted.
        for eight in 0..attacks.div_ceil(8) {
            let from = 8 * eight % CAPACITY;
            for n in 0..8 {
                let square = Square::from_index(self.squares[from + n].into());
                // Wrapping each place also keeps the compiler from using slow vector gathers.
                self.list[(count + from + n) % CAPACITY] =
                    perspectives.attack(self.attackers[from + n].into(), board, square);
            }
        }
        self.count = count + attacks;
    }
}

/// Both sides' views.
#[derive(Clone, Copy)]
struct Perspectives {
    flips: Both,
    buckets: Both,
}

impl Perspectives {
    #[inline(always)]
    fn new([white, black]: [View; 2]) -> Self {
        let corner = Square::new(0, 0);
        Self {
            flips: both(white.see(corner).index(), black.see(corner).index()),
            buckets: both(white.bucket(), black.bucket()) * Layout::INPUTS_PER_BUCKET as Both,
        }
    }

    #[inline(always)]
    fn see(self, square: Square) -> Both {
        (square.index() as Both * both(1, 1)) ^ self.flips
    }

    #[inline(always)]
    fn placed(self, piece: Piece, square: Square) -> Both {
        self.buckets + PLACED_PLANES[piece.index()] + self.see(square)
    }

    /// `planes` is 16 × the attacker.
    #[inline(always)]
    fn attack(self, planes: usize, board: &Board, target: Square) -> Both {
        ATTACK_PLANES[(planes | board.piece_on(target).index()) % 256] | self.see(target)
    }

    /// The square, plus 64 for the side that does not own the pawn.
    #[inline(always)]
    fn pawn(self, pawn: Piece, square: Square) -> Both {
        self.see(square) | if pawn.belongs_to(Color::White) { both(0, 64) } else { both(64, 0) }
    }
}

/// The input for two of [`Perspectives::pawn`].
#[inline(always)]
fn pair(one: Both, other: Both) -> Both {
    static PAIRS: [[u16; 128]; 128] = {
        /// The file, and below it one of the [`PAWN_PLACES`].
        const fn place(pawn: usize) -> usize {
            pawn % 8 * PAWN_PLACES + (pawn / 64 * 6 + pawn / 8 % 8).saturating_sub(1) % PAWN_PLACES
        }
        let (mut pairs, mut n) = ([[0; 128]; 128], 0);
        while n < 128 * 128 {
            let (a, b) = (place(n / 128), place(n % 128));
            let (low, high) = if a < b { (a, b) } else { (b, a) };
            let files = low / PAWN_PLACES + high / PAWN_PLACES;
            let number =
                (files * PAWN_PLACES + low % PAWN_PLACES) * PAWN_PLACES + high % PAWN_PLACES;
            pairs[n / 128][n % 128] = (FIRST_PAIR + number) as u16;
            n += 1;
        }
        pairs
    };
    let seen = |shift: u32| PAIRS[(one >> shift) as usize % 128][(other >> shift) as usize % 128];
    both(seen(0).into(), seen(16).into())
}
