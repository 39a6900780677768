//! The facade: an engine that owns its memory and its threads.

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
    io,
    sync::Arc,
    time::Duration,
};

use lucena_chess::Game;
use lucena_cpu::Path;

use crate::{
    Error, Evaluation, HashFileError, Limits, Monitor, Report, Tablebases,
    handicap::Handicap,
    hash_file,
    pool::{Helper, Task},
    score::UNITS_PER_PAWN,
    search::{CorrectionHistory, Job, Progress, Supervisor, ThreadVotes, Worker},
    tablebases::{Prober, Rankings},
    transposition::TranspositionTable,
};

/// The choices that cost nothing to change between searches.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// How many of the best moves to give exact scores and lines for.
    pub lines: usize,
    /// Time kept back from every move for the delays between the engine and its clock.
    pub move_overhead: Duration,
    /// How many centipawns the engine would give up to avoid a draw. Negative values seek one.
    pub contempt: i32,
    /// The rating to play at, held within [`ELO_RANGE`](crate::ELO_RANGE), or `None` for full
    /// strength. A weakened engine varies its play, and uses one thread and no tablebases.
    pub elo: Option<u32>,
    /// Endgame tablebases.
    pub tablebases: Option<Tablebases>,
    /// Only positions with at most this many pieces are probed. Kings and pawns count.
    pub tablebase_pieces: u32,
    /// Positions with the most pieces that can be probed are probed only with this much depth left.
    pub tablebase_depth: u32,
    /// Whether a tablebase win counts as a draw if the fifty-move rule would end the game first.
    pub tablebase_fifty_moves: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lines: 1,
            move_overhead: Duration::from_millis(10),
            contempt: 0,
            elo: None,
            tablebases: None,
            tablebase_pieces: 7,
            tablebase_depth: 1,
            tablebase_fifty_moves: true,
        }
    }
}

/// A chess engine. It takes memory when it is made or reconfigured, and never while it searches.
pub struct Engine {
    /// Read at the start of each search.
    pub settings: Settings,
    path: Path,
    evaluation: Evaluation,
    table: Arc<TranspositionTable>,
    correction: Arc<CorrectionHistory>,
    progress: Arc<Progress>,
    worker: Worker,
    helpers: Vec<Helper>,
    /// Whether there is anything to clear.
    has_searched: bool,
    /// Decides the errors of a weakened engine.
    random: fastrand::Rng,
}

impl Engine {
    /// Ample stack for a thread that searches. Memory that is never touched costs nothing.
    pub const STACK_BYTES: usize = 16 << 20;

    /// An engine with one thread and a hash table of this many megabytes (at least one).
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(hash_megabytes: usize) -> Result<Self, Error> {
        let evaluation = Evaluation::default();
        Ok(Self {
            settings: Settings::default(),
            path: Path::best(),
            table: Arc::new(TranspositionTable::new(hash_megabytes.max(1))?),
            correction: Arc::new(CorrectionHistory::new()),
            progress: Arc::default(),
            worker: Worker::new(0, &evaluation),
            evaluation,
            helpers: Vec::new(),
            has_searched: false,
            random: fastrand::Rng::with_seed(RandomState::new().hash_one(0)),
        })
    }

    /// Replaces the hash table, unless it has this size already.
    ///
    /// # Errors
    /// If there is not enough memory. The old table is kept.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), Error> {
        if megabytes.max(1) != self.table.megabytes() {
            self.table = Arc::new(TranspositionTable::new(megabytes.max(1))?);
        }
        Ok(())
    }

    /// Sets how many threads search, the caller's included.
    ///
    /// # Errors
    /// If a thread cannot be started. The old number is kept.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        let wanted = threads.saturating_sub(1);
        let spawn = |number| Helper::spawn(Worker::new(number, &self.evaluation));
        let added = (self.helpers.len() + 1..=wanted).map(spawn);
        self.helpers.extend(added.collect::<Result<Vec<_>, _>>()?);
        self.helpers.truncate(wanted);
        Ok(())
    }

    /// The evaluation in use.
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// Changes the evaluation, and clears what was searched with the old one.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        if evaluation != self.evaluation {
            self.for_each_worker(|worker| worker.set_evaluation(&evaluation));
            self.evaluation = evaluation;
            self.new_game();
        }
    }

    /// Forgets all that earlier searches learned, so that one thread repeats a search exactly.
    pub fn new_game(&mut self) {
        if let Evaluation::Neural(network) = &self.evaluation {
            network.page_in();
        }
        if std::mem::take(&mut self.has_searched) {
            let parts = self.helpers.len() + 1;
            for (part, helper) in (1..).zip(&self.helpers) {
                helper.start(Task::Clear { table: Arc::clone(&self.table), part, parts });
            }
            self.table.clear(0, parts);
            self.worker.clear_history();
            self.correction.clear();
            self.helpers.iter().for_each(|helper| helper.with_worker(|_| {}));
        }
    }

    /// Writes the hash table, which is most of what searches have learned.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn save_hash(&self, out: impl io::Write) -> io::Result<()> {
        hash_file::write(&self.table, &self.evaluation, out)
    }

    /// Replaces the hash table with one that [`Self::save_hash`] wrote, of whatever size that was.
    /// A table that another evaluation made keeps its moves, scores and depths.
    ///
    /// # Errors
    /// If it is damaged or too large. The old table is kept.
    pub fn load_hash(&mut self, source: impl io::Read) -> Result<(), HashFileError> {
        self.table = Arc::new(hash_file::read(&self.evaluation, source)?);
        self.has_searched = true;
        Ok(())
    }

    /// Makes the play of a weakened engine repeatable. Unless this is called, no two engines err
    /// alike.
    pub fn set_seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    /// The name of the instruction set that engines use on this processor, such as `avx2-pext`.
    pub fn instruction_set() -> &'static str {
        Path::best().name()
    }

    /// Searches until a limit is reached or `monitor` says to stop.
    ///
    /// The calling thread takes part. The deepest searches need 2 MB of its stack, which is more
    /// than the main thread has on Windows: see [`Self::STACK_BYTES`].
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
        let job = self.job(game, limits);
        // A move waits for every helper to notice the stop, which on a busy machine takes a while.
        let is_alone = job.handicap.is_some() || limits.is_time_scramble();
        let helpers = if is_alone { &[] } else { &self.helpers[..] };
        for helper in helpers {
            helper.start(Task::Search(job.clone()));
        }
        let stop_helpers = StopOnDrop(&self.progress);
        self.worker.run(&job, Some(&mut supervisor));
        drop(stop_helpers);

        let mut thread_votes = ThreadVotes::default();
        let mut vote = |thread, worker: &Worker| {
            if let [line] = worker.lines() {
                thread_votes.cast(thread, line, worker.completed_depth());
            }
        };
        vote(0, &self.worker);
        for (thread, helper) in (1..).zip(helpers) {
            helper.with_worker(|worker| vote(thread, worker));
        }
        // A helper's line would spoil a batch of several, or overshoot the depth asked for.
        let open_to_helpers = job.lines <= 1 && limits.depth.is_none();
        if let (true, Some(thread @ 1..), [ours]) =
            (open_to_helpers, thread_votes.winner(), self.worker.lines_mut())
        {
            helpers[thread - 1].with_worker(|worker| ours.clone_from(&worker.lines()[0]));
            supervisor.mark_unreported();
        }
        supervisor.conclude(&job, self.worker.lines())
    }

    fn job(&mut self, game: &Game, limits: &Limits) -> Job {
        let settings = &self.settings;
        let position = game.position();
        let mut job = Job {
            path: self.path,
            table: Arc::clone(&self.table),
            correction: Arc::clone(&self.correction),
            progress: Arc::clone(&self.progress),
            position: *position,
            earlier: Job::recent_hashes(game),
            moves: Job::root_moves(position, limits),
            rankings: Rankings::new(),
            seeks_mate: limits.mate.is_some(),
            lines: settings.lines,
            contempt: settings.contempt.clamp(-1000, 1000) * UNITS_PER_PAWN / 100,
            prober: Prober::new(settings)
                .filter(|_| settings.elo.is_none() && limits.mate.is_none()),
            handicap: settings.elo.map(|elo| Handicap::new(elo, position, self.random.u64(..))),
        };
        job.rank_moves(game, limits.is_time_scramble());
        job
    }

    fn for_each_worker(&mut self, change: impl Fn(&mut Worker)) {
        change(&mut self.worker);
        self.helpers.iter().for_each(|helper| helper.with_worker(&change));
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("settings", &self.settings)
            .field("evaluation", &self.evaluation)
            .finish_non_exhaustive()
    }
}

/// Without this, a monitor that panics would leave the helpers searching for ever.
struct StopOnDrop<'a>(&'a Progress);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_searches_the_same_tree() {
        let positions = crate::testing::random_positions(4);
        for evaluation in [Evaluation::default(), Evaluation::Classical] {
            let mut engine = Engine::new(1).unwrap();
            engine.set_evaluation(evaluation);
            let mut search_on = |path| {
                engine.new_game();
                engine.path = path;
                let search = |&position| {
                    let report = engine.search(&Game::new(position), &Limits::depth(8), &mut ());
                    (report.nodes, report.best_move())
                };
                positions.iter().step_by(50).map(search).collect::<Vec<_>>()
            };
            let best = search_on(Path::best());
            Path::available().for_each(|path| assert_eq!(search_on(path), best, "{path:?}"));
        }
    }
}
