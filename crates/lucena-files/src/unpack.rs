//! Compressed streams, unpacked as they are read.

use std::{
    fmt::Display,
    io::{self, Cursor, Read, Seek, SeekFrom},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use crate::zstd_frames::ZstdFrames;

/// A stream of bytes.
pub type Stream = Box<dyn Read + Send>;

/// The extensions of the formats that [`unpacked`] reads.
pub const PACKED_EXTENSIONS: [&str; 4] = ["gz", "bz2", "xz", "zst"];

/// Real text shrinks to a tenth at best. Far more growth than that is a decompression bomb.
const MOST_GROWTH: u64 = 200;
/// Up to this size, a file may grow by any amount.
const HARMLESS_BYTES: u64 = 64 << 20;

/// What `stream` holds if it is gzip, bzip2, xz or Zstandard, and otherwise `stream` itself.
///
/// # Errors
/// If its start cannot be read. Reading fails later if it is damaged, or grows too much.
pub fn unpacked(stream: impl Read + Send + 'static) -> io::Result<Stream> {
    let stream = Counted::new(stream);
    unpack_within_limit(stream.bytes_read(), Box::new(stream))
}

/// `stored_bytes` counts what has been read from the disk to make `stream`.
pub fn unpack_within_limit(stored_bytes: Arc<AtomicU64>, mut stream: Stream) -> io::Result<Stream> {
    let mut magic = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut magic)?;
    let whole = Cursor::new(magic.clone()).chain(stream);
    let stream: Stream = match magic[..] {
        [0x1f, 0x8b, ..] => Box::new(Decoder(flate2::read::MultiGzDecoder::new(whole))),
        [b'B', b'Z', b'h', b'1'..=b'9'] => {
            Box::new(Decoder(bzip2::read::MultiBzDecoder::new(whole)))
        }
        [0xfd, b'7', b'z', b'X'] => {
            Box::new(Decoder(lzma_rust2::XzReader::new(io::BufReader::new(whole), true)))
        }
        // Lichess's files start with a skippable frame.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Box::new(Decoder(ZstdFrames::new(whole)))
        }
        _ => Box::new(whole),
    };
    Ok(Box::new(GrowthLimit { stream, stored_bytes, unpacked_bytes: 0 }))
}

pub fn check_growth(stored_bytes: u64, unpacked_bytes: u64) -> io::Result<()> {
    if unpacked_bytes > HARMLESS_BYTES.max(stored_bytes.saturating_mul(MOST_GROWTH)) {
        let cause =
            format!("it unpacks to over 64 MiB and over the limit of {MOST_GROWTH} times its size");
        return Err(io::Error::other(cause));
    }
    Ok(())
}

pub fn damaged(cause: impl Display) -> io::Error {
    io::Error::other(format!("the archive is cut short or damaged: {cause}"))
}

/// Puts a decoder's errors into plain words.
struct Decoder<R>(R);

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(damaged)
    }
}

struct GrowthLimit {
    stream: Stream,
    stored_bytes: Arc<AtomicU64>,
    unpacked_bytes: u64,
}

impl Read for GrowthLimit {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.unpacked_bytes += length as u64;
        check_growth(self.stored_bytes.load(Relaxed), self.unpacked_bytes)?;
        Ok(length)
    }
}

/// Counts the bytes that are read through it.
pub struct Counted<R> {
    stream: R,
    count: Arc<AtomicU64>,
}

impl<R> Counted<R> {
    pub fn new(stream: R) -> Self {
        Self { stream, count: Arc::default() }
    }

    pub fn bytes_read(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.count)
    }
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.count.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}

impl<R: Seek> Seek for Counted<R> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.stream.seek(target)
    }
}
