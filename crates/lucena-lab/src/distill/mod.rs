//! `distill`: plays, labels and trains together, so that training never runs out of data.

mod rounds;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use indicatif::HumanCount;
use lucena_engine::Network;
use rayon::prelude::*;

use self::rounds::{Round, Rounds};
use crate::{
    data::{
        Dataset, Record,
        shard::{self, Contents, Shard},
    },
    generate::{GameFlags, Games, Played},
    support::{ensure_room, parse_count, seeded},
    teacher::Teacher,
    train::{Run, RunFlags, Schedule, Source, load_network},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Stockfish 19's network, which labels the positions
    #[arg(long)]
    teacher: PathBuf,
    /// The network to train further [default: the engine's own]
    #[arg(long)]
    start: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    /// The learning rate while it holds
    #[arg(long, default_value_t = 0.0007)]
    learning_rate: f32,
    /// The last share of the run, from 0 to 1, in which the learning rate falls to nothing
    #[arg(long, default_value_t = 0.8)]
    cooldown: f32,
    #[command(flatten)]
    games: GameFlags,
    /// How many times each position is used, up to 16
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=16))]
    uses: u8,
    /// How many positions to train on at a time. They are kept in `pool` in the output folder, at 32
    /// bytes each. More is better, as long as the file cache holds them
    #[arg(long, value_parser = parse_count, default_value = "100M")]
    pool: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let schedule = Schedule::new(&arguments.run, arguments.learning_rate, arguments.cooldown)?;
    let start = arguments.start.as_deref().map_or(Ok(Network::built_in()), load_network)?;
    let mut pool = Pool {
        games: Games::new(&arguments.games)?,
        teacher: Teacher::load(&arguments.teacher)?,
        // A run from a later network must not play the games of the run that made it.
        seed: seeded(arguments.run.seed, u64::from_str_radix(&start.id(), 16)?).u64(..),
        folder: arguments.run.output.join("pool"),
        rounds: Rounds::new(arguments.pool, arguments.uses.into()),
        current: None,
    };
    let Arguments { start: file, pool: positions, uses, .. } = arguments;
    let origin = format!("distill from {file:?}, pool {positions}, uses {uses}");
    let run = Run { flags: &arguments.run, schedule, result_weight: 0.0 };
    run.train(&origin, Some(&start), &mut pool)
}

/// The shards that are being trained on, and the means to make more.
struct Pool {
    games: Games,
    teacher: Teacher,
    seed: u64,
    folder: PathBuf,
    rounds: Rounds,
    current: Option<(Round, Dataset)>,
}

impl Pool {
    /// Labelled positions in random order, which depend only on the seed and their `number`.
    fn play(&self, number: u64, positions: u64) -> Played {
        let mut random = seeded(self.seed, number);
        let mut played = self.games.play_quickly(positions as usize, &mut random);
        self.teacher.label(&mut played.records);
        random.shuffle(&mut played.records);
        played
    }

    fn path(&self, shard: u64) -> PathBuf {
        self.folder.join(format!("{shard:06}.{}", Contents::Labelled.extension()))
    }

    /// Deletes the shards that are finished with, and makes those that `round` lacks.
    fn prepare(&self, round: &Round) -> Result<Dataset> {
        let Self { folder, rounds, .. } = self;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        for path in rounds.finished_before(round).map(|shard| self.path(shard)) {
            if path.exists() {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot delete {}", path.display()))?;
            }
        }
        let present = Contents::Labelled.files_in(folder)?.len() as u64;
        let to_come = rounds.most_shards().saturating_sub(present);
        ensure_room(folder, to_come.saturating_mul(Shard::bytes_for(rounds.shard_size)))?;

        let missing = round.shards.clone().filter(|&shard| !self.path(shard).exists());
        missing.par_bridge().try_for_each(|shard| {
            let Played { records, games } = self.play(shard, rounds.shard_size);
            shard::write(&self.path(shard), Contents::Labelled, &records, games)
        })?;
        let open = |shard| Shard::open(&self.path(shard), Contents::Labelled);
        let shards = round.shards.clone().map(open).collect::<Result<_>>()?;
        Ok(Dataset::of(shards, self.seed ^ round.shards.end))
    }
}

impl Source for Pool {
    fn validation(&mut self, wanted: u64) -> Result<Vec<Record>> {
        // No shard has this number.
        Ok(self.play(u64::MAX, wanted).records)
    }

    fn fill(&mut self, samples_before: u64, batch: &mut [Record]) -> Result<()> {
        // A round can end after any block.
        let samples = (samples_before..).step_by(Dataset::BLOCK);
        for (sample, block) in samples.zip(batch.chunks_mut(Dataset::BLOCK)) {
            let (round, dataset) = match &mut self.current {
                Some(current) if current.0.samples.contains(&sample) => current,
                _ => {
                    let round = self.rounds.after(sample);
                    let dataset = self.prepare(&round)?;
                    self.current.insert((round, dataset))
                }
            };
            dataset.read(sample - round.samples.start, block)?;
        }
        Ok(())
    }

    fn describe(&self, samples: u64) -> String {
        let shards = samples.checked_sub(1).map_or(0, |last| self.rounds.after(last).shards.end);
        format!("{} new positions", HumanCount(shards * self.rounds.shard_size))
    }
}
