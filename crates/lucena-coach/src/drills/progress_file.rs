//! Progress in a file, which several programs may use at once.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::PathBuf,
};

use super::DrillProgress;

/// A file of [`DrillProgress`].
#[derive(Clone, Debug)]
pub struct ProgressFile(pub PathBuf);

impl ProgressFile {
    /// What it holds, which is nothing if there is no such file yet.
    ///
    /// # Errors
    /// If it cannot be read, or is something else.
    pub fn read(&self) -> io::Result<DrillProgress> {
        match fs::read_to_string(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(DrillProgress::default()),
            Ok(text) if text.is_empty() => Ok(DrillProgress::default()),
            text => text?.parse().map_err(|error| io::Error::new(ErrorKind::InvalidData, error)),
        }
    }

    /// Merges `more` into the file, and returns all that it then holds. A crash leaves the old file
    /// or the new one.
    ///
    /// # Errors
    /// If it cannot be read or written. It is then unchanged.
    pub fn add(&self, more: DrillProgress) -> io::Result<DrillProgress> {
        self.0.parent().map(fs::create_dir_all).transpose()?;
        // Writing replaces the file, so the lock is on one beside it.
        let real = fs::canonicalize(&self.0).unwrap_or_else(|_| self.0.clone());
        let lock = File::create(real.with_added_extension("lock"))?;
        lock.lock().or_else(|error| {
            if error.kind() == ErrorKind::Unsupported { Ok(()) } else { Err(error) }
        })?;
        let mut progress = self.read()?;
        progress.merge(more);
        lucena_files::write_whole(&self.0, progress.to_string().as_bytes())?;
        Ok(progress)
    }
}
