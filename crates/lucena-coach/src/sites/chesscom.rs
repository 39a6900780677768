//! Chess.com's Published-Data API: a list of months, and then the games that ended in each.

use std::io;

use lucena_pgn::Date;
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    Sent, Stream, games_in,
    http::{Client, Site, cut_off, unexpected},
};

pub const SITE: Site =
    Site { name: "Chess.com", address: "https://api.chess.com", variable: "LUCENA_CHESSCOM_URL" };

#[derive(Deserialize)]
struct Archives {
    /// The address of each month, which ends in `/2024/10`.
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<Game>,
}

#[derive(Deserialize)]
struct Game {
    pgn: Option<String>,
    rules: Option<String>,
    end_time: Option<i64>,
}

/// A month is asked for only when the later ones have been used up.
pub fn account(client: Client, name: &str, since: Option<Date>) -> io::Result<Stream> {
    let path = format!("/pub/player/{}/games", name.to_lowercase());
    let Archives { archives } =
        get(&client, &format!("{path}/archives"), &format!("player {name}"))?;
    // Only the month is taken from each address, so no reply can send a request elsewhere.
    let month_of = |address: &String| {
        let (rest, month) = address.trim_end_matches('/').rsplit_once('/')?;
        Some((rest.rsplit('/').next()?.parse::<u16>().ok()?, month.parse::<u8>().ok()?))
    };
    let mut months: Vec<_> =
        archives.iter().map(month_of).collect::<Option<_>>().ok_or_else(|| unexpected(SITE))?;
    months.retain(|&month| {
        since.is_none_or(|since| month >= (since.year(), since.month().unwrap_or(1)))
    });
    months.sort_unstable();

    let games = months.into_iter().rev().flat_map(move |(year, month)| {
        let month = format!("{year}/{month:02}");
        match games_of_month(&client, &path, &month) {
            Ok(games) => games.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        }
    });
    Ok(Box::new(games))
}

fn games_of_month(client: &Client, path: &str, month: &str) -> io::Result<Vec<Sent>> {
    let Month { mut games } =
        get(client, &format!("{path}/{month}"), &format!("games for {month}"))?;
    games.sort_by_key(|game| game.end_time);
    let mut sent: Vec<_> = Date::read(month).map(Sent::CompleteUntil).into_iter().collect();
    for game in games.into_iter().rev() {
        match (game.rules.as_deref(), game.pgn) {
            (None | Some("chess" | "chess960" | "oddschess"), pgn) => {
                sent.extend(
                    pgn.map(|pgn| games_in(pgn.as_bytes())).transpose()?.into_iter().flatten(),
                );
            }
            _ => sent.push(Sent::Variant),
        }
    }
    Ok(sent)
}

fn get<T: DeserializeOwned>(client: &Client, path: &str, missing: &str) -> io::Result<T> {
    serde_json::from_slice(&client.get_whole(path, "application/json", missing)?)
        .map_err(|error| if error.is_eof() { cut_off(SITE) } else { unexpected(SITE) })
}
