//! What makes two games the same game.

use std::fmt;

use lucena_chess::{Color, Move, Position};
use lucena_pgn::Record;
use lucena_review::digest;

use crate::player::{Name, name_of};

/// The identity of a game: its moves, and who played it, where and when.
///
/// Comments, variations, ratings and all that a review adds are no part of it. It displays as 16
/// hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(u64);

impl GameId {
    /// The identity of this game.
    pub fn of(record: &Record) -> Self {
        Self(digest([occasion_key(record), moves_key(record)]))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The same for games with the same start and moves, which therefore need the same searches.
pub fn moves_key(record: &Record) -> u64 {
    let start = record.start();
    let moves = record.moves().map(|mv| mv.map_or(0, Move::to_bits).into());
    digest([start.hash(), start.halfmove_clock().into()].into_iter().chain(moves))
}

/// The same for games with the same players, place and time.
pub fn occasion_key(record: &Record) -> u64 {
    let name = |side| name_of(record, side).map(|name| Name::new(name).id().to_owned());
    let mut parts = Color::ALL.map(name).to_vec();
    parts.push(record.date().map(|date| date.to_string()));
    parts.push(record.start_time().map(|time| time.as_secs().to_string()));
    parts.push(record.tag("Round").map(plain));
    match address(record.tags()) {
        // A site words the other tags differently in each of its export formats.
        Some(address) => parts.push(Some(plain(address))),
        None => parts
            .extend(["Event", "Site", "Board", "EndTime"].map(|tag| record.tag(tag).map(plain))),
    }
    let text: Vec<_> = parts.into_iter().map(Option::unwrap_or_default).collect();
    digest(text.join("\n").bytes().map(u64::from))
}

/// Where the game is on the web.
pub fn address(tags: &[(String, String)]) -> Option<&str> {
    let value = |wanted: &str| tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    let mut values = ["Link", "Site"].into_iter().filter_map(value).map(|(_, value)| value.trim());
    values.find(|value| value.starts_with("https://") || value.starts_with("http://"))
}

/// A link to `position`, which comes after `ply` half-moves of the game at `address`, with `side`
/// at the bottom. On an unknown site it is the game's own.
///
/// There is none if the address has a sign that a terminal or a spreadsheet could act on.
pub fn link_to_position(
    address: &str,
    position: &Position,
    ply: usize,
    side: Color,
) -> Option<String> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ":/.-_?=&#%".contains(letter);
    address.chars().all(is_plain).then_some(())?;
    let page = address.split(['?', '#']).next()?;
    let parts: Vec<_> = page.split('/').skip(2).collect();
    Some(match parts[..] {
        ["lichess.org", id] | ["lichess.org", id, "white" | "black"] if id.len() >= 8 => {
            // Lichess counts from the usual start, even in a game from a position.
            let ply =
                2 * position.fullmove_number().saturating_sub(1) as usize + position.turn().index();
            let view = if side == Color::Black { "/black" } else { "" };
            format!("https://lichess.org/{}{view}#{ply}", &id[..8])
        }
        ["www.chess.com", "game", ..] if ply > 0 => format!("{page}?move={}", ply - 1),
        _ => address.into(),
    })
}

/// A tag that is missing, `?` or `-` becomes the same empty text.
fn plain(value: &str) -> String {
    let words =
        value.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// How much one copy of a game tells. Of two copies, the one that tells more is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Completeness {
    has_result: bool,
    clocks: usize,
}

impl Completeness {
    pub fn of(record: &Record) -> Self {
        Self {
            has_result: record.result() != "*",
            clocks: record.clocks().iter().flatten().count(),
        }
    }
}
