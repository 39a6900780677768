//! A drill in words.

use lucena_chess::{CastlingStyle, Move, Position};
use lucena_pgn::notation::numbered;
use lucena_review::Assessment;

use super::{
    Topic,
    answer::MOVES_TO_HOLD,
    choose::{self, Candidate, Subject},
};
use crate::{
    history::{GameSummary, PlayedError},
    identity::link_to_position,
    model::{self, Drill, DrillKind, DrillState, castling_style},
    tree::RepertoirePosition,
};

pub fn drill(candidate: &Candidate<'_>, state: DrillState, due: Option<i64>) -> Drill {
    let blank = |position: &Position, chess960| Drill {
        id: candidate.id.clone(),
        kind: candidate.kind,
        habit: candidate.topic.to_string(),
        habit_title: candidate.topic.title().into(),
        fen: position.fen().to_string(),
        color: position.turn().into(),
        chess960,
        accepted: Vec::new(),
        prompt: String::new(),
        hint: String::new(),
        hint_square: None,
        solution: String::new(),
        last_move: None,
        candidate: None,
        is_safe: None,
        mistake: None,
        game: None,
        game_id: None,
        ply: 0,
        url: None,
        state,
        due,
    };
    let in_game = |game: &GameSummary, ply: usize, position: &Position| Drill {
        last_move: game.moves[..ply].last().copied().flatten().map(|mv| uci(mv, game.style())),
        game: Some(game.title.clone()),
        game_id: Some(game.id.to_string()),
        ply,
        url: game
            .address
            .as_ref()
            .and_then(|address| link_to_position(address, position, ply, game.side)),
        ..blank(position, game.is_chess960)
    };
    match candidate.subject {
        Subject::Error(error) => {
            let mut drill = in_game(error.game, error.found.ply, error.position());
            drill.mistake = Some(error.reviewed_move());
            ask_about_error(&mut drill, error, candidate.topic);
            drill
        }
        Subject::SafeMove(game, ply) => {
            let position = game.positions().nth(ply).unwrap_or(game.start);
            let mut drill = in_game(game, ply, &position);
            ask_if_safe(&mut drill, &position, game.moves[ply], true);
            let name = numbered(&position, game.moves[ply].as_slice());
            drill.solution =
                format!("{name} is safe. It leaves nothing hanging, and allows no tactic.");
            drill
        }
        Subject::Repertoire(place) => {
            let mut drill = blank(&place.position, place.is_chess960);
            ask_for_line(&mut drill, place);
            drill
        }
    }
}

fn uci(mv: Move, style: CastlingStyle) -> String {
    mv.uci(style).to_string()
}

fn ask_about_error(drill: &mut Drill, error: PlayedError<'_>, topic: Topic) {
    let position = error.position();
    let side = position.turn();
    let played = numbered(position, error.played().as_slice());
    let in_the_game = format!("In the game: {}", error.text());
    drill.solution =
        format!("{} is best. {in_the_game}", numbered(position, error.best().as_slice()));
    match (drill.kind, choose::threat(error)) {
        (DrillKind::Threat, Some((passed, threat))) => {
            drill.fen = passed.fen().to_string();
            drill.prompt =
                format!("You are {side}. What does {} threaten? Play their move.", !side);
            drill.solution = format!("The threat is {}. {in_the_game}", passed.san(threat));
            expect_moves(drill, &passed, &[threat], "their");
        }
        (DrillKind::Safety, _) => {
            ask_if_safe(drill, position, error.played(), false);
            drill.solution = format!("It is not safe. {}", error.text());
        }
        (DrillKind::Convert, _) => {
            drill.prompt = format!("You are {side}, and winning. Win it against Lucena.");
            drill.hint = "Stop their threats first, and then trade pieces, but not pawns.".into();
        }
        (DrillKind::Hold, _) => {
            drill.prompt = format!(
                "You are {side}. Hold this ending against Lucena for {MOVES_TO_HOLD} moves."
            );
            drill.hint = "Keep your king and pieces active, and look for trades of pawns.".into();
        }
        _ => {
            drill.prompt = match error.before() {
                Assessment::Mate { winner, moves: ..=3 } if winner == side => {
                    format!("You are {side}, and played {played}. Find a forced mate.")
                }
                _ => format!("You are {side}, and played {played}. Find a better move."),
            };
            expect_moves(drill, position, error.best().as_slice(), "your");
            if let Topic::Habit(habit) = topic {
                drill.hint = format!("{} {}", habit.advice(), drill.hint);
            }
        }
    }
}

/// Nothing but `is_safe` may show which it is.
fn ask_if_safe(drill: &mut Drill, position: &Position, mv: Option<Move>, is_safe: bool) {
    drill.prompt =
        format!("You are {}. Is {} safe?", position.turn(), numbered(position, mv.as_slice()));
    drill.hint =
        "Picture the move, and then try each of their checks, captures and threats.".into();
    drill.candidate = Some(model::Move::new(position, mv, castling_style(drill.chess960)));
    drill.is_safe = Some(is_safe);
}

fn ask_for_line(drill: &mut Drill, place: &RepertoirePosition) {
    let position = &place.position;
    let after = match &place.line[..] {
        [] => String::new(),
        line => format!(" after {}", numbered(&place.start, line)),
    };
    drill.prompt = format!("You are {}. What does your repertoire play{after}?", position.turn());
    drill.solution = format!("Your repertoire has {}.", place.choices());
    drill.ply = place.line.len();
    drill.last_move = place.line.last().map(|&mv| uci(mv, castling_style(drill.chess960)));
    expect_moves(drill, position, &place.moves, "your");
}

/// Accepts `moves`, and hints at the first.
fn expect_moves(drill: &mut Drill, position: &Position, moves: &[Move], whose: &str) {
    drill.accepted = moves.iter().map(|&mv| uci(mv, castling_style(drill.chess960))).collect();
    let Some(square) = moves.first().map(|mv| mv.from()) else { return };
    let piece =
        position.board().piece_on(square).kind().map(|kind| format!("{kind:?}").to_lowercase());
    drill.hint = format!("Look at {whose} {} on {square}.", piece.unwrap_or_default());
    drill.hint_square = Some(square.to_string());
}
