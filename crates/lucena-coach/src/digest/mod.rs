//! What a review found, cut down so that thousands of games can be summed up in a moment.

mod findings;
mod reason;
mod threats;

use lucena_pgn::{Games, Line, Record};
use lucena_review::Review;
use serde::{Serialize, de::DeserializeOwned};

pub use self::findings::{Findings, FoundError};

/// The format's name, and then its version. `bindings/wasm/js/practice.ts` knows it too.
///
/// A digest holds reasons and habits. Raise the version in any release that changes those, so that
/// the app makes its digests again. The command's cache is for one release anyway.
const HEADER: &[u8; 12] = b"LUCENADG\x01\0\0\0";

/// A reviewed game, with all that insights, drills and the opening tree need of it.
#[derive(Clone, Debug)]
pub struct Digest {
    pub(crate) record: Record,
    pub(crate) findings: Findings,
}

impl Digest {
    /// For both sides of a game.
    pub fn of(review: &Review) -> Self {
        Self { record: review.record.clone(), findings: Findings::of(review) }
    }

    /// The game. After [`Self::from_bytes`] it has its tags and clocks, but no notes.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// For a front end that keeps each game's digest with the game.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&(without_notes(&self.record).to_string(), &self.findings))
    }

    /// `None` if the bytes are damaged, or of another version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (pgn, findings): (String, Findings) = decode(bytes)?;
        let record = Games::new(pgn.as_bytes()).ok()?.next()?.ok()?.ok()?;
        findings.fits(&record).then_some(Self { record, findings })
    }
}

fn without_notes(record: &Record) -> Record {
    let clocks = record.clocks();
    let mut bare = record.clone();
    let Line { foreword, plies, afterword, .. } = bare.main_line_mut();
    foreword.clear();
    afterword.clear();
    for (ply, clock) in plies.iter_mut().zip(clocks) {
        ply.glyphs.clear();
        ply.variations.clear();
        ply.comments.clear();
        ply.comments.extend(clock.map(|left| left.as_secs()).map(|seconds| {
            format!("[%clk {}:{:02}:{:02}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }));
    }
    bare
}

/// The header, a checksum, and the value in postcard's encoding.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let body = postcard::to_allocvec(value).expect("a digest is plain data");
    [HEADER, &crc32fast::hash(&body).to_le_bytes()[..], &body].concat()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (checksum, body) = bytes.strip_prefix(HEADER)?.split_first_chunk()?;
    (u32::from_le_bytes(*checksum) == crc32fast::hash(body)).then_some(())?;
    postcard::from_bytes(body).ok()
}
