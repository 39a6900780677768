//! Attacks on the enemy's pawns and pieces, which the opponent must spend a move on.

use lucena_chess::{Bitboard, Color, Kind, Position, attacks};

use super::{Trace, pieces::AttackMaps, weights as w};

#[inline(always)]
pub fn attacks_on_pieces(
    position: &Position,
    us: Color,
    ours: &AttackMaps,
    theirs: &AttackMaps,
    trace: &mut impl Trace,
) {
    let board = position.board();
    let targets = board.by_color(!us) - board.by_kind(Kind::King);
    let pieces = targets - board.by_kind(Kind::Pawn);
    let majors = targets & board.straight_sliders();
    let queens = targets & board.by_kind(Kind::Queen);
    let by_minors = ours.by(Kind::Knight) | ours.by(Kind::Bishop);
    let well_guarded = theirs.by(Kind::Pawn) | (theirs.twice - ours.twice);
    let weak = (targets & ours.all) - well_guarded;

    trace.add_each(us, &w::PAWN_ATTACKS_PIECE, pieces & ours.by(Kind::Pawn));
    trace.add_each(us, &w::MINOR_ATTACKS_MINOR, (pieces - majors) & by_minors);
    trace.add_each(us, &w::MINOR_ATTACKS_MAJOR, majors & by_minors);
    trace.add_each(us, &w::ROOK_ATTACKS_QUEEN, queens & ours.by(Kind::Rook));
    trace.add_each(us, &w::KING_ATTACKS_WEAK_PIECE, weak & ours.by(Kind::King));
    trace.add_each(us, &w::WEAK_PAWN_ATTACKED, weak - pieces);
    trace.add_each(us, &w::WEAK_PIECE_ATTACKED, weak & pieces);
    trace.add_each(us, &w::HANGING_PIECE, weak - theirs.all);
    trace.add_each(us, &w::CONTESTED_SQUARE, (ours.all & theirs.all) - well_guarded);

    let stepped = board.pieces(us, Kind::Pawn).forward(us) - board.occupied();
    let jumped = (stepped & Bitboard::rank(2).relative_to(us)).forward(us) - board.occupied();
    let safe = (ours.all | !theirs.all) - theirs.by(Kind::Pawn);
    trace.add_each(
        us,
        &w::PAWN_PUSH_THREAT,
        pieces & attacks::pawns(us, (stepped | jumped) & safe),
    );
}
