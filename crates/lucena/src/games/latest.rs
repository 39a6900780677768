//! `--last`: the latest games of a stream, in little more memory than they take.

use lucena_coach::{Entry, Item, ReadError};

type Read = Result<Item, ReadError>;

/// The `count` latest games in the order read, and all that has to be reported.
pub fn keep(items: impl Iterator<Item = Read>, count: usize) -> Vec<Read> {
    let mut games = Vec::new();
    let mut others = Vec::new();
    let prune = |games: &mut Vec<(_, usize, Read)>| {
        games.sort_by_key(|&(time, arrival, _)| std::cmp::Reverse((time, arrival)));
        games.truncate(count);
    };
    for (arrival, item) in items.enumerate() {
        match &item {
            Ok(Item::Game(Entry { game: Ok(record), .. })) => {
                games.push(((record.date(), record.start_time()), arrival, item));
            }
            Ok(Item::Prose(_)) => {}
            _ => others.push(item),
        }
        if games.len() / 2 > count {
            prune(&mut games);
        }
    }
    prune(&mut games);
    games.sort_by_key(|&(_, arrival, _)| arrival);
    others.extend(games.into_iter().map(|(.., item)| item));
    others
}
