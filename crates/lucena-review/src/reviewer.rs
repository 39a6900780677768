//! Which positions of a game to search, and what the searches mean together.

use lucena_chess::{Game, Move, Position};
use lucena_engine::{Canceller, Error, Line};

use crate::{
    Effort, Judgement, MoveReview, Reason, Record, Review,
    effort::{Finding, Look, Searcher},
    explain::{self, Evidence},
    notation::after,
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
        self.searcher.forget();
        self.searcher.canceller = canceller.clone();
        let course = Course::of(&record);
        let (steps, mut done) = (2 * course.moves.len() + 1, 0);
        let mut step = || {
            done += 1;
            watch(f64::from(done) / steps as f64);
            (!canceller.is_cancelled()).then_some(())
        };
        let review = self.search_all(&course, &mut step).and_then(|findings| {
            let judge = |ply| {
                let review = self.judge(&course, &findings, ply);
                step().map(|()| review)
            };
            let moves = (0..course.moves.len()).map(judge).collect::<Option<_>>()?;
            Some(Review { record, start: findings[0].assessment, moves })
        });
        self.searcher.canceller = Canceller::new();
        review
    }

    /// A finding for each position. `step` is called for each, and gives up by returning `None`.
    fn search_all(
        &mut self,
        course: &Course,
        mut step: impl FnMut() -> Option<()>,
    ) -> Option<Vec<Finding>> {
        let mut findings = Vec::new();
        // Going backwards, each search already knows how the game went on.
        for ply in (0..=course.moves.len()).rev() {
            findings.push(self.look_at(course, ply, Look::First));
            step()?;
        }
        findings.reverse();

        // A second look changes the verdicts on both sides of it, so it can call for another.
        let is_in_doubt = |findings: &[Finding], ply: usize| {
            let pair = [&findings[ply], &findings[ply + 1]];
            pair.iter().any(|it| it.look == Look::First)
                && compare(&course.positions[ply], course.moves[ply], pair).judgement.is_error()
        };
        while let Some(ply) = (0..course.moves.len()).rfind(|&ply| is_in_doubt(&findings, ply)) {
            for ply in [ply + 1, ply] {
                if findings[ply].look == Look::First {
                    findings[ply] = self.look_at(course, ply, Look::Second);
                }
            }
            if self.searcher.canceller.is_cancelled() {
                return None;
            }
        }
        Some(findings)
    }

    fn judge(&mut self, course: &Course, findings: &[Finding], ply: usize) -> MoveReview {
        let pair = [&findings[ply], &findings[ply + 1]];
        let mut review = compare(&course.positions[ply], course.moves[ply], pair);
        let last_move = ply.checked_sub(1).and_then(|last| course.moves[last]);
        if review.judgement.is_error() {
            review.reason = self.reason(&review, pair, last_move);
        } else if self.is_only_move(&course.game_at(ply), &review, last_move) {
            review.judgement = Judgement::OnlyMove;
        }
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
        if review.played != review.best {
            review.reason = self.reason(&review, [&before, &after], None);
        } else if self.is_only_move(game, &review, None) {
            review.judgement = Judgement::OnlyMove;
        }
        review
    }

    /// The mate or the material that the opponent would get if it were their move, in words.
    pub fn threat(&mut self, position: &Position) -> Option<String> {
        let passed = position.pass()?;
        let found = self.searcher.search(&Game::new(passed), Look::Second);
        explain::threat(&passed, &found.line)
    }

    fn look_at(&mut self, course: &Course, ply: usize, look: Look) -> Finding {
        let game = course.game_at(ply);
        // Players who play on have not claimed the draw.
        let ending = game.ending().filter(|_| ply == course.moves.len());
        ending.map_or_else(|| self.searcher.search(&game, look), Finding::ended)
    }

    fn reason(
        &mut self,
        review: &MoveReview,
        [before, after]: [&Finding; 2],
        last_move: Option<Move>,
    ) -> Option<Reason> {
        let passed = review.position.pass().map(Game::new);
        let threat =
            passed.map(|game| self.searcher.search(&game, Look::Glance).line).unwrap_or_default();
        let played = [&[review.played?], &after.line[..]].concat();
        Some(explain::explain(&Evidence {
            review,
            played: &played,
            best: &before.line,
            threat: &threat,
            last_move,
        }))
    }

    fn is_only_move(&mut self, game: &Game, review: &MoveReview, last_move: Option<Move>) -> bool {
        let position = game.position();
        let Some(mv) = review.played.filter(|_| review.played == review.best) else { return false };
        let mut others = position.legal_moves();
        others.retain(|other| other != mv);
        if others.is_empty() || explain::is_obvious(position, mv, last_move) {
            return false;
        }
        let next_best = self.searcher.search_among(game, Look::Glance, Some(others)).assessment;
        Judgement::of(position.turn(), review.before, next_best) == Judgement::Blunder
    }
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
    MoveReview { position: *position, played, best, before, after, judgement, reason: None }
}

/// A game's moves, and the positions before and after them.
struct Course {
    moves: Vec<Option<Move>>,
    positions: Vec<Position>,
}

impl Course {
    fn of(record: &Record) -> Self {
        let mut positions = vec![*record.start()];
        for mv in record.moves() {
            positions.push(after(&positions[positions.len() - 1], mv));
        }
        Self { moves: record.moves().collect(), positions }
    }

    /// The position after `ply` moves, with as much of its past as could be repeated.
    fn game_at(&self, ply: usize) -> Game {
        let reversible = self.positions[ply].halfmove_clock().min(100) as usize;
        let recent: Vec<_> =
            self.moves[..ply].iter().rev().take(reversible).map_while(|&mv| mv).collect();
        let mut game = Game::new(self.positions[ply - recent.len()]);
        recent.into_iter().rev().for_each(|mv| game.play(mv));
        game
    }
}
