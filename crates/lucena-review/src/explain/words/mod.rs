//! Step four: claims into English. Nothing here decides any chess.

mod actions;
mod names;
pub mod praise;
mod story;

pub(super) use self::actions::action;
pub(super) use self::names::name;
use self::{
    actions::change_of_result,
    names::{draw_name, mate_name, material},
    story::{LONGEST_TOLD, Story, moves},
};
use super::{
    board::PlacedPiece,
    branch::Defence,
    contrast::{Oversight, Remedy},
    explanation::{Explanation, USUAL_PLIES},
    fact::{Fact, Motif},
    outcome::{LineOutcome, Payoff},
    pattern::{Draw, Duty, Pattern},
};
use crate::{Judgement, Opening};

/// First what is wrong with the move played, then how the better one avoids it, then the change
/// of result.
pub fn reason(
    explanation: &Explanation<'_>,
    judgement: Judgement,
    book: Option<Opening>,
) -> String {
    let comparison = explanation.comparison;
    let worse = &comparison.worse.line;
    let best = &comparison.best.line;
    let played = format!("{}{}", worse.san(0), judgement.sign());
    let mut sentences = Vec::new();
    match explanation.main.as_ref().map(|claim| &claim.outcome) {
        Some(allowed) if let Some(gambit) = book.and_then(|book| unsound_gambit(book, allowed)) => {
            sentences.push(format!("{played} {gambit}"));
            sentences.push(format!("Better was {}", best.san(0)));
        }
        Some(allowed) if allowed.branch.is_refutation() => {
            sentences.push(format!("{played} {}", fault(explanation, allowed)));
            sentences.extend(follow_up(explanation, allowed));
            sentences.push(better_move(explanation));
        }
        Some(missed) => {
            sentences.extend(omission(explanation, missed, &played));
            sentences.extend(follow_up(explanation, missed));
            let also = explanation.allowed().filter(|allowed| allowed.distance() <= 6);
            let also = also.map(|allowed| fault(explanation, allowed));
            sentences.extend(also.map(|fault| format!("{} also {fault}", worse.san(0))));
        }
        None => {
            let replies = moves(worse, 1, worse.stop_near(USUAL_PLIES));
            sentences
                .extend((!replies.is_empty()).then(|| format!("{played} is met by {replies}")));
            sentences.push(format!("Better was {}", moves(best, 0, best.stop_near(USUAL_PLIES))));
        }
    }
    let is_result_plain =
        explanation.main.as_ref().is_some_and(|claim| match &claim.outcome.payoff {
            Payoff::Mate | Payoff::Draw(_) => true,
            Payoff::Material(captured) => captured.has_a_piece(),
            Payoff::Ending => tells_of_the_whole_line(&claim.outcome),
            _ => false,
        });
    if let Some(outlooks) =
        comparison.changed_result().filter(|_| !is_result_plain || comparison.is_exact)
    {
        let source = if comparison.is_exact { "By the tablebases, " } else { "" };
        sentences.push(format!("{source}{} {}", worse.san(0), change_of_result(outlooks)));
    }
    sentences.join(". ") + "."
}

/// The pawn that a gambit offers is not called lost.
fn unsound_gambit(book: Opening, allowed: &LineOutcome<'_>) -> Option<String> {
    let is_a_pawn =
        matches!(&allowed.payoff, Payoff::Material(captured) if !captured.has_a_piece());
    let line = &allowed.branch.line;
    (is_a_pawn && allowed.branch.is_refutation()).then(|| {
        let name = book.short_name();
        format!(
            "is the {name}, which gets too little for the pawn: {}",
            moves(line, 1, line.stop_near(allowed.end))
        )
    })
}

/// What the worse move does, to follow its name.
fn fault(explanation: &Explanation<'_>, allowed: &LineOutcome<'_>) -> String {
    let line = &allowed.branch.line;
    let story = Story::of(allowed);
    let consequence = match &allowed.payoff {
        Payoff::Mate
            if allowed.end == 2
                && matches!(explanation.oversight, Some(Oversight::IgnoresThreat(_))) =>
        {
            format!("allows {}", mate(allowed))
        }
        Payoff::Mate => format!("allows {}{}", mate(allowed), proof(allowed, 1)),
        Payoff::Material(captured) => {
            let loses = material(captured, ["loses", "lets the opponent promote"]);
            let is_plain =
                explanation.oversight.is_some() && story.is_a_plain_capture() && allowed.is_near();
            let how = if is_plain { moves(line, 1, allowed.end) } else { story.as_a_clause(1) };
            let is_all_there_is =
                |piece: PlacedPiece| allowed.end == 2 && captured.won == [piece.kind];
            match explanation.oversight {
                Some(Oversight::LeavesAttacked(piece)) if is_all_there_is(piece) => {
                    return format!("leaves {piece} to {}", line.san(1));
                }
                Some(Oversight::StopsGuarding(Duty::Piece(piece))) if is_all_there_is(piece) => {
                    return format!("stops guarding {piece}, and {} wins it", line.san(1));
                }
                _ => format!("{loses}{}: {how}", in_the_end(allowed)),
            }
        }
        Payoff::Draw(Draw::Stalemate) if allowed.end == 1 => "gives stalemate".into(),
        &Payoff::Draw(draw) => {
            let verb = match draw {
                Draw::Known(_) | Draw::NoPawnsLeft => "leads to",
                _ if allowed.end == 1 => "completes",
                _ => "allows",
            };
            format!("{verb} {}{}", draw_name(draw, &line.positions[allowed.end]), proof(allowed, 1))
        }
        Payoff::Ending if tells_of_the_whole_line(allowed) => {
            format!("{}{}", action(&allowed.facts[0], line), proof(allowed, 1))
        }
        _ if story.starts_at(0) => {
            return story.of_the_first_move() + &later_gain(explanation, allowed);
        }
        _ => format!("allows {}{}", story.as_a_noun(1), later_gain(explanation, allowed)),
    };
    match explanation.oversight {
        Some(oversight) => format!("{} and {consequence}", self::oversight(explanation, oversight)),
        None => match (&allowed.payoff, line.victim(0)) {
            (Payoff::Material(captured), Some(victim))
                if captured.follows_a_capture
                    && !explanation.comparison.takes_back(line.moves[0]) =>
            {
                format!("takes {victim}, but then {consequence}")
            }
            _ => consequence,
        },
    }
}

fn oversight(explanation: &Explanation<'_>, oversight: Oversight) -> String {
    let line = &explanation.comparison.worse.line;
    match oversight {
        Oversight::IgnoresThreat(threat) => {
            let passed = line.positions[0].pass().unwrap_or(line.positions[1]);
            format!("ignores the threat of {}", passed.san(threat))
        }
        Oversight::LeavesAttacked(piece) => format!("leaves {piece} attacked"),
        Oversight::StopsGuarding(duty) => format!("stops guarding {duty}"),
        Oversight::BlocksGuard { guard, duty } => format!("cuts {guard} off from {duty}"),
        Oversight::WalksIntoPin { front, back } => format!("leaves {front} pinned to {back}"),
        Oversight::OpensLine(piece) => format!("opens a line for {piece}"),
    }
}

/// "Better was Kd2, which guards the rook on c1".
fn better_move(explanation: &Explanation<'_>) -> String {
    let comparison = explanation.comparison;
    let best = comparison.best.line.san(0);
    if let Some(missed) = explanation.missed() {
        return format!("Better was {}", achievement_as_a_noun(missed));
    }
    let merit = match &explanation.remedy {
        None => return format!("Better was {best}"),
        Some(Remedy::Answers(line)) => {
            return format!(
                "Better was {best}, when {} would be met by {}",
                line.san(1),
                line.san(2)
            );
        }
        Some(Remedy::Takes(piece)) => format!("takes {piece} first"),
        Some(Remedy::Saves(piece)) => format!("moves the {} away", name(piece.kind)),
        Some(Remedy::Guards(duty)) => format!("guards {duty}"),
        Some(Remedy::Prevents(_)) if best == comparison.worse.line.san(1) => {
            "gets there first".into()
        }
        Some(Remedy::Prevents(_)) => format!("stops {}", comparison.worse.line.san(1)),
        Some(Remedy::LosesLess) => "gives up less".into(),
    };
    format!("Better was {best}, which {merit}")
}

/// The sentences for a move whose main fault is what it leaves undone.
fn omission(explanation: &Explanation<'_>, missed: &LineOutcome<'_>, played: &str) -> Vec<String> {
    let comparison = explanation.comparison;
    let line = &missed.branch.line;
    let whole_line = || format!("Better was {}", moves(line, 0, missed.end.min(LONGEST_TOLD + 4)));
    let left = explanation.left_attacked().filter(|_| explanation.allowed().is_none());
    if let Some(piece) = left.filter(|_| !matches!(missed.payoff, Payoff::Mate | Payoff::Draw(_))) {
        let worse = &comparison.worse.line;
        let but = worse.victim(0).map(|victim| format!("takes {victim} but ")).unwrap_or_default();
        let fault = format!("{played} {but}leaves {piece} to {}", worse.san(1));
        return vec![fault, format!("Better was {}", achievement_as_a_noun(missed))];
    }
    match &missed.payoff {
        Payoff::Mate => vec![format!("{played} misses {}", mate(missed)), whole_line()],
        Payoff::Material(captured) => {
            let is_recapture = comparison.takes_back(line.moves[0]) && missed.end == 1;
            let wins_back =
                is_recapture || captured.levels_the_material && captured.given.is_empty();
            let chance =
                material(captured, [if wins_back { "win back" } else { "win" }, "promote"]);
            let fault = format!("{played} misses a chance to {chance}{}", in_the_end(missed));
            vec![fault, format!("Better was {}", Story::of(missed).as_a_noun(0))]
        }
        &Payoff::Draw(draw) => {
            let draw = draw_name(draw, &line.positions[missed.end]);
            vec![format!("{played} misses {draw}"), whole_line()]
        }
        Payoff::Attack | Payoff::Ending | Payoff::Position => {
            let gain = later_gain(explanation, missed);
            vec![format!("{played} misses {}{gain}", achievement_as_a_noun(missed))]
        }
    }
}

/// "Nc7+, which wins a rook: it forks ...".
fn achievement_as_a_noun(outcome: &LineOutcome<'_>) -> String {
    match outcome.payoff {
        Payoff::Attack | Payoff::Position => Story::of(outcome).as_a_noun(0),
        Payoff::Ending if !tells_of_the_whole_line(outcome) => Story::of(outcome).as_a_noun(0),
        _ => format!("{}, which {}", outcome.branch.line.san(0), achievement(outcome)),
    }
}

/// What a good move does, to follow its name.
fn achievement(outcome: &LineOutcome<'_>) -> String {
    let line = &outcome.branch.line;
    let story = Story::of(outcome);
    match &outcome.payoff {
        Payoff::Mate if outcome.end == 1 => "mates".into(),
        Payoff::Mate => format!("forces {}{}", mate(outcome), proof(outcome, 0)),
        Payoff::Material(captured) => {
            let wins = material(captured, ["wins", "promotes"]) + in_the_end(outcome);
            if story.is_a_plain_capture() && outcome.end == 1 {
                format!(
                    "takes {}",
                    line.victim(0).map(|victim| victim.to_string()).unwrap_or_default()
                )
            } else if story.is_a_plain_capture() || story.is_empty() {
                format!("{wins}{}", proof(outcome, 0))
            } else if story.starts_at(0) {
                format!("{wins}: it {}", story.of_the_first_move())
            } else {
                format!("{wins}: {}", story.as_a_clause(1))
            }
        }
        &Payoff::Draw(draw) => {
            format!("holds {}{}", draw_name(draw, &line.positions[outcome.end]), proof(outcome, 0))
        }
        Payoff::Ending if tells_of_the_whole_line(outcome) => {
            format!("{}{}", action(&outcome.facts[0], line), proof(outcome, 0))
        }
        _ if story.starts_at(0) => story.of_the_first_move(),
        _ => format!("leads to {}", story.as_a_noun(1)),
    }
}

/// Why the natural defence fails, or else the idea behind a mate.
fn follow_up(explanation: &Explanation<'_>, outcome: &LineOutcome<'_>) -> Option<String> {
    if matches!(outcome.payoff, Payoff::Mate) {
        return idea_of_the_mate(outcome);
    }
    explanation.defence.as_ref().map(failed_defence)
}

fn failed_defence(Defence { line, ply, end }: &Defence) -> String {
    let attempt = match line.victim(*ply).filter(|_| line.takes_the_last_mover(*ply)) {
        Some(victim) => format!("taking the {}", name(victim.kind)),
        None => format!("moving the {}", name(line.mover(*ply).kind)),
    };
    let verdict = if line.positions[*end].is_checkmate() { "allows mate" } else { "is no help" };
    let shown = if end - ply <= LONGEST_TOLD {
        *end
    } else {
        line.stop_near(ply + 4).min(ply + LONGEST_TOLD)
    };
    format!("After {}, {attempt} {verdict}: {}", line.san(ply - 1), moves(line, *ply, shown))
}

fn idea_of_the_mate(outcome: &LineOutcome<'_>) -> Option<String> {
    const SEEN_IN_THE_MOVES: [Motif; 4] =
        [Motif::HangingPiece, Motif::HangingPawn, Motif::EnPrise, Motif::Promotion];
    let line = &outcome.branch.line;
    if let Some(threat) = outcome.facts.iter().find(|fact| fact.motif() == Motif::MateThreat) {
        return Some(format!(
            "{} {}, and there is no defence",
            line.san(threat.ply),
            action(threat, line)
        ));
    }
    let mut ideas = outcome.facts.iter().skip(1).filter(|fact| fact.moves == line.moves);
    let is_incidental =
        |fact: &Fact| matches!(fact.pattern, Pattern::Pin { back, .. } if !back.is_king());
    let idea =
        ideas.find(|fact| !SEEN_IN_THE_MOVES.contains(&fact.motif()) && !is_incidental(fact))?;
    (outcome.end <= LONGEST_TOLD).then(|| format!("{} {}", line.san(idea.ply), action(idea, line)))
}

/// ". White goes on to win a pawn: ...", if the main claim is `outcome` and leads to that.
fn later_gain(explanation: &Explanation<'_>, outcome: &LineOutcome<'_>) -> String {
    let branch = outcome.branch;
    let is_main =
        explanation.main.as_ref().is_some_and(|main| main.outcome.branch.first == branch.first);
    let Some((captured, end)) = explanation.later_gain.as_ref().filter(|_| is_main) else {
        return String::new();
    };
    let wins = material(captured, ["win", "promote"]);
    format!(". {} goes on to {wins}: {}", branch.winner, moves(&branch.line, branch.first, *end))
}

/// Whether an ending's fact is about where the line leads, and not about one of its moves.
fn tells_of_the_whole_line(outcome: &LineOutcome<'_>) -> bool {
    matches!(outcome.facts[0].motif(), Motif::Simplification | Motif::SquareOfThePawn)
}

fn in_the_end(outcome: &LineOutcome<'_>) -> &'static str {
    if outcome.is_near() { "" } else { " in the end" }
}

fn mate(outcome: &LineOutcome<'_>) -> String {
    let moves = (outcome.end - outcome.branch.first).div_ceil(2);
    format!("{} in {moves}", mate_name(outcome.facts[0].motif()))
}

/// ": 12. Nf3 e5", unless that would say no more than the move's name. A long line is cut short.
fn proof(outcome: &LineOutcome<'_>, start: usize) -> String {
    let line = &outcome.branch.line;
    match outcome.end {
        ..=1 => String::new(),
        end if end <= start + LONGEST_TOLD => format!(": {}", moves(line, start, end)),
        _ => format!(", starting with {}", moves(line, start, outcome.branch.first + 5)),
    }
}
