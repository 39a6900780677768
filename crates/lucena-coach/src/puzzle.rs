//! Errors made into puzzles: positions with one clearly best move at each step.

use std::collections::HashSet;

use lucena_chess::{Color, Move, Position};
use lucena_pgn::notation::numbered;
use lucena_review::{
    Assessment, Fact, Judgement, Motif, MoveReview, Opening, Phase, Praise, Review, Solution,
    digest,
};

use crate::{Player, identity};

/// A chance that stays open for this many plies is still one puzzle.
const SAME_CHANCE_PLIES: usize = 8;
/// Lichess calls a lead of more than this many centipawns crushing.
const CRUSHING_LEAD: i32 = 600;

/// A position from a game, and the one way to win from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The same for the same position and moves.
    pub id: String,
    /// The position before the opponent's move.
    pub position: Position,
    /// That move, and then the solver's moves and the replies in turn. The last is the solver's.
    pub moves: Vec<Move>,
    /// Spelt as Lichess spells them.
    pub themes: Vec<String>,
    /// What the solution achieves, from the position after the opponent's move.
    pub reason: Praise,
    /// The move that was played in the game instead, if the solution was missed.
    pub missed_with: Option<Move>,
    /// Whether the solver has the side of the player's opponent, and punishes the player's error.
    pub is_opponents_side: bool,
    /// Which error led here, in a sentence.
    pub error: String,
    /// The half-moves of the game before the solver's first.
    pub ply: usize,
    /// The game's tags.
    pub tags: Vec<(String, String)>,
    /// Whether the game is one of Chess960.
    pub is_chess960: bool,
    /// The game's opening.
    pub opening: Option<Opening>,
}

impl Puzzle {
    /// The side to solve it.
    pub fn solver(&self) -> Color {
        !self.position.turn()
    }

    /// The position in which the solver first moves.
    pub fn start(&self) -> Position {
        self.position.play(self.moves[0])
    }

    /// The game on the web, at this position if the site allows.
    pub fn url(&self, seen_from: Color) -> Option<String> {
        identity::link_to_position(
            identity::address(&self.tags)?,
            &self.start(),
            self.ply,
            seen_from,
        )
    }

    fn new(
        review: &Review,
        ply: usize,
        solution: Solution,
        own_side: Option<Color>,
    ) -> Option<Self> {
        let setup = &review.moves[ply - 1];
        let moves = [&[setup.played?], &solution.moves[..]].concat();
        let numbers = moves.iter().map(|mv| mv.to_bits().into()).chain([setup.position.hash()]);
        let played = review.moves.get(ply).and_then(|mv| mv.played);
        let solver = !setup.position.turn();
        let is_opponents_side = own_side == Some(!solver);
        let error = error_in_words(review, ply, is_opponents_side, played != Some(moves[1]));
        Some(Self {
            id: format!("{:010x}", digest(numbers) >> 24),
            position: setup.position,
            themes: themes(&setup.position.play(moves[0]), &solution),
            missed_with: played.filter(|&mv| mv != moves[1]),
            moves,
            reason: solution.reason,
            is_opponents_side,
            error,
            ply,
            tags: review.record.tags().to_vec(),
            is_chess960: review.record.is_chess960(),
            opening: Opening::of(&review.record),
        })
    }
}

/// Drops the puzzles that an earlier game has given, since people fall into the same trap again.
#[derive(Debug, Default)]
pub struct DistinctPuzzles(HashSet<String>);

impl DistinctPuzzles {
    /// Those of `puzzles` that it has not been given before.
    pub fn keep_new(&mut self, mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
        puzzles.retain(|puzzle| self.0.insert(puzzle.id.clone()));
        puzzles
    }

    /// Whether there has been no puzzle yet.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Each mistake or blunder is tried twice: for what it missed, and for what it allowed. `solve`
/// gives the solution after some number of plies.
pub fn find(
    review: &Review,
    player: Option<&Player>,
    mut solve: impl FnMut(usize) -> Option<Solution>,
) -> Vec<Puzzle> {
    let own_side = player.map(|player| player.side_in(&review.record));
    let is_error = |ply: usize| {
        review.moves.get(ply).is_some_and(|mv| {
            mv.judgement >= Judgement::Mistake
                && own_side.is_none_or(|side| side == Some(mv.position.turn()))
        })
    };
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for ply in (1..=review.moves.len()).filter(|&ply| is_error(ply - 1) || is_error(ply)) {
        let Some(solution) = solve(ply) else { continue };
        let repeats = |last: &Puzzle| {
            last.moves.contains(&solution.moves[0]) && ply <= last.ply + SAME_CHANCE_PLIES
        };
        if !puzzles.last().is_some_and(repeats) {
            puzzles.extend(Puzzle::new(review, ply, solution, own_side.flatten()));
        }
    }
    puzzles
}

/// It names the move that allowed the puzzle or the one that missed it, and gives nothing away.
fn error_in_words(review: &Review, ply: usize, is_opponents_side: bool, is_missed: bool) -> String {
    let label =
        |mv: &MoveReview| numbered(&mv.position, mv.played.as_slice()) + mv.judgement.sign();
    let setup = &review.moves[ply - 1];
    match review.moves.get(ply).filter(|mv| is_missed && mv.judgement >= Judgement::Mistake) {
        _ if is_opponents_side => {
            format!("You have your opponent's side: punish your own {}.", label(setup))
        }
        Some(miss) => {
            format!("In the game, {} missed it with {}.", miss.position.turn(), label(miss))
        }
        None => format!("In the game, {} allowed it with {}.", setup.position.turn(), label(setup)),
    }
}

fn themes(start: &Position, solution: &Solution) -> Vec<String> {
    let is_theme = |motif: &Motif| {
        !matches!(
            motif,
            Motif::MateThreat
                | Motif::Overloading
                | Motif::ChasedDefender
                | Motif::HangingPawn
                | Motif::EnPrise
        )
    };
    let motifs = Fact::motifs(&solution.reason.facts).into_iter().filter(is_theme);
    let mut themes: Vec<_> = motifs.map(|motif| motif.to_string()).collect();
    let moves = solution.moves.len().div_ceil(2);
    themes.extend(match solution.assessment {
        Assessment::Mate { .. } => vec!["mate".into(), format!("mateIn{moves}")],
        Assessment::Centipawns(lead) if lead.abs() > CRUSHING_LEAD => vec!["crushing".into()],
        Assessment::Centipawns(_) => vec!["advantage".into()],
    });
    themes.push(["oneMove", "short", "long", "veryLong"][moves.min(4) - 1].into());
    themes.push(Phase::of(start).to_string());
    themes.sort();
    themes.dedup();
    themes
}
