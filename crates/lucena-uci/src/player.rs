//! An engine together with the state that its UCI options set.

use std::{
    env, fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, ensure};
use lucena_chess::{CastlingStyle, Move, Position};
use lucena_engine::{Book, ELO_RANGE, Engine, Evaluation, Network, Tablebases};

use super::{command::Quoted, output::Output};

pub const DEFAULT_HASH_MEGABYTES: i32 = 16;
pub const DEFAULT_ELO: i32 = 1500;
/// The skill level that is full strength. Those below are spread evenly over the ratings.
pub const FULL_SKILL: i32 = 20;

#[allow(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub struct Player {
    pub engine: Engine,
    pub castling: CastlingStyle,
    pub shows_wdl: bool,
    pub is_analysing: bool,
    pub uses_book: bool,
    pub book: Option<Book>,
    /// Kept while the evaluation is classical.
    pub network: Network,
    pub limits_strength: bool,
    pub elo: i32,
    pub skill: i32,
    pub hash_file: PathBuf,
    /// Hosts start a new game before the first search, which must not clear a table just loaded.
    pub has_unused_hash: bool,
    /// Most hosts set a size, so the default table is not allocated until it is needed.
    has_hash: bool,
    /// What the options that name files were last set to. Hosts send them again for every game.
    book_file: String,
    network_file: String,
    tablebase_folders: String,
    tablebase_files: FolderListing,
    random: fastrand::Rng,
}

impl Player {
    pub fn new() -> Result<Self> {
        Ok(Self {
            engine: Engine::new(1)?,
            castling: CastlingStyle::Standard,
            shows_wdl: false,
            is_analysing: false,
            uses_book: false,
            book: None,
            network: Network::built_in(),
            limits_strength: false,
            elo: DEFAULT_ELO,
            skill: FULL_SKILL,
            hash_file: PathBuf::new(),
            has_unused_hash: false,
            has_hash: false,
            book_file: String::new(),
            network_file: String::new(),
            tablebase_folders: String::new(),
            tablebase_files: FolderListing::new(),
            random: fastrand::Rng::new(),
        })
    }

    /// Applies what is put off until it is needed: the default hash table and the strength limit.
    pub fn get_ready(&mut self, output: &Output) {
        if !self.has_hash {
            self.set_hash(DEFAULT_HASH_MEGABYTES).unwrap_or_else(|error| output.error(error));
            self.has_hash = true;
        }
        let (weakest, strongest) = ELO_RANGE.into_inner();
        let of_skill = weakest + (strongest - weakest) * self.skill as u32 / FULL_SKILL as u32;
        self.engine.settings.elo = if self.limits_strength {
            Some(self.elo as u32)
        } else {
            (self.skill < FULL_SKILL).then_some(of_skill)
        };
    }

    pub fn set_hash(&mut self, megabytes: i32) -> Result<()> {
        self.engine.set_hash(megabytes as usize)?;
        self.has_hash = true;
        Ok(())
    }

    pub fn named_hash_file(&self) -> Result<&Path> {
        ensure!(!self.hash_file.as_os_str().is_empty(), "set HashFile first");
        Ok(&self.hash_file)
    }

    pub fn load_hash(&mut self) -> Result<()> {
        let file = self.named_hash_file()?.to_owned();
        crate::hash_file::load(&mut self.engine, &file)?;
        self.has_hash = true;
        self.has_unused_hash = true;
        Ok(())
    }

    pub fn set_neural(&mut self, is_neural: bool) {
        let neural = Evaluation::Neural(self.network.clone());
        self.engine.set_evaluation(if is_neural { neural } else { Evaluation::Classical });
    }

    pub fn set_network_file(&mut self, file: &str) -> Result<()> {
        if file != self.network_file {
            self.network =
                open(file, |path| Network::load(path))?.unwrap_or_else(Network::built_in);
            self.network_file = file.into();
            self.set_neural(*self.engine.evaluation() != Evaluation::Classical);
        }
        Ok(())
    }

    pub fn set_book_file(&mut self, file: &str) -> Result<()> {
        if file != self.book_file {
            self.book = open(file, |path| Book::open(path))?;
            self.book_file = file.into();
        }
        Ok(())
    }

    pub fn set_tablebase_folders(&mut self, list: &str, output: &Output) {
        let folders: Vec<_> =
            env::split_paths(list).filter(|folder| !folder.as_os_str().is_empty()).collect();
        let listing = listing(&folders);
        if list == self.tablebase_folders && listing == self.tablebase_files {
            return;
        }
        let (tablebases, errors) = Tablebases::open(folders);
        for error in &errors {
            output.warning(error);
        }
        let files = tablebases.files();
        if !list.is_empty() {
            let pieces = tablebases.max_pieces();
            output.line(format_args!(
                "info string Syzygy has {files} files, for up to {pieces} pieces"
            ));
        }
        self.engine.settings.tablebases = (files > 0).then_some(tablebases);
        self.tablebase_folders = list.into();
        self.tablebase_files = listing;
        // Scores found with other tables, or with none, no longer hold.
        self.engine.new_game();
    }

    pub fn book_move(&mut self, position: &Position) -> Option<Move> {
        let is_playing = !self.is_analysing && self.engine.settings.lines == 1;
        let book = self.book.as_mut().filter(|_| self.uses_book && is_playing)?;
        book.choose(position, self.random.u64(..))
    }
}

/// Each file with its length and the time of its last change.
type FolderListing = Vec<(PathBuf, u64, Option<SystemTime>)>;

fn listing(folders: &[PathBuf]) -> FolderListing {
    let describe = |entry: fs::DirEntry| {
        let metadata = fs::metadata(entry.path()).ok()?;
        Some((entry.path(), metadata.len(), metadata.modified().ok()))
    };
    folders.iter().flat_map(fs::read_dir).flatten().flatten().filter_map(describe).collect()
}

/// An empty name means no file.
fn open<T, E: std::error::Error + Send + Sync + 'static>(
    file: &str,
    open: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    let opened = (!file.is_empty()).then(|| open(file)).transpose();
    opened.with_context(|| format!("cannot use {}", Quoted(file)))
}
