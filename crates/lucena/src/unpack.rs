//! Compressed files, unpacked as they are read.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use flate2::{
    CrcReader,
    read::{DeflateDecoder, MultiGzDecoder},
};
use ruzstd::decoding::{
    BlockDecodingStrategy, FrameDecoder,
    errors::{FrameDecoderError, ReadFrameHeaderError},
};
use zip::{CompressionMethod, ZipArchive};

pub type Source = Box<dyn Read + Send>;

/// Real games shrink to a tenth at best.
const MOST_GROWTH: u64 = 200;
/// Up to this size, a file may have grown by any amount.
const HARMLESS_BYTES: u64 = 64 << 20;

fn check_growth(packed: u64, unpacked: u64) -> io::Result<()> {
    if unpacked > HARMLESS_BYTES.max(packed.saturating_mul(MOST_GROWTH)) {
        let cause =
            format!("it unpacks to over 64 MiB and over the limit of {MOST_GROWTH} times its size");
        return Err(io::Error::other(cause));
    }
    Ok(())
}

/// What `source` holds, if it is gzip, bzip2 or Zstandard, and otherwise `source` itself.
pub fn unpacked(mut source: Source) -> io::Result<Source> {
    let mut magic = Vec::new();
    source.by_ref().take(4).read_to_end(&mut magic)?;
    let unpacker: fn(Source) -> Source = match magic[..] {
        [0x1f, 0x8b, ..] => |it| Box::new(MultiGzDecoder::new(it)),
        [b'B', b'Z', b'h', b'1'..=b'9'] => |it| Box::new(bzip2::read::MultiBzDecoder::new(it)),
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            |it| Box::new(Zstandard { source: BufReader::new(it), frame: FrameDecoder::new() })
        }
        _ => return Ok(Box::new(Cursor::new(magic).chain(source))),
    };
    Ok(Guarded::around(Box::new(Cursor::new(magic).chain(source)), unpacker))
}

struct Counted(Source, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| _ = self.1.fetch_add(length as u64, Relaxed))
    }
}

/// Holds an unpacker to the limit on growth, and words its errors.
struct Guarded {
    unpacker: Source,
    packed: Arc<AtomicU64>,
    unpacked: u64,
}

impl Guarded {
    fn around(source: Source, unpacker: impl FnOnce(Source) -> Source) -> Source {
        let packed = Arc::<AtomicU64>::default();
        let unpacker = unpacker(Box::new(Counted(source, Arc::clone(&packed))));
        Box::new(Self { unpacker, packed, unpacked: 0 })
    }
}

impl Read for Guarded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.unpacker.read(buffer).map_err(damaged)?;
        self.unpacked += length as u64;
        check_growth(self.packed.load(Relaxed), self.unpacked).map(|()| length)
    }
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the archive is cut short or damaged: {cause}"))
}

/// Any number of frames. Lichess's files have many, with frames to skip between them.
struct Zstandard {
    source: BufReader<Source>,
    frame: FrameDecoder,
}

impl Read for Zstandard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { source, frame } = self;
        while frame.can_collect() == 0 {
            if !frame.is_finished() {
                let step = BlockDecodingStrategy::UptoBlocks(1);
                frame.decode_blocks(&mut *source, step).map_err(io::Error::other)?;
                continue;
            }
            if frame
                .get_checksum_from_data()
                .is_some_and(|it| Some(it) != frame.get_calculated_checksum())
            {
                return Err(io::Error::other("a checksum is wrong"));
            }
            if source.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match frame.reset(&mut *source) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    if io::copy(&mut source.take(length.into()), &mut io::sink())? < length.into() {
                        return Err(io::ErrorKind::UnexpectedEof.into());
                    }
                }
                started => started.map_err(io::Error::other)?,
            }
        }
        frame.read(buffer)
    }
}

/// A PGN file in a zip archive.
pub struct Member {
    pub name: String,
    pub packed_bytes: u64,
    start: u64,
    is_deflated: bool,
    checksum: u32,
}

impl Member {
    /// Those of an archive, or `None` if the file is no zip archive.
    pub fn list(path: &Path) -> io::Result<Option<Vec<Self>>> {
        let (mut file, mut magic) = (File::open(path)?, [0; 4]);
        if file.read_exact(&mut magic).is_err() || !matches!(&magic, b"PK\x03\x04" | b"PK\x05\x06")
        {
            return Ok(None);
        }
        let size = file.metadata()?.len();
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        let (mut members, mut unpacked) = (Vec::new(), 0_u64);
        for number in 0..archive.len() {
            let entry = archive.by_index_raw(number).map_err(damaged)?;
            let name = entry.name().map_err(damaged)?.into_owned();
            if !is_pgn(Path::new(&name)) {
                continue;
            }
            let is_deflated = entry.compression() == CompressionMethod::DEFLATE;
            if entry.encrypted() || !is_deflated && entry.compression() != CompressionMethod::STORE
            {
                let cause =
                    format!("{name} is encrypted or packed in an unusual way; unpack it first");
                return Err(io::Error::other(cause));
            }
            unpacked = unpacked.saturating_add(entry.size());
            check_growth(size, unpacked)?;
            let start = entry.data_start().ok_or_else(|| damaged("a file has no data"))?;
            let (packed_bytes, checksum) = (entry.compressed_size(), entry.crc32());
            members.push(Self { name, packed_bytes, start, is_deflated, checksum });
        }
        Ok(Some(members))
    }

    /// Its bytes as they lie in the archive.
    pub fn packed(&self, archive: &Path) -> io::Result<Source> {
        let mut file = File::open(archive)?;
        file.seek(SeekFrom::Start(self.start))?;
        Ok(Box::new(file.take(self.packed_bytes)))
    }

    pub fn unpacked(&self, packed: Source) -> Source {
        Guarded::around(packed, |it| {
            let source = if self.is_deflated { Box::new(DeflateDecoder::new(it)) } else { it };
            Box::new(Checked(CrcReader::new(source), self.checksum))
        })
    }
}

struct Checked(CrcReader<Source>, u32);

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        let is_wrong = length == 0 && !buffer.is_empty() && self.0.crc().sum() != self.1;
        if is_wrong { Err(io::Error::other("a checksum is wrong")) } else { Ok(length) }
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// By its name. A Mac puts a hidden file of the same extension beside each.
pub fn is_pgn(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    has_extension(path, &["pgn"]) && !is_hidden
}
