//! Where one game of a PGN file ends and the next begins. Blank lines play no part, since files
//! have them anywhere or nowhere.

use std::io;

use crate::{
    Language, Section, TextLines,
    draft::Draft,
    scanner::Scanner,
    starts::{self, first_tokens, is_move, starts_game},
    tokens::{Token, Tokens},
};

pub struct Splitter<'a> {
    tokens: Tokens<'a>,
    /// For PGN that came out of JSON, the line of the JSON file. All messages name that line.
    json_line: Option<u64>,
    /// Whether the moves of the game before were followed by a result, as the standard asks.
    previous_had_result: Option<bool>,
    has_reported_guess: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(lines: TextLines<'a>, json_line: Option<u64>) -> Self {
        Self {
            tokens: Tokens::new(Scanner::new(lines)),
            json_line,
            previous_had_result: None,
            has_reported_guess: false,
        }
    }

    pub fn next(&mut self, language: Option<Language>) -> io::Result<Option<Section>> {
        self.tokens.scanner.start_section();
        let mut draft = Draft::default();
        // A game may start with comments. If prose follows them instead, they are prose too.
        while draft.is_blank() {
            let length_before = self.tokens.scanner.section_text().len();
            let is_at_game = self.tokens.skip_to(starts::find)?;
            let text = self.tokens.scanner.section_text();
            if !is_at_game && text.is_empty() && self.tokens.scanner.is_section_too_long() {
                self.tokens.scanner.start_section();
                continue;
            }
            if !is_at_game || text.len() > length_before {
                return Ok((!text.is_empty()).then(|| Section::Prose(text.into())));
            }
            if let Some(token) = self.tokens.next()? {
                self.add(&mut draft, token);
            }
        }
        let is_last_in_file = self.read_rest(&mut draft)?;
        Ok(Some(self.finish(draft, is_last_in_file, language)))
    }

    /// Reads to the end of a game that has begun, and says whether the file ended before it did.
    fn read_rest(&mut self, draft: &mut Draft) -> io::Result<bool> {
        while !draft.has_result() {
            let Some(token) = self.tokens.next()? else { return Ok(true) };
            let is_title = matches!(token, Token::Word(_))
                && draft.is_past_first_move()
                && self.tokens.fresh_line().and_then(starts::after_title).is_some();
            if is_title || draft.is_ended_by(&token, self.tokens.rest()) {
                self.tokens.put_back();
                return Ok(false);
            }
            self.add(draft, token);
        }
        let rest = self.tokens.rest();
        if !starts_game(rest) && first_tokens(rest.trim_start_matches('('), 2).iter().any(is_move) {
            draft.fail(self.line_number(), "moves follow the result");
            self.tokens.scanner.advance(self.tokens.scanner.rest().len());
        }
        while self.tokens.is_at_comment()
            && let Some(comment) = self.tokens.next()?
        {
            self.add(draft, comment);
        }
        Ok(false)
    }

    fn add(&self, draft: &mut Draft, token: Token) {
        if self.tokens.scanner.is_section_too_long() {
            draft.fail(self.line_number(), "it is longer than the limit of 2 MiB");
        }
        draft.add(token, self.line_number(), self.tokens.rest());
    }

    fn finish(
        &mut self,
        draft: Draft,
        is_last_in_file: bool,
        language: Option<Language>,
    ) -> Section {
        // A file that never has results after its moves was typed that way, and is not damaged.
        let should_have_result = match self.previous_had_result.replace(draft.has_result()) {
            Some(true) => draft.has_tags(),
            Some(false) => is_last_in_file && draft.is_tagged_as_finished(),
            None => draft.is_tagged_as_finished(),
        };
        let mut game = draft.finish(should_have_result, language);
        let guess = self.tokens.scanner.guessed_encoding().map(|encoding| {
            format!(
                "the text is not UTF-8, and was guessed to be {encoding}; \
                 if letters look wrong, choose with --encoding"
            )
        });
        match &mut game {
            Ok(record) if !self.has_reported_guess => {
                self.has_reported_guess = guess.is_some();
                record.warnings.extend(guess);
            }
            Ok(_) => {}
            Err(bad) => {
                bad.text = self.tokens.scanner.section_text().into();
                if let Some(guess) = guess.filter(|_| !bad.cause.is_ascii()) {
                    bad.cause = format!("{} ({guess})", bad.cause);
                }
            }
        }
        game.map_or_else(Section::BadGame, Section::Game)
    }

    fn line_number(&self) -> u64 {
        self.json_line.unwrap_or(self.tokens.line_number())
    }
}
