//! `--last`: the latest games of a stream, in little more memory than they take.

use lucena_coach::{Entry, Filter, Item, ReadError};
use lucena_pgn::Record;

type Read = Result<Item, ReadError>;

/// All that has to be reported, and then the latest games in the order read.
pub fn keep(items: impl Iterator<Item = Read>, filter: &Filter) -> Vec<Read> {
    let mut games = Vec::new();
    let mut kept = Vec::new();
    for item in items {
        match item {
            Ok(Item::Game(entry)) if entry.game.is_ok() => games.push(entry),
            Ok(Item::Prose(_)) => {}
            failure => kept.push(failure),
        }
        if Some(games.len() / 2) > filter.last {
            filter.keep_last(&mut games, record);
        }
    }
    filter.keep_last(&mut games, record);
    kept.extend(games.into_iter().map(|entry| Ok(Item::Game(entry))));
    kept
}

fn record(entry: &Entry) -> &Record {
    entry.game.as_ref().expect("bad games are kept apart")
}
