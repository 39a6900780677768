//! Errors by the habit that their reason points to.

use std::collections::BTreeMap;

use lucena_review::{Habit, Phase};

use super::{
    FEW,
    trend::{self, Sample, Unit},
};
use crate::{
    history::{GameSummary, PlayedError},
    model::{self, hundredths},
};

const EXAMPLES_SHOWN: usize = 3;
/// These take whatever fits no sharper name, so their advice is the least use.
const CATCH_ALLS: [Habit; 3] =
    [Habit::PiecePlacement, Habit::AllowedCombinations, Habit::MissedCombinations];

/// Each habit with its errors. The costliest is first, unless that is a catch-all.
pub fn ranked<'a>(games: &[&'a GameSummary]) -> Vec<(Habit, Vec<PlayedError<'a>>)> {
    let mut by_habit: BTreeMap<Habit, Vec<PlayedError<'_>>> = BTreeMap::new();
    for error in games.iter().flat_map(|game| game.errors()) {
        if let Some(habit) = error.habit() {
            by_habit.entry(habit).or_default().push(error);
        }
    }
    let mut habits: Vec<_> = by_habit.into_iter().collect();
    habits.sort_by(|(_, a), (_, b)| cost(b).total_cmp(&cost(a)));
    if let Some(sharp) = habits.iter().position(|(habit, _)| !CATCH_ALLS.contains(habit)) {
        habits[..=sharp].rotate_right(1);
    }
    habits
}

pub fn all(games: &[&GameSummary]) -> Vec<model::Habit> {
    let habits = ranked(games);
    let samples: Vec<_> = habits.iter().map(|&(habit, _)| samples(habit, games)).collect();
    let tested = samples.iter().filter(|samples| trend::is_testable(samples)).count();
    let describe = |((habit, mut errors), samples): ((Habit, Vec<PlayedError<'_>>), Vec<_>)| {
        errors.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        model::Habit {
            id: habit.to_string(),
            title: habit.title().into(),
            advice: habit.advice().into(),
            errors: errors.len(),
            points: hundredths(cost(&errors)),
            too_few: errors.len() < FEW,
            trend: trend::of(&samples, unit(habit), tested),
            examples: errors.into_iter().take(EXAMPLES_SHOWN).map(PlayedError::example).collect(),
        }
    };
    habits.into_iter().zip(samples).map(describe).collect()
}

fn cost(errors: &[PlayedError<'_>]) -> f64 {
    errors.iter().map(|error| error.cost()).sum()
}

fn unit(habit: Habit) -> Unit {
    match habit {
        Habit::OverlookedThreats => Unit::Threats,
        Habit::MissedCaptures
        | Habit::MissedForks
        | Habit::MissedPins
        | Habit::MissedDiscoveries
        | Habit::MissedCombinations
        | Habit::MissedMates
        | Habit::MissedDraws => Unit::Chances,
        _ => Unit::Moves,
    }
}

/// For each game, how often the habit could have shown and how often it did.
fn samples(habit: Habit, games: &[&GameSummary]) -> Vec<Sample> {
    let is_its_phase = |phase: Phase| match habit {
        Habit::Development => phase == Phase::Opening,
        Habit::Endings => phase == Phase::Endgame,
        _ => true,
    };
    let sample = |game: &&GameSummary| {
        let is_failure = |error: &PlayedError<'_>| error.habit() == Some(habit) && error.is_fair();
        let failures = game.errors().filter(is_failure).count();
        let chances = if unit(habit) == Unit::Moves {
            let moves = game.open_moves.iter().filter(|(phase, _)| is_its_phase(**phase));
            moves.map(|(_, count)| count).sum::<usize>().max(failures)
        } else {
            failures + game.successes.get(&habit).unwrap_or(&0)
        };
        Sample { date: game.date, chances, failures }
    };
    games.iter().map(sample).collect()
}
