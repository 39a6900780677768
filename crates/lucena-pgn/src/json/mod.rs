//! Games in the JSON that sites export. Each is turned into PGN, and then read like any other.
//!
//! Lichess writes one game on each line (NDJSON). Chess.com writes a month as `{"games": [...]}`.
//! A plain list of either site's games is read too.

mod lichess;
mod objects;

use std::io::{self, Read};

use serde::Deserialize;

use self::{
    lichess::LichessGame,
    objects::{Object, Objects},
};
use crate::{
    BadGame, Language, MAX_GAME_BYTES, Section, TextLines, splitter::Splitter, text::Source,
};

/// Whether a file that starts with these bytes holds games from Lichess or Chess.com, and not some
/// other JSON. A few thousand bytes are enough to tell.
pub fn is_games_json(first_bytes: &[u8]) -> bool {
    let mut text = Vec::new();
    let decoded =
        Source::open(first_bytes, None).and_then(|mut source| source.bytes.read_to_end(&mut text));
    let keys = ["\"pgn\":", "\"createdAt\":", "\"time_control\":"];
    let has_key = |key: &&str| text.windows(key.len()).any(|window| window == key.as_bytes());
    decoded.is_ok() && is_json(&text) && keys.iter().any(has_key)
}

/// Whether text starts with an object and its first key. A comment in PGN may start with a brace
/// and a quotation too, but hardly with a colon after a single quoted word.
pub fn is_json(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let first_key = || {
        let object = start.trim_start().trim_start_matches('[').trim_start().strip_prefix('{')?;
        let (key, rest) = object.trim_start().strip_prefix('"')?.split_once('"')?;
        rest.trim_start().starts_with(':').then_some(key)
    };
    first_key().is_some_and(|key| !key.contains(' '))
}

/// The fields that tell the two sites' games apart.
#[derive(Deserialize)]
struct AnyGame {
    /// Always there in Chess.com's games, and on request in Lichess's.
    pgn: Option<String>,
    /// Chess.com's name for the variant.
    rules: Option<String>,
    /// Only in Lichess's games.
    players: Option<serde::de::IgnoredAny>,
}

pub struct JsonGames<'a> {
    objects: Objects<'a>,
    has_had_game: bool,
}

impl<'a> JsonGames<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self { objects: Objects::new(source.bytes), has_had_game: false }
    }

    pub fn next(&mut self) -> io::Result<Option<Section>> {
        let Some(object) = self.objects.next()? else { return Ok(None) };
        let cause = match to_pgn(&object) {
            Ok(Some(pgn)) => match read_pgn(&pgn, object.line)? {
                Some(section) => {
                    self.has_had_game = true;
                    return Ok(Some(section));
                }
                None => "its field 'pgn' has no game".into(),
            },
            Ok(None) if self.has_had_game => "it is not a game".into(),
            Ok(None) => {
                let cause = "it is JSON, but not games from Lichess or Chess.com";
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            Err(cause) => cause,
        };
        // As an escaped line, which readers of PGN skip.
        let text =
            format!("% {}", String::from_utf8_lossy(&object.text).replace(['\n', '\r'], " "));
        Ok(Some(Section::BadGame(BadGame { tags: Vec::new(), line: object.line, cause, text })))
    }
}

/// `None` if the object is no game at all.
fn to_pgn(object: &Object) -> Result<Option<String>, String> {
    if object.text.len() > MAX_GAME_BYTES {
        return Err("it is longer than the limit of 2 MiB".into());
    }
    let describe = |error: serde_json::Error| {
        if error.is_eof() {
            "the JSON stops inside a game, so it may be cut short".to_owned()
        } else {
            format!("bad JSON: {error} of the game")
        }
    };
    let game: AnyGame = serde_json::from_slice(&object.text).map_err(describe)?;
    match (game.rules, game.pgn) {
        (Some(rules), _) if !["chess", "chess960", "oddschess"].contains(&rules.as_str()) => {
            Err(format!("the variant '{}' is not supported", rules.escape_debug()))
        }
        (_, Some(pgn)) => Ok(Some(pgn)),
        (Some(_), None) => Err("it has no field 'pgn'".into()),
        (None, None) if game.players.is_some() => {
            let game: LichessGame = serde_json::from_slice(&object.text).map_err(describe)?;
            game.to_pgn().map(Some)
        }
        (None, None) => Ok(None),
    }
}

fn read_pgn(pgn: &str, line: u64) -> io::Result<Option<Section>> {
    let Ok(lines) = TextLines::new(pgn.as_bytes()) else { return Ok(None) };
    let mut splitter = Splitter::new(lines, Some(line));
    loop {
        match splitter.next(Some(Language::ENGLISH))? {
            Some(Section::Prose(_)) => {}
            other => return Ok(other),
        }
    }
}
