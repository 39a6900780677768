//! `genfens N seed S book FILE`: varied, roughly level openings for games that make training data.

use std::path::Path;

use anyhow::{Context, Result, bail};
use lucena_chess::{Game, Position};
use lucena_engine::{Engine, Limits, Line, Value};

use super::{
    command::{Quoted, first_word, split_at_word},
    openings,
    output::Output,
};

/// An opening that a short search finds worse than this is already decided.
const MAX_CENTIPAWNS: i32 = 200;
const ATTEMPTS: usize = 1000;

pub fn run(arguments: &str, is_stopped: &dyn Fn() -> bool, output: &Output) -> Result<()> {
    let (numbers, book) = split_at_word(arguments, "book");
    let (count, seed) = split_at_word(numbers, "seed");
    let (Ok(count), Ok(seed)) = (count.parse::<u64>(), seed.parse::<u64>()) else {
        bail!("the command is 'genfens COUNT seed SEED book None|FILE'");
    };
    let mut random = fastrand::Rng::with_seed(seed).fork();
    // A name may have spaces in it, or be followed by a host's further settings.
    let book = if Path::new(book).is_file() { book } else { first_word(book).0 };
    let (starts, plies) = match book {
        "" | "None" => (vec![Position::start()], 8..=9),
        book => (
            openings::read(book.as_ref(), &mut random)
                .with_context(|| format!("cannot use {}", Quoted(book)))?,
            2..=5,
        ),
    };
    // An engine of its own keeps options and earlier searches from having any effect.
    let mut engine = Engine::new(1)?;
    for _ in (0..count).take_while(|_| !is_stopped()) {
        let mut attempts = (0..ATTEMPTS).filter_map(|_| {
            let start = *random.choice(&starts)?;
            (0..random.u32(plies.clone())).try_fold(start, |position, _| {
                Some(position.play(*random.choice(position.legal_moves().iter())?))
            })
        });
        let opening = attempts.find(|&position| is_playable(&mut engine, position));
        let opening = opening.context("the book leads to no level position")?;
        output.line(format_args!("info string genfens {}", opening.fen()));
    }
    Ok(())
}

fn is_playable(engine: &mut Engine, position: Position) -> bool {
    let game = Game::new(position);
    let value = engine.search(&game, &Limits::depth(6), &mut ()).lines.first().map(Line::value);
    game.ending().is_none()
        && matches!(value, Some(Value::Centipawns(n)) if n.abs() <= MAX_CENTIPAWNS)
}
