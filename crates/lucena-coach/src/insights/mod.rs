//! What keeps going wrong for one player, over many games. `docs/coach.md` defines each figure.

pub mod habits;
mod motifs;
mod openings;
mod trend;

use lucena_chess::Color;
use lucena_review::Phase;

use crate::{
    PlayerGames,
    history::{CLOCK_BANDS, Counts, GameSummary},
    model,
};

/// The chances, in percent, from which a position counts as won.
const WON: f64 = 80.0;
/// Fewer errors or games than this mean almost nothing.
pub const FEW: usize = 5;

impl PlayerGames<'_> {
    /// What keeps going wrong in them.
    pub fn insights(&self) -> model::Insights {
        sum_up(self.player.clone(), &self.games)
    }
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
    let when_winning = scores(|game| game.chances().any(|chances| chances >= WON));
    let when_losing = scores(|game| game.chances().any(|chances| chances <= 100.0 - WON));
    model::Insights {
        player,
        games: games.len(),
        total: row("all", &|game| game.total),
        habits: habits::all(games),
        time_trouble: row("time trouble", &|game| game.in_time_trouble),
        motifs: motifs::commonest(games),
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
