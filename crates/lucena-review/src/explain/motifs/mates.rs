//! The named mates, threats of mate, and king hunts.

use lucena_chess::{Bitboard, Kind, Move, Position, attacks};

use super::MATE;
use crate::explain::{
    board::{PlacedPiece, attacked_from, attackers, defenders, exchange},
    branch::Branch,
    fact::{Fact, Motif},
    pattern::Pattern,
    variation::Variation,
};

/// For a line that ends in checkmate.
pub fn mate(line: &Variation) -> Fact {
    let end = line.end();
    let ply = line.len() - 1;
    let pattern = Pattern::Mate { name: name(end), king: end.king(end.turn()) };
    Fact { pattern, moves: line.moves.clone(), ply, stake: MATE }
}

fn name(position: &Position) -> Motif {
    let board = position.board();
    let loser = position.turn();
    let king = position.king(loser);
    let Some(by) = position.checkers().first().map(|square| PlacedPiece::on(position, square))
    else {
        return Motif::Mate;
    };
    let ring = attacks::king(king);
    let own = board.by_color(loser);
    let knights = board.pieces(!loser, Kind::Knight);
    let bishops = board.pieces(!loser, Kind::Bishop);
    let is_adjacent = ring.has(by.square);
    let on_edge = matches!(king.file(), 0 | 7);
    let backing_knight = (defenders(position, by.square) & knights).first();
    let covered_by = |pieces: Bitboard| {
        pieces
            .into_iter()
            .fold(Bitboard::EMPTY, |all, square| all | attacked_from(position, square))
    };

    match by.kind {
        Kind::Knight if (ring - own).is_empty() => Motif::SmotheredMate,
        Kind::Rook | Kind::Queen if is_on_back_rank(position, by) => Motif::BackRankMate,
        Kind::Rook | Kind::Queen if on_edge && by.square.file() == king.file() && !is_adjacent => {
            let flights = ring - Bitboard::file(king.file());
            let is_so =
                (flights & own).count() == 1 && (flights - own - covered_by(knights)).is_empty();
            if is_so && flights.count() == 3 { Motif::AnastasiaMate } else { Motif::Mate }
        }
        Kind::Rook if is_adjacent => match backing_knight {
            Some(knight) if ring.count() == 3 && (attacks::knight(knight) & ring).several() => {
                Motif::ArabianMate
            }
            Some(knight)
                if ring.has(knight)
                    && (defenders(position, knight) & board.by_kind(Kind::Pawn)).any() =>
            {
                Motif::HookMate
            }
            _ => Motif::Mate,
        },
        Kind::Bishop if bishops.several() && (ring - own - covered_by(bishops)).is_empty() => {
            let other = (bishops - Bitboard::of(by.square)).first();
            let side = |file: u8| file.cmp(&king.file());
            match other.filter(|&bishop| (attacked_from(position, bishop) & (ring - own)).any()) {
                Some(other) if side(other.file()) == side(by.square.file()) => {
                    Motif::DoubleBishopMate
                }
                Some(_) => Motif::BodenMate,
                None => Motif::Mate,
            }
        }
        Kind::Queen
            if is_adjacent && ring.count() == 8 && attacks::diagonals(king).has(by.square) =>
        {
            let tail = ring & attacks::knight(by.square);
            if (tail - own).is_empty() { Motif::DovetailMate } else { Motif::Mate }
        }
        _ => Motif::Mate,
    }
}

/// Along the king's first rank, with its own pieces barring the way up.
fn is_on_back_rank(position: &Position, by: PlacedPiece) -> bool {
    let loser = position.turn();
    let king = position.king(position.turn());
    let home = Bitboard::rank(0).relative_to(loser);
    let gaps = attacks::king(king) - home - position.board().by_color(loser);
    let is_from_afar = by.square.distance(king) > 1;
    let is_covered = |gap| attackers(position, gap, !loser).any();
    home.has(king)
        && home.has(by.square)
        && gaps.count() <= u32::from(is_from_afar)
        && gaps.into_iter().all(is_covered)
}

/// The first of the winner's moves before `end` that makes a new threat of mate.
pub fn threat(branch: &Branch, end: usize) -> Option<Fact> {
    let line = &branch.line;
    branch.winner_plies(end.min(branch.first + 5)).find_map(|ply| {
        let (first, moves) = threat_after(&line.positions[ply + 1])?;
        // A threat whose maker is simply taken has cost nothing.
        let is_traded = line.takes_the_last_mover(ply + 1)
            && exchange(&line.positions[ply + 1], line.moves[ply + 1]) > -2;
        let pattern = Pattern::MateThreat { first, moves };
        let proof = line.first(end.max(ply + 2));
        (!is_traded).then(|| Fact { pattern, moves: proof.into(), ply, stake: 3 })
    })
}

/// The mate that the side which has just moved would have after a pass: its first move and length.
pub fn threat_after(position: &Position) -> Option<(Move, usize)> {
    let again = position.pass()?;
    (1..=3).find_map(|moves| Some((by_checks(&again, moves)?, moves)))
}

/// Two checks or more in a row, among the winner's first moves, with its queen on, that make the king move twice.
pub fn king_hunt(branch: &Branch) -> Option<Fact> {
    let line = &branch.line;
    let loser = !branch.winner;
    let ply = branch.winner_plies(branch.first + 3).find(|&ply| line.gives_check(ply))?;
    let last = (ply..ply + 7).step_by(2).take_while(|&ply| line.gives_check(ply)).last()?;
    let end = (last + 2).min(line.len());
    let is_a_flight = |&ply: &usize| {
        line.moves[ply].from() == line.positions[ply].king(loser) && line.moves[ply].is_quiet()
    };
    let flights = (ply + 1..end).step_by(2).filter(is_a_flight).count();
    let [from, to] = [ply, end].map(|ply| line.positions[ply].king(loser));
    let has_queen = line.positions[end].board().pieces(branch.winner, Kind::Queen).any();
    let moves = line.first(line.stop_near(end).clamp(end, end + 2)).into();
    (last > ply && flights > 1 && from != to && has_queen).then_some(Fact {
        pattern: Pattern::KingHunt { from, to },
        moves,
        ply,
        stake: 3,
    })
}

/// The first move of a mate within `moves` that are all checks.
fn by_checks(position: &Position, moves: usize) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| {
        let next = position.play(mv);
        let loses = |reply| moves > 1 && by_checks(&next.play(reply), moves - 1).is_some();
        next.in_check() && next.legal_moves().into_iter().all(loses)
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::{
        super::testing::{branch, line, shown},
        mate, threat,
    };

    fn mated(fen: &str, text: &str) -> String {
        let line = line(fen, text);
        assert!(line.end().is_checkmate(), "{}", line.end());
        shown(&line, [mate(&line)])
    }

    fn threatened(fen: &str, text: &str) -> String {
        let branch = branch(fen, text, 300);
        shown(&branch.line, threat(&branch, 2))
    }

    #[test]
    fn a_mate_is_on_the_back_rank_only_behind_the_kings_own_pieces() {
        expect![[r#"
            . . . . . . k .   1. Re8#
            . . . . . p p p   backRankMate: Re8# is a back-rank mate
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . R . K .
        "#]]
        .assert_eq(&mated("6k1/5ppp/8/8/8/8/8/4R1K1 w", "Re8#"));
        expect![[r#"
            . . . . . . k .   1. Re8#
            . . . . . . . .   mate: Re8# is mate
            . . . . . . K .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . R . . .
        "#]]
        .assert_eq(&mated("6k1/8/6K1/8/8/8/8/4R3 w", "Re8#"));
    }

    #[test]
    fn a_knight_gives_its_name_to_four() {
        expect![[r#"
            . . . . . . r k   1. Nf7#
            . . . . . . p p   smotheredMate: Nf7# is a smothered mate
            . . . . . . . .
            . . . . . . N .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . K .
        "#]]
        .assert_eq(&mated("6rk/6pp/8/6N1/8/8/8/6K1 w", "Nf7#"));
        expect![[r#"
            . . . . . . . .   1. Rh3#
            . . . . N . p k   anastasiaMate: Rh3# is Anastasia's mate
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . R . . .
            . . . . . . . .
            . . . . . . K .
        "#]]
        .assert_eq(&mated("8/4N1pk/8/8/8/4R3/8/6K1 w", "Rh3#"));
        expect![[r#"
            . . . . . . . k   1. Rh7#
            R . . . . . . .   arabianMate: Rh7# is an Arabian mate
            . . . . . N . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . K .
        "#]]
        .assert_eq(&mated("7k/R7/5N2/8/8/8/8/6K1 w", "Rh7#"));
        expect![[r#"
            R . . . . . . .   1. Re8#
            . . . . k p . .   hookMate: Re8# is a hook mate
            . . . . . N . .
            . . . . P . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . K .
        "#]]
        .assert_eq(&mated("R7/4kp2/5N2/4P3/8/8/8/6K1 w", "Re8#"));
    }

    #[test]
    fn two_bishops_cross_or_run_side_by_side() {
        expect![[r#"
            . . k r . . . .   1. Ba6#
            . . . p . . . .   bodenMate: Ba6# is Boden's mate
            . . . . . . . .
            . . . . . . . .
            . . . . . B . .
            . . . . . . . .
            . . . . . . . .
            . . . . . B K .
        "#]]
        .assert_eq(&mated("2kr4/3p4/8/8/5B2/8/8/5BK1 w", "Ba6#"));
        expect![[r#"
            . . . . . . . k   1. Bc3#
            . . . . . . . p   doubleBishopMate: Bc3# is a mate by two bishops
            . . . . . . . .
            . . . B . . . .
            . . . . . . . .
            . . . . . . . .
            . . . B . . . .
            . . . . . . K .
        "#]]
        .assert_eq(&mated("7k/7p/8/3B4/8/8/3B4/6K1 w", "Bc3#"));
    }

    #[test]
    fn a_queen_mates_in_a_dovetail() {
        expect![[r#"
            . . . . . . . .   1. Qf4#
            . . . . . . . .   dovetailMate: Qf4# is a dovetail mate
            . . . . p . . .
            . . . p k . . .
            . . . . . . . .
            . . . . . . K .
            . . . . . . . .
            . . . . . Q . .
        "#]]
        .assert_eq(&mated("8/8/4p3/3pk3/8/6K1/8/5Q2 w", "Qf4#"));
    }

    #[test]
    fn a_threat_is_one_that_a_pass_would_lose_to() {
        expect![[r#"
            . . . . . r k .   1. Qh5 g6
            . . . . . p p p   mateThreat: Qh5 threatens Qxh7#
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . B . . . .
            . . . . . . . .
            . . . Q . . K .
        "#]]
        .assert_eq(&threatened("5rk1/5ppp/8/8/8/3B4/8/3Q2K1 w", "Qh5 g6"));
        expect![[r#"
            . . . . . r k .   1. Qh5 g6
            . . . . . p p p
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . B . . .
            . . . . . . . .
            . . . Q . . K .
        "#]]
        .assert_eq(&threatened("5rk1/5ppp/8/8/8/4B3/8/3Q2K1 w", "Qh5 g6"));
    }
}
