//! Positions that may be illegal, and the checks that turn one into a [`Position`].

use crate::{Bitboard, Board, Color, Kind, Position, Square, hash::Hash, position::Checks};

/// The parts of a position, unchecked. Turn it into a [`Position`] with `try_into`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Where the pieces stand.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
    /// The rooks that may castle. Rights that the board contradicts are dropped.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed. Dropped unless a capture there is legal.
    pub en_passant: Option<Square>,
    /// Half-moves since the last capture or pawn move. A position counts up to 65,535.
    pub halfmove_clock: u32,
    /// The number of the move. A position counts from 1 up to 65,535.
    pub fullmove_number: u32,
}

/// Why a [`Setup`] is no position that can be played from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no king, or several.
    #[error("{0} has {1} kings")]
    KingCount(Color, u32),
    /// A pawn stands on the first or the last rank.
    #[error("a pawn stands on {0}, on a back rank")]
    PawnOnBackRank(Square),
    /// A side has more pawns and promoted pieces than eight.
    #[error("{0} has more material than promotions can give")]
    TooMuchMaterial(Color),
    /// The king of the side that has just moved could be taken.
    #[error("{0} is in check but it is not {0}'s move")]
    WaitingSideInCheck(Color),
}

impl Setup {
    /// The first move of a game on `board`, with no rights to castle.
    pub fn new(board: Board, turn: Color) -> Self {
        Self {
            board,
            turn,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    fn check_material(&self, color: Color) -> Result<(), SetupError> {
        let count = |kind| self.board.pieces(color, kind).count();
        if count(Kind::King) != 1 {
            return Err(SetupError::KingCount(color, count(Kind::King)));
        }
        let at_start = [(Kind::Knight, 2), (Kind::Bishop, 2), (Kind::Rook, 2), (Kind::Queen, 1)];
        let promoted: u32 = at_start.iter().map(|&(kind, n)| count(kind).saturating_sub(n)).sum();
        if count(Kind::Pawn) + promoted > 8 {
            return Err(SetupError::TooMuchMaterial(color));
        }
        Ok(())
    }

    /// The rights that have their king and rook on the back rank: at most one on each wing.
    fn usable_castling(&self, color: Color, king: Square) -> Bitboard {
        let home = Bitboard::rank(0).relative_to(color);
        if !home.has(king) {
            return Bitboard::EMPTY;
        }
        let rooks = self.castling_rooks & self.board.pieces(color, Kind::Rook) & home;
        let long = rooks.first().filter(|&rook| rook < king);
        let short = rooks.last().filter(|&rook| rook > king);
        long.into_iter().chain(short).collect()
    }

    /// Whether a pawn can have just passed `square`.
    fn was_passed(&self, square: Square) -> bool {
        let passed = Bitboard::of(square);
        let mover = !self.turn;
        square.relative_to(mover).rank() == 2
            && (passed.forward(mover) & self.board.pieces(mover, Kind::Pawn)).any()
            && ((passed | passed.forward(self.turn)) & self.board.occupied()).is_empty()
    }
}

impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        let Setup { board, turn, .. } = setup;
        setup.check_material(Color::White)?;
        setup.check_material(Color::Black)?;
        let back_ranks = Bitboard::rank(0) | Bitboard::rank(7);
        if let Some(square) = (board.by_kind(Kind::Pawn) & back_ranks).first() {
            return Err(SetupError::PawnOnBackRank(square));
        }
        let mut position = Self {
            board,
            hash: Hash::default(),
            checks: Checks::default(),
            castling: Bitboard::EMPTY,
            en_passant: None,
            turn,
            halfmove_clock: setup.halfmove_clock.try_into().unwrap_or(u16::MAX),
            fullmove_number: setup.fullmove_number.max(1).try_into().unwrap_or(u16::MAX),
        };
        if (board.attackers(position.king(!turn)) & board.by_color(turn)).any() {
            return Err(SetupError::WaitingSideInCheck(!turn));
        }
        for color in Color::ALL {
            position.castling |= setup.usable_castling(color, position.king(color));
        }
        position.checks = Checks::against(&board, turn, position.king(turn));
        position.en_passant = setup.en_passant.filter(|&square| {
            setup.was_passed(square) && position.en_passant_capturers(square).any()
        });
        position.hash = Hash::of(&position);
        Ok(position)
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        Self {
            board: position.board,
            turn: position.turn,
            castling_rooks: position.castling,
            en_passant: position.en_passant,
            halfmove_clock: position.halfmove_clock(),
            fullmove_number: position.fullmove_number(),
        }
    }
}
