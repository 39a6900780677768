//! Lines of text, however they were saved.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::LONGEST_GAME_BYTES;

/// The lines of a file in UTF-8, UTF-16 or a legacy encoding, ended by LF, CRLF or CR.
///
/// A line of more than 2 MiB is an error of the kind `FileTooLarge`, after which reading can go on.
pub struct TextLines<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    follows_carriage_return: bool,
    is_in_long_line: bool,
    /// Guessed at the first line that is not UTF-8.
    legacy: Option<&'static Encoding>,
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
            source: BufReader::with_capacity(64 << 10, source),
            follows_carriage_return: false,
            is_in_long_line: false,
            legacy: None,
        })
    }

    /// Files are joined from several sources, so any line may be UTF-8, with a byte order mark.
    fn decode(&mut self, line: &[u8]) -> String {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        if let Ok(text) = str::from_utf8(line) {
            return without_invisible_marks(text);
        }
        let legacy =
            *self.legacy.get_or_insert_with(|| guess(&[line, self.source.buffer()].join(&b'\n')));
        let has_latin_draw = line.windows(3).any(|it| it == b"\xbd-\xbd");
        let encoding = if has_latin_draw { WINDOWS_1252 } else { legacy };
        without_invisible_marks(&encoding.decode_without_bom_handling(line).0)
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
        self.read_line().map(|line| line.map(|line| self.decode(&line))).transpose()
    }
}

/// The standard prescribes Latin-1, and a few letters are too little to think otherwise.
fn guess(sample: &[u8]) -> &'static Encoding {
    if sample.iter().filter(|&&byte| byte >= 0xc0).count() < 6 {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(None, Utf8Detection::Deny)
}

/// Web pages leave soft hyphens and marks of direction or of no width, and DOS left Control-Z.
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
