//! Lichess's API, which is described at <https://lichess.org/api>.

use std::{
    io::{self, BufRead, BufReader, Read},
    iter,
};

use chrono::NaiveTime;
use lucena_pgn::{Date, Section};

use super::{
    Sent, Stream, games_in,
    http::{Client, Site, cut_off, unexpected},
};
use crate::filter::first_day;

pub const SITE: Site =
    Site { name: "Lichess", address: "https://lichess.org", variable: "LUCENA_LICHESS_URL" };
const PGN: &str = "application/x-chess-pgn";
const MOST_GAME_BYTES: u64 = 2 << 20;
/// The API refuses an earlier time, in milliseconds.
const EARLIEST: i64 = 1_356_998_400_070;

/// One request streams all the games, however many there are.
pub fn account(client: &Client, name: &str, since: Option<Date>) -> io::Result<Stream> {
    let time = since
        .and_then(first_day)
        .map(|day| day.and_time(NaiveTime::MIN).and_utc().timestamp_millis());
    let since = time.map(|time| format!("&since={}", time.max(EARLIEST))).unwrap_or_default();
    // `since` goes by a game's start, so the next download must go back to the oldest ongoing one.
    let path = format!("/api/games/user/{name}?clocks=true&ongoing=true{since}");
    let mut reply = BufReader::new(client.get(&path, PGN, &format!("player {name}"))?);
    let games =
        iter::from_fn(move || next_text(&mut reply).transpose()).flat_map(|text| {
            match text.and_then(|text| games_in(&text)) {
                Ok(games) => games.into_iter().flat_map(with_date).map(Ok).collect(),
                Err(error) => vec![Err(error)],
            }
        });
    Ok(Box::new(games))
}

pub fn game(client: &Client, id: &str) -> io::Result<Stream> {
    whole(client, &format!("/game/export/{id}?clocks=true&evals=false"), &format!("game {id}"))
}

pub fn study(client: &Client, path: &str) -> io::Result<Stream> {
    whole(
        client,
        &format!("/api/study/{path}.pgn?orientation=true"),
        &format!("public study {path}"),
    )
}

fn whole(client: &Client, path: &str, missing: &str) -> io::Result<Stream> {
    let text = client.get_whole(path, PGN, missing)?;
    if !text.trim_ascii_start().starts_with(b"[") {
        return Err(unexpected(SITE));
    }
    Ok(Box::new(games_in(&text)?.into_iter().map(Ok)))
}

fn with_date(sent: Sent) -> Vec<Sent> {
    let Sent::Game(game) = &sent else { return vec![sent] };
    match &**game {
        Section::Game(record) if record.result() == "*" => vec![Sent::Unfinished(record.date())],
        Section::Game(record) => {
            record.date().map(Sent::CompleteUntil).into_iter().chain([sent]).collect()
        }
        _ => vec![sent],
    }
}

/// The next game's text, as soon as its result has come. So a part of a game is never passed on.
fn next_text(reply: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut text = Vec::new();
    let mut reply = reply.take(MOST_GAME_BYTES);
    loop {
        let start = text.len();
        let has_ended = reply.read_until(b'\n', &mut text).map_err(|_| cut_off(SITE))? == 0;
        let last_word = text[start..].trim_ascii().rsplit(|&byte| byte == b' ').next();
        match text.trim_ascii_start().first() {
            None if has_ended => return Ok(None),
            Some(first) if *first != b'[' => return Err(unexpected(SITE)),
            _ if has_ended => return Err(cut_off(SITE)),
            _ if matches!(last_word, Some(b"1-0" | b"0-1" | b"1/2-1/2" | b"*")) => {
                return Ok(Some(text));
            }
            _ => {}
        }
    }
}
