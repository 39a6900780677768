//! One game, from one player's side.

use std::{collections::BTreeMap, time::Duration};

use lucena_chess::{CastlingStyle, Color, Move, Position};
use lucena_pgn::{Date, Record, Speed, notation};
use lucena_review::{Assessment, Habit, Opening, Phase};

use super::{Counts, PlayedError, error::OwnError};
use crate::{
    Digest, GameId,
    filter::round,
    identity::{Completeness, address, occasion_key},
    model::{self, castling_style, tenths},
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

/// The rating that is assumed if the game gives none.
const USUAL_RATING: u32 = 1500;
/// With chances this near to 0 or 100, in percent, hardly any move counts as an error.
const DECIDED: f64 = 5.0;

#[derive(Clone, Debug)]
pub struct GameSummary {
    pub id: GameId,
    pub completeness: Completeness,
    pub occasion: u64,
    /// Whether a game with the same occasion and more moves would be a longer copy of this one.
    pub may_be_partial: bool,
    pub start: Position,
    pub moves: Vec<Option<Move>>,
    /// How it stood at the start, and after each move.
    pub assessments: Vec<Assessment>,
    /// The player's name as this game spells it.
    pub name: String,
    pub side: Color,
    pub rating: u32,
    /// The players and the date.
    pub title: String,
    pub address: Option<String>,
    pub is_chess960: bool,
    pub date: Option<Date>,
    start_time: Option<Duration>,
    round: Vec<u32>,
    /// Its place among the games as they were given.
    arrival: usize,
    pub opening: Option<Opening>,
    pub score: Option<f64>,
    accuracy: Option<f64>,
    pub total: Counts,
    pub by_phase: BTreeMap<Phase, Counts>,
    pub by_clock: [Counts; CLOCK_BANDS.len()],
    pub in_time_trouble: Counts,
    /// The moves that could have shown a habit: those with time to think, in an undecided game.
    pub open_moves: BTreeMap<Phase, usize>,
    /// The threats that the player met and the chances that they took, by the habit of failing to.
    pub successes: BTreeMap<Habit, usize>,
    /// The plies of the player's moves that look risky and are not.
    pub safe_moves: Vec<usize>,
    errors: Vec<OwnError>,
}

impl GameSummary {
    pub fn new(digest: &Digest, side: Color, arrival: usize) -> Self {
        let Digest { record, findings } = digest;
        let [white, black] =
            Color::ALL.map(|side| name_of(record, side).map_or(side.to_string(), String::from));
        let date = record.date().map(|date| format!(", {date}")).unwrap_or_default();
        let has_no_end = record.result() == "*" || record.is_cut_short();
        let is_precise = record.start_time().is_some() || address(record.tags()).is_some();
        let rating = record.tag(&format!("{side}Elo")).and_then(|text| text.trim().parse().ok());
        let mut summary = Self {
            id: GameId::of(record),
            completeness: Completeness::of(record),
            occasion: occasion_key(record),
            may_be_partial: is_precise || has_no_end && record.date().is_some(),
            start: *record.start(),
            moves: record.moves().collect(),
            assessments: findings.assessments(),
            name: name_of(record, side).unwrap_or_default().into(),
            side,
            rating: rating.filter(|&rating| rating > 0).unwrap_or(USUAL_RATING),
            title: format!("{white} - {black}{date}"),
            address: address(record.tags()).map(String::from),
            is_chess960: record.is_chess960(),
            date: record.date(),
            start_time: record.start_time(),
            round: round(record),
            arrival,
            opening: Opening::of(record),
            score: record.points(side),
            accuracy: findings.accuracy[side.index()],
            total: Counts::default(),
            by_phase: BTreeMap::new(),
            by_clock: Default::default(),
            in_time_trouble: Counts::default(),
            open_moves: BTreeMap::new(),
            successes: BTreeMap::new(),
            safe_moves: Vec::new(),
            errors: Vec::new(),
        };
        let last_seconds = last_seconds(record);
        let mut position = summary.start;
        for (ply, (mv, clock)) in record.moves().zip(record.clocks()).enumerate() {
            if position.turn() == side && mv.is_some() {
                let is_hurried = clock.is_some_and(|left| left < last_seconds);
                summary.add_move(digest, ply, &position, clock, is_hurried);
            }
            position = notation::after(&position, mv);
        }
        summary.errors.shrink_to_fit();
        summary
    }

    fn add_move(
        &mut self,
        Digest { findings, .. }: &Digest,
        ply: usize,
        position: &Position,
        clock: Option<Duration>,
        is_hurried: bool,
    ) {
        let error_at = |ply: usize| findings.errors.iter().find(|error| error.ply == ply);
        let error = error_at(ply);
        let counts = Counts::of(error);
        let phase = Phase::of(position);
        self.total += counts;
        *self.by_phase.entry(phase).or_default() += counts;
        let band = clock
            .and_then(|left| CLOCK_BANDS.iter().position(|&(limit, _)| left.as_secs() < limit));
        if let Some(band) = band {
            self.by_clock[band] += counts;
        }
        self.errors.extend(error.map(|error| OwnError::new(error, position, is_hurried)));
        if is_hurried {
            self.in_time_trouble += counts;
            return;
        }

        let is_open =
            (DECIDED..100.0 - DECIDED).contains(&self.assessments[ply].chances(self.side));
        if is_open || error.is_some() {
            *self.open_moves.entry(phase).or_default() += 1;
        }
        if error.is_none() {
            let found = findings.moves[ply];
            let threat = (is_open && found.faces_threat).then_some(Habit::OverlookedThreats);
            let chance = ply.checked_sub(1).and_then(|last| error_at(last)?.chance_given());
            for habit in threat.into_iter().chain(chance) {
                *self.successes.entry(habit).or_default() += 1;
            }
            self.safe_moves.extend((is_open && found.is_bold_but_safe).then_some(ply));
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

    pub fn style(&self) -> CastlingStyle {
        castling_style(self.is_chess960)
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let after = self.moves.iter().scan(self.start, |position, &mv| {
            *position = notation::after(position, mv);
            Some(*position)
        });
        [self.start].into_iter().chain(after)
    }

    /// The player's winning chances after each move, in percent.
    pub fn chances(&self) -> impl Iterator<Item = f64> {
        self.assessments[1..].iter().map(|assessment| assessment.chances(self.side))
    }

    pub fn errors(&self) -> impl Iterator<Item = PlayedError<'_>> {
        self.errors.iter().map(|error| PlayedError::new(self, error))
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

/// A move that leaves less than this on the clock is made in time trouble.
fn last_seconds(record: &Record) -> Duration {
    Duration::from_secs(match record.speed() {
        Some(Speed::Classical) => 30,
        Some(Speed::Rapid) => 20,
        _ => 10,
    })
}
