//! Choosing the language in which a game's moves are legal.

use crate::{
    Language,
    draft::Problem,
    movetext::{Failure, Movetext, Omissions, Reading},
    tokens::Token,
};

const ADVICE: &str = "choose with --language";

/// Reads a game in the language that is named, or else in the one that fits it best.
pub fn read(movetext: Movetext, named: Option<Language>) -> Result<Reading, Problem> {
    let has_piece_letters = movetext.tokens.iter().any(|(_, token)| {
        let is_piece_letter = |letter: char| letter.is_uppercase() && letter != 'O';
        matches!(token, Token::Word(word) if word.contains(is_piece_letter))
    });
    if named.is_some() || !has_piece_letters {
        return movetext
            .read(named.unwrap_or(Language::ENGLISH))
            .map_err(|failure| failure.problem);
    }
    let mut readings = best_readings(movetext)?.into_iter();
    let (language, mut reading) = readings.next().expect("there is at least one reading");
    let rival = readings.next().map(|(rival, _)| rival);
    let is_english = language == Language::ENGLISH;
    let first_line = movetext.tokens.first().map_or(0, |(line, _)| *line);
    let warning = match rival {
        // The standard's own letters have the benefit of the doubt.
        Some(_) if is_english && reading.omissions != Omissions::default() => None,
        Some(rival) if is_english => {
            Some(format!("read in English, but in {rival} the moves are another game; {ADVICE}"))
        }
        Some(rival) => {
            let cause =
                format!("the moves are one game in {language} and another in {rival}; {ADVICE}");
            return Err(Problem::new(first_line, cause));
        }
        None if !is_english && has_letters_of(movetext, Language::ENGLISH) => {
            Some(format!("read in {language}, since the moves are illegal in English; {ADVICE}"))
        }
        None => None,
    };
    reading.warnings.extend(warning.map(|cause| Problem::new(first_line, cause)));
    Ok(reading)
}

/// The different readings that leave out the least, with English first. If there is none, the
/// fault is that of the language which got furthest.
fn best_readings(movetext: Movetext) -> Result<Vec<(Language, Reading)>, Problem> {
    let mut readings: Vec<(Language, Reading)> = Vec::new();
    let mut furthest: Option<Failure> = None;
    for &language in Language::ALL {
        if language != Language::ENGLISH && !has_letters_of(movetext, language) {
            continue;
        }
        match movetext.read(language) {
            Ok(new) if readings.iter().any(|(_, old)| old.main_line == new.main_line) => {}
            Ok(new) => readings.push((language, new)),
            Err(new) if furthest.as_ref().is_some_and(|old| old.tokens_read >= new.tokens_read) => {
            }
            Err(new) => furthest = Some(new),
        }
    }
    let least = readings.iter().map(|(_, reading)| reading.omissions).min();
    readings.retain(|(_, reading)| Some(reading.omissions) == least);
    match furthest {
        Some(failure) if readings.is_empty() => Err(failure.problem),
        _ => Ok(readings),
    }
}

/// Whether every capital letter in the main line is one of this language's pieces.
fn has_letters_of(movetext: Movetext, language: Language) -> bool {
    let mut depth = 0_usize;
    movetext.tokens.iter().all(|(_, token)| {
        match token {
            Token::OpenVariation => depth += 1,
            Token::CloseVariation => depth = depth.saturating_sub(1),
            Token::Word(word) if depth == 0 => return language.translate(word).is_some(),
            _ => {}
        }
        true
    })
}
