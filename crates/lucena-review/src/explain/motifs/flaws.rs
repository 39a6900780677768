//! The lasting faults of one side's position, each with its squares and its rough cost.

use lucena_chess::{Bitboard, Color, Kind, Position, Square, attacks};

use crate::explain::{
    board::{
        Man, ahead, attacked_from, bearing_on, beside, is_ending, men, passed_pawns, pieces, pin_on,
    },
    fact::Motif,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defect {
    /// Enemy pieces bear on the squares round the king.
    KingAttacked,
    /// The king has left its first two ranks with the enemy queen about.
    KingInTheOpen,
    /// No pawn stands near the castled king on this file.
    BrokenShelter(u8),
    LostCastling,
    IsolatedPawn(u8),
    DoubledPawns(u8),
    BackwardPawn(u8),
    /// An enemy knight that no pawn can drive away.
    Outpost,
    ShutIn(Kind),
    KnightOnTheRim,
    Pinned(Kind),
    /// An enemy rook has this file to itself.
    OpenFile(u8),
    RookOnTheSeventh,
    NoBishopPair,
    PassedPawn(u8),
    PassiveKing,
    /// An enemy pawn has crossed the middle on this central file.
    Cramped(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Flaw {
    pub defect: Defect,
    /// Who suffers from it.
    pub side: Color,
    /// The men concerned, of either side.
    pub squares: Bitboard,
    /// In centipawns. These are a coach's rules of thumb, and serve only to rank and to compare.
    pub cost: i32,
}

impl Flaw {
    pub fn motif(&self) -> Motif {
        match self.defect {
            Defect::KingAttacked | Defect::KingInTheOpen => Motif::ExposedKing,
            Defect::BrokenShelter(_) => Motif::KingShelter,
            Defect::LostCastling => Motif::Castling,
            Defect::IsolatedPawn(_) | Defect::DoubledPawns(_) | Defect::BackwardPawn(_) => {
                Motif::WeakPawn
            }
            Defect::Outpost => Motif::Outpost,
            Defect::ShutIn(_) | Defect::KnightOnTheRim => Motif::BadPiece,
            Defect::Pinned(_) => Motif::Pin,
            Defect::OpenFile(_) | Defect::RookOnTheSeventh => Motif::OpenFile,
            Defect::NoBishopPair => Motif::BishopPair,
            Defect::PassedPawn(_) => Motif::PassedPawn,
            Defect::PassiveKing => Motif::ActiveKing,
            Defect::Cramped(_) => Motif::Space,
        }
    }

    pub fn all(position: &Position, side: Color) -> Vec<Self> {
        let mut survey = Survey { position, side, flaws: Vec::new() };
        if is_ending(position) {
            survey.king_activity();
        } else {
            survey.king_safety();
            survey.space();
        }
        survey.pawns();
        survey.own_pieces();
        survey.enemy_pieces();
        survey.flaws
    }
}

struct Survey<'a> {
    position: &'a Position,
    side: Color,
    flaws: Vec<Flaw>,
}

impl Survey<'_> {
    fn note(&mut self, defect: Defect, squares: Bitboard, cost: i32) {
        self.flaws.push(Flaw { defect, side: self.side, squares, cost });
    }

    fn ours(&self, kind: Kind) -> Bitboard {
        self.position.board().pieces(self.side, kind)
    }

    fn theirs(&self, kind: Kind) -> Bitboard {
        self.position.board().pieces(!self.side, kind)
    }

    fn rank(&self, square: Square) -> u8 {
        square.relative_to(self.side).rank()
    }

    fn king_safety(&mut self) {
        let (position, board) = (self.position, self.position.board());
        let (king, home) = (position.king(self.side), Bitboard::rank(0).relative_to(self.side));
        if self.theirs(Kind::Queen).is_empty() {
            return;
        }
        let enemies = (pieces(position) & board.by_color(!self.side)).into_iter();
        let attackers = enemies
            .filter(|&it| (attacked_from(position, it) & attacks::king(king)).any())
            .fold(Bitboard::EMPTY, |all, it| all | Bitboard::of(it));
        if attackers.several() {
            let each = if (attackers & self.theirs(Kind::Queen)).any() { 60 } else { 30 };
            self.note(Defect::KingAttacked, attackers, each * (attackers.count() as i32 - 1));
        }
        let may_castle = (position.castling_rooks() & home).any();
        let shuts_in_a_rook =
            king.file() >= 5 && self.ours(Kind::Rook).has(Square::new(7, king.rank()));
        if self.rank(king) >= 2 && (attacks::king(king) & self.ours(Kind::Pawn)).count() < 2 {
            self.note(Defect::KingInTheOpen, Bitboard::of(king), 50 * i32::from(self.rank(king)));
        }
        if !may_castle && (matches!(king.file(), 3..=5) || shuts_in_a_rook) {
            self.note(Defect::LostCastling, Bitboard::of(king), 60);
        }
        if self.rank(king) <= 1 && !matches!(king.file(), 3 | 4) {
            let near = (Bitboard::rank(1) | Bitboard::rank(2)).relative_to(self.side);
            for file in king.file().saturating_sub(1)..=(king.file() + 1).min(7) {
                let pawns = self.ours(Kind::Pawn) & Bitboard::file(file);
                let cost = [25, 45, 25, 0, 0, 25, 45, 25][usize::from(file)];
                if (pawns & near).is_empty() && cost > 0 {
                    let cost = cost + if pawns.is_empty() { 20 } else { 0 };
                    self.note(Defect::BrokenShelter(file), Bitboard::of(king), cost);
                }
            }
        }
    }

    fn king_activity(&mut self) {
        let pawns = self.position.board().by_kind(Kind::Pawn);
        let remoteness = |side| {
            let king = self.position.king(side);
            let from_centre = |line: u8| line.abs_diff(3).min(line.abs_diff(4));
            let to_pawns: u32 = pawns.into_iter().map(|it| u32::from(it.distance(king))).sum();
            i32::from(from_centre(king.file()).max(from_centre(king.rank()))) * 20
                + (10 * to_pawns / pawns.count().max(1)) as i32
        };
        let lag = remoteness(self.side) - remoteness(!self.side);
        if self.position.board().by_kind(Kind::Queen).is_empty() {
            // A lead is a lag below zero, and giving it up is as bad as falling behind.
            self.note(Defect::PassiveKing, Bitboard::of(self.position.king(!self.side)), 200 + lag);
        }
    }

    fn space(&mut self) {
        for pawn in self.theirs(Kind::Pawn) {
            let is_central = (2..=5).contains(&pawn.file());
            let is_secure = bearing_on(self.position, pawn, !self.side).any()
                && !attacks::pawns(self.side, self.ours(Kind::Pawn)).has(pawn);
            if is_central && is_secure && (2..=3).contains(&self.rank(pawn)) {
                let cost = 100 - 25 * i32::from(self.rank(pawn));
                self.note(Defect::Cramped(pawn.file()), Bitboard::of(pawn), cost);
            }
        }
    }

    fn pawns(&mut self) {
        let (ours, theirs, side) = (self.ours(Kind::Pawn), self.theirs(Kind::Pawn), self.side);
        let passed: Vec<_> = passed_pawns(self.position, side).map(|it| it.square).collect();
        for file in 0..8 {
            let pawns = ours & Bitboard::file(file);
            let Some(pawn) = pawns.first().filter(|it| !passed.contains(it)) else { continue };
            let neighbours = ours & beside(Bitboard::file(file));
            let is_exposed = (theirs & Bitboard::file(file)).is_empty();
            let is_held = (attacks::pawns(!side, theirs) & Bitboard::of(pawn).forward(side)).any();
            if pawns.several() {
                self.note(
                    Defect::DoubledPawns(file),
                    pawns,
                    if neighbours.any() { 20 } else { 30 },
                );
            }
            if neighbours.is_empty() && ours.count() > 3 {
                self.note(Defect::IsolatedPawn(file), pawns, if is_exposed { 25 } else { 15 });
            } else if neighbours.any()
                && is_exposed
                && is_held
                && (neighbours - beside(ahead(pawn, side))).is_empty()
            {
                self.note(Defect::BackwardPawn(file), pawns, 20);
            }
        }
        for pawn in passed_pawns(self.position, !side) {
            let cost = [0, 220, 120, 60, 35, 20, 15, 0][usize::from(self.rank(pawn.square))];
            let cost = if is_ending(self.position) { cost * 3 / 2 } else { cost };
            self.note(Defect::PassedPawn(pawn.square.file()), Bitboard::of(pawn.square), cost);
        }
    }

    fn own_pieces(&mut self) {
        let (position, board, side) = (self.position, self.position.board(), self.side);
        let barred = board.by_color(side) | attacks::pawns(!side, self.theirs(Kind::Pawn));
        for man in men(position, pieces(position) & board.by_color(side)) {
            let (here, reach) = (Bitboard::of(man.square), attacked_from(position, man.square));
            // Pieces can step aside, so only pawns shut a man in for long.
            let lasting = reach & (self.ours(Kind::Pawn) | (barred - board.by_color(side)));
            if man.kind == Kind::Bishop && (reach - barred).count() <= 1 && lasting.count() >= 2 {
                self.note(Defect::ShutIn(man.kind), here, 35);
            } else if man.kind == Kind::Knight && matches!(man.square.file(), 0 | 7) {
                self.note(Defect::KnightOnTheRim, here, 20);
            }
            let is_binding = |(by, back): &(Man, Man)| {
                back.worth() >= 9 && by.kind != man.kind && man.kind != Kind::Queen
            };
            if pin_on(position, man).as_ref().is_some_and(is_binding) {
                self.note(Defect::Pinned(man.kind), here, 35);
            }
        }
        if !self.ours(Kind::Bishop).several() {
            let cost = 20 + 10 * self.theirs(Kind::Bishop).count() as i32;
            self.note(Defect::NoBishopPair, self.ours(Kind::Bishop), cost);
        }
    }

    fn enemy_pieces(&mut self) {
        let (board, side) = (self.position.board(), self.side);
        let is_supported = attacks::pawns(!side, self.theirs(Kind::Pawn));
        for knight in self.theirs(Kind::Knight) {
            let is_advanced =
                (2..=4).contains(&self.rank(knight)) && (1..=6).contains(&knight.file());
            let is_secure = (beside(ahead(knight, !side)) & self.ours(Kind::Pawn)).is_empty();
            if is_advanced && is_secure && is_supported.has(knight) {
                self.note(Defect::Outpost, Bitboard::of(knight), 45);
            }
        }
        for rook in self.theirs(Kind::Rook) {
            let file = Bitboard::file(rook.file());
            let has_prey = (self.ours(Kind::Pawn) & Bitboard::rank(rook.rank())).any();
            if self.rank(rook) == 1 && (has_prey || self.rank(self.position.king(side)) == 0) {
                self.note(Defect::RookOnTheSeventh, Bitboard::of(rook), 60);
            } else if (file & (board.by_kind(Kind::Pawn) | self.ours(Kind::Rook))).is_empty()
                && board.by_kind(Kind::Pawn).count() >= 9
            {
                self.note(Defect::OpenFile(rook.file()), Bitboard::of(rook), 25);
            }
        }
    }
}
