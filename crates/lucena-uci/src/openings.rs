//! The positions that `genfens` starts from: a book in EPD or PGN, of any size.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use lucena_chess::{Epd, Position};
use lucena_pgn::{Games, TextLines, notation};

/// A host gives 15 seconds, with every core busy. So of a larger book only this many chunks are
/// read, from places that the seed chooses.
const CHUNKS: u64 = 256;
const CHUNK_BYTES: u64 = 16 << 10;

pub fn read(path: &Path, random: &mut fastrand::Rng) -> Result<Vec<Position>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let is_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    let read = if is_pgn { read_games } else { read_epd };
    let mut book = Vec::new();
    if length <= CHUNKS * CHUNK_BYTES {
        read(&mut file, &mut book)?;
    } else {
        for _ in 0..CHUNKS {
            let start = random.u64(..=length - CHUNK_BYTES);
            let mut chunk = Vec::new();
            file.seek(SeekFrom::Start(start))?;
            (&mut file).take(CHUNK_BYTES).read_to_end(&mut chunk)?;
            let entries = whole_entries(&chunk, is_pgn);
            read(&mut &*entries, &mut book).with_context(|| format!("after byte {start}"))?;
        }
    }
    ensure!(!book.is_empty(), "it has no positions");
    Ok(book)
}

/// A chunk without the entries that its ends cut through.
fn whole_entries(chunk: &[u8], is_pgn: bool) -> &[u8] {
    let lines = || chunk.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let is_tag = |line: &[u8]| line.starts_with(b"[") && !line.starts_with(b"[%");
    let has_tags = lines().skip(1).any(is_tag);
    let mut end = 0;
    let mut follows_tag = true;
    let mut starts = Vec::new();
    for line in lines() {
        let starts_game =
            if has_tags { is_tag(line) && !follows_tag } else { line.starts_with(b"1.") };
        if end > 0 && !line.trim_ascii().is_empty() {
            starts.extend((starts_game || !is_pgn).then_some(end));
            follows_tag = is_tag(line);
        }
        end += line.len();
    }
    starts.first().zip(starts.last()).map_or(&[], |(&first, &last)| &chunk[first..last])
}

/// Adds the position of each line of EPD or FEN to `book`.
pub fn read_epd(source: &mut (dyn Read + Send), book: &mut Vec<Position>) -> Result<()> {
    for (number, line) in (1_u64..).zip(TextLines::new(source)?) {
        let line = line?;
        if !line.trim().is_empty() {
            book.push(*Epd::parse(&line).with_context(|| format!("line {number}"))?.position());
        }
    }
    Ok(())
}

fn read_games(source: &mut (dyn Read + Send), book: &mut Vec<Position>) -> Result<()> {
    for game in Games::new(source)? {
        let game = game??;
        book.push(game.moves().fold(*game.start(), |position, mv| notation::after(&position, mv)));
    }
    Ok(())
}
