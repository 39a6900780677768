//! What keeps going wrong for one player, over many games. `docs/coach.md` defines each figure.

mod habits;
mod openings;
mod survey;
mod text;

use std::collections::BTreeMap;

use lucena_chess::Color;
use serde::Serialize;
use serde_json::{Value, json};

pub use self::survey::{Survey, Unclear};
use self::{habits::Habits, openings::Repertoire};
use crate::{
    Judgement, MoveReview, Opening, Record, Review,
    explain::Phase,
    format::{html, json},
    numbered,
};

/// The chances, in percent, from which a position counts as won.
const WON: f64 = 80.0;
/// Fewer errors or games than this say next to nothing, and so do fewer moves than this.
const FEW: u32 = 5;
const FEW_MOVES: u32 = 50;
/// The most seconds left in each row of the table by clock.
const CLOCKS: [(u64, &str); 5] = [
    (10, "under 10 seconds"),
    (30, "10 to 30 seconds"),
    (60, "30 seconds to a minute"),
    (180, "1 to 3 minutes"),
    (u64::MAX, "3 minutes or more"),
];

/// A summary of one player's games. It keeps a few bytes of each, and a few examples.
#[derive(Clone, Debug, Default)]
pub struct Insights {
    player: String,
    all: Tally,
    habits: Habits,
    phases: BTreeMap<Phase, Tally>,
    colors: [Tally; 2],
    clocks: [Tally; CLOCKS.len()],
    repertoire: Repertoire,
    won_positions: Chances,
    lost_positions: Chances,
    games: Vec<Outing>,
}

/// Some of the player's moves.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    moves: u32,
    errors: u32,
    blunders: u32,
    /// The winning chances that the errors gave up, in whole games.
    points: f64,
}

/// The finished games in which the player once stood to win or to lose, and those that were then
/// won, or not lost.
#[derive(Clone, Copy, Debug, Default)]
struct Chances {
    games: u32,
    taken: u32,
}

#[derive(Clone, Debug, Serialize)]
struct Outing {
    /// As `2024.01.31 18:05:00`, or as much of it as the game gives.
    date: String,
    accuracy: Option<f64>,
    score: Option<f64>,
}

/// One error, to be shown on a board.
#[derive(Clone, Debug)]
struct Example {
    game: String,
    is_chess960: bool,
    review: MoveReview,
}

impl Insights {
    /// For the player of this name, in any letter case.
    pub fn new(player: &str) -> Self {
        Self { player: player.into(), ..Self::default() }
    }

    /// How many games have been added.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The side that a player has in a game.
    pub fn side_of(player: &str, record: &Record) -> Option<Color> {
        let name = player.trim().to_lowercase();
        let is_named = |side: &Color| {
            record.tag(&side.to_string()).is_some_and(|it| it.trim().to_lowercase() == name)
        };
        Color::ALL.into_iter().find(is_named)
    }

    /// Adds a game, and says whether the player was in it.
    pub fn add(&mut self, review: &Review) -> bool {
        let record = &review.record;
        let Some(side) = Self::side_of(&self.player, record) else { return false };
        let whites = ["0-1", "1/2-1/2", "1-0"].iter().position(|&it| it == record.result());
        let score = whites
            .map(|halves| if side == Color::White { halves } else { 2 - halves } as f64 / 2.0);
        let example = |mv: &MoveReview| Example::of(record, mv);

        let (mut best, mut worst, mut in_game) = (0.0_f64, 100.0_f64, Tally::default());
        for (mv, ply) in review.moves.iter().zip(&record.main_line().plies) {
            let chances = mv.after.chances(side);
            (best, worst) = (best.max(chances), worst.min(chances));
            if mv.position.turn() == side && mv.played.is_some() {
                let row = |clock: std::time::Duration| {
                    CLOCKS.partition_point(|it| it.0 <= clock.as_secs())
                };
                let by_clock = ply.clock().and_then(|clock| self.clocks.get_mut(row(clock)));
                let by_phase = self.phases.entry(Phase::of(&mv.position)).or_default();
                let tallies = [&mut in_game, by_phase].into_iter().chain(by_clock);
                tallies.for_each(|tally| tally.add(Tally::of(mv)));
                self.habits.add(mv, example);
            }
        }
        self.all.add(in_game);
        self.colors[side.index()].add(in_game);
        let first_error = review.moves_by(side).find(|it| it.judgement.is_error()).map(example);
        self.repertoire.add(Opening::of(record), side, score, in_game, first_error);
        if let Some(score) = score {
            self.won_positions.add(best >= WON, score > 0.5);
            self.lost_positions.add(worst <= 100.0 - WON, score > 0.0);
        }
        let known = |names: [&str; 2]| {
            names
                .into_iter()
                .filter_map(|it| record.tag(it))
                .find(|it| it.starts_with(|it: char| it.is_ascii_digit()))
        };
        let date: Vec<_> =
            [["UTCDate", "Date"], ["UTCTime", "StartTime"]].into_iter().map_while(known).collect();
        let outing = Outing {
            date: date.join(" "),
            accuracy: review.accuracy(side).map(json::tenths),
            score,
        };
        self.games.insert(self.games.partition_point(|it| it.date <= outing.date), outing);
        true
    }

    /// For reading in a terminal.
    pub fn text(&self) -> String {
        text::report(self)
    }

    /// One line of JSON.
    pub fn json(&self) -> String {
        format!("{}\n", self.value())
    }

    /// A page that needs no network.
    pub fn html(&self) -> String {
        html::opening() + &html::data("insights", &self.value())
    }

    fn rows(&self) -> [(&'static str, Vec<(String, Tally)>); 3] {
        let named = |(name, tally): (String, &Tally)| (tally.moves > 0).then_some((name, *tally));
        let clocks = CLOCKS.iter().map(|it| it.1.to_owned()).zip(&self.clocks);
        let colors = Color::ALL.iter().map(|it| it.to_string().to_lowercase()).zip(&self.colors);
        [
            (
                "phase",
                self.phases
                    .iter()
                    .map(|(phase, it)| (phase.to_string(), it))
                    .filter_map(named)
                    .collect(),
            ),
            ("color", colors.filter_map(named).collect()),
            ("clock", clocks.filter_map(named).collect()),
        ]
    }

    fn value(&self) -> Value {
        let mut value = json!({
            "player": self.player,
            "games": self.games.len(),
            "total": self.all.value("all"),
            "habits": self.habits.costliest().iter().map(|it| it.value()).collect::<Value>(),
            "motifs": self.habits.motifs_value(),
            "openings": self.repertoire.value(),
            "won_positions": self.won_positions.value("won"),
            "lost_positions": self.lost_positions.value("saved"),
            "history": self.games,
        });
        for (heading, rows) in self.rows() {
            value[format!("by_{heading}")] = rows.iter().map(|(name, it)| it.value(name)).collect();
        }
        value
    }
}

impl Tally {
    fn of(mv: &MoveReview) -> Self {
        let is_error = mv.judgement.is_error();
        Self {
            moves: 1,
            errors: is_error.into(),
            blunders: (mv.judgement == Judgement::Blunder).into(),
            points: if is_error { mv.loss() / 100.0 } else { 0.0 },
        }
    }

    fn add(&mut self, other: Self) {
        self.moves += other.moves;
        self.errors += other.errors;
        self.blunders += other.blunders;
        self.points += other.points;
    }

    fn value(&self, name: &str) -> Value {
        json!({
            "name": name,
            "moves": self.moves,
            "errors": self.errors,
            "blunders": self.blunders,
            "points": hundredths(self.points),
            "too_few": self.moves < FEW_MOVES,
        })
    }
}

impl Chances {
    fn add(&mut self, arose: bool, was_taken: bool) {
        self.games += u32::from(arose);
        self.taken += u32::from(arose && was_taken);
    }

    fn value(self, taken: &str) -> Value {
        json!({ "games": self.games, taken: self.taken, "too_few": self.games < FEW })
    }
}

impl Example {
    fn of(record: &Record, review: &MoveReview) -> Self {
        let [white, black] = ["White", "Black"].map(|side| record.tag(side).unwrap_or(side));
        let date = record.tag("Date").filter(|it| !it.starts_with('?')).map(|it| format!(", {it}"));
        let game = format!("{white} - {black}{}", date.unwrap_or_default());
        Self { game, is_chess960: record.is_chess960(), review: review.clone() }
    }

    /// "12. Nd2??"
    fn label(&self) -> String {
        numbered(&self.review.position, self.review.played.as_slice())
            + self.review.judgement.sign()
    }

    fn value(&self) -> Value {
        json!({
            "game": self.game,
            "chess960": self.is_chess960,
            "fen": self.review.position.fen().to_string(),
            "eval": json::assessment(self.review.before),
            "move": json::reviewed_move(&self.review, json::style(self.is_chess960)),
        })
    }
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
