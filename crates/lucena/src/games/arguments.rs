//! The options of the commands that work through files of games.

use std::{env, path::PathBuf, time::Duration};

use anyhow::{Result, bail, ensure};
use lucena_coach::{FolderStore, Player, ReadOptions};
use lucena_files::{PACKED_EXTENSIONS, has_extension};
use lucena_pgn::{Encoding, Language};
use lucena_review::Effort;

use crate::arguments::{self, Syzygy};

/// No text could pass for one of these, whatever `--format` says.
const BINARY_EXTENSIONS: [&str; 9] =
    ["zip", "7z", "pdf", "doc", "docx", "odt", "rtf", "xlsx", "cbh"];

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// PGN files, a site's JSON, archives (gz, bz2, xz, zst, zip), folders, or - for standard input
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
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

    /// The cache that all the commands share.
    pub fn store(&self) -> Option<FolderStore> {
        let named = env::var_os("LUCENA_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
        let folder = named.or_else(|| Some(dirs::cache_dir()?.join("lucena")));
        folder.filter(|_| !self.no_cache).map(FolderStore::new)
    }
}

#[derive(clap::Args)]
pub struct PlayerArgument {
    /// Use only this player's games. Give it again for each other name or account of theirs
    #[arg(long = "player", value_name = "NAME")]
    names: Vec<String>,
}

impl PlayerArgument {
    pub fn player(&self) -> Option<Player> {
        Player::new(&self.names)
    }
}
