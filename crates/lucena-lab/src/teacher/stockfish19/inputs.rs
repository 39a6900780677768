//! How Stockfish 19's network numbers its inputs.

use lucena_chess::{Bitboard, Board, Color, Kind, Piece, Position, Square, attacks};
use lucena_cpu::Cpu;

pub const PLACED: usize = 32 * 11 * 64;
pub const THREATS: usize = 59_808;
pub const PAWN_PAIRS: usize = 96 * 95 / 2;
pub const RELATIONS: usize = THREATS + PAWN_PAIRS;

/// There is an input for each attacker, square, target's square and target. The viewer plays White.
pub struct Threats {
    /// By the [`Piece::index`] of attacker and target: their first input, if they have any.
    firsts: [[Option<u16>; 16]; 16],
    /// By attacker and square: what it attacks on an empty board, and how many squares it attacks
    /// from all the squares before.
    reach: [[(Bitboard, u16); 64]; 16],
}

impl Threats {
    pub fn new() -> Self {
        use Kind::{Bishop, King, Knight, Pawn, Queen, Rook};
        let (mut firsts, mut reach) = ([[None; 16]; 16], [[(Bitboard::EMPTY, 0); 64]; 16]);
        let mut next = 0;
        for (owner, kind) in Color::ALL.into_iter().flat_map(|c| Kind::ALL.map(|kind| (c, kind))) {
            let (attacker, mut lines) = (Piece::new(owner, kind), 0);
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

/// A side sees the board from its own end, reflected so that its king is on the queen's side.
pub struct View {
    side: Color,
    flip: usize,
    king: Square,
}

impl View {
    #[inline(always)]
    pub fn of(position: &Position, side: Color) -> Self {
        let king = position.king(side);
        let flip = (side.index() * 56) ^ (usize::from(king.file() / 4) * 7);
        Self { side, flip, king: Square::from_index(king.index() ^ flip) }
    }

    /// The [`Piece::index`] of what is on `square`, with the viewer as White, and the square.
    #[inline(always)]
    fn see(&self, board: &Board, square: Square) -> (usize, usize) {
        (board.piece_on(square).index() ^ (8 * self.side.index()), square.index() ^ self.flip)
    }

    #[inline(always)]
    pub fn list_placed(&self, board: &Board, inputs: &mut Vec<u16>) {
        let bucket = usize::from((7 - self.king.rank()) * 4 + self.king.file());
        inputs.clear();
        for square in board.occupied() {
            let (piece, square) = self.see(board, square);
            // Both kings share the last plane, and these inputs keep the king on the other wing.
            let plane = (2 * (piece % 8 - 1) + piece / 8).min(10);
            inputs.push(((bucket * 11 + plane) * 64 + (square ^ 7)) as u16);
        }
    }

    #[inline(always)]
    pub fn list_relations(
        &self,
        cpu: impl Cpu,
        threats: &Threats,
        board: &Board,
        inputs: &mut Vec<u16>,
    ) {
        let (occupied, pawns) = (board.occupied(), board.by_kind(Kind::Pawn));
        inputs.clear();
        for kind in [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen] {
            for square in board.by_kind(kind) {
                let (attacker, from) = self.see(board, square);
                let owner = Color::ALL[board.piece_on(square).index() / 8];
                let targets = if kind == Kind::Pawn { occupied - pawns } else { occupied };
                for square in attacks::of_kind(cpu, owner, kind, square, occupied) & targets {
                    let (target, to) = self.see(board, square);
                    inputs.extend(threats.input(attacker, from, target, to));
                }
            }
        }
        let place = |square| {
            let (pawn, square) = self.see(board, square);
            pawn / 8 * 48 + square - 8
        };
        let mut later = pawns;
        for square in pawns {
            later -= Bitboard::of(square);
            let file = Bitboard::file(square.file());
            for other in later & (file | file.east() | file.west()) {
                let (low, high) =
                    (place(square).min(place(other)), place(square).max(place(other)));
                inputs.push((THREATS + high * (high - 1) / 2 + low) as u16);
            }
        }
    }
}
