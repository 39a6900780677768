//! Positions and networks for the tests of several modules.

use lucena_chess::{Board, Color, Move, Piece, Position, Setup, Square};

use crate::eval::neural::{Layout, OUTPUT_BUCKETS, deep, file::assemble};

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
        let next = move |last: &Position| Some(last.play(random_move(last, &mut random)?));
        std::iter::successors(Some(start), next).take(200)
    };
    (0..games).flat_map(game).collect()
}

/// A legal position with these pieces, named as in a FEN, and either side to move.
pub fn random_ending(pieces: &str, random: &mut fastrand::Rng) -> Position {
    loop {
        let mut setup = Setup::new(Board::EMPTY, Color::ALL[random.usize(..2)]);
        for letter in pieces.chars() {
            setup
                .board
                .set(Square::from_index(random.usize(..64)), Piece::from_letter(letter).unwrap());
        }
        if setup.board.occupied().count() as usize == pieces.len()
            && let Ok(position) = setup.try_into()
        {
            return position;
        }
    }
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

/// A network of format 1 with weights drawn at random.
pub fn random_shallow_file() -> Vec<u8> {
    const WIDTH: usize = 64;
    let mut random = fastrand::Rng::with_seed(1);
    let layout = Layout { king_buckets: std::array::from_fn(|at| at as u8 / 16), mirrored: true };
    let mut weights: Vec<u8> =
        (0..layout.inputs() * WIDTH).map(|_| random.i8(-30..=30) as u8).collect();
    weights.extend((0..17 * WIDTH).flat_map(|_| random.i16(-30..=30).to_le_bytes()));
    let mut shape = [WIDTH as u32, 1, 280, 0].map(u32::to_le_bytes).concat();
    shape.extend(9000_i32.to_le_bytes().repeat(OUTPUT_BUCKETS));
    shape.extend(layout.king_buckets);
    assemble(1, shape.try_into().unwrap(), &weights)
}

/// The same in format 2. The weights are of a size that reaches both ends of every clip.
pub fn random_deep_file(width: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(2);
    let rows = (0..deep::INPUTS * width).map(|_| random.i8(-20..=20)).collect();
    let layer = |shape: deep::LayerShape| {
        let size = if shape.weight_bytes == 1 { 127 } else { 700 };
        let neurons = OUTPUT_BUCKETS * shape.outputs;
        let weights = (0..neurons * shape.inputs).map(|_| random.i16(-size..=size)).collect();
        let biases = (0..neurons).map(|_| random.i32(-shape.bias_one..shape.bias_one)).collect();
        deep::Layer { shape, weights, biases }
    };
    let layers = deep::layer_shapes(width).map(layer);
    let king_buckets = std::array::from_fn(|at| (at % 10) as u8);
    deep::Parts { king_buckets, scale: 280, rows, layers }.to_bytes()
}
