//! The searches made for one game. With them at hand, its review takes next to no time.

use std::collections::BTreeMap;

use lucena_chess::{Color, Game, Move, MoveList, Position};

use crate::{
    Assessment, Record,
    effort::{Finding, Look},
};

const MAGIC: &[u8; 8] = b"LUCENASR";
const VERSION: u32 = 1;

/// It serves Lucena's front ends, and no promise of stability covers it.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript(BTreeMap<u64, (Assessment, Vec<Move>)>);

/// Folds numbers into one, alike on every machine.
pub fn digest(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0, |sum: u64, number| {
        (sum ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}

impl Transcript {
    /// All that a search's result depends on, for one engine and effort.
    pub(crate) fn key(game: &Game, look: Look, moves: Option<&MoveList>) -> u64 {
        let position = game.position();
        let moves = moves.into_iter().flatten().map(|mv| mv.to_bits().into());
        let rest = [position.hash(), position.halfmove_clock().into(), look as u64];
        digest(game.earlier_hashes().iter().copied().chain(rest).chain(moves))
    }

    pub(crate) fn recall(&self, key: u64, position: &Position, look: Look) -> Option<Finding> {
        let (assessment, line) = self.0.get(&key)?;
        line.iter().try_fold(*position, |from, &mv| from.is_legal(mv).then(|| from.play(mv)))?;
        Some(Finding { assessment: *assessment, line: line.clone(), look })
    }

    pub(crate) fn note(&mut self, key: u64, finding: &Finding) {
        self.0.insert(key, (finding.assessment, finding.line.clone()));
    }

    /// The same for games with the same start and moves.
    pub fn name_for(record: &Record) -> u64 {
        let (start, moves) =
            (record.start(), record.moves().map(|mv| mv.map_or(0, Move::to_bits).into()));
        digest([start.hash(), start.halfmove_clock().into()].into_iter().chain(moves))
    }

    pub fn searches(&self) -> usize {
        self.0.len()
    }

    /// As `docs/formats.md` describes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for (key, (assessment, line)) in &self.0 {
            let (kind, value) = match *assessment {
                Assessment::Centipawns(lead) => (0, lead),
                Assessment::Mate { winner, moves } => (1 + winner.index() as u8, moves as i32),
            };
            body.extend(key.to_le_bytes().into_iter().chain(value.to_le_bytes()));
            body.extend([kind, line.len() as u8]);
            body.extend(line.iter().flat_map(|mv| mv.to_bits().to_le_bytes()));
        }
        [MAGIC, &VERSION.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// `None` if the bytes are damaged, or of another format.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let bytes = bytes.strip_prefix(MAGIC)?.strip_prefix(&VERSION.to_le_bytes())?;
        let (sum, mut body) = bytes.split_first_chunk()?;
        (*sum == crc32fast::hash(body).to_le_bytes()).then_some(())?;
        let mut transcript = Self::default();
        while let Some((key, rest)) = body.split_first_chunk() {
            let (value, rest) = rest.split_first_chunk()?;
            let (&[kind, plies], rest) = rest.split_first_chunk()?;
            let (line, rest) = rest.split_at_checked(2 * usize::from(plies))?;
            let line =
                line.as_chunks().0.iter().map(|&bits| Move::from_bits(u16::from_le_bytes(bits)));
            let value = i32::from_le_bytes(*value);
            let assessment = match usize::from(kind).checked_sub(1) {
                None => Assessment::Centipawns(value),
                Some(side) => {
                    Assessment::Mate { winner: *Color::ALL.get(side)?, moves: value as u32 }
                }
            };
            transcript
                .0
                .insert(u64::from_le_bytes(*key), (assessment, line.collect::<Option<_>>()?));
            body = rest;
        }
        Some(transcript)
    }
}

#[cfg(test)]
mod tests {
    use lucena_engine::Canceller;

    use crate::{Effort, Format, Games, Reviewer, Transcript};

    #[test]
    fn a_transcript_gives_the_same_review_with_no_new_search_and_is_refused_if_damaged() {
        let pgn = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";
        let record = Games::new(pgn.as_bytes()).unwrap().next().unwrap().unwrap().unwrap();
        let (mut transcript, mut reviewer) =
            (Transcript::default(), Reviewer::new(Effort::Depth(6)).unwrap());
        let review = |reviewer: &mut Reviewer, transcript: &mut Transcript| {
            reviewer.review_from(record.clone(), transcript, &Canceller::new(), |_| {}).unwrap()
        };
        let json = |review| Format::Json.game(1, Ok(&review));
        let first = json(review(&mut reviewer, &mut transcript));
        assert_eq!(first, json(reviewer.review(record.clone())));

        // A far weaker reviewer would give other lines, if it searched at all.
        let mut bytes = transcript.to_bytes();
        let mut read = Transcript::from_bytes(&bytes).unwrap();
        assert_eq!(first, json(review(&mut Reviewer::new(Effort::Depth(1)).unwrap(), &mut read)));
        assert_eq!(read, transcript);

        assert!((0..bytes.len()).all(|length| Transcript::from_bytes(&bytes[..length]).is_none()));
        bytes[30] ^= 1;
        assert_eq!(Transcript::from_bytes(&bytes), None);
    }
}
