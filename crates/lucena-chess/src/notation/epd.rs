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
    /// Reads a line.
    ///
    /// # Errors
    /// If it does not start with a legal position.
    pub fn parse(line: &'a str) -> Result<Self, FenError> {
        let mut rest = line;
        for field in 0..6 {
            let text = rest.trim_start();
            let length = text.find(|it: char| it.is_whitespace() || it == ';');
            let (word, after) = text.split_at(length.unwrap_or(text.len()));
            // The counters are optional, and no operation starts with a digit.
            if field >= 4 && !word.starts_with(|it: char| it.is_ascii_digit()) {
                break;
            }
            rest = after;
        }
        let mut setup: Setup = line[..line.len() - rest.len()].parse()?;
        let counter = |name| operand(rest, name).map(str::parse).transpose();
        let [clock, number] = ["hmvc", "fmvn"].map(|name| counter(name).or(Err(FenError::Counter)));
        setup.halfmove_clock = clock?.unwrap_or(setup.halfmove_clock);
        setup.fullmove_number = number?.unwrap_or(setup.fullmove_number);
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

fn operand<'a>(operations: &'a str, name: &str) -> Option<&'a str> {
    // A stray quote must not hide the operations after it.
    let (mut quoted, are_paired) = (false, operations.matches('"').count().is_multiple_of(2));
    let ends_operation = |letter| {
        quoted ^= letter == '"' && are_paired;
        letter == ';' && !quoted
    };
    operations.split(ends_operation).map(str::trim).find_map(|operation| {
        let (found, operand) = operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        found.eq_ignore_ascii_case(name).then(|| operand.trim().trim_matches('"'))
    })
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
}
