//! `generate`: self-play games turned into shards of labelled positions.

mod edit;
mod games;
mod openings;
mod quick;
mod sampler;
mod searched;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use rayon::prelude::*;

pub use self::games::{GameFlags, Games, Played};
use crate::{
    data::{
        Dataset,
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
    /// Stockfish 19's network, to label the positions [default: Lucena's search labels them]
    #[arg(long, group = "taught")]
    teacher: Option<PathBuf>,
    /// Leave the positions for `label` or the GPU trainer to score
    #[arg(long, group = "taught")]
    unlabelled: bool,
    /// Play without a real search, for many times as many games. Needs --teacher or --unlabelled
    #[arg(long, requires = "taught", conflicts_with = "nodes")]
    quick: bool,
    /// The nodes searched for each move
    #[arg(long, value_parser = parse_count, default_value = "5000")]
    nodes: u64,
    #[command(flatten)]
    games: GameFlags,
    /// Positions in each shard, from 256 to 100M
    #[arg(long, value_parser = parse_count, default_value = "1M")]
    shard_size: u64,
    /// Give each machine its own, and their shards add up
    #[arg(long, default_value_t = 1)]
    seed: u64,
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

    let games = Games::new(&arguments.games)?;
    let teacher = arguments.teacher.as_deref().map(Teacher::load).transpose()?;
    let made = missing.len() as u64 * shard_size;
    let progress = progress_bar(made);
    let started = Instant::now();
    missing.iter().par_bridge().try_for_each(|&number| {
        arguments.make_shard(&games, teacher.as_ref(), number, &path(number))?;
        progress.inc(*shard_size);
        anyhow::Ok(())
    })?;
    progress.finish_and_clear();

    let rate = HumanCount((made as f64 / started.elapsed().as_secs_f64()) as u64);
    println!("{} new positions in {}, {rate} a second", HumanCount(made), folder.display());
    Ok(())
}

impl Arguments {
    fn contents(&self) -> Contents {
        if self.unlabelled { Contents::Unlabelled } else { Contents::Labelled }
    }

    /// A shard depends on the arguments and its number alone, whichever thread makes it.
    fn make_shard(
        &self,
        games: &Games,
        teacher: Option<&Teacher>,
        number: u64,
        path: &Path,
    ) -> Result<()> {
        let size = self.shard_size as usize;
        let mut random = seeded(self.seed, number);
        let Played { mut records, games } = if self.quick {
            games.play_quickly(size, &mut random)
        } else {
            games.play_with_search(size, self.nodes, &mut random)?
        };
        if !self.quick && (self.unlabelled || teacher.is_some()) {
            // The teacher's scores take the place of the search's.
            for record in &mut records {
                record.set_score(0);
            }
        }
        if let Some(teacher) = teacher {
            teacher.label(&mut records);
        }
        if !self.unlabelled {
            random.shuffle(&mut records);
        }
        shard::write(path, self.contents(), &records, games)
    }
}
