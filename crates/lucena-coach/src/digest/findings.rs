//! The verdicts on a game's moves. They depend on nothing but the moves, so they can be cached.

use lucena_chess::{Color, Move, Position};
use lucena_pgn::Record;
use lucena_review::{
    Assessment, Cause, Fact, Habit, Judgement, MoveReview, Reason, Review, Tactic,
};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{reason::StoredReason, threats};

/// A move that gave up less than this many points of winning chances is safe beyond doubt.
const SAFE_LOSS: f64 = 2.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    /// For the start, and then for the position after each move.
    scores: Vec<Score>,
    pub moves: Vec<FoundMove>,
    /// By colour.
    pub accuracy: [Option<f64>; 2],
    pub errors: Vec<FoundError>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FoundMove {
    /// Whether the opponent had just made a plain threat.
    pub faces_threat: bool,
    /// Whether it goes among the opponent's pieces, and yet loses nothing.
    pub is_bold_but_safe: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FoundError {
    pub ply: usize,
    /// That of its judgement, as in PGN.
    glyph: Option<u8>,
    /// In points of winning chances.
    pub loss: f64,
    pub misses_win: bool,
    best: Option<u16>,
    /// How many moves of one side it takes to see what is wrong.
    pub depth: u32,
    habit: Option<String>,
    /// The habit that the opponent shows by failing to punish it.
    chance_given: Option<String>,
    pub reason: Option<StoredReason>,
}

/// An [`Assessment`] that can be stored.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Score {
    Lead(i32),
    WhiteMates(u32),
    BlackMates(u32),
}

impl Findings {
    pub fn of(review: &Review) -> Self {
        let after = review.moves.iter().map(|mv| mv.after);
        let errors = review.moves.iter().enumerate().filter(|(_, mv)| mv.judgement.is_error());
        let found_move = |(ply, mv): (usize, &MoveReview)| {
            let last_move = ply.checked_sub(1).and_then(|last| review.moves[last].played);
            FoundMove::new(mv, last_move)
        };
        Self {
            scores: [review.start].into_iter().chain(after).map(Score::from).collect(),
            moves: review.moves.iter().enumerate().map(found_move).collect(),
            accuracy: Color::ALL.map(|side| review.accuracy(side)),
            errors: errors.map(|(ply, mv)| FoundError::new(ply, mv)).collect(),
        }
    }

    /// Whether they could be this game's.
    pub fn fits(&self, record: &Record) -> bool {
        let plies = record.main_line().plies.len();
        self.moves.len() == plies && self.scores.len() == plies + 1
    }

    /// How the game stood at the start, and after each move.
    pub fn assessments(&self) -> Vec<Assessment> {
        self.scores.iter().copied().map(Assessment::from).collect()
    }
}

impl FoundMove {
    fn new(review: &MoveReview, last_move: Option<Move>) -> Self {
        let position = &review.position;
        // After a capture, an attacked piece is part of a trade and no new threat.
        let is_calm = !position.in_check() && last_move.is_none_or(|mv| !mv.is_capture());
        let is_sound = review.loss() < SAFE_LOSS && review.reason.is_none();
        Self {
            faces_threat: is_calm && threats::faces_threat(position),
            is_bold_but_safe: is_calm
                && is_sound
                && review.played.is_some_and(|mv| threats::is_bold_but_safe(position, mv)),
        }
    }
}

impl FoundError {
    fn new(ply: usize, review: &MoveReview) -> Self {
        let reason = review.reason.as_ref();
        Self {
            ply,
            glyph: review.judgement.glyph(),
            loss: review.loss(),
            misses_win: review.misses_win(),
            best: review.best.map(Move::to_bits),
            depth: reason.map_or(1, |reason| depth(review, reason)),
            habit: reason.and_then(Reason::habit).map(|habit| habit.to_string()),
            chance_given: reason.and_then(chance_given).map(|habit| habit.to_string()),
            reason: reason.map(StoredReason::from),
        }
    }

    pub fn judgement(&self) -> Judgement {
        let is_ours = |judgement: &Judgement| judgement.glyph() == self.glyph;
        Judgement::VARIANTS.iter().copied().find(is_ours).unwrap_or(Judgement::Sound)
    }

    /// The engine's choice in `position`, which is that of the error.
    pub fn best(&self, position: &Position) -> Option<Move> {
        Move::from_bits(self.best?).filter(|&mv| position.is_legal(mv))
    }

    pub fn habit(&self) -> Option<Habit> {
        self.habit.as_ref()?.parse().ok()
    }

    pub fn chance_given(&self) -> Option<Habit> {
        self.chance_given.as_ref()?.parse().ok()
    }
}

fn depth(review: &MoveReview, reason: &Reason) -> u32 {
    let to_mate = |assessment| match assessment {
        Assessment::Mate { moves, .. } => Some(moves),
        Assessment::Centipawns(_) => None,
    };
    let moves_in = |plies: usize| plies.div_ceil(2).max(1) as u32;
    // Material counts as won where the last of its motifs appears, and not at the end of the trades.
    let last_motif = |line: &[Move]| {
        let facts = reason.facts.iter().filter(|fact| fact.moves().first() == line.first());
        facts.map(Fact::ply).max().unwrap_or(line.len().saturating_sub(1))
    };
    match reason.cause {
        Cause::AllowsMate => to_mate(review.after).unwrap_or(moves_in(reason.line.len() - 1)),
        Cause::MissesMate => to_mate(review.before).unwrap_or(moves_in(reason.better.len())),
        Cause::LosesMaterial => moves_in(last_motif(&reason.line)),
        Cause::MissesMaterial => moves_in(last_motif(&reason.better) + 1),
        _ => 1,
    }
}

fn chance_given(reason: &Reason) -> Option<Habit> {
    Some(match (reason.cause, reason.tactic) {
        (Cause::AllowsMate, _) => Habit::MissedMates,
        (Cause::AllowsDraw | Cause::Stalemate, _) => Habit::MissedDraws,
        (Cause::LosesMaterial, Some(Tactic::Hanging)) => Habit::MissedCaptures,
        (Cause::LosesMaterial, Some(Tactic::Fork)) => Habit::MissedForks,
        (Cause::LosesMaterial, Some(Tactic::Pin | Tactic::Skewer)) => Habit::MissedPins,
        (Cause::LosesMaterial, Some(Tactic::DiscoveredAttack)) => Habit::MissedDiscoveries,
        (Cause::LosesMaterial, _) => Habit::MissedCombinations,
        _ => return None,
    })
}

impl From<Assessment> for Score {
    fn from(assessment: Assessment) -> Self {
        match assessment {
            Assessment::Centipawns(lead) => Self::Lead(lead),
            Assessment::Mate { winner: Color::White, moves } => Self::WhiteMates(moves),
            Assessment::Mate { winner: Color::Black, moves } => Self::BlackMates(moves),
        }
    }
}

impl From<Score> for Assessment {
    fn from(score: Score) -> Self {
        match score {
            Score::Lead(lead) => Self::Centipawns(lead),
            Score::WhiteMates(moves) => Self::Mate { winner: Color::White, moves },
            Score::BlackMates(moves) => Self::Mate { winner: Color::Black, moves },
        }
    }
}
