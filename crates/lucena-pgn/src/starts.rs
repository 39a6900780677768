//! Telling a game from the titles, notes and signatures that files have around them.

use std::collections::VecDeque;

use lucena_chess::{MoveError, Position};

use crate::{
    Language, tags,
    tokens::{Token, read_tag, read_word, result},
};

/// A title is no longer than this.
const LONGEST_TITLE: usize = 200;

/// Where in a line a game starts, if one does.
pub fn find(line: &str) -> Option<usize> {
    after_title(line).or_else(|| starts_game(line).then_some(0))
}

/// The place of the first move in a line such as `Game 2: 1. d4 d5`.
pub fn after_title(line: &str) -> Option<usize> {
    let head = &line[..line.floor_char_boundary(LONGEST_TITLE)];
    let ends_title = |&at: &usize| {
        let (title, moves) = (line[..at].trim_end(), &line[at + 1..]);
        // Prose may name an opening by its moves, so without a colon there must be nothing else.
        let is_plain = || {
            let tokens = first_tokens(moves.split(['{', '(']).next().unwrap_or(moves), 40);
            tokens.contains(&Token::Number(2))
                && tokens.iter().all(|it| !matches!(it, Token::Word(_)) || is_move(it))
                && !first_tokens(title, LONGEST_TITLE).iter().any(is_move)
        };
        !title.contains(['{', '[', ';'])
            && opens_with_move(moves)
            && !opens_with_move(title)
            && (title.ends_with(':') || is_plain())
    };
    head.match_indices(" 1.").map(|it| it.0).find(ends_title).map(|at| at + 1)
}

/// Whether a tag, as it was written, cannot be a note in brackets.
pub fn is_plainly_tag(token: &Token, text: &str) -> bool {
    text.contains(['"', '“', '„'])
        || matches!(token, Token::Tag(name, _) if tags::well_known(name).is_some())
}

pub fn starts_game(text: &str) -> bool {
    let is_tag = |(tag, length): (Token, usize)| is_plainly_tag(&tag, &text[..length]);
    // A game in a notation that cannot be read must be reported, not taken for prose.
    let ends_in_result = || text.split_whitespace().next_back().and_then(result).is_some();
    text.starts_with('{')
        || read_tag(text).is_some_and(is_tag)
        || opens_with_move(text)
        || ends_in_result() && first_tokens(text, 20).iter().filter(|it| is_move(it)).count() >= 2
}

fn opens_with_move(text: &str) -> bool {
    let is_first_move = |word| readings(word).any(|it| it.is_ok());
    match &first_tokens(text, 3)[..] {
        [Token::Number(1)] => text.trim_end().ends_with('.'),
        [Token::Number(1), Token::Word(word), ..] if word.starts_with('{') => true,
        [Token::Number(_), next, ..] => is_move(next),
        [Token::Word(first), second @ Token::Word(_), ..] => {
            is_first_move(first) && is_move(second)
        }
        [Token::Word(first), ..] => is_first_move(first),
        _ => false,
    }
}

/// At least `count`, if there are that many.
pub fn first_tokens(mut text: &str, count: usize) -> Vec<Token> {
    let mut tokens = VecDeque::new();
    while tokens.len() < count && !text.is_empty() {
        text = text[read_word(text, &mut tokens)..].trim_start();
    }
    tokens.into()
}

/// Whether a token is written like a move in some language, legal or not.
pub fn is_move(token: &Token) -> bool {
    matches!(token, Token::Word(word) if readings(word).any(|it| it != Err(MoveError::Unreadable)))
}

fn readings(word: &str) -> impl Iterator<Item = Result<lucena_chess::Move, MoveError>> {
    let languages = if word.contains(|it: char| it.is_ascii_digit() || it == '-') {
        Language::ALL
    } else {
        &[]
    };
    languages.iter().filter_map(|it| it.translate(word)).map(|it| Position::start().parse_san(&it))
}
