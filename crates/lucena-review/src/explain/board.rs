//! Facts about one board.

use lucena_chess::{Bitboard, Color, Kind, Move, Piece, Position, Setup, Square, attacks};

/// A piece or a pawn where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedPiece {
    pub kind: Kind,
    pub square: Square,
}

impl PlacedPiece {
    /// # Panics
    /// If the square is empty.
    pub fn on(position: &Position, square: Square) -> Self {
        Self { kind: position.board().piece_on(square).kind().expect("a piece is there"), square }
    }

    pub fn value(self) -> i32 {
        value(self.kind)
    }

    pub fn is_king(self) -> bool {
        self.kind == Kind::King
    }
}

/// In pawns, as players count. The king outranks all.
pub fn value(kind: Kind) -> i32 {
    [1, 3, 3, 5, 9, 100][kind.index() - 1]
}

pub fn pieces_on(position: &Position, squares: Bitboard) -> impl Iterator<Item = PlacedPiece> {
    squares.into_iter().map(|square| PlacedPiece::on(position, square))
}

/// How many pawns' worth `side` is ahead.
pub fn balance(position: &Position, side: Color) -> i32 {
    let total = |side| {
        pieces_on(position, position.board().by_color(side)).map(PlacedPiece::value).sum::<i32>()
    };
    total(side) - total(!side)
}

/// The knights, bishops, rooks and queens of both sides.
pub fn non_pawns(position: &Position) -> Bitboard {
    let board = position.board();
    board.occupied() - board.by_kind(Kind::Pawn) - board.by_kind(Kind::King)
}

/// Whether the kings can come out: no side has pieces worth more than two rooks and a knight.
pub fn is_ending(position: &Position) -> bool {
    let force = |side| pieces_on(position, non_pawns(position) & position.board().by_color(side));
    Color::ALL.into_iter().all(|side| force(side).map(PlacedPiece::value).sum::<i32>() <= 13)
}

/// A part of a game. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The first twelve moves.
    Opening,
    /// What lies between the other two.
    Middlegame,
    /// Neither side has pieces worth more than two rooks and a knight.
    Endgame,
}

impl Phase {
    /// The phase that a position belongs to.
    pub fn of(position: &Position) -> Self {
        match position.fullmove_number() {
            _ if is_ending(position) => Self::Endgame,
            ..=12 => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

impl std::fmt::Display for Phase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["opening", "middlegame", "endgame"][*self as usize])
    }
}

/// The squares that the piece on `square` attacks.
pub fn attacked_from(position: &Position, square: Square) -> Bitboard {
    attacks::of(position.board().piece_on(square), square, position.board().occupied())
}

/// The pieces of `side` that attack `square`, whether or not they are free to move.
pub fn attackers(position: &Position, square: Square, side: Color) -> Bitboard {
    position.board().attackers(square) & position.board().by_color(side)
}

/// The pieces of its own side that guard the piece on `square`.
pub fn defenders(position: &Position, square: Square) -> Bitboard {
    let side = position.board().piece_on(square).color();
    side.map_or(Bitboard::EMPTY, |side| attackers(position, square, side))
}

/// The piece that `by` would hit next if the one on `front` were gone, if it is of that one's side.
pub fn behind(position: &Position, by: Square, front: Square) -> Option<PlacedPiece> {
    let board = position.board();
    let through = attacks::of(board.piece_on(by), by, board.occupied() - Bitboard::of(front));
    let friends = board.by_color(board.piece_on(front).color()?);
    ((through & friends) - attacked_from(position, by))
        .first()
        .map(|square| PlacedPiece::on(position, square))
}

/// The enemy that pins `front` to something worth more than either, and that something.
pub fn pin_on(position: &Position, front: PlacedPiece) -> Option<(PlacedPiece, PlacedPiece)> {
    let enemy = !position.board().piece_on(front.square).color()?;
    let pins = pieces_on(position, attackers(position, front.square, enemy)).filter_map(|by| {
        let back = behind(position, by.square, front.square)?;
        let is_at_risk = back.value() > by.value() || defenders(position, back.square).is_empty();
        (back.value() > front.value() && is_at_risk).then_some((by, back))
    });
    pins.max_by_key(|(_, back)| back.value())
}

/// What a move gains in pawns, if both sides go on taking on its square while that pays.
/// Only legal moves count, so pins do.
pub fn exchange(position: &Position, mv: Move) -> i32 {
    let next = position.play(mv);
    let taken = position.widen(mv).captured.kind().filter(|_| mv.is_capture()).map_or(0, value);
    let promoted = mv.promotion().map_or(0, |kind| value(kind) - 1);
    let reply = cheapest_capture(&next, mv.to());
    taken + promoted - reply.map_or(0, |reply| exchange(&next, reply).max(0))
}

pub fn cheapest_capture(position: &Position, square: Square) -> Option<Move> {
    let captures = position.legal_moves();
    let captures = captures.into_iter().filter(|mv| mv.is_capture() && mv.to() == square);
    captures.min_by_key(|mv| PlacedPiece::on(position, mv.from()).value())
}

/// Whether the side to move can win material on the spot, or promote and keep the queen.
pub fn has_free_material(position: &Position) -> bool {
    position.legal_moves().into_iter().any(|mv| !mv.is_quiet() && exchange(position, mv) > 0)
}

/// The squares ahead of `square` on its file, as `side` goes.
pub fn ahead(square: Square, side: Color) -> Bitboard {
    let last = Square::new(square.file(), 7).relative_to(side);
    (attacks::between(square, last) | Bitboard::of(last)) - Bitboard::of(square)
}

pub fn beside(squares: Bitboard) -> Bitboard {
    squares.east() | squares.west()
}

pub fn passed_pawns(position: &Position, side: Color) -> impl Iterator<Item = PlacedPiece> {
    let board = position.board();
    pieces_on(position, board.pieces(side, Kind::Pawn)).filter(move |pawn| {
        let path = ahead(pawn.square, side);
        (path & board.by_kind(Kind::Pawn) | beside(path) & board.pieces(!side, Kind::Pawn))
            .is_empty()
    })
}

pub fn is_minor(kind: Kind) -> bool {
    matches!(kind, Kind::Knight | Kind::Bishop)
}

/// Whether the side to move can play `mv` without losing material by it.
pub fn is_safe(position: &Position, mv: Move) -> bool {
    position.is_legal(mv) && exchange(position, mv) >= 0
}

/// The enemy pieces that the side to move would win material by taking.
pub fn winnable(position: &Position) -> Bitboard {
    let moves = position.legal_moves();
    moves
        .into_iter()
        .filter(|&mv| mv.is_capture() && exchange(position, mv) > 0)
        .map(Move::to)
        .collect()
}

/// How many squares the piece on `square` can go to without being taken by a pawn.
pub fn mobility(position: &Position, square: Square) -> u32 {
    let board = position.board();
    let Some(side) = board.piece_on(square).color() else { return 0 };
    let by_pawns = attacks::pawns(!side, board.pieces(!side, Kind::Pawn));
    (attacked_from(position, square) - board.by_color(side) - by_pawns).count()
}

pub fn is_guarded_by_a_pawn(position: &Position, square: Square, side: Color) -> bool {
    attacks::pawns(side, position.board().pieces(side, Kind::Pawn)).has(square)
}

/// Whether no enemy pawn can ever attack `square`, where `side` would like to keep a piece.
pub fn is_hole(position: &Position, square: Square, side: Color) -> bool {
    (beside(ahead(square, side)) & position.board().pieces(!side, Kind::Pawn)).is_empty()
}

/// The knights and bishops of `side` that are on its first rank.
pub fn undeveloped(position: &Position, side: Color) -> Bitboard {
    let board = position.board();
    let minors = board.pieces(side, Kind::Knight) | board.pieces(side, Kind::Bishop);
    minors & Bitboard::rank(0).relative_to(side)
}

pub fn has_queen(position: &Position, side: Color) -> bool {
    position.board().pieces(side, Kind::Queen).any()
}

/// The squares round the king of `side`, and the three in front of those.
pub fn king_zone(position: &Position, side: Color) -> Bitboard {
    let ring = attacks::king(position.king(side));
    ring | ring.forward(side)
}

/// The enemy pieces, pawns aside, that attack a square next to the king of `side`.
pub fn king_attackers(position: &Position, side: Color) -> Bitboard {
    let ring = attacks::king(position.king(side));
    let enemies = (non_pawns(position) & position.board().by_color(!side)).into_iter();
    enemies.filter(|&square| (attacked_from(position, square) & ring).any()).collect()
}

/// The position with other pieces on some squares, if that is legal.
pub fn edited(position: &Position, changes: &[(Square, Piece)]) -> Option<Position> {
    let mut setup = Setup::from(position);
    for &(square, piece) in changes {
        setup.board.set(square, piece);
    }
    setup.try_into().ok()
}

/// The position with a piece lifted to an empty square, if that is legal.
pub fn with_piece_moved(position: &Position, from: Square, to: Square) -> Option<Position> {
    position.board().piece_on(to).is_none().then_some(())?;
    edited(position, &[(from, Piece::NONE), (to, position.board().piece_on(from))])
}
