//! The names of tags, and what they say about a game's rules and its first position.

use lucena_chess::Position;

/// The Seven Tag Roster in its order, with the values that mean "unknown".
pub const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// The usual spelling of a tag that other programs look for.
pub fn well_known(name: &str) -> Option<&'static str> {
    const OTHERS: [&str; 11] = [
        "FEN",
        "SetUp",
        "Variant",
        "WhiteElo",
        "BlackElo",
        "TimeControl",
        "Termination",
        "Annotator",
        "ECO",
        "Opening",
        "EventDate",
    ];
    ROSTER.iter().map(|it| it.0).chain(OTHERS).find(|known| known.eq_ignore_ascii_case(name))
}

pub fn value<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// The first position, and whether the game is Chess960.
pub fn read_start(tags: &[(String, String)]) -> Result<(Position, bool), String> {
    let variant = value(tags, "Variant").unwrap_or_default();
    let letters = variant.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let says_chess960 = match letters.as_str() {
        "" | "standard" | "chess" | "normal" | "classical" | "orthodox" | "fromposition"
        | "odds" | "oddschess" => false,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc"
        | "dfrc" | "freestyle" | "wildfr" => true,
        _ => return Err(format!("the variant '{variant}' is not supported")),
    };
    let start = match value(tags, "FEN").map(str::trim) {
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
