//! `label`: turns unlabelled positions into shards to train on.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;
use indicatif::HumanCount;
use rayon::prelude::*;

use crate::{
    data::{
        Record,
        shard::{self, Contents, Shard},
    },
    support::{ensure_room, progress_bar, seeded},
    teacher::Teacher,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that `generate --unlabelled` has filled
    folder: PathBuf,
    /// Stockfish 19's network, which gives the scores
    #[arg(long)]
    teacher: PathBuf,
    /// The folder for the shards
    #[arg(long)]
    output: PathBuf,
}

pub fn run(Arguments { folder, teacher, output }: &Arguments) -> Result<()> {
    let files = Contents::Unlabelled.files_in(folder)?;
    ensure!(!files.is_empty(), "{} has no unlabelled positions", folder.display());
    let target = |file: &Path| {
        let name = file.file_name().unwrap_or_default();
        output.join(name).with_extension(Contents::Labelled.extension())
    };
    let waiting = files.iter().filter(|file| !target(file).exists());
    let waiting: Vec<Shard> =
        waiting.map(|file| Shard::open(file, Contents::Unlabelled)).collect::<Result<_>>()?;
    let positions = waiting.iter().map(|shard| shard.records).sum();
    fs::create_dir_all(output).with_context(|| format!("cannot create {}", output.display()))?;
    ensure_room(output, Shard::bytes_for(positions))?;

    let teacher = Teacher::load(teacher)?;
    let progress = progress_bar(positions);
    waiting.iter().par_bridge().try_for_each(|source| {
        let mut records = vec![Record::zeroed(); source.records as usize];
        source.read(0, &mut records)?;
        for record in &records {
            record.position().with_context(|| format!("{} is damaged", source.path.display()))?;
        }
        teacher.label(&mut records);
        seeded(source.games.into(), source.records).shuffle(&mut records);
        progress.inc(source.records);
        shard::write(&target(&source.path), Contents::Labelled, &records, source.games)
    })?;
    progress.finish_and_clear();
    println!("{} new positions in {}", HumanCount(positions), output.display());
    Ok(())
}
