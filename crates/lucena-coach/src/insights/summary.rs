//! The little that insights need of one game.

use std::{collections::BTreeMap, iter::Sum, ops::AddAssign, time::Duration};

use lucena_chess::{Color, Move};
use lucena_pgn::{Date, notation::numbered};
use lucena_review::{Judgement, MoveReview, Opening, Phase, Review};

use super::FEW_MOVES;
use crate::{
    GameId,
    identity::{Completeness, address, occasion_key},
    model::{self, castling_style, hundredths, tenths},
    player::name_of,
};

/// Each row of the table by clock has fewer seconds left than this.
pub const CLOCK_BANDS: [(u64, &str); 5] = [
    (10, "under 10 seconds"),
    (30, "10 to 30 seconds"),
    (60, "30 seconds to a minute"),
    (180, "1 to 3 minutes"),
    (u64::MAX, "3 minutes or more"),
];

/// One game, from one player's side.
#[derive(Clone, Debug)]
pub struct GameSummary {
    pub id: GameId,
    pub completeness: Completeness,
    pub occasion: u64,
    /// Whether a game with the same occasion and more moves would be a longer copy of this one.
    pub may_be_partial: bool,
    moves: Vec<Option<Move>>,
    /// The player's name as this game spells it.
    pub name: String,
    pub side: Color,
    /// The players and the date.
    title: String,
    is_chess960: bool,
    date: Option<Date>,
    start_time: Option<Duration>,
    round: Vec<u32>,
    /// Its place among the games as they were given.
    arrival: usize,
    pub opening: Option<Opening>,
    pub score: Option<f64>,
    accuracy: Option<f64>,
    pub best_chances: f64,
    pub worst_chances: f64,
    pub total: Counts,
    pub by_phase: BTreeMap<Phase, Counts>,
    pub by_clock: [Counts; CLOCK_BANDS.len()],
    /// The player's errors, each with its ply.
    errors: Vec<(usize, MoveReview)>,
}

impl GameSummary {
    pub fn new(review: &Review, side: Color, arrival: usize) -> Self {
        let record = &review.record;
        let [white, black] =
            Color::ALL.map(|side| name_of(record, side).map_or(side.to_string(), String::from));
        let date = record.date().map(|date| format!(", {date}")).unwrap_or_default();
        let has_no_end = record.result() == "*" || record.is_cut_short();
        let is_precise = record.start_time().is_some() || address(record.tags()).is_some();
        let chances = || review.moves.iter().map(|mv| mv.after.chances(side));
        let mut summary = Self {
            id: GameId::of(record),
            completeness: Completeness::of(record),
            occasion: occasion_key(record),
            may_be_partial: is_precise || has_no_end && record.date().is_some(),
            moves: record.moves().collect(),
            name: name_of(record, side).unwrap_or_default().into(),
            side,
            title: format!("{white} - {black}{date}"),
            is_chess960: record.is_chess960(),
            date: record.date(),
            start_time: record.start_time(),
            round: record
                .tag("Round")
                .unwrap_or_default()
                .split('.')
                .map_while(|part| part.trim().parse().ok())
                .collect(),
            arrival,
            opening: Opening::of(record),
            score: record.points(side),
            accuracy: review.accuracy(side),
            best_chances: chances().fold(0.0, f64::max),
            worst_chances: chances().fold(100.0, f64::min),
            total: Counts::default(),
            by_phase: BTreeMap::new(),
            by_clock: Default::default(),
            errors: Vec::new(),
        };
        for (ply, (mv, clock)) in review.moves.iter().zip(record.clocks()).enumerate() {
            if mv.position.turn() == side && mv.played.is_some() {
                summary.add_move(ply, mv, clock);
            }
        }
        summary
    }

    fn add_move(&mut self, ply: usize, mv: &MoveReview, clock: Option<Duration>) {
        let counts = Counts::of(mv);
        self.total += counts;
        *self.by_phase.entry(Phase::of(&mv.position)).or_default() += counts;
        let band = clock
            .and_then(|left| CLOCK_BANDS.iter().position(|&(limit, _)| left.as_secs() < limit));
        if let Some(band) = band {
            self.by_clock[band] += counts;
        }
        if mv.judgement.is_error() {
            self.errors.push((ply, mv.clone()));
        }
    }

    /// Whether `other` has these moves and then more.
    pub fn is_start_of(&self, other: &Self) -> bool {
        other.moves.len() > self.moves.len() && other.moves.starts_with(&self.moves)
    }

    /// Only games with no date keep the order in which they were given.
    pub fn chronological_key(&self) -> impl Ord {
        let arrival = self.date.is_none().then_some(self.arrival);
        (self.date, arrival, self.start_time, &self.round, self.id)
    }

    pub fn errors(&self) -> impl Iterator<Item = PlayedError<'_>> {
        self.errors.iter().map(|(ply, review)| PlayedError { game: self, ply: *ply, review })
    }

    pub fn history_entry(&self) -> model::HistoryEntry {
        let time = self.start_time.map(|time| time.as_secs()).map(|seconds| {
            format!(" {:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        });
        model::HistoryEntry {
            date: self
                .date
                .map(|date| format!("{date}{}", time.unwrap_or_default()))
                .unwrap_or_default(),
            accuracy: self.accuracy.map(tenths),
            score: self.score,
        }
    }
}

/// One of the player's errors, and its game.
#[derive(Clone, Copy)]
pub struct PlayedError<'a> {
    game: &'a GameSummary,
    ply: usize,
    pub review: &'a MoveReview,
}

impl PlayedError<'_> {
    pub fn example(self) -> model::Example {
        let Self { game, ply, review } = self;
        model::Example {
            game: game.title.clone(),
            game_id: game.id.to_string(),
            ply,
            chess960: game.is_chess960,
            fen: review.position.fen().to_string(),
            eval: review.before.into(),
            r#move: model::ReviewedMove::new(review, castling_style(game.is_chess960)),
            label: numbered(&review.position, review.played.as_slice()) + review.judgement.sign(),
        }
    }
}

/// Some of the player's moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    moves: usize,
    errors: usize,
    blunders: usize,
    /// The winning chances that the errors gave up, in whole games.
    points: f64,
}

impl Counts {
    fn of(mv: &MoveReview) -> Self {
        let is_error = mv.judgement.is_error();
        Self {
            moves: 1,
            errors: is_error.into(),
            blunders: (mv.judgement == Judgement::Blunder).into(),
            points: if is_error { mv.loss() / 100.0 } else { 0.0 },
        }
    }

    pub fn to_model(self, name: &str) -> model::Tally {
        let Self { moves, errors, blunders, points } = self;
        model::Tally {
            name: name.into(),
            moves,
            errors,
            blunders,
            points: hundredths(points),
            too_few: moves < FEW_MOVES,
        }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.errors += other.errors;
        self.blunders += other.blunders;
        self.points += other.points;
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        parts.for_each(|part| total += part);
        total
    }
}
