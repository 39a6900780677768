//! The endings that every club player knows, and that a learned evaluation only roughly does.
//!
//! A rule need not see tactics: the search finds a quick mate or capture by itself.

mod fortresses;
mod kpk;
pub mod mating;
pub mod stalemate;
#[cfg(test)]
mod tests;

use lucena_chess::{Bitboard, Board, Color, Kind, Position, Square};

use crate::score::UNITS_PER_PAWN;

/// Why a side cannot win, whatever it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownDraw {
    /// Its pieces cannot force mate.
    TooLittleMaterial,
    /// The defending king stops its only pawn.
    StoppedPawn,
    /// The defending king holds the corner in front of its rook pawns.
    WrongCorner,
    /// Its pawn is blocked by a pawn at home, and the king behind that cannot be driven away.
    BlockedPawn,
    /// A rook's or bishop's pawn on the seventh rank draws against its queen.
    PawnOnSeventh,
    /// A rook and a pawn make a fortress against its queen.
    RookAgainstQueen,
}

impl KnownDraw {
    /// The rule by which `attacker` cannot win in `position`, if there is one.
    pub fn of(position: &Position, attacker: Color) -> Option<Self> {
        Sides::of(position, attacker).known_draw().filter(|_| may_apply(position))
    }
}

/// Whether the board is empty enough for any rule to be looked for.
#[inline(always)]
pub fn may_apply(position: &Position) -> bool {
    position.board().occupied().count() <= 7
}

/// An evaluation for the side to move, corrected if the ending is a known win or draw.
#[inline(always)]
pub fn corrected(position: &Position, units: i32) -> i32 {
    if may_apply(position) { by_rule(position, units) } else { units }
}

#[cold]
fn by_rule(position: &Position, units: i32) -> i32 {
    let us = position.turn();
    for (side, sign) in [(us, 1), (!us, -1)] {
        let sides = Sides::of(position, side);
        if let Some(lead) = sides.won_pawn_ending() {
            return sign * lead.max(sign * units);
        }
        if let Some(lead) = sides.queen_against_rook() {
            return sign * lead;
        }
        if sign * units > 0 && sides.known_draw().is_some() {
            return 0;
        }
    }
    units
}

/// All the squares of this one's colour.
pub fn squares_of_same_colour(square: Square) -> Bitboard {
    if Bitboard::DARK.has(square) { Bitboard::DARK } else { !Bitboard::DARK }
}

/// A position from the side that is trying to win it, whose pawns go up the board.
struct Sides<'a> {
    board: &'a Board,
    attacker: Color,
    attacker_moves: bool,
    attacking_king: Square,
    defending_king: Square,
}

impl<'a> Sides<'a> {
    fn of(position: &'a Position, attacker: Color) -> Self {
        Self {
            board: position.board(),
            attacker,
            attacker_moves: position.turn() == attacker,
            attacking_king: position.king(attacker).relative_to(attacker),
            defending_king: position.king(!attacker).relative_to(attacker),
        }
    }

    fn attacking(&self, kind: Kind) -> Bitboard {
        self.board.pieces(self.attacker, kind).relative_to(self.attacker)
    }

    fn defending(&self, kind: Kind) -> Bitboard {
        self.board.pieces(!self.attacker, kind).relative_to(self.attacker)
    }

    /// The attacker's pawns and pieces, without the king.
    fn attackers(&self) -> Bitboard {
        self.board.by_color(self.attacker).relative_to(self.attacker) - self.attacking(Kind::King)
    }

    fn defenders(&self) -> Bitboard {
        self.board.by_color(!self.attacker).relative_to(self.attacker) - self.defending(Kind::King)
    }

    /// The square of the attacker's only pawn or piece, if it is of this kind.
    fn lone_attacker(&self, kind: Kind) -> Option<Square> {
        self.attacking(kind).first().filter(|_| !self.attackers().several())
    }

    fn lone_defender(&self, kind: Kind) -> Option<Square> {
        self.defending(kind).first().filter(|_| !self.defenders().several())
    }

    /// King and pawn against king: the pawn, and whether it wins.
    fn pawn_ending(&self) -> Option<(Square, bool)> {
        let pawn = self.lone_attacker(Kind::Pawn).filter(|_| self.defenders().is_empty())?;
        Some((pawn, kpk::wins(pawn, self.attacking_king, self.defending_king, self.attacker_moves)))
    }

    fn won_pawn_ending(&self) -> Option<i32> {
        let (pawn, wins) = self.pawn_ending()?;
        wins.then_some(3 * UNITS_PER_PAWN + 50 * i32::from(pawn.rank()))
    }

    /// Always won, by driving the king to the edge until the rook must leave it.
    fn queen_against_rook(&self) -> Option<i32> {
        let rook = self.lone_attacker(Kind::Queen).and(self.lone_defender(Kind::Rook))?;
        let strong_king = self.attacking_king;
        let weak_king = self.defending_king;
        let separation = 12 * i32::from(rook.distance(weak_king));
        Some(
            4 * UNITS_PER_PAWN
                + mating::cornering(weak_king)
                + mating::closeness(strong_king, weak_king)
                + separation,
        )
    }

    fn known_draw(&self) -> Option<KnownDraw> {
        Some(match () {
            () if self.lacks_mating_force() => KnownDraw::TooLittleMaterial,
            () if self.pawn_ending().is_some_and(|(_, wins)| !wins) => KnownDraw::StoppedPawn,
            () if self.has_wrong_corner() => KnownDraw::WrongCorner,
            () if self.has_blocked_pawn() => KnownDraw::BlockedPawn,
            () if self.faces_pawn_on_seventh() => KnownDraw::PawnOnSeventh,
            () if self.faces_rook_fortress() => KnownDraw::RookAgainstQueen,
            () => return None,
        })
    }

    /// One minor piece cannot mate. Nor can two knights, unless the defender has a pawn to move.
    fn lacks_mating_force(&self) -> bool {
        let knights = self.attacking(Kind::Knight);
        let attackers = self.attackers();
        let two_knights =
            attackers == knights && attackers.count() == 2 && self.defending(Kind::Pawn).is_empty();
        two_knights || !attackers.several() && attackers == knights | self.attacking(Kind::Bishop)
    }
}
