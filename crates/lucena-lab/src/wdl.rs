//! `wdl`: finds the curves from score to result under which some games were most likely.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use lucena_engine::training::{Curves, UNITS_PER_PAWN, material_share};

use crate::{
    data::{Dataset, Outcome},
    support::parse_count,
};

/// Larger scores say nothing about where the curve rises, and games are given up there.
const LARGEST_SCORE: i32 = 4 * UNITS_PER_PAWN;

#[derive(clap::Args)]
pub struct Arguments {
    /// Shards made without a teacher, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The most positions to fit to
    #[arg(long, value_parser = parse_count, default_value = "500k")]
    positions: u64,
}

struct Observation {
    material_share: f32,
    score: i32,
    outcome: Outcome,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut most, mut rest) = Dataset::open(&arguments.data, 0)?;
    let observe = |dataset: &mut Dataset| {
        let records = dataset.sample(arguments.positions)?.into_iter();
        let useful = records.filter(|record| record.outcome() != Outcome::Unknown);
        let useful = useful.filter(|record| i32::from(record.score).abs() < LARGEST_SCORE);
        let observations = useful.map(|record| {
            let material_share = material_share(&record.position()?);
            Ok(Observation {
                material_share,
                score: record.score.into(),
                outcome: record.outcome(),
            })
        });
        observations.collect::<Result<Vec<_>>>()
    };
    let (training, validation) = (observe(&mut most)?, observe(&mut rest)?);
    ensure!(!training.is_empty(), "no position has a game's result: generate without --teacher");

    let fitted = fit(&training);
    let [before, after] = [Curves::FITTED, fitted].map(|curves| surprise(&curves, &validation));
    println!("{} positions from {} games", training.len(), most.games());
    println!("log loss on other games: {before:.4} as built, {after:.4} as fitted");
    let Curves { even, spread } = fitted;
    println!("pub const FITTED: Self = Self {{ even: {even:.1?}, spread: {spread:.1?} }};");
    Ok(())
}

/// Four numbers need no gradients: each is moved while that helps, in ever smaller steps.
fn fit(observations: &[Observation]) -> Curves {
    let curves = |[a, b, c, d]: [f32; 4]| Curves { even: [a, b], spread: [c, d] };
    let mut numbers = [200.0, 200.0, 100.0, 100.0];
    let mut least = surprise(&curves(numbers), observations);
    for step in [32.0, 8.0, 2.0, 0.5] {
        loop {
            let before = least;
            for (index, change) in (0..4).flat_map(|index| [(index, step), (index, -step)]) {
                let mut trial = numbers;
                trial[index] = (trial[index] + change).clamp(10.0, LARGEST_SCORE as f32);
                let loss = surprise(&curves(trial), observations);
                if loss < least {
                    (numbers, least) = (trial, loss);
                }
            }
            if least >= before {
                break;
            }
        }
    }
    curves(numbers)
}

/// The mean negative logarithm of the chance given to what happened.
fn surprise(curves: &Curves, observations: &[Observation]) -> f64 {
    let of_one = |seen: &Observation| {
        let model = curves.at(seen.material_share);
        let [win, loss] = [seen.score, -seen.score].map(|score| model.chance_of_winning(score));
        let chance = match seen.outcome {
            Outcome::Win => win,
            Outcome::Loss => loss,
            _ => 1.0 - win - loss,
        };
        -f64::from(chance.max(1e-6)).ln()
    };
    observations.iter().map(of_one).sum::<f64>() / observations.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curves_that_made_some_results_are_found_again() {
        let truth = Curves { even: [260.0, 150.0], spread: [50.0, 120.0] };
        let mut random = fastrand::Rng::with_seed(1);
        let draw = |_| {
            let (material_share, score, luck) = (random.f32(), random.i32(-600..600), random.f32());
            let [win, loss] =
                [score, -score].map(|score| truth.at(material_share).chance_of_winning(score));
            let outcome = match luck {
                _ if luck < win => Outcome::Win,
                _ if luck < win + loss => Outcome::Loss,
                _ => Outcome::Draw,
            };
            Observation { material_share, score, outcome }
        };
        let found = fit(&(0..20_000).map(draw).collect::<Vec<_>>());
        let pairs = [found.even, found.spread]
            .concat()
            .into_iter()
            .zip([truth.even, truth.spread].concat());
        assert!(pairs.into_iter().all(|(found, truth)| (found - truth).abs() < 12.0), "{found:?}");
    }
}
