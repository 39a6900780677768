//! Which positions of a game to search, and what the searches mean together.

use std::mem;

use lucena_chess::{Game, Move, Position, WideMove};
use lucena_engine::{Canceller, Error, Line, Tablebases};

use crate::{
    Effort, Judgement, MoveReview, Record, Review, SearchCache, Solution,
    effort::SearchBudget,
    explain::{self, Evidence, Expected},
    replay::Replay,
    searcher::{SearchResult, Searcher},
    solution,
};

/// A short search understates many errors, so a loss of this size is searched again.
const SUSPECT_LOSS: f64 = 4.0;
/// A sacrifice is praised only if it keeps these winning chances.
const SOUND_SACRIFICE: f64 = 45.0;
/// The task of reviewing a game. That of solving one of its positions is the ply, from 1.
const REVIEW_TASK: u64 = 0;

/// An engine that judges moves.
#[derive(Debug)]
pub struct Reviewer {
    searcher: Searcher,
}

impl Reviewer {
    /// A reviewer that searches on the caller's thread.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(effort: Effort) -> Result<Self, Error> {
        Ok(Self { searcher: Searcher::new(effort)? })
    }

    /// How hard it searches.
    pub fn effort(&self) -> Effort {
        self.searcher.effort
    }

    /// Changes how hard it searches.
    pub fn set_effort(&mut self, effort: Effort) {
        self.searcher.effort = effort;
    }

    /// Lets tablebases judge the endings that they hold.
    pub fn set_tablebases(&mut self, tablebases: Option<Tablebases>) {
        self.searcher.set_tablebases(tablebases);
    }

    /// What is wrong, if a search has met a damaged table. Verdicts since then may be wrong.
    pub fn tablebase_failure(&self) -> Option<&str> {
        self.searcher.tablebases()?.failure()
    }

    /// For a program with no second thread to cancel from. Searches call `is_interrupted` often,
    /// and cancel their [`Canceller`] when it returns `true`.
    pub fn set_interrupt_check(&mut self, is_interrupted: fn() -> bool) {
        self.searcher.interrupt_check = Some(is_interrupted);
    }

    /// A number that changes with the release, the network and the tablebases.
    pub fn fingerprint(&mut self) -> u64 {
        self.searcher.fingerprint()
    }

    /// Judges each move of the main line. The result does not depend on earlier games.
    #[allow(clippy::missing_panics_doc, reason = "it holds the only canceller")]
    pub fn review(&mut self, record: Record) -> Review {
        self.review_watching(record, &Canceller::new(), |_| {}).expect("nothing could cancel it")
    }

    /// As [`Self::review`], but tells `watch` the share of the work done, from 0 to 1, and returns
    /// `None` soon after `canceller` is used.
    pub fn review_watching(
        &mut self,
        record: Record,
        canceller: &Canceller,
        watch: impl FnMut(f64),
    ) -> Option<Review> {
        self.review_cached(record, &mut SearchCache::default(), canceller, watch)
    }

    /// As [`Self::review_watching`], but makes only the searches that `cache` lacks, and adds them
    /// to it. Cancelling empties the cache.
    pub fn review_cached(
        &mut self,
        record: Record,
        cache: &mut SearchCache,
        canceller: &Canceller,
        watch: impl FnMut(f64),
    ) -> Option<Review> {
        self.run_task(REVIEW_TASK, cache, canceller, |this| this.judge_all(record, watch))?
    }

    /// The one clearly best way to win after the first `ply` half-moves of a reviewed game, if there
    /// is one. `cache` and `canceller` work as in [`Self::review_cached`].
    pub fn solution(
        &mut self,
        review: &Review,
        ply: usize,
        cache: &mut SearchCache,
        canceller: &Canceller,
    ) -> Option<Solution> {
        let previous = review.moves.get(ply.checked_sub(1)?)?;
        let last_move = previous.position.widen(previous.played?);
        let game = Replay::of(&review.record).game_at(ply);
        solution::is_promising(&game, previous.after).then_some(())?;
        self.run_task(ply as u64, cache, canceller, |this| {
            solution::solve(&mut this.searcher, &game, previous.after, last_move)
        })?
    }

    /// Runs `work`, such as [`Self::why`], from an empty hash table. Returns `None` soon after
    /// `canceller` is used.
    pub fn cancellable<T>(
        &mut self,
        canceller: &Canceller,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        self.searcher.forget();
        let outer = mem::replace(&mut self.searcher.canceller, canceller.clone());
        let result = work(self);
        self.searcher.canceller = outer;
        (!canceller.is_cancelled()).then_some(result)
    }

    /// The move to play, if there is one.
    pub fn best_move(&mut self, game: &Game) -> Option<Move> {
        self.searcher.search(game, SearchBudget::Confirmation).line.first().copied()
    }

    /// Judges one move against the best, and gives a reason whenever they differ. The best line
    /// is searched for, unless the caller has it already.
    ///
    /// # Panics
    /// If the move is not legal, or `best` is a line from another position.
    pub fn why(&mut self, game: &Game, mv: Move, best: Option<&Line>) -> MoveReview {
        let mut next = game.clone();
        next.play(mv);
        let after = match next.ending() {
            Some(ending) => SearchResult::ended(ending),
            None => self.searcher.search(&next, SearchBudget::Confirmation),
        };
        let before = match best {
            Some(line) => SearchResult::of(line, game, SearchBudget::Confirmation),
            None => self.searcher.search(game, SearchBudget::Confirmation),
        };
        let mut review = compare(game.position(), Some(mv), [&before, &after]);
        self.explain(game, None, &mut review, [&before, &after], true);
        review
    }

    /// The mate or the material that the opponent would get if it were their move, in words.
    pub fn threat(&mut self, position: &Position) -> Option<String> {
        let passed = position.pass()?;
        let best = self.searcher.search(&Game::new(passed), SearchBudget::Confirmation);
        explain::threat(&passed, best.expected(), &mut self.searcher)
    }

    fn run_task<T>(
        &mut self,
        task: u64,
        cache: &mut SearchCache,
        canceller: &Canceller,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        cache.prepare_for(self.fingerprint(), self.searcher.effort);
        self.searcher.cache = Some((mem::take(cache), task));
        let result = self.cancellable(canceller, work);
        // A cancelled search is too shallow to keep.
        if let Some((filled, _)) = self.searcher.cache.take().filter(|_| result.is_some()) {
            *cache = filled;
        }
        result
    }

    fn judge_all(&mut self, record: Record, mut watch: impl FnMut(f64)) -> Option<Review> {
        let replay = Replay::of(&record);
        // Each position is searched, and then each move is explained.
        let steps = replay.positions.len() + replay.moves.len();
        let mut done = 0;
        let canceller = self.searcher.canceller.clone();
        let mut finish_step = || {
            done += 1;
            watch(f64::from(done) / steps as f64);
            (!canceller.is_cancelled()).then_some(())
        };

        let mut results = Vec::new();
        // Going backwards, each search already knows how the game went on.
        for ply in (0..replay.positions.len()).rev() {
            results.push(self.search_at(&replay, ply, SearchBudget::Normal));
            finish_step()?;
        }
        results.reverse();
        self.confirm_errors(&replay, &mut results);

        let mut moves = Vec::new();
        for ply in 0..replay.moves.len() {
            (!canceller.is_cancelled()).then_some(())?;
            moves.push(self.judge(&replay, &results, ply));
            finish_step()?;
        }
        Some(Review { record, start: results[0].assessment, moves })
    }

    /// Searches again, and harder, before and after each suspect move. That changes the verdicts
    /// on the moves next to it, so they may become suspect in turn.
    fn confirm_errors(&mut self, replay: &Replay, results: &mut [SearchResult]) {
        let is_suspect = |results: &[SearchResult], ply: usize| {
            let pair = [&results[ply], &results[ply + 1]];
            let review = compare(&replay.positions[ply], replay.moves[ply], pair);
            pair.iter().any(|result| result.budget == SearchBudget::Normal)
                && (review.judgement.is_error() || review.loss() >= SUSPECT_LOSS)
        };
        while !self.searcher.canceller.is_cancelled()
            && let Some(ply) = (0..replay.moves.len()).rfind(|&ply| is_suspect(results, ply))
        {
            for ply in [ply + 1, ply] {
                if results[ply].budget == SearchBudget::Normal {
                    results[ply] = self.search_at(replay, ply, SearchBudget::Confirmation);
                }
            }
        }
    }

    fn search_at(&mut self, replay: &Replay, ply: usize, budget: SearchBudget) -> SearchResult {
        let game = replay.game_at(ply);
        // Players who play on have not claimed the draw.
        match game.ending().filter(|_| ply == replay.moves.len()) {
            Some(ending) => SearchResult::ended(ending),
            None => self.searcher.search(&game, budget),
        }
    }

    fn judge(&mut self, replay: &Replay, results: &[SearchResult], ply: usize) -> MoveReview {
        let pair = [&results[ply], &results[ply + 1]];
        let mut review = compare(&replay.positions[ply], replay.moves[ply], pair);
        let widened = |last: usize| Some(replay.positions[last].widen(replay.moves[last]?));
        let last_move = ply.checked_sub(1).and_then(widened);
        self.explain(&replay.game_at(ply), last_move, &mut review, pair, false);
        review
    }

    /// Adds the reason or the praise, if the move earns either. With `always`, every move but the
    /// best earns a reason.
    fn explain(
        &mut self,
        game: &Game,
        last_move: Option<WideMove>,
        review: &mut MoveReview,
        [before, after]: [&SearchResult; 2],
        always: bool,
    ) {
        let (Some(played), Some(best)) = (review.played, review.best) else { return };
        let moves = [&[played], &after.line[..]].concat();
        let worse = Expected { moves: &moves, assessment: after.assessment };
        let is_exact = [before, after]
            .iter()
            .all(|result| self.searcher.is_exact(game.position(), result.assessment));
        let evidence = Evidence { game, last_move, worse, best: before.expected(), is_exact };
        if played != best {
            review.reason = if always || review.judgement.is_error() {
                Some(explain::reason(&evidence, review.judgement, &mut self.searcher))
            } else {
                explain::remark(&evidence, &mut self.searcher)
            };
        } else if let Some(next_best) = self.far_worse_alternative(game, review, last_move) {
            let evidence = Evidence { worse: next_best.expected(), ..evidence };
            review.judgement = Judgement::OnlyMove;
            review.praise = Some(explain::only_move(&evidence, &mut self.searcher));
        } else if review.before.chances(game.position().turn()) >= SOUND_SACRIFICE {
            review.praise = explain::sacrifice(game, before.expected(), &mut self.searcher);
        }
    }

    /// The next best move's line, if that is a blunder and the best is not obvious.
    fn far_worse_alternative(
        &mut self,
        game: &Game,
        review: &MoveReview,
        last_move: Option<WideMove>,
    ) -> Option<SearchResult> {
        let position = game.position();
        let best = review.best?;
        let mut others = position.legal_moves();
        others.retain(|other| other != best);
        if others.is_empty() || explain::is_obvious(position, best, last_move) {
            return None;
        }
        let mut far_worse = |budget| {
            let result = self.searcher.search_among(game, budget, Some(others.clone()));
            let judgement = Judgement::of(position.turn(), review.before, result.assessment);
            (judgement == Judgement::Blunder).then_some(result)
        };
        far_worse(SearchBudget::Quick).and_then(|_| far_worse(SearchBudget::Normal))
    }
}

/// The verdict on a move, with no reason yet.
fn compare(
    position: &Position,
    played: Option<Move>,
    [before, after]: [&SearchResult; 2],
) -> MoveReview {
    let best = before.line.first().copied();
    let judgement = if played.is_some() && played != best {
        Judgement::of(position.turn(), before.assessment, after.assessment)
    } else {
        Judgement::Sound
    };
    MoveReview {
        position: *position,
        played,
        best,
        before: before.assessment,
        after: after.assessment,
        judgement,
        reason: None,
        praise: None,
    }
}
