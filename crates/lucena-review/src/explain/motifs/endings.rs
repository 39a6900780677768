//! The rules of endings. Each is named only if it holds in one line and not in the other.

use lucena_chess::{Bitboard, Color, Kind, Position, Square};

use crate::explain::{
    board::{PlacedPiece, ahead, attacked_from, is_ending, non_pawns, passed_pawns},
    branch::Branch,
    fact::Fact,
    pattern::{EndingKind, Outlook, Pattern},
    variation::Variation,
};

/// What the branch's winner gets by a rule of pawn or rook endings, and would not get in `other`.
pub fn technique(branch: &Branch, other: &Variation) -> Option<Fact> {
    let line = &branch.line;
    let winner = branch.winner;
    let (pattern, ply) = outside_square(line, other, winner)
        .or_else(|| key_square(line, other, winner))
        .or_else(|| opposition(branch, other))
        .or_else(|| rook_behind(branch, other))?;
    Some(Fact { pattern, moves: line.first(ply + 1).into(), ply, stake: 3 })
}

/// The ply at which the pawn on `square` promotes.
fn promotion_of(line: &Variation, mut square: Square, start: usize) -> Option<usize> {
    (start..line.len()).find(|&ply| {
        let mv = line.moves[ply];
        let is_the_pawn = mv.from() == square;
        square = if is_the_pawn { mv.to() } else { square };
        is_the_pawn && mv.promotion().is_some()
    })
}

/// A pawn that the enemy king cannot catch, when it has no piece to help.
fn runaway(position: &Position, side: Color) -> Option<PlacedPiece> {
    let board = position.board();
    let king = position.king(!side);
    let is_out_of_reach = |pawn: &PlacedPiece| {
        let goal = Square::new(pawn.square.file(), 7).relative_to(side);
        let steps = pawn.square.distance(goal).min(5);
        (ahead(pawn.square, side) & board.occupied()).is_empty()
            && king.distance(goal) > steps + u8::from(position.turn() != side)
    };
    let is_alone = (non_pawns(position) & board.by_color(!side)).is_empty();
    passed_pawns(position, side).find(is_out_of_reach).filter(|_| is_alone)
}

fn outside_square(line: &Variation, other: &Variation, winner: Color) -> Option<(Pattern, usize)> {
    let early = |line: &Variation| 1..=line.len().min(4);
    if early(other).any(|ply| runaway(&other.positions[ply], winner).is_some()) {
        return None;
    }
    early(line).find_map(|ply| {
        let position = &line.positions[ply];
        let pawn = runaway(position, winner)?;
        promotion_of(line, pawn.square, ply)?;
        Some((Pattern::OutsideSquare { king: position.king(!winner), pawn }, ply - 1))
    })
}

/// With one pawn on the board: that pawn, if its king stands where it wins whoever is to move.
fn on_key_square(position: &Position, side: Color) -> Option<PlacedPiece> {
    let board = position.board();
    let square =
        board.pieces(side, Kind::Pawn).first().filter(|_| board.occupied().count() == 3)?;
    let pawn = square.relative_to(side);
    let king = position.king(side).relative_to(side);
    let is_key = match (pawn.file(), pawn.rank()) {
        (0 | 7, _) => king.file().abs_diff(pawn.file()) == 1 && king.rank() >= 6,
        (file, rank) => {
            let ranks = if rank >= 4 { rank + 1..=rank + 2 } else { rank + 2..=rank + 2 };
            king.file().abs_diff(file) <= 1 && ranks.contains(&king.rank())
        }
    };
    is_key.then_some(PlacedPiece { kind: Kind::Pawn, square })
}

fn key_square(line: &Variation, other: &Variation, winner: Color) -> Option<(Pattern, usize)> {
    let reached = |line: &Variation| {
        let at = |ply: usize| Some((ply, on_key_square(&line.positions[ply], winner)?));
        (0..=line.len().min(8)).find_map(at)
    };
    let (ply, pawn) = reached(line).filter(|&(ply, _)| ply > 0 && reached(other).is_none())?;
    let king = line.positions[ply].king(winner);
    (line.moves[ply - 1].to() == king).then_some((Pattern::KeySquare { king, pawn }, ply - 1))
}

fn opposition(branch: &Branch, other: &Variation) -> Option<(Pattern, usize)> {
    let winner = branch.winner;
    let takes_it = |line: &Variation, ply: usize| {
        let position = line.positions.get(ply + 1)?;
        let kings @ [ours, theirs] = [position.king(winner), position.king(!winner)];
        let are_facing = ours.distance(theirs) == 2
            && (ours.file() == theirs.file() || ours.rank() == theirs.rank());
        // It is worth something only if the other king then has to give way.
        let gives_way = line.moves.get(ply + 1).is_some_and(|mv| mv.from() == theirs);
        (non_pawns(position).is_empty() && line.moves[ply].to() == ours && are_facing && gives_way)
            .then_some(kings)
    };
    let ply = branch.first;
    let kings = takes_it(&branch.line, ply).filter(|_| takes_it(other, ply).is_none())?;
    Some((Pattern::Opposition { kings }, ply))
}

fn rook_behind(branch: &Branch, other: &Variation) -> Option<(Pattern, usize)> {
    let line = &branch.line;
    let winner = branch.winner;
    let ply = branch.first;
    let placed = |position: &Position| {
        let rook = position.board().pieces(winner, Kind::Rook).first()?;
        let is_ahead = |side: Color, pawn: &PlacedPiece| {
            ahead(rook, side).has(pawn.square)
                && attacked_from(position, rook).has(pawn.square)
                && pawn.square.relative_to(side).rank() >= 3
        };
        let of = |side| passed_pawns(position, side).find(|pawn| is_ahead(side, pawn));
        let pawn = Color::ALL.into_iter().find_map(of)?;
        (ending_kind(position) == Some(EndingKind::Rooks)).then_some((rook, pawn))
    };
    let (rook, pawn) = placed(line.positions.get(ply + 1)?)?;
    let is_new = placed(&line.positions[ply]).is_none() && line.moves[ply].to() == rook;
    let is_so_anyway = other.positions.iter().take(4).any(|position| placed(position).is_some());
    (is_new && !is_so_anyway).then_some((Pattern::RookBehind { rook, pawn }, ply))
}

fn ending_kind(position: &Position) -> Option<EndingKind> {
    let board = position.board();
    let all = non_pawns(position);
    let one_each = Color::ALL.into_iter().all(|side| (all & board.by_color(side)).count() == 1);
    let bishops = board.by_kind(Kind::Bishop);
    let knights = board.by_kind(Kind::Knight);
    Some(match () {
        () if all.is_empty() => EndingKind::Pawns,
        () if !one_each => return None,
        () if all == bishops && (all & Bitboard::DARK).count() == 1 => EndingKind::OppositeBishops,
        () if all == bishops | knights => EndingKind::MinorPieces,
        () if all == board.by_kind(Kind::Rook) => EndingKind::Rooks,
        () if all == board.by_kind(Kind::Queen) => EndingKind::Queens,
        () => return None,
    })
}

/// An even trade, in the first moves, that leads to a simple ending which `other` stays out of.
/// `result` is how that ending stands for the side that moves first.
pub fn simplification(line: &Variation, other: &Variation, result: Outlook) -> Option<Fact> {
    let start = &line.positions[0];
    let is_simpler = |&ply: &usize| {
        ending_kind(&line.positions[ply]).is_some_and(|kind| Some(kind) != ending_kind(start))
    };
    let end = line.quiet_plies().take(2).find(is_simpler)?;
    let position = &line.positions[end];
    let otherwise = &other.positions[other.stop_near(end)];
    let into = ending_kind(position)?;
    let is_even = line.gain(start.turn(), 0, end).abs() <= 1;
    let is_traded = non_pawns(position).count() + 2 <= non_pawns(start).count();
    let pattern = Pattern::Simplification { into, result };
    (end <= 8
        && is_even
        && is_traded
        && is_ending(position)
        && ending_kind(otherwise) != Some(into))
    .then(|| Fact { pattern, moves: line.first(end).into(), ply: end - 1, stake: 3 })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::{
        super::testing::{branch, line, shown},
        Outlook, simplification, technique,
    };

    fn ruled(fen: &str, text: &str, other: &str) -> String {
        let branch = branch(fen, text, 400);
        shown(&branch.line, technique(&branch, &line(fen, other)))
    }

    fn traded(text: &str, other: &str) -> String {
        let fen = "8/p2rk1pp/8/8/8/8/6PP/3R2K1 w";
        let trade = line(fen, text);
        shown(&trade, simplification(&trade, &line(fen, other), Outlook::Lost))
    }

    #[test]
    fn a_pawn_runs_when_the_king_is_outside_its_square() {
        expect![[r#"
            . . . . . . . .   1. a4 Kf6 2. a5 Ke6 3. a6 Kd6 4. a7 Kc7 5. a8=Q
            . . . . . . . .   squareOfThePawn: a4 leaves Black's king outside the square of the pawn on a4
            . . . . . . . .
            . . . . . . k .
            . . . . . . . .
            P . . . . . . .
            . . . . . . . .
            K . . . . . . .
        "#]].assert_eq(&ruled(
            "8/8/8/6k1/8/P7/8/K7 w",
            "a4 Kf6 a5 Ke6 a6 Kd6 a7 Kc7 a8=Q",
            "Kb2 Kf6",
        ));
        expect![[r#"
            . . . . . . . .   1. a4 Kd6 2. a5 Kc6
            . . . . . . . .
            . . . . . . . .
            . . . . k . . .
            . . . . . . . .
            P . . . . . . .
            . . . . . . . .
            K . . . . . . .
        "#]]
        .assert_eq(&ruled("8/8/8/4k3/8/P7/8/K7 w", "a4 Kd6 a5 Kc6", "Kb2 Kd6"));
    }

    #[test]
    fn the_king_goes_for_a_key_square_or_the_opposition() {
        expect![[r#"
            . . . . k . . .   1. Ke4 Ke7
            . . . . . . . .   keySquare: Ke4 reaches a key square of the pawn on e2
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . K . . . .
            . . . . P . . .
            . . . . . . . .
        "#]]
        .assert_eq(&ruled("4k3/8/8/8/8/3K4/4P3/8 w", "Ke4 Ke7", "e4 Ke7"));
        expect![[r#"
            . . . . . . . .   1. Ke5 Kd7 2. Kd5
            . . . . k . . .   opposition: Ke5 takes the opposition
            p . . . . . . .
            P . . . . . . .
            . . . K . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
        "#]]
        .assert_eq(&ruled("8/4k3/p7/P7/3K4/8/8/8 w", "Ke5 Kd7 Kd5", "Ke4 Ke6"));
    }

    #[test]
    fn a_rook_belongs_behind_a_passed_pawn() {
        expect![[r#"
            . . r . . . k .   1. Ra1 Ra8
            . . . . . . p p   rookBehindPawn: Ra1 puts the rook behind the passed pawn on a5
            . . . . . . . .
            P . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . P P
            . . . R . . K .
        "#]]
        .assert_eq(&ruled("2r3k1/6pp/8/P7/8/8/6PP/3R2K1 w", "Ra1 Ra8", "Rd6 Ra8"));
    }

    #[test]
    fn a_trade_is_blamed_only_if_the_other_line_avoids_it() {
        expect![[r#"
            . . . . . . . .   1. Rxd7+ Kxd7 2. Kf2
            p . . r k . p p   simplification: Kxd7 leads to a pawn ending that is lost
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . P P
            . . . R . . K .
        "#]]
        .assert_eq(&traded("Rxd7+ Kxd7 Kf2", "Ra1 Rd2"));
    }
}
