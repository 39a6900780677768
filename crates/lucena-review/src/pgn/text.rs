//! Lines of text, however they were saved.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::LONGEST_GAME_BYTES;

/// The lines of a file in UTF-8, UTF-16 or Latin-1, ended by LF, CRLF or CR.
///
/// A line of more than 2 MiB is an error of the kind `FileTooLarge`, after which reading can go on.
pub struct TextLines<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    follows_carriage_return: bool,
    is_in_long_line: bool,
}

impl<'a> TextLines<'a> {
    /// Looks at the start of `source` to learn its encoding.
    ///
    /// # Errors
    /// If it cannot be read, or is not text.
    pub fn new(mut source: impl Read + Send + 'a) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(4).read_to_end(&mut start)?;
        let refuse = |cause: &str| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        let encoding = match start[..] {
            [0x1f, 0x8b, ..]
            | [b'P', b'K', 3, 4]
            | [0x28, 0xb5, 0x2f, 0xfd]
            | [b'B', b'Z', b'h', b'1'..=b'9']
            | [0xfd, b'7', b'z', b'X']
            | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                return refuse("it is compressed; unpack it first");
            }
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return refuse("it is UTF-32; save it as UTF-8");
            }
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
            _ if start.contains(&0) => return refuse("it is not text"),
            _ => None,
        };
        let whole = Cursor::new(start).chain(source);
        let source: Box<dyn Read + Send> = match encoding {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
            None => Box::new(whole),
        };
        Ok(Self {
            source: BufReader::new(source),
            follows_carriage_return: false,
            is_in_long_line: false,
        })
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let bytes = self.source.fill_buf()?;
            if bytes.is_empty() {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            if std::mem::take(&mut self.follows_carriage_return) && bytes[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(bytes.len());
            if !self.is_in_long_line {
                line.extend(&bytes[..length]);
            }
            self.follows_carriage_return = bytes.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if line.len() > LONGEST_GAME_BYTES {
                self.is_in_long_line = end.is_none();
                let cause = "a line is longer than the limit of 2 MiB";
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
            }
            if end.is_some() && !std::mem::take(&mut self.is_in_long_line) {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for TextLines<'_> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().map(|line| line.as_deref().map(decode)).transpose()
    }
}

/// Files are joined from several sources, so each line has its own encoding, and may have a byte
/// order mark.
fn decode(line: &[u8]) -> String {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let text = str::from_utf8(line)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Into::into);
    // DOS ended files with Control-Z, and web pages leave spaces of no width.
    text.replace(['\u{feff}', '\u{200b}', '\x1a', '\0'], "")
}
