//! The result of a game, in the ways that people write it.

use lucena_chess::{Color, Position};

/// The usual spelling of a result that follows the moves.
pub fn read(word: &str) -> Option<&'static str> {
    if !word.starts_with(['0', '1', '½', '*', '+', '-', '=']) {
        return None;
    }
    // Forfeits, as league programs write them.
    let word = word.replace("+:-", "1-0").replace("-:+", "0-1").replace("-:-", "forfeits");
    let word = word.replace(['–', '—', '−', '‑', ':'], "-").replace(' ', "");
    match word.replace('½', "1/2").replace("0.5", "1/2").trim_end_matches('.') {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "1/2" | "=-=" => Some("1/2-1/2"),
        "1/2-0" => Some("1/2-0"),
        "0-1/2" => Some("0-1/2"),
        "forfeits" => Some("0-0"),
        "*" => Some("*"),
        _ => None,
    }
}

/// The result of a finished game in a `Result` tag. This has more spellings than [`read`] knows,
/// which among the moves would be glyphs or castling.
pub fn read_tag(value: &str) -> Option<&'static str> {
    match value.trim() {
        "+/-" | "+-" => Some("1-0"),
        "-/+" | "-+" => Some("0-1"),
        "0-0" | "0:0" | "-/-" => Some("0-0"),
        value => read(value).filter(|&result| result != "*"),
    }
}

/// A side's points for a result in its usual spelling.
pub fn points(result: &str, side: Color) -> Option<f64> {
    let (white, black) = result.split_once('-')?;
    match if side == Color::White { white } else { black } {
        "1/2" => Some(0.5),
        whole => whole.parse().ok(),
    }
}

/// The result that the rules give to a position with no legal move, and the name of that ending.
pub fn on_the_board(position: &Position) -> Option<(&'static str, &'static str)> {
    if position.legal_moves().into_iter().next().is_some() {
        return None;
    }
    Some(match position.turn() {
        _ if !position.in_check() => ("1/2-1/2", "stalemate"),
        Color::White => ("0-1", "checkmate by Black"),
        Color::Black => ("1-0", "checkmate by White"),
    })
}
