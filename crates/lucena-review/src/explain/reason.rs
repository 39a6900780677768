//! What is said about a move.

use lucena_chess::Move;

use super::{Fact, Motif};

/// What a move is blamed for. It displays as in JSON, such as `allows_mate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// It allows a forced mate.
    AllowsMate,
    /// The best move mates, and it does not.
    MissesMate,
    /// It gives or allows stalemate.
    Stalemate,
    /// It loses material that the best move keeps.
    LosesMaterial,
    /// The best move wins material, and it does not.
    MissesMaterial,
    /// Material does not explain it, but named features of the position get worse.
    Position,
    /// Nothing could be established.
    Unknown,
    /// It gives or allows some other draw, where the best move keeps an advantage.
    AllowsDraw,
    /// The best move draws, and it does not.
    MissesDraw,
    /// It allows an attack on the king, or misses one.
    Attack,
    /// It changes the result of an ending, by a rule that endings have.
    Ending,
}

/// The device that a move allows or misses. [`Motif`] has many more. It displays as in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tactic {
    /// A man can simply be taken.
    Hanging,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    TrappedPiece,
    BackRankMate,
}

impl Tactic {
    pub(super) fn of(motif: Motif) -> Option<Self> {
        Some(match motif {
            Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise => Self::Hanging,
            Motif::Fork => Self::Fork,
            Motif::Pin => Self::Pin,
            Motif::Skewer => Self::Skewer,
            Motif::DiscoveredAttack => Self::DiscoveredAttack,
            Motif::TrappedPiece => Self::TrappedPiece,
            Motif::BackRankMate => Self::BackRankMate,
            _ => return None,
        })
    }
}

/// Why a move is worse than the best.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reason {
    /// A few sentences, which name the better move.
    pub text: String,
    /// The kind of fault.
    pub cause: Cause,
    /// The device behind it, if one was found.
    pub tactic: Option<Tactic>,
    /// Whether the opponent was already threatening what the move allows.
    pub ignores_threat: bool,
    /// The move, and the play that follows it.
    pub line: Vec<Move>,
    /// The best move, and the play that follows that.
    pub better: Vec<Move>,
    /// What the text is made from, with the fact that decides first.
    pub facts: Vec<Fact>,
}

/// What an only move, a sound sacrifice or a puzzle's solution achieves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Praise {
    /// A sentence or two.
    pub text: String,
    /// The move, and the play that follows it.
    pub line: Vec<Move>,
    /// What the text is made from, with the fact that decides first.
    pub facts: Vec<Fact>,
}
