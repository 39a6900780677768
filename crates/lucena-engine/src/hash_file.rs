//! The hash table as a file, so that a long analysis can go on another day. `docs/formats.md` has
//! its layout.

use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};

use crate::{Error, Evaluation, transposition::TranspositionTable};

const MAGIC: &[u8; 8] = b"LUCENATT";
const VERSION: u32 = 1;

/// Why a saved hash table cannot be used. The engine keeps the table that it had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HashFileError {
    /// It could not be read.
    #[error(transparent)]
    Io(io::Error),
    /// It does not start as one does.
    #[error("it is not a hash table saved by Lucena")]
    Foreign,
    /// A later release wrote it.
    #[error("it is of format {0}, which needs a later Lucena")]
    Version(u32),
    /// Its length or its checksum is wrong.
    #[error("it is cut short or damaged")]
    Damaged,
    /// There is no room for it.
    #[error(transparent)]
    Memory(#[from] Error),
}

impl From<io::Error> for HashFileError {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::UnexpectedEof { Self::Damaged } else { Self::Io(error) }
    }
}

/// A network's id, or zeros for the classical evaluation.
fn identity(evaluation: &Evaluation) -> [u8; 8] {
    match evaluation {
        Evaluation::Neural(network) => network.id().as_bytes().try_into().unwrap_or([b'?'; 8]),
        Evaluation::Classical => [0; 8],
    }
}

pub fn write(
    table: &TranspositionTable,
    evaluation: &Evaluation,
    out: impl Write,
) -> io::Result<()> {
    let numbers =
        [VERSION, table.megabytes() as u32, table.generation().into()].map(u32::to_le_bytes);
    let header = [MAGIC, numbers.as_flattened(), &identity(evaluation)].concat();
    let mut out = BufWriter::with_capacity(1 << 20, out);
    let mut sum = crc32fast::Hasher::new();
    let mut put = |bytes: &[u8]| {
        sum.update(bytes);
        out.write_all(bytes)
    };
    put(&header)?;
    put(&crc32fast::hash(&header).to_le_bytes())?;
    table.words().try_for_each(|words| put(words.map(u64::to_le_bytes).as_flattened()))?;
    out.write_all(&sum.finalize().to_le_bytes())?;
    out.flush()
}

pub fn read(
    evaluation: &Evaluation,
    source: impl Read,
) -> Result<TranspositionTable, HashFileError> {
    let mut source = BufReader::with_capacity(1 << 20, source);
    let mut header = [0; 32];
    match source.read_exact(&mut header[..8]) {
        Err(error) if error.kind() != ErrorKind::UnexpectedEof => return Err(error.into()),
        _ if &header[..8] != MAGIC => return Err(HashFileError::Foreign),
        _ => source.read_exact(&mut header[8..])?,
    }
    let [_, _, version, megabytes, generation, _, _, header_sum] =
        bytemuck::cast::<_, [[u8; 4]; 8]>(header).map(u32::from_le_bytes);
    if version != VERSION {
        return Err(HashFileError::Version(version));
    }
    // The size is believed, and its memory taken, only once the header is known to be whole.
    if header_sum != crc32fast::hash(&header[..28]) || megabytes == 0 {
        return Err(HashFileError::Damaged);
    }
    let table = TranspositionTable::new(megabytes as usize)?;
    let mut sum = crc32fast::Hasher::new();
    sum.update(&header);
    table.fill(generation as u8, || {
        let mut words = [[0; 8]; 4];
        source.read_exact(words.as_flattened_mut())?;
        sum.update(words.as_flattened());
        io::Result::Ok(words.map(u64::from_le_bytes))
    })?;
    let mut rest = Vec::new();
    source.take(5).read_to_end(&mut rest)?;
    if rest != sum.finalize().to_le_bytes() {
        return Err(HashFileError::Damaged);
    }
    // What was searched still holds, but the search compares static evaluations with each other.
    if header[20..28] != identity(evaluation) {
        table.forget_static_evals();
    }
    Ok(table)
}

#[cfg(test)]
mod tests {
    use lucena_chess::{Game, Position};

    use super::*;
    use crate::{Engine, Limits, transposition::Entry};

    /// The nodes of a search, and the table that it leaves.
    fn search(mut engine: Engine, game: &Game) -> (u64, Vec<u8>) {
        let (nodes, mut file) =
            (engine.search(game, &Limits::depth(10), &mut ()).nodes, Vec::new());
        engine.save_hash(&mut file).unwrap();
        (nodes, file)
    }

    /// Any one search may change its mind at great cost, so this adds up many.
    #[test]
    fn a_loaded_table_spares_the_search() {
        let (mut cold, mut warm) = (0, 0);
        for &mv in Position::start().legal_moves().iter() {
            let game = Game::new(Position::start().play(mv));
            let (nodes, file) = search(Engine::new(2).unwrap(), &game);
            let mut loaded = Engine::new(1).unwrap();
            loaded.load_hash(&file[..]).unwrap();
            cold += nodes;
            warm += search(loaded, &game).0;
        }
        assert!(warm * 4 < cold * 3, "{warm} against {cold}");
    }

    #[test]
    fn a_table_comes_back_whole_and_a_bad_file_changes_nothing() {
        let (_, file) = search(Engine::new(2).unwrap(), &Game::default());
        let mut second = Engine::new(1).unwrap();
        second.load_hash(&file[..]).unwrap();
        let mut fault = |bytes: &[u8]| second.load_hash(bytes).unwrap_err().to_string();
        let flipped = |at: usize| [&file[..at], &[file[at] ^ 2], &file[at + 1..]].concat();
        for bytes in [
            &file[..20],
            &file[..file.len() - 1],
            &flipped(15),
            &flipped(5000),
            &[&file[..], &[0]].concat(),
        ] {
            assert_eq!(fault(bytes), "it is cut short or damaged");
        }
        assert_eq!(fault(b""), "it is not a hash table saved by Lucena");
        assert_eq!(fault(&flipped(8)), "it is of format 3, which needs a later Lucena");
        let mut again = Vec::new();
        second.save_hash(&mut again).unwrap();
        assert!(again == file);
    }

    #[test]
    fn another_evaluation_keeps_all_but_the_static_evaluations() {
        let (_, file) = search(Engine::new(2).unwrap(), &Game::default());
        let same = read(&Evaluation::default(), &file[..]).unwrap();
        let other = read(&Evaluation::Classical, &file[..]).unwrap();
        let mut searched = 0;
        for &mv in Position::start().legal_moves().iter() {
            let position = Position::start().play(mv);
            let saved = same.view().probe(&position, 1);
            searched +=
                u32::from(saved.eval.is_some() && saved.bound.is_some() && saved.mv.is_some());
            assert_eq!(other.view().probe(&position, 1), Entry { eval: None, ..saved });
        }
        assert!(searched >= 5, "{searched}");
    }
}
