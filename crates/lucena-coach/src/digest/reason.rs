//! A reason without the positions of its lines, which take most of its space and can be replayed.

use lucena_chess::{CastlingStyle, Move, Position};
use lucena_review::{Claim, Fact, Reason};
use serde::{Deserialize, Serialize};

use crate::model::{self, hundredths};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredReason {
    pub text: String,
    cause: String,
    tactic: Option<String>,
    ignores_threat: bool,
    line: Moves,
    better: Moves,
    /// All the motifs, each once, then those that the move allows and those that it misses.
    motifs: Words,
    allowed: Words,
    missed: Words,
    facts: Vec<StoredFact>,
    claims: Vec<StoredClaim>,
    habit: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredFact {
    motif: String,
    moves: Moves,
    ply: usize,
    arrows: Words,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredClaim {
    kind: String,
    share: f64,
    /// Each with its role.
    lines: Vec<(String, Moves)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Moves(Vec<u16>);

impl Moves {
    fn new(moves: &[Move]) -> Self {
        Self(moves.iter().map(|mv| mv.to_bits()).collect())
    }

    fn iter(&self) -> impl Iterator<Item = Move> {
        self.0.iter().map_while(|&bits| Move::from_bits(bits))
    }

    /// As many of them as are legal from `start`.
    fn legal_from(&self, start: &Position) -> Vec<Move> {
        let play = |position: &mut Position, mv| {
            *position = position.is_legal(mv).then(|| position.play(mv))?;
            Some(mv)
        };
        self.iter().scan(*start, play).collect()
    }
}

/// Several words in one allocation.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Words(String);

impl Words {
    fn new(words: impl IntoIterator<Item: ToString>) -> Self {
        Self(words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" "))
    }

    fn to_vec(&self) -> Vec<String> {
        self.0.split_whitespace().map(String::from).collect()
    }
}

impl From<&Reason> for StoredReason {
    fn from(reason: &Reason) -> Self {
        let follows_the_move = |fact: &Fact| fact.moves().first() == reason.line.first();
        let (allowed, missed): (Vec<_>, Vec<_>) =
            reason.facts.iter().cloned().partition(follows_the_move);
        let fact = |fact: &Fact| StoredFact {
            motif: fact.motif().to_string(),
            moves: Moves::new(fact.moves()),
            ply: fact.ply(),
            arrows: Words::new(fact.arrows().into_iter().map(|(from, to)| format!("{from}{to}"))),
        };
        let claim = |claim: &Claim| StoredClaim {
            kind: claim.kind.to_string(),
            share: hundredths(claim.share),
            lines: claim
                .lines
                .iter()
                .map(|line| (line.role.to_string(), Moves::new(&line.moves)))
                .collect(),
        };
        Self {
            text: reason.text.clone(),
            cause: reason.cause.to_string(),
            tactic: reason.tactic.map(|tactic| tactic.to_string()),
            ignores_threat: reason.ignores_threat,
            line: Moves::new(&reason.line),
            better: Moves::new(&reason.better),
            motifs: Words::new(Fact::motifs(&reason.facts)),
            allowed: Words::new(Fact::motifs(&allowed)),
            missed: Words::new(Fact::motifs(&missed)),
            facts: reason.facts.iter().map(fact).collect(),
            claims: reason.claims.iter().map(claim).collect(),
            habit: reason.habit().map(|habit| habit.to_string()),
        }
    }
}

impl StoredReason {
    /// The opponent's best answer to the move.
    pub fn refutation(&self) -> Option<Move> {
        self.line.iter().nth(1)
    }

    /// The motifs that the move allows, and those that it misses.
    pub fn motifs(&self) -> [impl Iterator<Item = &str>; 2] {
        [&self.allowed, &self.missed].map(|motifs| motifs.0.split_whitespace())
    }

    /// For a move that is played in `position`.
    pub fn to_model(&self, position: &Position, style: CastlingStyle) -> model::Reason {
        let line = |moves: &Moves| model::Move::line(position, &moves.legal_from(position), style);
        let fact = |fact: &StoredFact| model::Fact {
            motif: fact.motif.clone(),
            moves: fact.moves.iter().map(|mv| mv.uci(style).to_string()).collect(),
            ply: fact.ply,
            arrows: fact.arrows.to_vec(),
        };
        let claim_line = |(role, moves): &(String, Moves)| model::ClaimLine {
            role: role.clone(),
            moves: line(moves),
        };
        let claim = |claim: &StoredClaim| model::Claim {
            kind: claim.kind.clone(),
            share: claim.share,
            lines: claim.lines.iter().map(claim_line).collect(),
        };
        model::Reason {
            text: self.text.clone(),
            cause: self.cause.clone(),
            tactic: self.tactic.clone(),
            ignores_threat: self.ignores_threat,
            line: line(&self.line),
            better: line(&self.better),
            motifs: self.motifs.to_vec(),
            facts: self.facts.iter().map(fact).collect(),
            claims: self.claims.iter().map(claim).collect(),
            habit: self.habit.clone(),
        }
    }
}
