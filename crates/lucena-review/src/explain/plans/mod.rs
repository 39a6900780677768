//! What each side is playing for in a quiet position.
//!
//! [`structures`] and [`endings`] hold what the textbooks say, and [`lines`] holds what the engine
//! plays. A plan from a textbook is told only if the engine's lines bear it out.

mod endings;
mod ideas;
mod lines;
mod structures;

use lucena_chess::{Color, Game, Square};

use self::lines::Lines;
use super::{
    board::{has_free_material, is_ending},
    comparison::Expected,
    material::MaterialGain,
    oracle::Oracle,
    variation::Variation,
};

/// From this lead in centipawns, the plan is simply to win.
const DECIDED: i32 = 450;
const MOST_IDEAS: usize = 3;

/// What each side is playing for. All of it is empty where tactics decide.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plans {
    /// The pawn structure, if it has a name.
    pub structure: Option<Named>,
    /// The textbook ending, with its method.
    pub ending: Option<Named>,
    ideas: [Vec<Idea>; 2],
}

impl Plans {
    /// The ideas of one side, with the most important first.
    pub fn ideas(&self, side: Color) -> &[Idea] {
        &self.ideas[side.index()]
    }
}

/// A position that the textbooks have a name for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Named {
    /// Such as "Carlsbad structure" or "Lucena position".
    pub name: String,
    /// What marks it, or how it is played.
    pub text: String,
}

/// One thing that a side is playing for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Idea {
    /// Where it comes from.
    pub kind: IdeaKind,
    /// A sentence.
    pub text: String,
    /// What to draw on the board as it stands. An arrow from a square to itself marks it.
    pub arrows: Vec<(Square, Square)>,
}

/// A kind of [`Idea`]. It displays as in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum IdeaKind {
    /// A standard plan of the pawn structure.
    Plan,
    /// A pawn's move that attacks an enemy pawn.
    PawnBreak,
    /// A pawn that goes well forward.
    PawnAdvance,
    /// A piece that takes two moves or more to reach a square.
    Route,
    /// The piece that has least to do, and where it belongs.
    WorstPiece,
}

/// `best` is the best line from the game's last position.
pub fn plans(game: &Game, best: Expected<'_>, oracle: &mut dyn Oracle) -> Plans {
    let position = game.position();
    let line = Variation::new(game, best.moves);
    if game.ending().is_some() {
        return Plans::default();
    }
    let is_exchanging = has_free_material(position) && line.victim(0).is_some();
    let ending = endings::named(position, best.assessment).filter(|_| !is_exchanging);
    let gain = MaterialGain::of(&line, position.turn(), 0);
    let is_tactical = position.in_check() || is_exchanging || gain.pawns.abs() >= 2 && gain.to <= 6;
    if ending.is_some() || is_tactical || best.assessment.lead(Color::White).abs() >= DECIDED {
        return Plans { ending, ..Plans::default() };
    }

    let lines = Lines::search(game, best, oracle);
    let structure = structures::of(position).filter(|_| !is_ending(position));
    let ideas = Color::ALL.map(|side| {
        let standard = structure.iter().flat_map(|structure| structure.plans(side));
        let mut ideas: Vec<Idea> =
            standard.filter_map(|plan| plan.if_borne_out(&lines, oracle)).collect();
        for idea in ideas::recurring(&lines, side) {
            let shares_a_square = |told: &Idea| {
                let squares = told.arrows.iter().flat_map(|&(from, to)| [from, to]);
                squares.into_iter().any(|square| {
                    idea.arrows.iter().any(|&(from, to)| [from, to].contains(&square))
                })
            };
            let is_mentioned = |told: &Idea| {
                idea.arrows.last().is_some_and(|(_, to)| told.text.contains(&to.to_string()))
            };
            if ideas.len() < MOST_IDEAS
                && !ideas.iter().any(|told| shares_a_square(told) || is_mentioned(told))
            {
                ideas.push(idea);
            }
        }
        ideas
    });
    Plans { structure: structure.map(structures::Found::named), ending: None, ideas }
}

#[cfg(test)]
mod tests;
