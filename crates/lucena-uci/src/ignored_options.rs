//! Options that some version of Stockfish has and Lucena lacks. Scripts set them unasked, so they
//! are accepted. They are not listed, since a GUI would offer them to people.

/// These change nothing that a host relies on.
const HARMLESS: [&str; 8] = [
    "Analysis Contempt",
    "EvalFileSmall",
    "Min Split Depth",
    "Minimum Thinking Time",
    "NumaPolicy",
    "Slow Mover",
    "UCI_Opponent",
    "Use NNUE",
];

/// These are harmless at their defaults. Any other value asks for something that will not happen.
const HARMLESS_AT_DEFAULT: [(&str, &str); 5] = [
    ("Debug Log File", ""),
    ("nodestime", "0"),
    ("Skill Level Maximum Error", "200"),
    ("Skill Level Probability", "128"),
    ("UCI_Variant", "chess"),
];

pub enum Ignored {
    Silently,
    WithWarning,
}

/// `None` if Stockfish has no such option either.
pub fn find(name: &str, value: &str) -> Option<Ignored> {
    if HARMLESS.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        return Some(Ignored::Silently);
    }
    let (_, default) =
        HARMLESS_AT_DEFAULT.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(if value.eq_ignore_ascii_case(default) { Ignored::Silently } else { Ignored::WithWarning })
}
