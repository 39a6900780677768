//! Errors made into puzzles: positions with one clearly best move at each step.

use lucena_chess::{Color, Move, Position};

use crate::{
    Assessment, Fact, Insights, Judgement, Motif, Opening, Praise, Record, Review, Reviewer,
    SearchCache, Solution, explain::Phase, search_cache::digest,
};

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
pub fn puzzles(
    reviewer: &mut Reviewer,
    review: &Review,
    sides: &[Color],
    cache: &mut SearchCache,
    canceller: &lucena_engine::Canceller,
) -> Vec<Puzzle> {
    let is_error = |ply: usize| {
        let mv = review.moves.get(ply);
        mv.is_some_and(|it| {
            it.judgement >= Judgement::Mistake && sides.contains(&it.position.turn())
        })
    };
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for ply in (1..=review.moves.len()).filter(|&ply| is_error(ply - 1) || is_error(ply)) {
        if canceller.is_cancelled() {
            break;
        }
        let setup = &review.moves[ply - 1];
        let Some(mv) = setup.played else { continue };
        let Some(Solution { moves: solution, reason, assessment }) =
            reviewer.solution(review, ply, cache, canceller)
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
            themes: themes(&setup.position.play(mv), &solution, &reason.facts, assessment),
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
