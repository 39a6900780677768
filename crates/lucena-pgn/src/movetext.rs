//! A game's tokens into a tree of legal moves.

use lucena_chess::{Move, MoveError, Position};

use crate::{
    Language, Line, MAX_LINE_PLIES, MAX_VARIATION_DEPTH, Ply,
    draft::Problem,
    notation::{after, move_number},
    tokens::Token,
};

const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "<>"];

/// All of a game but its tags.
#[derive(Clone, Copy)]
pub struct Movetext<'a> {
    pub start: Position,
    /// Each with its line of the file.
    pub tokens: &'a [(u64, Token)],
    /// Whether the text may have been cut short, even inside a move or a variation.
    pub lacks_end: bool,
}

/// What a movetext means in one language.
#[derive(Default)]
pub struct Reading {
    pub main_line: Line,
    pub warnings: Vec<Problem>,
    pub omissions: Omissions,
}

/// The moves that could not be played. Less is better, and the main line counts first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Omissions {
    last_move: bool,
    variations: usize,
}

pub struct Failure {
    pub tokens_read: usize,
    pub problem: Problem,
}

impl Movetext<'_> {
    pub fn read(&self, language: Language) -> Result<Reading, Failure> {
        let last_word = self.tokens.iter().rposition(|(_, token)| matches!(token, Token::Word(_)));
        let mut builder = TreeBuilder::new(self.start, language, self.lacks_end);
        for (index, (line, token)) in self.tokens.iter().enumerate() {
            builder.line_number = *line;
            builder.is_at_last_word = Some(index) == last_word;
            builder.add(token).map_err(|cause| builder.failure(index, cause))?;
        }
        builder.close_all().map_err(|cause| builder.failure(self.tokens.len(), cause))?;
        Ok(Reading { main_line: builder.current.line, ..builder.reading })
    }
}

/// A line that more moves may be added to.
struct OpenLine {
    line: Line,
    position: Position,
    /// The position before the last move, where a variation would start.
    previous: Option<Position>,
}

impl OpenLine {
    fn new(position: Position) -> Self {
        Self { line: Line::default(), position, previous: None }
    }
}

/// The part of a variation that cannot be played. It is kept as a comment.
#[derive(Default)]
struct Unplayable {
    words: Vec<String>,
    /// How many variations inside it are open.
    depth: usize,
}

struct TreeBuilder {
    language: Language,
    lacks_end: bool,
    line_number: u64,
    is_at_last_word: bool,
    current: OpenLine,
    /// The lines that `current` is a variation of, from the main line down.
    outer: Vec<OpenLine>,
    unplayable: Option<Unplayable>,
    /// Glyphs that were written before the move that they belong to.
    early_glyphs: Vec<u8>,
    /// The move number that was written since the last move.
    number: Option<u32>,
    /// How far the written move numbers are ahead of the position's.
    number_offset: Option<i64>,
    /// A comment that may have swallowed moves. The moves after it are often legal even so, but
    /// they are another game. So from here on the move numbers must be right.
    doubtful_comment: Option<Problem>,
    reading: Reading,
}

impl TreeBuilder {
    fn new(start: Position, language: Language, lacks_end: bool) -> Self {
        Self {
            language,
            lacks_end,
            line_number: 0,
            is_at_last_word: false,
            current: OpenLine::new(start),
            outer: Vec::new(),
            unplayable: None,
            early_glyphs: Vec::new(),
            number: None,
            number_offset: None,
            doubtful_comment: None,
            reading: Reading::default(),
        }
    }

    fn failure(&self, tokens_read: usize, cause: String) -> Failure {
        let problem = match &self.doubtful_comment {
            Some(comment) => Problem::new(comment.line, format!("{}; then {cause}", comment.cause)),
            None => Problem::new(self.line_number, cause),
        };
        Failure { tokens_read, problem }
    }

    fn warn(&mut self, cause: impl Into<String>) {
        self.reading.warnings.push(Problem::new(self.line_number, cause));
    }

    fn add(&mut self, token: &Token) -> Result<(), String> {
        if self.keep_as_text(token) {
            return Ok(());
        }
        match token {
            Token::Number(number) => self.number = Some(*number),
            Token::Word(word) => self.play(word)?,
            Token::Glyph(glyph) => match self.current.line.plies.last_mut() {
                Some(ply) => ply.glyphs.push(*glyph),
                None => self.early_glyphs.push(*glyph),
            },
            Token::Comment(text) => {
                if text.matches('{').count() > text.matches('}').count() {
                    self.doubtful_comment = Some(self.unclosed_comment());
                }
                self.add_comment(text.clone());
            }
            Token::UnclosedComment(text) => {
                self.reading.warnings.push(self.unclosed_comment());
                self.doubtful_comment = Some(self.unclosed_comment());
                self.add_comment(text.clone());
            }
            Token::SpareBrace => self.warn(format!("a }} {} closes no comment", self.place())),
            Token::OpenVariation => self.open_variation()?,
            Token::CloseVariation => self.close_variation(),
            Token::Fault(cause) => return Err(cause.clone()),
            Token::Tag(..) | Token::Closing(_) | Token::Result(_) => {}
        }
        Ok(())
    }

    /// Where the reader is, such as "after 12... Nf6".
    fn place(&self) -> String {
        match (&self.current.previous, self.current.line.plies.last()) {
            (Some(before), Some(ply)) => {
                format!("after {} {}", move_number(before), crate::notation::san(before, ply.mv))
            }
            _ => format!("before move {}", self.current.position.fullmove_number()),
        }
    }

    fn unclosed_comment(&self) -> Problem {
        Problem::new(
            self.line_number,
            format!("the comment {} is not closed with }}", self.place()),
        )
    }

    fn add_comment(&mut self, text: String) {
        let line = &mut self.current.line;
        let comments = match line.plies.last_mut() {
            None => &mut line.foreword,
            Some(ply) => match ply.variations.last_mut() {
                None => &mut ply.comments,
                Some(variation) => &mut variation.afterword,
            },
        };
        comments.extend(Some(text).filter(|text| !text.is_empty()));
    }

    fn parse(&self, word: &str) -> Result<Option<Move>, MoveError> {
        let position = &self.current.position;
        if NULL_MOVES.contains(&word) {
            return if position.in_check() { Err(MoveError::Illegal) } else { Ok(None) };
        }
        let word = self.language.translate(word).ok_or(MoveError::Unreadable)?;
        position
            .parse_san(&word)
            .or_else(|_| position.parse_san(word.trim_end_matches('.')))
            .map(Some)
    }

    fn play(&mut self, word: &str) -> Result<(), String> {
        let number = self.number.take();
        let mv = match self.parse(word) {
            Ok(mv) => mv,
            Err(error) => return self.leave_out(word, error),
        };
        if let Some(number) = number.filter(|_| self.outer.is_empty()) {
            self.check_number(number)?;
        }
        if self.current.line.plies.len() == MAX_LINE_PLIES {
            return Err(format!("it is longer than the limit of {MAX_LINE_PLIES} half-moves"));
        }
        let glyphs = std::mem::take(&mut self.early_glyphs);
        self.current.line.plies.push(Ply { mv, glyphs, ..Ply::default() });
        self.current.previous = Some(self.current.position);
        self.current.position = after(&self.current.position, mv);
        Ok(())
    }

    /// Checks the number that is written before a move of the main line.
    fn check_number(&mut self, number: u32) -> Result<(), String> {
        let offset = i64::from(number) - i64::from(self.current.position.fullmove_number());
        let jump = offset - self.number_offset.replace(offset).unwrap_or(offset);
        if jump == 0 {
            return Ok(());
        }
        let cause = format!("move {number} comes {}", self.place());
        if self.doubtful_comment.is_some() {
            return Err(cause);
        }
        if jump > 0 {
            self.warn(format!("{cause}, so moves may be missing"));
        }
        Ok(())
    }

    /// Keeps a move that cannot be played as a comment, unless the game depends on it.
    fn leave_out(&mut self, word: &str, error: MoveError) -> Result<(), String> {
        let number = move_number(&self.current.position);
        let cause = format!("{number} {}: {error}", word.escape_debug());
        let remark = match error {
            MoveError::Illegal => format!("Illegal: {number} {word}"),
            MoveError::Ambiguous => format!("Ambiguous: {number} {word}"),
            _ => word.to_owned(),
        };
        if !self.outer.is_empty() {
            self.warn(format!("a variation is kept as a comment from {cause}"));
            self.reading.omissions.variations += 1;
            self.unplayable = Some(Unplayable { words: vec![remark], depth: 0 });
            return Ok(());
        }
        // An electronic board records one more move when the kings are set in the centre.
        let is_from_board = error == MoveError::Illegal && self.current.previous.is_some();
        if !(self.is_at_last_word && (is_from_board || self.lacks_end)) {
            return Err(cause);
        }
        self.warn(format!("the last move is left out: {cause}"));
        self.reading.omissions.last_move = true;
        self.add_comment(remark);
        self.current.previous = None;
        Ok(())
    }

    /// Takes a token if it belongs to the part of a variation that cannot be played.
    fn keep_as_text(&mut self, token: &Token) -> bool {
        let Some(unplayable) = &mut self.unplayable else { return false };
        let text = match token {
            Token::CloseVariation if unplayable.depth == 0 => return false,
            Token::Fault(_) | Token::Tag(..) | Token::SpareBrace => return false,
            Token::CloseVariation => {
                unplayable.depth -= 1;
                ")".into()
            }
            Token::OpenVariation => {
                unplayable.depth += 1;
                "(".into()
            }
            Token::Number(number) => format!("{number}."),
            Token::Glyph(glyph) => format!("${glyph}"),
            Token::Result(result) => (*result).into(),
            Token::Word(text)
            | Token::Comment(text)
            | Token::UnclosedComment(text)
            | Token::Closing(text) => text.clone(),
        };
        unplayable.words.push(text);
        true
    }

    fn open_variation(&mut self) -> Result<(), String> {
        if self.outer.len() == MAX_VARIATION_DEPTH {
            return Err(format!("variations are nested beyond the limit of {MAX_VARIATION_DEPTH}"));
        }
        if self.current.previous.is_none() {
            self.warn("a variation that follows no move is kept as a comment");
            self.unplayable = Some(Unplayable::default());
        }
        let start = self.current.previous.unwrap_or(self.current.position);
        self.outer.push(std::mem::replace(&mut self.current, OpenLine::new(start)));
        self.number = None;
        Ok(())
    }

    fn close_variation(&mut self) {
        let Some(outer) = self.outer.pop() else {
            // After a number it is only a way to write one, as in `1) e4`.
            if self.number.is_none() {
                self.warn(format!("a ) {} closes no variation", self.place()));
            }
            return;
        };
        if let Some(unplayable) = self.unplayable.take() {
            self.add_comment(unplayable.words.join(" "));
        }
        self.number = None;
        let variation = std::mem::replace(&mut self.current, outer).line;
        match self.current.line.plies.last_mut() {
            Some(ply) if !variation.plies.is_empty() => ply.variations.push(variation),
            _ => variation.foreword.into_iter().for_each(|comment| self.add_comment(comment)),
        }
    }

    fn close_all(&mut self) -> Result<(), String> {
        if let Some(main_line) = self.outer.first().filter(|_| !self.lacks_end) {
            let number = main_line.previous.unwrap_or(main_line.position).fullmove_number();
            return Err(format!("a variation at move {number} is not closed with )"));
        }
        while !self.outer.is_empty() {
            self.close_variation();
        }
        Ok(())
    }
}
