//! A review's findings as glyphs, comments and variations in its game.
//!
//! Each is marked with a command that other programs ignore, so that a later review can replace it
//! and leave alone whatever a person has added meanwhile.

use lucena_chess::{Color, Move, Position, Square};
use lucena_pgn::{Line, PieceLetters, Ply, Record, notation};
use lucena_review::{Assessment, ClaimKind, Judgement, MoveReview, Opening, Review};

pub const SIGNATURE: &str = concat!("Lucena ", env!("CARGO_PKG_VERSION"));
/// Ends a variation of ours, or our words about a move. After words it holds their checksum, the
/// glyph if we added one, and after `=` the checksum of each command that draws on the board.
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

pub fn annotated(review: &Review, letters: PieceLetters) -> Record {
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
    let annotator = Annotator { letters, side: review.annotated_side, writes_evals: true };
    annotator.line(record.main_line_mut(), &review.moves, &review.turning_points());
    record
}

#[derive(Clone, Copy)]
struct Annotator {
    letters: PieceLetters,
    /// The only side whose moves get more than an evaluation.
    side: Option<Color>,
    /// Only the main line gets them. In a variation, ours could not be told from the author's.
    writes_evals: bool,
}

impl Annotator {
    fn line(self, line: &mut Line, moves: &[MoveReview], turning_points: &[usize]) {
        for (place, (ply, mv)) in line.plies.iter_mut().zip(moves).enumerate() {
            for (variation, moves) in ply.variations.iter_mut().zip(&mv.variations) {
                Self { writes_evals: false, ..self }.line(variation, moves, &[]);
            }
            let is_annotated = self.side.is_none_or(|side| side == mv.position.turn());
            let remark = is_annotated
                .then(|| add_remark(ply, mv, turning_points.contains(&place), self.letters));
            let is_mate = matches!(mv.after, Assessment::Mate { moves: 0, .. });
            let eval = (self.writes_evals && !is_mate)
                .then(|| format!("[%eval {}]", mv.after.to_string().trim_start_matches('+')));
            let words: Vec<String> = eval.into_iter().chain(remark.into_iter().flatten()).collect();
            // Readers take the first evaluation that they meet, so ours goes before the author's.
            ply.comments.splice(..0, (!words.is_empty()).then(|| words.join(" ")));
        }
    }
}

/// Adds the glyph and the lines, and returns the words of the comment.
fn add_remark(
    ply: &mut Ply,
    review: &MoveReview,
    is_turning_point: bool,
    letters: PieceLetters,
) -> Vec<String> {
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
    let texts = texts.map(|text| letters.rewrite(text));
    let mut words: Vec<_> = labels.chain(texts).collect();
    if glyph.is_some() || !words.is_empty() {
        let glyph = glyph.map_or(String::new(), |glyph| format!(" {glyph}"));
        let drawings = drawings(review);
        let drawing_sums: Vec<_> =
            drawings.iter().map(|drawing| format!(" ={}", checksum(drawing))).collect();
        words.push(format!(
            "{MARK} {}{glyph}{}]",
            checksum(&words.join(" ")),
            drawing_sums.concat()
        ));
        words.extend(drawings);
    }

    for moves in review.reason.iter().flat_map(|reason| [&reason.better, &reason.line]) {
        let is_there =
            |line: &Line| line.plies.iter().map(|ply| ply.mv).eq(moves.iter().copied().map(Some));
        let says_something = moves.len() > 1 || Some(moves[0]) != ply.mv;
        if says_something && !ply.variations.iter().any(is_there) {
            ply.variations.push(marked(Line::of(moves)));
        }
    }
    words
}

/// The commands that draw on the board after the move: the better move in green, the reply that
/// punishes in red, and in yellow the ideas that either of the two moves played brings about.
fn drawings(review: &MoveReview) -> Vec<String> {
    let arrow = |colour: char, mv: &Move| {
        (colour, mv.from(), if mv.is_castle() { mv.castling_targets().0 } else { mv.to() })
    };
    let mut shapes: Vec<(char, Square, Square)> = Vec::new();
    let mut facts = review.praise.as_ref().map_or(&[][..], |praise| &praise.facts);
    if let Some(reason) = &review.reason {
        facts = &reason.facts;
        shapes.extend(reason.better.first().map(|mv| arrow('G', mv)));
        let is_punished = reason.claims.iter().any(|claim| claim.kind == ClaimKind::Allows);
        shapes.extend(reason.line.get(1).filter(|_| is_punished).map(|mv| arrow('R', mv)));
    }
    for fact in facts
        .iter()
        .filter(|fact| fact.moves().first() == review.played.as_ref() && fact.ply() <= 1)
    {
        let new = fact.arrows().into_iter().map(|(from, to)| ('Y', from, to));
        let new: Vec<_> = new.filter(|shape| !shapes.contains(shape)).collect();
        shapes.extend(new);
    }
    let (squares, arrows): (Vec<_>, Vec<_>) =
        shapes.into_iter().partition(|(_, from, to)| from == to);
    let squares = squares.iter().map(|(colour, square, _)| format!("{colour}{square}")).collect();
    let arrows = arrows.iter().map(|(colour, from, to)| format!("{colour}{from}{to}")).collect();
    let command = |(name, list): (&str, Vec<String>)| {
        (!list.is_empty()).then(|| format!("[%{name} {}]", list.join(",")))
    };
    [("csl", squares), ("cal", arrows)].into_iter().filter_map(command).collect()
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
        remove_our_notes(bare.main_line_mut(), *record.start(), true);
    }
    bare
}

fn remove_our_notes(line: &mut Line, mut position: Position, is_main_line: bool) {
    for ply in &mut line.plies {
        ply.variations.retain(|line| {
            let moves: Vec<_> = line.plies.iter().filter_map(|ply| ply.mv).collect();
            *line != marked(Line::of(&moves))
        });
        for variation in &mut ply.variations {
            remove_our_notes(variation, position, false);
        }
        position = notation::after(&position, ply.mv);
        remove_our_words(ply, is_main_line && !position.is_checkmate());
    }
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
        let (drawing_sums, operands): (Vec<_>, Vec<_>) =
            operands.split_whitespace().partition(|operand| operand.starts_with('='));
        let mut operands = operands.into_iter();
        let sum = operands.next();
        let glyph = operands.next().and_then(|number| number.parse().ok());
        let mut starts =
            comment[..end].rmatch_indices(' ').map(|(index, _)| index).take(MOST_WORDS).chain([0]);
        let start = starts.find(|&start| Some(&*checksum(&comment[start..end])) == sum);
        comment.replace_range(start.unwrap_or(end)..end, "");
        ply.glyphs.retain(|&other| Some(other) != glyph);
        for sum in drawing_sums {
            remove_drawing(&mut ply.comments, &sum[1..]);
        }
    }
    for comment in &mut ply.comments {
        *comment = comment.trim().into();
    }
    ply.comments.retain(|comment| !comment.is_empty());
}

/// Programs move these commands into comments of their own, so all the comments are searched.
fn remove_drawing(comments: &mut [String], sum: &str) {
    for comment in comments {
        let mut commands = comment
            .match_indices("[%c")
            .filter_map(|(start, _)| Some(start..=start + comment[start..].find(']')?));
        if let Some(ours) = commands.find(|command| checksum(&comment[command.clone()]) == sum) {
            comment.replace_range(ours, "");
            return;
        }
    }
}
