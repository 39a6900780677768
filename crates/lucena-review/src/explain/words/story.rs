//! Tells the ideas of one line in the order in which they are played.

use super::{actions::action, names::list};
use crate::{
    explain::{
        fact::{Fact, Motif},
        outcome::{LineOutcome, Payoff},
        pattern::Pattern,
        variation::Variation,
    },
    numbered,
};

/// Longer lines are not written into a sentence.
pub const LONGEST_TOLD: usize = 9;

/// "12. Nf3 e5", for some plies of a line.
pub fn moves(line: &Variation, start: usize, end: usize) -> String {
    numbered(&line.positions[start], &line.first(end)[start..])
}

pub struct Story<'a> {
    outcome: &'a LineOutcome<'a>,
    /// In the order played.
    facts: Vec<&'a Fact>,
}

impl<'a> Story<'a> {
    pub fn of(outcome: &'a LineOutcome<'a>) -> Self {
        let mut facts = match outcome.payoff {
            Payoff::Position => outcome.facts.iter().collect(),
            _ => main_ideas(outcome),
        };
        facts.sort_by_key(|fact| fact.ply);
        Self { outcome, facts }
    }

    pub fn is_empty(&self) -> bool {
        self.facts.is_empty()
    }

    pub fn starts_at(&self, ply: usize) -> bool {
        self.facts.first().is_some_and(|fact| fact.ply == ply)
    }

    /// Whether all that happens is that something is taken at once.
    pub fn is_a_plain_capture(&self) -> bool {
        matches!(self.facts[..], [fact] if matches!(fact.motif(), Motif::HangingPiece | Motif::HangingPawn | Motif::EnPrise))
    }

    /// "forks ..., and after Kd7, Nxa8 ...", for a story that starts with the line's first move.
    pub fn of_the_first_move(&self) -> String {
        self.actions_at(0) + &self.rest()
    }

    /// "after Rh8+ Kxh8, Nxf7+ forks ...", from ply `start`.
    pub fn as_a_clause(&self, start: usize) -> String {
        match self.facts.first() {
            Some(fact) => self.link(start, fact.ply) + &self.rest(),
            None => moves(self.line(), start, self.outcome.end),
        }
    }

    /// "Rh8+ Kxh8 Nxf7+, which forks ...", from ply `start`.
    pub fn as_a_noun(&self, start: usize) -> String {
        let Some(fact) = self.facts.first() else {
            let is_one_move = self.outcome.end == start + 1;
            return if is_one_move { self.line().san(start) } else { self.as_a_clause(start) };
        };
        let line = self.line();
        let subject =
            if fact.ply == start { line.san(start) } else { moves(line, start, fact.ply + 1) };
        let actions = self.actions_at(fact.ply);
        let actions =
            actions.replace(", which is", ", as it is").replace(", which cannot", ", as it cannot");
        format!("{subject}, which {actions}{}", self.rest())
    }

    fn line(&self) -> &Variation {
        &self.outcome.branch.line
    }

    /// The second idea, and then the moves that collect the gain.
    fn rest(&self) -> String {
        let (Some(first), Some(last)) = (self.facts.first(), self.facts.last()) else {
            return String::new();
        };
        let second =
            (last.ply > first.ply).then(|| format!(", and {}", self.link(first.ply + 1, last.ply)));
        let end = self.outcome.end;
        // The words for a tempo name the only other move already.
        let named = 1 + usize::from(matches!(last.pattern, Pattern::Tempo { .. }));
        let is_a_plain_exchange = self.is_a_plain_capture() && end == last.ply + 2;
        let is_shown = (named + 1..=LONGEST_TOLD + 2).contains(&end.saturating_sub(last.ply))
            && !is_a_plain_exchange;
        let payoff = is_shown.then(|| format!(" ({})", moves(self.line(), last.ply, end)));
        second.into_iter().chain(payoff).collect()
    }

    /// What the move at `ply` does, after the moves from `start` that lead up to it.
    fn link(&self, start: usize, ply: usize) -> String {
        let line = self.line();
        let lead_up: Vec<_> = (start..ply).map(|ply| line.san(ply)).collect();
        let told = format!("{} {}", line.san(ply), self.actions_at(ply));
        if lead_up.is_empty() { told } else { format!("after {}, {told}", lead_up.join(" ")) }
    }

    fn actions_at(&self, ply: usize) -> String {
        let line = self.line();
        let mut facts: Vec<&Fact> =
            self.facts.iter().copied().filter(|fact| fact.ply == ply).collect();
        let is_a_mate_threat = |fact: &&Fact| {
            fact.motif() == Motif::MateThreat
                && fact.ply == ply
                && line.moves.starts_with(&fact.moves)
        };
        if !facts.iter().any(is_a_mate_threat) {
            facts.extend(self.outcome.facts.iter().find(is_a_mate_threat));
        }
        if facts.iter().all(is_a_mate_threat) {
            let is_a_second_threat =
                |fact: &&Fact| fact.ply == ply && fact.motif() == Motif::Threat;
            facts.extend(self.outcome.facts.iter().find(is_a_second_threat));
        }
        let mut actions: Vec<_> = facts.into_iter().map(|fact| action(fact, line)).collect();
        // An idea must not hide that its move takes a piece.
        let is_a_trade = line.is_recapture(ply) || line.takes_the_last_mover(ply + 1);
        let untold = line.victim(ply).filter(|victim| {
            victim.value() >= 3 && !is_a_trade && !actions.concat().contains(&victim.to_string())
        });
        actions.splice(..0, untold.map(|victim| format!("takes {victim}")));
        list(actions)
    }
}

/// The fact that decides, and one that prepares or follows it.
fn main_ideas<'a>(outcome: &'a LineOutcome<'_>) -> Vec<&'a Fact> {
    let line = &outcome.branch.line.moves;
    let mut facts = outcome.facts.iter().filter(|fact| line.starts_with(&fact.moves));
    // The moves themselves show a promotion, a clearance or a sacrifice better than words.
    let is_an_idea = |fact: &&Fact| {
        !matches!(fact.motif(), Motif::Promotion | Motif::Clearance | Motif::Sacrifice)
    };
    // An idea far down the line is not what the first move is played for.
    let is_early = |fact: &&Fact| fact.ply <= outcome.branch.first + 4;
    let is_an_attack = matches!(outcome.payoff, Payoff::Attack);
    let Some(lead) =
        facts.next().filter(|fact| is_an_idea(fact) && (is_an_attack || is_early(fact)))
    else {
        return Vec::new();
    };
    let adds_something = |fact: &&Fact| {
        !is_an_attack
            && fact.ply != lead.ply
            && fact.motif() != lead.motif()
            && fact.motif() < Motif::Intermezzo
            && fact.stake >= 2
            && is_early(fact)
    };
    [lead].into_iter().chain(facts.find(adds_something)).collect()
}
