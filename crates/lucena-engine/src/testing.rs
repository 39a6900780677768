//! Positions for the tests of several modules.

use lucena_chess::{Board, Color, Move, Piece, Position, Setup};

/// A start of double Chess960.
pub fn random_start(random: &mut fastrand::Rng) -> Position {
    Position::chess960(random.u32(..960), random.u32(..960)).unwrap()
}

/// Any legal move, with a liking for castling, en passant and promotions.
pub fn random_move(position: &Position, random: &mut fastrand::Rng) -> Option<Move> {
    let moves = position.legal_moves();
    let is_rare = |mv: &&Move| mv.is_castle() || mv.is_en_passant() || mv.promotion().is_some();
    let rare = random.choice(moves.iter().filter(is_rare).collect::<Vec<_>>());
    rare.filter(|_| random.bool()).or(random.choice(moves.iter())).copied()
}

/// The positions of some random games.
pub fn random_positions(games: u64) -> Vec<Position> {
    let game = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let start = random_start(&mut random);
        let next = move |it: &Position| Some(it.play(random_move(it, &mut random)?));
        std::iter::successors(Some(start), next).take(200)
    };
    (0..games).flat_map(game).collect()
}

/// The same position with the sides exchanged.
pub fn with_colours_swapped(position: &Position) -> Position {
    let mut setup = Setup::new(Board::EMPTY, !position.turn());
    for square in position.board().occupied() {
        let piece = position.board().piece_on(square);
        let other = Piece::new(!piece.color().unwrap(), piece.kind().unwrap());
        setup.board.set(square.relative_to(Color::Black), other);
    }
    setup.castling_rooks = position.castling_rooks().relative_to(Color::Black);
    setup.en_passant = position.en_passant().map(|square| square.relative_to(Color::Black));
    setup.try_into().unwrap()
}
