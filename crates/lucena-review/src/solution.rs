//! Whether a position has one clearly best way to win, as a puzzle needs.

use lucena_chess::{Game, Move, WideMove};

use crate::{Assessment, Praise, effort::SearchBudget, explain, searcher::Searcher};

/// The points of winning chances by which the solution must beat every other move.
const CLEAR_MARGIN: f64 = 25.0;
/// The chances that the solution must have, and that no other move may have.
const WINNING: f64 = 70.0;
/// A mate in one is clearly better than any move with less than these chances.
const SHORT_OF_MATE: f64 = 80.0;
const MOST_SOLVER_MOVES: usize = 5;

/// The one way to win from a position: at each of the winner's turns, every other move is clearly
/// worse.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The winner's moves and the replies in turn. The last is the mate, or the decisive capture.
    pub moves: Vec<Move>,
    /// What it achieves.
    pub reason: Praise,
    /// How the position stands.
    pub assessment: Assessment,
}

/// Whether the review's assessment of a position makes it worth searching for a solution.
pub fn is_promising(game: &Game, estimate: Assessment) -> bool {
    estimate.chances(game.position().turn()) >= WINNING && game.ending().is_none()
}

pub fn solve(
    searcher: &mut Searcher,
    game: &Game,
    estimate: Assessment,
    last_move: WideMove,
) -> Option<Solution> {
    // Most positions fail the cheap test, which saves the deep one.
    let guess = *searcher.search(game, SearchBudget::Normal).line.first()?;
    is_clearly_best(searcher, game, guess, estimate, SearchBudget::Normal).then_some(())?;
    let best = searcher.search(game, SearchBudget::Deep);
    let reason = explain::point(game, best.expected(), last_move, searcher)?;
    let is_mate = best.assessment.mate_by(game.position().turn()).is_some();

    let mut game = game.clone();
    let mut unique_plies = 0;
    for (ply, &mv) in reason.line.iter().enumerate() {
        if ply % 2 == 0 {
            let budget = if ply == 0 { SearchBudget::Deep } else { SearchBudget::Confirmation };
            if !is_clearly_best(searcher, &game, mv, best.assessment, budget) {
                break;
            }
            unique_plies = ply + 1;
        }
        game.play(mv);
    }
    let is_decisive = |&ply: &usize| !reason.line[ply].is_quiet() || game.position().is_checkmate();
    let last_decisive = (0..reason.line.len()).step_by(2).rfind(is_decisive)?;
    let length = if is_mate { reason.line.len() } else { last_decisive + 1 };
    (unique_plies >= length && length < 2 * MOST_SOLVER_MOVES).then(|| Solution {
        moves: reason.line[..length].to_vec(),
        reason,
        assessment: best.assessment,
    })
}

/// Whether `mv`, which is worth `best`, is clearly better than every other move.
fn is_clearly_best(
    searcher: &mut Searcher,
    game: &Game,
    mv: Move,
    best: Assessment,
    budget: SearchBudget,
) -> bool {
    let position = game.position();
    let solver = position.turn();
    let is_mate = position.play(mv).is_checkmate();
    let mut others = position.legal_moves();
    others.retain(|other| other != mv);
    // After the first move, a forced move is fine, and so is any mate.
    let is_later_move = budget == SearchBudget::Confirmation;
    if others.is_empty() || is_mate && is_later_move {
        return is_later_move;
    }
    let next_best = searcher.search_among(game, budget, Some(others)).assessment.chances(solver);
    if is_mate {
        return next_best < SHORT_OF_MATE;
    }
    best.chances(solver) >= WINNING
        && next_best < WINNING
        && best.chances(solver) - next_best >= CLEAR_MARGIN
}
