//! Extended Position Description: a position, then operations such as `bm Nf3; id "WAC.001";`.

use super::FenError;
use crate::{Position, Setup};

/// One line of an EPD file. A line that is a plain FEN reads too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Epd<'a> {
    position: Position,
    operations: &'a str,
}

impl<'a> Epd<'a> {
    /// Reads a line. Published files have dashes too many and semicolons too few, and read as meant.
    ///
    /// # Errors
    /// If it does not start with a legal position.
    pub fn parse(line: &'a str) -> Result<Self, FenError> {
        let mut rest = line;
        for field in 0..4 {
            // A field that says nothing is sometimes left out.
            let (word, after) = first_word(rest);
            if field >= 2 && is_name(word, after) {
                break;
            }
            rest = after;
        }
        let mut setup: Setup = line[..line.len() - rest.len()].parse()?;
        let mut counters = [setup.halfmove_clock, setup.fullmove_number];
        let mut unread = counters.iter_mut();
        // The counters are optional, and no operation starts with a digit.
        while let (word, after) = first_word(rest)
            && word.starts_with(|letter: char| letter == '-' || letter.is_ascii_digit())
        {
            if word != "-" {
                let Some(counter) = unread.next() else { break };
                *counter = word.parse().or(Err(FenError::Counter))?;
            }
            rest = after;
        }
        let counter = |name| operand(rest, name).map(str::parse).transpose();
        let [clock, number] = ["hmvc", "fmvn"].map(|name| counter(name).or(Err(FenError::Counter)));
        setup.halfmove_clock = clock?.unwrap_or(counters[0]);
        setup.fullmove_number = number?.unwrap_or(counters[1]);
        Ok(Self { position: setup.try_into()?, operations: rest })
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What follows the operation's name, without the quotes around it.
    pub fn operand(&self, name: &str) -> Option<&'a str> {
        operand(self.operations, name)
    }
}

/// A word ends at a space or a semicolon.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(
        text.find(|letter: char| letter.is_whitespace() || letter == ';').unwrap_or(text.len()),
    )
}

/// Whether a word can only be the name of an operation, given what comes after it.
fn is_name(word: &str, after: &str) -> bool {
    const NAMES: [&str; 13] =
        ["acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pm", "pv"];
    // Most of the comments, c0 to c9, are named like moves.
    let is_comment = matches!(word.as_bytes(), [b'c', b'0'..=b'9'])
        && (word == "c0" || after.trim_start().starts_with('"'));
    is_comment || NAMES.contains(&word)
}

fn operand<'a>(mut operations: &'a str, name: &str) -> Option<&'a str> {
    // A stray quote must not hide the operations after it.
    let are_paired = operations.matches('"').count().is_multiple_of(2);
    // In a comment without quotes, "am" is a name only before a move.
    let has_digit = |text| first_word(text).0.contains(|letter: char| letter.is_ascii_digit());
    loop {
        let (found, text) = first_word(
            operations.trim_start_matches(|letter: char| letter == ';' || letter.is_whitespace()),
        );
        if found.is_empty() {
            return None;
        }
        let is_prose =
            matches!(found.as_bytes(), [b'c', b'0'..=b'9']) && !text.trim_start().starts_with('"');
        operations = text;
        loop {
            let quoted = operations.trim_start().strip_prefix('"').filter(|_| are_paired);
            operations =
                match (quoted.and_then(|text| text.split_once('"')), first_word(operations)) {
                    (Some((_, after)), _) => after,
                    (None, (word, after))
                        if !word.is_empty()
                            && !(is_name(word, after) && (!is_prose || has_digit(after))) =>
                    {
                        after
                    }
                    _ => break,
                };
        }
        if found.eq_ignore_ascii_case(name) {
            return Some(text[..text.len() - operations.len()].trim().trim_matches('"'));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operations_follow_the_position_with_or_without_its_counters() {
        for (counters, clock) in [("", 0), (" 7 30", 7), (" 7 30;", 7), ("\thmvc 9;", 9)] {
            let line = format!(r#"4k3/8/8/8/8/8/8/R3K3 w Q -{counters} id "a; bm b"; bm Ra7 Ra8+"#);
            let epd = Epd::parse(&line).unwrap();
            assert_eq!(epd.position().halfmove_clock(), clock);
            let operands = ["id", "bm", "am"].map(|name| epd.operand(name));
            assert_eq!(operands, [Some("a; bm b"), Some("Ra7 Ra8+"), None], "{line}");
        }
        assert_eq!(Epd::parse("bm e4;"), Err(FenError::RankCount(1)));
    }

    #[test]
    fn suites_read_as_they_were_meant() {
        for rest in [
            r#"- - - bm c4 Ra8 +; id "x 1";"#,
            r#"- - 0 1 bm c4 Ra8 + id "x 1" c3 "bm""#,
            r#"- - - 0 0 id "x 1" bm c4 Ra8 + c0 I am here"#,
            "- bm c4 Ra8 + id x 1",
            "- - 0 1 1-0 c0 easy bm c4 Ra8 +; id x 1",
        ] {
            let line = format!("4k3/8/8/8/8/8/2P5/R3K3 w {rest}");
            let epd = Epd::parse(&line).unwrap();
            let operands = ["id", "bm", "am"].map(|name| epd.operand(name));
            assert_eq!(operands, [Some("x 1"), Some("c4 Ra8 +"), None], "{line}");
        }
    }
}
