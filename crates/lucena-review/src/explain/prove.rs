//! Step two: a search tests each claim, and measures the share of the loss that it accounts for.

use std::collections::HashMap;

use lucena_chess::{Color, Game, Kind, Move, Position};

use super::{
    board::{attacked_from, is_ending, is_safe, undeveloped, winnable},
    branch::Branch,
    comparison::Comparison,
    contrast::{self, Remedy},
    fact::Fact,
    motifs::mates,
    oracle::Oracle,
    outcome::{LineOutcome, Payoff},
    pattern::Pattern,
    propose::Proposal,
};
use crate::Assessment;

/// What a pawn that is won for nothing adds to the score, in centipawns.
const PAWN_IN_A_MIDDLEGAME: i32 = 145;
const PAWN_IN_AN_ENDING: i32 = 200;
/// A move that is within this many points of winning chances of the best is as good.
pub const AS_GOOD: f64 = 4.0;
/// A claim with a smaller share leaves out the main point, however clear it is.
const LEAST_SHARE: f64 = 0.4;
/// How many ways of putting off the same move are ruled out, one search each.
const MOST_TRANSPOSITIONS: usize = 3;

/// A way to find out whether a claim is the cause of the loss.
#[derive(Clone, Debug)]
pub enum Test {
    /// The line ends in mate, a draw or a decided pawn ending, or only the queen can stop mate,
    /// so nothing else matters.
    EndsTheGame,
    /// The lines differ by so many pawns of material. How much of the loss is that worth?
    Material { pawns: i32 },
    /// Forbid the winner's first move, and search again. Does the loss go?
    ForbidFirstMove,
    /// Do something else instead of the worse move: pass, if that is possible. Does it go?
    AvoidTheMove,
    /// Play the best of the other moves instead. If the loss goes, the fault is in this one.
    PlayAnother,
    /// The reply hits the piece that has just moved, so either the reply or that move may be tested.
    HitsTheMover,
    /// Search the line's position at `ply` as it is, and with the feature undone. Does it go?
    Undo { ply: usize, undone: Box<Position> },
}

impl Test {
    pub fn undo(ply: usize, undone: &Position) -> Self {
        Self::Undo { ply, undone: Box::new(*undone) }
    }

    /// The test for what the winner's first move does. Forbidding a recapture would prove nothing,
    /// so then it is the capture that is tested.
    pub fn first_move_of(branch: &Branch) -> Self {
        let line = &branch.line;
        let is_forced = branch.is_refutation() && (line.is_recapture(1) || line.gives_check(0));
        if is_forced { Self::AvoidTheMove } else { Self::ForbidFirstMove }
    }

    /// The test for one purpose of the winner's first move.
    pub fn purpose_of(branch: &Branch, fact: &Fact) -> Self {
        let moved = branch.line.mover(0).square;
        let is_hit = match fact.pattern {
            Pattern::Threat { first, .. } => {
                let passed = branch.line.positions[fact.ply + 1].pass();
                passed
                    .is_some_and(|passed| attacked_from(&passed.play(first), first.to()).has(moved))
            }
            _ => fact.arrows().iter().any(|&(_, to)| to == moved),
        };
        if branch.is_refutation() && is_hit {
            Self::HitsTheMover
        } else {
            Self::first_move_of(branch)
        }
    }
}

/// A claim that has been tested.
#[derive(Clone)]
pub struct Proved<'a> {
    pub outcome: LineOutcome<'a>,
    /// The part of the loss that it accounts for, from 0 to 1.
    pub share: f64,
}

/// Runs tests, and remembers the searches that several claims need.
pub struct Prover<'a> {
    comparison: &'a Comparison,
    pub oracle: &'a mut dyn Oracle,
    /// By the ply of the first move that was forbidden.
    without_first_move: HashMap<usize, Option<Assessment>>,
    /// By the position's hash.
    assessments: HashMap<u64, Option<Assessment>>,
}

impl<'a> Prover<'a> {
    pub fn new(comparison: &'a Comparison, oracle: &'a mut dyn Oracle) -> Self {
        Self { comparison, oracle, without_first_move: HashMap::new(), assessments: HashMap::new() }
    }

    pub fn prove<'b>(&mut self, proposal: Proposal<'b>) -> Proved<'b> {
        let Proposal { outcome, test } = proposal;
        let mut share = self.share(outcome.branch, &test).unwrap_or(0.0).clamp(0.0, 1.0);

        let is_unproved = match outcome.payoff {
            _ if share < LEAST_SHARE => true,
            Payoff::Position | Payoff::Attack => {
                self.is_true_of_both(outcome.branch, &outcome.facts[0])
                    || is_commonplace(&outcome.facts[0].pattern) && !self.is_ruled_out(&outcome)
            }
            Payoff::Material(ref captured) => {
                // A piece that is won soon, with a score to match, needs no further proof.
                let is_plain = captured.has_a_piece()
                    && outcome.distance() <= if outcome.quiet_moves() == 0 { 6 } else { 4 }
                    && self.comparison.swing() >= 400;
                !is_plain
                    && !outcome.branch.is_forced(outcome.end, self.comparison.swing(), self.oracle)
            }
            _ => false,
        };
        if is_unproved {
            share = 0.0;
        }
        Proved { outcome, share }
    }

    fn share(&mut self, branch: &Branch, test: &Test) -> Option<f64> {
        let comparison = self.comparison;
        let winner = branch.winner;
        let loss = comparison.loss().max(1.0);
        let share_of = |with: Assessment, without: Assessment| {
            (with.chances(winner) - without.chances(winner)) / loss
        };
        match *test {
            Test::EndsTheGame => Some(1.0),
            Test::Material { pawns } => {
                let is_ending = is_ending(comparison.start());
                let pawn = if is_ending { PAWN_IN_AN_ENDING } else { PAWN_IN_A_MIDDLEGAME };
                let otherwise = comparison.other(branch).assessment;
                // Winning chances flatten out when a side is far ahead, so it is tried from both lines.
                let added = with_lead(otherwise.lead(winner) + pawns * pawn, winner);
                let taken_away = with_lead(branch.lead() - pawns * pawn, winner);
                let from_this_line =
                    if pawns > 1 { share_of(branch.assessment, taken_away) } else { 0.0 };
                Some(share_of(added, otherwise).max(from_this_line))
            }
            Test::ForbidFirstMove => {
                let share = share_of(branch.assessment, self.without_first_move(branch)?);
                // A reply that saves the opponent from far worse is forced, and so it is the
                // move that forced it that must be tested.
                let is_forced = branch.is_refutation() && share > 2.5;
                if is_forced { self.share(branch, &Test::AvoidTheMove) } else { Some(share) }
            }
            Test::AvoidTheMove => {
                let passed = comparison.start().pass().filter(|passed| winnable(passed).is_empty());
                match passed.filter(|_| comparison.worse.line.moves[0].is_quiet()) {
                    Some(passed) => Some(share_of(branch.assessment, self.assess(&passed)?)),
                    None => self.share(branch, &Test::PlayAnother),
                }
            }
            Test::HitsTheMover => {
                let of_the_reply = self.share(branch, &Test::first_move_of(branch)).unwrap_or(0.0);
                // Other moves may be fine for other reasons, so that proves less.
                let of_the_move = self.share(branch, &Test::PlayAnother).unwrap_or(0.0).min(1.0);
                Some(of_the_reply.max(f64::midpoint(of_the_reply.max(0.0), of_the_move)))
            }
            Test::PlayAnother => {
                Some(share_of(branch.assessment, self.without_first_move(&comparison.best)?))
            }
            Test::Undo { ply, ref undone } => {
                Some(share_of(self.assess(&branch.line.positions[ply])?, self.assess(undone)?))
            }
        }
    }

    fn assess(&mut self, position: &Position) -> Option<Assessment> {
        let search = || Some(self.oracle.best_line(&Game::new(*position))?.assessment);
        *self.assessments.entry(position.hash()).or_insert_with(search)
    }

    /// How the branch stands if its winner may not play its first move, now or on the next turn.
    fn without_first_move(&mut self, branch: &Branch) -> Option<Assessment> {
        let search = || {
            let key = *branch.line.moves.get(branch.first)?;
            let game = branch.line.game_at(branch.first);
            let mut forbidden = vec![key];
            loop {
                let answer = self.oracle.best_line_where(&game, &|mv| !forbidden.contains(&mv))?;
                let next = *answer.moves.first()?;
                let is_put_off = answer.moves.get(2) == Some(&key);
                let cost = branch.assessment.chances(branch.winner)
                    - answer.assessment.chances(branch.winner);
                let is_the_same_idea = is_put_off && cost < self.comparison.loss() / 2.0;
                if !is_the_same_idea || forbidden.len() == MOST_TRANSPOSITIONS {
                    return Some(answer.assessment);
                }
                forbidden.push(next);
            }
        };
        *self.without_first_move.entry(branch.first).or_insert_with(search)
    }

    /// Whether the claim is about a reply that the best move stops, or has a plain answer to.
    fn is_ruled_out(&mut self, outcome: &LineOutcome<'_>) -> bool {
        outcome.branch.is_refutation()
            && matches!(
                contrast::remedy(self.comparison, outcome, self.oracle),
                Some(Remedy::Prevents(_) | Remedy::Answers(_))
            )
    }

    /// A claim that is as true of the other move is no reason.
    fn is_true_of_both(&mut self, branch: &Branch, fact: &Fact) -> bool {
        let other = &self.comparison.other(branch).line;
        let mv = branch.line.moves[fact.ply];
        if let Pattern::Capture { victim } = fact.pattern {
            let falls = other.capture_of(branch.line.origin(victim.square, fact.ply), 0);
            let is_free = |ply: usize| {
                ply == 0 || victim.kind == Kind::Pawn || !other.takes_the_last_mover(ply + 1)
            };
            return falls.is_some_and(|ply| ply <= 6 && is_free(ply));
        }
        if !branch.is_refutation() {
            let does_the_same = match fact.pattern {
                Pattern::Attack { targets, .. } => other.positions[1]
                    .pass()
                    .is_some_and(|passed| (targets - winnable(&passed)).is_empty()),
                Pattern::Develops { .. } => {
                    undeveloped(self.comparison.start(), self.comparison.us)
                        .has(other.moves[0].from())
                }
                _ => false,
            };
            // The best move is only put off, if the other line plays it next.
            return does_the_same || fact.ply == 0 && other.moves.get(2) == Some(&mv);
        }
        let after_best = &other.positions[1];
        let is_played_anyway = other.first(4).iter().skip(1).step_by(2).any(|&reply| reply == mv);
        let is_playable = is_safe(after_best, mv) || other.moves.get(1) == Some(&mv);
        if fact.ply != 1 || !is_playable || !does_the_same(branch, fact, after_best) {
            return false;
        }
        let us = self.comparison.us;
        let best = self.comparison.best.assessment.chances(us);

        // A threat that is easily met there is not the same threat.
        let is_a_threat = matches!(fact.pattern, Pattern::Threat { .. } | Pattern::BreakIn { .. });
        is_played_anyway
            || !is_a_threat
                && self
                    .assess(&after_best.play(mv))
                    .is_some_and(|there| there.chances(us) - best < AS_GOOD)
    }
}

/// Whether many good moves do this in passing. Forbidding such a move shows that it matters, but
/// not that it matters for this.
fn is_commonplace(pattern: &Pattern) -> bool {
    match *pattern {
        Pattern::Attack { targets, .. } => !targets.several(),
        Pattern::Tempo { .. }
        | Pattern::Threat { .. }
        | Pattern::PawnBreak { .. }
        | Pattern::Space { .. }
        | Pattern::OpenFile { .. } => true,
        _ => false,
    }
}

/// Whether the reply that `fact` describes would hit the same targets in `elsewhere`.
fn does_the_same(branch: &Branch, fact: &Fact, elsewhere: &Position) -> bool {
    let reply: Move = branch.line.moves[1];
    let here = &branch.line.positions[2];
    let there = elsewhere.play(reply);
    let is_the_same = |square| here.board().piece_on(square) == there.board().piece_on(square);
    let has_same_pieces =
        fact.arrows().into_iter().all(|(from, to)| is_the_same(from) && is_the_same(to));
    has_same_pieces
        && match fact.pattern {
            Pattern::MateThreat { .. } => mates::threat_after(&there).is_some(),
            Pattern::Attack { targets, .. } => {
                there.pass().is_some_and(|passed| (targets - winnable(&passed)).is_empty())
            }
            _ => true,
        }
}

fn with_lead(centipawns: i32, side: Color) -> Assessment {
    Assessment::Centipawns(if side == Color::White { centipawns } else { -centipawns })
}
