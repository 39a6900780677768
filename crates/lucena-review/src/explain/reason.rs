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
    /// Material does not explain it, but a quiet move or a feature of the position does.
    Position,
    /// Nothing was proved.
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

/// The tactic that a move allows or misses. [`Motif`] has many more. It displays as in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reasons.md defines each")]
pub enum Tactic {
    /// A piece can simply be taken.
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
    /// The tactic behind it, if one was found.
    pub tactic: Option<Tactic>,
    /// Whether the opponent was already threatening what the move allows.
    pub ignores_threat: bool,
    /// The move, and the line that follows it.
    pub line: Vec<Move>,
    /// The best move, and the line that follows that.
    pub better: Vec<Move>,
    /// What the text is made from, with the fact that decides first.
    pub facts: Vec<Fact>,
    /// What the text claims, with the main claim first. It is empty if nothing was proved.
    pub claims: Vec<Claim>,
}

/// One thing that a reason says, and its proof.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    /// Which of the two moves it is about.
    pub kind: ClaimKind,
    /// The part of the move's loss that it was shown to account for, from 0 to 1. Each claim is
    /// measured alone, so two shares may add up to more than 1.
    pub share: f64,
    /// The lines that show it.
    pub lines: Vec<ClaimLine>,
}

/// Which move a claim is about. It displays as in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum ClaimKind {
    /// What the move played does, or lets the opponent do.
    Allows,
    /// What the better move would have done.
    Misses,
}

/// A line that shows a claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClaimLine {
    /// What it shows.
    pub role: LineRole,
    /// From the position of the move being judged.
    pub moves: Vec<Move>,
}

/// What a line is shown for. It displays as in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum LineRole {
    /// Best play.
    Main,
    /// The natural defence, and why it fails.
    Defence,
    /// The same reply after the better move, and why it fails there.
    Comparison,
}

/// What a good move achieves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Praise {
    /// A sentence or two.
    pub text: String,
    /// The move, and the line that follows it.
    pub line: Vec<Move>,
    /// What the text is made from, with the fact that decides first.
    pub facts: Vec<Fact>,
}
