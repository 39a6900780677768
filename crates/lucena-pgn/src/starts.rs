//! Telling a game from the titles, notes and signatures that files have around them.

use std::collections::VecDeque;

use lucena_chess::{MoveError, Position};

use crate::{
    Language, results,
    tags::read_tag,
    tokens::{Token, read_word},
};

const MAX_TITLE_BYTES: usize = 200;

/// Where in a line a game starts, if one does.
pub fn find(line: &str) -> Option<usize> {
    after_title(line).or_else(|| starts_game(line).then_some(0))
}

/// The place of the first move in a line such as `Game 2: 1. d4 d5`.
pub fn after_title(line: &str) -> Option<usize> {
    let head = &line[..line.floor_char_boundary(MAX_TITLE_BYTES)];
    let ends_title = |&at: &usize| {
        let title = line[..at].trim_end();
        let moves = &line[at + 1..];
        // Prose may name an opening by its moves, so without a colon there must be nothing else.
        let is_only_moves = || {
            let tokens = first_tokens(moves.split(['{', '(']).next().unwrap_or(moves), 40);
            tokens.contains(&Token::Number(2))
                && tokens.iter().all(|token| !matches!(token, Token::Word(_)) || is_move(token))
                && !first_tokens(title, MAX_TITLE_BYTES).iter().any(is_move)
        };
        !title.contains(['{', '[', ';'])
            && opens_with_move(moves)
            && !opens_with_move(title)
            && (title.ends_with(':') || is_only_moves())
    };
    head.match_indices(" 1.").map(|(at, _)| at).find(ends_title).map(|at| at + 1)
}

/// Whether `text` starts with a comment, a tag or a first move.
pub fn starts_game(text: &str) -> bool {
    // A game in a notation that cannot be read must be reported, not taken for prose.
    let ends_in_result = || text.split_whitespace().next_back().and_then(results::read).is_some();
    text.starts_with('{')
        || read_tag(text).is_some_and(|tag| tag.is_certain)
        || opens_with_move(text)
        || ends_in_result()
            && first_tokens(text, 20).iter().filter(|token| is_move(token)).count() >= 2
}

fn opens_with_move(text: &str) -> bool {
    let is_first_move = |word| readings(word).any(|reading| reading.is_ok());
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

/// The first `count` tokens or a few more, without regard to comments and variations.
pub fn first_tokens(mut text: &str, count: usize) -> Vec<Token> {
    let mut tokens = VecDeque::new();
    while tokens.len() < count && !text.is_empty() {
        text = text[read_word(text, &mut tokens)..].trim_start();
    }
    tokens.into()
}

/// Whether a token is written like a move in some language, legal or not.
pub fn is_move(token: &Token) -> bool {
    matches!(token, Token::Word(word) if readings(word).any(|reading| reading != Err(MoveError::Unreadable)))
}

/// What a word would be as the first move of a game, in each language.
fn readings(word: &str) -> impl Iterator<Item = Result<lucena_chess::Move, MoveError>> {
    let languages = if word.contains(|letter: char| letter.is_ascii_digit() || letter == '-') {
        Language::ALL
    } else {
        &[]
    };
    let spellings = languages.iter().filter_map(|language| language.translate(word));
    spellings.map(|english| Position::start().parse_san(&english))
}
