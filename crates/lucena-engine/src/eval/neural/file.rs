//! What the files of all networks have in common: a header of 128 bytes that starts with a magic
//! number, a version and a checksum, and then the weights, all little-endian.

use std::{
    borrow::Cow,
    cmp::Ordering,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::{Arc, OnceLock},
};

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut};
use lucena_cpu::Lanes;

use super::{Format, Network, deep, shallow};

#[cfg(target_endian = "big")]
compile_error!("network files are used in place, which needs a little-endian processor");

const MAGIC: [u8; 8] = *b"LUCENANN";
pub const MAX_WIDTH: usize = 4096;
pub const MAX_SCALE: i32 = 10_000;

/// Why a file is not a network that can be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not start as Lucena's networks do.
    #[error("not a Lucena network")]
    Foreign,
    /// A later release of Lucena wrote the file.
    #[error("the network has format version {0}, and this Lucena reads versions 1 and 2")]
    Version(u32),
    /// The header describes a network beyond the limits.
    #[error(
        "the network's shape is not allowed. Format 2 needs a width that is a multiple of 128, \
         attacks and pawn pairs, 16 neurons after them and at most 10 king buckets; format 1 a \
         multiple of 32 and at most 64. Widths go up to {MAX_WIDTH}, and scales from 1 to {MAX_SCALE}"
    )]
    Shape,
    /// The file ends early.
    #[error("the network file is cut short")]
    Truncated,
    /// The file is not what was written.
    #[error("the network file is damaged: its checksum or length is wrong")]
    Damaged,
}

/// The part of the header that each format fills in its own way.
type Shape = [u8; 112];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// The CRC-32 of all that follows it.
    checksum: u32,
    shape: Shape,
}

const _: () = assert!(size_of::<Header>() == 2 * size_of::<Lanes>());

impl Header {
    fn read(bytes: &[u8]) -> Result<Self, NetworkError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(NetworkError::Foreign);
        }
        let bytes = bytes.get(..size_of::<Self>()).ok_or(NetworkError::Truncated)?;
        Ok(bytemuck::pod_read_unaligned(bytes))
    }

    /// The bytes that are used as they are, and those after them.
    fn lengths(&self) -> Result<[usize; 2], NetworkError> {
        let lengths = match self.version {
            1 => cast::<_, shallow::Shape>(self.shape).length().map(|length| [length, 0]),
            2 => cast::<_, deep::Shape>(self.shape).lengths(),
            other => return Err(NetworkError::Version(other)),
        };
        lengths.ok_or(NetworkError::Shape)
    }

    /// The parts must have the [`Self::lengths`].
    fn into_network(self, rows: Cow<'static, [Lanes]>, rest: Cow<'static, [u8]>) -> Network {
        let format = if self.version == 1 {
            Format::Shallow(Arc::new(shallow::Weights::new(&cast(self.shape), rows)))
        } else {
            Format::Deep(Arc::new(deep::Weights::new(&cast(self.shape), rows, rest)))
        };
        Network { checksum: self.checksum, format }
    }
}

fn checksum(shape: &Shape, weights: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(shape);
    hasher.update(weights);
    hasher.finalize()
}

/// The contents of a network's file.
pub fn assemble(version: u32, shape: Shape, weights: &[u8]) -> Vec<u8> {
    let header = Header { magic: MAGIC, version, checksum: checksum(&shape, weights), shape };
    [bytemuck::bytes_of(&header), weights].concat()
}

/// Bytes on a cache line's boundary, so that weights can be used where they lie.
#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

static EMBEDDED_FILE: &Aligned<[u8]> = &Aligned(*include_bytes!(env!("LUCENA_NETWORK_PATH")));

const IS_SUPPLIED: bool = cfg!(all(target_family = "wasm", feature = "supplied-network"));

static BUILT_IN: OnceLock<Network> = OnceLock::new();

/// The build script has tested its checksum. To do that here would read every weight into memory,
/// even for the classical evaluation.
fn embedded() -> Result<Network, NetworkError> {
    let header = Header::read(&EMBEDDED_FILE.0)?;
    let [rows, rest] = header.lengths()?;
    let weights = &EMBEDDED_FILE.0[size_of::<Header>()..];
    if weights.len() != rows + rest {
        return Err(NetworkError::Damaged);
    }
    Ok(header.into_network(cast_slice(&weights[..rows]).into(), weights[rows..].into()))
}

impl Network {
    /// The network that is part of this build.
    ///
    /// # Panics
    /// If the build was given an unusable network of its own, through `LUCENA_EVALFILE`, or is a
    /// WebAssembly build that is still waiting for [`Self::supply`].
    pub fn built_in() -> Self {
        let load = || {
            let network = (!IS_SUPPLIED).then(embedded).expect("Network::supply was not called");
            network.unwrap_or_else(|error| panic!("this build's network is unusable: {error}"))
        };
        BUILT_IN.get_or_init(load).clone()
    }

    /// Makes this the [built-in](Self::built_in) network, and returns false if there already is one.
    ///
    /// With the feature `supplied-network`, a WebAssembly module carries no network of its own, so
    /// that a page can download one as a compressed file.
    pub fn supply(self) -> bool {
        BUILT_IN.set(self).is_ok()
    }

    /// Reads a network file.
    ///
    /// # Errors
    /// If the file is missing, cut short, damaged or not one of Lucena's.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        Self::read(File::open(path)?)
    }

    /// Reads a network from anywhere.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn read(mut source: impl Read) -> Result<Self, NetworkError> {
        let mut start = Vec::new();
        source.by_ref().take(size_of::<Header>() as u64).read_to_end(&mut start)?;
        let header = Header::read(&start)?;
        let [rows_length, rest_length] = header.lengths()?;
        // Memory is taken as bytes come, since the header may promise far more than there is.
        let length = rows_length + rest_length;
        let mut weights = Vec::new();
        match source.take(length as u64 + 1).read_to_end(&mut weights)?.cmp(&length) {
            Ordering::Less => return Err(NetworkError::Truncated),
            Ordering::Equal if checksum(&header.shape, &weights) == header.checksum => {}
            _ => return Err(NetworkError::Damaged),
        }
        let mut rows = Vec::with_capacity(rows_length / size_of::<Lanes>());
        lucena_cpu::advise_huge_pages(rows.spare_capacity_mut());
        rows.resize(rows_length / size_of::<Lanes>(), Lanes::zeroed());
        cast_slice_mut(&mut rows).copy_from_slice(&weights[..rows_length]);
        Ok(header.into_network(rows.into(), weights[rows_length..].to_vec().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{random_deep_file, random_shallow_file};

    #[test]
    fn the_built_in_network_reads_as_a_file_and_fits_a_crate() {
        assert_eq!(Network::read(&EMBEDDED_FILE.0).unwrap(), Network::built_in());
        assert!(EMBEDDED_FILE.0.len() <= 9_000_000);
    }

    #[test]
    fn every_kind_of_damage_is_named_in_both_formats() {
        for file in [random_shallow_file(), random_deep_file(128)] {
            let refusal = |change: fn(&mut Vec<u8>)| {
                let mut file = file.clone();
                change(&mut file);
                Network::read(&file[..]).unwrap_err()
            };
            assert!(matches!(refusal(Vec::clear), NetworkError::Foreign));
            assert!(matches!(refusal(|file| file[0] = b'X'), NetworkError::Foreign));
            assert!(matches!(refusal(|file| file[8] = 3), NetworkError::Version(3)));
            assert!(matches!(refusal(|file| file[16] += 1), NetworkError::Shape));
            assert!(matches!(refusal(|file| file[19] = 0xff), NetworkError::Shape));
            assert!(matches!(refusal(|file| file[27] = 0xff), NetworkError::Shape));
            assert!(matches!(refusal(|file| file[64] = 64), NetworkError::Shape));
            assert!(matches!(refusal(|file| file.truncate(50)), NetworkError::Truncated));
            assert!(matches!(refusal(|file| file.truncate(5000)), NetworkError::Truncated));
            assert!(matches!(refusal(|file| _ = file.pop()), NetworkError::Truncated));
            assert!(matches!(refusal(|file| file[40] ^= 1), NetworkError::Damaged));
            assert!(matches!(refusal(|file| file[5000] ^= 1), NetworkError::Damaged));
            assert!(matches!(
                refusal(|file| *file.last_mut().unwrap() ^= 1),
                NetworkError::Damaged
            ));
            assert!(matches!(refusal(|file| file.push(0)), NetworkError::Damaged));
        }
        assert!(matches!(Network::load("no such file"), Err(NetworkError::Io(_))));
    }
}
