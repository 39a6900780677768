//! Step one: every claim that the two lines suggest, each with the test that it must pass.

use lucena_chess::Kind;

use super::{
    board::{is_ending, non_pawns},
    branch::Branch,
    comparison::Comparison,
    fact::Fact,
    material::MaterialGain,
    motifs::{Combination, endings, features, key_move, king_attack, timing, trades},
    oracle::Oracle,
    outcome::{LineOutcome, Payoff},
    pattern::{Draw, Outlook},
    prove::Test,
};

/// The centipawns within which an ending may be called level.
const ABOUT_LEVEL: i32 = 80;

/// A claim that has not been tested yet.
pub struct Proposal<'a> {
    pub outcome: LineOutcome<'a>,
    pub test: Test,
}

/// The mates, draws, material and rules of endings that one line has and the other has not.
pub fn forcing<'a>(comparison: &'a Comparison, oracle: &mut dyn Oracle) -> Vec<Proposal<'a>> {
    let mut proposals = Vec::new();
    for branch in comparison.branches() {
        proposals.extend(mate(comparison, branch));
        proposals.extend(draw(comparison, branch));
        proposals.extend(ending(comparison, branch, oracle));
        let from = usize::from(
            both_take_as_much(comparison) || branch.is_refutation() && takes_too_soon(comparison),
        );
        for gain in branch.material_gains(from) {
            proposals.extend(material(comparison, branch, gain, oracle));
        }
    }
    proposals
}

/// Attacks on the king, what the first move of each line does, and what it changes for good.
pub fn quiet<'a>(comparison: &'a Comparison, oracle: &mut dyn Oracle) -> Vec<Proposal<'a>> {
    let mut proposals = Vec::new();
    for branch in comparison.branches() {
        let other = &comparison.other(branch).line;
        for (fact, test) in king_attack::attacks(branch, other)
            .into_iter()
            .chain(king_attack::castles_into_storm(branch, other, oracle))
        {
            let mut outcome = LineOutcome::attack(branch, fact);
            outcome.facts.extend(key_move::second_threat(branch, &outcome.facts[0]));
            proposals.push(Proposal { outcome, test });
        }
        let purposes = key_move::purposes(branch, oracle).into_iter();
        let purposes = purposes.map(|fact| {
            let test = Test::purpose_of(branch, &fact);
            (fact, test)
        });
        let lasting = features::changes(branch, other).into_iter();
        for (fact, test) in purposes.chain(lasting).chain(trades::trade(branch, other)) {
            let second = key_move::second_threat(branch, &fact);
            let facts = [fact].into_iter().chain(second).collect();
            let outcome = LineOutcome::of_facts(branch, Payoff::Position, facts);
            proposals.push(Proposal { outcome, test });
        }
    }
    proposals
}

fn mate<'a>(comparison: &Comparison, branch: &'a Branch) -> Option<Proposal<'a>> {
    let is_new = comparison.other(branch).assessment.mate_by(branch.winner).is_none();
    let outcome = LineOutcome::mate(branch, comparison.last_move).filter(|_| is_new)?;
    Some(Proposal { outcome, test: Test::EndsTheGame })
}

fn draw<'a>(comparison: &Comparison, branch: &'a Branch) -> Option<Proposal<'a>> {
    let least_lead = if branch.is_refutation() { 1 } else { 100 };
    let is_an_escape = comparison.other(branch).lead() >= least_lead;
    let outcome = LineOutcome::draw(branch).filter(|_| is_an_escape)?;
    // A side that repeats after many moves has run out of ideas, and has not been forced to.
    let is_by_choice = matches!(outcome.payoff, Payoff::Draw(Draw::Repetition)) && outcome.end > 6;
    (!is_by_choice).then_some(Proposal { outcome, test: Test::EndsTheGame })
}

/// A trade into a simple ending, or a rule of endings, that changes the result.
fn ending<'a>(
    comparison: &Comparison,
    branch: &'a Branch,
    oracle: &mut dyn Oracle,
) -> Option<Proposal<'a>> {
    let line = &branch.line;
    let other = &comparison.other(branch).line;
    let [before, after] = comparison.outlooks();

    let reaches_pawn_ending =
        line.positions[..=line.stop_near(4)].iter().any(|position| non_pawns(position).is_empty());
    (before != after || reaches_pawn_ending).then_some(())?;

    let result = if branch.is_refutation() { after } else { before };
    // An ending in which one side is clearly better is neither level nor won.
    let is_clear = result != Outlook::Drawn || branch.lead().abs() <= ABOUT_LEVEL;
    let trade = endings::simplification(line, other, result).filter(|_| is_clear);
    let mut facts: Vec<Fact> = trade
        .filter(|_| result != if branch.is_refutation() { Outlook::Won } else { Outlook::Lost })
        .into_iter()
        .collect();
    if is_ending(&line.positions[line.stop_near(2)]) {
        facts.extend(endings::technique(branch, other));
        facts.extend(timing::zugzwang(branch, oracle));
    }
    (!facts.is_empty()).then_some(())?;
    let end = branch.material_gain(0, 1).map_or(0, |gain| gain.to);
    facts.extend(Combination::new(line, branch.first, end, None).facts());
    // Nothing but such rules decides a pawn ending.
    let test = if reaches_pawn_ending { Test::EndsTheGame } else { Test::first_move_of(branch) };
    Some(Proposal { outcome: LineOutcome::of_facts(branch, Payoff::Ending, facts), test })
}

/// Material that the branch's winner gains, as far as the other line lets it gain less.
fn material<'a>(
    comparison: &Comparison,
    branch: &'a Branch,
    gain: MaterialGain,
    oracle: &mut dyn Oracle,
) -> Option<Proposal<'a>> {
    let line = &branch.line;
    let other = &comparison.other(branch).line;
    // What changes hands far later in the other line is not the same material.
    let otherwise = MaterialGain::lasting(other, branch.winner, gain.from);
    let otherwise = otherwise.iter().rfind(|otherwise| otherwise.to < gain.to + 6);
    let difference = gain.pawns - otherwise.map_or(0, |otherwise| otherwise.pawns);

    // A line may give up a great deal for an attack that is nearly enough.
    let swing = comparison.swing();
    let is_by_choice = difference * 100 > swing * 4 + 100
        || gain.pawns * 70 > swing
            && (branch.loser_sacrifices(gain.to) || gain.to > branch.first + 7);
    // A piece that falls in both lines is not the difference between them.
    let victim = line.victim(branch.first).filter(|_| gain.to <= 2);
    let falls_anyway = victim.is_some_and(|victim| {
        let soon = if victim.kind == Kind::Pawn { branch.first + 6 } else { branch.first };
        let ply = other.capture_of(line.origin(victim.square, branch.first), 0);
        ply.is_some_and(|ply| {
            ply <= soon && !other.takes_the_last_mover(ply + 1) && !other.is_recapture(ply)
        })
    });
    (difference > 0 && !branch.loser_despairs() && !is_by_choice && !falls_anyway).then_some(())?;

    let mut outcome = LineOutcome::material(branch, gain, comparison.last_move, oracle);
    // Material that could be won slowly, and for nothing, would cost more than this.
    (outcome.quiet_moves() == 0 || swing >= 90 && branch.is_for_nothing(gain)).then_some(())?;
    outcome.explain_the_first_move(oracle);
    // A piece for two pawns counts as one pawn, and is worth more.
    let wins_a_piece =
        matches!(&outcome.payoff, Payoff::Material(captured) if captured.has_a_piece());
    (wins_a_piece || !branch.loser_offers(gain.to)).then_some(())?;
    // A move does not miss what it takes.
    let is_taken_anyway = !branch.is_refutation()
        && takes_too_soon(comparison)
        && gain.from == 0
        && gain.pawns <= other.gain(comparison.us, 0, 1);
    (!is_taken_anyway).then_some(())?;
    // This line cannot take all the credit for what the other one loses.
    let pawns = difference.min(2 * gain.pawns) + i32::from(wins_a_piece);
    Some(Proposal { outcome, test: Test::Material { pawns } })
}

/// Whether both moves capture the same amount, so that the difference starts after them.
fn both_take_as_much(comparison: &Comparison) -> bool {
    let [worse, best] = comparison.branches().map(|branch| &branch.line);
    let taken = worse.gain(comparison.us, 0, 1);
    taken > 0 && taken == best.gain(comparison.us, 0, 1) && !best.takes_the_last_mover(1)
}

/// Whether the worse move takes something that the best line wins too, a little later.
fn takes_too_soon(comparison: &Comparison) -> bool {
    let Comparison { worse, best, .. } = comparison;
    let Some(victim) = worse.line.victim(0) else { return false };
    let is_free = !worse.line.takes_the_last_mover(1);
    let falls = best.line.capture_of(victim.square, 0);
    let is_won = |ply: usize| ply > 0 && ply <= 6 && !best.line.takes_the_last_mover(ply + 1);
    is_free && falls.is_some_and(is_won)
}
