//! How a player does in each opening, and where it first goes wrong.

use std::{cmp::Reverse, collections::BTreeMap};

use lucena_chess::Move;

use super::FEW;
use crate::{
    history::{Counts, GameSummary, PlayedError},
    model,
};

/// An error after this move is no longer an opening error.
const LAST_OPENING_MOVE: u32 = 15;
const MOST_SHOWN: usize = 12;

/// By the opening's family and the player's side.
pub fn most_played(games: &[&GameSummary]) -> Vec<model::OpeningTally> {
    let mut groups: BTreeMap<_, Vec<&GameSummary>> = BTreeMap::new();
    for game in games {
        if let Some(opening) = game.opening {
            groups.entry((opening.family(), game.side.index())).or_default().push(game);
        }
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, games)| Reverse(games.len()));
    groups.iter().take(MOST_SHOWN).map(|((family, _), games)| tally(family, games)).collect()
}

fn tally(family: &str, games: &[&GameSummary]) -> model::OpeningTally {
    let counts: Counts = games.iter().map(|game| game.total).sum();
    let scores = || games.iter().filter_map(|game| game.score);
    model::OpeningTally {
        tally: model::Tally { too_few: games.len() < FEW, ..counts.to_model(family) },
        color: games[0].side.into(),
        games: games.len(),
        finished: scores().count(),
        score: scores().fold(0.0, |total, score| total + score),
        first_error: commonest_first_error(games),
    }
}

/// Of equally common ones, it is the earliest in its game.
fn commonest_first_error(games: &[&GameSummary]) -> Option<model::FirstError> {
    let move_number = |error: &PlayedError<'_>| error.position().fullmove_number();
    let first_errors = games.iter().filter_map(|game| game.errors().next());
    let mut by_move: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for error in first_errors.filter(|error| move_number(error) <= LAST_OPENING_MOVE) {
        let key = (error.position().hash(), error.played().map(Move::to_bits));
        by_move.entry(key).or_default().push(error);
    }
    let commonest =
        by_move.values().max_by_key(|errors| (errors.len(), Reverse(move_number(&errors[0]))))?;
    Some(model::FirstError { times: commonest.len(), example: commonest.last()?.example() })
}
