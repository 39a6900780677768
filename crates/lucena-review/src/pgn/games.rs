//! Where one game ends and the next begins. Blank lines play no part, since files have them
//! anywhere or nowhere.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use lucena_chess::{MoveError, Position};

use super::{
    LONGEST_GAME_BYTES, Record, TextLines,
    movetext::Movetext,
    setup,
    tokens::{Token, Tokens, read_tag, read_word, result},
};

const MOST_TAGS: usize = 1000;

/// A game that cannot be read. The games after it still can.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct BadGame {
    /// Its tags.
    pub tags: Vec<(String, String)>,
    /// The line of the file where the fault showed, from 1.
    pub line: u64,
    /// What is wrong, with the move if it is one.
    pub cause: String,
}

/// The games of a PGN file, one at a time. The outer error is the file's, and ends it.
pub struct Games<'a> {
    tokens: Tokens<'a>,
    has_failed: bool,
}

/// A game being read. After a fault it only looks for its end.
#[derive(Default)]
struct Draft {
    tags: Vec<(String, String)>,
    /// Those that come before any move.
    comments: Vec<String>,
    body: Option<(Record, Movetext)>,
    has_body: bool,
    open_variations: usize,
    fault: Option<(u64, String)>,
}

impl<'a> Games<'a> {
    /// Starts reading.
    ///
    /// # Errors
    /// If `source` cannot be read, or is not text.
    pub fn new(source: impl Read + Send + 'a) -> io::Result<Self> {
        Ok(Self { tokens: Tokens::new(TextLines::new(source)?), has_failed: false })
    }

    fn read(&mut self) -> io::Result<Option<Result<Record, BadGame>>> {
        let (mut draft, start, mut line) = (Draft::default(), self.tokens.bytes, 0);
        loop {
            if draft.is_blank() && !self.tokens.skip_until(starts_game)? {
                return Ok(None);
            }
            let Some(token) = self.tokens.next()? else { break };
            if draft.is_ended_by(&token, self.tokens.rest()) {
                self.tokens.put_back(token);
                break;
            }
            line = self.tokens.line_number;
            draft.check_length(self.tokens.bytes - start, line);
            let token = draft.interpret(token, self.tokens.rest());
            let is_last = matches!(token, Token::Result(_)) && draft.open_variations == 0;
            draft.add(token, line);
            if is_last {
                let rest = self.tokens.rest();
                if !starts_game(rest)
                    && first_tokens(rest.trim_start_matches('('), 2).iter().any(is_move)
                {
                    draft.fail(line, "moves follow the result".into());
                }
                while self.tokens.is_at_comment()? {
                    draft.check_length(self.tokens.bytes - start, line);
                    self.tokens.next()?.into_iter().for_each(|comment| draft.add(comment, line));
                }
                break;
            }
        }
        Ok((!draft.is_blank()).then(|| draft.finish(line)))
    }
}

impl std::fmt::Debug for Games<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Games").field("line", &self.tokens.line_number).finish_non_exhaustive()
    }
}

impl Iterator for Games<'_> {
    type Item = io::Result<Result<Record, BadGame>>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.has_failed { None } else { self.read().transpose() };
        self.has_failed |= matches!(next, Some(Err(_)));
        next
    }
}

/// Tells a game from the titles, notes and signatures that files have around them.
fn starts_game(text: &str) -> bool {
    let is_quoted_tag = |(_, length)| text[..length].contains(['"', '“', '„']);
    if text.starts_with('{') || read_tag(text).is_some_and(is_quoted_tag) {
        return true;
    }
    let is_first_move = |word| Position::start().parse_san(word).is_ok();
    let opens_well = match &first_tokens(text, 3)[..] {
        [Token::Number(1)] => text.trim_end().ends_with('.'),
        [Token::Number(1), Token::Word(word), ..] if word.starts_with('{') => true,
        [Token::Number(_), next, ..] => is_move(next),
        [Token::Word(first), second @ Token::Word(_), ..] => {
            is_first_move(first) && is_move(second)
        }
        [Token::Word(first), ..] => is_first_move(first),
        _ => false,
    };
    // A game in a notation that cannot be read must be reported, not taken for prose.
    let ends_in_result = text.split_whitespace().next_back().and_then(result).is_some();
    opens_well
        || ends_in_result && first_tokens(text, 20).iter().filter(|it| is_move(it)).count() >= 2
}

/// At least `count`, if there are that many.
fn first_tokens(mut text: &str, count: usize) -> Vec<Token> {
    let mut tokens = VecDeque::new();
    while tokens.len() < count && !text.is_empty() {
        text = text[read_word(text, &mut tokens)..].trim_start();
    }
    tokens.into()
}

/// Whether a token is written like a move, legal or not.
fn is_move(token: &Token) -> bool {
    matches!(token, Token::Word(word) if Position::start().parse_san(word) != Err(MoveError::Unreadable))
}

impl Draft {
    fn is_blank(&self) -> bool {
        self.tags.is_empty() && !self.has_body
    }

    /// Whether `token`, which `rest` follows on its line, belongs to the next game.
    fn is_ended_by(&self, token: &Token, rest: &str) -> bool {
        match token {
            Token::Tag(name, _) => {
                self.has_body
                    || matches!(name.as_str(), "Event" | "White")
                        && setup::tag(&self.tags, name).is_some()
            }
            Token::Number(1) => {
                self.body.as_ref().is_some_and(|(_, moves)| moves.is_past_first_move())
                    && starts_game(rest)
            }
            _ => false,
        }
    }

    /// Only the tag tells a double forfeit from castling.
    fn interpret(&self, token: Token, rest: &str) -> Token {
        let is_forfeit = rest.is_empty() && setup::tag(&self.tags, "Result") == Some("0-0");
        if is_forfeit && token == Token::Word("0-0".into()) { Token::Result("*") } else { token }
    }

    fn add(&mut self, token: Token, line: u64) {
        match token {
            Token::Tag(..) if self.tags.len() == MOST_TAGS => {
                self.fail(line, format!("it has more than the limit of {MOST_TAGS} tags"));
            }
            Token::Tag(..) | Token::Comment(_) if self.fault.is_some() => {}
            Token::Tag(name, value) => self.tags.push((name, value)),
            Token::Comment(text) if !self.has_body => self.comments.push(text),
            token => {
                self.open_variations += usize::from(token == Token::Open);
                self.open_variations =
                    self.open_variations.saturating_sub((token == Token::Close).into());
                self.add_to_body(token).unwrap_or_else(|cause| self.fail(line, cause));
            }
        }
    }

    fn add_to_body(&mut self, token: Token) -> Result<(), String> {
        if !std::mem::replace(&mut self.has_body, true) && self.fault.is_none() {
            let (start, is_chess960) = setup::read(&self.tags)?;
            let mut moves = Movetext::new(start);
            self.comments.drain(..).try_for_each(|text| moves.add(Token::Comment(text)))?;
            self.body = Some((Record { is_chess960, ..Record::new(start, &[]) }, moves));
        }
        let Some((record, moves)) = &mut self.body else { return Ok(()) };
        if let (Token::Result(result), 0) = (&token, self.open_variations) {
            record.final_mark = Some(result);
        }
        moves.add(token)
    }

    fn check_length(&mut self, bytes: usize, line: u64) {
        if bytes > LONGEST_GAME_BYTES {
            self.fail(line, "it is longer than the limit of 2 MiB".into());
        }
    }

    fn fail(&mut self, line: u64, cause: String) {
        self.fault.get_or_insert((line, cause));
        self.body = None;
    }

    fn finish(mut self, last_line: u64) -> Result<Record, BadGame> {
        // A game may be no more than its tags.
        self.add(Token::Number(0), last_line);
        let Self { tags, body, fault, .. } = self;
        let (line, cause) = match body.map(|(record, moves)| (record, moves.finish())) {
            Some((record, Ok(main_line))) => return Ok(Record { tags, main_line, ..record }),
            Some((_, Err(cause))) => (last_line, cause),
            None => fault.expect("only a fault takes the body away"),
        };
        Err(BadGame { tags, line, cause })
    }
}
