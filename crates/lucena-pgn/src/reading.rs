//! Choosing the language in which a game's moves are legal.

use lucena_chess::Position;

use crate::{Language, Line, movetext::Movetext, tokens::Token};

/// The line of the file, and what is wrong there.
pub type Fault = (u64, String);

pub struct Reading {
    language: Language,
    pub main_line: Line,
    pub warnings: Vec<String>,
}

impl Reading {
    /// Until a language has been chosen, that is the only thing to warn of.
    fn lacks_last_move(&self) -> bool {
        !self.warnings.is_empty()
    }
}

/// Reads a game's tokens, each with its line, in the language that is named or else in any.
pub fn read(
    start: Position,
    tokens: &[(u64, Token)],
    named: Option<Language>,
) -> Result<Reading, Fault> {
    let spells_all = |language: Language| {
        let spells = |(_, token): &(u64, Token)| !matches!(token, Token::Word(word) if language.translate(word).is_none());
        tokens.iter().all(spells)
    };
    let first = named.unwrap_or(Language::ENGLISH);
    let usual = read_in(first, start, tokens);
    let has_letters = |(_, token): &(u64, Token)| matches!(token, Token::Word(word) if word.contains(|it: char| it.is_uppercase() && it != 'O'));
    if named.is_some() || !tokens.iter().any(has_letters) {
        return usual.map_err(|(_, fault)| fault);
    }
    let others = Language::ALL[1..].iter().copied().filter(|&it| spells_all(it));
    let attempts = std::iter::once(usual).chain(others.map(|it| read_in(it, start, tokens)));
    let (mut readings, mut furthest) = (Vec::<Reading>::new(), None::<(usize, Fault)>);
    for attempt in attempts {
        match attempt {
            Ok(new) if readings.iter().any(|old| old.main_line == new.main_line) => {}
            Ok(new) => readings.push(new),
            Err(new) if furthest.as_ref().is_none_or(|old| new.0 > old.0) => furthest = Some(new),
            Err(_) => {}
        }
    }
    if readings.iter().any(|it| !it.lacks_last_move()) {
        readings.retain(|it| !it.lacks_last_move());
    }
    let mut readings = readings.into_iter();
    let Some(mut reading) = readings.next() else {
        return Err(furthest.map(|(_, fault)| fault).unwrap_or_default());
    };
    let (language, advice) = (reading.language, "choose with --language");
    match readings.next().filter(|_| !(language == first && reading.lacks_last_move())) {
        // The standard's own letters have the benefit of the doubt.
        Some(other) if language == first => reading.warnings.push(format!(
            "read in English, but in {} the moves are another game; {advice}",
            other.language
        )),
        Some(other) => {
            let cause = format!(
                "the moves are one game in {language} and another in {}; {advice}",
                other.language
            );
            return Err((tokens.first().map_or(0, |it| it.0), cause));
        }
        None if language != first && spells_all(first) => reading
            .warnings
            .push(format!("read in {language}, since the moves are illegal in English; {advice}")),
        None => {}
    }
    Ok(reading)
}

/// A fault comes with the number of tokens that were read before it.
fn read_in(
    language: Language,
    start: Position,
    tokens: &[(u64, Token)],
) -> Result<Reading, (usize, Fault)> {
    // An unclosed comment may hide further moves.
    let last_move =
        tokens.iter().rposition(|(_, token)| matches!(token, Token::Word(_) | Token::Fault(_)));
    let (mut moves, mut warnings) = (Movetext::new(start, language), Vec::new());
    for (place, (line, token)) in tokens.iter().enumerate() {
        let Err(cause) = moves.add(token) else { continue };
        // An electronic board records one more move when the kings are set in the centre.
        if Some(place) == last_move && moves.leave_out(token) {
            warnings.push(format!("line {line}: the last move is left out: {cause}"));
            for (_, token) in tokens[place..].iter().filter(|it| matches!(it.1, Token::Comment(_)))
            {
                moves.add(token).map_err(|cause| (place, (*line, cause)))?;
            }
            break;
        }
        return Err((place, (*line, cause)));
    }
    let end = |cause| (tokens.len(), (tokens.last().map_or(0, |it| it.0), cause));
    let main_line = moves.finish().map_err(end)?;
    Ok(Reading { language, main_line, warnings })
}
