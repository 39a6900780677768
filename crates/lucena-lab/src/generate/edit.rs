//! Small changes to a position, which cost far less than another game.
//!
//! The positions of one game share their material, pawns and kings, and a network learns those by
//! heart. After a few edits each has its own, while its pieces still stand where a player put them.

use fastrand::Rng;
use lucena_chess::{Bitboard, Board, Color, Kind, Piece, Position, Setup, Square, attacks};

/// `position` after one edit, if that leaves a legal position.
pub fn edited(position: &Position, random: &mut Rng) -> Option<Position> {
    let mut setup = Setup::new(*position.board(), position.turn());
    (setup.castling_rooks, setup.halfmove_clock) =
        (position.castling_rooks(), position.halfmove_clock());
    let mut editor =
        Editor { board: &mut setup.board, side: Color::ALL[random.usize(..2)], random };
    match editor.random.u8(..20) {
        0..=3 => editor.trade(),
        4..=10 => editor.shift_pawn(),
        11..=13 => editor.shift_piece(editor.board.by_kind(Kind::King)),
        14..=17 => editor.shift_piece(!editor.board.by_kind(Kind::Pawn)),
        18 => editor.turn_minor_piece(),
        _ => editor.take(editor.side, editor.board.by_kind(Kind::Pawn)).map(drop),
    }?;
    setup.try_into().ok()
}

struct Editor<'a> {
    board: &'a mut Board,
    side: Color,
    random: &'a mut Rng,
}

impl Editor<'_> {
    fn any(&mut self, squares: Bitboard) -> Option<Square> {
        squares.into_iter().nth(self.random.usize(..squares.count().max(1) as usize))
    }

    fn take(&mut self, side: Color, among: Bitboard) -> Option<(Piece, Square)> {
        let square = self.any(among & self.board.by_color(side))?;
        let piece = self.board.piece_on(square);
        self.board.set(square, Piece::NONE);
        Some((piece, square))
    }

    fn put(&mut self, piece: Piece, among: Bitboard) -> Option<()> {
        let square = self.any(among - self.board.occupied())?;
        self.board.set(square, piece);
        Some(())
    }

    fn minor_pieces(&self) -> Bitboard {
        self.board.by_kind(Kind::Knight) | self.board.by_kind(Kind::Bishop)
    }

    /// Takes a piece of the same worth from each side.
    fn trade(&mut self) -> Option<()> {
        let equals = match self.take(self.side, !self.board.by_kind(Kind::King))?.0.kind()? {
            Kind::Knight | Kind::Bishop => self.minor_pieces(),
            kind => self.board.by_kind(kind),
        };
        self.take(!self.side, equals).map(drop)
    }

    /// Forwards or back, and now and then to the next file.
    fn shift_pawn(&mut self) -> Option<()> {
        let (pawn, from) = self.take(self.side, self.board.by_kind(Kind::Pawn))?;
        let files =
            if self.random.u8(..4) == 0 { Bitboard(u64::MAX) } else { Bitboard::file(from.file()) };
        self.put(pawn, attacks::king(from) & files)
    }

    fn shift_piece(&mut self, among: Bitboard) -> Option<()> {
        let (piece, from) = self.take(self.side, among)?;
        let guarded = attacks::pawns(!self.side, self.board.pieces(!self.side, Kind::Pawn));
        self.put(piece, attacks::of(piece, from, self.board.occupied()) - guarded)
    }

    /// A knight becomes a bishop, or a bishop a knight.
    fn turn_minor_piece(&mut self) -> Option<()> {
        let (piece, square) = self.take(self.side, self.minor_pieces())?;
        let other = if piece.is(Kind::Knight) { Kind::Bishop } else { Kind::Knight };
        self.put(Piece::new(self.side, other), Bitboard::of(square))
    }
}
