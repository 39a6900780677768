//! Text into tokens. Nothing is dropped: what fits no other kind is a word, for the game to judge.

use std::{collections::VecDeque, io};

use crate::{
    clocks, closing, comments, glyphs, results,
    scanner::{Place, Scanner},
    tags::read_tag,
};

/// In characters. No more is looked at, so that a line without spaces takes linear time.
const MAX_WORD_LENGTH: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    Comment(String),
    /// A comment that has no `}`. It was ended where the moves seem to go on.
    UnclosedComment(String),
    /// A `}` that closes no comment.
    SpareBrace,
    /// Words that end a game, such as "Black resigns".
    Closing(String),
    OpenVariation,
    CloseVariation,
    Glyph(u8),
    Number(u32),
    Result(&'static str),
    /// Anything else. It should be a move.
    Word(String),
    /// Why some text could not be read.
    Fault(String),
}

pub struct Tokens<'a> {
    pub scanner: Scanner<'a>,
    /// The tokens of the last word that was scanned: `Nf3!` gives two.
    ready: VecDeque<Token>,
    /// Where that word began.
    word_start: Place,
    word_line: u64,
    is_first_in_line: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(scanner: Scanner<'a>) -> Self {
        Self {
            scanner,
            ready: VecDeque::new(),
            word_start: Place::default(),
            word_line: 0,
            is_first_in_line: false,
        }
    }

    pub fn next(&mut self) -> io::Result<Option<Token>> {
        while self.ready.is_empty() {
            if !self.rest().is_empty() {
                let scanned = self.scan();
                self.report_long_line(scanned)?;
            } else if !self.next_line()? {
                return Ok(None);
            }
        }
        Ok(self.ready.pop_front())
    }

    /// Undoes [`Self::next`], which gave a tag, a number or a word.
    pub fn put_back(&mut self) {
        self.ready.clear();
        self.scanner.go_back(self.word_start);
    }

    /// The line of the file on which the last token began.
    pub fn line_number(&self) -> u64 {
        self.word_line
    }

    /// The whole line, if the last token was its first.
    pub fn fresh_line(&self) -> Option<&str> {
        self.is_first_in_line.then(|| self.scanner.line())
    }

    /// What is left of the line.
    pub fn rest(&self) -> &str {
        self.scanner.rest().trim_start_matches(is_separator)
    }

    /// Skips to the first place that `find` finds in a line, and says whether there is one. It
    /// gives up early when the section has become too long.
    pub fn skip_to(&mut self, find: impl Fn(&str) -> Option<usize>) -> io::Result<bool> {
        while self.ready.is_empty() {
            if let Some(offset) = find(self.rest()) {
                self.skip_separators();
                self.scanner.advance(offset);
                break;
            }
            self.scanner.advance(self.scanner.rest().len());
            if self.scanner.is_section_too_long() || !self.next_line()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a comment comes next, on this line or on the one right below it.
    pub fn is_at_comment(&mut self) -> bool {
        let starts_comment = |text: &str| text.trim_start().starts_with(['{', ';']);
        match self.rest() {
            "" => self.scanner.peek_line().is_some_and(starts_comment),
            rest => starts_comment(rest),
        }
    }

    fn next_line(&mut self) -> io::Result<bool> {
        let moved = self.scanner.next_line();
        if matches!(moved, Ok(false)) {
            return moved;
        }
        self.report_long_line(moved.map(drop))?;
        // The standard's escape for other programs' data.
        if self.scanner.line().starts_with('%') {
            self.scanner.advance(self.scanner.line().len());
        }
        Ok(true)
    }

    /// A line that is too long costs only its game, and so becomes a token.
    fn report_long_line(&mut self, outcome: io::Result<()>) -> io::Result<()> {
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                self.word_line = self.scanner.line_number();
                self.ready.push_back(Token::Fault(error.to_string()));
                Ok(())
            }
            other => other,
        }
    }

    fn skip_separators(&mut self) {
        self.scanner.advance(self.scanner.rest().len() - self.rest().len());
    }

    fn scan(&mut self) -> io::Result<()> {
        self.word_start = self.scanner.place();
        self.word_line = self.scanner.line_number();
        self.is_first_in_line = self.scanner.is_at_line_start();
        self.skip_separators();
        let rest = self.scanner.rest();
        let (token, length) = match rest.as_bytes()[0] {
            b'{' => {
                self.scanner.advance(1);
                self.ready.push_back(comments::read(&mut self.scanner)?);
                return Ok(());
            }
            b'}' => (Some(Token::SpareBrace), 1),
            b';' => (Some(Token::Comment(rest[1..].trim().into())), rest.len()),
            b'(' if let Some(time) = time_in_brackets(rest) => {
                (Some(Token::Comment(time.into())), time.len())
            }
            b'(' => (Some(Token::OpenVariation), 1),
            b')' => (Some(Token::CloseVariation), 1),
            _ if let Some(length) = closing::length(rest) => {
                (Some(Token::Closing(rest[..length].into())), length)
            }
            _ => match read_tag(rest) {
                Some(tag) if self.is_first_in_line || tag.is_certain => {
                    (Some(Token::Tag(tag.name, tag.value)), tag.length)
                }
                Some(note) => (Some(Token::Comment(rest[..note.length].into())), note.length),
                None => (None, read_word(rest, &mut self.ready)),
            },
        };
        self.ready.extend(token);
        self.scanner.advance(length);
        Ok(())
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

/// The time that `text` starts with, as chess servers print it after a move: `(0:05)`.
fn time_in_brackets(text: &str) -> Option<&str> {
    let end = text[..text.floor_char_boundary(MAX_WORD_LENGTH)].find(')')?;
    let inside = &text[1..end];
    (clocks::is_bare_time(inside) && results::read(inside).is_none()).then(|| &text[..=end])
}

/// Adds the tokens of what `text` starts with, such as `12.` or `Nf3!?`, and returns its length.
pub fn read_word(text: &str, tokens: &mut VecDeque<Token>) -> usize {
    let word = first_word(text);
    let without_full_stop = word.trim_end_matches(['.', '…']);
    let glyph = || glyphs::read(without_full_stop).map(Token::Glyph);
    if let Some(token) = results::read(word).map(Token::Result).or_else(glyph) {
        tokens.push_back(token);
        return word.len();
    }
    let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    // A zero with no dot after it is castling or a null move.
    let can_be_number = !word.starts_with('0') || after_dots.len() < after_digits.len();
    if can_be_number && after_dots.len() < word.len() {
        tokens.extend(word[..word.len() - after_digits.len()].parse().map(Token::Number));
        return word.len() - after_dots.len();
    }

    let has_sign = glyphs::split_off(without_full_stop).is_some();
    let mut mv = if has_sign { without_full_stop } else { word };
    let mut signs = Vec::new();
    while let Some((rest, glyph)) = glyphs::split_off(mv) {
        mv = rest;
        signs.push(Token::Glyph(glyph));
    }
    // Signs for check and en passant that stand apart say nothing that the board does not.
    if !matches!(mv.trim_end_matches(['+', '#', '†', '‡', '.']), "" | "e.p" | "ep") {
        tokens.push_back(Token::Word(mv.into()));
    }
    tokens.extend(signs.into_iter().rev());
    word.len()
}

fn first_word(text: &str) -> &str {
    const SPACED_RESULTS: [&str; 8] =
        ["1 - 0", "0 - 1/2", "0 - 1", "0 - ½", "1/2 - 1/2", "1/2 - 0", "½ - ½", "½ - 0"];
    if let Some(result) = SPACED_RESULTS.into_iter().find(|&result| text.starts_with(result)) {
        return result;
    }
    let ends_word = |&(count, (offset, letter)): &(usize, (usize, char))| {
        let is_boundary =
            is_separator(letter) || "{}();$[*".contains(letter) || text[..offset].ends_with('#');
        offset > 0 && is_boundary || count == MAX_WORD_LENGTH
    };
    let end = text.char_indices().enumerate().find(ends_word);
    let mut length = end.map_or(text.len(), |(_, (offset, _))| offset);
    // A promotion such as e8(Q) is no variation.
    if let [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] = text.as_bytes()[length..] {
        length += 3;
        length += text[length..].bytes().take_while(|sign| b"+#".contains(sign)).count();
    }
    &text[..length]
}
