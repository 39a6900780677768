//! Comments in braces, and finding where one ends when its closing brace is missing.

use std::io;

use crate::{
    scanner::{Place, Scanner},
    starts::{first_tokens, is_move},
    tags::read_tag,
    tokens::Token,
};

/// Reads the comment whose opening brace the scanner has just passed.
pub fn read(scanner: &mut Scanner) -> io::Result<Token> {
    let start = scanner.place();
    // Moves that were swallowed can only be after the last opening brace.
    let mut last_opening = start;
    let mut nested_comments = 0;
    loop {
        let rest = scanner.rest();
        let Some(brace) = rest.find(['{', '}']) else {
            scanner.advance(rest.len());
            if !scanner.next_line()? || is_at_two_tags(scanner) {
                go_back_to_moves(scanner, last_opening);
                return Ok(Token::UnclosedComment(text_since(scanner, start)));
            }
            continue;
        };
        let is_opening = rest[brace..].starts_with('{');
        let is_nested = is_opening && closes_twice(&rest[brace + 1..]);
        scanner.advance(brace);
        if is_nested {
            nested_comments += 1;
        } else if is_opening {
            if go_back_to_moves(scanner, last_opening) {
                return Ok(Token::UnclosedComment(text_since(scanner, start)));
            }
            last_opening = scanner.place();
        } else if nested_comments > 0 {
            nested_comments -= 1;
        } else {
            let comment = Token::Comment(text_since(scanner, start));
            scanner.advance(1);
            return Ok(comment);
        }
        scanner.advance(1);
    }
}

/// Whether the next two braces both close, as they do after the inner brace of `{a {b} c}`.
fn closes_twice(text: &str) -> bool {
    text.matches(['{', '}']).take(2).eq(["}", "}"])
}

/// Two tags in a row are the next game, which a missing brace must not swallow.
fn is_at_two_tags(scanner: &mut Scanner) -> bool {
    let is_tag =
        |line: &str| read_tag(line.trim()).is_some_and(|tag| tag.length == line.trim().len());
    is_tag(scanner.line()) && scanner.peek_line().is_some_and(is_tag)
}

/// If the text since `start` ends in a run of moves, goes back to the first of them and says so.
fn go_back_to_moves(scanner: &mut Scanner, start: Place) -> bool {
    if scanner.is_section_too_long() {
        return false;
    }
    let mut prose = scanner.text_since(start).trim_end();
    let mut has_moves = false;
    while let Some(word) = prose.split_whitespace().next_back() {
        let tokens = first_tokens(word.trim_matches(['(', ')']), usize::MAX);
        let is_movetext = |token: &Token| match token {
            Token::Number(_) => word.contains('.'),
            Token::Word(_) => is_move(token),
            _ => true,
        };
        let before = prose[..prose.len() - word.len()].trim_end();
        // What a cut leaves of `[%clk 0:10:00]` may look like a result.
        let is_argument =
            before.split_whitespace().next_back().is_some_and(|name| name.starts_with("[%"));
        if is_argument || !tokens.iter().all(is_movetext) {
            break;
        }
        has_moves |= tokens.iter().any(|token| matches!(token, Token::Word(_) | Token::Result(_)));
        prose = before;
    }
    if has_moves {
        scanner.go_back_after(start, prose.len());
    }
    has_moves
}

/// With one space between words. A game that is too long is refused, so its text is not needed.
fn text_since(scanner: &Scanner, start: Place) -> String {
    if scanner.is_section_too_long() {
        return String::new();
    }
    scanner.text_since(start).split_whitespace().collect::<Vec<_>>().join(" ")
}
