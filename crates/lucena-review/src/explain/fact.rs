//! What the detectors find. Sentences, arrows and JSON are all made from these.

use std::fmt;

use lucena_chess::{Color, Kind, Move, Square};
use lucena_engine::KnownDraw;

use super::{board::Man, motifs::Flaw};

/// A kind of idea. It displays as Lichess spells its puzzle themes, such as `backRankMate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reasons.md defines each")]
#[rustfmt::skip]
pub enum Motif {
    HangingPiece, HangingPawn, EnPrise, DoubleCheck, DiscoveredAttack, Fork, Skewer, TrappedPiece, Attraction,
    Overloading, Deflection, CapturingDefender, Interference, Pin, MateThreat, Intermezzo,
    XRayAttack, Zugzwang, Clearance, Promotion, Sacrifice,

    Mate, BackRankMate, SmotheredMate, AnastasiaMate, ArabianMate, HookMate, BodenMate,
    DoubleBishopMate, DovetailMate,

    Repetition, PerpetualCheck, FiftyMoves, Stalemate, InsufficientMaterial, Fortress,

    Opposition, KeySquare, SquareOfThePawn, Simplification, RookBehindPawn, Tablebase,

    ExposedKing, KingShelter, Castling, WeakPawn, WeakSquare, Outpost, BadPiece, OpenFile, BishopPair,
    PassedPawn, Development, ActiveKing, Space, Tempo, Threat, PawnBreak, Prophylaxis, ActivePiece,
}

impl fmt::Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = format!("{self:?}");
        name[..1].make_ascii_lowercase();
        f.pad(&name)
    }
}

/// One idea in one line.
#[derive(Clone, Debug)]
pub struct Fact {
    pub(super) pattern: Pattern,
    pub(super) moves: Vec<Move>,
    pub(super) ply: usize,
    /// How much hangs on it, in pawns.
    pub(super) prize: i32,
}

impl Fact {
    /// The kind of idea.
    pub fn motif(&self) -> Motif {
        self.pattern.motif()
    }

    /// The moves that prove it, from the position of the move being judged. What the move allowed
    /// starts with that move, and what it missed with the best one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The place in [`Self::moves`] of the move that brings it about.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// What to draw on the board after that move. An arrow from a square to itself marks it.
    pub fn arrows(&self) -> Vec<(Square, Square)> {
        self.pattern.arrows()
    }

    /// The motifs of some facts, in order and once each.
    pub fn motifs(facts: &[Self]) -> Vec<Motif> {
        let all: Vec<_> = facts.iter().map(Self::motif).collect();
        (0..all.len()).filter(|&n| !all[..n].contains(&all[n])).map(|n| all[n]).collect()
    }
}

/// An idea with its men and squares. Each man is where it stands when the idea is carried out.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Pattern {
    Hanging { victim: Man, guard: Guard },
    Fork { by: Man, targets: [Man; 2] },
    Discovery { by: Man, target: Man },
    DoubleCheck { by: [Man; 2], king: Square },
    Pin { by: Man, front: Man, back: Man, purpose: PinUse },
    Skewer { by: Man, front: Man, back: Man },
    XRay { by: Man, through: Man, to: Square },
    Clearance { by: Man, vacated: Square, to: Square },
    Trap { victim: Man },
    Deflection { defender: Man, duty: Duty },
    Overload { defender: Man, taken: Man, duty: Duty },
    Removal { defender: Man, duty: Duty },
    /// `at` is where the line is cut, by the attacker or by the defender's own side.
    Interference { defender: Man, duty: Duty, at: Square, is_own: bool },
    Attraction { victim: Man, to: Square },
    Intermezzo { pending: Man },
    Sacrifice { man: Man },
    Promotion { to: Square, kind: Kind },
    Zugzwang { king: Square },
    Mate { name: Motif, king: Square },
    /// `first` starts a mate in `moves`, if the other side were to pass.
    MateThreat { first: Move, moves: usize },
    /// A series of checks drives the king from one square to another.
    KingHunt { from: Square, to: Square },
    Draw(Draw),
    Opposition { kings: [Square; 2] },
    KeySquare { king: Square, pawn: Man },
    OutsideSquare { king: Square, pawn: Man },
    Simplification { into: Material, result: Outlook },
    RookBehind { rook: Square, pawn: Man },
    Tablebase { before: Outlook, after: Outlook },
    Flaw(Flaw),
    /// A cheaper man attacks `target`, which has to move.
    Tempo { by: Man, target: Man },
    Castles { king: Square },
    Develops { man: Man },
    /// It suits `side`, which is ahead in material or else has the more exposed king.
    QueenTrade { square: Square, side: Color, is_ahead: bool },
    /// `first` would win material after a pass, by taking `victim` if that is all there is to it.
    Threat { first: Move, victim: Option<Man> },
    /// It falls in this line and not in the other, whatever else is traded later.
    LoosePawn { pawn: Man },
    PawnBreak { pawn: Man, target: Man },
    Advance { pawn: Man },
    Storm { pawn: Man, king: Square },
    Guards { by: Man, man: Man },
    /// `man` can no longer go to a square, or not safely.
    Prevents { man: Man, to: Square },
    /// `man` may now go to a square that was guarded.
    Concedes { man: Man, to: Square },
    Activates { man: Man, from: Square },
    Retreat { man: Man },
    /// `given`, which is where it starts, has been traded after `end` plies.
    Trade { given: Man, end: usize, drawback: Drawback },
    /// A move is spent on `man` while pieces are still at home.
    Dawdles { man: Man, is_again: bool },
}

/// What is wrong with an even trade.
#[derive(Clone, Copy, Debug)]
pub enum Drawback {
    KingsGuard,
    Activity,
    Behind,
}

/// What stands by a man that is taken.
#[derive(Clone, Copy, Debug)]
pub enum Guard {
    None,
    /// The last move took this one away.
    Gone(Man),
    TooWeak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PinUse {
    /// The move makes the pin.
    Made,
    /// It attacks a man that is pinned already.
    Attacked,
    /// It goes where only the pinned man could take it or block it.
    Exploited,
}

/// What a defender has to guard.
#[derive(Clone, Copy, Debug)]
pub enum Duty {
    Man(Man),
    Square(Square),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    Repetition,
    PerpetualCheck,
    FiftyMoves,
    Stalemate,
    InsufficientMaterial,
    Known(KnownDraw),
}

/// The pieces of an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Pawns,
    OppositeBishops,
    Rooks,
    MinorPieces,
}

/// The result to expect, for the side whose move is being judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    Lost,
    Drawn,
    Won,
}

impl Duty {
    pub fn square(self) -> Square {
        match self {
            Self::Man(man) => man.square,
            Self::Square(square) => square,
        }
    }
}

impl Pattern {
    pub fn motif(&self) -> Motif {
        match self {
            Self::Hanging { victim: Man { kind: Kind::Pawn, .. }, .. } | Self::LoosePawn { .. } => {
                Motif::HangingPawn
            }
            Self::Hanging { guard: Guard::TooWeak, .. } => Motif::EnPrise,
            Self::Hanging { .. } => Motif::HangingPiece,
            Self::Fork { .. } => Motif::Fork,
            Self::Discovery { .. } => Motif::DiscoveredAttack,
            Self::DoubleCheck { .. } => Motif::DoubleCheck,
            Self::Pin { .. } => Motif::Pin,
            Self::Skewer { .. } => Motif::Skewer,
            Self::XRay { .. } => Motif::XRayAttack,
            Self::Clearance { .. } => Motif::Clearance,
            Self::Trap { .. } => Motif::TrappedPiece,
            Self::Deflection { .. } => Motif::Deflection,
            Self::Overload { .. } => Motif::Overloading,
            Self::Removal { .. } => Motif::CapturingDefender,
            Self::Interference { .. } => Motif::Interference,
            Self::Attraction { .. } => Motif::Attraction,
            Self::Intermezzo { .. } => Motif::Intermezzo,
            Self::Sacrifice { .. } => Motif::Sacrifice,
            Self::Promotion { .. } => Motif::Promotion,
            Self::Zugzwang { .. } => Motif::Zugzwang,
            Self::Mate { name, .. } => *name,
            Self::MateThreat { .. } => Motif::MateThreat,
            Self::KingHunt { .. } | Self::Storm { .. } => Motif::ExposedKing,
            Self::Draw(Draw::Repetition) => Motif::Repetition,
            Self::Draw(Draw::PerpetualCheck) => Motif::PerpetualCheck,
            Self::Draw(Draw::FiftyMoves) => Motif::FiftyMoves,
            Self::Draw(Draw::Stalemate) => Motif::Stalemate,
            Self::Draw(Draw::InsufficientMaterial | Draw::Known(KnownDraw::TooLittleMaterial)) => {
                Motif::InsufficientMaterial
            }
            Self::Draw(Draw::Known(_)) => Motif::Fortress,
            Self::Opposition { .. } => Motif::Opposition,
            Self::KeySquare { .. } => Motif::KeySquare,
            Self::OutsideSquare { .. } => Motif::SquareOfThePawn,
            Self::Simplification { .. } | Self::QueenTrade { .. } | Self::Trade { .. } => {
                Motif::Simplification
            }
            Self::RookBehind { .. } => Motif::RookBehindPawn,
            Self::Tablebase { .. } => Motif::Tablebase,
            Self::Flaw(flaw) => flaw.motif(),
            Self::Tempo { .. } => Motif::Tempo,
            Self::Castles { .. } => Motif::Castling,
            Self::Develops { .. } | Self::Dawdles { .. } => Motif::Development,
            Self::Threat { .. } => Motif::Threat,
            Self::PawnBreak { .. } => Motif::PawnBreak,
            Self::Advance { .. } => Motif::PassedPawn,
            Self::Concedes { .. } => Motif::WeakSquare,
            Self::Prevents { .. } | Self::Guards { .. } => Motif::Prophylaxis,
            Self::Activates { .. } => Motif::ActivePiece,
            Self::Retreat { .. } => Motif::BadPiece,
        }
    }

    fn arrows(&self) -> Vec<(Square, Square)> {
        let mark = |square: Square| vec![(square, square)];
        match *self {
            Self::Fork { by, targets } => targets.map(|it| (by.square, it.square)).into(),
            Self::Discovery { by, target }
            | Self::Tempo { by, target }
            | Self::Guards { by, man: target }
            | Self::PawnBreak { pawn: by, target } => {
                vec![(by.square, target.square)]
            }
            Self::DoubleCheck { by, king } => by.map(|it| (it.square, king)).into(),
            Self::Pin { by, front, back, .. } | Self::Skewer { by, front, back } => {
                vec![(by.square, back.square), (front.square, front.square)]
            }
            Self::XRay { by, to, .. }
            | Self::Clearance { by, to, .. }
            | Self::Concedes { man: by, to }
            | Self::Storm { pawn: by, king: to }
            | Self::Prevents { man: by, to }
            | Self::Attraction { victim: by, to } => vec![(by.square, to)],
            Self::Deflection { defender, duty }
            | Self::Removal { defender, duty }
            | Self::Interference { defender, duty, .. } => vec![(defender.square, duty.square())],
            Self::Overload { defender, taken, duty } => {
                vec![(defender.square, taken.square), (defender.square, duty.square())]
            }
            Self::MateThreat { first, .. } | Self::Threat { first, .. } => {
                vec![(first.from(), first.to())]
            }
            Self::Activates { man, from } => vec![(from, man.square)],
            Self::KingHunt { from, to } => vec![(from, to)],
            Self::Opposition { kings: [ours, theirs] } => vec![(ours, theirs)],
            Self::RookBehind { rook, pawn } => vec![(rook, pawn.square)],
            Self::Hanging { victim: man, .. }
            | Self::Trap { victim: man }
            | Self::Intermezzo { pending: man }
            | Self::Sacrifice { man }
            | Self::OutsideSquare { pawn: man, .. }
            | Self::LoosePawn { pawn: man }
            | Self::Advance { pawn: man }
            | Self::Retreat { man }
            | Self::Trade { given: man, .. }
            | Self::Dawdles { man, .. }
            | Self::Develops { man } => mark(man.square),
            Self::Promotion { to: square, .. }
            | Self::Zugzwang { king: square }
            | Self::Mate { king: square, .. }
            | Self::KeySquare { king: square, .. }
            | Self::Castles { king: square }
            | Self::QueenTrade { square, .. } => mark(square),
            Self::Flaw(flaw) => flaw.squares.into_iter().flat_map(mark).collect(),
            Self::Draw(_) | Self::Simplification { .. } | Self::Tablebase { .. } => Vec::new(),
        }
    }
}
