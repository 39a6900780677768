//! Cuts JSON into the text of each game's object, without parsing it. So a file of any size streams
//! through, and a damaged game costs no other.

use std::io::{self, BufRead, BufReader, Read};

use crate::MAX_GAME_BYTES;

pub struct Object {
    /// The line of the file on which it starts.
    pub line: u64,
    /// Of an object that is past the limit, one byte more than the limit is kept.
    pub text: Vec<u8>,
}

pub struct Objects<'a> {
    bytes: BufReader<Box<dyn Read + Send + 'a>>,
    line: u64,
}

impl<'a> Objects<'a> {
    pub fn new(bytes: BufReader<Box<dyn Read + Send + 'a>>) -> Self {
        Self { bytes, line: 1 }
    }

    pub fn next(&mut self) -> io::Result<Option<Object>> {
        loop {
            // Between games there are only commas and the brackets of lists.
            while self.peek()?.is_some_and(|byte| byte != b'{') {
                self.take()?;
            }
            if self.peek()?.is_none() {
                return Ok(None);
            }
            let object = self.read_object()?;
            if !opens_list_of_games(&object.text) {
                return Ok(Some(object));
            }
        }
    }

    /// Reads to the end of the object, or of `{"games": [`, or to where the text is broken off.
    fn read_object(&mut self) -> io::Result<Object> {
        let mut object = Object { line: self.line, text: Vec::new() };
        let mut depth = 0_usize;
        let mut is_in_string = false;
        let mut is_escaped = false;
        while let Some(byte) = self.take()? {
            // No string has a line break, and only a game starts at the very start of a line.
            if byte == b'\n' && (is_in_string || self.peek()? == Some(b'{')) {
                break;
            }
            if object.text.len() <= MAX_GAME_BYTES {
                object.text.push(byte);
            }
            match byte {
                _ if is_escaped => is_escaped = false,
                b'"' => is_in_string = !is_in_string,
                _ if is_in_string => is_escaped = byte == b'\\',
                b'[' if opens_list_of_games(&object.text) => break,
                b'{' => depth += 1,
                b'}' if depth == 1 => break,
                b'}' => depth -= 1,
                _ => {}
            }
        }
        Ok(object)
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.bytes.fill_buf()?.first().copied())
    }

    fn take(&mut self) -> io::Result<Option<u8>> {
        let byte = self.peek()?;
        self.bytes.consume(usize::from(byte.is_some()));
        self.line += u64::from(byte == Some(b'\n'));
        Ok(byte)
    }
}

fn opens_list_of_games(text: &[u8]) -> bool {
    text.len() < 100 && text.iter().filter(|byte| !byte.is_ascii_whitespace()).eq(b"{\"games\":[")
}
