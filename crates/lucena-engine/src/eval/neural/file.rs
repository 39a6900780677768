//! The network file: a header of 128 bytes, then the rows of weights, all little-endian.

use std::{
    borrow::Cow,
    cmp::Ordering,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::{Arc, LazyLock},
};

use bytemuck::{Pod, Zeroable};
use lucena_cpu::Lanes;

use super::{Layout, Network, OUTPUT_BUCKETS, Weights};

#[cfg(target_endian = "big")]
compile_error!("network files are used in place, which needs a little-endian processor");

const MAGIC: [u8; 8] = *b"LUCENANN";
const VERSION: u32 = 1;
const MAX_WIDTH: usize = 4096;
const MAX_BUCKETS: usize = 64;
const MAX_SCALE: i32 = 10_000;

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
    #[error("the network has format version {0}, and this Lucena reads version {VERSION}")]
    Version(u32),
    /// The header describes a network beyond the limits.
    #[error(
        "the network's width must be a multiple of 32 up to {MAX_WIDTH}, with at most \
         {MAX_BUCKETS} king buckets and a scale from 1 to {MAX_SCALE}"
    )]
    Shape,
    /// The file ends early.
    #[error("the network file is cut short")]
    Truncated,
    /// The file is not what was written.
    #[error("the network file is damaged: its checksum or length is wrong")]
    Damaged,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// The CRC-32 of all that follows it.
    checksum: u32,
    width: u32,
    mirrored: u32,
    scale: i32,
    reserved: u32,
    output_biases: [i32; OUTPUT_BUCKETS],
    king_buckets: [u8; 64],
}

const _: () = assert!(size_of::<Header>() == 2 * size_of::<Lanes>());

impl Header {
    fn read(bytes: &[u8]) -> Result<Self, NetworkError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(NetworkError::Foreign);
        }
        let bytes = bytes.get(..size_of::<Self>()).ok_or(NetworkError::Truncated)?;
        let header: Self = bytemuck::pod_read_unaligned(bytes);
        if header.version != VERSION {
            return Err(NetworkError::Version(header.version));
        }
        let width = header.width as usize;
        let is_sane = (1..=MAX_WIDTH).contains(&width)
            && width.is_multiple_of(Lanes::COUNT)
            && header.layout().buckets() <= MAX_BUCKETS
            && (1..=MAX_SCALE).contains(&header.scale);
        if is_sane { Ok(header) } else { Err(NetworkError::Shape) }
    }

    fn layout(&self) -> Layout {
        Layout { king_buckets: self.king_buckets, mirrored: self.mirrored != 0 }
    }

    fn lines_per_row(&self) -> usize {
        self.width as usize / Lanes::COUNT
    }

    fn lines_in_file(&self) -> usize {
        (self.layout().inputs() / 2 + 1 + 2 * OUTPUT_BUCKETS) * self.lines_per_row()
    }

    fn checksum_with(&self, rows: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&bytemuck::bytes_of(self)[std::mem::offset_of!(Self, width)..]);
        hasher.update(rows);
        hasher.finalize()
    }

    fn into_network(self, rows: Cow<'static, [Lanes]>) -> Result<Network, NetworkError> {
        if rows.len() != self.lines_in_file()
            || self.checksum_with(bytemuck::cast_slice(&rows)) != self.checksum
        {
            return Err(NetworkError::Damaged);
        }
        Ok(Network(Arc::new(Weights {
            checksum: self.checksum,
            layout: self.layout(),
            inputs: self.layout().inputs(),
            lines: self.lines_per_row(),
            scale: self.scale,
            output_biases: self.output_biases,
            rows,
        })))
    }
}

/// Bytes on a cache line's boundary, so that weights can be used where they lie.
#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

static BUILT_IN_FILE: &Aligned<[u8]> = &Aligned(*include_bytes!(env!("LUCENA_NETWORK_PATH")));

static BUILT_IN: LazyLock<Network> = LazyLock::new(|| {
    let file = &BUILT_IN_FILE.0;
    let network = Header::read(file).and_then(|header| {
        let rows = bytemuck::try_cast_slice(&file[size_of::<Header>()..]);
        header.into_network(Cow::Borrowed(rows.map_err(|_| NetworkError::Damaged)?))
    });
    network.unwrap_or_else(|error| panic!("this build's network is unusable: {error}"))
});

impl Network {
    /// The network that is part of this build.
    ///
    /// # Panics
    /// If the build was given a damaged network of its own, through `LUCENA_EVALFILE`.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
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
        // Memory is taken as bytes come, since the header may promise far more than there is.
        let (length, mut bytes) = (header.lines_in_file() * size_of::<Lanes>(), Vec::new());
        match source.take(length as u64 + 1).read_to_end(&mut bytes)?.cmp(&length) {
            Ordering::Less => Err(NetworkError::Truncated),
            Ordering::Equal => header.into_network(bytemuck::pod_collect_to_vec(&bytes).into()),
            Ordering::Greater => Err(NetworkError::Damaged),
        }
    }
}

/// A network as a trainer has it, already rounded to integers.
#[cfg(feature = "lab")]
pub struct Parts {
    /// How the inputs are numbered.
    pub layout: Layout,
    /// The neurons of the first layer.
    pub width: usize,
    /// The score that an output of 1.0 stands for.
    pub scale: i32,
    /// In the units of the sums that they are added to.
    pub output_biases: [i32; OUTPUT_BUCKETS],
    /// Rows of `width`: one for every input, the biases, and for every output neuron one for the
    /// side to move and one for the other. Those of the inputs must fit a byte.
    pub rows: Vec<i16>,
}

#[cfg(feature = "lab")]
impl Parts {
    /// Takes a network apart, to train it further.
    pub fn of(network: &Network) -> Self {
        let weights = &*network.0;
        let (inputs, top) = weights.rows.split_at(weights.inputs / 2 * weights.lines);
        let inputs = bytemuck::cast_slice::<_, i8>(inputs).iter().map(|&weight| weight.into());
        Self {
            layout: weights.layout,
            width: weights.lines * Lanes::COUNT,
            scale: weights.scale,
            output_biases: weights.output_biases,
            rows: inputs.chain(top.iter().flat_map(|line| line.0)).collect(),
        }
    }

    /// The contents of the network's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (inputs, top) = self.rows.split_at(self.layout.inputs() * self.width);
        let mut rows: Vec<u8> = inputs.iter().map(|&weight| weight as u8).collect();
        rows.extend(bytemuck::cast_slice::<_, u8>(top));
        let mut header = Header {
            magic: MAGIC,
            version: VERSION,
            checksum: 0,
            width: self.width as u32,
            mirrored: self.layout.mirrored.into(),
            scale: self.scale,
            reserved: 0,
            output_biases: self.output_biases,
            king_buckets: self.layout.king_buckets,
        };
        header.checksum = header.checksum_with(&rows);
        [bytemuck::bytes_of(&header), &rows].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(change: impl FnOnce(&mut Vec<u8>)) -> NetworkError {
        let mut file = BUILT_IN_FILE.0.to_vec();
        change(&mut file);
        Network::read(&file[..]).unwrap_err()
    }

    #[test]
    fn the_built_in_network_reads_as_a_file_and_is_small() {
        assert_eq!(Network::read(&BUILT_IN_FILE.0).unwrap(), Network::built_in());
        assert!(BUILT_IN_FILE.0.len() <= 6_000_000);
    }

    #[test]
    fn every_kind_of_damage_is_named() {
        assert!(matches!(refusal(Vec::clear), NetworkError::Foreign));
        assert!(matches!(refusal(|file| file[0] = b'X'), NetworkError::Foreign));
        assert!(matches!(refusal(|file| file[8] = 2), NetworkError::Version(2)));
        assert!(matches!(refusal(|file| file[19] = 0xff), NetworkError::Shape));
        assert!(matches!(refusal(|file| file.truncate(50)), NetworkError::Truncated));
        assert!(matches!(refusal(|file| file.truncate(5000)), NetworkError::Truncated));
        assert!(matches!(refusal(|file| file[40] ^= 1), NetworkError::Damaged));
        assert!(matches!(refusal(|file| file[5000] ^= 1), NetworkError::Damaged));
        assert!(matches!(refusal(|file| file.push(0)), NetworkError::Damaged));
        assert!(matches!(Network::load("no such file"), Err(NetworkError::Io(_))));
    }

    /// Built byte by byte from `docs/training.md`, so that no change to the code can move it.
    #[test]
    fn format_version_1_is_read_for_ever() {
        let (mut inputs, mut top) = (vec![[0_i8; 32]; 768], vec![[0_i16; 32]; 1 + 16]);
        inputs[3 * 64][0] = -73; // our rook on a1
        top[0][0] = 200; // the bias
        top[1][0] = 64; // the first output neuron, for the side to move
        let mut body = [32, 0, 400, 0].map(u32::to_le_bytes).concat();
        body.extend(
            [&[0; 32 + 64], bytemuck::cast_slice(&inputs), bytemuck::cast_slice(&top)].concat(),
        );
        let checksum = crc32fast::hash(&body).to_le_bytes();
        let file = [&b"LUCENANN\x01\0\0\0"[..], &checksum, &body].concat();

        let position = "4k3/7p/8/8/8/8/8/R3K3 w".parse().unwrap();
        let mut accumulators = super::super::Accumulators::new(Network::read(&file[..]).unwrap());
        accumulators.start(&position);
        assert_eq!(accumulators.evaluate(lucena_cpu::Portable, &position), 200);
    }
}
