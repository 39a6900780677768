//! `distill`: plays, labels and trains together, so that training never runs out of data.

mod pool;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use indicatif::HumanCount;
use lucena_engine::Network;
use rayon::prelude::*;

use self::pool::Pool;
use crate::{
    data::Record,
    generate::{GameFlags, Games},
    support::{parse_count, seeded},
    teacher::Teacher,
    train::{Run, RunFlags, Schedule, Sections, Source, load_network},
};

/// The positions that one thread plays and labels at a time.
const TASK: usize = 8192;
/// The most tasks whose positions are held out to validate with.
const VALIDATION_TASKS: u64 = 32;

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
    #[arg(long, default_value_t = 0.001)]
    learning_rate: f32,
    /// The last share of the run, from 0 to 1, in which the learning rate falls to nothing
    #[arg(long, default_value_t = 0.5)]
    cooldown: f32,
    #[command(flatten)]
    games: GameFlags,
    /// How many times each position is used, up to 16
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=16))]
    uses: u8,
    /// The most positions to hold in memory, and in the checkpoint. Each takes 33 bytes
    #[arg(long, value_parser = parse_count, default_value = "8M")]
    pool: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let schedule = Schedule::new(&arguments.run, arguments.learning_rate, arguments.cooldown)?;
    ensure!(arguments.pool <= 1_000_000_000, "--pool must be at most 1G");
    let start = arguments.start.as_deref().map_or(Ok(Network::built_in()), load_network)?;
    // A run from a later network must not play the games of the run that made it.
    let seed = seeded(arguments.run.seed, u64::from_str_radix(&start.id(), 16)?).u64(..);
    let supply = Supply {
        games: Games::new(&arguments.games)?,
        teacher: Teacher::load(&arguments.teacher)?,
        place: Place { seed, next_task: VALIDATION_TASKS },
        fresh: Vec::new(),
    };
    let mut stream =
        Stream { supply, pool: Pool::default(), capacity: arguments.pool, uses: arguments.uses };
    let run = Run { flags: &arguments.run, schedule, result_weight: 0.0 };
    run.train(&format!("distill from {:?}", arguments.start), Some(&start), &mut stream)
}

/// Where the supply has got to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Place {
    seed: u64,
    next_task: u64,
}

/// New labelled positions, in an order that does not depend on the number of threads.
struct Supply {
    games: Games,
    teacher: Teacher,
    place: Place,
    /// What is left of the latest tasks. The next position is the last.
    fresh: Vec<Record>,
}

impl Supply {
    fn make(&self, tasks: std::ops::Range<u64>) -> Vec<Record> {
        let make = |task| {
            let mut played = self.games.play_quickly(TASK, &mut seeded(self.place.seed, task));
            self.teacher.label(&mut played.records);
            played.records
        };
        tasks.into_par_iter().map(make).collect::<Vec<_>>().concat()
    }

    fn next(&mut self) -> Record {
        loop {
            if let Some(record) = self.fresh.pop() {
                return record;
            }
            let first = self.place.next_task;
            self.place.next_task += 8 * rayon::current_num_threads() as u64;
            self.fresh = self.make(first..self.place.next_task);
            self.fresh.reverse();
        }
    }

    fn positions_supplied(&self) -> u64 {
        (self.place.next_task - VALIDATION_TASKS) * TASK as u64 - self.fresh.len() as u64
    }
}

struct Stream {
    supply: Supply,
    pool: Pool,
    capacity: u64,
    uses: u8,
}

impl Source for Stream {
    fn validation(&mut self, wanted: u64) -> Result<Vec<Record>> {
        Ok(self.supply.make(0..wanted.div_ceil(TASK as u64).min(VALIDATION_TASKS)))
    }

    fn fill(&mut self, samples_before: u64, batch: &mut [Record]) -> Result<()> {
        // The pool grows with the run, so that a short run does not wait for a full one.
        let size = (16 * batch.len() as u64 + samples_before / 32).min(self.capacity);
        let mut random = seeded(!self.supply.place.seed, samples_before);
        self.pool.grow_to(size as usize, || self.supply.next());
        self.pool.draw(batch, self.uses, &mut random, || self.supply.next());
        Ok(())
    }

    fn describe(&self) -> String {
        format!("{} new positions", HumanCount(self.supply.positions_supplied()))
    }

    fn state(&self) -> Vec<&[u8]> {
        let Self { supply, pool, .. } = self;
        vec![
            bytes_of(&supply.place),
            cast_slice(&supply.fresh),
            cast_slice(&pool.records),
            &pool.uses,
        ]
    }

    fn restore(&mut self, sections: &mut Sections<'_>) -> Result<()> {
        sections.copy_to(std::slice::from_mut(&mut self.supply.place))?;
        self.supply.fresh = sections.vec()?;
        self.pool.records = sections.vec()?;
        self.pool.uses = vec![0; self.pool.records.len()];
        sections.copy_to(&mut self.pool.uses)
    }
}
