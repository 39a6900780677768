//! Which games count towards insights and puzzles: one player's, each once.

use std::collections::{BTreeSet, HashMap};

use lucena_chess::Color;
use lucena_pgn::Record;

use crate::{
    GameId, Player, PlayerError,
    error::suggestion,
    format::{annotate::is_puzzle, counted},
    identity::Completeness,
    player::{Name, name_of},
};

const MOST_SUGGESTIONS: usize = 3;
/// A skipped name that is this similar to the player's may be the same person.
const SUSPICIOUSLY_SIMILAR: f64 = 0.8;

/// Decides which games are worth reviewing, and remembers why the others were not.
#[derive(Debug)]
pub struct Selection {
    player: Option<Player>,
    admitted: HashMap<GameId, Completeness>,
    /// For each of the player's names, whether a game has it.
    is_name_found: Vec<bool>,
    /// The names in skipped games that are most like the player's, the closest first.
    nearest: Vec<(f64, String)>,
    /// A wrong guess at an encoding can be why a name was not recognised.
    encoding_warnings: BTreeSet<String>,
    games_of_others: usize,
    repeats: usize,
    puzzles: usize,
}

impl Selection {
    /// For the games of `player`, or with `None` for everyone's.
    pub fn new(player: Option<Player>) -> Self {
        Self {
            is_name_found: vec![false; player.as_ref().map_or(0, |player| player.names().len())],
            player,
            admitted: HashMap::new(),
            nearest: Vec::new(),
            encoding_warnings: BTreeSet::new(),
            games_of_others: 0,
            repeats: 0,
            puzzles: 0,
        }
    }

    /// Whether to use this game. A repeated game is admitted again only if the new copy has a
    /// result or clocks that the earlier ones lack.
    pub fn admit(&mut self, record: &Record) -> bool {
        if is_puzzle(record) {
            self.puzzles += 1;
            return false;
        }
        if !self.has_player(record) {
            self.games_of_others += 1;
            let guesses = record.warnings().iter().filter(|warning| warning.contains("--encoding"));
            self.encoding_warnings.extend(guesses.cloned());
            return false;
        }
        let id = GameId::of(record);
        let completeness = Completeness::of(record);
        let earlier = self.admitted.get(&id).copied();
        self.repeats += usize::from(earlier.is_some());
        let tells_more = Some(completeness) > earlier;
        if tells_more {
            self.admitted.insert(id, completeness);
        }
        tells_more
    }

    fn has_player(&mut self, record: &Record) -> bool {
        let Some(player) = &self.player else { return true };
        let names = Color::ALL.into_iter().filter_map(|side| name_of(record, side));
        let names: Vec<_> = names.map(Name::new).collect();
        let mut has_player = false;
        for (own, is_found) in player.names().iter().zip(&mut self.is_name_found) {
            let is_here = names.iter().any(|name| own.matches(name));
            *is_found |= is_here;
            has_player |= is_here;
        }
        if !has_player {
            for name in names {
                let similarity =
                    player.names().iter().map(|own| own.similarity(&name)).fold(0.0, f64::max);
                self.nearest.push((similarity, name.text));
            }
            self.nearest.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
            self.nearest.dedup();
            self.nearest.truncate(MOST_SUGGESTIONS);
        }
        has_player
    }

    /// Says what was left out, for a person to be told.
    ///
    /// # Errors
    /// If no game was admitted.
    pub fn finish(&self) -> Result<Vec<String>, PlayerError> {
        let nearest = |least: f64| -> Vec<_> {
            self.nearest
                .iter()
                .filter(|(similarity, _)| *similarity >= least)
                .map(|(_, name)| name.clone())
                .collect()
        };
        let similar = nearest(SUSPICIOUSLY_SIMILAR);
        if self.admitted.is_empty() {
            return Err(match &self.player {
                Some(player) if self.games_of_others > 0 => PlayerError::NotFound {
                    name: player.to_string(),
                    nearest: if similar.is_empty() { nearest(0.0) } else { similar },
                },
                _ if self.puzzles > 0 => PlayerError::OnlyPuzzles,
                _ => PlayerError::NoGames,
            });
        }
        let names = self.player.iter().flat_map(Player::names).zip(&self.is_name_found);
        let missing = names.filter(|(_, is_found)| !**is_found);
        let mut notes: Vec<_> = missing
            .map(|(name, _)| format!("no game has {} as White or Black", name.text))
            .collect();
        if self.games_of_others > 0 {
            let games = counted(self.games_of_others, "game");
            notes.push(format!(
                "skipped {games} of other players{}",
                suggestion(&similar).replace("mean", "also mean")
            ));
        }
        notes.extend(self.encoding_warnings.iter().cloned());
        if self.repeats > 0 {
            notes.push(format!("skipped {}", counted(self.repeats, "repeated game")));
        }
        Ok(notes)
    }
}
