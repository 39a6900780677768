//! What a player wants to know about one position.

use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use lucena_chess::{CastlingStyle, Color, Game, Position};
use lucena_engine::{Breakdown, Canceller, Line, Term};
use lucena_pgn::typed;
use lucena_review::{Effort, Judgement, MoveReview, Reviewer, json, numbered};
use lucena_uci::hash_file;
use serde_json::{Map, json};

use super::{Arguments, Format, assess, percent};
use crate::terminal;

const PLIES_SHOWN: usize = 10;
/// In hundredths of a pawn: the smallest lead in a term that is worth a mention.
const NOTABLE: i32 = 15;

struct Analysis {
    lines: Vec<Line>,
    threat: Option<String>,
    why: Option<MoveReview>,
}

pub fn run(game: &Game, arguments: &Arguments, interruption: &Canceller) -> Result<()> {
    let (position, out) = (game.position(), &mut anstream::stdout());
    let why = arguments.why.as_ref().map(|text| typed::typed_move(position, text));
    let why = why.transpose().context("--why")?;
    let (mut engine, display) = (arguments.engine()?, ProgressBar::hidden());
    if arguments.format == Format::Text {
        let state =
            game.ending().map_or(format!("{} to move", position.turn()), |it| it.to_string());
        writeln!(
            out,
            "{}\n\n{}\n{state}\n",
            terminal::board(position, position.turn(), None),
            position.fen()
        )?;
        display.set_style(ProgressStyle::with_template("{msg}")?);
        display.set_draw_target(ProgressDrawTarget::stdout());
    }

    engine.settings.lines = arguments.lines.into();
    // The lines are drawn again after each iteration, if the output is a terminal.
    let mut live = interruption.watching(|report| {
        if !display.is_hidden() {
            display.set_message(table(position, report.lines));
        }
    });
    let report = engine.search(game, &arguments.limits(3), &mut live);
    display.finish_and_clear();
    // The explanations take about half as long again as the search did.
    let nodes = if interruption.is_cancelled() { 0 } else { report.nodes / 24 };
    let mut reviewer = Reviewer::new(Effort::Nodes(nodes.max(25_000)))?;
    let analysis = Analysis {
        threat: report.best_move().and_then(|_| reviewer.threat(position)),
        why: why.zip(report.lines.first()).map(|(mv, best)| reviewer.why(game, mv, Some(best))),
        lines: report.lines.to_vec(),
    };
    let saved =
        arguments.save_hash.as_deref().map_or(Ok(()), |file| hash_file::save(&engine, file));
    match arguments.format {
        Format::Text => write_text(position, &analysis, out)?,
        Format::Json => write_json(position, &analysis, out)?,
    }
    saved
}

fn table(position: &Position, lines: &[Line]) -> String {
    let side = position.turn();
    let row = |line: &Line| {
        let (assessment, moves) = (assess(position, line), line.moves());
        let shown = numbered(position, &moves[..moves.len().min(PLIES_SHOWN)]);
        format!("\n{assessment:>7} {:>4}  {shown}", percent(assessment, side))
    };
    let title = |best: &Line| {
        format!("Depth {}: White's lead, {side}'s chances and the line", best.depth())
    };
    lines.first().map(title).into_iter().chain(lines.iter().map(row)).collect()
}

fn write_text(position: &Position, analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    if analysis.lines.is_empty() {
        return Ok(());
    }
    writeln!(out, "{}\n", table(position, &analysis.lines))?;
    if let Some(threat) = &analysis.threat {
        writeln!(out, "{} threatens {threat}.", !position.turn())?;
    }
    let terms = Breakdown::of(position);
    for side in Color::ALL {
        let leads = Term::ALL
            .iter()
            .filter(|&&term| term != Term::Tempo)
            .map(|&term| (term, terms.lead(term, side)));
        let mut leads: Vec<_> = leads.filter(|&(_, lead)| lead >= NOTABLE).collect();
        leads.sort_by_key(|&(_, lead)| -lead);
        let words: Vec<_> = leads
            .iter()
            .take(3)
            .map(|(term, lead)| format!("{term} ({:.1})", f64::from(*lead) / 100.0))
            .collect();
        if !words.is_empty() {
            writeln!(out, "{side} leads, in pawns, in {}.", words.join(", "))?;
        }
    }
    analysis.why.iter().try_for_each(|review| writeln!(out, "\n{}", verdict(review)))
}

/// A move against the best, in a few lines.
pub fn verdict(review: &MoveReview) -> String {
    let (position, side) = (&review.position, review.position.turn());
    let name = numbered(position, review.played.as_slice());
    let [before, after] = [review.before, review.after].map(|it| percent(it, side));
    match &review.reason {
        None => {
            let kind = if review.judgement == Judgement::OnlyMove { "only good" } else { "best" };
            let praise = review.praise.as_ref().map(|it| format!("\n{}", it.text));
            format!("{name} is the {kind} move.{}", praise.unwrap_or_default())
        }
        Some(reason) => {
            let (verdict, text) = match review.judgement {
                Judgement::Sound => ("is sound".into(), String::new()),
                Judgement::Inaccuracy => ("is an inaccuracy".into(), format!("\n{}", reason.text)),
                worse => (format!("is a {worse}"), format!("\n{}", reason.text)),
            };
            let [then, best] =
                [&reason.line, &reason.better].map(|moves| numbered(position, moves));
            format!(
                "{name} {verdict}: {side}'s chances go from {before} to {after}.{text}\n  Then: {then}\n  Best: {best}"
            )
        }
    }
}

fn write_json(position: &Position, analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    let terms = Breakdown::of(position);
    let lead =
        |&term: &Term| (term.to_string().replace(' ', "_"), json!(terms.lead(term, Color::White)));
    let value = json!({
        "fen": position.fen().to_string(),
        "lines": analysis.lines.iter().map(|line| json::analysed_line(position, line)).collect::<Vec<_>>(),
        "threat": analysis.threat,
        "terms": Term::ALL.iter().map(lead).collect::<Map<_, _>>(),
        "why": analysis.why.as_ref().map(|review| json::reviewed_move(review, CastlingStyle::Standard)),
    });
    writeln!(out, "{value}")
}
