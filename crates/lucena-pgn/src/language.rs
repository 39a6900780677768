//! The letters that other languages have for the pieces.

use std::{fmt, str::FromStr};

/// A set of piece letters. It is parsed from a name such as `german`, or a code such as `de`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    /// The first name and the first code are its own. The others have the same letters.
    pub(crate) names: &'static [&'static str],
    /// King, queen, rook, bishop and knight.
    pub(crate) letters: [&'static str; 5],
}

/// A name that no [`Language`] has.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected one of: {}", Language::ALL.iter().map(|language| language.names[0]).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownLanguage;

impl Language {
    /// The language of the PGN standard.
    pub(crate) const ENGLISH: Self =
        Self { names: &["English", "en"], letters: ["K", "Q", "R", "B", "N"] };

    #[rustfmt::skip]
    pub(crate) const ALL: &[Self] = &[
        Self::ENGLISH,
        Self { names: &["German", "de", "Danish", "da", "Norwegian", "no", "Swedish", "sv"], letters: ["K", "D", "T", "L", "S"] },
        Self { names: &["French", "fr"], letters: ["R", "D", "T", "F", "C"] },
        Self { names: &["Spanish", "es", "Italian", "it", "Catalan", "ca"], letters: ["R", "D", "T", "A", "C"] },
        Self { names: &["Portuguese", "pt"], letters: ["R", "D", "T", "B", "C"] },
        Self { names: &["Dutch", "nl"], letters: ["K", "D", "T", "L", "P"] },
        Self { names: &["Polish", "pl"], letters: ["K", "H", "W", "G", "S"] },
        Self { names: &["Czech", "cs", "Slovak", "sk"], letters: ["K", "D", "V", "S", "J"] },
        Self { names: &["Hungarian", "hu"], letters: ["K", "V", "B", "F", "H"] },
        Self { names: &["Finnish", "fi"], letters: ["K", "D", "T", "L", "R"] },
        Self { names: &["Romanian", "ro"], letters: ["R", "D", "T", "N", "C"] },
        Self { names: &["Turkish", "tr"], letters: ["Ş", "V", "K", "F", "A"] },
        Self { names: &["Russian", "ru"], letters: ["Кр", "Ф", "Л", "С", "К"] },
    ];

    /// A move with English letters, unless it has a capital that this language has no piece for.
    pub(crate) fn translate(self, mut word: &str) -> Option<String> {
        let mut english = String::with_capacity(word.len());
        while let Some(letter) = word.chars().next() {
            let piece = self.letters.iter().position(|&own| word.starts_with(own));
            word = &word[piece.map_or(letter.len_utf8(), |piece| self.letters[piece].len())..];
            match (piece, letter) {
                (Some(piece), _) => english.push_str(Self::ENGLISH.letters[piece]),
                // Castling, and the null move Z0.
                (None, 'O' | 'Z') => english.push(letter),
                (None, 'P') if self == Self::ENGLISH => english.push(letter),
                (None, _) if letter.is_uppercase() => return None,
                // Cyrillic letters that look like files and the sign for a capture.
                (None, 'а') => english.push('a'),
                (None, 'с') => english.push('c'),
                (None, 'е') => english.push('e'),
                (None, 'х') => english.push('x'),
                (None, _) => english.push(letter),
            }
        }
        Some(english)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names[0])
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(name: &str) -> Result<Self, UnknownLanguage> {
        let has_name =
            |language: &&Self| language.names.iter().any(|own| own.eq_ignore_ascii_case(name));
        Self::ALL.iter().find(has_name).copied().ok_or(UnknownLanguage)
    }
}
