//! Tags: how they are written, and what they say about a game's rules and its first position.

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
fn well_known(name: &str) -> Option<&'static str> {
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
    ROSTER
        .iter()
        .map(|(name, _)| *name)
        .chain(OTHERS)
        .find(|known| known.eq_ignore_ascii_case(name))
}

/// A tag that was found at the start of some text.
pub struct FoundTag {
    pub name: String,
    pub value: String,
    /// How many bytes of the text it takes.
    pub length: usize,
    /// Whether it has quotes or a well-known name. If not, it may be a note such as `[Diagram 1]`.
    pub is_certain: bool,
}

pub fn is_in_tag_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}

/// The tag that `text` starts with.
pub fn read_tag(text: &str) -> Option<FoundTag> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, after_name) = inside.split_at(inside.find(|letter| !is_in_tag_name(letter))?);
    if name.is_empty() {
        return None;
    }
    let quoted = after_name.trim_start().strip_prefix(['"', '“', '”', '„']);
    let (value, rest) = match quoted {
        Some(quoted) => read_quoted_value(quoted),
        None => read_unquoted_value(after_name)?,
    };
    let known_name = well_known(name);
    Some(FoundTag {
        name: known_name.unwrap_or(name).into(),
        value,
        length: text.len() - rest.len(),
        is_certain: quoted.is_some() || known_name.is_some(),
    })
}

/// The value that follows an opening quote, and the text after the tag.
fn read_quoted_value(text: &str) -> (String, &str) {
    let mut value = String::new();
    let mut letters = text.chars();
    let trailing_space = text.len() - text.trim_end().len();
    while let Some(letter) = letters.next() {
        let after = letters.as_str();
        match letter {
            // Quotes inside a value are often not escaped, so only one before the bracket ends it.
            '"' | '”' | '“' if let Some(rest) = after.trim_start().strip_prefix(']') => {
                return (value, rest);
            }
            // A path on Windows may end in a backslash, which does not escape the last quote.
            '\\' if after.starts_with(['"', '\\'])
                && &after[..after.len() - trailing_space] != "\"]" =>
            {
                value.extend(letters.next());
            }
            _ => value.push(letter),
        }
    }
    (value.trim_end().trim_end_matches([']', '"']).into(), "")
}

/// The value that follows a tag's name, and the text after the tag.
fn read_unquoted_value(text: &str) -> Option<(String, &str)> {
    const MAX_BYTES: usize = 256;
    let text = text.strip_prefix(char::is_whitespace)?.trim_start();
    let end = text[..text.floor_char_boundary(MAX_BYTES)].find(']').filter(|&end| end > 0)?;
    Some((text[..end].trim().trim_matches('\'').into(), &text[end + 1..]))
}

pub fn value<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// The first position, and whether the game is Chess960.
pub fn read_start(tags: &[(String, String)]) -> Result<(Position, bool), String> {
    let variant = value(tags, "Variant").unwrap_or_default();
    let letters = variant.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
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
