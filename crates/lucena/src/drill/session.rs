//! Asking drills in the terminal.

use std::{
    fmt::Display,
    io::{ErrorKind, Write},
};

use anyhow::{Context, Result};
use lucena_chess::{CastlingStyle, Color, Square};
use lucena_coach::{
    Canceller, Coach, DrillProgress, Drills, Error, Grade, ProgressFile, Question,
    format::{counted, drills},
    model::{self, Drill, DrillKind, Outcome},
};
use lucena_pgn::{PieceLetters, typed};
use rustyline::{DefaultEditor, error::ReadlineError};

use super::now;
use crate::terminal::{self, harmless};

const HELP: &str = "\
Type a move such as Nf3 or g1f3, or yes or no, or one of these:
  hint  get some help
  show  see the solution
  skip  leave this one for another time
  quit  stop; every answer has been saved";

pub struct Session {
    coach: Coach,
    progress: ProgressFile,
    editor: DefaultEditor,
    letters: PieceLetters,
}

/// How the asking of one drill ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Graded(Grade),
    Skipped,
    Quit,
}

/// One asking of one drill.
struct Attempt<'a> {
    drill: &'a Drill,
    /// Only the first asking in a session goes into the progress.
    counts: bool,
    grade: Grade,
    /// In a game against the engine, the moves so far.
    moves: Vec<String>,
}

fn say(text: impl Display) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}

/// A slip of the fingers is no failure.
fn refuse(cause: &str) -> Result<()> {
    say(format_args!("{}. Type help for the commands.", harmless(cause.trim_end_matches('.'))))
}

impl Session {
    pub fn new(coach: Coach, progress: ProgressFile, letters: PieceLetters) -> Result<Self> {
        Ok(Self { coach, progress, editor: DefaultEditor::new()?, letters })
    }

    /// Asks `count` drills, and then once more those that were failed.
    pub fn practise(&mut self, player: &str, drills: &Drills<'_>, count: usize) -> Result<()> {
        say(drills::heading(player, &drills.counts()))?;
        let count = count.min(drills.count_to_ask());
        let mut asked = 0;
        let mut failed = Vec::new();
        let mut solved = 0;
        let mut has_quit = false;
        for mut drill in drills.to_ask() {
            if asked == count || has_quit {
                break;
            }
            if !self.coach.complete(&mut drill, &Canceller::new())? {
                continue;
            }
            asked += 1;
            say(format_args!("\nDrill {asked} of {count}: {}", drill.habit_title))?;
            let mut attempt =
                Attempt { drill: &drill, counts: true, grade: Grade::Good, moves: Vec::new() };
            let end = self.ask(&mut attempt)?;
            has_quit = end == End::Quit;
            if attempt.grade == Grade::Again {
                failed.push(drill);
            } else {
                solved += usize::from(matches!(end, End::Graded(_)));
            }
        }
        for drill in failed.iter().filter(|drill| drill.kind != DrillKind::Safety) {
            if !has_quit {
                say(format_args!("\nOnce more: {}", drill.habit_title))?;
                let mut attempt =
                    Attempt { drill, counts: false, grade: Grade::Good, moves: Vec::new() };
                has_quit = self.ask(&mut attempt)? == End::Quit;
            }
        }
        match solved + failed.len() {
            0 => Ok(()),
            answered => say(format_args!("\nYou solved {solved} of {answered}.")),
        }
    }

    fn ask(&mut self, attempt: &mut Attempt<'_>) -> Result<End> {
        let drill = attempt.drill;
        attempt.show_board()?;
        self.tell(&drill.prompt)?;
        loop {
            let prompt =
                if drill.kind == DrillKind::Safety { "Safe (yes or no)? " } else { "Your move: " };
            let line = self.read_line(prompt)?;
            let is_over = match line.to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(End::Quit),
                "skip" => return Ok(End::Skipped),
                "" | "help" | "?" => say(HELP).map(|()| false)?,
                "hint" => {
                    attempt.grade = attempt.grade.min(Grade::Hard);
                    say(&drill.hint).map(|()| false)?
                }
                "show" | "solution" => {
                    self.fail(attempt)?;
                    self.tell(&drill.solution).map(|()| true)?
                }
                _ => self.judge(attempt, line)?,
            };
            if is_over {
                let source: Vec<_> = drill.game.iter().chain(&drill.url).map(harmless).collect();
                if !source.is_empty() {
                    say(format_args!("From {}", source.join(": ")))?;
                }
                return Ok(End::Graded(attempt.grade));
            }
        }
    }

    /// Returns whether the drill is over.
    fn judge(&mut self, attempt: &mut Attempt<'_>, answer: String) -> Result<bool> {
        let drill = attempt.drill;
        let answer = if drill.kind == DrillKind::Safety {
            answer
        } else {
            let game = typed::game(&drill.fen, &attempt.moves)?;
            match self.letters.typed_move(game.position(), &answer) {
                Ok(mv) => mv.uci(CastlingStyle::Chess960).to_string(),
                Err(cause) => return refuse(&cause.to_string()).map(|()| false),
            }
        };
        let moves = [&attempt.moves[..], &[answer]].concat();
        let feedback = match self.coach.answer(&Question::from(drill), &moves, &Canceller::new()) {
            Err(Error::Argument(cause)) => return refuse(&cause).map(|()| false),
            feedback => feedback?,
        };
        match feedback.outcome {
            Outcome::Continue => {
                attempt.moves = moves;
                attempt.moves.extend(feedback.reply.map(|reply| reply.uci));
                attempt.show_board()?;
            }
            Outcome::Wrong => self.fail(attempt)?,
            Outcome::Right if attempt.grade == Grade::Again => {}
            Outcome::Right => self.record(attempt)?,
        }
        let may_retry =
            matches!(drill.kind, DrillKind::BetterMove | DrillKind::Threat | DrillKind::Repertoire);
        let may_retry = may_retry && feedback.outcome == Outcome::Wrong;
        let verdict = if feedback.outcome == Outcome::Wrong { "Wrong. " } else { "" };
        self.tell(&format!("{verdict}{}", feedback.text))?;
        if may_retry {
            say("Try again, or type hint or show.")?;
        }
        Ok(!may_retry && feedback.outcome != Outcome::Continue)
    }

    /// Says a text that has moves in it.
    fn tell(&self, text: &str) -> Result<()> {
        say(self.letters.rewrite(text))
    }

    /// It is saved at once, so that quitting cannot undo it.
    fn fail(&self, attempt: &mut Attempt<'_>) -> Result<()> {
        let has_failed_before = std::mem::replace(&mut attempt.grade, Grade::Again) == Grade::Again;
        if has_failed_before { Ok(()) } else { self.record(attempt) }
    }

    fn record(&self, attempt: &Attempt<'_>) -> Result<()> {
        if attempt.counts {
            let mut answer = DrillProgress::default();
            answer.record(&attempt.drill.id, attempt.grade, now())?;
            self.progress
                .add(answer)
                .with_context(|| format!("cannot save to {}", self.progress.0.display()))?;
        }
        Ok(())
    }

    fn read_line(&mut self, prompt: &str) -> Result<String> {
        match self.editor.readline(prompt) {
            Ok(line) => Ok(line.trim().into()),
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok("quit".into()),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                Ok(String::new())
            }
            Err(error) => Err(error.into()),
        }
    }
}

impl Attempt<'_> {
    fn show_board(&self) -> Result<()> {
        let drill = self.drill;
        let side = if drill.color == model::Color::White { Color::White } else { Color::Black };
        let game = typed::game(&drill.fen, &self.moves)?;
        let last_move = self.moves.last().or(drill.last_move.as_ref());
        let square = |start: usize| Square::from_name(last_move?.get(start..start + 2)?);
        let marked: Vec<_> = [0, 2].into_iter().filter_map(square).collect();
        say(format_args!("\n{}\n", terminal::marked_board(game.position(), side, &marked)))
    }
}

/// What is left, and when to come back.
pub fn say_farewell(drills: &Drills<'_>, now: i64) -> Result<()> {
    let counts = drills.counts();
    let left = counts.due + counts.new;
    let next =
        counts.next_due.map(|due| format!("The next one comes back {}.", drills::wait(now, due)));
    match (left, next) {
        (0, None) => say("These games give no such drills."),
        (0, Some(next)) => say(format_args!("That is all for now. {next}")),
        (_, next) => {
            say(format!("{} left to ask. {}", counted(left, "drill"), next.unwrap_or_default())
                .trim_end())
        }
    }
}
