//! The facade: an engine that owns its memory and its threads.

use std::{sync::Arc, time::Duration};

use lucena_chess::Game;
use lucena_cpu::Path;

use crate::{
    Error, Evaluation, Limits, Line, Monitor, Report,
    pool::Helper,
    score::UNITS_PER_PAWN,
    search::{Job, Progress, Supervisor, Worker},
    table::Table,
};

/// The choices that cost nothing to change between searches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How many of the best moves to give exact scores and lines for.
    pub lines: usize,
    /// Time kept back from every move for the delays between the engine and its clock.
    pub move_overhead: Duration,
    /// How many centipawns the engine would give up to avoid a draw. Negative values seek one.
    pub contempt: i32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { lines: 1, move_overhead: Duration::from_millis(10), contempt: 0 }
    }
}

/// A chess engine. It takes memory when it is made or reconfigured, and never while it searches.
pub struct Engine {
    /// Read at the start of each search.
    pub settings: Settings,
    path: Path,
    evaluation: Evaluation,
    table: Arc<Table>,
    progress: Arc<Progress>,
    worker: Worker,
    helpers: Vec<Helper>,
    /// Whether there is anything to forget.
    has_searched: bool,
}

impl Engine {
    /// An engine with one thread and a hash table of this many megabytes (at least one).
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(hash_megabytes: usize) -> Result<Self, Error> {
        let evaluation = Evaluation::default();
        Ok(Self {
            settings: Settings::default(),
            path: Path::best(),
            table: Arc::new(Table::new(hash_megabytes.max(1))?),
            progress: Arc::default(),
            worker: Worker::new(&evaluation),
            evaluation,
            helpers: Vec::new(),
            has_searched: false,
        })
    }

    /// Replaces the hash table, unless it has this size already.
    ///
    /// # Errors
    /// If there is not enough memory. The old table is kept.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), Error> {
        if megabytes.max(1) != self.table.megabytes() {
            self.table = Arc::new(Table::new(megabytes.max(1))?);
        }
        Ok(())
    }

    /// Sets how many threads search, the caller's included.
    ///
    /// # Errors
    /// If a thread cannot be started. The old number is kept.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        let wanted = threads.saturating_sub(1);
        let added =
            (self.helpers.len()..wanted).map(|_| Helper::spawn(Worker::new(&self.evaluation)));
        self.helpers.extend(added.collect::<Result<Vec<_>, _>>()?);
        self.helpers.truncate(wanted);
        Ok(())
    }

    /// How positions are judged.
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// Changes how positions are judged, and forgets what was judged the old way.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        if evaluation != self.evaluation {
            self.for_each_worker(|worker| worker.set_evaluation(&evaluation));
            self.evaluation = evaluation;
            self.new_game();
        }
    }

    /// Forgets all that earlier searches learned, so that one thread repeats a search exactly.
    pub fn new_game(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.table.clear();
            self.for_each_worker(Worker::forget);
        }
    }

    /// The name of the instruction set in use, such as `avx2-pext`.
    pub fn instruction_set(&self) -> &'static str {
        self.path.name()
    }

    /// Makes the engine use a slower instruction set than it could.
    #[cfg(feature = "lab")]
    #[doc(hidden)]
    pub fn set_path(&mut self, path: Path) {
        self.path = path;
    }

    /// Searches until a limit is reached or `monitor` says to stop.
    ///
    /// The calling thread takes part, and should have 2 MB of stack.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Report<'_> {
        let mut supervisor = Supervisor::new(game.position(), limits, &self.settings, monitor);
        self.has_searched = true;
        self.table.age();
        self.progress.reset();
        let job = Job {
            path: self.path,
            table: Arc::clone(&self.table),
            progress: Arc::clone(&self.progress),
            position: *game.position(),
            earlier: Job::recent_hashes(game),
            moves: Job::root_moves(game.position(), limits),
            lines: self.settings.lines,
            contempt: self.settings.contempt.clamp(-1000, 1000) * UNITS_PER_PAWN / 100,
        };
        self.helpers.iter().for_each(|helper| helper.start(&job));
        self.worker.run(&job, Some(&mut supervisor));
        self.progress.stop();

        // A helper's line would spoil a batch of several, or overshoot the depth asked for.
        let open_to_helpers = job.lines <= 1 && limits.depth.is_none();
        for helper in &self.helpers {
            helper.with_worker(|theirs| {
                if let ([ours], [theirs]) = (self.worker.lines_mut(), theirs.lines())
                    && open_to_helpers
                    && is_more_trustworthy(theirs, ours)
                {
                    ours.clone_from(theirs);
                    supervisor.note_news();
                }
            });
        }
        supervisor.conclude(&job, self.worker.lines())
    }

    fn for_each_worker(&mut self, change: impl Fn(&mut Worker)) {
        change(&mut self.worker);
        self.helpers.iter().for_each(|helper| helper.with_worker(&change));
    }
}

/// A proof beats an estimate and a quicker win a slower. Otherwise depth counts, then the score.
fn is_more_trustworthy(line: &Line, other: &Line) -> bool {
    if line.score.is_win() || other.score.is_win() {
        return line.score > other.score;
    }
    (line.depth, line.score) > (other.depth, other.score)
}
