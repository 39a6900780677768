//! A line played out on the board.

use lucena_chess::{Color, Game, Move, Position, Square};

use super::board::{PlacedPiece, balance, has_free_material, non_pawns};

/// Further on, a search's line is one possibility among many.
pub const HORIZON: usize = 16;

#[derive(Clone)]
pub struct Variation {
    /// With the past that a repetition could come from.
    start: Game,
    pub moves: Vec<Move>,
    /// One before each move, and one after the last.
    pub positions: Vec<Position>,
}

impl Variation {
    pub fn new(start: &Game, moves: &[Move]) -> Self {
        let mut positions = vec![*start.position()];
        for &mv in moves {
            positions.push(positions[positions.len() - 1].play(mv));
        }
        Self { start: start.clone(), moves: moves.to_vec(), positions }
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// The first moves, or as many as there are.
    pub fn first(&self, plies: usize) -> &[Move] {
        &self.moves[..plies.min(self.len())]
    }

    /// The same up to `ply`, and then other moves.
    pub fn branch(&self, ply: usize, moves: &[Move]) -> Self {
        Self::new(&self.start, &[self.first(ply), moves].concat())
    }

    pub fn game_at(&self, ply: usize) -> Game {
        let mut game = self.start.clone();
        self.first(ply).iter().for_each(|&mv| game.play(mv));
        game
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.len()]
    }

    pub fn san(&self, ply: usize) -> String {
        self.positions[ply].san(self.moves[ply]).to_string()
    }

    pub fn gives_check(&self, ply: usize) -> bool {
        self.positions.get(ply + 1).is_some_and(Position::in_check)
    }

    pub fn is_mate_by(&self, side: Color) -> bool {
        self.end().is_checkmate() && self.end().turn() != side
    }

    /// The piece that the move at `ply` takes.
    pub fn victim(&self, ply: usize) -> Option<PlacedPiece> {
        let mv = self.moves.get(ply).filter(|mv| mv.is_capture())?;
        Some(PlacedPiece::on(&self.positions[ply], mv.capture_square()))
    }

    /// Whether the move at `ply` takes the piece that has just moved.
    pub fn takes_the_last_mover(&self, ply: usize) -> bool {
        ply > 0 && self.victim(ply).is_some_and(|piece| piece.square == self.moves[ply - 1].to())
    }

    /// The ply after the one at `ply` and all the recaptures that follow it.
    pub fn exchange_end(&self, ply: usize) -> usize {
        (ply + 1..self.len()).find(|&ply| !self.takes_the_last_mover(ply)).unwrap_or(self.len())
    }

    /// The plies after which nothing is about to be taken or promoted, and nobody is in check.
    pub fn quiet_plies(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..=self.len().min(HORIZON)).filter(|&ply| {
            let is_calm = match self.moves.get(ply) {
                Some(next) => next.is_quiet() && !self.gives_check(ply),
                None => !has_free_material(self.end()),
            };
            is_calm && !self.positions[ply].in_check()
        })
    }

    /// Where to stop showing the line. Breaking off in the middle of an exchange would mislead.
    pub fn stop_near(&self, plies: usize) -> usize {
        if plies >= self.len() && self.end().legal_moves().is_empty() {
            return self.len();
        }
        let stop = self.quiet_plies().find(|&ply| ply >= plies).or(self.quiet_plies().next_back());
        stop.unwrap_or(plies.min(self.len()))
    }

    /// What `side` gains between two plies, in pawns.
    pub fn gain(&self, side: Color, from: usize, to: usize) -> i32 {
        balance(&self.positions[to], side) - balance(&self.positions[from], side)
    }

    /// The same in knights, bishops, rooks and queens, each counted as one.
    pub fn pieces_gained(&self, side: Color, from: usize, to: usize) -> i32 {
        let lead = |position: &Position| {
            let count =
                |side| (non_pawns(position) & position.board().by_color(side)).count() as i32;
            count(side) - count(!side)
        };
        lead(&self.positions[to]) - lead(&self.positions[from])
    }

    /// The ply at which the piece that is on `square` before ply `start` is taken, wherever it goes.
    pub fn capture_of(&self, mut square: Square, start: usize) -> Option<usize> {
        (start..self.len()).find(|&ply| {
            let mv = self.moves[ply];
            let is_taken = mv.is_capture() && mv.capture_square() == square;
            square = square_after(square, mv);
            is_taken
        })
    }

    /// Where the piece that is on `square` before ply `start` is before ply `end`, if it survives.
    pub fn follow(&self, square: Square, start: usize, end: usize) -> Option<Square> {
        let survives = self.capture_of(square, start).is_none_or(|ply| ply >= end);
        survives.then(|| self.first(end).iter().skip(start).copied().fold(square, square_after))
    }

    /// Where the piece that is on `square` before `ply` stood at the start of the line.
    pub fn origin(&self, square: Square, ply: usize) -> Square {
        let mut starts = self.positions[0].board().occupied().into_iter();
        starts.find(|&start| self.follow(start, 0, ply) == Some(square)).unwrap_or(square)
    }

    /// The piece that moves at `ply`, where it lands.
    pub fn mover(&self, ply: usize) -> PlacedPiece {
        let mv = self.moves[ply];
        PlacedPiece::on(&self.positions[ply + 1], square_after(mv.from(), mv))
    }

    /// Whether the move at `ply` takes a piece that has just made a capture.
    pub fn is_recapture(&self, ply: usize) -> bool {
        self.takes_the_last_mover(ply) && self.moves[ply - 1].is_capture()
    }
}

/// Where the piece on `square` is after a move that does not take it.
fn square_after(square: Square, mv: Move) -> Square {
    match (mv.is_castle(), square) {
        (true, rook) if rook == mv.to() => mv.castling_targets().1,
        (true, king) if king == mv.from() => mv.castling_targets().0,
        (false, mover) if mover == mv.from() => mv.to(),
        _ => square,
    }
}
