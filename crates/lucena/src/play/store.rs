//! Every game is kept as PGN after every move, so that no interruption loses one.

use std::{
    env,
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use lucena_review::{Games, Record};

/// One game's file among the others: `1.pgn`, `2.pgn` and so on.
#[derive(Default)]
pub struct Store {
    /// Chosen at the first save.
    pub file: Option<PathBuf>,
    /// The copies that were asked for, which may be replaced by later ones.
    copies: Vec<PathBuf>,
}

/// The game in a named file, or else the last unfinished one with the file that it is kept in.
pub fn find(named: Option<&Path>) -> Result<(Option<PathBuf>, Record)> {
    if let Some(file) = named {
        return Ok((
            None,
            read(file).with_context(|| format!("cannot resume {}", file.display()))?,
        ));
    }
    let folder = folder()?;
    let unfinished = numbers(&folder).into_iter().rev().find_map(|number| {
        let file = folder.join(format!("{number}.pgn"));
        let record = read(&file).ok().filter(|record| record.result() == "*")?;
        Some((Some(file), record))
    });
    unfinished.with_context(|| format!("there is no unfinished game in {}", folder.display()))
}

impl Store {
    /// Goes on in `file` only if it holds nothing that saving would lose, such as a person's notes.
    pub fn continuing(file: Option<PathBuf>, record: &Record) -> Self {
        let is_ours =
            |file: &PathBuf| fs::read_to_string(file).is_ok_and(|it| it == record.to_string());
        Self { file: file.filter(is_ours), copies: Vec::new() }
    }

    pub fn keep(&mut self, record: &Record) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(claim_file()?),
        };
        // Renaming leaves the old file or the new, whenever the process is killed.
        let draft = file.with_extension("part");
        let written =
            fs::write(&draft, record.to_string()).and_then(|()| fs::rename(&draft, &file));
        written.with_context(|| format!("cannot save the game to {}", file.display()))
    }

    /// Never replaces a file that this game did not write.
    pub fn copy_to(&mut self, file: &Path, record: &Record) -> Result<()> {
        let is_ours = self.copies.iter().any(|copy| copy == file);
        ensure!(
            is_ours || !file.exists(),
            "{} exists already; choose another name",
            file.display()
        );
        let written =
            File::create(file).and_then(|mut it| it.write_all(record.to_string().as_bytes()));
        written.with_context(|| format!("cannot write {}", file.display()))?;
        self.copies.push(file.into());
        Ok(())
    }
}

fn folder() -> Result<PathBuf> {
    let named = env::var_os("LUCENA_GAMES").filter(|it| !it.is_empty()).map(PathBuf::from);
    let usual = || Some(dirs::data_local_dir()?.join("lucena").join("games"));
    named.or_else(usual).context("there is no home folder to keep games in; set LUCENA_GAMES")
}

/// Those of the games in `folder`, in order.
fn numbers(folder: &Path) -> Vec<u32> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let mut numbers: Vec<_> =
        names.filter_map(|name| name.to_str()?.strip_suffix(".pgn")?.parse().ok()).collect();
    numbers.sort_unstable();
    numbers
}

/// Creating the file is what claims it, in case two games start at once.
fn claim_file() -> Result<PathBuf> {
    let folder = folder()?;
    let describe = || format!("cannot save the game in {}", folder.display());
    fs::create_dir_all(&folder).with_context(describe)?;
    let mut number = numbers(&folder).last().copied().map_or(0, u64::from);
    loop {
        number += 1;
        let file = folder.join(format!("{number}.pgn"));
        match File::create_new(&file) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|_| file).with_context(describe),
        }
    }
}

fn read(file: &Path) -> Result<Record> {
    Ok(Games::new(File::open(file)?)?.next().context("it has no game in PGN")???)
}
