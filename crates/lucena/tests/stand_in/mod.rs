//! Lichess and Chess.com on loopback. The paths and parameters are those of Lichess's API spec,
//! and the replies have the shape of those that the sites send.

#![allow(dead_code, reason = "each test program uses its own part")]

use std::{
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::Command,
    sync::{Arc, Mutex, MutexGuard},
    thread,
};

use serde_json::json;

/// The start of 1 October 2024, in milliseconds.
const OCTOBER: u64 = 1_727_740_800_000;
const DAY: u64 = 86_400_000;

#[derive(Clone)]
pub struct Game {
    /// Of October 2024. Days past 31 are in November.
    pub day: u64,
    pub variant: &'static str,
    /// Ann is White, unless the opponent is named first.
    pub players: [&'static str; 2],
    pub moves: &'static str,
}

impl Game {
    pub fn on(day: u64) -> Self {
        Self { day, variant: "Standard", players: ["Ann", "Bo"], moves: "1. f3 e5 2. g4 Qh4# 0-1" }
    }

    fn month(&self) -> u64 {
        if self.day > 31 { 11 } else { 10 }
    }

    fn time(&self) -> u64 {
        OCTOBER + (self.day - 1) * DAY + DAY / 2
    }

    fn pgn(&self, site: &str) -> String {
        let Self { day, variant, players: [white, black], moves } = self;
        let date = format!("2024.{}.{:02}", self.month(), (day - 1) % 31 + 1);
        let result = moves.rsplit(' ').next().unwrap();
        format!(
            "[Event \"Rated blitz game\"]\n[Site \"{site}{day:08}\"]\n[Date \"{date}\"]\n[White \"{white}\"]\n\
             [Black \"{black}\"]\n[Result \"{result}\"]\n[UTCDate \"{date}\"]\n[UTCTime \"12:00:00\"]\n\
             [Variant \"{variant}\"]\n[TimeControl \"180+0\"]\n\n{moves}\n\n\n"
        )
    }
}

#[derive(Default)]
pub struct State {
    /// Ann's games on both sites, the oldest first.
    pub games: Vec<Game>,
    pub study: &'static str,
    /// This many requests get a 429 first.
    pub refusals: usize,
    /// The next reply breaks off this many bytes before its end.
    pub cut: usize,
    /// The path and the headers of each.
    pub requests: Vec<(String, String)>,
}

pub struct Sites {
    address: String,
    state: Arc<Mutex<State>>,
}

impl Sites {
    pub fn start(games: Vec<Game>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let state = Arc::new(Mutex::new(State { games, ..State::default() }));
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            listener.incoming().flatten().for_each(|client| serve(&client, &shared));
        });
        Self { address, state }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// The paths that were asked for since the last call.
    pub fn take_paths(&self) -> Vec<String> {
        self.state().requests.drain(..).map(|(path, _)| path).collect()
    }

    /// The program in `folder`, with its cache and its progress there too.
    pub fn lucena(&self, folder: &Path, arguments: &str) -> Command {
        let mut command = crate::host::lucena();
        command.current_dir(folder).args(arguments.split(' ')).env("NO_PROXY", "*");
        command.env("LUCENA_CACHE", "cache").env("LUCENA_PROGRESS", "progress.json");
        command.env("LUCENA_LICHESS_URL", &self.address).env("LUCENA_CHESSCOM_URL", &self.address);
        command
    }

    /// What it prints when `input` is typed, and its complaints.
    pub fn run(&self, folder: &Path, arguments: &str, input: &str) -> (String, String) {
        let mut child = self.lucena(folder, arguments).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [text, complaints] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.success(), !complaints.contains("error:"), "{complaints}");
        (text, complaints)
    }
}

fn serve(mut client: &TcpStream, state: &Mutex<State>) {
    let lines = BufReader::new(client).lines().map_while(Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let target = request[0].split(' ').nth(1).unwrap();
    let mut state = state.lock().unwrap();
    state.requests.push((target.into(), request[1..].join("\n").to_lowercase()));
    let (status, body) = match reply(target, &state) {
        _ if state.refusals > 0 => {
            state.refusals -= 1;
            ("429 Too Many Requests\r\nRetry-After: 1", String::new())
        }
        Some(body) => ("200 OK", body),
        None => ("404 Not Found", json!({"code": 0, "message": "Not found."}).to_string()),
    };
    let sent = &body[..body.len() - std::mem::take(&mut state.cut)];
    let _ = write!(
        client,
        "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{sent}",
        body.len()
    );
}

fn reply(target: &str, state: &State) -> Option<String> {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let parameter =
        |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let on_lichess = |game: &Game| game.pgn("https://lichess.org/");
    let finished = || state.games.iter().filter(|game| !game.moves.ends_with('*'));
    let path = path.to_lowercase();
    Some(match path.split('/').skip(1).collect::<Vec<_>>()[..] {
        ["api", "games", "user", "ann"] => {
            let since = parameter("since").map_or(0, |time| time.parse().unwrap());
            let is_shown = |game: &&Game| {
                game.time() >= since
                    && (parameter("ongoing") == Some("true") || !game.moves.ends_with('*'))
            };
            state.games.iter().rev().filter(is_shown).map(on_lichess).collect()
        }
        ["game", "export", id] => {
            on_lichess(state.games.iter().find(|game| id.parse() == Ok(game.day))?)
        }
        ["api", "study", "abcdefgh.pgn"] => state.study.into(),
        ["pub", "player", "ann", "games", "archives"] => {
            let address = |game: &Game| {
                format!("https://api.chess.com/pub/player/ann/games/2024/{}", game.month())
            };
            let mut archives: Vec<_> = finished().map(address).collect();
            archives.dedup();
            json!({ "archives": archives }).to_string()
        }
        ["pub", "player", "ann", "games", "2024", month] => {
            let describe = |game: &Game| {
                json!({
                    "url": format!("https://www.chess.com/game/live/{}", game.day),
                    "pgn": game.pgn("https://www.chess.com/game/live/"),
                    "time_control": "180",
                    "end_time": game.time() / 1000,
                    "rules": game.variant.replace("Standard", "chess").to_lowercase(),
                })
            };
            let games: Vec<_> =
                finished().filter(|game| month.parse() == Ok(game.month())).map(describe).collect();
            json!({ "games": games }).to_string()
        }
        _ => return None,
    })
}
