//! Several good lines from one position, long enough to show plans.

use lucena_chess::{Color, Game, Kind, Move, Position, Square};

use crate::{
    Assessment,
    explain::{board::is_safe, comparison::Expected, oracle::Oracle, variation::Variation},
};

const MOST_LINES: usize = 5;
const PLIES: usize = 20;
/// The points of winning chances within which a move is as good as the best.
const AS_GOOD: f64 = 3.5;
/// What comes later in a line is played in another position than the one asked about.
pub const NEAR_PLIES: usize = 12;
/// At how many turns of the best line a move is tried, if no line plays it.
const TRIES: usize = 4;

pub struct Lines {
    /// Each starts with another move. The best is first.
    pub all: Vec<Variation>,
    assessment: Assessment,
}

impl Lines {
    pub fn search(game: &Game, best: Expected<'_>, oracle: &mut dyn Oracle) -> Self {
        let us = game.position().turn();
        let mut all = vec![Variation::new(game, best.moves)];
        while all.len() < MOST_LINES {
            let is_new = |mv: Move| all.iter().all(|line| line.moves.first() != Some(&mv));
            let Some(answer) = oracle.best_line_where(game, &is_new) else { break };
            if best.assessment.chances(us) - answer.assessment.chances(us) > AS_GOOD {
                break;
            }
            all.push(Variation::new(game, &answer.moves));
        }
        let all = all.iter().map(|line| extended(line, oracle)).collect();
        Self { all, assessment: best.assessment }
    }

    pub fn start(&self) -> &Position {
        &self.all[0].positions[0]
    }

    /// The first line in which `side` soon takes a piece of this kind to `square`, and the ply.
    pub fn find(&self, side: Color, kind: Kind, square: Square) -> Option<(&Variation, usize)> {
        self.all.iter().find_map(|line| {
            let is_it = |&ply: &usize| {
                let piece = line.mover(ply);
                line.positions[ply].turn() == side
                    && (piece.kind, piece.square) == (kind, square)
                    && !line.is_recapture(ply)
                    && line.moves[ply].is_quiet()
            };
            Some((line, (0..line.len().min(NEAR_PLIES)).find(is_it)?))
        })
    }

    /// Tries taking a piece of this kind to `square` at the early turns of the best line. Returns
    /// the square where that piece is now, if a search finds the move as good as the best.
    pub fn try_move(
        &self,
        side: Color,
        kind: Kind,
        square: Square,
        oracle: &mut dyn Oracle,
    ) -> Option<Square> {
        let line = &self.all[0];
        let turns =
            (0..line.len().min(NEAR_PLIES)).filter(|&ply| line.positions[ply].turn() == side);
        let candidates = turns.filter_map(|ply| {
            let position = &line.positions[ply];
            let is_it = |&mv: &Move| {
                let is_the_piece = position.board().piece_on(mv.from()).is(kind);
                mv.to() == square && is_the_piece && (kind == Kind::Pawn || is_safe(position, mv))
            };
            Some((ply, position.legal_moves().into_iter().find(is_it)?))
        });
        candidates.take(TRIES).find_map(|(ply, mv)| {
            let tried = line.branch(ply, &[mv]);
            let answer = oracle.best_line(&tried.game_at(ply + 1))?;
            let cost = self.assessment.chances(side) - answer.assessment.chances(side);
            (cost <= AS_GOOD).then(|| line.origin(mv.from(), ply))
        })
    }
}

/// The end of a search's line is poorly searched, so each part is cut short and searched on from.
fn extended(line: &Variation, oracle: &mut dyn Oracle) -> Variation {
    const TRUSTED_PLIES: usize = 7;
    let mut line = line.branch(TRUSTED_PLIES.min(line.len()), &[]);
    for _ in 0..4 {
        let game = line.game_at(line.len());
        if line.len() >= PLIES || game.ending().is_some() {
            break;
        }
        let Some(answer) = oracle.best_line(&game) else { break };
        line = line.branch(line.len(), &answer.moves[..TRUSTED_PLIES.min(answer.moves.len())]);
    }
    line
}
