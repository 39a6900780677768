//! The state of a game between a person and the engine, and its form as PGN.

use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use lucena_chess::{Color, Game, Kind, Move, Position};
use lucena_pgn::{Date, Record};

use super::clock::Clocks;

const ENGINE: &str = "Lucena";
const START_TAGS: [&str; 3] = ["Date", "UTCDate", "UTCTime"];

/// The time also tells apart two games of one day that have the same moves.
fn tags_for_now() -> Vec<(&'static str, String)> {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let Some(date) = Date::from_unix_seconds(seconds as i64) else { return Vec::new() };
    let time = format!("{:02}:{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    START_TAGS.into_iter().zip([date.to_string(), date.to_string(), time]).collect()
}

pub struct GameState {
    start: Position,
    pub moves: Vec<Move>,
    pub human: Color,
    pub elo: Option<u32>,
    pub clocks: Option<Clocks>,
    /// The tags that say when the game began.
    start_tags: Vec<(&'static str, String)>,
    /// A resignation, or a loss on time.
    result_off_the_board: Option<Outcome>,
}

#[derive(Clone)]
pub struct Outcome {
    pub winner: Option<Color>,
    pub words: String,
}

impl GameState {
    pub fn new(start: Position, human: Color, elo: Option<u32>, clocks: Option<Clocks>) -> Self {
        Self {
            start,
            moves: Vec::new(),
            human,
            elo,
            clocks,
            start_tags: tags_for_now(),
            result_off_the_board: None,
        }
    }

    /// A game of Lucena's own says who plays and how well. For any other, the arguments do.
    pub fn resume(record: &Record, human: Color, elo: Option<u32>) -> Result<Self> {
        ensure!(record.result() == "*", "that game is over: {}", record.result());
        let engine =
            Color::ALL.into_iter().find(|side| record.tag(&side.to_string()) == Some(ENGINE));
        let elo = engine.map_or(elo, |side| record.tag(&format!("{side}Elo"))?.parse().ok());
        let moves = record.moves().collect::<Option<_>>().context("that game has a null move")?;
        Ok(Self {
            moves,
            start_tags: START_TAGS
                .into_iter()
                .filter_map(|name| Some((name, record.tag(name)?.into())))
                .collect(),
            ..Self::new(
                *record.start(),
                engine.map_or(human, |side| !side),
                elo,
                Clocks::load(record),
            )
        })
    }

    pub fn record(&self) -> Record {
        let mut record = Record::new(self.start, &self.moves);
        let name = |side| if side == self.human { "You" } else { ENGINE };
        let result = match self.outcome().map(|outcome| outcome.winner) {
            Some(Some(Color::White)) => "1-0",
            Some(Some(Color::Black)) => "0-1",
            Some(None) => "1/2-1/2",
            None => "*",
        };
        let [white, black] = Color::ALL.map(name);
        for (tag, value) in [
            ("Event", "Casual game"),
            ("Site", "?"),
            ("Round", "-"),
            ("White", white),
            ("Black", black),
            ("Result", result),
        ] {
            record.set_tag(tag, value);
        }
        for (tag, value) in &self.start_tags {
            record.set_tag(tag, value);
        }
        if let Some(elo) = self.elo {
            record.set_tag(&format!("{}Elo", !self.human), elo.to_string());
        }
        if let Some(clocks) = &self.clocks {
            clocks.save(&mut record);
        }
        record
    }

    pub fn game(&self) -> Game {
        self.game_after(self.moves.len())
    }

    pub fn game_after(&self, plies: usize) -> Game {
        let mut game = Game::new(self.start);
        self.moves[..plies].iter().for_each(|&mv| game.play(mv));
        game
    }

    /// Where the person's latest move stands in `moves`.
    pub fn last_human_ply(&self) -> Option<usize> {
        (0..self.moves.len())
            .rfind(|ply| ply.is_multiple_of(2) == (self.start.turn() == self.human))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let by_rule = || {
            self.game()
                .ending()
                .map(|ending| Outcome { winner: ending.winner(), words: ending.to_string() })
        };
        self.result_off_the_board.clone().or_else(by_rule)
    }

    pub fn resign(&mut self) {
        self.result_off_the_board =
            Some(Outcome { winner: Some(!self.human), words: format!("{} resigns", self.human) });
    }

    /// A bare king cannot win, even on time.
    pub fn flag(&mut self, loser: Color) {
        let board = *self.game().position().board();
        let can_win = (board.by_color(!loser) - board.by_kind(Kind::King)).any();
        self.result_off_the_board = Some(Outcome {
            winner: can_win.then_some(!loser),
            words: format!("{loser} has run out of time"),
        });
    }
}
