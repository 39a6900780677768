//! Where the king stands, what shelters it and what attacks it.

use lucena_chess::{Bitboard, Color, Kind, Position, Square, attacks};
use lucena_cpu::Cpu;

use super::{
    Trace,
    pieces::{AttackMaps, half_board_index},
    weights as w,
};

/// Nine squares about the king, shifted off the edge so that a corner is no smaller a target.
#[inline(always)]
pub fn zone(king: Square) -> Bitboard {
    let centre = Square::new(king.file().clamp(1, 6), king.rank().clamp(1, 6));
    attacks::king(centre) | Bitboard::of(centre)
}

#[inline(always)]
pub fn shelter(position: &Position, us: Color, trace: &mut impl Trace) {
    let board = position.board();
    let king = position.king(us).relative_to(us);
    trace.add(us, &w::KING_WALK, king.rank().into(), 1);
    trace.add(us, &w::KING_SQUARE, half_board_index(position.king(us), us), 1);

    let not_behind = Bitboard(u64::MAX << (8 * king.rank()));
    let pawns = |side| board.pieces(side, Kind::Pawn).relative_to(us) & not_behind;
    let centre = king.file().clamp(1, 6);
    for file in [centre - 1, centre, centre + 1] {
        let nearest_rank =
            |side| (pawns(side) & Bitboard::file(file)).first().map_or(0, Square::rank);
        let shield = usize::from(nearest_rank(us));
        let storm = usize::from(nearest_rank(!us));
        let row = usize::from(file.min(7 - file)) * 7;
        trace.add(us, &w::PAWN_SHIELD, row + shield, 1);
        if shield != 0 && storm == shield + 1 {
            trace.add(us, &w::BLOCKED_PAWN_STORM, storm, 1);
        } else {
            trace.add(us, &w::PAWN_STORM, row + storm, 1);
        }
    }
}

/// The attack on our king. Every table has a half for attacks without a queen, then one with.
#[inline(always)]
pub fn danger(
    cpu: impl Cpu,
    position: &Position,
    us: Color,
    ours: &AttackMaps,
    theirs: &AttackMaps,
    trace: &mut impl Trace,
) {
    let board = position.board();
    let king = position.king(us);
    let queen = usize::from(board.pieces(!us, Kind::Queen).any());
    let held_by_king_or_queen = (ours.by(Kind::King) | ours.by(Kind::Queen)) - ours.twice;
    let weak = theirs.all & (held_by_king_or_queen | !ours.all);
    let weak_squares = (weak & zone(king)).count() as usize;
    for (table, count) in [
        (&w::KING_ATTACKERS, theirs.king_attackers),
        (&w::KING_ZONE_ATTACKS, theirs.king_attacks),
        (&w::WEAK_KING_SQUARES, weak_squares),
    ] {
        // Zero attacks must score zero. Otherwise tuning would move a part of the queen's value
        // here.
        let half = table.values.len() / 2;
        trace.add(us, table, queen * half + count.min(half - 1), (count > 0).into());
    }

    let safe = (!ours.all | weak & theirs.twice) - board.by_color(!us);
    let diagonal = attacks::bishop(cpu, king, board.occupied());
    let straight = attacks::rook(cpu, king, board.occupied());
    let mut all_checks = Bitboard::EMPTY;
    for (kind, lines) in [
        (Kind::Knight, attacks::knight(king)),
        (Kind::Bishop, diagonal),
        (Kind::Rook, straight),
        (Kind::Queen, diagonal | straight),
    ] {
        let checks = lines & theirs.by(kind);
        let index = queen * 4 + kind.index() - Kind::Knight.index();
        trace.add(us, &w::SAFE_CHECK, index, (checks & safe).count().min(2) as i32);
        all_checks |= checks;
    }
    trace.add(us, &w::RISKY_CHECK, queen, (all_checks - safe - board.by_color(!us)).count() as i32);
    trace.add(
        us,
        &w::OPEN_LINES_TO_KING,
        queen,
        ((diagonal | straight) - board.by_color(us)).count() as i32,
    );
    trace.add_each(us, &w::CASTLING_RIGHT, position.castling_rooks() & board.by_color(us));
}
