//! What people type to name games on a site.

use std::fmt;

use crate::Error;

/// An account, a Lichess game or a Lichess study. It displays as it would be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remote(pub(super) Kind);

/// Each text has only letters, digits, `_` and `-`, but for the slash before a study's chapter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Lichess(String),
    ChessCom(String),
    LichessGame(String),
    LichessStudy(String),
}

const CHOICES: &str = "use lichess:NAME, chesscom:NAME, or a link to a Lichess game or study";

impl Remote {
    /// Reads `lichess:NAME`, `chesscom:NAME`, or a link to an account, a Lichess game or a Lichess
    /// study. Returns `None` for what could be the name of a file.
    ///
    /// # Errors
    /// If it is some other link, or no account could have that name.
    pub fn recognise(text: &str) -> Result<Option<Self>, Error> {
        let text = text.trim();
        let kind = match text.split_once(':').map(|(scheme, rest)| (scheme.to_lowercase(), rest)) {
            Some((scheme, rest)) if scheme == "http" || scheme == "https" => {
                link(rest.trim_start_matches('/'))
            }
            Some((site, name)) if site == "lichess" => user_name(name).map(Kind::Lichess),
            Some((site, name)) if site == "chesscom" || site == "chess.com" => {
                user_name(name).map(Kind::ChessCom)
            }
            _ if text.starts_with("lichess.org/") => link(text),
            _ => return Ok(None),
        };
        kind.map(|kind| Some(Self(kind))).ok_or_else(|| refusal(text))
    }

    /// The user name, if it is an account.
    pub fn account(&self) -> Option<&str> {
        match &self.0 {
            Kind::Lichess(name) | Kind::ChessCom(name) => Some(name),
            Kind::LichessGame(_) | Kind::LichessStudy(_) => None,
        }
    }
}

impl std::str::FromStr for Remote {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::recognise(text)?.ok_or_else(|| refusal(text))
    }
}

impl fmt::Display for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Lichess(name) => write!(f, "lichess:{name}"),
            Kind::ChessCom(name) => write!(f, "chesscom:{name}"),
            Kind::LichessGame(id) => write!(f, "lichess.org/{id}"),
            Kind::LichessStudy(path) => write!(f, "lichess.org/study/{path}"),
        }
    }
}

fn refusal(text: &str) -> Error {
    Error::Argument(format!("'{text}' names no games that can be fetched; {CHOICES}"))
}

fn user_name(text: &str) -> Option<String> {
    let name = text.trim().trim_start_matches('@');
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    ((1..=50).contains(&name.len()) && name.chars().all(is_allowed)).then(|| name.into())
}

fn link(address: &str) -> Option<Kind> {
    let path = address.split(['?', '#']).next()?.trim_start_matches("www.");
    let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
    let is_id = |id: &str, length| {
        id.len() == length && id.chars().all(|letter| letter.is_ascii_alphanumeric())
    };
    match parts[..] {
        ["lichess.org", "@", name, ..] => user_name(name).map(Kind::Lichess),
        ["chess.com", "member", name, ..] => user_name(name).map(Kind::ChessCom),
        ["lichess.org", "study", ref ids @ ..] if (1..=2).contains(&ids.len()) => {
            ids.iter().all(|id| is_id(id, 8)).then(|| Kind::LichessStudy(ids.join("/")))
        }
        // A player's own link has four more letters, which are a secret.
        ["lichess.org", id] | ["lichess.org", id, "white" | "black"]
            if is_id(id, 8) || is_id(id, 12) =>
        {
            Some(Kind::LichessGame(id[..8].into()))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_links_are_told_from_files() {
        for (text, expected) in [
            ("Lichess:@Ann_1", "lichess:Ann_1"),
            ("https://www.chess.com/member/ann", "chesscom:ann"),
            ("https://lichess.org/@/ann/all", "lichess:ann"),
            ("https://lichess.org/abcdEFGH1234", "lichess.org/abcdEFGH"),
            ("lichess.org/abcdEFGH/black#12", "lichess.org/abcdEFGH"),
            (
                "https://lichess.org/study/abcdEFGH/ijklMNOP?x",
                "lichess.org/study/abcdEFGH/ijklMNOP",
            ),
        ] {
            assert_eq!(text.parse::<Remote>().unwrap().to_string(), expected);
        }
        for file in ["games.pgn", r"C:\games.pgn", "lichess_ann_2024.pgn"] {
            assert_eq!(Remote::recognise(file).unwrap(), None);
        }
        for wrong in
            ["lichess:", "lichess:ann/../x", "chesscom:a b", "https://example.org/abcdEFGH"]
        {
            assert!(Remote::recognise(wrong).is_err(), "{wrong}");
        }
    }
}
