//! A record in the standard's export format, but in UTF-8.

use std::fmt;

use lucena_chess::{Color, Position};

use crate::{
    Line, Record,
    notation::{after, move_number, san},
    tags::ROSTER,
};

const WIDTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.complete_tags() {
            f.write_str(&tag_line(&name, &value))?;
        }
        let mut words = Vec::new();
        write_line(&self.main_line, self.start, &mut words);
        // Other programs know only the standard's results here. The tag keeps any other.
        let is_standard = matches!(self.result(), "1-0" | "0-1" | "1/2-1/2");
        words.push(if is_standard { self.result() } else { "*" }.into());

        let mut column = WIDTH;
        for word in words {
            let length = word.chars().count();
            // At the start of a line, this sign would hide the rest of it.
            let breaks = column + 1 + length > WIDTH && !word.starts_with('%');
            write!(f, "{}{word}", if breaks { '\n' } else { ' ' })?;
            column = if breaks { length } else { column + 1 + length };
        }
        f.write_str("\n\n")
    }
}

/// A tag and its line feed.
pub fn tag_line(name: &str, value: &str) -> String {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]\n")
}

impl Record {
    /// The game's own tags and those that other programs need: the roster, and then the rest by name.
    fn complete_tags(&self) -> Vec<(String, String)> {
        let mut copy = Self { tags: self.tags.clone(), ..Self::new(self.start, &[]) };
        copy.set_tag("Result", self.result());
        let variant = self.tag("Variant").map(str::to_lowercase);
        match (self.is_chess960, variant.as_deref()) {
            (true, Some("chess960" | "fischerandom"))
            | (false, None | Some("standard" | "from position")) => {}
            (true, _) => copy.set_tag("Variant", "Chess960"),
            (false, _) => copy.set_tag("Variant", "Standard"),
        }
        if self.start != Position::start() || self.tag("FEN").is_some() {
            copy.set_tag("SetUp", "1");
            copy.set_tag("FEN", self.start.fen().to_string());
        }
        for (name, unknown) in ROSTER {
            let value = copy.tag(name).unwrap_or(unknown).to_owned();
            copy.set_tag(name, value);
        }
        let place = |name: &str| {
            ROSTER.iter().position(|(known, _)| *known == name).unwrap_or(ROSTER.len())
        };
        copy.tags.sort_by(|(a, _), (b, _)| (place(a), a).cmp(&(place(b), b)));
        copy.tags.dedup();
        copy.tags
    }
}

fn write_line(line: &Line, mut position: Position, words: &mut Vec<String>) {
    write_comments(&line.foreword, words);
    let mut needs_number = true;
    for ply in &line.plies {
        let mv = san(&position, ply.mv);
        let is_numbered = needs_number || position.turn() == Color::White;
        words.push(if is_numbered { format!("{} {mv}", move_number(&position)) } else { mv });
        words.extend(ply.glyphs.iter().map(|glyph| format!("${glyph}")));
        write_comments(&ply.comments, words);
        for variation in &ply.variations {
            words.push("(".into());
            write_line(variation, position, words);
            words.push(")".into());
            write_comments(&variation.afterword, words);
        }
        needs_number = !ply.comments.is_empty() || !ply.variations.is_empty();
        position = after(&position, ply.mv);
    }
}

fn write_comments(comments: &[String], words: &mut Vec<String>) {
    for comment in comments {
        // PGN has no way to escape a brace.
        let text = comment.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
        words.push("{".into());
        let mut is_in_command = false;
        for word in text.split_whitespace() {
            // Some readers miss a command such as [%clk 0:03:00] if a line ends inside it.
            match words.last_mut().filter(|last| is_in_command && last.len() < WIDTH / 2) {
                Some(last) => last.extend([" ", word]),
                None => words.push(word.into()),
            }
            is_in_command = (is_in_command || word.starts_with('[')) && !word.ends_with(']');
        }
        words.push("}".into());
    }
}
