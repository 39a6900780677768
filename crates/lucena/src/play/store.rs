//! Every game is kept as PGN after every move, so that no interruption loses one.

use std::{
    collections::BTreeSet,
    env,
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use lucena_files::write_whole;
use lucena_pgn::{Games, Record};

const LOCKS: &str = ".locks";

/// One game's file among the others: `1.pgn`, `2.pgn` and so on.
#[derive(Default)]
pub struct Store {
    /// Chosen at the first save.
    pub file: Option<PathBuf>,
    /// Held while that file is in play.
    lock: Option<File>,
    /// The copies that were asked for, which may be replaced by later ones.
    copies: Vec<PathBuf>,
}

/// The game in a named file, or else the last unfinished one with the store that it is kept in.
pub fn find(named: Option<&Path>) -> Result<(Store, Record)> {
    if let Some(file) = named {
        let record = read(file).with_context(|| format!("cannot resume {}", file.display()))?;
        if file.with_file_name(LOCKS).is_dir() {
            lock(file)?;
        }
        return Ok((Store::default(), record));
    }
    let folder = folder()?;
    let unfinished = |file: &Path| read(file).ok().filter(|record| record.result() == "*");
    for file in
        numbers(&folder).into_iter().rev().map(|number| folder.join(format!("{number}.pgn")))
    {
        if unfinished(&file).is_some() {
            let lock = lock(&file)?;
            // It may have been finished just before the lock was had.
            if let Some(record) = unfinished(&file) {
                return Ok((Store { file: Some(file), lock, copies: Vec::new() }, record));
            }
        }
    }
    bail!("there is no unfinished game in {}", folder.display())
}

/// Keeps other processes from the game in `file`, where the file system can. Saving replaces that
/// file, so the lock is on one beside it. The system releases it however the process ends.
fn lock(file: &Path) -> Result<Option<File>> {
    let folder = file.with_file_name(LOCKS);
    let _ = fs::create_dir(&folder);
    let Ok(lock) = File::create(folder.join(file.file_stem().unwrap_or_default())) else {
        return Ok(None);
    };
    let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    ensure!(
        !is_taken,
        "the game in {} is being played elsewhere; quit it there first",
        file.display()
    );
    Ok(Some(lock))
}

impl Store {
    /// Goes on in its file only if that holds nothing that saving would lose, such as a person's notes.
    pub fn continuing(self, record: &Record) -> Self {
        // The order of the tags is no loss.
        let lines = |text: &str| text.lines().map(String::from).collect::<BTreeSet<_>>();
        let text = self.file.as_ref().and_then(|file| fs::read_to_string(file).ok());
        if text.is_some_and(|text| lines(&text) == lines(&record.to_string())) {
            self
        } else {
            Self::default()
        }
    }

    pub fn keep(&mut self, record: &Record) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let file = claim_file()?;
                self.lock = lock(&file)?;
                none.insert(file)
            }
        };
        write_whole(file, record.to_string().as_bytes())
            .with_context(|| format!("cannot save the game to {}", file.display()))
    }

    /// Never replaces a file that this game did not write.
    pub fn copy_to(&mut self, file: &Path, record: &Record) -> Result<()> {
        let is_ours = self.copies.iter().any(|copy| copy == file);
        ensure!(
            is_ours || !file.exists(),
            "{} exists already; choose another name",
            file.display()
        );
        write_whole(file, record.to_string().as_bytes())
            .with_context(|| format!("cannot write {}", file.display()))?;
        self.copies.push(file.into());
        Ok(())
    }
}

fn folder() -> Result<PathBuf> {
    let named = env::var_os("LUCENA_GAMES").filter(|path| !path.is_empty()).map(PathBuf::from);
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
