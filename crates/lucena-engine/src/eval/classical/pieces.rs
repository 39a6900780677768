//! Where the pieces stand and where they can go.

use lucena_chess::{Bitboard, Color, Kind, Position, Square, attacks};
use lucena_cpu::Cpu;

use super::{Trace, king, pawns, trace::Weights, weights as w};

const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);
/// The sixteen squares from c3 to f6.
const CENTRE: Bitboard = Bitboard(0x0000_3c3c_3c3c_0000);
/// The fourth rank to the sixth.
const FORWARD_RANKS: Bitboard = Bitboard(0x0000_ffff_ff00_0000);

/// The squares that one side attacks, which the terms about threats and kings go on to use.
pub struct AttackMaps {
    by_kind: [Bitboard; 8],
    pub all: Bitboard,
    pub twice: Bitboard,
    /// How many pieces bear on the enemy king's surroundings.
    pub king_attackers: usize,
    /// How many attacks they make there.
    pub king_attacks: usize,
}

impl AttackMaps {
    #[inline(always)]
    pub fn by(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    fn note(&mut self, kind: Kind, attacked: Bitboard) {
        self.by_kind[kind.index()] |= attacked;
        self.twice |= self.all & attacked;
        self.all |= attacked;
    }
}

/// An index into a table of four files, from the edge inwards, by eight ranks from `side`'s own.
#[inline(always)]
pub fn half_board_index(square: Square, side: Color) -> usize {
    let folded = square.file() ^ (square.file() / 4 * 7);
    usize::from(square.relative_to(side).rank() * 4 + folded % 4)
}

#[inline(always)]
pub fn activity(
    cpu: impl Cpu,
    position: &Position,
    us: Color,
    trace: &mut impl Trace,
) -> AttackMaps {
    let board = position.board();
    let our_pawns = board.pieces(us, Kind::Pawn);
    let mut activity = AttackMaps {
        by_kind: [Bitboard::EMPTY; 8],
        all: Bitboard::EMPTY,
        twice: Bitboard::EMPTY,
        king_attackers: 0,
        king_attacks: 0,
    };
    activity.note(Kind::Pawn, our_pawns.forward(us).east());
    activity.note(Kind::Pawn, our_pawns.forward(us).west());
    activity.note(Kind::King, attacks::king(position.king(us)));

    let stuck_pawns = our_pawns & board.occupied().forward(!us);
    let guarded = attacks::pawns(!us, board.pieces(!us, Kind::Pawn));
    let mut evaluator = PieceEvaluator {
        cpu,
        position,
        us,
        useful: !(stuck_pawns | guarded | board.pieces(us, Kind::King)),
        king_zone: king::zone(position.king(!us)),
        activity,
    };
    evaluator.pieces(Kind::Knight, &w::KNIGHT_SQUARE, &w::KNIGHT_MOBILITY, trace);
    evaluator.pieces(Kind::Bishop, &w::BISHOP_SQUARE, &w::BISHOP_MOBILITY, trace);
    evaluator.pieces(Kind::Rook, &w::ROOK_SQUARE, &w::ROOK_MOBILITY, trace);
    evaluator.pieces(Kind::Queen, &w::QUEEN_SQUARE, &w::QUEEN_MOBILITY, trace);
    placement(position, us, trace);
    evaluator.activity
}

struct PieceEvaluator<'a, C> {
    cpu: C,
    position: &'a Position,
    us: Color,
    /// The squares that count as mobility.
    useful: Bitboard,
    king_zone: Bitboard,
    activity: AttackMaps,
}

impl<C: Cpu> PieceEvaluator<'_, C> {
    #[inline(always)]
    fn pieces(
        &mut self,
        kind: Kind,
        squares: &Weights,
        mobility: &Weights,
        trace: &mut impl Trace,
    ) {
        let board = self.position.board();
        let us = self.us;
        // Pieces in a battery work through each other.
        let transparent = match kind {
            Kind::Bishop => board.pieces(us, Kind::Queen),
            Kind::Rook => board.by_color(us) & board.straight_sliders(),
            _ => Bitboard::EMPTY,
        };
        for from in board.pieces(us, kind) {
            let attacked =
                attacks::of_kind(self.cpu, us, kind, from, board.occupied() - transparent);
            trace.add(us, squares, half_board_index(from, us), 1);
            trace.add(us, mobility, (attacked & self.useful).count() as usize, 1);
            self.activity.note(kind, attacked);
            self.activity.king_attackers += usize::from((attacked & self.king_zone).any());
            self.activity.king_attacks += (attacked & self.king_zone).count() as usize;
        }
    }
}

/// Outposts, open files and other good or bad squares, for all pieces of a kind at once.
#[inline(always)]
fn placement(position: &Position, us: Color, trace: &mut impl Trace) {
    let board = position.board();
    let ours = |kind| board.pieces(us, kind);
    let knights = ours(Kind::Knight);
    let bishops = ours(Kind::Bishop);
    let rooks = ours(Kind::Rook);
    let (our_pawns, their_pawns) = (ours(Kind::Pawn), board.pieces(!us, Kind::Pawn));

    trace.add_each(us, &w::KNIGHT_IN_CENTRE, knights & CENTRE);
    trace.add_each(us, &w::BISHOP_IN_CORNER, bishops & CORNERS);
    trace.add_each(us, &w::QUEEN_IN_CORNER, ours(Kind::Queen) & CORNERS);

    let pawn_attack_span = attacks::pawns(!us, their_pawns | pawns::paths(their_pawns, !us));
    let outposts =
        (FORWARD_RANKS.relative_to(us) & attacks::pawns(us, our_pawns)) - pawn_attack_span;
    trace.add_each(us, &w::KNIGHT_OUTPOST, knights & outposts);
    trace.add_each(us, &w::BISHOP_OUTPOST, bishops & outposts);
    let sheltered = board.by_kind(Kind::Pawn).forward(!us);
    trace.add_each(us, &w::MINOR_BEHIND_PAWN, (knights | bishops) & sheltered);
    for shade in [Bitboard::DARK, !Bitboard::DARK] {
        let obstacles = if (bishops & shade).any() { our_pawns & shade } else { Bitboard::EMPTY };
        trace.add_each(us, &w::PAWN_ON_BISHOP_COLOUR, obstacles);
        trace.add_each(us, &w::FIXED_PAWN_ON_BISHOP_COLOUR, obstacles & their_pawns.forward(!us));
    }

    let unblocked = rooks - pawns::files(our_pawns);
    let opposed = pawns::files(their_pawns);
    trace.add_each(us, &w::ROOK_ON_OPEN_FILE, unblocked - opposed);
    trace.add_each(us, &w::ROOK_ON_HALF_OPEN_FILE, unblocked & opposed);
}
