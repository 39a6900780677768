//! The state of a run on disk: a line with the run's settings, and then sections of bytes, each
//! after its length.

use std::{fs, io::ErrorKind, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::Pod;

use crate::support::write_whole;

const MAGIC_AND_VERSION: &str = "LUCENACK 3 ";
const DAMAGED: &str = "it is cut short or damaged";

pub struct Checkpoint {
    pub path: PathBuf,
    /// What a resumed run must have in common with the one that was interrupted.
    pub settings: String,
}

impl Checkpoint {
    pub fn save(&self, sections: &[&[u8]]) -> Result<()> {
        let title = format!("{MAGIC_AND_VERSION}{}\n", self.settings);
        let lengths: Vec<_> =
            sections.iter().map(|section| (section.len() as u64).to_le_bytes()).collect();
        let mut parts = vec![title.as_bytes()];
        parts
            .extend(lengths.iter().zip(sections).flat_map(|(length, &bytes)| [&length[..], bytes]));
        write_whole(&self.path, &parts)
    }

    /// Hands the saved sections to `restore`, if there is a checkpoint.
    pub fn load<T>(
        &self,
        restore: impl FnOnce(&mut Sections<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let load = || {
            let file = match fs::read(&self.path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                other => other?,
            };
            let title = file.split(|&byte| byte == b'\n').next().unwrap_or_default();
            let Some(saved) = title.strip_prefix(MAGIC_AND_VERSION.as_bytes()) else {
                bail!("this version did not write it. Use its network.lnn with --start");
            };
            let saved = String::from_utf8_lossy(saved);
            ensure!(
                saved == self.settings,
                "it is from a run with other settings ({saved}). Choose another --output"
            );
            restore(&mut Sections(file.get(title.len() + 1..).context(DAMAGED)?)).map(Some)
        };
        load().with_context(|| format!("cannot resume from {}", self.path.display()))
    }
}

/// The sections that are still to be read.
pub struct Sections<'a>(&'a [u8]);

impl<'a> Sections<'a> {
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let (length, rest) = self.0.split_first_chunk().context(DAMAGED)?;
        self.0 = rest;
        self.0.split_off(..u64::from_le_bytes(*length) as usize).context(DAMAGED)
    }

    pub fn vec<T: Pod>(&mut self) -> Result<Vec<T>> {
        self.bytes().map(bytemuck::pod_collect_to_vec)
    }

    pub fn copy_to<T: Pod>(&mut self, target: &mut [T]) -> Result<()> {
        let bytes = self.bytes()?;
        ensure!(bytes.len() == size_of_val(target), DAMAGED);
        bytemuck::cast_slice_mut(target).copy_from_slice(bytes);
        Ok(())
    }
}
