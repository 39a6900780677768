//! Why one move is worse than another, and what a good one achieves.
//!
//! A reason is made in four steps:
//!
//! 1. [`propose`] lists every claim that the two lines suggest, with the detectors in [`motifs`].
//! 2. [`prove`] tests each claim, and measures the share of the loss that it accounts for.
//! 3. [`rank`] chooses by that share and by how easy the claim is to follow, or chooses nothing.
//! 4. [`words`] puts the result into English.
//!
//! Before the last step, [`contrast`] finds why the refutation works after one move and not after
//! the other. To add a motif, write its detector in [`motifs`], and give it a
//! [`pattern::Pattern`], a [`Motif`] and a row in `words/actions.rs`.

mod board;
mod branch;
mod comparison;
mod contrast;
mod explanation;
mod fact;
mod habit;
mod material;
mod motifs;
mod oracle;
mod outcome;
mod pattern;
mod plans;
mod praise;
mod propose;
mod prove;
mod purpose;
mod rank;
mod reason;
#[cfg(test)]
mod tests;
mod variation;
mod words;

use lucena_chess::{Move, Position, WideMove};

pub use self::{
    board::Phase,
    comparison::{Evidence, Expected},
    fact::{Fact, Motif},
    habit::Habit,
    oracle::{Answer, Oracle},
    plans::{Idea, IdeaKind, Named, Plans, plans},
    praise::{gambit, only_move, point, sacrifice, threat},
    purpose::purpose,
    reason::{Cause, Claim, ClaimKind, ClaimLine, LineRole, Praise, Reason, Tactic},
};
use self::{
    comparison::Comparison, explanation::Explanation, material::MaterialGain, outcome::LineOutcome,
    prove::Proved, rank::Chosen, variation::Variation,
};
use crate::{Judgement, Opening};

/// `book` is the opening that the worse move is a move of.
pub fn reason(
    evidence: &Evidence<'_>,
    judgement: Judgement,
    book: Option<Opening>,
    oracle: &mut dyn Oracle,
) -> Reason {
    let comparison = Comparison::new(evidence, oracle);
    let chosen = rank::choose(&comparison, oracle);
    let explanation = Explanation::new(&comparison, chosen, oracle);
    explanation.reason(words::reason(&explanation, judgement, book))
}

/// A slip that costs next to no winning chances only because the game is decided.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lapse {
    /// It walks into a short mate, where the best move lasts at least twice as long.
    HastensMate,
    /// It simply gives away three pawns' worth or more.
    GivesAway,
    /// It lets a short mate go for a longer one.
    DelaysMate,
}

impl Lapse {
    pub fn of(evidence: &Evidence<'_>) -> Option<Self> {
        let Evidence { game, worse, best, .. } = evidence;
        let us = game.position().turn();
        let mated_in = |line: &Expected<'_>| line.assessment.mate_by(!us).unwrap_or(u32::MAX);
        if mated_in(worse) <= 3 && mated_in(best) > 2 * mated_in(worse) - 1 {
            return Some(Self::HastensMate);
        }
        // After the move, "mate in 0" is mate and "mate in 1" is one move late.
        if best.assessment.mate_by(us) == Some(1) && worse.assessment.mate_by(us) != Some(0) {
            return Some(Self::DelaysMate);
        }
        let [lost, otherwise] =
            [worse, best].map(|line| MaterialGain::of(&Variation::new(game, line.moves), us, 0));
        // In a close game, a piece that is given up at no cost in the score is a sacrifice.
        let is_decided = best.assessment.lead(us).abs() >= 500;
        let costs = best.assessment.lead(us) - worse.assessment.lead(us) >= 150
            || best.assessment.lead(us) < 0;
        let gives_away = is_decided
            && costs
            && lost.pawns <= -3
            && lost.to <= 5
            && lost.pawns <= otherwise.pawns.min(0) - 3
            && worse.assessment.mate_by(us).is_none_or(|moves| moves > 5)
            && mated_in(best) == u32::MAX;
        gives_away.then_some(Self::GivesAway)
    }

    /// The lapse is all that there is to tell, so nothing needs to be proved or ranked.
    pub fn reason(
        self,
        evidence: &Evidence<'_>,
        judgement: Judgement,
        oracle: &mut dyn Oracle,
    ) -> Option<Reason> {
        let comparison = Comparison::new(evidence, oracle);
        let Comparison { worse, best, last_move, .. } = &comparison;
        let outcome = match self {
            Self::HastensMate => LineOutcome::mate(worse, *last_move)?,
            Self::DelaysMate => LineOutcome::mate(best, *last_move)?,
            Self::GivesAway => {
                let gain = MaterialGain::of(&worse.line, worse.winner, 0);
                (gain.pawns >= 3).then(|| LineOutcome::material(worse, gain, *last_move, oracle))?
            }
        };
        let chosen = Chosen { main: Some(Proved { outcome, share: 1.0 }), other: None };
        let explanation = Explanation::new(&comparison, chosen, oracle);
        Some(explanation.reason(words::reason(&explanation, judgement, None)))
    }
}

/// Whether anyone would find `mv`: it takes back, takes what hangs, or mates.
pub fn is_obvious(position: &Position, mv: Move, last_move: Option<WideMove>) -> bool {
    position.play(mv).is_checkmate()
        || comparison::takes_back(mv, last_move)
        || mv.is_capture() && board::exchange(position, mv) > 0
}
