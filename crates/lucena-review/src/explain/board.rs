//! Facts about one board.

use lucena_chess::{Bitboard, Color, Kind, Move, Position, Square, attacks};

/// A piece or a pawn where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub kind: Kind,
    pub square: Square,
}

impl Man {
    /// # Panics
    /// If the square is empty.
    pub fn on(position: &Position, square: Square) -> Self {
        Self { kind: position.board().piece_on(square).kind().expect("a man is there"), square }
    }

    pub fn worth(self) -> i32 {
        worth(self.kind)
    }

    pub fn is_king(self) -> bool {
        self.kind == Kind::King
    }
}

/// In pawns, as players count. The king outranks all.
pub fn worth(kind: Kind) -> i32 {
    [1, 3, 3, 5, 9, 100][kind.index() - 1]
}

pub fn men(position: &Position, squares: Bitboard) -> impl Iterator<Item = Man> {
    squares.into_iter().map(|square| Man::on(position, square))
}

/// How many pawns' worth `side` is ahead.
pub fn balance(position: &Position, side: Color) -> i32 {
    let total = |side| men(position, position.board().by_color(side)).map(Man::worth).sum::<i32>();
    total(side) - total(!side)
}

/// All men but kings and pawns.
pub fn pieces(position: &Position) -> Bitboard {
    let board = position.board();
    board.occupied() - board.by_kind(Kind::Pawn) - board.by_kind(Kind::King)
}

/// Whether the kings can come out: no side has pieces worth more than two rooks and a knight.
pub fn is_ending(position: &Position) -> bool {
    let force = |side| men(position, pieces(position) & position.board().by_color(side));
    Color::ALL.into_iter().all(|side| force(side).map(Man::worth).sum::<i32>() <= 13)
}

/// A stage of the game. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    /// By the material and the move number.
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

/// The squares that the man on `square` attacks.
pub fn attacked_from(position: &Position, square: Square) -> Bitboard {
    attacks::of(position.board().piece_on(square), square, position.board().occupied())
}

/// The men of `side` that bear on `square`, whether or not they are free to move.
pub fn bearing_on(position: &Position, square: Square, side: Color) -> Bitboard {
    position.board().attackers(square) & position.board().by_color(side)
}

/// The men of its own side that bear on the man on `square`.
pub fn defenders(position: &Position, square: Square) -> Bitboard {
    let side = position.board().piece_on(square).color();
    side.map_or(Bitboard::EMPTY, |side| bearing_on(position, square, side))
}

/// The man that `by` would hit next if the one on `front` were gone, if it is of that one's side.
pub fn behind(position: &Position, by: Square, front: Square) -> Option<Man> {
    let board = position.board();
    let through = attacks::of(board.piece_on(by), by, board.occupied() - Bitboard::of(front));
    let friends = board.by_color(board.piece_on(front).color()?);
    ((through & friends) - attacked_from(position, by)).first().map(|it| Man::on(position, it))
}

/// The enemy that pins `front` to something worth more than either, and that something.
pub fn pin_on(position: &Position, front: Man) -> Option<(Man, Man)> {
    let enemy = !position.board().piece_on(front.square).color()?;
    let pins = men(position, bearing_on(position, front.square, enemy)).filter_map(|by| {
        let back = behind(position, by.square, front.square)?;
        let is_at_risk = back.worth() > by.worth() || defenders(position, back.square).is_empty();
        (back.worth() > front.worth() && is_at_risk).then_some((by, back))
    });
    pins.max_by_key(|(_, back)| back.worth())
}

/// What a move gains in pawns, if both sides go on taking on its square while that pays.
/// Only legal moves count, so pins do.
pub fn exchange(position: &Position, mv: Move) -> i32 {
    let next = position.play(mv);
    let taken = position.widen(mv).captured.kind().filter(|_| mv.is_capture()).map_or(0, worth);
    let promoted = mv.promotion().map_or(0, |kind| worth(kind) - 1);
    let reply = cheapest_capture(&next, mv.to());
    taken + promoted - reply.map_or(0, |reply| exchange(&next, reply).max(0))
}

pub fn cheapest_capture(position: &Position, square: Square) -> Option<Move> {
    let captures = position.legal_moves();
    let captures = captures.into_iter().filter(|mv| mv.is_capture() && mv.to() == square);
    captures.min_by_key(|mv| Man::on(position, mv.from()).worth())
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

pub fn passed_pawns(position: &Position, side: Color) -> impl Iterator<Item = Man> {
    let board = position.board();
    men(position, board.pieces(side, Kind::Pawn)).filter(move |pawn| {
        let path = ahead(pawn.square, side);
        (path & board.by_kind(Kind::Pawn) | beside(path) & board.pieces(!side, Kind::Pawn))
            .is_empty()
    })
}
