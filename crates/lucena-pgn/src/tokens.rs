//! Lines into tokens. Nothing is dropped: what fits no other kind is a word for the game to judge.

use std::{collections::VecDeque, io};

use crate::{LONGEST_GAME_BYTES, TextLines, closing, glyphs, starts::is_plainly_tag, tags};

/// In characters. No more is looked at, so that a line without gaps takes linear time.
const LONGEST_WORD: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    Comment(String),
    /// Words such as "Black resigns".
    Closing(String),
    Open,
    Close,
    Glyph(u8),
    Number(u32),
    Result(&'static str),
    /// Should be a move.
    Word(String),
    Fault(String),
}

pub struct Tokens<'a> {
    source: TextLines<'a>,
    /// Lines that were read too early.
    returned: Vec<String>,
    line: String,
    /// How much of `line` has been made into tokens.
    used: usize,
    is_first_in_line: bool,
    ready: VecDeque<Token>,
    pub line_number: u64,
    /// The text used so far.
    pub bytes: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: TextLines<'a>) -> Self {
        let (returned, line, ready) = Default::default();
        Self {
            source,
            returned,
            line,
            used: 0,
            is_first_in_line: false,
            ready,
            line_number: 0,
            bytes: 0,
        }
    }

    pub fn next(&mut self) -> io::Result<Option<Token>> {
        while self.ready.is_empty() {
            if self.rest().is_empty() {
                if !self.next_line()? {
                    return Ok(None);
                }
            } else {
                self.scan()?;
            }
        }
        Ok(self.ready.pop_front())
    }

    pub fn put_back(&mut self, token: Token) {
        self.ready.push_front(token);
    }

    /// Skips to the first place that `find` finds in a line, and says whether there is one.
    pub fn skip_to(&mut self, find: impl Fn(&str) -> Option<usize>) -> io::Result<bool> {
        while self.ready.is_empty() {
            if let Some(at) = find(self.rest()) {
                self.leave(self.rest().len() - at);
                break;
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a comment comes next, on this line or right below it.
    pub fn is_at_comment(&mut self) -> io::Result<bool> {
        if self.rest().is_empty() {
            self.next_line()?;
        }
        Ok(self.ready.is_empty() && self.rest().starts_with(['{', ';']))
    }

    /// The line, if nothing has been taken from it but for its first token.
    pub fn fresh_line(&self) -> Option<&str> {
        self.is_first_in_line.then_some(&self.line)
    }

    /// What is left of the line.
    pub fn rest(&self) -> &str {
        self.line[self.used..].trim_start_matches(is_gap)
    }

    fn next_line(&mut self) -> io::Result<bool> {
        self.line = match self.returned.pop().map(Ok).or_else(|| self.source.next()) {
            None => return Ok(false),
            Some(Err(error)) if error.kind() == io::ErrorKind::FileTooLarge => {
                self.ready.push_back(Token::Fault(error.to_string()));
                String::new()
            }
            Some(line) => line?,
        };
        self.line_number += 1;
        // The standard's escape for other programs' data.
        self.used = if self.line.starts_with('%') { self.line.len() } else { 0 };
        Ok(true)
    }

    /// Moves on to where only `left` bytes of the line remain.
    fn leave(&mut self, left: usize) {
        self.bytes += self.line.len() - left - self.used;
        self.used = self.line.len() - left;
    }

    fn scan(&mut self) -> io::Result<()> {
        self.is_first_in_line = self.used == 0;
        let rest = self.line[self.used..].trim_start_matches(is_gap);
        let (token, length) = match rest.as_bytes()[0] {
            b'{' => {
                self.leave(rest.len() - 1);
                let comment = self.read_comment()?;
                self.ready.push_back(comment);
                return Ok(());
            }
            b';' => (Some(Token::Comment(rest[1..].trim().into())), rest.len()),
            b'(' => (Some(Token::Open), 1),
            b')' => (Some(Token::Close), 1),
            _ if let Some(length) = closing::length(rest) => {
                (Some(Token::Closing(rest[..length].into())), length)
            }
            _ => match read_tag(rest) {
                Some((tag, length))
                    if self.is_first_in_line || is_plainly_tag(&tag, &rest[..length]) =>
                {
                    (Some(tag), length)
                }
                Some((_, length)) => (Some(Token::Comment(rest[..length].into())), length),
                None => (None, read_word(rest, &mut self.ready)),
            },
        };
        self.ready.extend(token);
        self.leave(rest.len() - length);
        Ok(())
    }

    fn read_comment(&mut self) -> io::Result<Token> {
        let (mut text, mut last_tag_line) = (String::new(), None);
        loop {
            let rest = &self.line[self.used..];
            let inside = rest.split('}').next().unwrap_or(rest);
            if text.len() <= LONGEST_GAME_BYTES {
                text.extend([inside, " "]);
            }
            let left = rest.len() - inside.len();
            self.leave(left.saturating_sub(1));
            if left > 0 {
                return Ok(Token::Comment(text.split_whitespace().collect::<Vec<_>>().join(" ")));
            }
            if !self.next_line()? {
                break;
            }
            self.used = 0;
            // Two tags in a row are the next game, which a missing brace must not swallow.
            let is_tag =
                read_tag(self.line.trim()).is_some_and(|it| it.1 == self.line.trim().len());
            match last_tag_line.take() {
                Some(first) if is_tag => {
                    self.returned.push(std::mem::replace(&mut self.line, first));
                    self.line_number -= 1;
                    break;
                }
                _ => last_tag_line = is_tag.then(|| self.line.clone()),
            }
        }
        Ok(Token::Fault("a comment is not closed with }".into()))
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

pub fn is_in_tag_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-".contains(letter)
}

/// The tag that `text` starts with, and its length.
pub fn read_tag(text: &str) -> Option<(Token, usize)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|it| !is_in_tag_name(it))?);
    let could_be_unquoted = rest.starts_with(char::is_whitespace);
    let rest = rest.trim_start();
    if name.is_empty() {
        return None;
    }
    let name = tags::well_known(name).unwrap_or(name);
    let Some(quoted) = rest.strip_prefix(['"', '“', '”', '„']) else {
        let (value, _) = rest[..rest.floor_char_boundary(4 * LONGEST_WORD)].split_once(']')?;
        let tag = Token::Tag(name.into(), value.trim().trim_matches('\'').into());
        let length = text.len() - rest.len() + value.len() + 1;
        return (could_be_unquoted && !value.is_empty()).then_some((tag, length));
    };
    // Quotes inside a value are often left unescaped, so only one before the bracket ends it.
    let (mut value, mut letters) = (String::new(), quoted.chars());
    let trailing_space = quoted.len() - quoted.trim_end().len();
    while let Some(letter) = letters.next() {
        let after = letters.as_str();
        match letter {
            '"' | '”' | '“' if let Some(left) = after.trim_start().strip_prefix(']') => {
                return Some((Token::Tag(name.into(), value), text.len() - left.len()));
            }
            '\\' if after.starts_with(['"', '\\'])
                && &after[..after.len() - trailing_space] != "\"]" =>
            {
                value.extend(letters.next());
            }
            _ => value.push(letter),
        }
    }
    Some((
        Token::Tag(name.into(), value.trim_end().trim_end_matches([']', '"']).into()),
        text.len(),
    ))
}

pub fn result(word: &str) -> Option<&'static str> {
    // Forfeits, as league programs write them.
    let word = word.replace("+:-", "1-0").replace("-:+", "0-1").replace("-:-", "*");
    let word = word.replace(['–', '—', '−', '‑', ':'], "-").replace('½', "1/2").replace(' ', "");
    match word.trim_end_matches('.') {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "1/2" | "0.5-0.5" | "=-=" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}

/// Adds the tokens of what `text` starts with, such as `12.` or `Nf3!?`, and returns its length.
pub fn read_word(text: &str, tokens: &mut VecDeque<Token>) -> usize {
    let spaced =
        ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"].into_iter().find(|&it| text.starts_with(it));
    let ends_word = |&(count, (at, letter)): &(usize, (usize, char))| {
        let is_boundary = is_gap(letter) || "{();$[*".contains(letter) || text[..at].ends_with('#');
        at > 0 && is_boundary || count == LONGEST_WORD
    };
    let end = text.char_indices().enumerate().find(ends_word).map(|(_, (at, _))| at);
    let mut length = spaced.map(str::len).or(end).unwrap_or(text.len());
    // A promotion such as e8(Q) is no variation.
    if let [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] = text.as_bytes()[length..] {
        length += 3 + text[length + 3..].bytes().take_while(|it| b"+#".contains(it)).count();
    }
    let word = &text[..length];
    if let Some(token) = result(word).map(Token::Result).or(glyphs::read(word).map(Token::Glyph)) {
        tokens.push_back(token);
        return length;
    }
    let unnumbered = word.trim_start_matches(|it: char| it.is_ascii_digit());
    let undotted = unnumbered.trim_start_matches(['.', '…']);
    if !word.starts_with('0') || undotted.len() < unnumbered.len() {
        tokens.extend(word[..length - unnumbered.len()].parse().map(Token::Number));
        if undotted.len() < length {
            return length - undotted.len();
        }
    }

    let (mut mv, mut signs) = (word, Vec::new());
    while let Some((rest, glyph)) = glyphs::split_off(mv) {
        mv = rest;
        signs.push(Token::Glyph(glyph));
    }
    // Signs for check and en passant that stand apart say nothing that the board does not.
    if !matches!(mv.trim_end_matches(['+', '#', '†', '‡']), "" | "e.p." | "e.p" | "ep") {
        tokens.push_back(Token::Word(mv.into()));
    }
    tokens.extend(signs.into_iter().rev());
    length
}
