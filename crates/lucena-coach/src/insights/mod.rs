//! What keeps going wrong for one player, over many games. `docs/coach.md` defines each figure.
//!
//! Each game is cut down to a [`GameSummary`], and the figures are worked out at the end, from the
//! games in the order played. So neither the order of the files nor a repeated game changes them.

mod habits;
mod openings;
mod summary;

use std::collections::{BTreeMap, HashMap};

use lucena_chess::Color;
use lucena_review::{Phase, Review};

use self::summary::{CLOCK_BANDS, Counts, GameSummary};
use crate::{GameId, Player, PlayerError, model, player::name_of};

/// The chances, in percent, from which a position counts as won.
const WON: f64 = 80.0;
/// Fewer errors or games than this mean almost nothing.
pub const FEW: usize = 5;
/// The same for moves.
const FEW_MOVES: usize = 50;

/// Collects reviewed games, and sums them up for one player.
#[derive(Clone, Debug)]
pub struct InsightsBuilder {
    is_player_named: bool,
    /// A pipe can be read only once. So if no player is named, both players of the first game are
    /// followed until one of them is missing from a game.
    candidates: Vec<Candidate>,
    games_added: usize,
}

#[derive(Clone, Debug)]
struct Candidate {
    player: Player,
    games: HashMap<GameId, GameSummary>,
}

impl InsightsBuilder {
    /// For `player`, or with `None` for the one who is in all the games.
    pub fn new(player: Option<Player>) -> Self {
        Self {
            is_player_named: player.is_some(),
            candidates: player.into_iter().map(Candidate::new).collect(),
            games_added: 0,
        }
    }

    /// Adds a game. One that the named player is not in is ignored, and a repeated one counts once.
    ///
    /// # Errors
    /// If no player is named, as soon as no name is left that is in all the games.
    pub fn add(&mut self, review: &Review) -> Result<(), PlayerError> {
        if !self.is_player_named && self.games_added == 0 {
            let mut names: Vec<_> =
                Color::ALL.into_iter().filter_map(|side| name_of(&review.record, side)).collect();
            names.dedup();
            self.candidates = names
                .into_iter()
                .filter_map(|name| Player::new([name]))
                .map(Candidate::new)
                .collect();
        }
        self.games_added += 1;
        self.candidates.retain_mut(|candidate| {
            candidate.add(review, self.games_added) || self.is_player_named
        });
        if self.candidates.is_empty() { Err(PlayerError::NoCommonName) } else { Ok(()) }
    }

    /// The insights from the games so far.
    ///
    /// # Errors
    /// If there is no game of the player's, or it is not clear who the player is.
    pub fn finish(&self) -> Result<model::Insights, PlayerError> {
        match &self.candidates[..] {
            _ if self.games_added == 0 => Err(PlayerError::NoGames),
            [] => Err(PlayerError::NoCommonName),
            [only] if only.games.is_empty() => {
                Err(PlayerError::NotFound { name: only.player.to_string(), nearest: Vec::new() })
            }
            [only] => {
                let games = only.games_in_order();
                let name = if self.is_player_named {
                    only.player.to_string()
                } else {
                    usual_spelling(&games)
                };
                Ok(sum_up(name, &games))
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
    fn add(&mut self, review: &Review, arrival: usize) -> bool {
        let Some(side) = self.player.side_in(&review.record) else { return false };
        let game = GameSummary::new(review, side, arrival);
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

fn sum_up(player: String, games: &[&GameSummary]) -> model::Insights {
    let row = |name: &str, part: &dyn Fn(&GameSummary) -> Counts| {
        games.iter().map(|game| part(game)).sum::<Counts>().to_model(name)
    };
    let phase_row = |phase: Phase| {
        row(&phase.to_string(), &|game| game.by_phase.get(&phase).copied().unwrap_or_default())
    };
    let color_row = |side: Color| {
        row(&side.to_string().to_lowercase(), &|game| {
            if game.side == side { game.total } else { Counts::default() }
        })
    };
    let clock_row = |band: usize| row(CLOCK_BANDS[band].1, &|game| game.by_clock[band]);
    let has_moves = |tally: &model::Tally| tally.moves > 0;
    let scores = |is_included: fn(&GameSummary) -> bool| -> Vec<f64> {
        games.iter().filter(|game| is_included(game)).filter_map(|game| game.score).collect()
    };
    let when_winning = scores(|game| game.best_chances >= WON);
    let when_losing = scores(|game| game.worst_chances <= 100.0 - WON);
    model::Insights {
        player,
        games: games.len(),
        total: row("all", &|game| game.total),
        habits: habits::costliest(games),
        motifs: habits::motifs(games),
        openings: openings::most_played(games),
        won_positions: model::WonPositions {
            games: when_winning.len(),
            won: when_winning.iter().filter(|&&score| score > 0.5).count(),
            too_few: when_winning.len() < FEW,
        },
        lost_positions: model::LostPositions {
            games: when_losing.len(),
            saved: when_losing.iter().filter(|&&score| score > 0.0).count(),
            too_few: when_losing.len() < FEW,
        },
        history: games.iter().map(|game| game.history_entry()).collect(),
        by_phase: [Phase::Opening, Phase::Middlegame, Phase::Endgame]
            .into_iter()
            .map(phase_row)
            .filter(has_moves)
            .collect(),
        by_color: Color::ALL.into_iter().map(color_row).filter(has_moves).collect(),
        by_clock: (0..CLOCK_BANDS.len()).map(clock_row).filter(has_moves).collect(),
    }
}
