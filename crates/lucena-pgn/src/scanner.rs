//! A place in a file's text. The text of the current section is kept, so that the reader can go
//! back in it and can hand it over when the section ends.

use std::io;

use crate::{Encoding, MAX_GAME_BYTES, TextLines};

pub struct Scanner<'a> {
    lines: TextLines<'a>,
    /// The line after the last one in `text`, if it has been looked at.
    peeked: Option<io::Result<String>>,
    /// Whole lines, each followed by a line feed.
    text: String,
    section_start: usize,
    /// For a section that is past the limit, where the text that is kept of it ends.
    kept_end: Option<usize>,
    place: Place,
}

/// The offsets are into [`Scanner::text`].
#[derive(Clone, Copy, Default)]
pub struct Place {
    offset: usize,
    line_start: usize,
    line_end: usize,
    line_number: u64,
}

impl<'a> Scanner<'a> {
    pub fn new(lines: TextLines<'a>) -> Self {
        Self {
            lines,
            peeked: None,
            // The scanner starts on an empty line, number 0.
            text: "\n".into(),
            section_start: 0,
            kept_end: None,
            place: Place::default(),
        }
    }

    pub fn guessed_encoding(&self) -> Option<Encoding> {
        self.lines.guessed_encoding()
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn line_number(&self) -> u64 {
        self.place.line_number
    }

    pub fn line(&self) -> &str {
        &self.text[self.place.line_start..self.place.line_end]
    }

    /// What is left of the line.
    pub fn rest(&self) -> &str {
        &self.text[self.place.offset..self.place.line_end]
    }

    pub fn is_at_line_start(&self) -> bool {
        self.place.offset == self.place.line_start
    }

    /// Moves forward within the line.
    pub fn advance(&mut self, bytes: usize) {
        self.place.offset += bytes;
    }

    /// Goes back to a place on this line, or to any in a section that is not too long.
    pub fn go_back(&mut self, place: Place) {
        self.place = place;
    }

    /// Goes back to `bytes` after an earlier place, in a section that is not too long.
    pub fn go_back_after(&mut self, place: Place, bytes: usize) {
        self.place = place;
        while self.place.line_end < place.offset + bytes {
            self.enter_next_line();
        }
        self.place.offset = place.offset + bytes;
    }

    /// The text from an earlier place to this one, in a section that is not too long.
    pub fn text_since(&self, place: Place) -> &str {
        &self.text[place.offset..self.place.offset]
    }

    /// The next line, without moving to it. An error waits for [`Self::next_line`].
    pub fn peek_line(&mut self) -> Option<&str> {
        if self.has_next_line_in_text() {
            return self.text[self.place.line_end + 1..].lines().next();
        }
        if self.peeked.is_none() {
            self.peeked = self.lines.next();
        }
        self.peeked.as_ref()?.as_deref().ok()
    }

    /// Moves to the start of the next line, and says whether there is one. After an error, the
    /// scanner is on an empty line.
    pub fn next_line(&mut self) -> io::Result<bool> {
        if self.has_next_line_in_text() {
            self.enter_next_line();
            return Ok(true);
        }
        self.place.offset = self.place.line_end;
        let Some(line) = self.peeked.take().or_else(|| self.lines.next()) else {
            return Ok(false);
        };
        if self.is_section_too_long() {
            let kept_end = *self.kept_end.get_or_insert(self.text.len());
            self.text.truncate(kept_end);
            self.place.line_end = kept_end - 1;
        }
        self.text.extend([line.as_deref().unwrap_or_default(), "\n"]);
        self.enter_next_line();
        line.map(|_| true)
    }

    pub fn is_section_too_long(&self) -> bool {
        self.place.offset - self.section_start > MAX_GAME_BYTES
    }

    /// The text from the start of the section to here, without blank space around it.
    pub fn section_text(&self) -> &str {
        self.text[self.section_start..self.kept_end.unwrap_or(self.place.offset)].trim()
    }

    /// Starts a section here. Earlier places are no longer valid.
    pub fn start_section(&mut self) {
        // Waiting until half of the text can go keeps the time for moving the rest linear.
        let used = self.place.line_start;
        if used > self.text.len() / 2 {
            self.text.drain(..used);
            self.place.offset -= used;
            self.place.line_start -= used;
            self.place.line_end -= used;
        }
        self.section_start = self.place.offset;
        self.kept_end = None;
    }

    fn has_next_line_in_text(&self) -> bool {
        self.place.line_end + 1 < self.text.len()
    }

    fn enter_next_line(&mut self) {
        let start = self.place.line_end + 1;
        let length = self.text[start..].find('\n').expect("every line ends in a line feed");
        self.place = Place {
            offset: start,
            line_start: start,
            line_end: start + length,
            line_number: self.place.line_number + 1,
        };
    }
}
