//! Moves, their verdicts and their reasons.

use std::fmt;

use lucena_chess::{self as chess, CastlingStyle, Position};
use lucena_pgn::notation;
use lucena_review as review;
use serde::Serialize;

use super::{Opening, hundredths, tenths};

/// White or Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Color {
    White,
    Black,
}

impl From<chess::Color> for Color {
    fn from(side: chess::Color) -> Self {
        if side == chess::Color::White { Self::White } else { Self::Black }
    }
}

/// How a position stands, from White's side. It has either `cp` or `mate`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Assessment {
    /// White's lead in centipawns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cp: Option<i32>,
    /// The moves to mate: negative if Black gives it, and 0 after checkmate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i32>,
    /// White's winning chances in percent.
    pub chances: f64,
}

impl From<review::Assessment> for Assessment {
    fn from(assessment: review::Assessment) -> Self {
        let chances = tenths(assessment.chances(chess::Color::White));
        match assessment {
            review::Assessment::Centipawns(lead) => Self { cp: Some(lead), mate: None, chances },
            review::Assessment::Mate { winner, moves } => {
                let sign = if winner == chess::Color::White { 1 } else { -1 };
                Self { cp: None, mate: Some(sign * moves as i32), chances }
            }
        }
    }
}

impl Assessment {
    /// The winning chances of one side, in percent.
    pub fn chances_of(&self, side: chess::Color) -> f64 {
        if side == chess::Color::White { self.chances } else { 100.0 - self.chances }
    }
}

/// Such as `+0.35` or `#-3`.
impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate {
            Some(moves) => {
                let winner = if moves > 0 { chess::Color::White } else { chess::Color::Black };
                review::Assessment::Mate { winner, moves: moves.unsigned_abs() }.fmt(f)
            }
            None => review::Assessment::Centipawns(self.cp.unwrap_or(0)).fmt(f),
        }
    }
}

/// A move, with the position after it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Move {
    /// It is `0000` for a null move. Castling is king-takes-rook only in Chess960.
    pub uci: String,
    /// In Standard Algebraic Notation.
    pub san: String,
    /// The position after it.
    pub fen: String,
    /// `12.` for White's twelfth move and `12...` for Black's.
    #[serde(skip)]
    pub number: String,
}

impl Move {
    /// A legal move, or with `None` a null move.
    pub fn new(position: &Position, mv: Option<chess::Move>, style: CastlingStyle) -> Self {
        Self {
            uci: mv.map_or("0000".into(), |mv| mv.uci(style).to_string()),
            san: notation::san(position, mv),
            fen: notation::after(position, mv).fen().to_string(),
            number: notation::move_number(position),
        }
    }

    /// A series of legal moves.
    pub fn line(start: &Position, moves: &[chess::Move], style: CastlingStyle) -> Vec<Self> {
        notation::steps(start, moves)
            .map(|(position, mv)| Self::new(&position, Some(mv), style))
            .collect()
    }

    /// A line as in a book: `12... Nf6 13. e5 Nd5`.
    pub fn numbered(line: &[Self]) -> String {
        let write = |(index, mv): (usize, &Self)| {
            let needs_number = index == 0 || !mv.number.ends_with("...");
            if needs_number { format!("{} {}", mv.number, mv.san) } else { mv.san.clone() }
        };
        line.iter().enumerate().map(write).collect::<Vec<_>>().join(" ")
    }
}

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are those of lucena_review::Judgement")]
pub enum Judgement {
    OnlyMove,
    Sound,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl From<review::Judgement> for Judgement {
    fn from(judgement: review::Judgement) -> Self {
        match judgement {
            review::Judgement::OnlyMove => Self::OnlyMove,
            review::Judgement::Inaccuracy => Self::Inaccuracy,
            review::Judgement::Mistake => Self::Mistake,
            review::Judgement::Blunder => Self::Blunder,
            _ => Self::Sound,
        }
    }
}

/// A motif on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Fact {
    /// Spelt as Lichess spells its puzzle themes, such as `backRankMate`.
    pub motif: String,
    /// The line that it arises in, in UCI, from the position before the move that is judged.
    pub moves: Vec<String>,
    /// The index in `moves` of the move that brings it about.
    pub ply: usize,
    /// Such as `c7a8`, for the position after that move. `e4e4` marks a square.
    pub arrows: Vec<String>,
}

impl Fact {
    fn all(facts: &[review::Fact], style: CastlingStyle) -> Vec<Self> {
        let convert = |fact: &review::Fact| Self {
            motif: fact.motif().to_string(),
            moves: fact.moves().iter().map(|mv| mv.uci(style).to_string()).collect(),
            ply: fact.ply(),
            arrows: fact.arrows().into_iter().map(|(from, to)| format!("{from}{to}")).collect(),
        };
        facts.iter().map(convert).collect()
    }
}

fn motif_names(facts: &[review::Fact]) -> Vec<String> {
    review::Fact::motifs(facts).iter().map(ToString::to_string).collect()
}

/// One thing that a reason says, and its proof.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Claim {
    /// `allows` if it is about the move played, and `misses` if it is about the better move.
    pub kind: String,
    /// The part of the move's loss that it was shown to account for, from 0 to 1.
    pub share: f64,
    /// The lines that show it.
    pub lines: Vec<ClaimLine>,
}

/// A line that shows a claim.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ClaimLine {
    /// `main`, `defence` (the natural defence, and why it fails) or `comparison` (the same reply
    /// after the better move).
    pub role: String,
    /// From the position before the move that is judged.
    pub moves: Vec<Move>,
}

impl Claim {
    fn new(position: &Position, claim: &review::Claim, style: CastlingStyle) -> Self {
        let line = |line: &review::ClaimLine| ClaimLine {
            role: line.role.to_string(),
            moves: Move::line(position, &line.moves, style),
        };
        Self {
            kind: claim.kind.to_string(),
            share: hundredths(claim.share),
            lines: claim.lines.iter().map(line).collect(),
        }
    }
}

/// Why a move is worse than the best.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reason {
    /// A few sentences, which name the better move.
    pub text: String,
    /// The kind of fault, such as `allows_mate`. New kinds may be added.
    pub cause: String,
    /// The tactic behind it, such as `fork`.
    pub tactic: Option<String>,
    /// Whether the opponent was already threatening what the move allows.
    pub ignores_threat: bool,
    /// The move, and the play that follows it.
    pub line: Vec<Move>,
    /// The best move, and the play that follows that.
    pub better: Vec<Move>,
    /// The motifs of `facts`, each once.
    pub motifs: Vec<String>,
    /// What the text is made from, with the deciding fact first.
    pub facts: Vec<Fact>,
    /// What the text claims, with the main claim first. It is empty if nothing was proved.
    pub claims: Vec<Claim>,
    /// The habit that it points to, such as `hanging_pieces`. It is null if nothing was proved.
    pub habit: Option<String>,
}

impl Reason {
    /// For a move that is played in `position`.
    pub fn new(position: &Position, reason: &review::Reason, style: CastlingStyle) -> Self {
        Self {
            text: reason.text.clone(),
            cause: reason.cause.to_string(),
            tactic: reason.tactic.map(|tactic| tactic.to_string()),
            ignores_threat: reason.ignores_threat,
            line: Move::line(position, &reason.line, style),
            better: Move::line(position, &reason.better, style),
            motifs: motif_names(&reason.facts),
            facts: Fact::all(&reason.facts, style),
            claims: reason.claims.iter().map(|claim| Claim::new(position, claim, style)).collect(),
            habit: reason.habit().map(|habit| habit.to_string()),
        }
    }
}

/// What a good move achieves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Praise {
    /// A sentence or two.
    pub text: String,
    /// The move, and the play that follows it.
    pub line: Vec<Move>,
    /// The motifs of `facts`, each once.
    pub motifs: Vec<String>,
    /// What the text is made from, with the deciding fact first.
    pub facts: Vec<Fact>,
}

impl Praise {
    /// For a move that is played in `position`.
    pub fn new(position: &Position, praise: &review::Praise, style: CastlingStyle) -> Self {
        Self {
            text: praise.text.clone(),
            line: Move::line(position, &praise.line, style),
            motifs: motif_names(&praise.facts),
            facts: Fact::all(&praise.facts, style),
        }
    }
}

/// A move with its verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The move itself.
    #[serde(flatten)]
    pub played: Move,
    /// `opening`, `middlegame` or `endgame`: the part of the game that it was played in.
    pub phase: String,
    /// How the position stands after it.
    pub eval: Assessment,
    /// The percentage points of winning chances that it gave up.
    pub loss: f64,
    /// The verdict.
    pub judgement: Judgement,
    /// Whether it is an error that left a won position unclear, or let a short mate go.
    pub missed_win: bool,
    /// The engine's choice.
    pub best: Option<Move>,
    /// Why the best move is better.
    pub reason: Option<Reason>,
    /// What the move achieves.
    pub praise: Option<Praise>,
    /// The named opening that it reaches.
    pub book: Option<Opening>,
    /// The lines that the game gives instead of it, if they were reviewed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Vec<ReviewedMove>>,
    /// What the game's author wrote after it.
    pub comments: Vec<String>,
    /// The seconds left after it.
    pub clock: Option<f64>,
    /// The verdict and its explanation in words. Only a move that was asked about has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// What is wrong with it, without naming a better move. Only an error that was asked about has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

impl ReviewedMove {
    /// With no comments and no clock.
    pub fn new(review: &review::MoveReview, style: CastlingStyle) -> Self {
        let position = &review.position;
        let variation =
            |moves: &Vec<review::MoveReview>| moves.iter().map(|mv| Self::new(mv, style)).collect();
        Self {
            played: Move::new(position, review.played, style),
            phase: review::Phase::of(position).to_string(),
            eval: review.after.into(),
            loss: tenths(review.loss()),
            judgement: review.judgement.into(),
            missed_win: review.misses_win(),
            best: review.best.map(|best| Move::new(position, Some(best), style)),
            reason: review.reason.as_ref().map(|reason| Reason::new(position, reason, style)),
            praise: review.praise.as_ref().map(|praise| Praise::new(position, praise, style)),
            book: review.book.map(Opening::from),
            variations: review.variations.iter().map(variation).collect(),
            comments: Vec::new(),
            clock: None,
            summary: None,
            fault: None,
        }
    }

    /// For a move that someone has asked about.
    pub fn with_summary(review: &review::MoveReview, style: CastlingStyle) -> Self {
        Self { summary: Some(crate::format::position::summary(review)), ..Self::new(review, style) }
    }
}

/// Two moves in one position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Comparison {
    /// The one with the higher score, with its own verdict.
    pub better: ReviewedMove,
    /// The other.
    pub worse: ReviewedMove,
    /// Which is better and why, in words.
    pub text: String,
    /// Why `worse` is worse than `better`. It is null if they are about equally good.
    pub reason: Option<Reason>,
}

impl From<&review::MoveComparison> for Comparison {
    fn from(comparison: &review::MoveComparison) -> Self {
        let style = CastlingStyle::Standard;
        let position = &comparison.worse.position;
        Self {
            better: ReviewedMove::with_summary(&comparison.better, style),
            worse: ReviewedMove::with_summary(&comparison.worse, style),
            text: crate::format::position::comparison(comparison),
            reason: comparison.reason.as_ref().map(|reason| Reason::new(position, reason, style)),
        }
    }
}

pub(crate) fn castling_style(is_chess960: bool) -> CastlingStyle {
    if is_chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_judgement_keeps_its_name() {
        for &judgement in review::Judgement::VARIANTS {
            let name = serde_json::to_value(Judgement::from(judgement)).unwrap();
            assert_eq!(name, judgement.to_string().replace(' ', "_"));
        }
    }
}
