//! What a game's tags say about its rules and its first position.

use lucena_chess::Position;

pub fn tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// The first position, and whether the game is Chess960.
pub fn read(tags: &[(String, String)]) -> Result<(Position, bool), String> {
    let variant = tag(tags, "Variant").unwrap_or_default();
    let letters = variant.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let says_chess960 = match letters.as_str() {
        "" | "standard" | "chess" | "normal" | "classical" | "orthodox" | "fromposition" => false,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc"
        | "dfrc" | "freestyle" | "wildfr" => true,
        _ => return Err(format!("the variant '{variant}' is not supported")),
    };
    let start = match tag(tags, "FEN").map(str::trim) {
        None | Some("" | "?") => Position::start(),
        Some(fen) => fen.parse().map_err(|error| format!("bad FEN '{fen}': {error}"))?,
    };
    Ok((start, says_chess960 || castles_unusually(&start)))
}

/// Whether a side has a right to castle that standard chess lacks.
pub fn castles_unusually(position: &Position) -> bool {
    position.castling_rooks().into_iter().any(|rook| {
        let king = position.board().piece_on(rook).color().map(|side| position.king(side));
        !matches!(rook.file(), 0 | 7) || king.is_some_and(|king| king.file() != 4)
    })
}
