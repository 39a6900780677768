//! Attacks on the enemy's men, which the opponent must spend a move on.

use lucena_chess::{Bitboard, Color, Kind, Position, attacks};

use super::{Sheet, pieces::Activity, weights as w};

#[inline(always)]
pub fn made(
    position: &Position,
    us: Color,
    ours: &Activity,
    theirs: &Activity,
    sheet: &mut impl Sheet,
) {
    let board = position.board();
    let men = board.by_color(!us) - board.by_kind(Kind::King);
    let pieces = men - board.by_kind(Kind::Pawn);
    let (majors, queens) = (men & board.straight_sliders(), men & board.by_kind(Kind::Queen));
    let by_minors = ours.by(Kind::Knight) | ours.by(Kind::Bishop);
    let well_guarded = theirs.by(Kind::Pawn) | (theirs.twice - ours.twice);
    let weak = (men & ours.all) - well_guarded;

    sheet.add_each(us, &w::PAWN_ATTACKS_PIECE, pieces & ours.by(Kind::Pawn));
    sheet.add_each(us, &w::MINOR_ATTACKS_MINOR, (pieces - majors) & by_minors);
    sheet.add_each(us, &w::MINOR_ATTACKS_MAJOR, majors & by_minors);
    sheet.add_each(us, &w::ROOK_ATTACKS_QUEEN, queens & ours.by(Kind::Rook));
    sheet.add_each(us, &w::KING_ATTACKS_WEAK_MAN, weak & ours.by(Kind::King));
    sheet.add_each(us, &w::WEAK_PAWN_ATTACKED, weak - pieces);
    sheet.add_each(us, &w::WEAK_PIECE_ATTACKED, weak & pieces);
    sheet.add_each(us, &w::HANGING_MAN, weak - theirs.all);
    sheet.add_each(us, &w::CONTESTED_SQUARE, (ours.all & theirs.all) - well_guarded);

    let stepped = board.pieces(us, Kind::Pawn).forward(us) - board.occupied();
    let jumped = (stepped & Bitboard::rank(2).relative_to(us)).forward(us) - board.occupied();
    let safe = (ours.all | !theirs.all) - theirs.by(Kind::Pawn);
    sheet.add_each(
        us,
        &w::PAWN_PUSH_THREAT,
        pieces & attacks::pawns(us, (stepped | jumped) & safe),
    );
}
