//! A review for a terminal: the moves worth a remark, and a summary.

use lucena_chess::Color;

use crate::{
    Judgement, MoveReview, Opening, Review,
    notation::{move_number, san},
    numbered,
};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

pub fn review(number: u64, review: &Review) -> String {
    let tag = |name| review.record.tag(name).filter(|it| !it.is_empty() && !it.starts_with('?'));
    let [white, black] = ["White", "Black"].map(|side| tag(side).unwrap_or(side));
    let occasion: Vec<_> = ["Event", "Date"]
        .into_iter()
        .filter_map(tag)
        .map(|it| format!(", {}", it.trim_end_matches(".??")))
        .collect();
    let title = format!(
        "Game {number}: {white} - {black}, {}{}",
        review.record.result(),
        occasion.concat()
    );
    // A tag must not be able to give orders to a terminal.
    let mut lines = vec![title.replace(char::is_control, " ")];
    lines.extend(Opening::of(&review.record).map(|it| format!("{} {}", it.eco, it.name)));
    lines.push(String::new());
    let heading = lines.len();

    for mv in review.moves.iter().filter(|it| it.reason.is_some() || it.praise.is_some()) {
        lines.extend(remark(mv));
    }
    lines.extend((lines.len() > heading).then(String::new));
    lines.extend(Color::ALL.into_iter().filter_map(|side| summary(review, side)));
    let turning_points: Vec<_> =
        review.turning_points().into_iter().map(|it| label(&review.moves[it])).collect();
    if !turning_points.is_empty() {
        lines.push(format!("Turning points: {}", turning_points.join(", ")));
    }
    lines.join("\n") + "\n\n"
}

fn label(mv: &MoveReview) -> String {
    format!("{} {}{}", move_number(&mv.position), san(&mv.position, mv.played), mv.judgement.sign())
}

fn remark(mv: &MoveReview) -> Vec<String> {
    let Some(reason) = &mv.reason else {
        let kind = if mv.judgement == Judgement::OnlyMove { "only move" } else { "sacrifice" };
        let words = mv.praise.iter().flat_map(|praise| wrap(&praise.text));
        return [format!("{:15} {kind}", label(mv))].into_iter().chain(words).collect();
    };
    let (side, missed) = (mv.position.turn(), if mv.misses_win() { ", missed win" } else { "" });
    let (before, after) = (mv.before.chances(side), mv.after.chances(side));
    let change =
        format!("{side}'s chances {before:.0}% to {after:.0}% ({} to {})", mv.before, mv.after);
    let verdict = if mv.judgement.is_error() { &mv.judgement.to_string() } else { "note" };
    let mut lines = vec![format!("{:15} {verdict}{missed}: {change}", label(mv))];
    lines.extend(wrap(&reason.text));
    for (name, moves) in [("Then", &reason.line), ("Best", &reason.better)] {
        let last_ones = numbered(&mv.position.play(moves[0]), &moves[1..]);
        let whole = numbered(&mv.position, moves);
        let is_named = |text: &str| reason.text.contains(text);
        let is_told = is_named(&last_ones)
            || moves.len() == 2 && last_ones.split(' ').next_back().is_some_and(is_named);
        if !is_told {
            lines.extend(wrap(&format!("{name}: {whole}")));
        }
    }
    lines
}

fn summary(review: &Review, side: Color) -> Option<String> {
    let count = |judgement| review.moves_by(side).filter(|it| it.judgement == judgement).count();
    let [inaccuracies, mistakes, blunders] =
        [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder].map(count);
    let accuracy = review.accuracy(side)?;
    Some(format!(
        "{side}: accuracy {accuracy:.0}%, inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}"
    ))
}

pub fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("{INDENT}{word}")),
        }
    }
    lines
}
