//! One position or one move, in words.

use std::cmp::Reverse;

use lucena_chess::Color;
use lucena_pgn::notation::numbered;
use lucena_review::{Judgement, MoveComparison, MoveReview};

use crate::model::{AnalysedLine, Analysis, Move, Plans, Reason, ReviewedMove};

const PLIES_SHOWN: usize = 10;
const TERMS_SHOWN: usize = 3;
/// The smallest lead in a term that is worth a mention, in centipawns.
const NOTABLE_LEAD: i32 = 15;

/// The best lines as a table, for a position with `turn` to move.
pub fn lines(turn: Color, lines: &[AnalysedLine]) -> String {
    let title = |best: &AnalysedLine| {
        format!("Depth {}: White's lead, {turn}'s chances and the line", best.depth)
    };
    let row = |line: &AnalysedLine| {
        let shown = Move::numbered(&line.moves[..line.moves.len().min(PLIES_SHOWN)]);
        format!("\n{:>7} {:>3.0}%  {shown}", line.eval, line.eval.chances_of(turn))
    };
    lines.first().map(title).into_iter().chain(lines.iter().map(row)).collect()
}

/// All of an analysis, for a position with `turn` to move.
pub fn analysis(turn: Color, analysis: &Analysis) -> String {
    if analysis.lines.is_empty() {
        return String::new();
    }
    let mut parts = vec![lines(turn, &analysis.lines) + "\n"];
    parts.extend(analysis.threat.iter().map(|threat| format!("{} threatens {threat}.", !turn)));
    match analysis.plans.as_ref().map(plans).filter(|plans| !plans.is_empty()) {
        Some(plans) => parts.extend(plans),
        None => parts.extend(Color::ALL.into_iter().filter_map(|side| advantages(side, analysis))),
    }
    if let Some(comparison) = &analysis.comparison {
        let lines = comparison.reason.as_ref().map(|reason| both_lines(reason, "Better"));
        parts.push(format!("\n{}{}", comparison.text, lines.unwrap_or_default()));
    } else if let Some(mv) = &analysis.why {
        parts.push(format!("\n{}", verdict(mv)));
    }
    parts.join("\n") + "\n"
}

fn plans(plans: &Plans) -> Vec<String> {
    let names = plans.structure.iter().chain(&plans.ending);
    let mut lines: Vec<_> = names.map(|named| format!("{}. {}", named.name, named.text)).collect();
    for (side, ideas) in Color::ALL.into_iter().zip([&plans.white, &plans.black]) {
        lines.extend((!ideas.is_empty()).then(|| format!("{side}'s plans:")));
        lines.extend(ideas.iter().map(|idea| format!("  {}", idea.text)));
    }
    lines
}

fn advantages(side: Color, analysis: &Analysis) -> Option<String> {
    let sign = if side == Color::White { 1 } else { -1 };
    let leads = analysis.terms.iter().map(|(term, whites_lead)| (term, sign * whites_lead));
    let mut leads: Vec<_> =
        leads.filter(|&(term, lead)| term != "tempo" && lead >= NOTABLE_LEAD).collect();
    leads.sort_by_key(|&(_, lead)| Reverse(lead));
    let describe = |&(term, lead): &(&String, i32)| {
        format!("{} ({:.1})", term.replace('_', " "), f64::from(lead) / 100.0)
    };
    let words: Vec<_> = leads.iter().take(TERMS_SHOWN).map(describe).collect();
    (!words.is_empty()).then(|| format!("{side} leads, in pawns, in {}.", words.join(", ")))
}

/// A move that was asked about: its summary, the play that follows it, and the best play.
pub fn verdict(mv: &ReviewedMove) -> String {
    let lines = mv.reason.as_ref().map(|reason| both_lines(reason, "Best"));
    mv.summary.iter().cloned().chain(lines).collect()
}

fn both_lines(reason: &Reason, label: &str) -> String {
    format!(
        "\n  Then: {}\n  {label}: {}",
        Move::numbered(&reason.line),
        Move::numbered(&reason.better)
    )
}

fn name(review: &MoveReview) -> String {
    numbered(&review.position, review.played.as_slice())
}

/// The verdict on a move, and on a second line its explanation.
pub(crate) fn summary(review: &MoveReview) -> String {
    let side = review.position.turn();
    let name = name(review);
    let praise =
        review.praise.as_ref().map(|praise| format!("\n{}", praise.text)).unwrap_or_default();
    let Some(reason) = &review.reason else {
        let kind = if review.judgement == Judgement::OnlyMove { "only good" } else { "best" };
        return format!("{name} is the {kind} move.{praise}");
    };
    let [before, after] = [review.before, review.after].map(|assessment| assessment.chances(side));
    let change = format!("{side}'s chances go from {before:.0}% to {after:.0}%");
    match review.judgement {
        Judgement::Sound => {
            let best = numbered(&review.position, review.best.as_slice());
            format!("{name} is sound, though {best} is best: {change}.{praise}")
        }
        Judgement::Inaccuracy => format!("{name} is an inaccuracy: {change}.\n{}", reason.text),
        worse => format!("{name} is a {worse}: {change}.\n{}", reason.text),
    }
}

/// Which of two moves is better and why, or else what each of them does.
pub(crate) fn comparison(comparison: &MoveComparison) -> String {
    let MoveComparison { better, worse, reason, .. } = comparison;
    let side = better.position.turn();
    let [high, low] = [better, worse].map(|review| review.after.chances(side));
    let relation = if reason.is_some() { "is better than" } else { "is about as good as" };
    let mut lines = vec![format!(
        "{} {relation} {}: {side}'s chances are {high:.0}% against {low:.0}%.",
        name(better),
        name(worse)
    )];
    let proved = reason.as_ref().filter(|reason| !reason.claims.is_empty());
    if let Some(reason) = proved {
        lines.push(reason.text.clone());
    } else {
        lines.extend(
            [better, worse].iter().filter_map(|review| Some(review.praise.as_ref()?.text.clone())),
        );
    }
    if better.judgement.is_error() {
        lines.push(format!(
            "Both are errors: {} is best.",
            numbered(&better.position, better.best.as_slice())
        ));
    }
    lines.join("\n")
}
