//! The pawn breaks and the routes of pieces that recur in the engine's lines.

use lucena_chess::{Color, Kind, Square, attacks};

use super::{
    Idea, IdeaKind,
    lines::{Lines, NEAR_PLIES},
};
use crate::explain::{
    board::{
        PlacedPiece, is_ending, is_guarded_by_a_pawn, is_minor, is_safe, mobility, passed_pawns,
        pieces_on,
    },
    variation::Variation,
    words::name,
};

/// The ideas of `side` that most of the lines share.
pub fn recurring(lines: &Lines, side: Color) -> Vec<Idea> {
    let start = lines.start();
    let own: Vec<PlacedPiece> = pieces_on(start, start.board().by_color(side)).collect();
    let mut ideas: Vec<Idea> =
        own.iter().filter_map(|&piece| pawn_break(lines, piece, side)).collect();
    ideas.extend(own.iter().filter_map(|&piece| pawn_advance(lines, piece, side)));
    ideas.extend(worst_piece(lines, &own, side));
    ideas.extend(own.iter().filter_map(|&piece| route(lines, piece, side)));
    ideas
}

/// The first value that `find` gives for the best line, and for two thirds of all the lines. Fewer
/// than three lines prove nothing, since two are often the same moves in another order.
fn shared<T: PartialEq>(lines: &Lines, find: impl Fn(&Variation) -> Vec<T>) -> Option<T> {
    let mut found = lines.all.iter().map(find);
    let best = found.next()?;
    let others: Vec<Vec<T>> = found.collect();
    let least = (2 * lines.all.len()).div_ceil(3).max(3);
    best.into_iter()
        .find(|value| 1 + others.iter().filter(|values| values.contains(value)).count() >= least)
}

/// The plies at which the piece that starts on `square` moves, until it first captures
/// or is put where it can be won.
fn quiet_moves(line: &Variation, square: Square) -> impl Iterator<Item = usize> {
    let moves = move |&ply: &usize| line.follow(square, 0, ply) == Some(line.moves[ply].from());
    (0..line.len()).filter(moves).take_while(|&ply| {
        let mv = line.moves[ply];
        mv.is_quiet() && !mv.is_castle() && is_safe(&line.positions[ply], mv)
    })
}

fn path(line: &Variation, square: Square) -> Vec<Square> {
    quiet_moves(line, square).map(|ply| line.moves[ply].to()).collect()
}

fn pawn_break(lines: &Lines, pawn: PlacedPiece, side: Color) -> Option<Idea> {
    (pawn.kind == Kind::Pawn).then_some(())?;
    let enemy_pawns = lines.start().board().pieces(!side, Kind::Pawn);
    let (square, target) = shared(lines, |line| {
        let strikes = |ply: usize| {
            let square = line.moves[ply].to();
            let still_there = line.positions[ply].board().pieces(!side, Kind::Pawn) & enemy_pawns;
            Some((square, (attacks::pawn(side, square) & still_there).first()?))
        };
        quiet_moves(line, pawn.square).filter(|&ply| ply < NEAR_PLIES).filter_map(strikes).collect()
    })?;
    let text = format!("The pawn break {square}, against the pawn on {target}.");
    Some(Idea { kind: IdeaKind::PawnBreak, text, arrows: vec![(pawn.square, square)] })
}

/// A passed pawn goes on, or a pawn crosses the middle of the board from far back.
fn pawn_advance(lines: &Lines, pawn: PlacedPiece, side: Color) -> Option<Idea> {
    (pawn.kind == Kind::Pawn).then_some(())?;
    let start = lines.start();
    let is_passed = passed_pawns(start, side).any(|passed| passed == pawn);
    let square = shared(lines, |line| {
        let is_far = |square: &Square| {
            square.relative_to(side).rank() >= 4 && square.distance(pawn.square) >= 2
        };
        path(line, pawn.square)
            .into_iter()
            .rev()
            .filter(|square| is_passed || is_far(square))
            .collect()
    })?;
    let [our_king, their_king] = [side, !side].map(|side| start.king(side).file());
    let is_a_storm = !is_ending(start)
        && square.file().abs_diff(their_king) <= 1
        && our_king.abs_diff(their_king) >= 3;
    let file = square.file_letter();
    let text = match (is_passed, is_a_storm) {
        (true, _) => format!("Push the passed {file}-pawn."),
        (_, true) => format!("Storm the king with the {file}-pawn, to {square}."),
        _ => format!("Gain space with the {file}-pawn, to {square}."),
    };
    Some(Idea { kind: IdeaKind::PawnAdvance, text, arrows: vec![(pawn.square, square)] })
}

/// The minor piece with fewest squares, if the lines agree on a better place for it.
fn worst_piece(lines: &Lines, own: &[PlacedPiece], side: Color) -> Option<Idea> {
    let squares = |piece: &&PlacedPiece| mobility(lines.start(), piece.square);
    let is_at_the_back =
        |piece: &&PlacedPiece| is_minor(piece.kind) && piece.square.relative_to(side).rank() <= 2;
    let piece = own.iter().filter(is_at_the_back).min_by_key(squares)?;
    let now = Some(squares(&piece)).filter(|&now| now <= 3)?;
    let square = shared(lines, |line| {
        let is_better = |&ply: &usize| {
            let square = line.moves[ply].to();
            lines.start().board().piece_on(square).is_none()
                && !is_guarded_by_a_pawn(lines.start(), square, !side)
                && mobility(&line.positions[ply + 1], square) >= now + 2
        };
        quiet_moves(line, piece.square).filter(is_better).map(|ply| line.moves[ply].to()).collect()
    })?;
    let text = format!("Improve the worst piece, {piece}, by taking it to {square}.");
    Some(Idea { kind: IdeaKind::WorstPiece, text, arrows: vec![(piece.square, square)] })
}

fn route(lines: &Lines, piece: PlacedPiece, side: Color) -> Option<Idea> {
    // A bishop or a rook that moves twice has usually been chased, or has changed its mind.
    let travels = piece.kind == Kind::Knight || piece.is_king() && is_ending(lines.start());
    travels.then_some(())?;
    let rank = |square: Square| square.relative_to(side).rank();
    let route = shared(lines, |line| {
        let path = path(line, piece.square);
        // A piece that ends up no further forward is only waiting, or being chased.
        let gets_on = |route: &Vec<Square>| {
            let is_barred = |&stop: &Square| {
                stop == piece.square || is_guarded_by_a_pawn(lines.start(), stop, !side)
            };
            rank(route[route.len() - 1]) > rank(piece.square) && !route.iter().any(is_barred)
        };
        (2..=path.len().min(3))
            .rev()
            .map(|length| path[..length].to_vec())
            .filter(gets_on)
            .collect()
    })?;
    let stops: Vec<Square> = [piece.square].into_iter().chain(route).collect();
    let names: Vec<String> = stops.iter().map(ToString::to_string).collect();
    let text = format!("Bring the {} round, {}.", name(piece.kind), names.join("-"));
    Some(Idea {
        kind: IdeaKind::Route,
        text,
        arrows: stops.windows(2).map(|step| (step[0], step[1])).collect(),
    })
}
