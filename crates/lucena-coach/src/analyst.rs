//! All that there is to say about one position.

use std::time::Duration;

use lucena_chess::{CastlingStyle, Game, Move, Position};
use lucena_engine::{Canceller, Engine, Limits, Line, Monitor};
use lucena_pgn::{PieceLetters, typed::TypingError};
use lucena_review::{Effort, Reviewer};

use crate::{Error, model};

/// With this share of the search's nodes as their effort, explanations take about half its time.
const EXPLANATION_SHARE: u64 = 24;
/// The least effort for a verdict on a move. A tiny search looks for the threat with less.
const VERDICT_NODES: u64 = 25_000;
const LEAST_THREAT_NODES: u64 = 250;
/// Plans take some thirty searches, so their effort stays between this and a verdict's.
const LEAST_PLAN_NODES: u64 = 10_000;

/// What to find out about a position, besides its best lines and the opponent's threat.
#[derive(Clone, Debug, Default)]
pub struct Questions {
    /// One move to judge, or two to compare.
    why: Vec<Move>,
    /// Whether to say what each side is playing for.
    pub plans: bool,
}

/// Why the moves of some [`Questions`] cannot be read.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum QuestionError {
    /// A text is no legal move.
    #[error(transparent)]
    Typing(#[from] TypingError),
    /// There are more than two.
    #[error("give one move to judge or two to compare, not {0}")]
    TooMany(usize),
    /// A move is compared with itself.
    #[error("both moves to compare are {0}")]
    Same(String),
}

impl Questions {
    /// Reads the moves to ask about in `position`: none, one to judge, or two to compare.
    ///
    /// # Errors
    /// If a move is not legal, or there are too many, or the two are the same.
    pub fn new(
        position: &Position,
        why: &[String],
        letters: PieceLetters,
    ) -> Result<Self, QuestionError> {
        let moves = why.iter().map(|text| letters.typed_move(position, text));
        match moves.collect::<Result<Vec<_>, _>>()? {
            why if why.len() > 2 => Err(QuestionError::TooMany(why.len())),
            why if why.len() == 2 && why[0] == why[1] => {
                Err(QuestionError::Same(letters.rewrite(&position.san(why[0]).to_string())))
            }
            why => Ok(Self { why, plans: false }),
        }
    }
}

/// `why` is the verdict on the first of the moves. Two moves are compared as well.
fn answer_why(
    reviewer: &mut Reviewer,
    game: &Game,
    moves: &[Move],
    lines: &[Line],
    analysis: &mut model::Analysis,
) {
    let verdict = |review| model::ReviewedMove::with_summary(review, CastlingStyle::Standard);
    match *moves {
        [mv] => analysis.why = Some(verdict(&reviewer.why_among(game, mv, lines))),
        [first, second] => {
            let comparison = reviewer.compare(game, [first, second], lines);
            let is_first_better = comparison.better.played == Some(first);
            let comparison = model::Comparison::from(&comparison);
            analysis.why =
                Some(if is_first_better { &comparison.better } else { &comparison.worse }.clone());
            analysis.comparison = Some(comparison);
        }
        _ => {}
    }
}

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

    /// Searches the last position of `game`, finds the opponent's threat, and answers `questions`.
    ///
    /// `monitor` may stop the search. The result is then what was found so far, and its
    /// explanations are short, unless `abandon` is used too: then they are left out.
    ///
    /// # Errors
    /// If a search meets a damaged tablebase.
    ///
    /// # Panics
    /// If the questions are for another position.
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: &Limits,
        questions: &Questions,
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
                answer_why(reviewer, game, &questions.why, report.lines, &mut analysis);
                if questions.plans && !was_stopped {
                    reviewer
                        .set_effort(Effort::Nodes(share.clamp(LEAST_PLAN_NODES, VERDICT_NODES)));
                    analysis.plans = Some((&reviewer.plans(game, Some(best))).into());
                }
            });
        }
        if abandon.is_cancelled() {
            analysis = model::Analysis::new(game, &report);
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
