//! All that is to be said about one choice between two moves, as data.

use super::{
    board::PlacedPiece,
    branch::{Branch, Defence},
    comparison::Comparison,
    contrast::{self, Oversight, Remedy},
    fact::Fact,
    material::CapturedPieces,
    motifs::Combination,
    oracle::Oracle,
    outcome::{LineOutcome, Payoff},
    pattern::{Draw, Pattern},
    prove::Proved,
    rank::Chosen,
    reason::{Cause, Claim, ClaimKind, ClaimLine, LineRole, Reason, Tactic},
};

/// How much of a line is shown when no particular length proves anything.
pub const USUAL_PLIES: usize = 6;

pub struct Explanation<'a> {
    pub comparison: &'a Comparison,
    pub main: Option<Proved<'a>>,
    /// A claim about the other move.
    pub other: Option<Proved<'a>>,
    pub oversight: Option<Oversight>,
    pub remedy: Option<Remedy>,
    /// Why the natural defence against the main claim fails.
    pub defence: Option<Defence>,
    /// The material that a quiet main claim leads to, and the ply at which it has been won.
    pub later_gain: Option<(CapturedPieces, usize)>,
}

impl<'a> Explanation<'a> {
    pub fn new(comparison: &'a Comparison, chosen: Chosen<'a>, oracle: &mut dyn Oracle) -> Self {
        let Chosen { main, other } = chosen;
        let mut this = Self {
            comparison,
            main,
            other,
            oversight: None,
            remedy: None,
            defence: None,
            later_gain: None,
        };
        if let Some(allowed) = this.allowed().cloned() {
            this.oversight = contrast::oversight(comparison, &allowed, oracle);
            if this.missed().is_none() {
                this.remedy = contrast::remedy(comparison, &allowed, oracle);
            }
        } else if this.main.is_some() {
            let is_a_piece = |oversight: &Oversight| matches!(oversight, Oversight::LeavesAttacked(piece) if piece.value() > 1);
            this.oversight = contrast::left_attacked(comparison).filter(is_a_piece);
        }
        if let Some(Proved { outcome, .. }) = &this.main {
            let is_material = matches!(outcome.payoff, Payoff::Material(_));
            this.defence = outcome.defence().cloned().or_else(|| {
                is_material.then(|| outcome.branch.failed_escape(outcome.end, oracle)).flatten()
            });
            this.later_gain = later_gain(comparison, outcome, oracle);
        }
        // The line to the gain is told, and need not be told twice.
        if let Some(Proved { outcome, .. }) =
            this.main.as_mut().filter(|_| this.later_gain.is_some())
        {
            outcome.end = outcome.facts.iter().map(|fact| fact.ply + 1).max().unwrap_or(1);
        }
        this
    }

    fn claims(&self) -> impl Iterator<Item = &Proved<'a>> {
        self.main.iter().chain(&self.other)
    }

    /// What the worse move allows.
    pub fn allowed(&self) -> Option<&LineOutcome<'a>> {
        self.claims().map(|claim| &claim.outcome).find(|outcome| outcome.branch.is_refutation())
    }

    /// What the best move gets.
    pub fn missed(&self) -> Option<&LineOutcome<'a>> {
        self.claims().map(|claim| &claim.outcome).find(|outcome| !outcome.branch.is_refutation())
    }

    /// The piece that the worse move leaves to be taken.
    pub fn left_attacked(&self) -> Option<PlacedPiece> {
        match self.oversight? {
            Oversight::LeavesAttacked(piece) => Some(piece),
            _ => None,
        }
    }

    pub fn facts(&self) -> Vec<Fact> {
        let mut facts: Vec<Fact> =
            self.claims().flat_map(|claim| claim.outcome.facts.clone()).collect();
        if let Some((Proved { outcome, .. }, (_, end))) =
            self.main.as_ref().zip(self.later_gain.as_ref())
        {
            let Branch { line, first, .. } = outcome.branch;
            facts.extend(Combination::new(line, *first, *end, self.comparison.last_move).facts());
        }
        if let Some(Remedy::Prevents(reply)) = self.remedy {
            facts.push(Fact::quiet(Pattern::Prevents { reply }, &self.comparison.best.line, 0, 1));
        }
        if let Some([before, after]) =
            self.comparison.changed_result().filter(|_| self.comparison.is_exact)
        {
            facts.push(Fact::quiet(
                Pattern::Tablebase { before, after },
                &self.comparison.worse.line,
                0,
                1,
            ));
        }
        facts
    }

    pub fn cause(&self) -> Cause {
        let Some(Proved { outcome, .. }) = &self.main else {
            let is_proved = self.comparison.is_exact && self.comparison.changed_result().is_some();
            return if is_proved { Cause::Ending } else { Cause::Unknown };
        };
        match (&outcome.payoff, outcome.branch.is_refutation()) {
            (Payoff::Mate, true) => Cause::AllowsMate,
            (Payoff::Mate, false) => Cause::MissesMate,
            (Payoff::Material(_), true) => Cause::LosesMaterial,
            (Payoff::Material(_), false) => Cause::MissesMaterial,
            (Payoff::Draw(Draw::Stalemate), true) => Cause::Stalemate,
            (Payoff::Draw(_), true) => Cause::AllowsDraw,
            (Payoff::Draw(_), false) => Cause::MissesDraw,
            (Payoff::Attack, _) => Cause::Attack,
            (Payoff::Ending, _) => Cause::Ending,
            (Payoff::Position, _) => Cause::Position,
        }
    }

    /// How many plies of a branch to show: to the end of what it wins, or else a few moves.
    pub fn shown_plies(&self, branch: &Branch) -> usize {
        let is_its_own = |claim: &&Proved<'_>| claim.outcome.branch.first == branch.first;
        let later =
            self.main.iter().filter(is_its_own).find_map(|_| Some(self.later_gain.as_ref()?.1));
        let plies = match self.claims().find(is_its_own).map(|claim| &claim.outcome) {
            Some(LineOutcome {
                payoff: Payoff::Mate | Payoff::Material(_) | Payoff::Draw(_),
                end,
                ..
            }) => *end,
            Some(outcome) => branch.line.stop_near(outcome.end.max(USUAL_PLIES)).max(outcome.end),
            None => branch.line.stop_near(USUAL_PLIES),
        };
        plies.max(later.unwrap_or(1))
    }

    pub fn reason(&self, text: String) -> Reason {
        let shown = |branch: &Branch| branch.line.first(self.shown_plies(branch)).to_vec();
        let main = self.main.as_ref().map(|claim| &claim.outcome);
        let tactical =
            main.filter(|main| matches!(main.payoff, Payoff::Mate | Payoff::Material(_)));
        let is_threat = matches!(
            self.oversight,
            Some(Oversight::IgnoresThreat(_) | Oversight::LeavesAttacked(_))
        );
        Reason {
            text,
            cause: self.cause(),
            tactic: tactical
                .and_then(|main| main.facts.iter().find_map(|fact| Tactic::of(fact.motif()))),
            ignores_threat: is_threat && self.allowed().is_some(),
            line: shown(&self.comparison.worse),
            better: shown(&self.comparison.best),
            facts: self.facts(),
            claims: self
                .claims()
                .enumerate()
                .map(|(place, claim)| self.claim(claim, place == 0))
                .collect(),
        }
    }

    fn claim(&self, claim: &Proved<'_>, is_main: bool) -> Claim {
        let branch = claim.outcome.branch;
        let moves = branch.line.first(self.shown_plies(branch)).to_vec();
        let mut lines = vec![ClaimLine { role: LineRole::Main, moves }];
        if let Some(defence) = self.defence.as_ref().filter(|_| is_main) {
            let moves = defence.line.first(defence.end).to_vec();
            lines.push(ClaimLine { role: LineRole::Defence, moves });
        }
        if let Some(Remedy::Answers(line)) = &self.remedy {
            lines.push(ClaimLine { role: LineRole::Comparison, moves: line.moves.clone() });
        }
        let kind = if branch.is_refutation() { ClaimKind::Allows } else { ClaimKind::Misses };
        Claim { kind, share: claim.share, lines }
    }
}

/// Follows the line of a quiet claim to its payoff, if it has one that the other line has not.
fn later_gain(
    comparison: &Comparison,
    outcome: &LineOutcome<'_>,
    oracle: &mut dyn Oracle,
) -> Option<(CapturedPieces, usize)> {
    let branch = outcome.branch;
    (matches!(outcome.payoff, Payoff::Position | Payoff::Attack) && !branch.loser_despairs())
        .then_some(())?;
    let gain =
        branch.material_gain(0, 1).filter(|gain| (branch.first + 3..=13).contains(&gain.to))?;
    let other = &comparison.other(branch).line;
    let is_kept_otherwise = other.gain(branch.winner, 0, other.stop_near(gain.to)) <= 0;
    // A pawn that falls much later may belong to this one line only.
    let fits_the_loss =
        gain.pawns * 70 <= comparison.swing() && (gain.pawns > 1 || gain.to <= branch.first + 6);
    (is_kept_otherwise
        && fits_the_loss
        && branch.is_for_nothing(gain)
        && !branch.loser_offers(gain.to)
        && branch.is_forced(gain.to, comparison.swing(), oracle))
    .then(|| (CapturedPieces::of(&branch.line, branch.winner, gain), gain.to))
}
