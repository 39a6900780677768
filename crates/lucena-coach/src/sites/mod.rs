//! Games from Lichess and Chess.com, through their published APIs.
//!
//! `bindings/wasm/js/sites.ts` does the same with `fetch`, where there are no sockets.

mod chesscom;
mod http;
mod import;
mod lichess;
mod remote;

use std::{fmt, io, sync::Arc};

use lucena_pgn::{Date, Games, Section};

use self::{http::Client, remote::Kind};
pub use self::{
    import::{Archive, Imported},
    remote::Remote,
};
use crate::{Canceller, Filter, format::counted};

/// Which of an account's games to fetch.
#[derive(Clone)]
pub struct DownloadOptions {
    /// The first day.
    pub since: Option<Date>,
    /// Only this many of the latest.
    pub last: Option<usize>,
    /// Is told of waits, and of the games that are left out.
    pub note: Arc<dyn Fn(&str) + Send + Sync>,
    /// Ends it between two games, or during a wait.
    pub canceller: Canceller,
}

impl Filter {
    /// For fetching no more games than it needs.
    pub fn download_options(
        &self,
        note: Arc<dyn Fn(&str) + Send + Sync>,
        canceller: Canceller,
    ) -> DownloadOptions {
        // The latest games that pass the other tests may lie further back.
        let last = self.last.filter(|_| self.until.is_none() && self.speeds.is_empty());
        DownloadOptions { since: self.since, last, note, canceller }
    }
}

impl fmt::Debug for DownloadOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = f.debug_struct("DownloadOptions");
        options.field("since", &self.since).field("last", &self.last).finish_non_exhaustive()
    }
}

/// What a site sends.
enum Sent {
    Game(Box<Section>),
    /// A game by other rules.
    Variant,
    /// A game that is still being played, with its date.
    Unfinished(Option<Date>),
    /// A later download that starts with this day will miss no finished game.
    CompleteUntil(Date),
}

type Stream = Box<dyn Iterator<Item = io::Result<Sent>> + Send>;

/// The games in a whole text of PGN.
fn games_in(pgn: &[u8]) -> io::Result<Vec<Sent>> {
    let is_variant = |section: &Section| matches!(section, Section::BadGame(bad) if bad.cause.starts_with("the variant"));
    let mut games = Vec::new();
    for section in Games::new(pgn)?.sections() {
        match section? {
            Section::Prose(_) => {}
            game if is_variant(&game) => games.push(Sent::Variant),
            game => games.push(Sent::Game(Box::new(game))),
        }
    }
    Ok(games)
}

/// The games of one [`Remote`]. An account's come newest first. No request is made until the first
/// is asked for, and an error ends it.
pub struct Download {
    remote: Remote,
    options: DownloadOptions,
    /// The games before this day are not needed again.
    resume_from: Option<Date>,
    stream: Option<Stream>,
    has_ended: bool,
    games: usize,
    variants: usize,
    complete_until: Option<Date>,
    oldest_unfinished: Option<Date>,
}

impl Download {
    pub fn new(remote: Remote, options: DownloadOptions, resume_from: Option<Date>) -> Self {
        Self {
            remote,
            options,
            resume_from,
            stream: None,
            has_ended: false,
            games: 0,
            variants: 0,
            complete_until: None,
            oldest_unfinished: None,
        }
    }

    /// Once it has ended without an error, the day from which the next one should resume.
    pub fn next_resume(&self) -> Option<Date> {
        let complete_until = self.complete_until.or(self.resume_from)?;
        Some(self.oldest_unfinished.map_or(complete_until, |date| date.min(complete_until)))
    }

    fn open(&self) -> io::Result<Stream> {
        let since = self.options.since.max(self.resume_from);
        let client = |site| Client::new(site, self.options.clone());
        match &self.remote.0 {
            Kind::Lichess(name) => lichess::account(&client(lichess::SITE), name, since),
            Kind::LichessGame(id) => lichess::game(&client(lichess::SITE), id),
            Kind::LichessStudy(path) => lichess::study(&client(lichess::SITE), path),
            Kind::ChessCom(name) => chesscom::account(client(chesscom::SITE), name, since),
        }
    }

    fn next_game(&mut self) -> io::Result<Option<Section>> {
        let is_account = self.remote.account().is_some();
        let mut stream = self.stream.take().map_or_else(|| self.open(), Ok)?;
        while !is_account || Some(self.games) != self.options.last {
            if self.options.canceller.is_cancelled() {
                return Err(io::Error::other("cancelled"));
            }
            match stream.next().transpose()? {
                None => break,
                Some(Sent::Variant) => self.variants += 1,
                Some(Sent::Unfinished(date)) => self.oldest_unfinished = date,
                Some(Sent::CompleteUntil(date)) => {
                    self.complete_until = self.complete_until.max(Some(date));
                }
                Some(Sent::Game(game)) if is_account && self.is_too_old(&game) => {}
                Some(Sent::Game(game)) => {
                    self.games += usize::from(matches!(*game, Section::Game(_)));
                    self.stream = Some(stream);
                    return Ok(Some(*game));
                }
            }
        }
        Ok(None)
    }

    fn is_too_old(&self, game: &Section) -> bool {
        matches!(game, Section::Game(record) if record.date().is_some() && record.date() < self.options.since)
    }
}

impl Iterator for Download {
    type Item = io::Result<Section>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = self.next_game().transpose();
        self.has_ended = !matches!(next, Some(Ok(_)));
        if self.has_ended && self.variants > 0 {
            let games = counted(self.variants, "game");
            (self.options.note)(&format!("{}: left out {games} of chess variants", self.remote));
        }
        next
    }
}
