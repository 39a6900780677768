//! The signs that people write for numeric annotation glyphs.

#[rustfmt::skip]
const SIGNS: &[(u8, &[&str])] = &[
    (1, &["!"]), (2, &["?"]), (3, &["!!", "‼"]), (4, &["??", "⁇", "???"]), (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]), (7, &["□"]), (10, &["="]), (13, &["∞", "~"]),
    (14, &["+=", "+/=", "⩲"]), (15, &["=+", "=/+", "⩱"]), (16, &["±", "+/-", "+/−"]),
    (17, &["∓", "-/+", "−/+"]), (18, &["+-", "+−", "+–"]), (19, &["-+", "−+", "–+"]),
    (20, &["+--"]), (21, &["--+"]), (22, &["⨀", "⊙"]), (32, &["⟳"]), (36, &["↑"]), (40, &["→"]),
    (44, &["=/∞", "=∞"]), (132, &["⇆", "⇄"]), (138, &["⊕", "⨁"]), (140, &["∆", "Δ"]),
    (142, &["⌓"]), (146, &["N", "TN"]),
];

/// The glyph that a whole word is.
pub fn read(word: &str) -> Option<u8> {
    match word.strip_prefix('$') {
        Some(number) => number.parse().ok(),
        None => SIGNS.iter().find(|(_, signs)| signs.contains(&word)).map(|&(glyph, _)| glyph),
    }
}

/// A word without the longest sign at its end, and that sign's glyph. A letter there is part of a
/// move, as in `e8N`.
pub fn split_off(word: &str) -> Option<(&str, u8)> {
    let signs =
        SIGNS.iter().flat_map(|(glyph, signs)| signs.iter().map(move |sign| (*sign, *glyph)));
    let fitting = signs.filter(|(sign, _)| !sign.ends_with('N') && word.ends_with(sign));
    fitting
        .max_by_key(|(sign, _)| sign.len())
        .map(|(sign, glyph)| (&word[..word.len() - sign.len()], glyph))
}
