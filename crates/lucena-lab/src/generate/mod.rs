//! `generate`: self-play games turned into shards of labelled positions.

mod game;
mod openings;
mod sampler;
mod teacher;
mod tour;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use indicatif::{HumanBytes, HumanCount, ProgressBar};
use lucena_engine::{Engine, Evaluation, Limits, Network};
use rayon::prelude::*;

use self::{openings::Openings, sampler::TreeSampler, teacher::Teacher};
use crate::{
    data::{
        Dataset,
        shard::{self, Shard},
    },
    support::{parse_count, progress_bar, seeded},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the shards
    folder: PathBuf,
    /// How many positions the folder should have from this seed, such as 400M
    #[arg(long, value_parser = parse_count)]
    positions: u64,
    /// A Stockfish network to label positions from inside the searches. Without one, the
    /// positions of the games are labelled with Lucena's search and the result
    #[arg(long)]
    teacher: Option<PathBuf>,
    /// The nodes searched for each move [default: 50 with a teacher, else 5000]
    #[arg(long, value_parser = parse_count)]
    nodes: Option<u64>,
    /// The Lucena network that plays, or "classical" [default: the engine's own]
    #[arg(long)]
    player: Option<PathBuf>,
    /// A file of FENs, one to a line, for half the games to start from
    #[arg(long)]
    openings: Option<PathBuf>,
    /// Positions in each shard, from 256 to 100M
    #[arg(long, value_parser = parse_count, default_value = "1M")]
    shard_size: u64,
    /// Give each machine its own, and their shards add up
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Generator<'a> {
    arguments: &'a Arguments,
    evaluation: Evaluation,
    teacher: Option<Teacher>,
    openings: Openings,
    progress: ProgressBar,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { folder, positions, shard_size, seed, .. } = arguments;
    let sizes = Dataset::BLOCK as u64..=100_000_000;
    ensure!(sizes.contains(shard_size), "--shard-size must be from 256 to 100M");
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let path = |number: u64| folder.join(format!("{seed}-{number:06}.{}", shard::EXTENSION));
    let shards = positions.div_ceil(*shard_size);
    let present = (0..shards).take_while(|&number| path(number).exists()).count() as u64;
    ensure_room(folder, (shards - present).saturating_mul(Shard::bytes_for(*shard_size)))?;
    let missing: Vec<u64> = (present..shards).filter(|&number| !path(number).exists()).collect();

    let generator = Generator {
        arguments,
        evaluation: match &arguments.player {
            None => Evaluation::default(),
            Some(name) if name == Path::new("classical") => Evaluation::Classical,
            Some(file) => Evaluation::Neural(
                Network::load(file).with_context(|| format!("cannot load {}", file.display()))?,
            ),
        },
        teacher: arguments.teacher.as_deref().map(Teacher::load).transpose()?,
        openings: Openings::load(arguments.openings.as_deref())?,
        progress: progress_bar(missing.len() as u64 * shard_size),
    };
    let started = Instant::now();
    missing
        .iter()
        .par_bridge()
        .try_for_each(|&number| generator.make_shard(number, &path(number)))?;
    generator.progress.finish_and_clear();

    let made = missing.len() as u64 * shard_size;
    let rate = HumanCount((made as f64 / started.elapsed().as_secs_f64()) as u64);
    println!("{} new positions in {}, {rate} a second", HumanCount(made), folder.display());
    Ok(())
}

fn ensure_room(folder: &Path, bytes: u64) -> Result<()> {
    let free = fs4::available_space(folder)?;
    let (needed, available) = (HumanBytes(bytes), HumanBytes(free));
    ensure!(
        bytes <= free,
        "the shards need {needed}, but {} has {available} free",
        folder.display()
    );
    Ok(())
}

impl Generator<'_> {
    /// A shard depends on the arguments and its number alone, whichever thread makes it.
    fn make_shard(&self, number: u64, path: &Path) -> Result<()> {
        let size = self.arguments.shard_size as usize;
        let mut random = seeded(self.arguments.seed, number);
        let mut engine = Engine::new(1)?;
        engine.set_evaluation(self.evaluation.clone());
        let mut sampler = self.teacher.as_ref().map(|it| TreeSampler::new(it, random.fork()));
        let nodes = self.arguments.nodes.unwrap_or(if sampler.is_some() { 50 } else { 5000 });

        let (mut records, mut games) = (Vec::with_capacity(size), 0);
        while records.len() < size {
            let start = self.openings.draw(&mut random);
            let before = records.len();
            if let Some(sampler) = &mut sampler {
                tour::play(&mut engine, start, nodes, sampler, &mut random);
                records.append(&mut sampler.records);
            } else {
                records.extend(game::play(&mut engine, start, &Limits::nodes(nodes), &mut random));
            }
            records.truncate(size);
            games += 1;
            self.progress.inc((records.len() - before) as u64);
        }
        random.shuffle(&mut records);
        shard::write(path, &records, games)
    }
}
