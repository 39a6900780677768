//! The conversation at the board.

use std::{
    io::Write,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use lucena_chess::{CastlingStyle, Color, Move};
use lucena_coach::{
    format::{ReviewFormat, position::verdict},
    model::ReviewedMove,
};
use lucena_engine::{Engine, Limits};
use lucena_pgn::{PieceLetters, notation::numbered};
use lucena_review::{Effort, Judgement, Reviewer};
use rustyline::{DefaultEditor, error::ReadlineError};

use super::{state::GameState, store::Store};
use crate::terminal;

const HELP: &str = "\
Type a move such as e4, Nf3, O-O or e2e4, or one of these:
  hint        the best move, and what the opponent threatens
  why [MOVE]  what Lucena thinks of your last move, or of one that you could play now
  undo        take back your last move
  flip        turn the board round
  save [FILE] write the game as PGN
  resign      give up
  quit        leave; 'lucena play --resume' goes on";

const THINKING_TIME: Duration = Duration::from_secs(1);
const ADVICE: Effort = Effort::Nodes(100_000);

pub struct Session {
    state: GameState,
    store: Store,
    engine: Engine,
    /// Always at full strength.
    adviser: Reviewer,
    /// A quicker one, which looks at each of the person's moves.
    coach: Option<Reviewer>,
    editor: DefaultEditor,
    letters: PieceLetters,
    facing: Color,
    has_left: bool,
    has_failed_to_save: bool,
}

fn say(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}

impl Session {
    pub fn new(
        state: GameState,
        store: Store,
        has_coach: bool,
        letters: PieceLetters,
    ) -> Result<Self> {
        let mut engine = Engine::new(64)?;
        engine.settings.elo = state.elo;
        Ok(Self {
            facing: state.human,
            state,
            store,
            engine,
            adviser: Reviewer::new(ADVICE)?,
            coach: has_coach.then(|| Reviewer::new(Effort::default())).transpose()?,
            editor: DefaultEditor::new()?,
            letters,
            has_left: false,
            has_failed_to_save: false,
        })
    }

    pub fn play(mut self) -> Result<()> {
        let strength =
            self.state.elo.map_or("at full strength".into(), |elo| format!("rated {elo}"));
        say(format_args!(
            "You are {} against Lucena, {strength}. Type a move, or help.",
            self.state.human
        ))?;
        if self.is_humans_turn() || self.state.outcome().is_some() {
            self.show_board()?;
        }
        while !self.has_left && self.state.outcome().is_none() {
            if self.is_humans_turn() {
                self.listen()?;
            } else {
                self.reply()?;
            }
            self.keep();
        }
        if let Some(outcome) = self.state.outcome() {
            say(format_args!("{}: {}.", self.state.record().result(), outcome.words))?;
            self.offer_review()?;
        }
        let Some(file) = self.store.file.as_ref().filter(|_| !self.has_failed_to_save) else {
            return Ok(());
        };
        let how =
            if self.state.outcome().is_none() { " To go on: lucena play --resume" } else { "" };
        say(format_args!("The game is saved in {}.{how}", file.display()))
    }

    fn is_humans_turn(&self) -> bool {
        self.state.game().position().turn() == self.state.human
    }

    fn show_board(&self) -> Result<()> {
        let last_move = self.state.moves.last().copied();
        say(format_args!(
            "\n{}\n",
            terminal::board(self.state.game().position(), self.facing, last_move)
        ))
    }

    /// A game that cannot be saved is still worth playing, and is complained of only once.
    fn keep(&mut self) {
        if !self.state.moves.is_empty() || self.store.file.is_some() {
            let saved = self.store.keep(&self.state.record());
            if let (Err(error), false) = (&saved, self.has_failed_to_save) {
                terminal::complain(error);
            }
            self.has_failed_to_save = saved.is_err();
        }
    }

    /// Returns whether `side` is still in time.
    fn charge(&mut self, side: Color, since: Instant) -> bool {
        let is_in_time =
            self.state.clocks.as_mut().is_none_or(|clocks| clocks.spend(side, since.elapsed()));
        if !is_in_time {
            self.state.flag(side);
        }
        is_in_time
    }

    fn make(&mut self, side: Color, mv: Move) {
        self.state.moves.push(mv);
        if let Some(clocks) = &mut self.state.clocks {
            clocks.pay_increment(side);
        }
    }

    fn reply(&mut self) -> Result<()> {
        let started = Instant::now();
        let game = self.state.game();
        let side = !self.state.human;
        let limits = self
            .state
            .clocks
            .map_or(Limits::move_time(THINKING_TIME), |clocks| Limits::clock(clocks.of(side)));
        let mv =
            self.engine.search(&game, &limits, &mut ()).best_move().context("the game is over")?;
        if self.charge(side, started) {
            self.make(side, mv);
            self.show_board()?;
            say(format_args!(
                "Lucena plays {}",
                self.letters.rewrite(&numbered(game.position(), &[mv]))
            ))?;
            self.offer_takeback()?;
        }
        Ok(())
    }

    /// It asks no question, so that the next line typed is still a move.
    fn offer_takeback(&mut self) -> Result<()> {
        let ply = self.state.last_human_ply().filter(|_| self.state.outcome().is_none());
        let Some((coach, ply)) = self.coach.as_mut().zip(ply) else { return Ok(()) };
        let review = coach.why(&self.state.game_after(ply), self.state.moves[ply], None);
        match review.reason.filter(|_| review.judgement == Judgement::Blunder) {
            Some(reason) => say(format_args!(
                "That was a blunder. {}\nType undo to take it back.",
                self.letters.rewrite(&reason.text)
            )),
            None => Ok(()),
        }
    }

    /// `None` after Control-C or Control-D.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        match self.editor.readline(prompt) {
            Ok(line) => {
                self.editor.add_history_entry(&line)?;
                Ok(Some(line.trim().into()))
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                Ok(Some(String::new()))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn listen(&mut self) -> Result<()> {
        let started = Instant::now();
        let human = self.state.human;
        let clocks = self
            .state
            .clocks
            .map(|clocks| format!(" (you {}, Lucena {})", clocks.show(human), clocks.show(!human)));
        let line = self.ask(&format!("Your move{}: ", clocks.unwrap_or_default()))?;
        if !self.charge(human, started) {
            return Ok(());
        }
        match self.obey(line.as_deref().unwrap_or("quit")) {
            Ok(answer) if answer.is_empty() => Ok(()),
            Ok(answer) => say(answer),
            Err(error) => say(terminal::harmless(error)),
        }
    }

    /// Returns what to answer.
    fn obey(&mut self, line: &str) -> Result<String> {
        let (word, rest) =
            line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        match word.to_lowercase().as_str() {
            "" => {}
            "help" | "?" => return Ok(self.letters.rewrite(HELP)),
            "hint" => return self.hint().map(|hint| self.letters.rewrite(&hint)),
            "why" => return self.why(rest).map(|verdict| self.letters.rewrite(&verdict)),
            "save" => {
                let file = Path::new(if rest.is_empty() { "game.pgn" } else { rest });
                self.store.copy_to(file, &self.state.record())?;
                return Ok(format!("Saved as {}.", file.display()));
            }
            "undo" => {
                let ply = self.state.last_human_ply().context("You have no move to take back.")?;
                self.state.moves.truncate(ply);
                self.show_board()?;
            }
            "flip" => {
                self.facing = !self.facing;
                self.show_board()?;
            }
            "resign" => self.state.resign(),
            "quit" | "exit" => self.has_left = true,
            _ => {
                self.make(
                    self.state.human,
                    self.letters.typed_move(self.state.game().position(), line)?,
                );
                if self.state.outcome().is_some() {
                    self.show_board()?;
                }
            }
        }
        Ok(String::new())
    }

    fn hint(&mut self) -> Result<String> {
        let game = self.state.game();
        let best = self.adviser.best_move(&game).context("the game is over")?;
        let threat = self
            .adviser
            .threat(game.position())
            .map(|threat| format!(" Lucena threatens {threat}."));
        Ok(format!("Try {}.{}", game.position().san(best), threat.unwrap_or_default()))
    }

    fn why(&mut self, text: &str) -> Result<String> {
        let (game, mv) = match (text, self.state.last_human_ply()) {
            ("", Some(ply)) => (self.state.game_after(ply), self.state.moves[ply]),
            ("", None) => bail!("You have not moved yet. Name a move, as in: why e4"),
            _ => (self.state.game(), self.letters.typed_move(self.state.game().position(), text)?),
        };
        Ok(verdict(&ReviewedMove::with_summary(
            &self.adviser.why(&game, mv, None),
            CastlingStyle::Standard,
        )))
    }

    fn offer_review(&mut self) -> Result<()> {
        if self.state.moves.is_empty() {
            return Ok(());
        }
        let answer = self.ask("Review the game? [Y/n] ")?;
        if answer.is_some_and(|answer| answer.is_empty() || answer.starts_with(['y', 'Y'])) {
            let review = Reviewer::new(Effort::default())?.review(self.state.record());
            say(format_args!(
                "\n{}\n",
                ReviewFormat::Text.game_in(self.letters, 1, &review).trim_end()
            ))?;
        }
        Ok(())
    }
}
