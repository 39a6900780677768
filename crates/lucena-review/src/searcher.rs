//! Single searches for a review.

use std::{sync::OnceLock, time::Duration};

use lucena_chess::{Color, Ending, Game, Move, MoveList, Position};
use lucena_engine::{
    Bound, Canceller, Engine, Error, Limits, Line, Monitor, Network, Report, Signal, Tablebases,
};

use crate::{
    Assessment, Effort, SearchCache,
    effort::SearchBudget,
    explain::{Answer, Expected, Oracle},
    search_cache::digest,
};

const HASH_MEGABYTES: usize = 8;
/// Scores from here up are tablebase wins.
const TABLEBASE_WIN: i32 = 10_000;

/// What a search found in a position.
#[derive(Clone)]
pub struct SearchResult {
    pub assessment: Assessment,
    pub line: Vec<Move>,
    pub budget: SearchBudget,
}

impl SearchResult {
    /// For a game that is over.
    pub fn ended(ending: Ending) -> Self {
        let mate = |winner| Assessment::Mate { winner, moves: 0 };
        let assessment = ending.winner().map_or(Assessment::Centipawns(0), mate);
        Self { assessment, line: Vec::new(), budget: SearchBudget::Confirmation }
    }

    pub fn of(line: &Line, game: &Game, budget: SearchBudget) -> Self {
        let assessment = Assessment::new(line.value(), game.position().turn());
        Self { assessment, line: line.moves().to_vec(), budget }
    }

    /// The same line, one move on.
    pub fn after_first_move(&self, mover: Color) -> Self {
        let assessment = match self.assessment {
            Assessment::Mate { winner, moves } if winner == mover => {
                Assessment::Mate { winner, moves: moves.saturating_sub(1) }
            }
            other => other,
        };
        Self { assessment, line: self.line.iter().skip(1).copied().collect(), budget: self.budget }
    }

    pub fn expected(&self) -> Expected<'_> {
        Expected { moves: &self.line, assessment: self.assessment }
    }
}

#[derive(Debug)]
pub struct Searcher {
    engine: Engine,
    pub effort: Effort,
    pub canceller: Canceller,
    pub interrupt_check: Option<fn() -> bool>,
    /// While a task runs: the searches made for its game, and the number that tells this task's
    /// from the others'.
    pub cache: Option<(SearchCache, u64)>,
}

impl Searcher {
    pub fn new(effort: Effort) -> Result<Self, Error> {
        let mut engine = Engine::new(HASH_MEGABYTES)?;
        engine.settings.move_overhead = Duration::ZERO;
        Ok(Self { engine, effort, canceller: Canceller::new(), interrupt_check: None, cache: None })
    }

    pub fn tablebases(&self) -> Option<&Tablebases> {
        self.engine.settings.tablebases.as_ref()
    }

    pub fn set_tablebases(&mut self, tablebases: Option<Tablebases>) {
        self.engine.settings.tablebases = tablebases;
    }

    /// Whether tablebases gave this assessment of `position`: only they say exactly zero or a win.
    pub fn is_exact(&self, position: &Position, assessment: Assessment) -> bool {
        let pieces = position.board().occupied().count();
        let is_estimate = matches!(assessment, Assessment::Centipawns(lead) if (1..TABLEBASE_WIN).contains(&lead.abs()));
        !is_estimate && self.tablebases().is_some_and(|tables| pieces <= tables.max_pieces())
    }

    /// Empties the hash table, so that earlier searches cannot change later ones.
    pub fn forget(&mut self) {
        self.engine.new_game();
    }

    /// Differs between two releases, networks, search algorithms or sets of tablebases.
    pub fn fingerprint(&mut self) -> u64 {
        // Any change to the search changes the size of a small one.
        static SAMPLE_NODES: OnceLock<u64> = OnceLock::new();
        let nodes = *SAMPLE_NODES.get_or_init(|| {
            self.forget();
            self.engine.search(&Game::default(), &Limits::depth(10), &mut ()).nodes
        });
        let release = format!("{} {}", env!("CARGO_PKG_VERSION"), Network::built_in().id());
        let tablebases = self.tablebases().map(|tables| tables.fingerprint().into());
        digest(release.bytes().map(u64::from).chain([nodes]).chain(tablebases))
    }

    pub fn search(&mut self, game: &Game, budget: SearchBudget) -> SearchResult {
        self.search_among(game, budget, None)
    }

    /// Tries only `moves` at the root, if they are given.
    pub fn search_among(
        &mut self,
        game: &Game,
        budget: SearchBudget,
        moves: Option<MoveList>,
    ) -> SearchResult {
        let task = self.cache.as_ref().map_or(0, |(_, task)| *task);
        let key = SearchCache::key(task, game, budget, moves.as_ref());
        if let Some((cache, _)) = &self.cache
            && let Some(known) = cache.get(key, game.position(), budget)
        {
            return known;
        }
        let result = self.run_engine(game, budget, moves);
        if let Some((cache, _)) = &mut self.cache {
            cache.insert(key, &result);
        }
        result
    }

    fn run_engine(
        &mut self,
        game: &Game,
        budget: SearchBudget,
        moves: Option<MoveList>,
    ) -> SearchResult {
        let mut limits = self.effort.limits(budget);
        limits.moves = moves;
        let mut monitor = WholeIterations {
            soft_node_limit: self.effort.soft_node_limit(budget),
            has_enough: false,
            canceller: self.canceller.clone(),
            // These searches come through a `dyn Oracle`, where WebAssembly cannot be suspended.
            interrupt_check: self.interrupt_check.filter(|_| !budget.is_for_an_explanation()),
            line: None,
        };
        let last = self.engine.search(game, &limits, &mut monitor).lines.first();
        match monitor.line.as_ref().or(last) {
            Some(line) => SearchResult::of(line, game, budget),
            None => SearchResult::ended(game.ending().expect("a game with no legal move is over")),
        }
    }
}

impl Oracle for Searcher {
    fn best_line(&mut self, game: &Game) -> Option<Answer> {
        let result = match game.ending() {
            Some(ending) => SearchResult::ended(ending),
            None => self.search(game, SearchBudget::Explanation),
        };
        Some(Answer { moves: result.line, assessment: result.assessment })
    }

    fn best_line_among(&mut self, game: &Game, moves: MoveList) -> Option<Answer> {
        let result = self.search_among(game, SearchBudget::Proof, Some(moves));
        Some(Answer { moves: result.line, assessment: result.assessment })
    }
}

/// Stops a search between iterations and keeps its last exact line, since a bound proves nothing.
struct WholeIterations {
    soft_node_limit: Option<u64>,
    has_enough: bool,
    canceller: Canceller,
    interrupt_check: Option<fn() -> bool>,
    line: Option<Line>,
}

impl WholeIterations {
    /// In WebAssembly the search may be suspended here. `bindings/wasm/build.js` names this function.
    #[inline(never)]
    fn ask_host(&self) {
        if let Some(is_interrupted) = self.interrupt_check
            && is_interrupted()
        {
            self.canceller.cancel();
        }
    }
}

impl Monitor for WholeIterations {
    fn report(&mut self, report: &Report<'_>) {
        self.has_enough = self.soft_node_limit.is_some_and(|limit| report.nodes >= limit);
        if let Some(line) = report.lines.first().filter(|line| line.bound() == Bound::Exact) {
            self.line = Some(line.clone());
        }
    }

    fn signal(&mut self) -> Signal {
        self.ask_host();
        if self.has_enough { Signal::Stop } else { self.canceller.signal() }
    }
}
