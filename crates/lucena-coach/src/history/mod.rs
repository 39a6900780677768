//! One player's reviewed games, from which insights, drills and the opening tree are worked out.
//!
//! Each game is cut down to a [`GameSummary`], and the figures are worked out at the end, from the
//! games in the order played. So neither the order of the files nor a repeated game changes them.

mod counts;
mod error;
mod game;

use std::collections::{BTreeMap, HashMap};

use lucena_chess::Color;

pub use self::{
    counts::Counts,
    error::PlayedError,
    game::{CLOCK_BANDS, GameSummary},
};
use crate::{Digest, Filter, GameId, Player, PlayerError, player::name_of};

/// The games that a [`History`] has chosen, the oldest first.
#[derive(Clone, Debug)]
pub struct PlayerGames<'a> {
    pub(crate) player: String,
    pub(crate) games: Vec<&'a GameSummary>,
}

impl PlayerGames<'_> {
    /// The player's name, or their names with a slash between them.
    pub fn player(&self) -> &str {
        &self.player
    }
}

/// Collects the reviewed games of one player.
#[derive(Clone, Debug)]
pub struct History {
    is_player_named: bool,
    /// A pipe can be read only once. So if no player is named, both players of the first game are
    /// followed until one of them is missing from a game.
    candidates: Vec<Candidate>,
    filter: Filter,
    has_filtered: bool,
    games_added: usize,
}

#[derive(Clone, Debug)]
struct Candidate {
    player: Player,
    games: HashMap<GameId, GameSummary>,
}

impl History {
    /// For `player`, or with `None` for the one who is in all the games.
    pub fn new(player: Option<Player>, filter: Filter) -> Self {
        Self {
            is_player_named: player.is_some(),
            candidates: player.into_iter().map(Candidate::new).collect(),
            filter,
            has_filtered: false,
            games_added: 0,
        }
    }

    /// Adds a game. One that the named player is not in is ignored, and a repeated one counts once.
    ///
    /// # Errors
    /// If no player is named, as soon as no name is left that is in all the games.
    pub fn add(&mut self, digest: &Digest) -> Result<(), PlayerError> {
        if !self.filter.admits(&digest.record) {
            self.skip();
            return Ok(());
        }
        if !self.is_player_named && self.games_added == 0 {
            let mut names: Vec<_> =
                Color::ALL.into_iter().filter_map(|side| name_of(&digest.record, side)).collect();
            names.dedup();
            self.candidates = names
                .into_iter()
                .filter_map(|name| Player::new([name]))
                .map(Candidate::new)
                .collect();
        }
        self.games_added += 1;
        self.candidates.retain_mut(|candidate| {
            candidate.add(digest, self.games_added) || self.is_player_named
        });
        if self.candidates.is_empty() { Err(PlayerError::NoCommonName) } else { Ok(()) }
    }

    /// In place of [`Self::add`], for a game that the filter does not admit and so needs no review.
    pub fn skip(&mut self) {
        self.has_filtered = true;
    }

    /// The games so far that pass the filter.
    ///
    /// # Errors
    /// If there is no game of the player's, or it is not clear who the player is.
    pub fn games(&self) -> Result<PlayerGames<'_>, PlayerError> {
        match &self.candidates[..] {
            _ if self.games_added == 0 && self.has_filtered => Err(PlayerError::AllFiltered),
            _ if self.games_added == 0 => Err(PlayerError::NoGames),
            [] => Err(PlayerError::NoCommonName),
            [only] if only.games.is_empty() => {
                Err(PlayerError::NotFound { name: only.player.to_string(), nearest: Vec::new() })
            }
            [only] => {
                let mut games = only.games_in_order();
                games.drain(..games.len().saturating_sub(self.filter.last.unwrap_or(usize::MAX)));
                games.retain(|game| self.filter.color.is_none_or(|side| side == game.side));
                if games.is_empty() {
                    return Err(PlayerError::AllFiltered);
                }
                let player = if self.is_player_named {
                    only.player.to_string()
                } else {
                    usual_spelling(&games)
                };
                Ok(PlayerGames { player, games })
            }
            [first, second, ..] => Err(PlayerError::TwoCommonNames(
                first.player.to_string(),
                second.player.to_string(),
            )),
        }
    }
}

impl Candidate {
    fn new(player: Player) -> Self {
        Self { player, games: HashMap::new() }
    }

    /// Returns whether the player is in the game.
    fn add(&mut self, digest: &Digest, arrival: usize) -> bool {
        let Some(side) = self.player.side_in(&digest.record) else { return false };
        let game = GameSummary::new(digest, side, arrival);
        if self.games.get(&game.id).is_none_or(|earlier| game.completeness > earlier.completeness) {
            self.games.insert(game.id, game);
        }
        true
    }

    /// Leaves out a game that was saved before its end, if a longer copy is there too.
    fn games_in_order(&self) -> Vec<&GameSummary> {
        let mut by_occasion: HashMap<u64, Vec<&GameSummary>> = HashMap::new();
        for game in self.games.values() {
            by_occasion.entry(game.occasion).or_default().push(game);
        }
        let is_superseded = |game: &GameSummary| {
            game.may_be_partial
                && by_occasion[&game.occasion].iter().any(|other| game.is_start_of(other))
        };
        let mut games: Vec<_> = self.games.values().filter(|game| !is_superseded(game)).collect();
        games.sort_by_key(|game| game.chronological_key());
        games
    }
}

fn usual_spelling(games: &[&GameSummary]) -> String {
    let mut spellings: BTreeMap<&str, usize> = BTreeMap::new();
    for game in games {
        *spellings.entry(&game.name).or_default() += 1;
    }
    let usual = spellings.into_iter().rev().max_by_key(|&(_, count)| count);
    usual.map(|(name, _)| name.into()).unwrap_or_default()
}
