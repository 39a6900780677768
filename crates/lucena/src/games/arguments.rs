//! The options of the commands that work through files of games.

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Result, bail, ensure};
use lucena_coach::{
    Canceller, DownloadOptions, Filter, FolderStore, GameFile, Player, ReadOptions, Remote,
};
use lucena_files::{PACKED_EXTENSIONS, has_extension};
use lucena_pgn::{Date, Encoding, Language, Speed};
use lucena_review::Effort;

use crate::{
    arguments::{self, Syzygy},
    terminal,
};

/// No text could pass for one of these, whatever `--format` says.
const BINARY_EXTENSIONS: [&str; 9] =
    ["zip", "7z", "pdf", "doc", "docx", "odt", "rtf", "xlsx", "cbh"];

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// PGN files, a site's JSON, archives (gz, bz2, xz, zst, zip), folders, - for standard input,
    /// lichess:NAME, chesscom:NAME, or links to Lichess games and studies
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub recent: Recent,
    /// Use only the games up to this day or month
    #[arg(long, value_name = "DATE", value_parser = Filter::read_date)]
    until: Option<Date>,
    /// Use only games of these speeds: bullet, blitz, rapid, classical, correspondence
    #[arg(long = "speed", value_name = "SPEED", value_parser = Filter::read_speed, value_delimiter = ',')]
    speeds: Vec<Speed>,
    /// Search each position to this depth [default: search 25,000 nodes]
    #[arg(long, value_parser = arguments::depth(), conflicts_with = "time")]
    depth: Option<u32>,
    /// Search each position for this long, such as 0.5 (seconds) or 200ms
    #[arg(long, value_parser = arguments::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    pub syzygy: Syzygy,
    /// How many games to review at once [default: one for each core]
    #[arg(long, value_parser = arguments::thread_count())]
    pub threads: Option<u16>,
    /// Write to this file
    #[arg(long, short)]
    pub output: Option<PathBuf>,
    /// Replace that file even if something in it would be lost
    #[arg(long, requires = "output")]
    pub force: bool,
    /// The language of the piece letters, such as german or fr [default: the one that is legal]
    #[arg(long)]
    language: Option<Language>,
    /// The encoding of the files, such as windows-1250 [default: UTF-8, or else a guess]
    #[arg(long)]
    encoding: Option<Encoding>,
    /// Search every game again, and keep nothing for the next run
    #[arg(long)]
    no_cache: bool,
}

impl Arguments {
    /// The format that was asked for, or else the one that the output's extension names.
    pub fn format<T: clap::ValueEnum>(&self, asked: Option<T>) -> Result<Option<T>> {
        let Some((path, extension)) =
            self.output.as_ref().and_then(|path| Some((path, path.extension()?)))
        else {
            return Ok(asked);
        };
        let extension = extension.to_string_lossy();
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names: Vec<_> =
            values.map(|value| format!(".{}", value.get_name().replace("text", "txt"))).collect();
        let refusal = format!("cannot write a .{extension} file; use {}", names.join(", "));
        ensure!(!has_extension(path, &PACKED_EXTENSIONS), "{refusal}, and pack it afterwards");
        ensure!(!has_extension(path, &BINARY_EXTENSIONS), refusal);
        match asked.or_else(|| T::from_str(&extension, true).ok()) {
            None => bail!("{refusal}, or choose a format with --format"),
            format => Ok(format),
        }
    }

    pub fn effort(&self) -> Option<Effort> {
        self.depth.map(Effort::Depth).or(self.time.map(Effort::Time))
    }

    pub fn read_options(&self) -> ReadOptions {
        ReadOptions { language: self.language, encoding: self.encoding }
    }

    pub fn store(&self) -> Option<FolderStore> {
        cache().filter(|_| !self.no_cache)
    }

    pub fn filter(&self) -> Filter {
        Filter { until: self.until, speeds: self.speeds.clone(), ..self.recent.filter() }
    }

    /// All that one argument stands for.
    pub fn list(&self, source: &Path) -> Result<Vec<GameFile>> {
        let Some(remote) = remote(source)? else { return Ok(GameFile::list(source)?) };
        Ok(vec![GameFile::remote(remote, download_options(&self.filter()))])
    }
}

/// A file with such a name is still a file.
fn remote(source: &Path) -> Result<Option<Remote>> {
    Ok(source.to_str().filter(|_| !source.exists()).map(Remote::recognise).transpose()?.flatten())
}

/// The cache that all the commands share.
pub fn cache() -> Option<FolderStore> {
    let named = env::var_os("LUCENA_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(dirs::cache_dir()?.join("lucena"))).map(FolderStore::new)
}

#[derive(Clone, Copy, clap::Args)]
pub struct Recent {
    /// Use only the games from this day on, such as 2024-10-05 or 2024-10
    #[arg(long, value_name = "DATE", value_parser = Filter::read_date)]
    since: Option<Date>,
    /// Use only this many of the latest games
    #[arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    last: Option<usize>,
}

impl Recent {
    pub fn filter(self) -> Filter {
        Filter { since: self.since, last: self.last, ..Filter::default() }
    }
}

pub fn download_options(filter: &Filter) -> DownloadOptions {
    filter.download_options(Arc::new(|text| terminal::note(text)), Canceller::new())
}

#[derive(clap::Args)]
pub struct PlayerArgument {
    /// Use only this player's games. Give it again for each other name or account of theirs
    #[arg(long = "player", value_name = "NAME")]
    names: Vec<String>,
}

impl PlayerArgument {
    /// If none is named and all the games come from accounts, it is their owner.
    pub fn player(&self, games: &Arguments) -> Option<Player> {
        let account = |source: &PathBuf| Some(remote(source).ok()??.account()?.to_owned());
        Player::new(&self.names).or_else(|| {
            let mut names = games.files.iter().map(account).collect::<Option<Vec<_>>>()?;
            names.dedup_by_key(|name| name.to_lowercase());
            Player::new(names)
        })
    }
}
