//! All that there is to say about one position.

use std::time::Duration;

use lucena_chess::{CastlingStyle, Game, Move};
use lucena_engine::{Canceller, Engine, Limits, Monitor};
use lucena_review::{Effort, Reviewer};

use crate::{Error, model};

/// With this share of the search's nodes as their effort, explanations take about half its time.
const EXPLANATION_SHARE: u64 = 24;
/// The least effort for a verdict on a move. A tiny search looks for the threat with less.
const VERDICT_NODES: u64 = 25_000;
const LEAST_THREAT_NODES: u64 = 250;

/// An engine that also explains what it finds. It keeps what one search learned for the next.
#[derive(Debug)]
pub struct Analyst {
    /// For its settings and its hash table.
    pub engine: Engine,
    reviewer: Reviewer,
}

impl Analyst {
    /// With a hash table of this size.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(hash_megabytes: usize) -> Result<Self, Error> {
        let mut engine = Engine::new(hash_megabytes)?;
        engine.settings.move_overhead = Duration::ZERO;
        Ok(Self { engine, reviewer: Reviewer::new(Effort::default())? })
    }

    /// Searches the last position of `game`, finds the opponent's threat, and judges the move `why`.
    ///
    /// `monitor` may stop the search. The result is then what was found so far, and its
    /// explanations are short, unless `abandon` is used too: then they are left out.
    ///
    /// # Errors
    /// If a search meets a damaged tablebase.
    ///
    /// # Panics
    /// If `why` is not legal.
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        why: Option<Move>,
        monitor: &mut impl Monitor,
        abandon: &Canceller,
    ) -> Result<model::Analysis, Error> {
        self.reviewer.set_tablebases(self.engine.settings.tablebases.clone());
        let report = self.engine.search(game, limits, monitor);
        let mut analysis = model::Analysis::new(game, &report);
        let was_stopped = matches!(monitor.signal(), lucena_engine::Signal::Stop);
        let share = if was_stopped { 0 } else { report.nodes / EXPLANATION_SHARE };
        if let Some(best) = report.lines.first() {
            self.reviewer.cancellable(abandon, |reviewer| {
                let least = (report.nodes / 8).clamp(LEAST_THREAT_NODES, VERDICT_NODES);
                reviewer.set_effort(Effort::Nodes(share.max(least)));
                analysis.threat = reviewer.threat(game.position());
                reviewer.set_effort(Effort::Nodes(share.max(VERDICT_NODES)));
                let review = why.map(|mv| reviewer.why(game, mv, Some(best)));
                analysis.why = review.map(|review| {
                    model::ReviewedMove::with_summary(&review, CastlingStyle::Standard)
                });
            });
        }
        if abandon.is_cancelled() {
            analysis.threat = None;
            analysis.why = None;
        }
        self.check_tablebases().map(|()| analysis)
    }

    /// Only searches the position, for a caller with many to score. It looks for no threat.
    ///
    /// # Errors
    /// If the search meets a damaged tablebase.
    pub fn score(
        &mut self,
        game: &Game,
        limits: &Limits,
        monitor: &mut impl Monitor,
    ) -> Result<model::Analysis, Error> {
        let analysis = model::Analysis::new(game, &self.engine.search(game, limits, monitor));
        self.check_tablebases().map(|()| analysis)
    }

    /// Makes the engine err as a player of this rating does, or with `None` play its best.
    pub fn set_elo(&mut self, elo: Option<u32>) {
        // A weak level must not read a strong search's table, nor leave its errors for one.
        if std::mem::replace(&mut self.engine.settings.elo, elo) != elo {
            self.engine.new_game();
        }
    }

    /// See [`Reviewer::set_interrupt_check`].
    pub fn set_interrupt_check(&mut self, is_interrupted: fn() -> bool) {
        self.reviewer.set_interrupt_check(is_interrupted);
    }

    /// # Errors
    /// If a search has met a damaged tablebase.
    pub fn check_tablebases(&self) -> Result<(), Error> {
        let failure = self.engine.settings.tablebases.as_ref().and_then(|tables| tables.failure());
        failure.map_or(Ok(()), |failure| Err(Error::Tablebase(failure.into())))
    }
}
