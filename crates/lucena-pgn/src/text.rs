//! Bytes into lines of text.

use std::{
    collections::VecDeque,
    fmt,
    io::{self, BufRead, BufReader, Cursor, Read},
    str::FromStr,
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::MAX_GAME_BYTES;

/// How much of a file's start is looked at to learn what kind of file it is.
const START_BYTES: u64 = 64;
/// How much text a guess at the encoding is based on.
const SAMPLE_BYTES: usize = 1 << 20;

/// A text encoding. It is parsed from a label such as `windows-1250`, `latin2` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// A label that no [`Encoding`] has.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected an encoding such as utf-8, utf-16le, windows-1250, windows-1252 or koi8-r")]
#[non_exhaustive]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or(UnknownEncoding)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// A file's bytes, with UTF-16 already turned into UTF-8.
pub(crate) struct Source<'a> {
    pub start: Vec<u8>,
    /// The whole file, including `start`.
    pub bytes: BufReader<Box<dyn Read + Send + 'a>>,
}

impl<'a> Source<'a> {
    pub fn open(file: impl Read + Send + 'a, encoding: Option<Encoding>) -> io::Result<Self> {
        // Other encodings wait until the file is split into lines, some of which may be UTF-8.
        let wide = encoding.map(|encoding| encoding.0).filter(|named| !named.is_ascii_compatible());
        let mut decoded = DecodeReaderBytesBuilder::new()
            .encoding(wide)
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(true)
            .build(file);
        let mut start = Vec::new();
        decoded.by_ref().take(START_BYTES).read_to_end(&mut start)?;
        if let Some(cause) = why_not_text(&start) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        let whole: Box<dyn Read + Send> = Box::new(Cursor::new(start.clone()).chain(decoded));
        Ok(Self { start, bytes: BufReader::new(whole) })
    }
}

fn why_not_text(start: &[u8]) -> Option<&'static str> {
    match start {
        [0x1f, 0x8b, ..]
        | [b'P', b'K', 3, 4, ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', ..]
        | [0xfd, b'7', b'z', b'X', ..]
        | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some("it is compressed; unpack it first"),
        _ if start.iter().take(4).any(|&byte| byte == 0) => {
            Some("it is not text, or its encoding must be named, as in --encoding utf-16le")
        }
        _ => None,
    }
}

/// The lines of a file, ended by LF, CRLF or CR.
///
/// UTF-8 is always read as such, and so is UTF-16 with a byte order mark. For any other line the
/// encoding is either named or [guessed](Self::guessed_encoding).
///
/// A line of more than 2 MiB is an error of the kind `FileTooLarge`, after which reading can go on.
pub struct TextLines<'a> {
    raw: RawLines<'a>,
    /// Lines that were read early, as the sample for a guess.
    ahead: VecDeque<io::Result<Vec<u8>>>,
    named: Option<Encoding>,
    guessed: Option<Encoding>,
}

impl<'a> TextLines<'a> {
    /// Starts reading, and guesses the encoding if it has to.
    ///
    /// # Errors
    /// If `file` cannot be read, or is not text.
    pub fn new(file: impl Read + Send + 'a) -> io::Result<Self> {
        Self::with_encoding(file, None)
    }

    /// Like [`Self::new`], but an `encoding` that is given takes the place of the guess.
    ///
    /// # Errors
    /// If `file` cannot be read, or is not text.
    pub fn with_encoding(
        file: impl Read + Send + 'a,
        encoding: Option<Encoding>,
    ) -> io::Result<Self> {
        Ok(Self::from_source(Source::open(file, encoding)?, encoding))
    }

    pub(crate) fn from_source(source: Source<'a>, named: Option<Encoding>) -> Self {
        let raw = RawLines {
            bytes: source.bytes,
            follows_carriage_return: false,
            is_in_long_line: false,
        };
        Self { raw, ahead: VecDeque::new(), named, guessed: None }
    }

    /// The encoding that was guessed for the lines so far, if one had to be.
    pub fn guessed_encoding(&self) -> Option<Encoding> {
        self.guessed
    }

    /// Decodes each line alone, because people join files from several sources.
    fn decode(&mut self, line: &[u8]) -> String {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if let Ok(text) = str::from_utf8(line) {
            return without_invisible_marks(text);
        }
        let encoding = self.named.or(self.guessed).unwrap_or_else(|| self.guess(line));
        without_invisible_marks(&encoding.0.decode_without_bom_handling(line).0)
    }

    /// Guesses from the first line that is not UTF-8, and from others like it further on.
    fn guess(&mut self, first: &[u8]) -> Encoding {
        let mut sample = first.to_vec();
        let mut bytes_read = 0;
        while bytes_read < SAMPLE_BYTES
            && let Some(line) = self.raw.read_line().transpose()
        {
            bytes_read += line.as_ref().map_or(SAMPLE_BYTES, |line| line.len() + 1);
            if let Ok(line) = &line
                && str::from_utf8(line).is_err()
            {
                sample.push(b'\n');
                sample.extend(line);
            }
            self.ahead.push_back(line);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, true);
        *self.guessed.insert(Encoding(detector.guess(None, Utf8Detection::Deny)))
    }
}

impl Iterator for TextLines<'_> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.ahead.pop_front().or_else(|| self.raw.read_line().transpose())?;
        Some(line.map(|line| self.decode(&line)))
    }
}

/// Lines that are not decoded yet.
struct RawLines<'a> {
    bytes: BufReader<Box<dyn Read + Send + 'a>>,
    follows_carriage_return: bool,
    /// Whether the rest of a line that is past the limit is being skipped.
    is_in_long_line: bool,
}

impl RawLines<'_> {
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let bytes = self.bytes.fill_buf()?;
            if bytes.is_empty() {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            if std::mem::take(&mut self.follows_carriage_return) && bytes[0] == b'\n' {
                self.bytes.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(bytes.len());
            if !self.is_in_long_line {
                line.extend(&bytes[..length]);
            }
            self.follows_carriage_return = bytes.get(length) == Some(&b'\r');
            self.bytes.consume(length + usize::from(end.is_some()));
            if line.len() > MAX_GAME_BYTES {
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

/// Removes what web pages leave in copied text (soft hyphens, direction marks and zero-width
/// spaces), and the Control-Z that ends a file from DOS.
fn without_invisible_marks(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for letter in text.chars() {
        let is_invisible = match letter {
            // In a name or an emoji these mean something.
            '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' => kept
                .chars()
                .next_back()
                .is_none_or(|last| last.is_ascii() || ('♔'..='♟').contains(&last)),
            '\0'
            | '\x1a'
            | '\u{ad}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}' => true,
            _ => false,
        };
        if !is_invisible {
            kept.push(letter);
        }
    }
    kept
}
