//! Printing and typing moves with other piece letters than the English ones.

use std::str::FromStr;

use lucena_chess::{Move, Position, Square};

use crate::{
    Language,
    language::UnknownLanguage,
    typed::{TypingError, typed_move},
};

const FIGURINES: [&str; 5] = ["♔", "♕", "♖", "♗", "♘"];

/// What stands for the pieces in a move: a language's letters, or figurines. It is parsed from the
/// name of a [`Language`], or from `figurines`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceLetters(Language);

/// A name that no [`PieceLetters`] has.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{0}, or figurines")]
pub struct UnknownLetters(UnknownLanguage);

impl Default for PieceLetters {
    fn default() -> Self {
        Self(Language::ENGLISH)
    }
}

impl FromStr for PieceLetters {
    type Err = UnknownLetters;

    fn from_str(name: &str) -> Result<Self, UnknownLetters> {
        if name.eq_ignore_ascii_case("figurines") {
            return Ok(Self(Language { names: &["figurines"], letters: FIGURINES }));
        }
        name.parse().map(Self).map_err(UnknownLetters)
    }
}

impl PieceLetters {
    /// English text with each move in it rewritten: `Better was Nf3.` becomes `Better was Sf3.`
    pub fn rewrite(self, text: &str) -> String {
        let is_a_separator = |letter: char| !letter.is_alphanumeric() && !"=/".contains(letter);
        let rewrite = |part: &str| {
            if !is_a_move(part.trim_end_matches(is_a_separator)) {
                return part.to_owned();
            }
            let letter = |letter: char| match "KQRBN".find(letter) {
                Some(piece) => self.0.letters[piece].to_owned(),
                None => letter.to_string(),
            };
            part.chars().map(letter).collect()
        };
        text.split_inclusive(is_a_separator).map(rewrite).collect()
    }

    /// As [`typed_move`], but these letters are tried before the English ones.
    ///
    /// # Errors
    /// If the text is not exactly one legal move.
    pub fn typed_move(self, position: &Position, text: &str) -> Result<Move, TypingError> {
        let text = text.trim();
        let own = self.0.translate(text).filter(|english| english != text);
        let mut letters = text.chars();
        let capital: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let with_capital = || {
            // `cxd4` is the pawn's capture wherever there is one.
            let is_a_pawn = text.starts_with(|letter| ('a'..='h').contains(&letter))
                && position.parse_san(text).is_ok();
            let english =
                self.0.translate(&capital).filter(|english| *english != capital && !is_a_pawn)?;
            position.parse_san(&english).ok()
        };
        let result = match own {
            Some(english) => typed_move(position, &english),
            None => with_capital().map_or_else(|| typed_move(position, text), Ok),
        };
        result.map_err(|error| TypingError(self.rewrite(&error.0)))
    }
}

/// Whether a word is a move in English SAN with no sign after it, such as `Nbxd7` or `e8=Q`.
fn is_a_move(word: &str) -> bool {
    let is_a_piece = |letter: char| "KQRBN".contains(letter);
    let middle = match word.split_once('=') {
        Some((push, piece)) => {
            Some(push).filter(|_| piece.len() == 1 && piece.starts_with(is_a_piece))
        }
        None => word.strip_prefix(is_a_piece),
    };
    middle.is_some_and(|middle| {
        let square = middle.get(middle.len().saturating_sub(2)..).and_then(Square::from_name);
        square.is_some()
            && middle.len() <= 5
            && middle.chars().all(|letter| "abcdefgh12345678x".contains(letter))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_moves_are_rewritten() {
        let text = "Better was 3...Nbxd7+ (4. e8=Q#), as Black's King has K4/Rb1/8 and Bad1uck.";
        let rewrite = |name: &str| name.parse::<PieceLetters>().unwrap().rewrite(text);
        assert_eq!(
            rewrite("de"),
            "Better was 3...Sbxd7+ (4. e8=D#), as Black's King has K4/Rb1/8 and Bad1uck."
        );
        assert!(rewrite("figurines").starts_with("Better was 3...♘bxd7+ (4. e8=♕#)"));
    }

    #[test]
    fn every_printed_move_can_be_typed() {
        let position: Position = "1n2k3/P7/8/8/3p4/2P2N2/1B6/R2QK2R w K".parse().unwrap();
        let figurines = "figurines".parse().unwrap();
        for letters in Language::ALL.iter().copied().map(PieceLetters).chain([figurines]) {
            for &mv in position.legal_moves().iter() {
                let printed = letters.rewrite(&position.san(mv).to_string());
                assert_eq!(letters.typed_move(&position, &printed), Ok(mv), "{printed}");
            }
        }
    }

    #[test]
    fn a_small_letter_is_a_piece_unless_a_pawn_can_make_the_move() {
        let position: Position = "4k3/8/8/8/3p4/2P2N2/8/R3K3 w".parse().unwrap();
        let french: PieceLetters = "french".parse().unwrap();
        let read = |text| position.san(french.typed_move(&position, text).unwrap()).to_string();
        assert_eq!(
            ["cxd4", "Cxd4", "ce5", "rd1", "Nh4"].map(read),
            ["cxd4", "Nxd4", "Ne5", "Kd1", "Nh4"]
        );
    }
}
