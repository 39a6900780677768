//! A game in Lichess's JSON. It gets the tags of Lichess's own PGN, so that both exports of a game
//! are known to be the same game.

use std::fmt::Write;

use serde::Deserialize;

use crate::{Date, write::tag_line};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LichessGame {
    id: Option<String>,
    #[serde(default)]
    rated: bool,
    variant: Option<String>,
    perf: Option<String>,
    /// In milliseconds since 1970.
    created_at: Option<Timestamp>,
    status: Option<String>,
    players: Players,
    winner: Option<String>,
    initial_fen: Option<String>,
    opening: Option<Opening>,
    clock: Option<Clock>,
    days_per_turn: Option<u32>,
    /// In SAN, with spaces between them.
    moves: Option<String>,
    /// The hundredths of a second that were left after each move.
    #[serde(default)]
    clocks: Vec<u32>,
}

/// Lichess writes a number, which its Python client turns into a date and a time.
#[derive(Deserialize)]
#[serde(untagged)]
enum Timestamp {
    Milliseconds(i64),
    Iso8601(String),
}

#[derive(Deserialize)]
struct Players {
    white: Player,
    black: Player,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Player {
    user: Option<User>,
    /// Of an imported game.
    name: Option<String>,
    ai_level: Option<u8>,
    rating: Option<u32>,
}

#[derive(Deserialize)]
struct User {
    name: String,
    title: Option<String>,
}

#[derive(Deserialize)]
struct Opening {
    eco: String,
    name: String,
}

/// In seconds.
#[derive(Deserialize)]
struct Clock {
    initial: u32,
    increment: u32,
}

impl LichessGame {
    pub fn to_pgn(&self) -> Result<String, String> {
        let moves = self.moves.as_ref().ok_or("it has no moves; export it with moves=true")?;
        let mut pgn = String::new();
        for (name, value) in self.tags() {
            pgn.extend(value.map(|value| tag_line(name, &value)));
        }
        pgn.push('\n');
        for (ply, san) in moves.split_whitespace().enumerate() {
            pgn.extend([san, " "]);
            if let Some(&hundredths) = self.clocks.get(ply) {
                let left = hours_minutes_seconds((i64::from(hundredths) + 50) / 100);
                write!(pgn, "{{ [%clk {left}] }} ").expect("a string takes any text");
            }
        }
        Ok(pgn + self.result())
    }

    fn tags(&self) -> Vec<(&'static str, Option<String>)> {
        let Players { white, black } = &self.players;
        let mode = if self.rated { "rated" } else { "casual" };
        let (date, time) = self.created_at.as_ref().and_then(Timestamp::date_and_time).unzip();
        vec![
            ("Event", self.perf.as_ref().map(|perf| format!("{mode} {perf} game"))),
            ("Site", self.id.as_ref().map(|id| format!("https://lichess.org/{id}"))),
            ("GameId", self.id.clone()),
            ("Date", date.clone()),
            ("Round", Some("-".into())),
            ("White", Some(white.name())),
            ("Black", Some(black.name())),
            ("Result", Some(self.result().into())),
            ("UTCDate", date),
            ("UTCTime", time),
            ("WhiteElo", white.rating.map(|rating| rating.to_string())),
            ("BlackElo", black.rating.map(|rating| rating.to_string())),
            ("WhiteTitle", white.title()),
            ("BlackTitle", black.title()),
            ("Variant", self.variant.as_deref().map(variant_name)),
            ("TimeControl", Some(self.time_control())),
            ("ECO", self.opening.as_ref().map(|opening| opening.eco.clone())),
            ("Opening", self.opening.as_ref().map(|opening| opening.name.clone())),
            ("Termination", self.status.as_deref().map(|status| termination(status).into())),
            ("FEN", self.initial_fen.clone()),
        ]
    }

    fn result(&self) -> &'static str {
        match (self.winner.as_deref(), self.status.as_deref()) {
            (Some("white"), _) => "1-0",
            (Some("black"), _) => "0-1",
            (_, None | Some("created" | "started" | "aborted" | "noStart" | "unknownFinish")) => {
                "*"
            }
            _ => "1/2-1/2",
        }
    }

    fn time_control(&self) -> String {
        match (&self.clock, self.days_per_turn) {
            (Some(clock), _) => format!("{}+{}", clock.initial, clock.increment),
            (None, Some(1)) => "1 day per move".into(),
            (None, Some(days)) => format!("{days} days per move"),
            (None, None) => "-".into(),
        }
    }
}

impl Timestamp {
    fn date_and_time(&self) -> Option<(String, String)> {
        match self {
            Self::Milliseconds(milliseconds) => {
                let seconds = milliseconds / 1000;
                let time = hours_minutes_seconds(seconds.rem_euclid(24 * 3600));
                Some((Date::from_unix_seconds(seconds)?.to_string(), format!("{time:0>8}")))
            }
            Self::Iso8601(text) => Some((Date::read(text)?.to_string(), text.get(11..19)?.into())),
        }
    }
}

impl Player {
    fn name(&self) -> String {
        let user = self.user.as_ref().map(|user| user.name.clone());
        let computer = self.ai_level.map(|level| format!("lichess AI level {level}"));
        user.or(computer).or_else(|| self.name.clone()).unwrap_or_else(|| "Anonymous".into())
    }

    fn title(&self) -> Option<String> {
        self.user.as_ref()?.title.clone()
    }
}

fn variant_name(key: &str) -> String {
    match key {
        "standard" => "Standard",
        "chess960" => "Chess960",
        "fromPosition" => "From Position",
        other => other,
    }
    .into()
}

fn termination(status: &str) -> &'static str {
    match status {
        "created" | "started" => "Unterminated",
        "aborted" | "noStart" => "Abandoned",
        "timeout" | "outoftime" => "Time forfeit",
        "cheat" => "Rules infraction",
        "unknownFinish" => "Unknown",
        _ => "Normal",
    }
}

fn hours_minutes_seconds(seconds: i64) -> String {
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
