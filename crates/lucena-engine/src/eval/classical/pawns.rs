//! Pawn structure, space and passed pawns.

use lucena_chess::{Bitboard, Color, Kind, Position, Square, attacks};

use super::{
    Trace,
    pieces::{AttackMaps, half_board_index},
    weights as w,
};

/// The squares that `pawns` of `side` would pass on their way to promotion.
#[inline(always)]
pub fn paths(pawns: Bitboard, side: Color) -> Bitboard {
    let mut ahead = pawns.relative_to(side).0 << 8;
    ahead |= ahead << 8;
    ahead |= ahead << 16;
    Bitboard(ahead | ahead << 32).relative_to(side)
}

/// The files that have any of `pawns`.
#[inline(always)]
pub fn files(pawns: Bitboard) -> Bitboard {
    pawns | paths(pawns, Color::White) | paths(pawns, Color::Black)
}

#[inline(always)]
fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

/// 0 for a pawn at home, up to 5 for one about to promote.
#[inline(always)]
fn advance(pawn: Square, side: Color) -> usize {
    usize::from(pawn.relative_to(side).rank()) - 1
}

/// Returns our passed pawns.
#[inline(always)]
pub fn structure(position: &Position, us: Color, trace: &mut impl Trace) -> Bitboard {
    let board = position.board();
    let (ours, theirs) = (board.pieces(us, Kind::Pawn), board.pieces(!us, Kind::Pawn));
    let controlled = attacks::pawns(us, ours);
    let doubled = ours & paths(ours, !us);
    let isolated = ours - beside(files(ours));
    let can_be_supported = beside(ours | paths(ours, us));
    let backward = (ours - isolated - can_be_supported) & attacks::pawns(!us, theirs).forward(!us);
    let passed = ours - doubled - paths(theirs | beside(theirs), !us);

    trace.add_each(us, &w::ROOK_PAWN, ours & (Bitboard::file(0) | Bitboard::file(7)));
    trace.add_each(us, &w::DOUBLED_PAWN, doubled);
    trace.add_each(us, &w::ISOLATED_PAWN, isolated);
    trace.add_each(us, &w::BACKWARD_PAWN, backward);
    trace.add_each(us, &w::EXPOSED_WEAK_PAWN, (isolated | backward) - paths(theirs, !us));
    trace.add_each(us, &w::PAWN_CONTROL, controlled);
    for pawn in ours {
        trace.add(us, &w::PAWN_ADVANCE, advance(pawn, us), 1);
        trace.add(us, &w::PAWN_SQUARE, half_board_index(pawn, us) - 4, 1);
        trace.add(us, &w::DEFENDED_PAWN, advance(pawn, us), controlled.has(pawn).into());
        trace.add(us, &w::PAWN_PHALANX, advance(pawn, us), ours.east().has(pawn).into());
    }
    for pawn in passed {
        let advance = advance(pawn, us);
        let stop = Square::new(pawn.file(), advance as u8 + 2).relative_to(us);
        let distance = |side| i32::from(position.king(side).distance(stop).min(5)) - 3;
        trace.add(us, &w::PASSED_PAWN, advance, 1);
        trace.add(us, &w::PASSER_FROM_EDGE, 0, pawn.file().min(7 - pawn.file()).into());
        trace.add(us, &w::PASSER_FROM_OUR_KING, advance, distance(us));
        trace.add(us, &w::PASSER_FROM_THEIR_KING, advance, distance(!us));
    }
    passed
}

/// How free our passed pawns are to run.
#[inline(always)]
pub fn passed_pawn_paths(
    position: &Position,
    us: Color,
    passed: Bitboard,
    theirs: &AttackMaps,
    trace: &mut impl Trace,
) {
    let board = position.board();
    let obstacles = board.by_color(!us) | theirs.all;
    let they_have_pieces = (board.by_color(!us) - board.by_kind(Kind::Pawn)).several();
    for pawn in passed & board.by_color(us) {
        let advance = advance(pawn, us);
        let stop = Bitboard::of(pawn).forward(us);
        let path = paths(Bitboard::of(pawn), us);
        trace.add(us, &w::PASSER_BLOCKED, advance, (stop & board.occupied()).any().into());
        trace.add(us, &w::PASSER_SAFE_STEP, advance, (stop & obstacles).is_empty().into());
        trace.add(us, &w::PASSER_CLEAR_PATH, advance, (path & obstacles).is_empty().into());
        if !they_have_pieces {
            let goal = Square::new(pawn.file(), 7).relative_to(us);
            let steps = path.count().min(5) + u32::from(position.turn() != us);
            trace.add_if(
                us,
                &w::PASSER_OUTRUNS_KING,
                u32::from(position.king(!us).distance(goal)) > steps,
            );
        }
    }
}
