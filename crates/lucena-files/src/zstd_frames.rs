//! A Zstandard file of any number of frames. The decoder's own reader stops after the first.

use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::{
    BlockDecodingStrategy, FrameDecoder,
    errors::{FrameDecoderError, ReadFrameHeaderError},
};

/// The largest window of `zstd --long`.
const LARGEST_WINDOW_BYTES: u64 = 1 << 31;

pub struct ZstdFrames<R> {
    source: BufReader<R>,
    frame: FrameDecoder,
}

impl<R: Read> ZstdFrames<R> {
    pub fn new(source: R) -> Self {
        let mut frame = FrameDecoder::new();
        frame.set_max_window_size(LARGEST_WINDOW_BYTES);
        Self { source: BufReader::new(source), frame }
    }
}

impl<R: Read> Read for ZstdFrames<R> {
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
                .is_some_and(|stored| Some(stored) != frame.get_calculated_checksum())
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
