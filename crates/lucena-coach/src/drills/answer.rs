//! Whether an answer is right, and if not, why not.

use lucena_chess::{CastlingStyle, Game, Move, Position};
use lucena_pgn::typed;
use lucena_review::MoveReview;
use serde::Deserialize;

use crate::{
    Canceller, Coach, Error,
    model::{self, Drill, DrillKind, Feedback, Outcome, castling_style},
};

pub const MOVES_TO_HOLD: usize = 12;
/// The chances, in percent, below which a win has been let go, and below which an ending is lost.
const NO_LONGER_WON: f64 = 65.0;
const LOST: f64 = 22.0;
/// After some moves with these chances the engine resigns, unless so few pieces are left that
/// giving mate is the whole task.
const OVERWHELMING: f64 = 97.0;
const MOVES_BEFORE_RESIGNING: usize = 8;
const BARE_ENDING_PIECES: u32 = 5;

/// The part of a [`Drill`] that an answer is judged by. It can be read from the drill's JSON.
#[derive(Clone, Debug, Deserialize)]
pub struct Question {
    kind: DrillKind,
    fen: String,
    chess960: bool,
    accepted: Vec<String>,
    solution: String,
    is_safe: Option<bool>,
    mistake: Option<Mistake>,
}

#[derive(Clone, Debug, Deserialize)]
struct Mistake {
    uci: String,
    reason: Option<Text>,
}

#[derive(Clone, Debug, Deserialize)]
struct Text {
    text: String,
}

impl From<&Drill> for Question {
    fn from(drill: &Drill) -> Self {
        let mistake = |mv: &model::ReviewedMove| Mistake {
            uci: mv.played.uci.clone(),
            reason: mv.reason.as_ref().map(|reason| Text { text: reason.text.clone() }),
        };
        Self {
            kind: drill.kind,
            fen: drill.fen.clone(),
            chess960: drill.chess960,
            accepted: drill.accepted.clone(),
            solution: drill.solution.clone(),
            is_safe: drill.is_safe,
            mistake: drill.mistake.as_ref().map(mistake),
        }
    }
}

fn argument(cause: impl std::fmt::Display) -> Error {
    Error::Argument(cause.to_string())
}

fn feedback(outcome: Outcome, text: String) -> Feedback {
    Feedback { outcome, text, r#move: None, reply: None }
}

impl Coach {
    /// Judges an answer: a move, `safe` or `unsafe`, or in a game against the engine all the moves
    /// so far, with the player's last.
    ///
    /// # Errors
    /// If it is no answer to this drill, such as an illegal move. Also if it is cancelled, or meets
    /// a damaged tablebase.
    pub fn answer(
        &mut self,
        question: &Question,
        answer: &[String],
        canceller: &Canceller,
    ) -> Result<Feedback, Error> {
        if let Some(is_safe) = question.is_safe {
            return judge_safety(question, is_safe, answer);
        }
        let is_game = matches!(question.kind, DrillKind::Convert | DrillKind::Hold);
        let (last, earlier) = match answer.split_last() {
            Some((last, earlier)) if earlier.is_empty() || is_game && earlier.len() % 2 == 0 => {
                (last, earlier)
            }
            _ if is_game => {
                return Err(argument("the answer must end with a move of the player's"));
            }
            _ => return Err(argument("the answer must be one move")),
        };
        let game = typed::game(&question.fen, earlier).map_err(argument)?;
        let mv = typed::typed_move(game.position(), last).map_err(argument)?;
        if is_game {
            self.play_on(question, game, mv, earlier.len() / 2 + 1, canceller)
        } else {
            self.judge_move(question, &game, mv, canceller)
        }
    }

    /// Makes `accepted` all the good moves. Returns `false` if the search finds that the move played
    /// in the game is one of them, so that there is nothing to ask.
    ///
    /// # Errors
    /// If it is cancelled, or meets a damaged tablebase.
    pub fn complete(&mut self, drill: &mut Drill, canceller: &Canceller) -> Result<bool, Error> {
        if !matches!(drill.kind, DrillKind::BetterMove | DrillKind::Threat) {
            return Ok(true);
        }
        let position = typed::position(&drill.fen).map_err(argument)?;
        let style = castling_style(drill.chess960);
        let good = self.good_moves(&position, canceller)?;
        let mut good: Vec<_> = good.iter().map(|mv| mv.uci(style).to_string()).collect();
        let is_refuted = drill.mistake.as_ref().is_some_and(|mv| good.contains(&mv.played.uci));
        // The hint and the solution name the review's move, so it stays.
        good.retain(|mv| !drill.accepted.contains(mv));
        drill.accepted.extend(good);
        Ok(!is_refuted)
    }

    fn judge_move(
        &mut self,
        question: &Question,
        game: &Game,
        mv: Move,
        canceller: &Canceller,
    ) -> Result<Feedback, Error> {
        let position = game.position();
        let style = castling_style(question.chess960);
        let uci = mv.uci(style).to_string();
        let name = position.san(mv);
        let solution = &question.solution;
        if question.accepted.first() == Some(&uci) {
            return Ok(feedback(Outcome::Right, format!("Right. {solution}")));
        }
        let also_right = format!("Right: {name} is good too. {solution}");
        if question.accepted.contains(&uci) {
            return Ok(feedback(Outcome::Right, also_right));
        }
        let answers = || question.accepted.iter().filter_map(|uci| position.parse_uci(uci).ok());
        if let Some(mistake) = question.mistake.as_ref().filter(|mistake| mistake.uci == uci) {
            let reason = mistake.reason.as_ref().map_or("", |reason| &reason.text);
            let reason = without_answers(reason, position, answers());
            return Ok(feedback(
                Outcome::Wrong,
                format!("That is what you played. {reason}").trim_end().into(),
            ));
        }

        let review = self.review_move(game, mv, canceller)?;
        let is_sound = !review.judgement.is_error();
        let reason = || fault(&review, answers());
        let (outcome, text) = match question.kind {
            DrillKind::Repertoire if is_sound => {
                (Outcome::Wrong, format!("{name} is sound, but it is not in your repertoire."))
            }
            _ if is_sound => (Outcome::Right, also_right),
            DrillKind::Threat => {
                (Outcome::Wrong, format!("They have something stronger. {}", reason()))
            }
            _ => (Outcome::Wrong, reason()),
        };
        Ok(Feedback { r#move: Some(reviewed(&review, style)), ..feedback(outcome, text) })
    }

    /// `mv` is the player's move with this `number`, from 1.
    fn play_on(
        &mut self,
        question: &Question,
        mut game: Game,
        mv: Move,
        number: usize,
        canceller: &Canceller,
    ) -> Result<Feedback, Error> {
        let side = game.position().turn();
        let style = castling_style(question.chess960);
        let must_win = question.kind == DrillKind::Convert;
        let review = self.review_move(&game, mv, canceller)?;
        let chances = review.after.chances(side);
        game.play(mv);
        let has_failed = chances < if must_win { NO_LONGER_WON } else { LOST };
        let is_overwhelming = chances >= OVERWHELMING
            && number >= MOVES_BEFORE_RESIGNING
            && game.position().board().occupied().count() > BARE_ENDING_PIECES;
        let is_done = if must_win { is_overwhelming } else { number >= MOVES_TO_HOLD };

        let mut reply = None;
        if !has_failed && !is_done && game.ending().is_none() {
            let mv = self.best_move(&game, canceller)?;
            reply = mv.map(|mv| model::Move::new(game.position(), Some(mv), style));
            if let Some(mv) = mv {
                game.play(mv);
            }
        }
        let reason = review.reason.as_ref().filter(|_| review.judgement.is_error());
        let reason = reason.map_or("", |reason| &reason.text);
        let (outcome, text) = match game.ending().map(lucena_chess::Ending::winner) {
            Some(Some(winner)) if winner == side => {
                (Outcome::Right, "Checkmate. You won it.".into())
            }
            Some(Some(_)) => (Outcome::Wrong, format!("Checkmate. {reason}")),
            Some(None) if must_win => (Outcome::Wrong, format!("That is a draw. {reason}")),
            Some(None) => (Outcome::Right, "That is a draw. You held it.".into()),
            None if has_failed && must_win => {
                (Outcome::Wrong, format!("The win is gone. {reason}"))
            }
            None if has_failed => (Outcome::Wrong, format!("The ending is lost now. {reason}")),
            None if is_done && must_win => (Outcome::Right, "Lucena resigns. You won it.".into()),
            None if is_done => (Outcome::Right, "You held it.".into()),
            None => (
                Outcome::Continue,
                reply.iter().map(|mv| ["Lucena plays ", &mv.san, "."].concat()).collect(),
            ),
        };
        let text = text.trim_end().into();
        Ok(Feedback { outcome, text, r#move: Some(reviewed(&review, style)), reply })
    }
}

fn reviewed(review: &MoveReview, style: CastlingStyle) -> model::ReviewedMove {
    model::ReviewedMove::with_summary(review, style)
}

fn judge_safety(question: &Question, is_safe: bool, answer: &[String]) -> Result<Feedback, Error> {
    let says_safe = match answer.concat().trim().to_lowercase().as_str() {
        "safe" | "yes" | "y" => true,
        "unsafe" | "no" | "n" => false,
        _ => return Err(argument("the answer must be safe or unsafe")),
    };
    let solution = &question.solution;
    Ok(if says_safe == is_safe {
        feedback(Outcome::Right, format!("Right. {solution}"))
    } else {
        feedback(Outcome::Wrong, solution.clone())
    })
}

/// What is wrong with a try. There may be another, so it keeps the answer to itself.
pub fn fault(review: &MoveReview, answers: impl Iterator<Item = Move>) -> String {
    let position = &review.position;
    let text = review.reason.as_ref().map_or("", |reason| &reason.text);
    let fault = without_answers(text, position, answers.chain(review.best));
    if !fault.is_empty() {
        return fault;
    }
    let [before, after] = [review.before, review.after].map(|score| score.chances(position.turn()));
    let name = lucena_pgn::notation::san(position, review.played);
    if review.misses_win() && after > 90.0 {
        return format!("{name} still wins, but there is a quick mate.");
    }
    format!("{name} misses something stronger: the chances go from {before:.0}% to {after:.0}%.")
}

/// The sentences of a reason up to the first that names one of `answers`.
fn without_answers(text: &str, position: &Position, answers: impl Iterator<Item = Move>) -> String {
    let names: Vec<_> = answers.map(|mv| position.san(mv).to_string()).collect();
    let mut kept = 0;
    let mut previous = "";
    let mut end = 0;
    for word in text.split_inclusive(' ') {
        end += word.len();
        let bare = word.trim_end_matches([' ', '.', ',', ':', ';', '!', '?', ')']);
        // "on e4" is a square, and not the pawn's move.
        let is_square = ["on ", "to ", "from "].contains(&previous);
        if !is_square && names.iter().any(|name| name == bare) {
            break;
        }
        let is_move_number =
            bare.chars().all(|letter| letter.is_ascii_digit()) && previous != "in ";
        if word.trim_end().ends_with('.') && !is_move_number {
            kept = end;
        }
        previous = word;
    }
    text[..kept].trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_is_cut_before_the_sentence_that_gives_the_answer_away() {
        let position = Position::start();
        let cut = |text| without_answers(text, &position, position.parse_san("e4").into_iter());
        assert_eq!(cut("f3? allows mate in 1. Better was 1. e4."), "f3? allows mate in 1.");
        assert_eq!(
            cut("f3? loses the pawn on e4: 1... d5 2. a3. e4 holds."),
            "f3? loses the pawn on e4: 1... d5 2. a3."
        );
        assert_eq!(cut("f3? misses a fork: 1. e4 e5."), "");
    }
}
