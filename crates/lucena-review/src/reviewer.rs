//! Which positions of a game to search, and what the searches mean together.

use lucena_chess::{Color, Game, Move, Position, WideMove};
use lucena_engine::{Canceller, Error, Line, Tablebases};

use crate::{
    Effort, Judgement, MoveReview, Puzzle, Record, Review, Transcript,
    course::Course,
    effort::{Finding, Look, Searcher},
    explain::{self, Evidence, Expected},
    puzzle,
};

/// An engine put to judging moves.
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

    /// Lets tablebases judge the endings that they hold.
    pub fn set_tablebases(&mut self, tablebases: Option<Tablebases>) {
        self.searcher.set_tablebases(tablebases);
    }

    /// For a host with no second thread to cancel from: searches ask this whether to give up.
    #[doc(hidden)]
    pub fn listen_to(&mut self, host_interrupts: fn() -> bool) {
        self.searcher.host_interrupts = Some(host_interrupts);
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
        mut watch: impl FnMut(f64),
    ) -> Option<Review> {
        let mut told = 0.0;
        self.review_from(record, &mut Transcript::default(), canceller, |share| {
            if share > std::mem::replace(&mut told, share) {
                watch(share);
            }
        })
    }

    /// As [`Self::review_watching`], but makes only the searches that `transcript` lacks, and adds
    /// them to it. `watch` is also called during second looks, when the share stands still.
    #[doc(hidden)]
    pub fn review_from(
        &mut self,
        record: Record,
        transcript: &mut Transcript,
        canceller: &Canceller,
        watch: impl FnMut(f64),
    ) -> Option<Review> {
        self.work_on_game(transcript, canceller, |this| this.judge_all(record, canceller, watch))
    }

    /// The puzzles in the mistakes and blunders that these sides made in a game.
    pub fn puzzles(&mut self, review: &Review, sides: &[Color]) -> Vec<Puzzle> {
        self.puzzles_from(review, sides, &mut Transcript::default(), &Canceller::new())
    }

    /// As [`Self::puzzles`], with a transcript that is not the review's. Once `canceller` is
    /// used, the result means nothing.
    #[doc(hidden)]
    pub fn puzzles_from(
        &mut self,
        review: &Review,
        sides: &[Color],
        transcript: &mut Transcript,
        canceller: &Canceller,
    ) -> Vec<Puzzle> {
        self.work_on_game(transcript, canceller, |this| {
            puzzle::puzzles(&mut this.searcher, review, sides)
        })
    }

    /// Differs between reviewers whose transcripts must not be mixed.
    #[doc(hidden)]
    pub fn fingerprint(&mut self) -> u64 {
        self.searcher.fingerprint()
    }

    fn work_on_game<T>(
        &mut self,
        transcript: &mut Transcript,
        canceller: &Canceller,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.searcher.forget();
        self.searcher.transcript = Some(std::mem::take(transcript));
        self.searcher.canceller = canceller.clone();
        let result = work(self);
        self.searcher.canceller = Canceller::new();
        *transcript = self.searcher.transcript.take().unwrap_or_default();
        result
    }

    fn judge_all(
        &mut self,
        record: Record,
        canceller: &Canceller,
        mut watch: impl FnMut(f64),
    ) -> Option<Review> {
        let course = Course::of(&record);
        let (steps, mut done) = (2 * course.moves.len() + 1, 0);
        let mut step = |finished: u32| {
            done += finished;
            watch(f64::from(done) / steps as f64);
            (!canceller.is_cancelled()).then_some(())
        };
        let findings = self.search_all(&course, &mut step)?;
        let judge = |ply| {
            let review = self.judge(&course, &findings, ply);
            step(1).map(|()| review)
        };
        let moves = (0..course.moves.len()).map(judge).collect::<Option<_>>()?;
        Some(Review { record, start: findings[0].assessment, moves })
    }

    /// A finding for each position. `step` is told how many are new, and gives up by returning `None`.
    fn search_all(
        &mut self,
        course: &Course,
        mut step: impl FnMut(u32) -> Option<()>,
    ) -> Option<Vec<Finding>> {
        let mut findings = Vec::new();
        // Going backwards, each search already knows how the game went on.
        for ply in (0..=course.moves.len()).rev() {
            findings.push(self.look_at(course, ply, Look::First));
            step(1)?;
        }
        findings.reverse();

        // A second look changes the verdicts on both sides of it, so it can call for another.
        let is_in_doubt = |findings: &[Finding], ply: usize| {
            let pair = [&findings[ply], &findings[ply + 1]];
            pair.iter().any(|it| it.look == Look::First)
                && is_suspect(&compare(&course.positions[ply], course.moves[ply], pair))
        };
        while let Some(ply) = (0..course.moves.len()).rfind(|&ply| is_in_doubt(&findings, ply)) {
            for ply in [ply + 1, ply] {
                if findings[ply].look == Look::First {
                    findings[ply] = self.look_at(course, ply, Look::Second);
                }
            }
            step(0)?;
        }
        Some(findings)
    }

    fn judge(&mut self, course: &Course, findings: &[Finding], ply: usize) -> MoveReview {
        let pair = [&findings[ply], &findings[ply + 1]];
        let mut review = compare(&course.positions[ply], course.moves[ply], pair);
        let widened = |last: usize| Some(course.positions[last].widen(course.moves[last]?));
        let last_move = ply.checked_sub(1).and_then(widened);
        self.explain(&course.game_at(ply), last_move, &mut review, pair, false);
        review
    }

    /// The move to play, if there is one.
    pub fn best_move(&mut self, game: &Game) -> Option<Move> {
        self.searcher.search(game, Look::Second).line.first().copied()
    }

    /// Judges one move against the best, and gives a reason whenever they differ. The best line
    /// is searched for, unless the caller has it already.
    ///
    /// # Panics
    /// If the move is not legal, or `best` is a line from another position.
    pub fn why(&mut self, game: &Game, mv: Move, best: Option<&Line>) -> MoveReview {
        let mut next = game.clone();
        next.play(mv);
        let after =
            next.ending().map_or_else(|| self.searcher.search(&next, Look::Second), Finding::ended);
        let before = match best {
            Some(line) => Finding::of(line, game, Look::Second),
            None => self.searcher.search(game, Look::Second),
        };
        let mut review = compare(game.position(), Some(mv), [&before, &after]);
        self.explain(game, None, &mut review, [&before, &after], true);
        review
    }

    /// As [`Self::why`]. Once `canceller` is used, the result means nothing.
    #[doc(hidden)]
    pub fn why_until(&mut self, game: &Game, mv: Move, canceller: &Canceller) -> MoveReview {
        self.work_on_game(&mut Transcript::default(), canceller, |this| this.why(game, mv, None))
    }

    /// The mate or the material that the opponent would get if it were their move, in words.
    pub fn threat(&mut self, position: &Position) -> Option<String> {
        let passed = position.pass()?;
        let found = self.searcher.search(&Game::new(passed), Look::Second);
        explain::threat(&passed, found.expected(), &mut self.searcher)
    }

    fn look_at(&mut self, course: &Course, ply: usize, look: Look) -> Finding {
        let game = course.game_at(ply);
        // Players who play on have not claimed the draw.
        let ending = game.ending().filter(|_| ply == course.moves.len());
        ending.map_or_else(|| self.searcher.search(&game, look), Finding::ended)
    }

    /// Adds the reason or the praise, if the move earns either. With `always`, every move but the
    /// best earns a reason.
    fn explain(
        &mut self,
        game: &Game,
        last_move: Option<WideMove>,
        review: &mut MoveReview,
        [before, after]: [&Finding; 2],
        always: bool,
    ) {
        let (Some(played), Some(best)) = (review.played, review.best) else { return };
        let moves = [&[played], &after.line[..]].concat();
        let worse = Expected { moves: &moves, assessment: after.assessment };
        let is_exact =
            [before, after].iter().all(|it| self.searcher.is_exact(game.position(), it.assessment));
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
        } else if review.before.chances(game.position().turn()) >= 45.0 {
            review.praise = explain::sacrifice(game, before.expected(), &mut self.searcher);
        }
    }

    /// The next best move's line, if that is a blunder and the best is not obvious.
    fn far_worse_alternative(
        &mut self,
        game: &Game,
        review: &MoveReview,
        last_move: Option<WideMove>,
    ) -> Option<Finding> {
        let (position, mv) = (game.position(), review.best?);
        let mut others = position.legal_moves();
        others.retain(|other| other != mv);
        if others.is_empty() || explain::is_obvious(position, mv, last_move) {
            return None;
        }
        let mut far_worse = |look| {
            let found = self.searcher.search_among(game, look, Some(others.clone()));
            let judgement = Judgement::of(position.turn(), review.before, found.assessment);
            (judgement == Judgement::Blunder).then_some(found)
        };
        far_worse(Look::Glance).and_then(|_| far_worse(Look::First))
    }
}

/// A short search understates many errors, so one that nearly counts is looked at again too.
fn is_suspect(review: &MoveReview) -> bool {
    review.judgement.is_error() || review.loss() >= 4.0
}

fn compare(
    position: &Position,
    played: Option<Move>,
    [before, after]: [&Finding; 2],
) -> MoveReview {
    let (best, before, after) = (before.line.first().copied(), before.assessment, after.assessment);
    let is_judged = played.is_some() && played != best;
    let judgement =
        if is_judged { Judgement::of(position.turn(), before, after) } else { Judgement::Sound };
    MoveReview {
        position: *position,
        played,
        best,
        before,
        after,
        judgement,
        reason: None,
        praise: None,
    }
}
