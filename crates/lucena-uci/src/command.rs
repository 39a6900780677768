//! The first word of a line, and helpers for reading the rest.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Uci,
    IsReady,
    SetOption,
    NewGame,
    Position,
    Go,
    Stop,
    PonderHit,
    Quit,
    /// `disp`: our own small board.
    Display,
    /// `d`: Stockfish's board.
    Diagram,
    Flip,
    Eval,
    Book,
    Bench,
    GenFens,
}

impl Command {
    /// The first command in a line, and its arguments. Unknown words before it are skipped.
    pub fn find(mut line: &str) -> Option<(Self, &str)> {
        loop {
            match (Self::split(line), first_word(line)) {
                (Some(found), _) => return Some(found),
                // `debug` and `register` are UCI commands that Lucena has no use for.
                (None, ("" | "debug" | "register", _)) => return None,
                (None, (_, rest)) => line = rest,
            }
        }
    }

    /// The command that a line starts with, and its arguments.
    pub fn split(line: &str) -> Option<(Self, &str)> {
        let (word, arguments) = first_word(line.trim_start_matches('\u{feff}'));
        let command = match word {
            "uci" => Self::Uci,
            "isready" => Self::IsReady,
            "setoption" => Self::SetOption,
            "ucinewgame" => Self::NewGame,
            "position" => Self::Position,
            "go" => Self::Go,
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "quit" => Self::Quit,
            "disp" => Self::Display,
            "d" => Self::Diagram,
            "flip" => Self::Flip,
            "eval" => Self::Eval,
            "book" => Self::Book,
            "bench" => Self::Bench,
            "genfens" => Self::GenFens,
            _ => return None,
        };
        Some((command, arguments))
    }
}

/// The first word and the rest, both trimmed.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// What comes before and after the first `keyword` that is a whole word, both trimmed.
pub fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut rest = text.trim_end();
    let whole = rest;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word == keyword {
            return (whole[..whole.len() - rest.len()].trim(), after);
        }
        rest = after;
    }
    (whole.trim(), "")
}

/// A host's text inside a message: in quotes, of bounded length, and with no control characters.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_LENGTH: usize = 200;
        f.write_str("'")?;
        for letter in self.0.chars().take(MAX_LENGTH) {
            write!(f, "{}", if letter.is_control() { ' ' } else { letter })?;
        }
        f.write_str(if self.0.chars().nth(MAX_LENGTH).is_some() { "...'" } else { "'" })
    }
}
