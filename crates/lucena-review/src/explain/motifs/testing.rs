//! Shows a board beside what the detectors make of a line from it.

use lucena_chess::{Game, MoveList, Position};

use super::Combination;
use crate::{
    Assessment,
    explain::{
        branch::Branch,
        fact::Fact,
        oracle::{Answer, Oracle},
        variation::Variation,
        words::action,
    },
    numbered,
};

/// An oracle with a line and an assessment for some positions, and nothing to say of the rest.
#[derive(Default)]
pub struct Script(pub Vec<(Variation, Assessment)>);

impl Oracle for Script {
    fn best_line(&mut self, game: &Game) -> Option<Answer> {
        self.best_line_among(game, game.position().legal_moves())
    }

    fn best_line_among(&mut self, game: &Game, allowed: MoveList) -> Option<Answer> {
        self.0.iter().find_map(|(line, assessment)| {
            let ply =
                line.positions.iter().position(|known| known.hash() == game.position().hash())?;
            let moves = line.moves[ply..].to_vec();
            let is_allowed = moves.first().is_none_or(|mv| allowed.contains(mv));
            is_allowed.then_some(Answer { moves, assessment: *assessment })
        })
    }
}

pub fn line(fen: &str, text: &str) -> Variation {
    line_from(&fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}")), text)
}

pub fn line_from(start: &Position, text: &str) -> Variation {
    text.split_whitespace().fold(Variation::new(&Game::new(*start), &[]), |line, san| {
        let end = line.end();
        let mv = end.parse_san(san).unwrap_or_else(|error| panic!("{san}: {error}\n{end}"));
        line.branch(line.len(), &[mv])
    })
}

/// A line whose winner moves first, and leads by so many centipawns.
pub fn branch(fen: &str, text: &str, lead: i32) -> Branch {
    let line = line(fen, text);
    let assessment =
        Assessment::new(lucena_engine::Value::Centipawns(lead), line.positions[0].turn());
    Branch::new(line, assessment, 0, &mut Script::default())
}

/// The board, with the line and its facts to the right.
pub fn shown(line: &Variation, facts: impl IntoIterator<Item = Fact>) -> String {
    let start = &line.positions[0];
    let told =
        |fact: Fact| format!("{}: {} {}", fact.motif(), line.san(fact.ply), action(&fact, line));
    let mut notes = [numbered(start, &line.moves)].into_iter().chain(facts.into_iter().map(told));
    let row = |rank: u8| {
        let piece = |file| start.board().piece_on(lucena_chess::Square::new(file, rank));
        let pieces = (0..8)
            .map(piece)
            .flat_map(|piece| [if piece.is_none() { '.' } else { piece.letter() }, ' ']);
        let text = format!("{}  {}", pieces.collect::<String>(), notes.next().unwrap_or_default());
        text.trim_end().to_owned() + "\n"
    };
    (0..8).rev().map(row).collect()
}

/// The tactics of the side that moves first, which wins by the end of the line.
pub fn tactics(fen: &str, text: &str) -> String {
    tactics_from(0, fen, text)
}

pub fn tactics_from(first: usize, fen: &str, text: &str) -> String {
    let line = &line(fen, text);
    shown(line, Combination::new(line, first, line.len(), None).facts())
}
