//! Shows a board beside what the detectors make of a line from it.

use lucena_chess::{Game, Move, Position};

use super::Combination;
use crate::{
    Assessment,
    explain::{
        branch::{Branch, Oracle},
        fact::Fact,
        play::Play,
        words::deed,
    },
    numbered,
};

/// An oracle with a line and an assessment for some positions, and nothing to say of the rest.
#[derive(Default)]
pub struct Script(pub Vec<(Play, Assessment)>);

impl Oracle for Script {
    fn ask(&mut self, game: &Game) -> Option<(Vec<Move>, Assessment)> {
        self.0.iter().find_map(|(play, assessment)| {
            let ply = play.positions.iter().position(|it| it.hash() == game.position().hash())?;
            Some((play.moves[ply..].to_vec(), *assessment))
        })
    }
}

pub fn line(fen: &str, text: &str) -> Play {
    line_from(&fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}")), text)
}

pub fn line_from(start: &Position, text: &str) -> Play {
    text.split_whitespace().fold(Play::new(&Game::new(*start), &[]), |play, san| {
        let end = play.end();
        let mv = end.parse_san(san).unwrap_or_else(|error| panic!("{san}: {error}\n{end}"));
        play.branch(play.len(), &[mv])
    })
}

/// A line whose winner moves first, and leads by so many centipawns.
pub fn branch(fen: &str, text: &str, lead: i32) -> Branch {
    let play = line(fen, text);
    let assessment =
        Assessment::new(lucena_engine::Value::Centipawns(lead), play.positions[0].turn());
    Branch::new(play, assessment, 0, &mut Script::default())
}

/// The board, with the line and its facts to the right.
pub fn shown(play: &Play, facts: impl IntoIterator<Item = Fact>) -> String {
    let start = &play.positions[0];
    let told =
        |fact: Fact| format!("{}: {} {}", fact.motif(), play.san(fact.ply), deed(&fact, play));
    let mut notes = [numbered(start, &play.moves)].into_iter().chain(facts.into_iter().map(told));
    let row = |rank: u8| {
        let man = |file| start.board().piece_on(lucena_chess::Square::new(file, rank));
        let men =
            (0..8).map(man).flat_map(|it| [if it.is_none() { '.' } else { it.letter() }, ' ']);
        let text = format!("{}  {}", men.collect::<String>(), notes.next().unwrap_or_default());
        text.trim_end().to_owned() + "\n"
    };
    (0..8).rev().map(row).collect()
}

/// The tactics of the side that moves first, which wins by the end of the line.
pub fn tactics(fen: &str, text: &str) -> String {
    tactics_from(0, fen, text)
}

pub fn tactics_from(first: usize, fen: &str, text: &str) -> String {
    let play = &line(fen, text);
    shown(play, Combination::new(play, first, play.len(), None).facts())
}
