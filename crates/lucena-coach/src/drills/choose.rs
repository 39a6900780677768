//! Which errors make which questions.

use lucena_chess::{Move, Position};
use lucena_review::{Habit, Judgement, Phase, digest};

use super::Topic;
use crate::{
    Repertoire,
    history::{GameSummary, PlayedError},
    model::DrillKind,
    tree::RepertoirePosition,
};

/// The chances, in percent, of a position that should have been won.
const WON: f64 = 85.0;
/// The chances of an ending that should have been held.
const LEVEL: std::ops::RangeInclusive<f64> = 40.0..=60.0;
/// An error throws away a win or a draw if it loses this many points of winning chances.
const THROWN_AWAY: f64 = 20.0;
/// A mate that was let go costs nothing in a won game, but is as urgent as an error of this size.
const MISSED_MATE_COST: f64 = 0.15;
/// The priority of a second question about a position, whose answer the first has given away.
const SECOND_QUESTION: f64 = 0.3;
/// The habits of moves that are unsafe in themselves.
const UNSAFE: [Habit; 8] = [
    Habit::HangingPieces,
    Habit::AllowedForks,
    Habit::AllowedPins,
    Habit::AllowedDiscoveries,
    Habit::TrappedPieces,
    Habit::LostDefenders,
    Habit::AllowedCombinations,
    Habit::AllowedMates,
];

/// A drill that has not been put into words.
#[derive(Debug)]
pub struct Candidate<'a> {
    pub id: String,
    pub kind: DrillKind,
    pub topic: Topic,
    /// Within a topic, the highest is asked first.
    pub priority: f64,
    pub subject: Subject<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    Error(PlayedError<'a>),
    /// A move that is safe, by its ply.
    SafeMove(&'a GameSummary, usize),
    Repertoire(&'a RepertoirePosition),
}

impl Candidate<'_> {
    /// The hash of the position of the error that it is about.
    pub fn error_position(&self) -> Option<u64> {
        match self.subject {
            Subject::Error(error) => Some(error.position().hash()),
            Subject::SafeMove(..) | Subject::Repertoire(_) => None,
        }
    }
}

/// With the oldest games first. A question may be there several times.
pub fn all<'a>(
    games: &[&'a GameSummary],
    repertoire: Option<&'a Repertoire>,
) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for (place, game) in games.iter().enumerate() {
        // The latest game counts twice as much as the first.
        let recency = 1.0 + place as f64 / games.len() as f64;
        let weighed =
            |drill: Candidate<'a>| Candidate { priority: drill.priority * recency, ..drill };
        candidates.extend(of_game(game).into_iter().map(weighed));
    }
    if let Some(repertoire) = repertoire {
        let line = |place: &'a RepertoirePosition, priority| Candidate {
            id: id(DrillKind::Repertoire, &place.position, None),
            kind: DrillKind::Repertoire,
            topic: Topic::Repertoire,
            priority,
            subject: Subject::Repertoire(place),
        };
        // Those that were forgotten in a game come first, and then the earliest moves.
        let forgotten = games.iter().filter_map(|game| repertoire.forgotten_in(game));
        candidates.extend(forgotten.map(|place| line(place, 1.0)));
        candidates.extend(
            repertoire.own_turns().map(|place| line(place, 1.0 / (2 + place.line.len()) as f64)),
        );
    }
    candidates
}

fn of_game(game: &GameSummary) -> Vec<Candidate<'_>> {
    let positions: Vec<_> = game.positions().collect();
    let mut safe_moves = game.safe_moves.clone();
    let mut is_played_out = false;
    let mut candidates = Vec::new();
    for error in game.errors().filter(|&error| is_worth_asking(error, &positions)) {
        let topic = match error.habit() {
            Some(habit) => Topic::Habit(habit),
            None if error.is_hurried() => Topic::TimeTrouble,
            None => Topic::Other,
        };
        let cost =
            if error.judgement() < Judgement::Mistake { MISSED_MATE_COST } else { error.cost() };
        let ask = |kind, mv, share: f64| Candidate {
            id: id(kind, error.position(), mv),
            kind,
            topic,
            priority: share * cost,
            subject: Subject::Error(error),
        };
        // Chance must not change the order between runs, so the position stands in for it.
        let luck = digest(error.position().fen().to_string().bytes().map(u64::from));
        let is_unsafe = error.habit().is_some_and(|habit| UNSAFE.contains(&habit));
        let safety_leads = is_unsafe && luck.is_multiple_of(2);
        let share = |leads: bool| if leads { 1.0 } else { SECOND_QUESTION };

        candidates.push(ask(DrillKind::BetterMove, None, share(!safety_leads)));
        if threat(error).is_some() {
            candidates.push(ask(DrillKind::Threat, None, 1.0));
        }
        if is_unsafe {
            let unsafe_move = ask(DrillKind::Safety, error.played(), share(safety_leads));
            safe_moves.sort_by_key(|ply| std::cmp::Reverse(ply.abs_diff(error.found.ply)));
            candidates.extend(safe_moves.pop().map(|ply| Candidate {
                id: id(DrillKind::Safety, &positions[ply], game.moves[ply]),
                priority: unsafe_move.priority * (0.8 + 0.4 * (luck >> 56) as f64 / 256.0),
                subject: Subject::SafeMove(game, ply),
                ..ask(DrillKind::Safety, None, 0.0)
            }));
            candidates.push(unsafe_move);
        }
        if let Some(kind) = play_out(error).filter(|_| !is_played_out) {
            is_played_out = true;
            candidates.push(ask(kind, None, 2.0 * SECOND_QUESTION));
        }
    }
    candidates
}

fn is_worth_asking(error: PlayedError<'_>, positions: &[Position]) -> bool {
    let is_serious = error.judgement() >= Judgement::Mistake || error.found.misses_win;
    // A drill has no past, so it cannot show that a move repeats the position.
    let repeats = |mv: Move| {
        let after = error.position().play(mv).hash();
        positions[..error.found.ply].iter().any(|earlier| earlier.hash() == after)
    };
    let is_clear = |mv: Option<Move>| mv.is_some_and(|mv| !repeats(mv));
    is_serious && error.is_fair() && is_clear(error.best()) && is_clear(error.played())
}

/// The position with the opponent to move, and what they threatened, if the error overlooked that.
pub fn threat(error: PlayedError<'_>) -> Option<(Position, Move)> {
    (error.found.habit() == Some(Habit::OverlookedThreats)).then_some(())?;
    let passed = error.position().pass()?;
    let refutation = error.found.reason.as_ref()?.refutation()?;
    passed.is_legal(refutation).then_some((passed, refutation))
}

/// The game to play against the engine, if the error cost the result.
fn play_out(error: PlayedError<'_>) -> Option<DrillKind> {
    let chances = error.before().chances(error.game.side);
    let is_ending = Phase::of(error.position()) == Phase::Endgame;
    match error.game.score.filter(|_| error.found.loss >= THROWN_AWAY)? {
        ..1.0 if chances >= WON => Some(DrillKind::Convert),
        ..0.5 if is_ending && LEVEL.contains(&chances) => Some(DrillKind::Hold),
        _ => None,
    }
}

/// Progress is kept under it, so it must never change. It is made from text, because a position's
/// hash may differ between releases.
fn id(kind: DrillKind, position: &Position, mv: Option<Move>) -> String {
    let fen = position.fen().to_string();
    let without_counters = fen.rsplitn(3, ' ').last().unwrap_or_default();
    let mv = mv.map(|mv| mv.uci(lucena_chess::CastlingStyle::Chess960).to_string());
    let text = format!("{kind} {without_counters} {}", mv.unwrap_or_default());
    format!("{:016x}", digest(text.bytes().map(u64::from)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_that_of_the_first_release_whatever_the_move_number() {
        let id_at = |counters: &str| {
            let position = format!("4k3/8/8/8/8/8/8/R3K3 w Q - {counters}").parse().unwrap();
            id(DrillKind::BetterMove, &position, None)
        };
        expect_test::expect!["d59eaa6fd5d72b33"].assert_eq(&id_at("0 1"));
        assert_eq!(id_at("7 40"), id_at("0 1"));
    }
}
