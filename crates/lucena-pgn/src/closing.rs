//! The words with which books and people end a game, such as "and Black resigns".

#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "resigns", "resigned", "resignation", "wins", "won", "lost", "loses", "forfeits", "draw", "drawn",
    "mate", "checkmate", "stalemate", "aufgegeben", "aufgabe", "remis", "matt", "abandon",
    "abandonne", "abandonnent", "abandona", "abandonan", "tablas", "сдались", "ничья",
];
const FILLERS: &[&str] = &["white", "black", "and", "the", "game", "on", "time", "by", "agreed"];
const MAX_WORDS: usize = 8;

/// The length of such a phrase at the start of `text`.
pub fn length(text: &str) -> Option<usize> {
    let mut length = 0;
    let mut has_ending = false;
    for _ in 0..MAX_WORDS {
        let rest = text[length..].trim_start_matches([' ', ',']);
        let letters = rest.chars().take(16).take_while(|letter| letter.is_alphabetic());
        let word = &rest[..letters.map(char::len_utf8).sum()];
        // A shortcut for speed: most moves start with no more than two letters.
        if length == 0 && word.len() <= 2 {
            break;
        }
        let lower = word.to_lowercase();
        let is_ending = ENDINGS.contains(&lower.as_str());
        if !is_ending && !FILLERS.contains(&lower.as_str()) {
            break;
        }
        has_ending |= is_ending;
        length = text.len() - rest.len() + word.len();
    }
    has_ending.then(|| length + usize::from(text[length..].starts_with(['.', '!'])))
}
