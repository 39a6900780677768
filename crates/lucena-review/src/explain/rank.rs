//! Step three: choose what to tell, by the share of the loss and by how easy it is to follow.

use lucena_chess::Color;

use super::{
    board::non_pawns,
    comparison::Comparison,
    material::CapturedPieces,
    oracle::Oracle,
    outcome::{LineOutcome, Payoff},
    pattern::{Draw, Drawback, Pattern},
    propose::{self, Proposal},
    prove::{Proved, Prover},
    variation::HORIZON,
};

/// Below this score, a claim misleads too often to be told. `tests/corpus.tsv` sets it.
const THRESHOLD: f64 = 0.35;
/// Short searches are noisy, so a share from here up counts as the whole loss.
const WHOLE_SHARE: f64 = 0.85;
/// The first piece to fall is the point, even if more falls after it.
const WHOLE_SHARE_FOR_A_PIECE: f64 = 0.6;
/// A share of fewer points of winning chances than this cannot be told from the noise of a search.
const MEASURABLE_LOSS: f64 = 3.0;
/// A piece that is won within so many plies is the point of its line, however hard that is to follow.
const FAR: usize = 12;
/// A forcing claim with this score needs no quiet one beside it, which saves their searches.
const CONVINCING: f64 = 0.7;

/// The claims worth telling. Either or both may be missing.
#[derive(Default)]
pub struct Chosen<'a> {
    /// The one that explains most.
    pub main: Option<Proved<'a>>,
    /// The best one about the other move.
    pub other: Option<Proved<'a>>,
}

pub fn choose<'a>(comparison: &'a Comparison, oracle: &mut dyn Oracle) -> Chosen<'a> {
    let forcing = propose::forcing(comparison, oracle);
    let mut prover = Prover::new(comparison, oracle);
    let mut proved = prove_all(forcing, &mut prover);
    if comparison.loss() >= MEASURABLE_LOSS && proved.iter().all(|claim| score(claim) < CONVINCING)
    {
        let quiet = propose::quiet(comparison, prover.oracle);
        proved.extend(prove_all(quiet, &mut prover));
    }
    drop_side_issues(comparison, &mut proved);
    // The sort is stable, and what a move allows is proposed before what it misses.
    proved.sort_by(|a, b| score(b).total_cmp(&score(a)));

    let is_refutation = |claim: &Proved<'_>| claim.outcome.branch.is_refutation();
    let told = proved.into_iter().filter(|claim| score(claim) >= THRESHOLD);
    let (allowed, missed): (Vec<_>, Vec<_>) = told.partition(is_refutation);
    let (main, other) = match [allowed, missed].map(|claims| claims.into_iter().next()) {
        [Some(allowed), Some(missed)]
            if score(&missed) > score(&allowed) && score(&allowed) < CONVINCING =>
        {
            (Some(missed), Some(allowed))
        }
        [None, missed] => (missed, None),
        [allowed, missed] => (allowed, missed),
    };
    Chosen { main, other: other.filter(|claim| is_worth_adding(&claim.outcome)) }
}

/// A long line of material, or a vague merit, would only distract from the main claim.
fn is_worth_adding(outcome: &LineOutcome<'_>) -> bool {
    match outcome.payoff {
        Payoff::Material(ref captured) => {
            outcome.is_near() && (captured.has_a_piece() || outcome.quiet_moves() == 0)
        }
        _ => clarity(outcome) >= 0.46,
    }
}

/// Drops the quiet claims that would leave out something plainer.
fn drop_side_issues(comparison: &Comparison, claims: &mut Vec<Proved<'_>>) {
    // A piece is the point even where its line is too hard to tell.
    let is_decided = claims.iter().any(|claim| match &claim.outcome.payoff {
        Payoff::Material(captured) => {
            captured.has_a_piece()
                && claim.share >= WHOLE_SHARE_FOR_A_PIECE
                && claim.outcome.distance() <= FAR
        }
        payoff => matches!(payoff, Payoff::Mate),
    });
    let wins_material = |claim: &&Proved<'_>| {
        matches!(claim.outcome.payoff, Payoff::Material(_)) && score(claim) >= THRESHOLD
    };
    let winners: Vec<Color> =
        claims.iter().filter(wins_material).map(|claim| claim.outcome.branch.winner).collect();
    // A reader wants to know about a reply that captures, more than about a quiet chance missed.
    let worse = &comparison.worse.line;
    let reply_captures = worse.victim(1).is_some() && !worse.is_recapture(1);

    claims.retain(|Proved { outcome, .. }| {
        let is_a_side_issue = is_decided
            || winners.contains(&outcome.branch.winner)
            || reply_captures && !outcome.branch.is_refutation();
        !(matches!(outcome.payoff, Payoff::Position) && is_a_side_issue)
    });
}

fn prove_all<'a>(proposals: Vec<Proposal<'a>>, prover: &mut Prover<'_>) -> Vec<Proved<'a>> {
    proposals.into_iter().map(|proposal| prover.prove(proposal)).collect()
}

fn score(claim: &Proved<'_>) -> f64 {
    let wins_a_piece =
        matches!(&claim.outcome.payoff, Payoff::Material(captured) if captured.has_a_piece());
    let whole = if wins_a_piece { WHOLE_SHARE_FOR_A_PIECE } else { WHOLE_SHARE };
    (claim.share / whole).min(1.0) * clarity(&claim.outcome)
}

/// How easy a claim is to follow and to learn from. A short mate has more than 1, since nothing
/// is told before it.
fn clarity(outcome: &LineOutcome<'_>) -> f64 {
    let is_allowed = outcome.branch.is_refutation();
    // Of two equal claims, what is wrong with the move played comes first.
    let order = if is_allowed { 1.0 } else { 0.97 };

    order
        * match &outcome.payoff {
            Payoff::Mate if outcome.end <= HORIZON => 1.5,
            Payoff::Mate => 0.72,
            Payoff::Draw(Draw::Stalemate | Draw::PerpetualCheck) => 1.4,
            Payoff::Draw(_) if !is_allowed && outcome.end <= 8 => 0.85,
            Payoff::Draw(_) if outcome.end <= 2 => 1.4,
            Payoff::Draw(_) if outcome.end <= 8 => 1.1,
            Payoff::Draw(_) => 0.6,
            Payoff::Material(captured) => clarity_of_material(outcome, captured),
            Payoff::Ending if non_pawns(&outcome.branch.line.positions[0]).is_empty() => 1.05,
            Payoff::Ending => 0.85,
            Payoff::Attack | Payoff::Position => {
                let fact = &outcome.facts[0];
                let moves_later = fact.ply.saturating_sub(outcome.branch.first) / 2;
                clarity_of_quiet(&fact.pattern) - 0.05 * moves_later as f64
            }
        }
}

/// The further off a gain is, the likelier that it belongs to this one line only.
fn clarity_of_material(outcome: &LineOutcome<'_>, captured: &CapturedPieces) -> f64 {
    let quiet_moves = outcome.quiet_moves();
    let distance = outcome.distance();
    let has_an_idea = outcome.facts.iter().any(|fact| fact.ply <= outcome.branch.first + 4);
    let (per_ply, per_quiet_move) = match captured.has_a_piece() {
        true if captured.promotions > 0 => (0.03, 0.05),
        // Quiet moves with no idea to explain them teach nothing.
        true if !has_an_idea && quiet_moves > 0 && distance > 6 => return 0.0,
        true => (0.03, 0.15),
        false if quiet_moves > usize::from(has_an_idea) => return 0.0,
        false if !has_an_idea && captured.won.len() == 1 => (0.11, 0.0),
        false => (0.055, 0.0),
    };
    let clarity =
        1.0 - per_ply * distance as f64 - per_quiet_move * quiet_moves.saturating_sub(1) as f64;
    if captured.has_a_piece() && distance <= FAR { clarity.max(0.42) } else { clarity }
}

#[allow(clippy::enum_glob_use, reason = "it is a table of patterns")]
pub fn clarity_of_quiet(pattern: &Pattern) -> f64 {
    use Pattern::*;
    match pattern {
        MateThreat { .. } => 0.8,
        Capture { .. } | Trap { .. } => 0.72,
        KingHunt { .. } | PawnStorm { .. } | CastlesIntoStorm { .. } | PassedPawn { .. } => 0.7,
        Attack { targets, .. } if targets.several() => 0.7,
        Threat { .. } | BreakIn { .. } | Pin { .. } | LostCastling { .. } => 0.65,
        BrokenShelter { .. }
        | OpensFileOnKing { .. }
        | KingMarch { .. }
        | KingInTheCentre { .. }
        | Outpost { .. }
        | Blockade { .. }
        | PawnBreak { opens_file: Some(_), .. }
        | Overextended { .. }
        | Trade {
            drawback: Drawback::EndsAttack | Drawback::KingsGuard | Drawback::StrongKnight,
            ..
        } => 0.6,
        // A piece that is attacked just moves, unless it has no good square.
        Attack { is_hard_to_meet: true, .. }
        | Attack { is_discovered: true, .. }
        | Chase { .. }
        | Challenge { .. }
        | Tempo { is_worse_off: true, .. }
        | KingAttack { .. }
        | WeakPawns { .. } => 0.55,
        ShutIn { .. } | Castles { .. } | Trade { .. } => 0.5,
        Develops { .. } => 0.47,
        Space { .. } | OpenFile { .. } => 0.45,

        _ => 0.33,
    }
}
