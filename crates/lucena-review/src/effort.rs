//! Single searches for a review, and how hard they try.

use std::time::Duration;

use lucena_chess::{Ending, Game, Move, MoveList, Position};
use lucena_engine::{
    Bound, Canceller, Engine, Error, Limits, Line, Monitor, Report, Signal, Tablebases,
};

use crate::{
    Assessment, Transcript,
    explain::{Expected, Oracle},
    transcript::digest,
};

const HASH_MEGABYTES: usize = 8;
/// How many times its share of nodes a search may take in order to finish an iteration.
const SPAN: u64 = 3;

/// How hard to think about each position. Around an error, the reviewer thinks four times as hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// About this many nodes. The review is then the same on every machine, as it is for a depth.
    Nodes(u64),
    /// A depth in plies.
    Depth(u32),
    /// A time.
    Time(Duration),
}

impl Default for Effort {
    fn default() -> Self {
        Self::Nodes(25_000)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Glance,
    /// A question that an explanation asks.
    Aside,
    First,
    Second,
    /// For a puzzle, which must be right.
    Deep,
}

impl Effort {
    fn limits(self, look: Look) -> Limits {
        let (quarters, plies) = [(1, -3), (2, -2), (4, 0), (16, 3), (64, 6)][look as usize];
        match self {
            Self::Nodes(nodes) => Limits::nodes(nodes.saturating_mul(quarters.into()) / 4 * SPAN),
            Self::Depth(depth) => Limits::depth(depth.saturating_add_signed(plies).max(1)),
            Self::Time(time) => Limits::move_time((time / 4).saturating_mul(quarters)),
        }
    }
}

/// Stops a search between iterations and keeps its last whole line, since half a line proves nothing.
struct Keeper {
    enough_nodes: Option<u64>,
    has_enough: bool,
    canceller: Canceller,
    host_interrupts: Option<fn() -> bool>,
    line: Option<Line>,
}

impl Keeper {
    /// In WebAssembly the host may suspend the search here, and the build finds the place by name.
    #[inline(never)]
    fn ask_host(&self) {
        if let Some(interrupts) = self.host_interrupts
            && interrupts()
        {
            self.canceller.cancel();
        }
    }
}

impl Monitor for Keeper {
    fn report(&mut self, report: &Report<'_>) {
        self.has_enough = self.enough_nodes.is_some_and(|enough| report.nodes >= enough);
        if let Some(line) = report.lines.first().filter(|line| line.bound() == Bound::Exact) {
            self.line = Some(line.clone());
        }
    }

    fn signal(&mut self) -> Signal {
        self.ask_host();
        if self.has_enough { Signal::Stop } else { self.canceller.signal() }
    }
}

/// What a search made of a position.
pub struct Finding {
    pub assessment: Assessment,
    pub line: Vec<Move>,
    pub look: Look,
}

impl Finding {
    /// For a game that is over.
    pub fn ended(ending: Ending) -> Self {
        let mate = |winner| Assessment::Mate { winner, moves: 0 };
        let assessment = ending.winner().map_or(Assessment::Centipawns(0), mate);
        Self { assessment, line: Vec::new(), look: Look::Second }
    }

    pub fn expected(&self) -> Expected<'_> {
        Expected { moves: &self.line, assessment: self.assessment }
    }

    pub fn of(line: &Line, game: &Game, look: Look) -> Self {
        let assessment = Assessment::new(line.value(), game.position().turn());
        Self { assessment, line: line.moves().to_vec(), look }
    }
}

#[derive(Debug)]
pub struct Searcher {
    engine: Engine,
    effort: Effort,
    pub canceller: Canceller,
    pub host_interrupts: Option<fn() -> bool>,
    /// While a game is being worked on, its searches so far.
    pub transcript: Option<Transcript>,
}

impl Searcher {
    pub fn new(effort: Effort) -> Result<Self, Error> {
        let mut engine = Engine::new(HASH_MEGABYTES)?;
        engine.settings.move_overhead = Duration::ZERO;
        Ok(Self {
            engine,
            effort,
            canceller: Canceller::new(),
            host_interrupts: None,
            transcript: None,
        })
    }

    pub fn set_tablebases(&mut self, tablebases: Option<Tablebases>) {
        self.engine.settings.tablebases = tablebases;
    }

    /// Whether tablebases gave this assessment of `position`: only they say exactly zero or a win.
    pub fn is_exact(&self, position: &Position, assessment: Assessment) -> bool {
        let tablebases = self.engine.settings.tablebases.as_ref();
        tablebases.is_some_and(|it| position.board().occupied().count() <= it.most_men())
            && !matches!(assessment, Assessment::Centipawns(lead) if (1..10_000).contains(&lead.abs()))
    }

    pub fn forget(&mut self) {
        self.engine.new_game();
    }

    pub fn search(&mut self, game: &Game, look: Look) -> Finding {
        self.search_among(game, look, None)
    }

    pub fn search_among(&mut self, game: &Game, look: Look, moves: Option<MoveList>) -> Finding {
        let key = Transcript::key(game, look, moves.as_ref());
        let known = self.transcript.as_ref().and_then(|it| it.recall(key, game.position(), look));
        let finding = known.unwrap_or_else(|| self.search_afresh(game, look, moves));
        if let Some(transcript) =
            self.transcript.as_mut().filter(|_| !self.canceller.is_cancelled())
        {
            transcript.note(key, &finding);
        }
        finding
    }

    /// The effort and the tablebases, and the size of a small search, which any change to the
    /// engine or its network alters.
    pub fn fingerprint(&mut self) -> u64 {
        self.forget();
        let nodes = self.engine.search(&Game::default(), &Limits::depth(10), &mut ()).nodes;
        let settings = format!("{:?} {:?}", self.effort, self.engine.settings.tablebases);
        digest(settings.bytes().map(u64::from).chain([nodes]))
    }

    fn search_afresh(&mut self, game: &Game, look: Look, moves: Option<MoveList>) -> Finding {
        let mut limits = self.effort.limits(look);
        limits.moves = moves;
        let enough_nodes = limits.nodes.map(|most| most / SPAN / 4 * 3);
        let mut keeper = Keeper {
            enough_nodes,
            has_enough: false,
            canceller: self.canceller.clone(),
            // An aside is short, and comes through a `dyn Oracle`, where nothing can be suspended.
            host_interrupts: self.host_interrupts.filter(|_| look != Look::Aside),
            line: None,
        };
        let last = self.engine.search(game, &limits, &mut keeper).lines.first();
        match keeper.line.as_ref().or(last) {
            Some(line) => Finding::of(line, game, look),
            None => Finding::ended(game.ending().expect("a game with no legal move is over")),
        }
    }
}

impl Oracle for Searcher {
    fn ask(&mut self, game: &Game) -> Option<(Vec<Move>, Assessment)> {
        let found = game.ending().map_or_else(|| self.search(game, Look::Aside), Finding::ended);
        Some((found.line, found.assessment))
    }
}
