//! The attacks on a board.
//!
//! An attack's input names the attacker's kind, the target and the target's square, but not where
//! the attacker stands. So all of them follow from ten bitboards.

use bytemuck::cast;
use lucena_chess::{Bitboard, Board, Color, Kind, attacks};
use lucena_cpu::{Cpu, each};

/// Pawn to queen of each side. Kings neither attack nor are attacked.
pub const ATTACKERS: usize = 10;

/// All that a board's inputs depend on.
#[derive(Clone, Copy)]
pub struct AttackMap {
    pub(super) board: Board,
    /// The pieces that each of the [`ATTACKERS`] attacks, White's pawns first.
    pub(super) targets: [Bitboard; ATTACKERS],
}

impl AttackMap {
    /// A board with no inputs.
    pub const EMPTY: Self = Self { board: Board::EMPTY, targets: [Bitboard::EMPTY; ATTACKERS] };

    /// Works out the attacks on `board`.
    #[inline(always)]
    pub fn of(cpu: impl Cpu, board: Board) -> Self {
        let mut map = Self { board, ..Self::EMPTY };
        map.find_attacks(cpu);
        map
    }

    /// Brings the attacks into line with the board.
    #[inline(always)]
    pub(super) fn find_attacks<C: Cpu>(&mut self, cpu: C) {
        let board = &self.board;
        let victims = board.occupied() - board.by_kind(Kind::King);
        let slides =
            if C::IS_CRAMPED { slider_lookups(cpu, board) } else { slider_attacks(cpu, board) };
        for side in Color::ALL {
            let [bishops, queens, rooks, queens_straight] = each(|i| slides[2 * i + side.index()]);
            let attacked = [
                // Pawn pairs say where one pawn attacks another.
                attacks::pawns(side, board.pieces(side, Kind::Pawn)) - board.by_kind(Kind::Pawn),
                knight_attacks(board.pieces(side, Kind::Knight)),
                Bitboard(bishops),
                Bitboard(rooks),
                Bitboard(queens | queens_straight),
            ];
            for (kind, squares) in attacked.into_iter().enumerate() {
                self.targets[side.index() * ATTACKERS / 2 + kind] = squares & victims;
            }
        }
    }
}

#[inline(always)]
fn knight_attacks(knights: Bitboard) -> Bitboard {
    let near = (knights.east() | knights.west()).0;
    let far = (knights.east().east() | knights.west().west()).0;
    Bitboard(near << 16 | near >> 16 | far << 8 | far >> 8)
}

/// As [`slider_attacks`], one piece at a time.
#[inline(always)]
fn slider_lookups(cpu: impl Cpu, board: &Board) -> [u64; 8] {
    let (mut slides, occupied) = ([0; 8], board.occupied());
    let slot = |square| {
        let is_queen = board.by_kind(Kind::Queen).has(square);
        2 * usize::from(is_queen) + usize::from(board.by_color(Color::Black).has(square))
    };
    for square in board.diagonal_sliders() {
        slides[slot(square)] |= attacks::bishop(cpu, square, occupied).0;
    }
    for square in board.straight_sliders() {
        slides[4 + slot(square)] |= attacks::rook(cpu, square, occupied).0;
    }
    slides
}

/// The attacks of White's and Black's bishops, queens on diagonals, rooks and queens on lines:
/// Kogge-Stone fills of all eight sets in one vector.
#[inline(always)]
fn slider_attacks<C: Cpu>(cpu: C, board: &Board) -> [u64; 8] {
    const KINDS: [Kind; 4] = [Kind::Bishop, Kind::Queen, Kind::Rook, Kind::Queen];
    let kinds: [u64; 8] = each(|i| board.by_kind(KINDS[i / 2]).0);
    let colors: [u64; 8] = each(|i| board.by_color(Color::ALL[i % 2]).0);
    let (sliders, empty) = (cpu.and(cast(kinds), cast(colors)), cast([!board.occupied().0; 8]));
    // In files and ranks, for the diagonal sets and for the straight ones.
    let rays = [
        fill(cpu, sliders, empty, [(1, 1), (0, 1)]),
        fill(cpu, sliders, empty, [(1, -1), (1, 0)]),
        fill(cpu, sliders, empty, [(-1, -1), (0, -1)]),
        fill(cpu, sliders, empty, [(-1, 1), (-1, 0)]),
    ];
    cast(cpu.or(cpu.or(rays[0], rays[1]), cpu.or(rays[2], rays[3])))
}

#[inline(always)]
fn fill<C: Cpu>(
    cpu: C,
    mut reached: C::Vector,
    empty: C::Vector,
    ways: [(i32, i32); 2],
) -> C::Vector {
    // A step that lands on the edge behind it has wrapped round.
    let behind = |step: i32, edge: fn(u8) -> Bitboard| match step {
        0 => 0,
        1 => edge(0).0,
        _ => edge(7).0,
    };
    let landings: [u64; 8] =
        each(|i| !(behind(ways[i / 4].0, Bitboard::file) | behind(ways[i / 4].1, Bitboard::rank)));
    let turn = |steps: i32| each(|i| (steps * (ways[i / 4].0 + 8 * ways[i / 4].1)) as u64 % 64);
    let mut open = cpu.and(empty, cast(landings));
    for steps in [1, 2, 4] {
        reached = cpu.or(reached, cpu.and(open, cpu.rotate_u64(reached, turn(steps))));
        open = cpu.and(open, cpu.rotate_u64(open, turn(steps)));
    }
    cpu.and(cpu.rotate_u64(reached, turn(1)), cast(landings))
}
