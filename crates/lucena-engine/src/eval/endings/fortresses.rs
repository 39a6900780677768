//! Positions that a much stronger side cannot break into.

use lucena_chess::{Bitboard, Kind, Square, attacks};

use super::{Sides, squares_of_same_colour};

impl Sides<'_> {
    /// The file of the attacker's pawns, if they share one and have at most bishops with them.
    fn only_pawn_file(&self) -> Option<u8> {
        let pawns = self.attacking(Kind::Pawn);
        let file = pawns.first()?.file();
        let is_so = (pawns - Bitboard::file(file)).is_empty()
            && self.attackers() == pawns | self.attacking(Kind::Bishop)
            && self.defenders() == self.defending(Kind::Pawn);
        is_so.then_some(file)
    }

    /// The wrong bishop: rook's pawns cannot drive a king from a corner that no bishop covers.
    pub(super) fn has_wrong_corner(&self) -> bool {
        let Some(file @ (0 | 7)) = self.only_pawn_file() else { return false };
        let corner = Square::new(file, 7);
        // A defending pawn on the next file could be forced forward and captured, making a knight's
        // pawn.
        let next_file = Bitboard::file(file).east() | Bitboard::file(file).west();
        (self.attacking(Kind::Bishop) & squares_of_same_colour(corner)).is_empty()
            && (self.defenders() & next_file).is_empty()
            && self.defending_king.distance(corner) <= 1
    }

    /// A rook's or knight's pawn, blocked by a pawn at home: any attempt on the king is stalemate.
    pub(super) fn has_blocked_pawn(&self) -> bool {
        let Some(file @ (0 | 1 | 6 | 7)) = self.only_pawn_file() else { return false };
        let shelter = Square::new(if file < 4 { 1 } else { 6 }, 7);
        self.attacking(Kind::Pawn) == Bitboard::of(Square::new(file, 5))
            && self.lone_defender(Kind::Pawn) == Some(Square::new(file, 6))
            && !self.attacking(Kind::Bishop).several()
            && self.defending_king.distance(shelter) <= 1
    }

    /// A queen gains no time against a rook's or bishop's pawn, whose king hides in stalemate.
    pub(super) fn faces_pawn_on_seventh(&self) -> bool {
        let (Some(queen), Some(pawn)) =
            (self.lone_attacker(Kind::Queen), self.lone_defender(Kind::Pawn))
        else {
            return false;
        };
        let goal = Square::new(pawn.file(), 0);
        let corner = Square::new(pawn.file() / 4 * 7, 0);
        pawn.rank() == 1
            && matches!(pawn.file(), 0 | 2 | 5 | 7)
            && queen != goal
            && (self.defending_king.distance(goal) <= 1 || self.defending_king == corner)
            && self.attacking_king.distance(pawn) >= 5
    }

    /// A rook on its third rank, guarded by a pawn at home, keeps the king out for ever.
    pub(super) fn faces_rook_fortress(&self) -> bool {
        let pawns = self.defending(Kind::Pawn);
        let rooks = self.defending(Kind::Rook);
        let Some(rook) = rooks.first().filter(|rook| rook.rank() == 5) else { return false };
        let inner_files = !(Bitboard::file(0) | Bitboard::file(7));
        let guards = pawns & inner_files & attacks::pawn(lucena_chess::Color::White, rook);
        self.lone_attacker(Kind::Queen).is_some()
            && (guards & attacks::king(self.defending_king)).any()
            && self.defending_king.rank() >= 6
            && self.attacking_king.rank() <= 4
    }
}
