//! A game that is played only for the positions that its searches meet.
//!
//! Short searches blunder every dozen moves, so a fair game would be decided before its ending.
//! Here the players may take their blunders back.

use lucena_chess::{Game, Position};
use lucena_engine::{
    Engine, Limits, Monitor, Value,
    lab::{UNITS_PER_PAWN, is_mating_ending},
};

/// Within this score, the game is still open.
const OPEN: i32 = 3 * UNITS_PER_PAWN / 2;
/// Beyond this score, somebody has blundered.
const BLUNDERED: i32 = 3 * UNITS_PER_PAWN;
const MOST_TAKEBACKS: u32 = 10;
/// How many times the usual nodes go into each of the two moves after a takeback.
const SECOND_THOUGHTS: u64 = 5;
/// How long a game goes on with no takeback left, so that won positions are seen too.
const MOST_DECIDED_PLIES: u32 = 16;
/// A game that has made no progress for this many plies has nothing more to show.
pub const STALE_PLIES: u32 = 20;

pub fn play(
    engine: &mut Engine,
    start: Position,
    nodes: u64,
    monitor: &mut dyn Monitor,
    random: &mut fastrand::Rng,
) {
    let mut takebacks = random.u32(..=MOST_TAKEBACKS);
    let mut decided_plies = random.u32(..=MOST_DECIDED_PLIES);
    let (mut game, mut open_positions, mut careful_plies) = (Game::new(start), Vec::new(), 0_u32);
    while game.ending().is_none() && game.position().halfmove_clock() < STALE_PLIES {
        let position = *game.position();
        let care = if careful_plies > 0 { SECOND_THOUGHTS } else { 1 };
        careful_plies = careful_plies.saturating_sub(1);
        let limits = Limits::nodes(nodes.saturating_mul(care));
        let line = &engine.search(&game, &limits, monitor).lines[0];
        let lead = line.units().abs();
        if lead < OPEN {
            open_positions.push(position);
        } else if lead >= BLUNDERED {
            // The last player to think the game open may only have overlooked the other's blunder.
            if takebacks > 0
                && let Some(earlier) = open_positions.pop().and_then(|_| open_positions.pop())
            {
                (game, takebacks, careful_plies) = (Game::new(earlier), takebacks - 1, 2);
                continue;
            }
            let is_proven = matches!(line.value(), Value::Mate(_)) || is_mating_ending(&position);
            if is_proven || decided_plies == 0 {
                return;
            }
            decided_plies -= 1;
        }
        game.play(line.moves()[0]);
    }
}
