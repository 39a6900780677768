//! One game while its tokens are collected, and the checks that are made when it ends.

use std::fmt;

use lucena_chess::Position;

use crate::{
    BadGame, Language, Record, language_choice,
    movetext::Movetext,
    notation::{after, move_number, san},
    results,
    starts::starts_game,
    tags,
    tokens::Token,
};

const MAX_TAGS: usize = 1000;
/// For one game. Further warnings are only counted.
const MAX_WARNINGS: usize = 10;

/// Something that is wrong at a line of the file. It becomes an error or a warning.
#[derive(Clone, Debug)]
pub struct Problem {
    pub line: u64,
    pub cause: String,
}

impl Problem {
    pub fn new(line: u64, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// A game that is being read. After a fault it keeps no more tokens, and only looks for its end.
#[derive(Default)]
pub struct Draft {
    tags: Vec<(String, String)>,
    /// The other tokens, each with its line. They are read as moves at the end, because the
    /// language of the piece letters depends on all of them.
    tokens: Vec<(u64, Token)>,
    /// The line of the first token that is neither a tag nor a comment.
    movetext_line: Option<u64>,
    last_line: u64,
    first_number: Option<u32>,
    main_line_moves: usize,
    open_variations: usize,
    has_closing_words: bool,
    result_after_moves: Option<&'static str>,
    fault: Option<Problem>,
}

impl Draft {
    pub fn is_blank(&self) -> bool {
        self.tags.is_empty() && self.movetext_line.is_none()
    }

    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    pub fn has_result(&self) -> bool {
        self.result_after_moves.is_some()
    }

    pub fn is_tagged_as_finished(&self) -> bool {
        self.tagged_result().is_some()
    }

    fn tagged_result(&self) -> Option<&'static str> {
        tags::value(&self.tags, "Result").and_then(results::read_tag)
    }

    /// Whether `token`, which `rest` follows on its line, belongs to the next game.
    pub fn is_ended_by(&self, token: &Token, rest: &str) -> bool {
        match token {
            Token::Tag(name, _) => {
                self.movetext_line.is_some()
                    || matches!(name.as_str(), "Event" | "White")
                        && tags::value(&self.tags, name).is_some()
            }
            Token::Number(1) => self.is_past_first_move() && starts_game(rest),
            _ => false,
        }
    }

    /// Whether `1.` here could only be the start of another game.
    pub fn is_past_first_move(&self) -> bool {
        // A game from a set-up position may be numbered from 0 or 1, whatever its FEN says.
        self.open_variations == 0 && self.main_line_moves >= 2 && self.first_number != Some(0)
    }

    /// Adds a token, which `rest` follows on its line.
    pub fn add(&mut self, token: Token, line: u64, rest: &str) {
        self.last_line = line;
        let is_in_main_line = self.open_variations == 0;
        match token {
            Token::Tag(name, value) => return self.add_tag(name, value, line),
            Token::Closing(words) => {
                self.has_closing_words |= is_in_main_line;
                return self.add(Token::Comment(words), line, rest);
            }
            // Only the tag tells a double forfeit from castling.
            Token::Word(word)
                if word == "0-0" && rest.is_empty() && self.tagged_result() == Some("0-0") =>
            {
                return self.add(Token::Result("0-0"), line, rest);
            }
            Token::Word(_) if self.has_closing_words && is_in_main_line => {
                self.fail(line, "moves follow the words that end the game");
            }
            Token::Word(_) => self.main_line_moves += usize::from(is_in_main_line),
            Token::OpenVariation => self.open_variations += 1,
            Token::CloseVariation => self.open_variations = self.open_variations.saturating_sub(1),
            Token::Number(number) if self.main_line_moves == 0 => {
                self.first_number.get_or_insert(number);
            }
            Token::Result(result) if is_in_main_line => self.result_after_moves = Some(result),
            _ => {}
        }
        if !matches!(token, Token::Comment(_) | Token::UnclosedComment(_) | Token::SpareBrace) {
            self.movetext_line.get_or_insert(line);
        }
        if self.fault.is_none() {
            self.tokens.push((line, token));
        }
    }

    fn add_tag(&mut self, name: String, value: String, line: u64) {
        if self.tags.len() == MAX_TAGS {
            self.fail(line, format!("it has more than the limit of {MAX_TAGS} tags"));
        }
        if self.fault.is_none() {
            self.tags.push((name, value));
        }
    }

    /// Only the first fault is reported.
    pub fn fail(&mut self, line: u64, cause: impl Into<String>) {
        if self.is_blank() {
            self.movetext_line = Some(line);
        }
        self.fault.get_or_insert_with(|| Problem::new(line, cause));
    }

    /// The game. If it `should_have_result` after its moves and has none, it was cut short.
    pub fn finish(
        self,
        should_have_result: bool,
        language: Option<Language>,
    ) -> Result<Record, BadGame> {
        match self.read_moves(should_have_result, language) {
            Ok(record) => Ok(Record { tags: self.tags, ..record }),
            Err(Problem { line, cause }) => {
                Err(BadGame { tags: self.tags, line, cause, text: String::new() })
            }
        }
    }

    /// The game without its tags.
    fn read_moves(
        &self,
        should_have_result: bool,
        language: Option<Language>,
    ) -> Result<Record, Problem> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let first_line = self.movetext_line.unwrap_or(self.last_line);
        let (start, is_chess960) =
            tags::read_start(&self.tags).map_err(|cause| Problem::new(first_line, cause))?;
        let lacks_end = should_have_result
            && !self.has_result()
            && !self.has_closing_words
            && !matches!(self.tokens.last(), Some((_, Token::Result(_))));
        let movetext = Movetext { start, tokens: &self.tokens, lacks_end };
        let reading = language_choice::read(movetext, language)?;

        let mut problems = reading.warnings;
        if let Some(number @ 2..) = self.first_number.filter(|_| start == Position::start()) {
            let cause = format!("it starts at move {number} with no FEN, so moves may be missing");
            problems.push(Problem::new(first_line, cause));
        }
        let mut record = Record {
            is_chess960,
            main_line: reading.main_line,
            result_after_moves: self.result_after_moves,
            ..Record::new(start, &[])
        };
        let (last_move, end) = last_move_and_end(&record);
        record.is_cut_short = lacks_end && results::on_the_board(&end).is_none();
        let ending_fault = if record.is_cut_short {
            Some(format!("it stops after {last_move} with no result, so it may be cut short"))
        } else {
            self.result_fault(&last_move, &end)
        };

        record.warnings = problems.iter().take(MAX_WARNINGS).map(Problem::to_string).collect();
        if problems.len() > MAX_WARNINGS {
            record.warnings.push(format!("it has {} more faults", problems.len() - MAX_WARNINGS));
        }
        let ending_warning = ending_fault.map(|cause| Problem::new(self.last_line, cause));
        record.warnings.extend(ending_warning.as_ref().map(Problem::to_string));
        Ok(record)
    }

    /// How the board, the tag and the result after the moves disagree, if they do.
    fn result_fault(&self, last_move: &str, end: &Position) -> Option<String> {
        let after_moves = self.result_after_moves.filter(|&result| result != "*");
        let result = self.tagged_result().or(after_moves)?;
        match (results::on_the_board(end), after_moves) {
            (Some((by_rule, ending)), _) if by_rule != result => {
                Some(format!("the result is {result}, but it is {ending} after {last_move}"))
            }
            (_, Some(other)) if other != result => {
                Some(format!("the Result tag says {result}, but {other} follows the moves"))
            }
            _ => None,
        }
    }
}

/// The last move with its number, such as `12... Nf6`, and the position after it.
fn last_move_and_end(record: &Record) -> (String, Position) {
    let mut position = record.start;
    let mut last = None;
    for mv in record.moves() {
        last = Some((position, mv));
        position = after(&position, mv);
    }
    let name = last.map(|(before, mv)| format!("{} {}", move_number(&before), san(&before, mv)));
    (name.unwrap_or_else(|| "its tags".into()), position)
}
