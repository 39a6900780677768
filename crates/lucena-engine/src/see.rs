//! Static exchange evaluation (SEE): who gains when both sides keep capturing on one square.

use lucena_chess::{Bitboard, Kind, Move, Piece, Position, attacks};
use lucena_cpu::Cpu;

/// By [`Piece::kind_index`], in the units of a score.
const PIECE_VALUES: [i32; 8] = [0, 120, 420, 420, 650, 1250, 0, 0];

#[inline(always)]
pub fn piece_value(piece: Piece) -> i32 {
    PIECE_VALUES[piece.kind_index()]
}

/// Whether `mv` gains `threshold` or more, if each side then takes back with its cheapest piece
/// for as long as that pays. Pins are ignored.
#[inline(always)]
pub fn see_at_least(cpu: impl Cpu, position: &Position, mv: Move, threshold: i32) -> bool {
    if mv.is_castle() {
        return threshold <= 0;
    }
    let board = position.board();
    let wide = position.widen(mv);
    let square = mv.to();
    let at_risk = mv.promotion().map_or(piece_value(wide.moved), |kind| PIECE_VALUES[kind.index()]);
    let surplus = piece_value(wide.captured) + (at_risk - piece_value(wide.moved)) - threshold;
    if surplus < 0 || surplus >= at_risk {
        return surplus >= 0;
    }

    // How much the side to capture next may lose and still win the exchange.
    let mut slack = at_risk - surplus - 1;
    let mut side = !position.turn();
    let mut occupied =
        board.occupied() - Bitboard::of(mv.from()) - Bitboard::of(mv.capture_square());
    let mut attackers = board.attackers_with(cpu, square, occupied) & occupied;
    loop {
        let ours = attackers & board.by_color(side);
        let Some((kind, from)) = cheapest(position, ours) else {
            return side != position.turn();
        };
        if kind == Kind::King && attackers != ours {
            return side != position.turn();
        }
        if slack >= PIECE_VALUES[kind.index()] {
            return side == position.turn();
        }
        slack = PIECE_VALUES[kind.index()] - slack - 1;
        side = !side;
        occupied -= from;
        // A slider may have stood behind the piece that has just left.
        attackers |= attacks::bishop(cpu, square, occupied) & board.diagonal_sliders()
            | attacks::rook(cpu, square, occupied) & board.straight_sliders();
        attackers &= occupied;
    }
}

#[inline(always)]
fn cheapest(position: &Position, pieces: Bitboard) -> Option<(Kind, Bitboard)> {
    if pieces.is_empty() {
        return None;
    }
    let mut present = 0_u32;
    for (place, kind) in Kind::ALL.into_iter().enumerate() {
        present |= u32::from((pieces & position.board().by_kind(kind)).any()) << place;
    }
    let kind = *Kind::ALL.get(present.trailing_zeros() as usize)?;
    Some((kind, Bitboard::of((pieces & position.board().by_kind(kind)).first()?)))
}

#[cfg(test)]
mod tests {
    use lucena_cpu::Portable;

    use super::*;

    #[test]
    fn exchanges_come_to_their_exact_value() {
        let [_, pawn, knight, _, rook, queen, ..] = PIECE_VALUES;
        for (fen, san, value) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", pawn),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", pawn - rook),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", pawn),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", pawn - rook),
            ("8/8/4k3/3p4/8/2N5/8/3RK3 w", "Nxd5", pawn),
            ("8/8/4k3/3p4/8/2N5/8/4K3 w", "Nxd5+", pawn - knight),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w", "Nd5", -knight),
            ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", pawn),
            ("7r/1P2k3/8/8/8/8/8/4K3 w", "b8=Q", -pawn),
            ("8/1P2k3/8/8/8/8/8/4K3 w", "b8=Q", queen - pawn),
        ] {
            let position: Position = fen.parse().unwrap();
            let mv = position.parse_san(san).unwrap();
            assert!(see_at_least(Portable, &position, mv, value), "{san} in {fen}");
            assert!(!see_at_least(Portable, &position, mv, value + 1), "{san} in {fen}");
        }
    }
}
