//! Facts about one board, and the words for its men.

use lucena_chess::{Bitboard, Kind, Move, Position, Square, attacks};

/// In pawns, as players count. The king outranks all.
pub fn worth(kind: Kind) -> i32 {
    [1, 3, 3, 5, 9, 100][kind.index() - 1]
}

pub fn name(kind: Kind) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][kind.index() - 1]
}

/// Zero for an empty square.
pub fn worth_on(position: &Position, square: Square) -> i32 {
    position.board().piece_on(square).kind().map_or(0, worth)
}

/// "the king", or "the knight on e5".
pub fn man_on(position: &Position, square: Square) -> String {
    match position.board().piece_on(square).kind() {
        Some(Kind::King) => "the king".into(),
        Some(kind) => format!("the {} on {square}", name(kind)),
        None => square.to_string(),
    }
}

/// The squares that the man on `square` attacks.
pub fn attacked_from(position: &Position, square: Square) -> Bitboard {
    attacks::of(position.board().piece_on(square), square, position.board().occupied())
}

/// The men of its own side that bear on the man on `square`, whether or not they are free to move.
pub fn defenders(position: &Position, square: Square) -> Bitboard {
    let board = position.board();
    board
        .piece_on(square)
        .color()
        .map_or(Bitboard::EMPTY, |side| board.attackers(square) & board.by_color(side))
}

/// What a capture gains in pawns, if both sides go on taking on its square while that pays.
/// Only legal moves count, so pins do.
pub fn exchange(position: &Position, mv: Move) -> i32 {
    let next = position.play(mv);
    let recaptures = next.legal_moves();
    let recaptures = recaptures.iter().filter(|reply| reply.is_capture() && reply.to() == mv.to());
    let cheapest = recaptures.min_by_key(|reply| worth_on(&next, reply.from()));
    let taken = position.widen(mv).captured.kind().map_or(0, worth);
    taken - cheapest.map_or(0, |&reply| exchange(&next, reply).max(0))
}

/// Whether the side to move can win material on the spot, or promote and keep the queen.
pub fn has_free_material(position: &Position) -> bool {
    let pays = |mv: Move| {
        !mv.is_quiet() && exchange(position, mv) + i32::from(mv.promotion().is_some()) > 0
    };
    position.legal_moves().into_iter().any(pays)
}

/// Whether this checkmate is given along the king's first rank, with its own men barring the way up.
pub fn is_back_rank_mate(position: &Position) -> bool {
    let (loser, king) = (position.turn(), position.king(position.turn()));
    let home = Bitboard::rank(0).relative_to(loser);
    let ahead = attacks::king(king) - home;
    let blocked = ahead & position.board().by_color(loser);
    let checks_from_afar = |checker: Square| home.has(checker) && checker.distance(king) > 1;
    home.has(king)
        && position.checkers().into_iter().any(checks_from_afar)
        && blocked.count() + 1 >= ahead.count()
}
