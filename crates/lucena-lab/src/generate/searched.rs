//! One game of Lucena against itself, with a real search for each move.

use lucena_chess::{Game, Position};
use lucena_engine::{
    Engine, Limits, Value,
    training::{UNITS_PER_PAWN, is_mating_ending},
};

use crate::data::Record;

/// A game is given up once one side has led by this much for [`DECIDED_PLIES`].
const DECIDED: i32 = 4 * UNITS_PER_PAWN;
const DECIDED_PLIES: i32 = 6;
/// One game in this many is played out all the same, so that won positions are seen too.
const PLAYED_OUT: u32 = 8;

/// Returns the game's quiet positions, labelled with their search's score and the result.
pub fn play(
    engine: &mut Engine,
    start: Position,
    limits: &Limits,
    random: &mut fastrand::Rng,
) -> Vec<Record> {
    let mut game = Game::new(start);
    let mut records = Vec::new();
    let may_give_up = random.u32(..PLAYED_OUT) != 0;
    let mut leader = start.turn();
    let mut lead_plies = 0;
    let winner = loop {
        if let Some(ending) = game.ending() {
            break ending.winner();
        }
        let position = *game.position();
        let line = &engine.search(&game, limits, &mut ()).lines[0];
        let mv = line.moves()[0];
        let score = line.units();

        let ahead = if score > 0 { position.turn() } else { !position.turn() };
        lead_plies = if ahead == leader && score.abs() >= DECIDED { lead_plies + 1 } else { 0 };
        leader = ahead;
        let is_proven = matches!(line.value(), Value::Mate(_))
            || is_mating_ending(&position) && score.abs() >= DECIDED;
        if is_proven || may_give_up && lead_plies >= DECIDED_PLIES {
            break Some(leader);
        }
        if mv.is_quiet() && !position.in_check() {
            records.push(Record::new(&position, score));
        }
        game.play(mv);
    };
    for record in &mut records {
        record.set_winner(winner);
    }
    records
}
