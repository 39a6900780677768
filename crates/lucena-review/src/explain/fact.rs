//! What the detectors find. Sentences, arrows and JSON are all made from these.

use std::fmt;

use lucena_chess::{Move, Square};

use super::{pattern::Pattern, variation::Variation};

/// A kind of idea. It displays as Lichess spells its puzzle themes, such as `backRankMate`.
///
/// The order is a priority: of two tactics with one move, the earlier one is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reasons.md defines each")]
#[rustfmt::skip]
pub enum Motif {
    HangingPiece, HangingPawn, EnPrise, DoubleCheck, DiscoveredAttack, Fork, Skewer, TrappedPiece, Attraction,
    Overloading, Deflection, CapturingDefender, ChasedDefender, Interference, Pin, MateThreat, Intermezzo,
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
    /// What is won by it, in pawns.
    pub(super) stake: i32,
}

impl Fact {
    /// A quiet idea that the move at `ply` brings about, and that `end` plies of the line show.
    pub(super) fn quiet(pattern: Pattern, line: &Variation, ply: usize, end: usize) -> Self {
        Self { pattern, moves: line.first(end.max(ply + 1)).into(), ply, stake: 0 }
    }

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
