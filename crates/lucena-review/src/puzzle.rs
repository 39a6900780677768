//! Errors made into puzzles: positions with one clearly best move at each step.

use lucena_chess::{Color, Game, Move, Position};

use crate::{
    Assessment, Fact, Insights, Judgement, Motif, Opening, Praise, Record, Review,
    course::Course,
    effort::{Look, Searcher},
    explain::{self, Phase},
    transcript::digest,
};

/// The points of winning chances by which the solution must beat every other move.
const CLEARLY: f64 = 25.0;
/// The chances that the solution must have, and that no other move may.
const WINNING: f64 = 70.0;
/// A mate in one is clearly better than any move with less than these chances.
const SHORT_OF_MATE: f64 = 80.0;
const MOST_SOLVER_MOVES: usize = 5;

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
    /// Whose errors to use in a game: a player's, or with none both sides'.
    #[doc(hidden)]
    pub fn sides_for(player: Option<&str>, record: &Record) -> Vec<Color> {
        let side = player.and_then(|name| Insights::side_of(name, record));
        side.map_or(Color::ALL.into(), |side| vec![side])
    }

    /// The side to solve it.
    pub fn solver(&self) -> Color {
        !self.position.turn()
    }
}

/// Each mistake or blunder by one of `sides` is tried twice: for what it missed, and for what it
/// allowed.
pub fn puzzles(searcher: &mut Searcher, review: &Review, sides: &[Color]) -> Vec<Puzzle> {
    let course = Course::of(&review.record);
    let is_error = |ply: usize| {
        let mv = review.moves.get(ply);
        mv.is_some_and(|it| {
            it.judgement >= Judgement::Mistake && sides.contains(&it.position.turn())
        })
    };
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for ply in (1..=review.moves.len()).filter(|&ply| is_error(ply - 1) || is_error(ply)) {
        if searcher.canceller.is_cancelled() {
            break;
        }
        let (setup, game) = (&review.moves[ply - 1], course.game_at(ply));
        let Some(mv) = setup.played else { continue };
        let Some((solution, reason, assessment)) =
            solve(searcher, &game, setup.after, &setup.position, mv)
        else {
            continue;
        };
        // A chance that stays open for several moves is one puzzle.
        if puzzles
            .last()
            .is_some_and(|last| last.moves.contains(&solution[0]) && ply <= last.ply + 8)
        {
            continue;
        }
        let moves = [&[mv], &solution[..]].concat();
        let numbers = moves.iter().map(|mv| mv.to_bits().into()).chain([setup.position.hash()]);
        puzzles.push(Puzzle {
            id: format!("{:010x}", digest(numbers) >> 24),
            position: setup.position,
            themes: themes(game.position(), &solution, &reason.facts, assessment),
            moves,
            reason,
            missed_with: review
                .moves
                .get(ply)
                .and_then(|it| it.played)
                .filter(|&it| it != solution[0]),
            ply,
            tags: review.record.tags().to_vec(),
            is_chess960: review.record.is_chess960(),
            opening: Opening::of(&review.record),
        });
    }
    puzzles
}

fn solve(
    searcher: &mut Searcher,
    game: &Game,
    first_opinion: Assessment,
    earlier: &Position,
    setup: Move,
) -> Option<(Vec<Move>, Praise, Assessment)> {
    let solver = game.position().turn();
    if first_opinion.chances(solver) < WINNING || game.ending().is_some() {
        return None;
    }
    // Most positions fail the cheap test, which spares them the deep one.
    let guess = searcher.search(game, Look::First);
    is_alone(searcher, game, *guess.line.first()?, first_opinion, Look::First).then_some(())?;
    let found = searcher.search(game, Look::Deep);
    let reason = explain::point(game, found.expected(), earlier.widen(setup), searcher)?;

    let (mut game, mut solved) = (game.clone(), 0);
    for (ply, &mv) in reason.line.iter().enumerate() {
        if ply % 2 == 0 {
            let look = if ply == 0 { Look::Deep } else { Look::Second };
            if !is_alone(searcher, &game, mv, found.assessment, look) {
                break;
            }
            solved = ply + 1;
        }
        game.play(mv);
    }
    // The point is made by the last capture, or by the mate.
    let is_forcing = |ply: &usize| !reason.line[*ply].is_quiet() || game.position().is_checkmate();
    let point = (0..reason.line.len()).step_by(2).rfind(is_forcing)? + 1;
    let is_mate = found.assessment.mate_by(solver).is_some();
    let needed = if is_mate { reason.line.len() } else { point };
    (solved >= needed && needed < 2 * MOST_SOLVER_MOVES)
        .then(|| (reason.line[..needed].to_vec(), reason, found.assessment))
}

/// Whether `mv`, which is worth `best`, is clearly better than any other. Any mate will do.
fn is_alone(searcher: &mut Searcher, game: &Game, mv: Move, best: Assessment, look: Look) -> bool {
    let (position, solver) = (game.position(), game.position().turn());
    let mut others = position.legal_moves();
    others.retain(|other| other != mv);
    if others.is_empty() || position.play(mv).is_checkmate() && look == Look::Second {
        return look == Look::Second;
    }
    let next_best = searcher.search_among(game, look, Some(others)).assessment.chances(solver);
    if position.play(mv).is_checkmate() {
        return next_best < SHORT_OF_MATE;
    }
    best.chances(solver) >= WINNING
        && next_best < WINNING
        && best.chances(solver) - next_best >= CLEARLY
}

fn themes(start: &Position, solution: &[Move], facts: &[Fact], worth: Assessment) -> Vec<String> {
    let motifs = Fact::motifs(facts).into_iter();
    let is_theme = |it: &Motif| {
        !matches!(it, Motif::MateThreat | Motif::Overloading | Motif::HangingPawn | Motif::EnPrise)
    };
    let mut themes: Vec<_> = motifs.filter(is_theme).map(|it| it.to_string()).collect();
    let moves = solution.len().div_ceil(2);
    themes.extend(match worth {
        Assessment::Mate { .. } => vec!["mate".into(), format!("mateIn{moves}")],
        Assessment::Centipawns(lead) if lead.abs() > 600 => vec!["crushing".into()],
        Assessment::Centipawns(_) => vec!["advantage".into()],
    });
    themes.push(["oneMove", "short", "long", "veryLong"][moves.min(4) - 1].into());
    themes.push(Phase::of(start).to_string());
    themes.sort();
    themes.dedup();
    themes
}
