//! The searches made for each game are kept, so that no game is paid for twice.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Once, OnceLock},
};

use lucena_chess::Color;
use lucena_engine::Canceller;
use lucena_pgn::Record;
use lucena_review::{Puzzle, Review, Reviewer, Transcript};

use crate::terminal;

#[derive(clap::Args)]
pub struct Caching {
    /// Search every game afresh, and keep nothing for the next run
    #[arg(long)]
    no_cache: bool,
}

/// A folder for each engine and effort, with a file or two for each game.
pub struct Cache {
    root: Option<PathBuf>,
    fingerprint: OnceLock<u64>,
    complaint: Once,
}

impl Cache {
    pub fn new(caching: &Caching) -> Self {
        let usual = || Some(dirs::cache_dir()?.join("lucena"));
        let root = env::var_os("LUCENA_CACHE")
            .filter(|it| !it.is_empty())
            .map(PathBuf::from)
            .or_else(usual);
        Self {
            root: root.filter(|_| !caching.no_cache),
            fingerprint: OnceLock::new(),
            complaint: Once::new(),
        }
    }

    pub fn review(&self, reviewer: &mut Reviewer, record: Record) -> Review {
        let file = self.file(reviewer, &record, "review");
        let review = |it: &mut _| reviewer.review_from(record, it, &Canceller::new(), |_| {});
        self.with_transcript(file, review).expect("nothing could cancel it")
    }

    pub fn puzzles(
        &self,
        reviewer: &mut Reviewer,
        review: &Review,
        sides: &[Color],
    ) -> Vec<Puzzle> {
        let whose: String =
            sides.iter().map(|side| side.to_string().to_lowercase() + "-").collect();
        let file = self.file(reviewer, &review.record, &(whose + "puzzles"));
        self.with_transcript(file, |transcript| {
            reviewer.puzzles_from(review, sides, transcript, &Canceller::new())
        })
    }

    fn file(&self, reviewer: &mut Reviewer, record: &Record, extension: &str) -> Option<PathBuf> {
        let root = self.root.as_ref()?;
        let engine = self.fingerprint.get_or_init(|| reviewer.fingerprint());
        Some(
            root.join(format!("{engine:016x}-{:?}", reviewer.effort()))
                .join(format!("{:016x}.{extension}", Transcript::name_for(record))),
        )
    }

    /// A file that is missing or damaged only costs the searches again. So does one that cannot be
    /// written, which is complained of once.
    fn with_transcript<T>(
        &self,
        file: Option<PathBuf>,
        work: impl FnOnce(&mut Transcript) -> T,
    ) -> T {
        let bytes = file.as_ref().and_then(|file| fs::read(file).ok());
        let mut transcript = bytes.and_then(|it| Transcript::from_bytes(&it)).unwrap_or_default();
        let known = transcript.clone();
        let result = work(&mut transcript);
        if let Some(file) = file.filter(|_| transcript != known)
            && let Err(error) = write_whole(&file, &transcript.to_bytes())
        {
            let complain = || {
                terminal::warn(format_args!("cannot keep searches in {}: {error}", file.display()));
            };
            self.complaint.call_once(complain);
        }
        result
    }
}

fn write_whole(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.persist(file)?;
    Ok(())
}
