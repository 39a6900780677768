//! The names of openings, from lichess-org/chess-openings (CC0).

use std::{collections::HashMap, sync::LazyLock};

use lucena_chess::Position;
use lucena_pgn::{Record, notation::after};

/// A named opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, such as `B90`.
    pub eco: &'static str,
    /// Such as `Sicilian Defense: Najdorf Variation`.
    pub name: &'static str,
}

/// By position, so that any order of moves finds its name.
static NAMES: LazyLock<HashMap<u64, Opening>> = LazyLock::new(|| {
    let named = |row: &'static str| {
        let [eco, name, moves] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        let mut moves = moves.split(' ').filter(|word| !word.ends_with('.'));
        let play = |position: Position, san| Some(position.play(position.parse_san(san).ok()?));
        Some((moves.try_fold(Position::start(), play)?.hash(), Opening { eco, name }))
    };
    let rows = include_str!("../openings.tsv").lines().skip(1);
    rows.map(|row| named(row).expect("every opening is legal")).collect()
});

impl Opening {
    /// That of the last named position in the game's main line.
    pub fn of(record: &Record) -> Option<Self> {
        let positions = record.moves().scan(*record.start(), |position, mv| {
            *position = after(position, mv);
            Some(position.hash())
        });
        positions.filter_map(|hash| NAMES.get(&hash)).last().copied()
    }

    /// The opening that `position` is, if it has a name.
    pub fn at(position: &Position) -> Option<Self> {
        NAMES.get(&position.hash()).copied()
    }

    pub(crate) fn is_a_gambit(self) -> bool {
        self.short_name().to_lowercase().ends_with("gambit")
    }

    /// The last part of the name that is a gambit's, or else the whole name.
    pub(crate) fn short_name(self) -> &'static str {
        let mut parts = self.name.rsplit([':', ',']).map(str::trim);
        let gambit = parts.find(|part| part.to_lowercase().ends_with("gambit"));
        gambit.unwrap_or(self.name)
    }

    /// The name without its variation, such as `Sicilian Defense`.
    pub fn family(self) -> &'static str {
        self.name.split_once(':').map_or(self.name, |(family, _)| family)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Games;

    fn name(pgn: &str) -> Option<&'static str> {
        let record = Games::new(pgn.as_bytes()).unwrap().next().unwrap().unwrap().unwrap();
        Opening::of(&record).map(|opening| opening.name)
    }

    #[test]
    fn an_opening_is_known_in_any_order_and_after_the_book_ends() {
        let najdorf = Some("Sicilian Defense: Najdorf Variation");
        assert_eq!(name("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Rb1 Ra7"), najdorf);
        assert_eq!(name("1. Nf3 c5 2. Nc3 a6 3. d4 cxd4 4. Nxd4 d6 5. e4 Nf6"), najdorf);
        assert_eq!(name("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n1. Ra2"), None);
    }
}
