//! Who plays, from where, and what is kept of each game.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fastrand::Rng;
use lucena_engine::{Engine, Evaluation, Limits, Network, training::Evaluator};

use super::{
    openings::Openings,
    quick,
    sampler::{Sampling, TreeSampler},
    searched,
};
use crate::data::Record;

#[derive(Debug, clap::Args)]
pub struct GameFlags {
    /// The Lucena network that plays, or "classical" [default: the engine's own]
    #[arg(long)]
    player: Option<PathBuf>,
    /// A file of FENs, one to a line, for half the games to start from
    #[arg(long)]
    openings: Option<PathBuf>,
    #[command(flatten)]
    sampling: Sampling,
}

pub struct Games {
    evaluation: Evaluation,
    openings: Openings,
    sampling: Sampling,
}

/// The positions of some games, in the order in which they were played.
pub struct Played {
    pub records: Vec<Record>,
    pub games: u32,
}

impl Games {
    pub fn new(flags: &GameFlags) -> Result<Self> {
        let evaluation = match &flags.player {
            None => Evaluation::default(),
            Some(name) if name == Path::new("classical") => Evaluation::Classical,
            Some(file) => Evaluation::Neural(
                Network::load(file).with_context(|| format!("cannot load {}", file.display()))?,
            ),
        };
        let openings = Openings::load(flags.openings.as_deref())?;
        Ok(Self { evaluation, openings, sampling: flags.sampling })
    }

    /// Plays [quick] games until there are `count` positions, which a teacher must still label.
    pub fn play_quickly(&self, count: usize, random: &mut Rng) -> Played {
        let mut sampler = TreeSampler::new(self.sampling, random.fork());
        let mut evaluator = Evaluator::new(&self.evaluation);
        Played::until(count, |records| {
            quick::play(&mut evaluator, self.openings.draw(random), &mut sampler, random);
            sampler.finish_game(records);
        })
    }

    /// Plays [searched] games until there are `count` positions, each with its search's score.
    pub fn play_with_search(&self, count: usize, nodes: u64, random: &mut Rng) -> Result<Played> {
        let mut engine = Engine::new(1)?;
        engine.set_evaluation(self.evaluation.clone());
        let limits = Limits::nodes(nodes);
        Ok(Played::until(count, |records| {
            records.extend(searched::play(
                &mut engine,
                self.openings.draw(random),
                &limits,
                random,
            ));
        }))
    }
}

impl Played {
    fn until(count: usize, mut play_game: impl FnMut(&mut Vec<Record>)) -> Self {
        let mut records = Vec::with_capacity(count);
        let mut games = 0;
        while records.len() < count {
            play_game(&mut records);
            games += 1;
        }
        records.truncate(count);
        Self { records, games }
    }
}
