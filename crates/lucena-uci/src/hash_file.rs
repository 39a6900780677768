//! Saving the hash table to a file and loading it, for `analyse` and for UCI.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use lucena_engine::Engine;
use lucena_files::Draft;

pub fn load(engine: &mut Engine, path: &Path) -> Result<()> {
    let loaded =
        File::open(path).map_err(anyhow::Error::from).and_then(|file| Ok(engine.load_hash(file)?));
    loaded.with_context(|| format!("cannot load {}", path.display()))
}

/// The temporary file for a table that is to be saved at `path`. Only an earlier table is replaced.
pub fn draft_for(path: &Path) -> Result<Draft> {
    let draft = || {
        let mut start = Vec::new();
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            file => _ = file?.take(8).read_to_end(&mut start)?,
        }
        let is_ours =
            start == b"LUCENATT" || start.is_empty() && (path.is_file() || !path.exists());
        ensure!(is_ours, "it is not a hash table saved by Lucena, and would be replaced");
        Ok(Draft::new(path)?)
    };
    draft().with_context(|| format!("cannot save to {}", path.display()))
}

pub fn save(engine: &Engine, path: &Path) -> Result<()> {
    let draft = draft_for(path)?;
    let saved = engine.save_hash(draft.file()).and_then(|()| draft.commit());
    saved.with_context(|| format!("cannot save to {}", path.display()))
}
