//! What makes two names the same person.

use lucena_chess::Color;
use lucena_pgn::Record;
use lucena_review::Review;
use unicode_normalization::UnicodeNormalization;

/// A person, under one name or several. Letter case, accents, spaces and the order of the words
/// make no difference: `García, José` is `jose garcia`.
#[derive(Clone, Debug)]
pub struct Player {
    names: Vec<Name>,
}

impl Player {
    /// The person with these names, or `None` if there are none.
    pub fn new(names: impl IntoIterator<Item: AsRef<str>>) -> Option<Self> {
        let names: Vec<_> = names.into_iter().map(|name| Name::new(name.as_ref())).collect();
        (!names.is_empty()).then_some(Self { names })
    }

    /// The side that they have in a game. If both sides' names fit, an exact spelling decides, and
    /// then the order in which the names were given.
    pub fn side_in(&self, record: &Record) -> Option<Color> {
        let fit = |side: Color| {
            let theirs = Name::new(name_of(record, side)?);
            let place = self.names.iter().position(|own| own.matches(&theirs))?;
            let is_exact = self.names.iter().any(|own| own.text == theirs.text);
            Some((!is_exact, place, side.index()))
        };
        Color::ALL.into_iter().filter_map(fit).min().map(|(.., side)| Color::ALL[side])
    }

    /// Drops the remarks on their opponent's moves, and returns whether they are in the game. The
    /// names `white` and `black` stand for those sides, unless a player is called so.
    pub fn keep_own_remarks(&self, review: &mut Review) -> bool {
        let is_named = |side: &Color| {
            self.names.iter().any(|name| name.text.eq_ignore_ascii_case(&side.to_string()))
        };
        let side = self.side_in(&review.record).or_else(|| Color::ALL.into_iter().find(is_named));
        side.inspect(|&side| review.keep_remarks_of(side)).is_some()
    }

    pub(crate) fn names(&self) -> &[Name] {
        &self.names
    }
}

/// The names as they were given, with a slash between them.
impl std::fmt::Display for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let names: Vec<_> = self.names.iter().map(|name| name.text.as_str()).collect();
        f.pad(&names.join(" / "))
    }
}

/// The name of one side, if the game gives it.
pub fn name_of(record: &Record, side: Color) -> Option<&str> {
    record.tag(&side.to_string()).map(str::trim).filter(|name| !matches!(*name, "" | "?"))
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    /// Two names are the same if they share one of these. The first is [`Self::id`].
    forms: Vec<String>,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let lower: String = text.nfkc().collect::<String>().to_lowercase();
        // Where these letters cannot be typed, Müller becomes Mueller as often as Muller.
        let digraphs =
            [('ä', "ae"), ('ö', "oe"), ('ø', "oe"), ('ü', "ue"), ('å', "aa"), ('đ', "dj")];
        let spelt_out =
            digraphs.iter().fold(lower.clone(), |name, (from, to)| name.replace(*from, to));
        let mut forms = Vec::new();
        for spelling in [lower, spelt_out] {
            let plain = without_accents(&spelling);
            let is_separator = |letter: char| letter.is_whitespace() || ",.-‐–".contains(letter);
            let mut words: Vec<_> =
                plain.split(is_separator).filter(|word| !word.is_empty()).collect();
            let in_order = words.concat();
            let last_name_last =
                plain.split(',').rev().flat_map(|part| part.split(is_separator)).collect();
            words.sort_unstable();
            forms.extend([words.join(" "), in_order, last_name_last]);
        }
        Self { text: text.trim().into(), forms }
    }

    /// The words of the name, in lower case, without accents, and sorted.
    pub fn id(&self) -> &str {
        &self.forms[0]
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.forms.iter().any(|form| other.forms.contains(form))
    }

    /// From 0 to 1. A name is close to any longer one that has all its words.
    pub fn similarity(&self, other: &Self) -> f64 {
        let includes = |long: &Self, short: &Self| {
            let has = |word: &str| {
                long.id()
                    .split(' ')
                    .any(|own| own == word || word.len() == 1 && own.starts_with(word))
            };
            short.id().len() > 2 && short.id().split(' ').all(has)
        };
        let floor = if includes(self, other) || includes(other, self) { 0.9 } else { 0.0 };
        let pairs = self.forms.iter().zip(&other.forms).take(3);
        pairs.map(|(a, b)| strsim::normalized_damerau_levenshtein(a, b)).fold(floor, f64::max)
    }
}

/// Capitals lose their accents too, but one such as Ø stays as it is.
pub fn without_accents(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.nfd() {
        match letter {
            '\u{300}'..='\u{36f}' | '\'' | '’' | '`' | '´' => {}
            // Unicode does not take these apart.
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            _ if letter.is_control() => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_match_and_other_names_do_not() {
        let matches = |(a, b): &(&str, &str)| Name::new(a).matches(&Name::new(b));
        for pair in [
            ("José García", "GARCIA,Jose"),
            ("José García", "Jose\u{301}\u{a0} Garci\u{301}a "),
            ("Paweł Teclaf", "Teclaf, Pawel"),
            ("Vachier-Lagrave, Maxime", "Maxime Vachier Lagrave"),
            ("Van Wely, Loek", "Loek VanWely"),
            ("Hübner, Robert", "Robert Huebner"),
            ("Hübner, Robert", "Robert Hubner"),
            ("O’Kelly", "O'Kelly"),
            ("Иванчук, Василий", "василий иванчук"),
        ] {
            assert!(matches(&pair), "{pair:?}");
        }
        for pair in
            [("Ann", "Anna"), ("ann_1", "ann1"), ("Polgar, J", "Polgar, S"), ("李伟", "李薇")]
        {
            assert!(!matches(&pair), "{pair:?}");
        }
    }

    #[test]
    fn an_exact_spelling_decides_between_two_sides_that_fit() {
        let mut record = Record::new(lucena_chess::Position::start(), &[]);
        record.set_tag("White", "Yue Wang");
        record.set_tag("Black", "Wang Yue");
        let side = |name| Player::new([name]).unwrap().side_in(&record);
        assert_eq!(
            ["Yue Wang", "Wang Yue", "Wang"].map(side),
            [Some(Color::White), Some(Color::Black), None]
        );
    }
}
