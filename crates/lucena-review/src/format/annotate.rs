//! A review's findings as glyphs, comments and variations in its game.

use lucena_chess::Color;

use crate::{
    Assessment, Judgement, MoveReview, Record, Review,
    pgn::{Line, Ply},
};

pub fn annotated(review: &Review) -> Record {
    let mut record = review.record.clone();
    if record.tag("Annotator").is_none() {
        record.set_tag("Annotator", concat!("Lucena ", env!("CARGO_PKG_VERSION")));
    }
    for side in Color::ALL {
        let name = format!("{side}Accuracy");
        if let Some(accuracy) = review.accuracy(side).filter(|_| record.tag(&name).is_none()) {
            record.set_tag(&name, format!("{accuracy:.0}"));
        }
    }
    let turning_points = review.turning_points();
    for (place, (ply, mv)) in record.main_line.plies.iter_mut().zip(&review.moves).enumerate() {
        annotate(ply, mv, turning_points.contains(&place));
    }
    record
}

fn annotate(ply: &mut Ply, review: &MoveReview, is_turning_point: bool) {
    // The author's own opinion of a move stands.
    if let Some(glyph) =
        review.judgement.glyph().filter(|_| !ply.glyphs.iter().any(|it| (1..=6).contains(it)))
    {
        ply.glyphs.insert(0, glyph);
    }
    let eval = match review.after {
        Assessment::Mate { moves: 0, .. } => None,
        after => Some(format!("[%eval {}]", after.to_string().trim_start_matches('+'))),
    };
    let labels = [
        (review.judgement == Judgement::OnlyMove, "The only move."),
        (is_turning_point, "A turning point."),
        (review.misses_win(), "A missed win."),
    ];
    let labels = labels.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
    let words: Vec<_> = eval
        .into_iter()
        .chain(labels)
        .chain(review.reason.iter().map(|it| it.text.clone()))
        .collect();
    // Readers take the first evaluation that they meet, so ours goes before any older one.
    if !words.is_empty() && !ply.comments.contains(&words.join(" ")) {
        ply.comments.insert(0, words.join(" "));
    }
    for moves in review.reason.iter().flat_map(|it| [&it.better, &it.line]) {
        let is_there =
            |line: &Line| line.plies.iter().map(|it| it.mv).eq(moves.iter().copied().map(Some));
        let says_something = moves.len() > 1 || Some(moves[0]) != ply.mv;
        if says_something && !ply.variations.iter().any(is_there) {
            ply.variations.push(Line::of(moves));
        }
    }
}
