//! Tokens into a tree of legal moves.

use lucena_chess::{Move, MoveError, Position};

use crate::{
    DEEPEST_VARIATION, LONGEST_LINE_PLIES, Language, Line, Ply,
    notation::{after, move_number},
    tokens::Token,
};

struct OpenLine {
    line: Line,
    position: Position,
    /// The position before the last move, where a variation would start.
    previous: Option<Position>,
}

pub struct Movetext {
    language: Language,
    current: OpenLine,
    /// The lines that `current` is a variation of, from the main line down.
    outer: Vec<OpenLine>,
    /// Glyphs written before the move that they belong to.
    early_glyphs: Vec<u8>,
    /// Whether a comment since the last move has an opening brace in it.
    has_stray_brace: bool,
}

impl Movetext {
    pub fn new(start: Position, language: Language) -> Self {
        Self {
            language,
            current: OpenLine::new(start),
            outer: Vec::new(),
            early_glyphs: Vec::new(),
            has_stray_brace: false,
        }
    }

    pub fn add(&mut self, token: &Token) -> Result<(), String> {
        let line = &mut self.current.line;
        self.has_stray_brace |= matches!(token, Token::Comment(text) if text.contains('{'));
        match token {
            // The moves that follow a swallowed few are often legal, but of another game.
            Token::Number(number)
                if self.has_stray_brace && *number > self.current.position.fullmove_number() =>
            {
                return Err(format!("a comment before move {number} is not closed with }}"));
            }
            Token::Word(word) => self.play(word)?,
            Token::Glyph(glyph) => match line.plies.last_mut() {
                Some(ply) => ply.glyphs.push(*glyph),
                None => self.early_glyphs.push(*glyph),
            },
            Token::Comment(text) if !text.is_empty() => match line.plies.last_mut() {
                Some(ply) => {
                    ply.variations.last_mut().map_or(&mut ply.comments, |it| &mut it.afterword)
                }
                None => &mut line.foreword,
            }
            .push(text.clone()),
            Token::Open => self.open()?,
            Token::Close => self.close()?,
            Token::Fault(cause) => return Err(cause.clone()),
            _ => {}
        }
        Ok(())
    }

    /// Keeps an illegal move as a comment, if it follows a legal one in the main line.
    pub fn leave_out(&mut self, token: &Token) -> bool {
        let Token::Word(word) = token else { return false };
        let is_so = self.outer.is_empty() && self.parse(word) == Err(MoveError::Illegal);
        let remark = format!("Illegal: {} {word}", move_number(&self.current.position));
        is_so && self.current.line.plies.last_mut().map(|ply| ply.comments.push(remark)).is_some()
    }

    fn parse(&self, word: &str) -> Result<Move, MoveError> {
        let (position, word) = (&self.current.position, self.language.translate(word));
        let word = word.ok_or(MoveError::Unreadable)?;
        position.parse_san(&word).or_else(|_| position.parse_san(word.trim_end_matches('.')))
    }

    pub fn finish(self) -> Result<Line, String> {
        if self.outer.is_empty() {
            Ok(self.current.line)
        } else {
            Err("a variation is not closed with )".into())
        }
    }

    fn play(&mut self, word: &str) -> Result<(), String> {
        let position = self.current.position;
        let refuse = |cause: &dyn std::fmt::Display| {
            let (number, word) = (move_number(&position), word.escape_debug());
            let place = if self.outer.is_empty() { "" } else { " in a variation" };
            format!("{number} {word}{place}: {cause}")
        };
        let mv = match word {
            "--" | "Z0" | "0000" | "@@@@" | "<>" if position.in_check() => {
                return Err(refuse(&"no side can pass in check"));
            }
            "--" | "Z0" | "0000" | "@@@@" | "<>" => None,
            _ => Some(self.parse(word).map_err(|it| refuse(&it))?),
        };
        if self.current.line.plies.len() == LONGEST_LINE_PLIES {
            return Err(format!("it is longer than the limit of {LONGEST_LINE_PLIES} half-moves"));
        }
        self.has_stray_brace = false;
        let glyphs = std::mem::take(&mut self.early_glyphs);
        self.current.line.plies.push(Ply { mv, glyphs, ..Ply::default() });
        (self.current.previous, self.current.position) = (Some(position), after(&position, mv));
        Ok(())
    }

    fn open(&mut self) -> Result<(), String> {
        if self.outer.len() == DEEPEST_VARIATION {
            return Err(format!("variations are nested beyond the limit of {DEEPEST_VARIATION}"));
        }
        let start = self.current.previous.ok_or("a variation comes before any move")?;
        self.outer.push(std::mem::replace(&mut self.current, OpenLine::new(start)));
        Ok(())
    }

    fn close(&mut self) -> Result<(), String> {
        let outer = self.outer.pop().ok_or("a ) closes no variation")?;
        let variation = std::mem::replace(&mut self.current, outer).line;
        let ply = self.current.line.plies.last_mut().expect("a variation opens only after a move");
        if variation.plies.is_empty() {
            ply.comments.extend(variation.foreword);
        } else {
            ply.variations.push(variation);
        }
        Ok(())
    }
}

impl OpenLine {
    fn new(position: Position) -> Self {
        Self { line: Line::default(), position, previous: None }
    }
}
