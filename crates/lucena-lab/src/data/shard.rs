//! The shard file: a header of 32 bytes, then the shuffled records of some games, little-endian.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};

use super::Record;
use crate::support::write_whole;

pub const EXTENSION: &str = "shard";
const MAGIC: [u8; 8] = *b"LUCENADT";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    games: u32,
    records: u64,
    reserved: u64,
}

/// A shard whose header has been checked.
#[derive(Clone, Debug)]
pub struct Shard {
    pub path: PathBuf,
    pub games: u32,
    pub records: u64,
}

pub fn write(path: &Path, records: &[Record], games: u32) -> Result<()> {
    let header = Header {
        magic: MAGIC,
        version: VERSION,
        games,
        records: records.len() as u64,
        reserved: 0,
    };
    write_whole(path, &[bytemuck::bytes_of(&header), bytemuck::cast_slice(records)])
}

impl Shard {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let (mut file, mut header) = (File::open(path)?, Header::zeroed());
            let is_long_enough = file.read_exact(bytemuck::bytes_of_mut(&mut header)).is_ok();
            ensure!(
                is_long_enough && header.magic == MAGIC,
                "not a shard of Lucena's training data"
            );
            let Header { version, games, records, .. } = header;
            ensure!(
                version == VERSION,
                "it has format version {version}, and this reads {VERSION}"
            );
            ensure!(
                file.metadata()?.len() == Self::bytes_for(records),
                "it is cut short or damaged"
            );
            Ok(Self { path: path.into(), games, records })
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    /// The size of a shard with this many records.
    pub fn bytes_for(records: u64) -> u64 {
        records
            .saturating_mul(size_of::<Record>() as u64)
            .saturating_add(size_of::<Header>() as u64)
    }

    /// Fills `records`, starting from the one numbered `first`.
    pub fn read(&self, first: u64, records: &mut [Record]) -> Result<()> {
        let mut read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(Self::bytes_for(first)))?;
            file.read_exact(bytemuck::cast_slice_mut(records))
        };
        read().with_context(|| format!("cannot read {}", self.path.display()))
    }
}
