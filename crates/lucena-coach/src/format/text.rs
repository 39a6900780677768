//! A review for a terminal: the moves worth a remark, and a summary.

use lucena_chess::Color;
use lucena_pgn::{
    PieceLetters,
    notation::{move_number, numbered, san},
};
use lucena_review::{Judgement, MoveReview, Opening, Review};
use textwrap::{Options, WordSplitter};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

pub fn review(number: u64, review: &Review, letters: PieceLetters) -> String {
    let tag =
        |name| review.record.tag(name).filter(|value| !value.is_empty() && !value.starts_with('?'));
    let [white, black] = ["White", "Black"].map(|side| tag(side).unwrap_or(side));
    let occasion: Vec<_> = ["Event", "Date"]
        .into_iter()
        .filter_map(tag)
        .map(|value| format!(", {}", value.trim_end_matches(".??")))
        .collect();
    let title = format!(
        "Game {number}: {white} - {black}, {}{}",
        review.record.result(),
        occasion.concat()
    );
    // A tag must not be able to send control codes to a terminal.
    let mut lines = vec![title.replace(char::is_control, " ")];
    lines.extend(
        Opening::of(&review.record).map(|opening| format!("{} {}", opening.eco, opening.name)),
    );
    lines.push(String::new());
    let heading = lines.len();

    add_remarks(&review.moves, None, &mut lines);
    lines.extend((lines.len() > heading).then(String::new));
    lines.extend(Color::ALL.into_iter().filter_map(|side| summary(review, side)));
    let turning_points: Vec<_> =
        review.turning_points().into_iter().map(|ply| label(&review.moves[ply])).collect();
    if !turning_points.is_empty() {
        lines.push(format!("Turning points: {}", turning_points.join(", ")));
    }
    lines.extend(variations_summary(review));
    let remarks = letters.rewrite(&lines.split_off(heading).join("\n"));
    format!("{}\n{remarks}\n\n", lines.join("\n"))
}

/// The remarks on some moves and on their variations. `path` is the moves that lead to them since
/// the main line was left, if it was.
fn add_remarks<'a>(
    moves: &'a [MoveReview],
    path: Option<&[&'a MoveReview]>,
    lines: &mut Vec<String>,
) {
    for (place, mv) in moves.iter().enumerate() {
        let so_far: Vec<&MoveReview> =
            path.map_or(Vec::new(), |path| path.iter().copied().chain(&moves[..place]).collect());
        if mv.reason.is_some() || mv.praise.is_some() {
            let mut remark = remark(mv);
            if path.is_some() {
                let played: Vec<_> = so_far.iter().chain([&mv]).map_while(|mv| mv.played).collect();
                let variation = numbered(&so_far.first().unwrap_or(&mv).position, &played);
                remark.splice(1..1, wrap(&format!("In the variation {variation}:")));
            }
            lines.extend(remark);
        }
        for variation in &mv.variations {
            add_remarks(variation, Some(&so_far), lines);
        }
    }
}

fn variations_summary(review: &Review) -> Option<String> {
    fn collect<'a>(moves: &'a [MoveReview], all: &mut Vec<&'a MoveReview>) {
        for variation in moves.iter().flat_map(|mv| &mv.variations) {
            all.extend(variation);
            collect(variation, all);
        }
    }
    if review.variations_left_out > 0 {
        let left_out = super::counted(review.variations_left_out, "variation");
        return Some(format!(
            "Not reviewed: {left_out}. The option --variations reviews them too."
        ));
    }
    let mut moves = Vec::new();
    collect(&review.moves, &mut moves);
    let counted = moves
        .iter()
        .filter(|mv| review.annotated_side.is_none_or(|side| side == mv.position.turn()));
    (!moves.is_empty())
        .then(|| format!("In the variations: {}", errors(&counted.copied().collect::<Vec<_>>())))
}

fn errors(moves: &[&MoveReview]) -> String {
    let count = |judgement| moves.iter().filter(|mv| mv.judgement == judgement).count();
    let [inaccuracies, mistakes, blunders] =
        [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder].map(count);
    format!("inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}")
}

fn label(mv: &MoveReview) -> String {
    format!("{} {}{}", move_number(&mv.position), san(&mv.position, mv.played), mv.judgement.sign())
}

fn remark(mv: &MoveReview) -> Vec<String> {
    let Some(reason) = &mv.reason else {
        let kind = match mv.judgement {
            Judgement::OnlyMove => "only move",
            _ if mv.book.is_some() => "book",
            _ => "sacrifice",
        };
        let words = mv.praise.iter().flat_map(|praise| wrap(&praise.text));
        return [format!("{:15} {kind}", label(mv))].into_iter().chain(words).collect();
    };
    let side = mv.position.turn();
    let missed = if mv.misses_win() { ", missed win" } else { "" };
    let before = mv.before.chances(side);
    let after = mv.after.chances(side);
    let change =
        format!("{side}'s chances {before:.0}% to {after:.0}% ({} to {})", mv.before, mv.after);
    let verdict = if mv.judgement.is_error() { &mv.judgement.to_string() } else { "note" };
    let mut lines = vec![format!("{:15} {verdict}{missed}: {change}", label(mv))];
    lines.extend(wrap(&reason.text));
    for (name, moves) in [("Then", &reason.line), ("Best", &reason.better)] {
        let continuation = numbered(&mv.position.play(moves[0]), &moves[1..]);
        let whole = numbered(&mv.position, moves);
        let is_named = |text: &str| reason.text.contains(text);
        let is_told = is_named(&continuation)
            || is_named(&whole)
            || moves.len() == 2 && continuation.split(' ').next_back().is_some_and(is_named);
        if !is_told {
            lines.extend(wrap(&format!("{name}: {whole}")));
        }
    }
    lines
}

fn summary(review: &Review, side: Color) -> Option<String> {
    let accuracy = review.accuracy(side)?;
    Some(format!(
        "{side}: accuracy {accuracy:.0}%, {}",
        errors(&review.moves_by(side).collect::<Vec<_>>())
    ))
}

/// Indented lines. A move such as `O-O` is never split.
pub fn wrap(text: &str) -> Vec<String> {
    let options = Options::new(WIDTH).initial_indent(INDENT).subsequent_indent(INDENT);
    let options = options.word_splitter(WordSplitter::NoHyphenation).break_words(false);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// The players, result and occasion, if `line` is the first of a review.
pub fn title_in(line: &str) -> Option<&str> {
    let (number, title) = line.strip_prefix("Game ")?.split_once(": ")?;
    (number.parse::<u64>().is_ok() && title.contains(" - ")).then_some(title)
}

/// PGN may start with such a title too, so the lines after it decide.
pub fn is_start_of_review(text: &str) -> bool {
    text.lines().next().and_then(title_in).is_some()
        && ["'s chances ", ": accuracy ", "Checksum: "].iter().any(|words| text.contains(words))
}
