//! `generate`: self-play games turned into shards of labelled positions.

mod edit;
mod game;
mod openings;
mod quick;
mod sampler;
mod tour;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use indicatif::{HumanCount, ProgressBar};
use lucena_chess::Position;
use lucena_engine::{Engine, Evaluation, Limits, Network, lab::Evaluator};
use rayon::prelude::*;

use self::{openings::Openings, sampler::TreeSampler};
use crate::{
    data::{
        Dataset, Record,
        shard::{self, Contents, Shard},
    },
    support::{ensure_room, parse_count, progress_bar, seeded},
    teacher::Teacher,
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
    #[arg(long, group = "taught")]
    teacher: Option<PathBuf>,
    /// Take positions as for a teacher, but leave them for `label` or the GPU trainer to score
    #[arg(long, group = "taught")]
    unlabelled: bool,
    /// Play without a real search, for many times as many games. Needs --teacher or --unlabelled
    #[arg(long, requires = "taught", conflicts_with = "nodes")]
    quick: bool,
    /// The most positions to take from inside one game's searches
    #[arg(long, value_parser = parse_count, default_value = "150")]
    per_game: u64,
    /// The most random edits to each of those positions, up to 16: a man moved, or two traded
    #[arg(long, requires = "taught", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=16))]
    edits: u8,
    /// The nodes searched for each move [default: 50 with a teacher or unlabelled, else 5000]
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

/// Plays a game from a position, and returns the records to keep of it.
type Player = Box<dyn FnMut(Position, &mut Rng) -> Vec<Record>>;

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
    let extension = arguments.contents().extension();
    let path = |number: u64| folder.join(format!("{seed}-{number:06}.{extension}"));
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

impl Arguments {
    fn contents(&self) -> Contents {
        if self.unlabelled { Contents::Unlabelled } else { Contents::Labelled }
    }
}

impl Generator<'_> {
    /// A shard depends on the arguments and its number alone, whichever thread makes it.
    fn make_shard(&self, number: u64, path: &Path) -> Result<()> {
        let size = self.arguments.shard_size as usize;
        let mut random = seeded(self.arguments.seed, number);
        let mut play = self.player(random.fork())?;
        let (mut records, mut games) = (Vec::with_capacity(size), 0);
        while records.len() < size {
            let before = records.len();
            records.extend(play(self.openings.draw(&mut random), &mut random));
            records.truncate(size);
            games += 1;
            self.progress.inc((records.len() - before) as u64);
        }
        if let Some(teacher) = &self.teacher {
            teacher.label(&mut records)?;
        }
        if !self.arguments.unlabelled {
            random.shuffle(&mut records);
        }
        shard::write(path, self.arguments.contents(), &records, games)
    }

    fn player(&self, random: Rng) -> Result<Player> {
        let Arguments { unlabelled, quick, nodes, per_game, edits, .. } = *self.arguments;
        if quick {
            let mut sampler = TreeSampler::new(quick::EVALUATIONS_PER_MOVE, random);
            let mut evaluator = Evaluator::new(&self.evaluation);
            return Ok(Box::new(move |start, random| {
                quick::play(&mut evaluator, start, &mut sampler, random);
                sampler.finish_game(per_game as usize, edits)
            }));
        }
        let mut engine = Engine::new(1)?;
        engine.set_evaluation(self.evaluation.clone());
        if self.teacher.is_none() && !unlabelled {
            let limits = Limits::nodes(nodes.unwrap_or(5000));
            return Ok(Box::new(move |start, random| {
                game::play(&mut engine, start, &limits, random)
            }));
        }
        let nodes = nodes.unwrap_or(50);
        let mut sampler = TreeSampler::new(nodes.max(quick::EVALUATIONS_PER_MOVE), random);
        Ok(Box::new(move |start, random| {
            tour::play(&mut engine, start, nodes, &mut sampler, random);
            sampler.finish_game(per_game as usize, edits)
        }))
    }
}
