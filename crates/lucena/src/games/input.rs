//! Where games come from: files, archives, folders and pipes.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use lucena_pgn::Games;
use same_file::Handle;
use walkdir::WalkDir;

use super::output::{has_others_games, is_draft};
use crate::unpack::{self, Member, Source, has_extension, is_pgn};

pub struct Input {
    pub name: String,
    /// As stored. Unknown for a pipe.
    pub bytes: Option<u64>,
    /// `None` for standard input.
    path: Option<PathBuf>,
    member: Option<Member>,
}

impl Input {
    /// All that `path` stands for. A mistyped name is refused before any work is done.
    pub fn list(path: &Path, output: Option<&Path>) -> Result<Vec<Self>> {
        if path == Path::new("-") {
            return Ok(vec![Self {
                name: "standard input".into(),
                bytes: None,
                path: None,
                member: None,
            }]);
        }
        let inputs =
            if path.is_dir() { Self::in_folder(path, output)? } else { Self::in_file(path)? };
        ensure!(!inputs.is_empty(), "{} has no PGN files", path.display());
        Ok(inputs)
    }

    fn in_folder(folder: &Path, output: Option<&Path>) -> Result<Vec<Self>> {
        let mut inputs = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            let has_games = is_pgn(&path)
                || has_extension(&path, &["zip"]) && is_pgn(&path.with_extension("pgn"))
                || has_extension(&path, &["gz", "bz2", "zst"]) && is_pgn(&path.with_extension(""));
            // An earlier review is no input. Any other file stays one, and so is not replaced.
            let is_output =
                || output.is_some_and(|it| same_file::is_same_file(it, &path).unwrap_or(false));
            if has_games
                && path.is_file()
                && !is_draft(&path)
                && (!is_output() || has_others_games(&path))
            {
                inputs.extend(Self::in_file(&path)?);
            }
        }
        Ok(inputs)
    }

    pub fn in_file(path: &Path) -> Result<Vec<Self>> {
        let name = path.display().to_string();
        let describe = || format!("cannot read {name}");
        let metadata = fs::metadata(path).with_context(describe)?;
        let (bytes, path) = (metadata.is_file().then_some(metadata.len()), path.to_owned());
        // Opening a named pipe would wait for its writer.
        let members = bytes.map(|_| Member::list(&path)).transpose().with_context(describe)?;
        let Some(members) = members.flatten() else {
            return Ok(vec![Self { name, bytes, path: Some(path), member: None }]);
        };
        let input = |member: Member| Self {
            name: format!("{name}: {}", member.name),
            bytes: Some(member.packed_bytes),
            path: Some(path.clone()),
            member: Some(member),
        };
        Ok(members.into_iter().map(input).collect())
    }

    pub fn games(&self, progress: &ProgressBar) -> io::Result<Games<'static>> {
        let watched = |source: Source| -> Source { Box::new(progress.wrap_read(source)) };
        Games::new(match (&self.path, &self.member) {
            (Some(path), Some(member)) => member.unpacked(watched(member.packed(path)?)),
            (Some(path), None) => unpack::unpacked(watched(Box::new(File::open(path)?)))?,
            (None, _) => unpack::unpacked(watched(Box::new(io::stdin())))?,
        })
    }

    pub fn handle(&self) -> Option<Handle> {
        match &self.path {
            Some(path) => self.bytes.and_then(|_| Handle::from_path(path).ok()),
            None => Handle::stdin().ok(),
        }
    }
}
