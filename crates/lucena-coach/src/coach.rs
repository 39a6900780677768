//! Reviewing games without making any search twice.

use std::{fmt, sync::Arc};

use lucena_chess::{CastlingStyle, Game, Move, Position};
use lucena_engine::{Canceller, Tablebases};
use lucena_pgn::Record;
use lucena_review::{Effort, MoveReview, Review, Reviewer, SearchCache, Step};

use crate::{
    Digest, Error, Player, Puzzle,
    digest::{self, Findings},
    format::annotate::without_our_notes,
    identity::moves_key,
    model, puzzle,
};

/// Where a front end keeps searches between runs. It may forget anything at any time.
pub trait SearchStore: fmt::Debug + Send + Sync {
    /// What was last saved under `key`.
    fn load(&self, key: &str) -> Option<Vec<u8>>;

    /// Keeps `bytes`. A key has ASCII letters, digits and `-`, and one `/`.
    fn save(&self, key: &str, bytes: &[u8]);
}

/// A review, and the searches that it was made from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedGame {
    /// The game with its verdicts.
    pub review: Review,
    searches: SearchCache,
}

impl ReviewedGame {
    /// For a front end that keeps each game's searches with the game, and has no [`SearchStore`].
    pub fn searches(&self) -> Vec<u8> {
        self.searches.to_bytes()
    }
}

/// Reviews games and finds their puzzles, on the caller's thread.
#[derive(Debug)]
pub struct Coach {
    reviewer: Reviewer,
    effort: Option<Effort>,
    store: Option<Arc<dyn SearchStore>>,
}

impl Coach {
    /// With no `effort`, a game that comes with earlier searches keeps their effort, and any other
    /// gets the default.
    ///
    /// # Errors
    /// If there is not enough memory.
    pub fn new(effort: Option<Effort>) -> Result<Self, Error> {
        Ok(Self { reviewer: Reviewer::new(effort.unwrap_or_default())?, effort, store: None })
    }

    /// Looks for searches in `store`, and saves new ones there.
    pub fn set_store(&mut self, store: Arc<dyn SearchStore>) {
        self.store = Some(store);
    }

    /// See [`Reviewer::set_tablebases`].
    pub fn set_tablebases(&mut self, tablebases: Option<Tablebases>) {
        self.reviewer.set_tablebases(tablebases);
    }

    /// See [`Reviewer::set_reviews_all_variations`].
    pub fn set_reviews_all_variations(&mut self, all: bool) {
        self.reviewer.set_reviews_all_variations(all);
    }

    /// See [`Reviewer::set_interrupt_check`].
    pub fn set_interrupt_check(&mut self, is_interrupted: fn() -> bool) {
        self.reviewer.set_interrupt_check(is_interrupted);
    }

    /// Reviews a game, and tells `watch` the share of the work done, from 0 to 1.
    ///
    /// `earlier` may be the game's [`ReviewedGame::searches`]. Searches that are damaged, or of
    /// another engine or effort, are made again.
    ///
    /// # Errors
    /// If it is cancelled, or meets a damaged tablebase.
    pub fn review(
        &mut self,
        record: Record,
        earlier: Option<&[u8]>,
        canceller: &Canceller,
        mut watch: impl FnMut(f64),
    ) -> Result<ReviewedGame, Error> {
        self.review_in_steps(record, earlier, canceller, |share, _| watch(share))
    }

    /// As [`Self::review`], but also tells `watch` what has just been found.
    ///
    /// # Errors
    /// If it is cancelled, or meets a damaged tablebase.
    pub fn review_in_steps(
        &mut self,
        record: Record,
        earlier: Option<&[u8]>,
        canceller: &Canceller,
        watch: impl FnMut(f64, Step<'_>),
    ) -> Result<ReviewedGame, Error> {
        let earlier = earlier.and_then(SearchCache::from_bytes);
        let effort = self.effort.or(earlier.as_ref().map(SearchCache::effort)).unwrap_or_default();
        self.reviewer.set_effort(effort);
        let key = self.key(&record);
        let stored = || SearchCache::from_bytes(&self.store.as_ref()?.load(&key)?);
        let known = earlier.or_else(stored).unwrap_or_default();

        let mut searches = known.clone();
        // The lines of an earlier review are not the author's variations.
        let review = self.reviewer.review_cached(
            without_our_notes(&record),
            &mut searches,
            canceller,
            watch,
        );
        let mut review = self.trusted(review)?;
        review.record = record;
        let game = ReviewedGame { review, searches };
        self.save_if_changed(&game, &known);
        if let Some(store) = &self.store {
            let key = digest_key(&key);
            let findings = digest::encode(&Findings::of(&game.review));
            if store.load(&key).is_none_or(|stored| stored != findings) {
                store.save(&key, &findings);
            }
        }
        Ok(game)
    }

    /// As [`Self::review`], but far quicker for a game that is in the store.
    ///
    /// # Errors
    /// If it is cancelled, or meets a damaged tablebase.
    pub fn digest(
        &mut self,
        mut record: Record,
        earlier: Option<&[u8]>,
        canceller: &Canceller,
        watch: impl FnMut(f64),
    ) -> Result<Digest, Error> {
        if let Some(store) = self.store.clone().filter(|_| earlier.is_none()) {
            self.reviewer.set_effort(self.effort.unwrap_or_default());
            let stored = store.load(&digest_key(&self.key(&record)));
            let findings = stored.and_then(|bytes| digest::decode::<Findings>(&bytes));
            if let Some(findings) = findings.filter(|findings| findings.fits(&record)) {
                return Ok(Digest { record, findings });
            }
        }
        record.main_line_mut().plies.iter_mut().for_each(|ply| ply.variations.clear());
        Ok(Digest::of(&self.review(record, earlier, canceller, watch)?.review))
    }

    /// The puzzles in the mistakes and blunders of `player`, or with `None` in those of both sides.
    ///
    /// # Errors
    /// If it is cancelled, or meets a damaged tablebase.
    pub fn puzzles(
        &mut self,
        game: &mut ReviewedGame,
        player: Option<&Player>,
        canceller: &Canceller,
    ) -> Result<Vec<Puzzle>, Error> {
        let known = game.searches.clone();
        self.reviewer.set_effort(known.effort());
        let ReviewedGame { review, searches } = game;
        let puzzles = puzzle::find(review, player, |ply| {
            self.reviewer.solution(review, ply, searches, canceller)
        });
        let puzzles = self.trusted((!canceller.is_cancelled()).then_some(puzzles))?;
        self.save_if_changed(game, &known);
        Ok(puzzles)
    }

    /// Judges one move against the best, with a reason whenever they differ.
    ///
    /// # Errors
    /// If it is cancelled, or meets a damaged tablebase.
    ///
    /// # Panics
    /// If the move is not legal.
    pub fn why(
        &mut self,
        game: &Game,
        mv: Move,
        canceller: &Canceller,
    ) -> Result<model::ReviewedMove, Error> {
        let review = self.review_move(game, mv, canceller)?;
        let mut verdict = model::ReviewedMove::with_summary(&review, CastlingStyle::Standard);
        verdict.fault =
            review.judgement.is_error().then(|| crate::drills::fault(&review, std::iter::empty()));
        Ok(verdict)
    }

    pub(crate) fn review_move(
        &mut self,
        game: &Game,
        mv: Move,
        canceller: &Canceller,
    ) -> Result<MoveReview, Error> {
        self.ask(canceller, |reviewer| reviewer.why(game, mv, None))
    }

    pub(crate) fn best_move(
        &mut self,
        game: &Game,
        canceller: &Canceller,
    ) -> Result<Option<Move>, Error> {
        self.ask(canceller, |reviewer| reviewer.best_move(game))
    }

    /// They are kept in the store.
    pub(crate) fn good_moves(
        &mut self,
        position: &Position,
        canceller: &Canceller,
    ) -> Result<Vec<Move>, Error> {
        self.reviewer.set_effort(self.effort.unwrap_or_default());
        let key = self.key(&Record::new(*position, &[])) + "-good";
        let legal = |bits| Move::from_bits(bits).filter(|&mv| position.is_legal(mv));
        let stored =
            self.store.as_ref().and_then(|store| digest::decode::<Vec<u16>>(&store.load(&key)?));
        if let Some(moves) = stored.and_then(|bits| bits.into_iter().map(legal).collect()) {
            return Ok(moves);
        }
        let moves = self.ask(canceller, |reviewer| reviewer.good_moves(&Game::new(*position)))?;
        if let Some(store) = &self.store {
            let bits: Vec<_> = moves.iter().map(|mv| mv.to_bits()).collect();
            store.save(&key, &digest::encode(&bits));
        }
        Ok(moves)
    }

    fn ask<T>(
        &mut self,
        canceller: &Canceller,
        question: impl FnOnce(&mut Reviewer) -> T,
    ) -> Result<T, Error> {
        self.reviewer.set_effort(self.effort.unwrap_or_default());
        let answer = self.reviewer.cancellable(canceller, question);
        self.trusted(answer)
    }

    fn trusted<T>(&self, result: Option<T>) -> Result<T, Error> {
        match self.reviewer.tablebase_failure() {
            Some(failure) => Err(Error::Tablebase(failure.into())),
            None => result.ok_or(Error::Cancelled),
        }
    }

    fn key(&mut self, record: &Record) -> String {
        let effort = format!("{:?}", self.reviewer.effort()).to_lowercase();
        let effort = effort
            .replace(['(', '.'], "-")
            .replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "");
        format!("{:016x}-{effort}/{:016x}", self.reviewer.fingerprint(), moves_key(record))
    }

    fn save_if_changed(&mut self, game: &ReviewedGame, known: &SearchCache) {
        if let Some(store) = self.store.clone().filter(|_| game.searches != *known) {
            store.save(&self.key(&game.review.record), &game.searches());
        }
    }
}

/// Where a game's findings are kept, from where its searches are.
fn digest_key(key: &str) -> String {
    format!("{key}-digest")
}
