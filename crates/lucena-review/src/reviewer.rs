//! The crate's front door: reviews of games, and answers about one position.

use std::mem;

use lucena_chess::{Game, Move, Position};
use lucena_engine::{Canceller, Error, Line, Tablebases};
use lucena_pgn::Line as PgnLine;

use crate::{
    Assessment, Effort, MoveComparison, MoveReview, Plans, Record, Review, SearchCache, Solution,
    effort::SearchBudget,
    explain::{self, Evidence, Expected},
    good_moves,
    replay::Replay,
    search_cache::digest,
    searcher::{SearchResult, Searcher},
    solution, verdicts,
};

/// Two moves are equally good within this many points of winning chances.
const EQUALLY_GOOD: f64 = 2.0;
/// The task of reviewing a game. That of solving one of its positions is the ply, from 1.
const REVIEW_TASK: u64 = 0;

/// An engine that judges moves.
#[derive(Debug)]
pub struct Reviewer {
    searcher: Searcher,
    reviews_all_variations: bool,
}

impl Reviewer {
    /// A reviewer that searches on the caller's thread.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(effort: Effort) -> Result<Self, Error> {
        Ok(Self { searcher: Searcher::new(effort)?, reviews_all_variations: false })
    }

    /// How hard it searches.
    pub fn effort(&self) -> Effort {
        self.searcher.effort
    }

    /// Changes how hard it searches.
    pub fn set_effort(&mut self, effort: Effort) {
        self.searcher.effort = effort;
    }

    /// Whether to review the variations of every game, and not only of those without a result.
    pub fn set_reviews_all_variations(&mut self, all: bool) {
        self.reviews_all_variations = all;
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

    /// Judges each move of the main line, and of the variations if the game has no result. The
    /// result does not depend on earlier games.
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
        mut watch: impl FnMut(f64),
    ) -> Option<Review> {
        self.review_cached(record, &mut SearchCache::default(), canceller, |share, _| watch(share))
    }

    /// As [`Self::review_watching`], but makes only the searches that `cache` lacks, and adds them
    /// to it. Cancelling empties the cache. `watch` is also told each step.
    pub fn review_cached(
        &mut self,
        record: Record,
        cache: &mut SearchCache,
        canceller: &Canceller,
        watch: impl FnMut(f64, verdicts::Step<'_>),
    ) -> Option<Review> {
        let judge = |this: &mut Self| this.judge_main_line(&record, watch);
        let (start, mut moves) = self.run_task(REVIEW_TASK, cache, canceller, judge)??;
        let mut variations_left_out = 0;
        // A game with no result is a repertoire or a study, whose variations are its point.
        if self.reviews_all_variations || record.result() == "*" {
            let replay = Replay::of(&record);
            self.judge_variations(record.main_line(), &mut moves, (&replay, 0), cache, canceller)?;
        } else {
            variations_left_out = count_variations(record.main_line());
        }
        Some(Review { record, start, moves, variations_left_out, annotated_side: None })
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

    /// Every move that is about as good as the best, which is the first of them.
    pub fn good_moves(&mut self, game: &Game) -> Vec<Move> {
        good_moves::find(&mut self.searcher, game)
    }

    /// Judges one move against the best. It gives a reason whenever they differ, and says what a
    /// good move does. The best line is searched for, unless the caller has it already.
    ///
    /// # Panics
    /// If the move is not legal, or `best` is a line from another position.
    pub fn why(&mut self, game: &Game, mv: Move, best: Option<&Line>) -> MoveReview {
        self.why_among(game, mv, best.map_or(&[], std::slice::from_ref))
    }

    /// As [`Self::why`], for a caller that shows the best few `lines`. The verdict agrees with
    /// their scores.
    ///
    /// # Panics
    /// If the move is not legal, or a line is from another position.
    pub fn why_among(&mut self, game: &Game, mv: Move, lines: &[Line]) -> MoveReview {
        self.ask_about(game, mv, &mut results_of(lines, game)).0
    }

    /// Judges two moves, and says why one is better. `lines` may be empty, and works as in
    /// [`Self::why_among`].
    ///
    /// # Panics
    /// If a move is not legal, or a line is from another position.
    pub fn compare(&mut self, game: &Game, moves: [Move; 2], lines: &[Line]) -> MoveComparison {
        let mover = game.position().turn();
        let mut lines = results_of(lines, game);
        let mut judged = moves.map(|mv| {
            let (review, after) = self.ask_about(game, mv, &mut lines);
            (review, [&[mv], &after.line[..]].concat())
        });
        judged.sort_by(|(a, _), (b, _)| b.after.chances(mover).total_cmp(&a.after.chances(mover)));
        let [(better, better_line), (worse, worse_line)] = judged;
        let gap = better.after.chances(mover) - worse.after.chances(mover);
        let reason = if better.played == worse.best && worse.judgement.is_error() {
            worse.reason.clone()
        } else {
            let best = Expected { moves: &better_line, assessment: better.after };
            let other = Expected { moves: &worse_line, assessment: worse.after };
            let evidence = Evidence { game, last_move: None, worse: other, best, is_exact: false };
            (gap >= EQUALLY_GOOD).then(|| {
                explain::reason(&evidence, worse.judgement, worse.book, &mut self.searcher)
            })
        };
        MoveComparison { better, worse, reason }
    }

    /// What each side is playing for. The best line is searched for, unless the caller has it.
    ///
    /// # Panics
    /// If `best` is a line from another position.
    pub fn plans(&mut self, game: &Game, best: Option<&Line>) -> Plans {
        let best = match best {
            _ if game.ending().is_some() => return Plans::default(),
            Some(line) => SearchResult::of(line, game, SearchBudget::Confirmation),
            None => self.searcher.search(game, SearchBudget::Confirmation),
        };
        explain::plans(game, best.expected(), &mut self.searcher)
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

    fn judge_main_line(
        &mut self,
        record: &Record,
        watch: impl FnMut(f64, verdicts::Step<'_>),
    ) -> Option<(Assessment, Vec<MoveReview>)> {
        verdicts::judge_line(&mut self.searcher, &Replay::of(record), 0, watch)
    }

    /// Reviews the variations of `line`, whose moves are those of `replay` from ply `start`.
    fn judge_variations(
        &mut self,
        line: &PgnLine,
        reviews: &mut [MoveReview],
        (replay, start): (&Replay, usize),
        cache: &mut SearchCache,
        canceller: &Canceller,
    ) -> Option<()> {
        for ((ply, written), review) in (start..).zip(&line.plies).zip(reviews) {
            for variation in &written.variations {
                let replay = replay.branch(ply, variation);
                // Each is a task of its own, so that its verdicts do not depend on the others.
                let task = digest(replay.positions[ply..].iter().map(Position::hash));
                let (_, mut moves) = self.run_task(task, cache, canceller, |this| {
                    verdicts::judge_line(&mut this.searcher, &replay, ply, |_, _| {})
                })??;
                self.judge_variations(variation, &mut moves, (&replay, ply), cache, canceller)?;
                review.variations.push(moves);
            }
        }
        Some(())
    }

    /// How the position stands after `mv`. It agrees with `lines`, which are the best moves in order.
    fn search_after(&mut self, game: &Game, mv: Move, lines: &[SearchResult]) -> SearchResult {
        let mover = game.position().turn();
        let mut next = game.clone();
        next.play(mv);
        if let Some(ending) = next.ending() {
            return SearchResult::ended(ending);
        }
        if let Some(known) = lines.iter().find(|result| result.line.first() == Some(&mv)) {
            return known.after_first_move(mover);
        }
        let mut after = self.searcher.search(&next, SearchBudget::Confirmation);
        // A move that is not among the best cannot score more than the last of them.
        if let Some(last) = lines
            .last()
            .filter(|last| after.assessment.chances(mover) > last.assessment.chances(mover))
        {
            after.assessment = last.assessment;
        }
        after
    }

    /// The verdict on a move that is asked about, and how the position stands after it.
    fn ask_about(
        &mut self,
        game: &Game,
        mv: Move,
        lines: &mut Vec<SearchResult>,
    ) -> (MoveReview, SearchResult) {
        let is_given = !lines.is_empty();
        if !is_given {
            lines.push(self.searcher.search(game, SearchBudget::Confirmation));
        }
        let mut after = self.search_after(game, mv, lines);
        // Scores that the caller shows beside the verdict must not change under it.
        if !is_given
            && let Some([again_before, again_after]) =
                verdicts::recheck(&mut self.searcher, game, mv, [&lines[0], &after])
        {
            lines[0] = again_before;
            after = if lines[0].line.first() == Some(&mv) {
                lines[0].after_first_move(game.position().turn())
            } else {
                again_after
            };
        }
        (verdicts::judge_asked(&mut self.searcher, game, mv, [&lines[0], &after]), after)
    }
}

/// How many variations a line has, with those inside them.
fn count_variations(line: &PgnLine) -> usize {
    let variations = line.plies.iter().flat_map(|ply| &ply.variations);
    variations.map(|variation| 1 + count_variations(variation)).sum()
}

fn results_of(lines: &[Line], game: &Game) -> Vec<SearchResult> {
    lines.iter().map(|line| SearchResult::of(line, game, SearchBudget::Confirmation)).collect()
}
