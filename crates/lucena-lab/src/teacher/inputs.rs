//! How Stockfish 19's network numbers its inputs.

use lucena_chess::{Bitboard, Board, Color, Kind, Piece, Square, attacks};
use lucena_cpu::Cpu;

pub const PLACED: usize = 32 * 11 * 64;
pub const THREATS: usize = 59_808;
pub const PAWN_PAIRS: usize = 96 * 95 / 2;
pub const RELATIONS: usize = THREATS + PAWN_PAIRS;

/// There is an input for each attacker, square, target's square and target. The viewer plays White.
pub struct ThreatNumbers {
    /// By the [`Piece::index`] of attacker and target: their first input, if they have any.
    firsts: [[Option<u16>; 16]; 16],
    /// By attacker and square: what it attacks on an empty board, and how many squares it attacks
    /// from all the squares before.
    reach: [[(Bitboard, u16); 64]; 16],
}

impl ThreatNumbers {
    pub fn new() -> Self {
        use Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let mut firsts = [[None; 16]; 16];
        let mut reach = [[(Bitboard::EMPTY, 0); 64]; 16];
        let mut next = 0;
        for (owner, kind) in
            Color::ALL.into_iter().flat_map(|side| Kind::ALL.map(|kind| (side, kind)))
        {
            let attacker = Piece::new(owner, kind);
            let mut lines = 0;
            for from in Bitboard::FULL {
                if kind != Pawn || (1..7).contains(&from.rank()) {
                    let targets = attacks::of(attacker, from, Bitboard::EMPTY);
                    reach[attacker.index()][from.index()] = (targets, lines);
                    lines += targets.count() as u16;
                }
            }
            let kinds: &[Kind] = match kind {
                Pawn => &[Knight, Rook],
                Bishop | Rook => &[Pawn, Knight, Bishop, Rook],
                Knight | Queen => &[Pawn, Knight, Bishop, Rook, Queen],
                King => &[],
            };
            for side in Color::ALL {
                for &target in kinds {
                    firsts[attacker.index()][Piece::new(side, target).index()] = Some(next);
                    next += lines;
                }
            }
        }
        debug_assert_eq!(usize::from(next), THREATS);
        Self { firsts, reach }
    }

    #[inline(always)]
    fn input(&self, attacker: usize, from: usize, target: usize, to: usize) -> Option<u16> {
        let (targets, before) = self.reach[attacker][from];
        let place = (targets.0 & ((1 << to) - 1)).count_ones() as u16;
        // Like pieces attack each other, and count once.
        let counts = attacker % 8 != target % 8 || from > to;
        self.firsts[attacker][target].filter(|_| counts).map(|first| first + before + place)
    }
}

/// A board with the pieces that each piece attacks.
#[derive(Clone, Copy)]
pub struct Threats {
    pub board: Board,
    /// By the attacker's square.
    targets: [Bitboard; 64],
}

impl Threats {
    pub const NONE: Self = Self { board: Board::EMPTY, targets: [Bitboard::EMPTY; 64] };

    #[inline(always)]
    pub fn of(cpu: impl Cpu, board: Board) -> Self {
        let mut targets = [Bitboard::EMPTY; 64];
        let occupied = board.occupied();
        let pawns = board.by_kind(Kind::Pawn);
        for square in pawns {
            let owner = Color::ALL[board.piece_on(square).index() / 8];
            targets[square.index()] = attacks::pawn(owner, square) & (occupied - pawns);
        }
        for square in board.by_kind(Kind::Knight) {
            targets[square.index()] = attacks::knight(square) & occupied;
        }
        for square in board.diagonal_sliders() {
            targets[square.index()] = attacks::bishop(cpu, square, occupied) & occupied;
        }
        for square in board.straight_sliders() {
            targets[square.index()] |= attacks::rook(cpu, square, occupied) & occupied;
        }
        Self { board, targets }
    }
}

/// A side sees the board from its own end, reflected so that its king is on the queen's side.
pub struct View {
    side: Color,
    flip: usize,
    king: Square,
}

impl View {
    #[inline(always)]
    pub fn of(board: &Board, side: Color) -> Self {
        let king = board.pieces(side, Kind::King).first().expect("a legal position has kings");
        let flip = (side.index() * 56) ^ (usize::from(king.file() / 4) * 7);
        Self { side, flip, king: Square::from_index(king.index() ^ flip) }
    }

    /// Below 128. Views with the same slot number placed pieces alike.
    #[inline(always)]
    pub fn placed_slot(&self) -> usize {
        self.side.index() * 64 + (self.king.index() ^ self.flip)
    }

    /// Below 4. Views with the same slot number threats and pawn pairs alike.
    #[inline(always)]
    pub fn relations_slot(&self) -> usize {
        self.side.index() * 2 + self.flip % 2
    }

    /// The [`Piece::index`] of what is on `square`, with the viewer as White, and the square.
    #[inline(always)]
    fn see(&self, board: &Board, square: Square) -> (usize, usize) {
        (board.piece_on(square).index() ^ (8 * self.side.index()), square.index() ^ self.flip)
    }

    /// Lists the placed pieces that `board` has and `other` lacks.
    #[inline(always)]
    pub fn list_placed(&self, board: &Board, other: &Board, inputs: &mut Vec<u16>) {
        let bucket = usize::from((7 - self.king.rank()) * 4 + self.king.file());
        inputs.clear();
        for square in board.occupied() & board.differences(other) {
            let (piece, square) = self.see(board, square);
            // Both kings share the last plane, and these inputs keep the king on the other wing.
            let plane = (2 * (piece % 8 - 1) + piece / 8).min(10);
            inputs.push(((bucket * 11 + plane) * 64 + (square ^ 7)) as u16);
        }
    }

    /// Lists the threats and pawn pairs that `this` has and `other` lacks.
    #[inline(always)]
    pub fn list_relations(
        &self,
        numbers: &ThreatNumbers,
        this: &Threats,
        other: &Threats,
        inputs: &mut Vec<u16>,
    ) {
        let board = &this.board;
        let changed = board.differences(&other.board);
        inputs.clear();

        // A threat is the same input only if neither of its pieces has changed.
        let mut fresh = [Bitboard::EMPTY; 64];
        let mut attackers = 0;
        for (from, fresh) in fresh.iter_mut().enumerate() {
            let is_same_piece = changed.0 >> from & 1 == 0;
            let shared =
                if is_same_piece { other.targets[from] - changed } else { Bitboard::EMPTY };
            *fresh = this.targets[from] - shared;
            attackers |= u64::from(fresh.any()) << from;
        }
        for square in Bitboard(attackers) {
            let (attacker, from) = self.see(board, square);
            for square in fresh[square.index()] {
                let (target, to) = self.see(board, square);
                if let Some(input) = numbers.input(attacker, from, target, to) {
                    inputs.push(input);
                }
            }
        }

        let place = |square| {
            let (pawn, square) = self.see(board, square);
            pawn / 8 * 48 + square - 8
        };
        let mut pawns = board.by_kind(Kind::Pawn);
        for square in pawns & changed {
            pawns -= Bitboard::of(square);
            let file = Bitboard::file(square.file());
            for partner in pawns & (file | file.east() | file.west()) {
                let low = place(square).min(place(partner));
                let high = place(square).max(place(partner));
                inputs.push((THREATS + high * (high - 1) / 2 + low) as u16);
            }
        }
    }
}
