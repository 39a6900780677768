//! Words for good moves, and for threats.

use super::{
    achievement, action, failed_defence, fault, idea_of_the_mate, mate,
    names::{file_name, list, material, name},
    story::{Story, moves},
};
use crate::explain::{
    board::PlacedPiece,
    branch::Branch,
    explanation::Explanation,
    fact::Fact,
    material::MaterialGain,
    outcome::{LineOutcome, Payoff},
    purpose::Aim,
    variation::Variation,
};

/// `explanation` compares the only move with the next best.
pub fn only_move(explanation: &Explanation<'_>) -> String {
    let comparison = explanation.comparison;
    let best = comparison.best.line.san(0);
    let merit = match explanation.missed() {
        Some(outcome) => achievement(outcome),
        _ if comparison.best.lead() >= 150 => "is the only move that keeps the advantage".into(),
        _ => "is the only move that holds".into(),
    };
    let mut sentences = vec![format!("{best}! {merit}")];
    sentences.extend(explanation.missed().and_then(follow_up));
    if let Some(allowed) = explanation.allowed() {
        let next_best = comparison.worse.line.san(0);
        sentences.push(format!("The next best, {next_best}, {}", fault(explanation, allowed)));
    }
    sentences.join(". ") + "."
}

/// `None` if the line does not show what the piece is given up for.
pub fn sacrifice(
    branch: &Branch,
    piece: PlacedPiece,
    outcome: Option<&LineOutcome<'_>>,
) -> Option<String> {
    let offer = format!("{} offers the {}", branch.line.san(0), name(piece.kind));
    let Some(outcome) = outcome else {
        let given = MaterialGain::of(&branch.line, !branch.winner, 0);
        let line = moves(&branch.line, 1, given.to);
        return (given.pawns > 0 && branch.lead() >= 0)
            .then(|| format!("{offer}, and the play is worth the material: {line}."));
    };
    let mut sentences = vec![format!("{offer} and {}", achievement(outcome))];
    sentences.extend(follow_up(outcome));
    Some(sentences.join(". ") + ".")
}

/// What a move achieves, in a sentence or two.
pub fn point(outcome: &LineOutcome<'_>) -> String {
    let mut sentences = vec![format!("{} {}", outcome.branch.line.san(0), achievement(outcome))];
    sentences.extend(follow_up(outcome));
    sentences.join(". ") + "."
}

/// What a quiet move is for. `None` if nothing was found.
pub fn purpose(line: &Variation, aims: &[Aim], facts: &[Fact]) -> Option<String> {
    let their_san =
        |mv| line.positions[0].pass().map(|passed| passed.san(mv).to_string()).unwrap_or_default();
    let aim = |aim: &Aim| match *aim {
        Aim::MeetsThreat(threat) => format!("meets the threat of {}", their_san(threat)),
        Aim::Stops(wish) => format!("stops {}", their_san(wish)),
        Aim::KeepsOut { piece, square } => format!("keeps {piece} out of {square}"),
        Aim::Luft => "gives the king a way off the back rank".into(),
        Aim::Frees(piece) => format!("opens a diagonal for {piece}"),
        Aim::Supports(piece) => format!("supports {piece}"),
        Aim::HeadsFor(square) => format!("heads for {square}"),
        Aim::HalfOpenFile(file) => format!("puts the rook to work on the {}", file_name(file)),
        Aim::Activates(piece) => format!("gives the {} more squares", name(piece.kind)),
    };
    let mut actions: Vec<String> = facts.iter().map(|fact| action(fact, line)).collect();
    // What a move defends against comes first.
    let is_defensive = matches!(aims.first(), Some(Aim::MeetsThreat(_) | Aim::Stops(_)));
    let place = if is_defensive { 0 } else { actions.len() };
    actions.splice(place..place, aims.iter().map(aim));
    if let Some(victim) = line.victim(0).filter(|_| line.takes_the_last_mover(1)) {
        actions.insert(0, format!("trades off {victim}"));
    }
    (!actions.is_empty()).then(|| format!("{} {}.", line.san(0), list(actions)))
}

/// What follows "White threatens".
pub fn threat(outcome: &LineOutcome<'_>) -> String {
    match &outcome.payoff {
        Payoff::Material(captured) => {
            format!(
                "to {}: {}",
                material(captured, ["win", "promote"]),
                Story::of(outcome).as_a_clause(0)
            )
        }
        _ => format!("{}: {}", mate(outcome), moves(&outcome.branch.line, 0, outcome.end)),
    }
}

fn follow_up(outcome: &LineOutcome<'_>) -> Option<String> {
    match outcome.payoff {
        Payoff::Mate => idea_of_the_mate(outcome),
        _ => outcome.defence().map(failed_defence),
    }
}
