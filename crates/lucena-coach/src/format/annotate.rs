//! A review's findings as glyphs, comments and variations in its game.
//!
//! Each is marked with a command that other programs ignore, so that a later review can replace it
//! and leave alone whatever a person has added meanwhile.

use lucena_chess::Color;
use lucena_pgn::{Line, Ply, Record, notation};
use lucena_review::{Assessment, Judgement, MoveReview, Opening, Review};

pub const SIGNATURE: &str = concat!("Lucena ", env!("CARGO_PKG_VERSION"));
/// Ends a variation of ours, or our words about a move. After words it holds their checksum, and
/// the glyph if we added one.
const MARK: &str = "[%lucena";

fn is_signed(record: &Record, tag: &str) -> bool {
    let version = record.tag(tag).and_then(|value| value.strip_prefix("Lucena "));
    version.is_some_and(|version| version.starts_with(|letter: char| letter.is_ascii_digit()))
}

pub fn is_reviewed(record: &Record) -> bool {
    is_signed(record, "Annotator") || is_signed(record, "ReviewedBy")
}

/// Whether it is a chapter that the `puzzles` command wrote.
pub fn is_puzzle(record: &Record) -> bool {
    is_reviewed(record) && record.tag("PuzzleId").is_some()
}

/// The tags that say something, and that no review added.
pub fn tags_of_author(record: &Record) -> impl Iterator<Item = &(String, String)> {
    let opening = Opening::of(record);
    record.tags().iter().filter(move |(name, value)| match name.as_str() {
        _ if value.chars().all(|letter| "?.*".contains(letter)) => false,
        "Annotator" | "ReviewedBy" | "AccuracyBy" => !is_signed(record, name),
        "WhiteAccuracy" | "BlackAccuracy" => !is_signed(record, "AccuracyBy"),
        "ECO" => opening.is_none_or(|opening| opening.eco != value),
        "Opening" => opening.is_none_or(|opening| opening.name != value),
        _ => true,
    })
}

pub fn annotated(review: &Review) -> Record {
    let mut record = without_our_notes(&review.record);
    let names = Color::ALL.map(|side| format!("{side}Accuracy"));
    if is_signed(&record, "AccuracyBy") || names.iter().all(|name| record.tag(name).is_none()) {
        for (side, name) in Color::ALL.into_iter().zip(names) {
            if let Some(accuracy) = review.accuracy(side) {
                record.set_tag(&name, format!("{accuracy:.0}"));
                record.set_tag("AccuracyBy", SIGNATURE);
            }
        }
    }
    if let (Some(opening), None, None) =
        (Opening::of(&record), record.tag("ECO"), record.tag("Opening"))
    {
        record.set_tag("ECO", opening.eco);
        record.set_tag("Opening", opening.name);
    }
    let has_other_annotator = record.tag("Annotator").is_some() && !is_signed(&record, "Annotator");
    record.set_tag(if has_other_annotator { "ReviewedBy" } else { "Annotator" }, SIGNATURE);
    let turning_points = review.turning_points();
    for (place, (ply, mv)) in record.main_line_mut().plies.iter_mut().zip(&review.moves).enumerate()
    {
        annotate(ply, mv, turning_points.contains(&place));
    }
    record
}

fn annotate(ply: &mut Ply, review: &MoveReview, is_turning_point: bool) {
    // The author's own opinion of a move stands.
    let glyph = review
        .judgement
        .glyph()
        .filter(|_| !ply.glyphs.iter().any(|glyph| (1..=6).contains(glyph)));
    ply.glyphs.splice(..0, glyph);
    let labels = [
        (review.judgement == Judgement::OnlyMove, "The only move."),
        (is_turning_point, "A turning point."),
        (review.misses_win(), "A missed win."),
    ];
    let labels =
        labels.into_iter().filter(|(applies, _)| *applies).map(|(_, label)| label.to_owned());
    let texts = review
        .reason
        .iter()
        .map(|reason| &reason.text)
        .chain(review.praise.iter().map(|praise| &praise.text));
    let mut words: Vec<_> = labels.chain(texts.cloned()).collect();
    if glyph.is_some() || !words.is_empty() {
        let glyph = glyph.map_or(String::new(), |glyph| format!(" {glyph}"));
        words.push(format!("{MARK} {}{glyph}]", checksum(&words.join(" "))));
    }
    if !matches!(review.after, Assessment::Mate { moves: 0, .. }) {
        words.insert(0, format!("[%eval {}]", review.after.to_string().trim_start_matches('+')));
    }
    // Readers take the first evaluation that they meet, so ours goes before the author's.
    ply.comments.splice(..0, (!words.is_empty()).then(|| words.join(" ")));

    for moves in review.reason.iter().flat_map(|reason| [&reason.better, &reason.line]) {
        let is_there =
            |line: &Line| line.plies.iter().map(|ply| ply.mv).eq(moves.iter().copied().map(Some));
        let says_something = moves.len() > 1 || Some(moves[0]) != ply.mv;
        if says_something && !ply.variations.iter().any(is_there) {
            ply.variations.push(marked(Line::of(moves)));
        }
    }
}

fn marked(mut line: Line) -> Line {
    if let Some(last) = line.plies.last_mut() {
        last.comments.push(format!("{MARK}]"));
    }
    line
}

/// The game as it would be had no review annotated it, but for its tags.
pub fn without_our_notes(record: &Record) -> Record {
    let mut bare = record.clone();
    if is_reviewed(record) {
        let mut position = *record.start();
        for ply in &mut bare.main_line_mut().plies {
            position = notation::after(&position, ply.mv);
            remove_our_words(ply, !position.is_checkmate());
            ply.variations.retain(|line| {
                let moves: Vec<_> = line.plies.iter().filter_map(|ply| ply.mv).collect();
                *line != marked(Line::of(&moves))
            });
        }
    }
    bare
}

fn checksum(words: &str) -> String {
    format!("{:08x}", crc32fast::hash(words.trim().as_bytes()))
}

/// Programs join comments and people edit them, so only words that match the checksum are removed.
fn remove_our_words(ply: &mut Ply, has_our_eval: bool) {
    const MOST_WORDS: usize = 400;
    let mut find = |command: &str| {
        ply.comments.iter_mut().enumerate().find_map(|(place, comment)| {
            let start = comment.find(command)?;
            let end = start + comment[start..].find(']')?;
            let operands = comment[start + command.len()..end].to_owned();
            comment.replace_range(start..=end, "");
            Some((place, start, operands))
        })
    };
    if has_our_eval {
        find("[%eval");
    }
    if let Some((place, end, operands)) = find(MARK) {
        let comment = &mut ply.comments[place];
        let mut operands = operands.split_whitespace();
        let sum = operands.next();
        let glyph = operands.next().and_then(|number| number.parse().ok());
        let mut starts =
            comment[..end].rmatch_indices(' ').map(|(index, _)| index).take(MOST_WORDS).chain([0]);
        let start = starts.find(|&start| Some(&*checksum(&comment[start..end])) == sum);
        comment.replace_range(start.unwrap_or(end)..end, "");
        ply.glyphs.retain(|&other| Some(other) != glyph);
    }
    for comment in &mut ply.comments {
        *comment = comment.trim().into();
    }
    ply.comments.retain(|comment| !comment.is_empty());
}
