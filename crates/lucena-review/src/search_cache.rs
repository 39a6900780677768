//! The searches made for one game, and their file format, which `docs/formats.md` describes.

use std::{collections::BTreeMap, time::Duration};

use lucena_chess::{Color, Game, Move, MoveList, Position};

use crate::{Assessment, Effort, effort::SearchBudget, searcher::SearchResult};

const MAGIC: &[u8; 8] = b"LUCENASR";
const VERSION: u32 = 2;

/// The searches made for one game. With them, reviewing it again takes almost no time.
///
/// It knows which engine and effort made it. A [`Reviewer`](crate::Reviewer) that differs in
/// either empties it, and searches again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SearchCache {
    fingerprint: u64,
    effort: Effort,
    results: BTreeMap<u64, (Assessment, Vec<Move>)>,
}

/// Hashes numbers into one, in the same way on every machine.
pub fn digest(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0, |sum: u64, number| {
        (sum ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}

impl SearchCache {
    /// The effort that its searches were made with.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Empties it, unless it was made by this engine with this effort.
    pub(crate) fn prepare_for(&mut self, fingerprint: u64, effort: Effort) {
        if (self.fingerprint, self.effort) != (fingerprint, effort) {
            *self = Self { fingerprint, effort, results: BTreeMap::new() };
        }
    }

    /// A result depends on the searches before it, through the hash table. So each `task`, which
    /// starts with an empty table, has keys of its own.
    pub(crate) fn key(
        task: u64,
        game: &Game,
        budget: SearchBudget,
        moves: Option<&MoveList>,
    ) -> u64 {
        let position = game.position();
        let history = game.earlier_hashes().iter().copied();
        let search = [position.hash(), position.halfmove_clock().into(), budget as u64, task];
        let moves = moves.into_iter().flatten().map(|mv| mv.to_bits().into());
        digest(history.chain(search).chain(moves))
    }

    pub(crate) fn get(
        &self,
        key: u64,
        position: &Position,
        budget: SearchBudget,
    ) -> Option<SearchResult> {
        let (assessment, line) = self.results.get(&key)?;
        // The bytes came from outside, so the moves may be illegal.
        line.iter().try_fold(*position, |from, &mv| from.is_legal(mv).then(|| from.play(mv)))?;
        Some(SearchResult { assessment: *assessment, line: line.clone(), budget })
    }

    pub(crate) fn insert(&mut self, key: u64, result: &SearchResult) {
        self.results.insert(key, (result.assessment, result.line.clone()));
    }

    /// For storing.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (kind, amount) = match self.effort {
            Effort::Nodes(nodes) => (0_u64, nodes),
            Effort::Depth(depth) => (1, depth.into()),
            Effort::Time(time) => (2, time.as_nanos() as u64),
        };
        let mut body = [self.fingerprint, kind, amount].map(u64::to_le_bytes).concat();
        for (key, (assessment, line)) in &self.results {
            let (kind, value) = match *assessment {
                Assessment::Centipawns(lead) => (0, lead),
                Assessment::Mate { winner, moves } => (1 + winner.index() as u8, moves as i32),
            };
            body.extend(key.to_le_bytes());
            body.extend(value.to_le_bytes());
            body.extend([kind, line.len() as u8]);
            body.extend(line.iter().flat_map(|mv| mv.to_bits().to_le_bytes()));
        }
        [MAGIC, &VERSION.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// `None` if the bytes are damaged, or of another version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut bytes = bytes.strip_prefix(MAGIC)?.strip_prefix(&VERSION.to_le_bytes())?;
        let checksum = u32::from_le_bytes(take(&mut bytes)?);
        (checksum == crc32fast::hash(bytes)).then_some(())?;
        let fingerprint = u64::from_le_bytes(take(&mut bytes)?);
        let kind = u64::from_le_bytes(take(&mut bytes)?);
        let amount = u64::from_le_bytes(take(&mut bytes)?);
        let effort = match kind {
            0 => Effort::Nodes(amount),
            1 => Effort::Depth(amount.try_into().ok()?),
            2 => Effort::Time(Duration::from_nanos(amount)),
            _ => return None,
        };
        let mut results = BTreeMap::new();
        while !bytes.is_empty() {
            let key = u64::from_le_bytes(take(&mut bytes)?);
            results.insert(key, take_result(&mut bytes)?);
        }
        Some(Self { fingerprint, effort, results })
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_result(bytes: &mut &[u8]) -> Option<(Assessment, Vec<Move>)> {
    let value = i32::from_le_bytes(take(bytes)?);
    let [kind, plies] = take(bytes)?;
    let assessment = match usize::from(kind).checked_sub(1) {
        None => Assessment::Centipawns(value),
        Some(side) => Assessment::Mate { winner: *Color::ALL.get(side)?, moves: value as u32 },
    };
    let line = (0..plies).map(|_| Move::from_bits(u16::from_le_bytes(take(bytes)?)));
    Some((assessment, line.collect::<Option<_>>()?))
}

#[cfg(test)]
mod tests {
    use lucena_engine::Canceller;

    use super::*;
    use crate::{Games, Review, Reviewer};

    fn review(depth: u32, cache: &mut SearchCache) -> Review {
        let pgn = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";
        let record = Games::new(pgn.as_bytes()).unwrap().next().unwrap().unwrap().unwrap();
        let mut reviewer = Reviewer::new(Effort::Depth(depth)).unwrap();
        reviewer.review_cached(record, cache, &Canceller::new(), |_, _| {}).unwrap()
    }

    #[test]
    fn it_is_believed_only_by_the_engine_and_effort_that_made_it() {
        const MARK: Assessment = Assessment::Centipawns(1234);
        let mut marked = SearchCache::default();
        let honest = review(4, &mut marked).start;
        marked.results.values_mut().for_each(|(assessment, _)| *assessment = MARK);

        assert_eq!(review(4, &mut marked.clone()).start, MARK);
        assert_ne!(review(5, &mut marked.clone()).start, MARK);
        marked.fingerprint += 1;
        assert_eq!(review(4, &mut marked).start, honest);
    }

    #[test]
    fn stored_bytes_give_the_same_review_with_no_new_search_and_are_refused_if_damaged() {
        let mut cache = SearchCache::default();
        let first = review(6, &mut cache);
        let mut bytes = cache.to_bytes();
        let mut read = SearchCache::from_bytes(&bytes).unwrap();
        assert_eq!(format!("{first:?}"), format!("{:?}", review(6, &mut read)));
        assert_eq!(read, cache);

        assert!((0..bytes.len()).all(|length| SearchCache::from_bytes(&bytes[..length]).is_none()));
        bytes[30] ^= 1;
        assert_eq!(SearchCache::from_bytes(&bytes), None);
    }
}
