//! Where one game ends and the next begins. Blank lines play no part, since files have them
//! anywhere or nowhere.

use std::io::{self, Read};

use lucena_chess::Position;

use crate::{
    LONGEST_GAME_BYTES, Language, Record, TextLines, reading,
    starts::{self, first_tokens, is_move, starts_game},
    tags,
    tokens::{Token, Tokens},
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
    language: Option<Language>,
    has_failed: bool,
}

/// A game being read. After a fault it only looks for its end.
#[derive(Default)]
struct Draft {
    tags: Vec<(String, String)>,
    /// All else, each with its line. Moves are read at the end, when all their letters are known.
    tokens: Vec<(u64, Token)>,
    /// The line of the first token that is neither a tag nor a comment.
    body_line: Option<u64>,
    first_number: Option<u32>,
    main_line_moves: usize,
    open_variations: usize,
    is_closed: bool,
    final_mark: Option<&'static str>,
    fault: Option<reading::Fault>,
}

impl<'a> Games<'a> {
    /// Starts reading.
    ///
    /// # Errors
    /// If `source` cannot be read, or is not text.
    pub fn new(source: impl Read + Send + 'a) -> io::Result<Self> {
        Ok(Self { tokens: Tokens::new(TextLines::new(source)?), language: None, has_failed: false })
    }

    /// Reads the piece letters of this language alone. Otherwise each game is read in the language
    /// in which its moves are legal.
    pub fn in_language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
    }

    /// The games, where a source that has none or could not be opened gives an error instead.
    #[doc(hidden)]
    pub fn at_least_one(
        games: io::Result<Self>,
    ) -> impl Iterator<Item = <Self as Iterator>::Item> + Send {
        let (games, failure) = match games.map(Iterator::peekable) {
            Ok(mut games) => {
                let is_empty = games.peek().is_none();
                (Some(games), is_empty.then(|| io::Error::other("it has no game in PGN")))
            }
            Err(error) => (None, Some(error)),
        };
        games.into_iter().flatten().chain(failure.map(Err))
    }

    fn read(&mut self) -> io::Result<Option<Result<Record, BadGame>>> {
        let (mut draft, start, mut line) = (Draft::default(), self.tokens.bytes, 0);
        loop {
            if draft.is_blank() && !self.tokens.skip_to(starts::find)? {
                return Ok(None);
            }
            let Some(token) = self.tokens.next()? else { break };
            if draft.is_ended_by(&token, self.tokens.rest()) {
                self.tokens.put_back(token);
                break;
            }
            let is_title = matches!(token, Token::Word(_))
                && self.tokens.fresh_line().and_then(starts::after_title).is_some();
            if is_title && draft.is_past_first_move() {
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
        Ok((!draft.is_blank()).then(|| draft.finish(line, self.language)))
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

impl Draft {
    fn is_blank(&self) -> bool {
        self.tags.is_empty() && self.body_line.is_none()
    }

    /// Whether `token`, which `rest` follows on its line, belongs to the next game.
    fn is_ended_by(&self, token: &Token, rest: &str) -> bool {
        match token {
            Token::Tag(name, _) => {
                self.body_line.is_some()
                    || matches!(name.as_str(), "Event" | "White")
                        && tags::value(&self.tags, name).is_some()
            }
            Token::Number(1) => self.is_past_first_move() && starts_game(rest),
            _ => false,
        }
    }

    /// Whether `1.` here could only be the start of another game.
    fn is_past_first_move(&self) -> bool {
        // A set-up game may be numbered from 0 or 1, whatever its FEN says.
        self.open_variations == 0 && self.main_line_moves >= 2 && self.first_number != Some(0)
    }

    /// Only the tag tells a double forfeit from castling.
    fn interpret(&self, token: Token, rest: &str) -> Token {
        let is_forfeit = rest.is_empty() && tags::value(&self.tags, "Result") == Some("0-0");
        if is_forfeit && token == Token::Word("0-0".into()) { Token::Result("*") } else { token }
    }

    fn add(&mut self, token: Token, line: u64) {
        match token {
            Token::Tag(..) if self.tags.len() == MOST_TAGS => {
                return self.fail(line, format!("it has more than the limit of {MOST_TAGS} tags"));
            }
            Token::Tag(name, value) => {
                return self.tags.extend(self.fault.is_none().then_some((name, value)));
            }
            Token::Closing(words) => {
                self.is_closed |= self.open_variations == 0;
                return self.add(Token::Comment(words), line);
            }
            Token::Word(_) if self.is_closed && self.open_variations == 0 => {
                self.fail(line, "moves follow the words that end the game".into());
            }
            Token::Open => self.open_variations += 1,
            Token::Close => self.open_variations = self.open_variations.saturating_sub(1),
            Token::Number(number) if self.main_line_moves == 0 => {
                self.first_number = self.first_number.or(Some(number));
            }
            Token::Word(_) => self.main_line_moves += usize::from(self.open_variations == 0),
            Token::Result(result) if self.open_variations == 0 => self.final_mark = Some(result),
            _ => {}
        }
        if !matches!(token, Token::Comment(_)) {
            self.body_line.get_or_insert(line);
        }
        if self.fault.is_none() {
            self.tokens.push((line, token));
        }
    }

    fn check_length(&mut self, bytes: usize, line: u64) {
        if bytes > LONGEST_GAME_BYTES {
            self.fail(line, "it is longer than the limit of 2 MiB".into());
        }
    }

    fn fail(&mut self, line: u64, cause: String) {
        self.fault.get_or_insert((line, cause));
    }

    fn finish(self, last_line: u64, language: Option<Language>) -> Result<Record, BadGame> {
        let Self { tags, tokens, body_line, final_mark, fault, first_number, .. } = self;
        let setup =
            tags::read_start(&tags).map_err(|cause| (body_line.unwrap_or(last_line), cause));
        let read = fault.map_or(setup, Err).and_then(|(start, is_chess960)| {
            Ok((start, is_chess960, reading::read(start, &tokens, language)?))
        });
        match read {
            Ok((start, is_chess960, reading::Reading { main_line, mut warnings, .. })) => {
                if let Some(number @ 2..) = first_number.filter(|_| start == Position::start()) {
                    warnings.push(format!(
                        "it starts at move {number} with no FEN, so moves may be missing"
                    ));
                }
                Ok(Record { tags, start, is_chess960, main_line, final_mark, warnings })
            }
            Err((line, cause)) => Err(BadGame { tags, line, cause }),
        }
    }
}
