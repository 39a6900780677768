//! Each idea with its pieces and squares, its motif and its arrows.

use lucena_chess::{Bitboard, Color, Kind, Move, Square};
use lucena_engine::KnownDraw;

use super::{board::PlacedPiece, fact::Motif, material::CapturedPieces};

/// An idea on the board. Each piece is where it stands when the idea is carried out.
#[derive(Clone, Debug)]
#[rustfmt::skip]
pub enum Pattern {
    // Tactics, which win something.
    Hanging { victim: PlacedPiece, guard: Guard },
    Fork { by: PlacedPiece, targets: [PlacedPiece; 2] },
    DiscoveredAttack { by: PlacedPiece, target: PlacedPiece },
    DoubleCheck { by: [PlacedPiece; 2], king: Square },
    Pin { by: PlacedPiece, front: PlacedPiece, back: PlacedPiece, purpose: PinUse },
    Skewer { by: PlacedPiece, front: PlacedPiece, back: PlacedPiece },
    XRay { by: PlacedPiece, through: PlacedPiece, to: Square },
    Clearance { by: PlacedPiece, vacated: Square, to: Square },
    Trap { victim: PlacedPiece },
    Deflection { defender: PlacedPiece, duty: Duty },
    Overload { defender: PlacedPiece, taken: PlacedPiece, duty: Duty },
    CapturingDefender { defender: PlacedPiece, duty: Duty },
    ChasedDefender { defender: PlacedPiece, duty: Duty },
    /// `at` is where the line is cut, by the attacker or by the defender's own side.
    Interference { defender: PlacedPiece, duty: Duty, at: Square, is_own: bool },
    Attraction { victim: PlacedPiece, to: Square },
    Intermezzo { pending: PlacedPiece },
    Sacrifice { piece: PlacedPiece },
    Promotion { to: Square, kind: Kind },
    Zugzwang { king: Square },

    // The king.
    Mate { name: Motif, king: Square },
    /// `first` starts a mate in `moves`, if the other side were to pass.
    MateThreat { first: Move, moves: usize },
    /// A series of checks drives the king from one square to another.
    KingHunt { from: Square, to: Square },
    /// These pieces come to attack the squares round the king.
    KingAttack { attackers: Bitboard, king: Square },
    PawnStorm { pawn: PlacedPiece, king: Square },
    /// The king castles where enemy pawns have set out already, and `next` is a good way to go on.
    CastlesIntoStorm { next: Move },
    /// A pawn of `side` leaves its place in front of the king.
    BrokenShelter { side: Color, pawn_from: Square },
    /// It takes the enemy pawn that kept the rooks away from its own king.
    OpensFileOnKing { pawn: Square },
    LostCastling { side: Color, king: Square },
    /// `side` has not castled, and lines open against its king.
    KingInTheCentre { side: Color, king: Square },
    Castles { king: Square },

    // Draws and endings.
    Draw(Draw),
    Opposition { kings: [Square; 2] },
    KeySquare { king: Square, pawn: PlacedPiece },
    OutsideSquare { king: Square, pawn: PlacedPiece },
    Simplification { into: EndingKind, result: Outlook },
    RookBehind { rook: Square, pawn: PlacedPiece },
    Tablebase { before: Outlook, after: Outlook },
    KingMarch { from: Square, to: Square, target: Option<PlacedPiece> },

    // What one quiet move does.
    /// It takes something, though the line does not end with more material.
    Capture { victim: PlacedPiece },
    /// It attacks one or two pieces, either of which `by` or another could then win.
    Attack { by: PlacedPiece, targets: Bitboard, is_discovered: bool, is_hard_to_meet: bool },
    /// `first` would start to win these pieces, if the other side were to pass.
    Threat { first: Move, wins: CapturedPieces },
    /// `first` would capture next to the king with great effect, if the other side were to pass.
    BreakIn { first: Move },
    /// It attacks `target`, which goes to `flight`.
    Tempo { by: PlacedPiece, target: PlacedPiece, flight: Square, is_worse_off: bool },
    /// It is the first of several attacks on `target`, which has to move each time.
    Chase { by: PlacedPiece, target: PlacedPiece },
    /// It offers to trade off an active piece.
    Challenge { by: PlacedPiece, target: PlacedPiece },
    PawnBreak { pawn: PlacedPiece, target: PlacedPiece, opens_file: Option<u8> },
    /// It makes `next` possible, which the line then plays.
    Prepares { next: Move },
    /// The other side can no longer play `reply`, or not safely.
    Prevents { reply: Move },
    Space { pawn: PlacedPiece },
    Develops { piece: PlacedPiece },

    // What lasts.
    Outpost { piece: PlacedPiece },
    /// A piece settles in front of a pawn that no other pawn can help.
    Blockade { piece: PlacedPiece, pawn: PlacedPiece },
    OpenFile { rook: Square },
    PassedPawn { side: Color, pawn: Square, is_new: bool },
    /// They are doubled.
    WeakPawns { side: Color, pawns: Bitboard, are_isolated: bool },
    ShutIn { side: Color, piece: PlacedPiece },
    /// A pawn goes where it is soon lost.
    Overextended { pawn: PlacedPiece },
    /// `side` is the worse for trading `given` for `taken`.
    Trade { side: Color, given: PlacedPiece, taken: PlacedPiece, drawback: Drawback },
}

/// What is wrong with an even trade, for the side that suffers by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawback {
    /// Its attack ends with the queens.
    EndsAttack,
    /// It is behind in material.
    Behind,
    KingsGuard,
    BishopPair,
    /// Its knight stood on a strong post in the centre.
    StrongKnight,
    /// The recapture mends the enemy's doubled or isolated pawn.
    MendsPawns,
    /// The recapture leaves the enemy with the better pawns in the centre.
    Centre,
    /// It was better, and the bishops that are left never meet.
    OppositeBishops,
}

/// What guards a piece that is taken.
#[derive(Clone, Copy, Debug)]
pub enum Guard {
    None,
    /// The last move took this one away.
    Gone(PlacedPiece),
    TooWeak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PinUse {
    /// The move makes the pin.
    Made,
    /// It attacks a piece that is pinned already.
    Attacked,
    /// It goes where only the pinned piece could take it or block it.
    Exploited,
}

/// What a defender has to guard.
#[derive(Clone, Copy, Debug)]
pub enum Duty {
    Piece(PlacedPiece),
    Square(Square),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    Repetition,
    PerpetualCheck,
    FiftyMoves,
    Stalemate,
    InsufficientMaterial,
    /// The side that is ahead has lost its last pawn, and leads by a minor piece at most.
    NoPawnsLeft,
    Known(KnownDraw),
}

/// The pieces of an ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingKind {
    Pawns,
    OppositeBishops,
    Rooks,
    Queens,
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
            Self::Piece(piece) => piece.square,
            Self::Square(square) => square,
        }
    }
}

impl Pattern {
    pub fn motif(&self) -> Motif {
        match self {
            Self::Hanging { victim, .. } | Self::Capture { victim }
                if victim.kind == Kind::Pawn =>
            {
                Motif::HangingPawn
            }
            Self::Hanging { guard: Guard::TooWeak, .. } | Self::Capture { .. } => Motif::EnPrise,
            Self::Hanging { .. } => Motif::HangingPiece,
            Self::Fork { .. } => Motif::Fork,
            Self::DiscoveredAttack { .. } => Motif::DiscoveredAttack,
            Self::DoubleCheck { .. } => Motif::DoubleCheck,
            Self::Pin { .. } => Motif::Pin,
            Self::Skewer { .. } => Motif::Skewer,
            Self::XRay { .. } => Motif::XRayAttack,
            Self::Clearance { .. } => Motif::Clearance,
            Self::Trap { .. } => Motif::TrappedPiece,
            Self::Deflection { .. } => Motif::Deflection,
            Self::Overload { .. } => Motif::Overloading,
            Self::CapturingDefender { .. } => Motif::CapturingDefender,
            Self::ChasedDefender { .. } => Motif::ChasedDefender,
            Self::Interference { .. } => Motif::Interference,
            Self::Attraction { .. } => Motif::Attraction,
            Self::Intermezzo { .. } => Motif::Intermezzo,
            Self::Sacrifice { .. } => Motif::Sacrifice,
            Self::Promotion { .. } => Motif::Promotion,
            Self::Zugzwang { .. } => Motif::Zugzwang,
            Self::Mate { name, .. } => *name,
            Self::MateThreat { .. } => Motif::MateThreat,
            Self::KingHunt { .. }
            | Self::BreakIn { .. }
            | Self::CastlesIntoStorm { .. }
            | Self::KingAttack { .. }
            | Self::PawnStorm { .. } => Motif::ExposedKing,
            Self::BrokenShelter { .. } | Self::OpensFileOnKing { .. } => Motif::KingShelter,
            Self::LostCastling { .. } | Self::KingInTheCentre { .. } | Self::Castles { .. } => {
                Motif::Castling
            }
            Self::Draw(draw) => draw.motif(),
            Self::Opposition { .. } => Motif::Opposition,
            Self::KeySquare { .. } => Motif::KeySquare,
            Self::OutsideSquare { .. } => Motif::SquareOfThePawn,
            Self::Trade { drawback: Drawback::BishopPair, .. } => Motif::BishopPair,
            Self::Simplification { .. } | Self::Trade { .. } | Self::Challenge { .. } => {
                Motif::Simplification
            }
            Self::RookBehind { .. } => Motif::RookBehindPawn,
            Self::Tablebase { .. } => Motif::Tablebase,
            Self::KingMarch { .. } => Motif::ActiveKing,
            Self::Attack { .. } | Self::Threat { .. } => Motif::Threat,
            Self::Tempo { .. } | Self::Chase { .. } => Motif::Tempo,
            Self::PawnBreak { .. } => Motif::PawnBreak,
            Self::Prevents { .. } => Motif::Prophylaxis,
            Self::Space { .. } => Motif::Space,
            Self::Develops { .. } => Motif::Development,
            Self::Outpost { .. } | Self::Blockade { .. } => Motif::Outpost,
            Self::Prepares { .. } => Motif::ActivePiece,
            Self::OpenFile { .. } => Motif::OpenFile,
            Self::PassedPawn { .. } => Motif::PassedPawn,
            Self::WeakPawns { .. } | Self::Overextended { .. } => Motif::WeakPawn,
            Self::ShutIn { .. } => Motif::BadPiece,
        }
    }

    /// An arrow from a square to itself marks that square.
    pub fn arrows(&self) -> Vec<(Square, Square)> {
        let mark = |square: Square| vec![(square, square)];
        match *self {
            Self::Fork { by, targets } => targets.map(|target| (by.square, target.square)).into(),
            Self::Attack { by, targets, .. } => {
                targets.into_iter().map(|target| (by.square, target)).collect()
            }
            Self::KingAttack { attackers, king } => {
                attackers.into_iter().map(|attacker| (attacker, king)).collect()
            }
            Self::DiscoveredAttack { by, target }
            | Self::Tempo { by, target, .. }
            | Self::Chase { by, target }
            | Self::Challenge { by, target }
            | Self::Blockade { piece: by, pawn: target }
            | Self::PawnBreak { pawn: by, target, .. } => vec![(by.square, target.square)],
            Self::DoubleCheck { by, king } => by.map(|checker| (checker.square, king)).into(),
            Self::Pin { by, front, back, .. } | Self::Skewer { by, front, back } => {
                vec![(by.square, back.square), (front.square, front.square)]
            }
            Self::XRay { by, to, .. }
            | Self::Clearance { by, to, .. }
            | Self::PawnStorm { pawn: by, king: to }
            | Self::Attraction { victim: by, to } => vec![(by.square, to)],
            Self::Deflection { defender, duty }
            | Self::CapturingDefender { defender, duty }
            | Self::ChasedDefender { defender, duty }
            | Self::Interference { defender, duty, .. } => vec![(defender.square, duty.square())],
            Self::Overload { defender, taken, duty } => {
                vec![(defender.square, taken.square), (defender.square, duty.square())]
            }
            Self::MateThreat { first: mv, .. }
            | Self::Threat { first: mv, .. }
            | Self::BreakIn { first: mv }
            | Self::Prepares { next: mv }
            | Self::CastlesIntoStorm { next: mv }
            | Self::Prevents { reply: mv } => vec![(mv.from(), mv.to())],
            Self::KingHunt { from, to }
            | Self::KingMarch { from, to, .. }
            | Self::Opposition { kings: [from, to] } => vec![(from, to)],
            Self::RookBehind { rook, pawn } => vec![(rook, pawn.square)],
            Self::Hanging { victim: piece, .. }
            | Self::Capture { victim: piece }
            | Self::Trap { victim: piece }
            | Self::Intermezzo { pending: piece }
            | Self::Sacrifice { piece }
            | Self::OutsideSquare { pawn: piece, .. }
            | Self::Space { pawn: piece }
            | Self::Overextended { pawn: piece }
            | Self::Develops { piece }
            | Self::Outpost { piece }
            | Self::ShutIn { piece, .. }
            | Self::Trade { given: piece, .. } => mark(piece.square),
            Self::Promotion { to: square, .. }
            | Self::Zugzwang { king: square }
            | Self::Mate { king: square, .. }
            | Self::KeySquare { king: square, .. }
            | Self::BrokenShelter { pawn_from: square, .. }
            | Self::OpensFileOnKing { pawn: square }
            | Self::LostCastling { king: square, .. }
            | Self::KingInTheCentre { king: square, .. }
            | Self::Castles { king: square }
            | Self::OpenFile { rook: square }
            | Self::PassedPawn { pawn: square, .. } => mark(square),
            Self::WeakPawns { pawns, .. } => pawns.into_iter().flat_map(mark).collect(),
            Self::Draw(_) | Self::Simplification { .. } | Self::Tablebase { .. } => Vec::new(),
        }
    }
}

impl Draw {
    fn motif(self) -> Motif {
        match self {
            Self::Repetition => Motif::Repetition,
            Self::PerpetualCheck => Motif::PerpetualCheck,
            Self::FiftyMoves => Motif::FiftyMoves,
            Self::Stalemate => Motif::Stalemate,
            Self::InsufficientMaterial
            | Self::NoPawnsLeft
            | Self::Known(KnownDraw::TooLittleMaterial) => Motif::InsufficientMaterial,
            Self::Known(_) => Motif::Fortress,
        }
    }
}
