//! Carrying out commands, one after another.

use anyhow::{Context, Result, bail};
use lucena_chess::{Game, Position};
use lucena_engine::Engine;

use super::{
    MAX_LINE_BYTES, bench,
    command::Command,
    diagram, eval, genfens,
    inbox::{Inbox, QueuedCommand, RESERVED_BYTES},
    options,
    output::Output,
    player::Player,
    position, single_thread,
};

pub struct Session<'a> {
    pub player: Player,
    /// `None` after a position was refused: searching the one before would play a wrong game.
    pub game: Option<Game>,
    /// What `d` shows after a list of moves was refused. Scripts see from it which move was illegal.
    last_legal: Option<Position>,
    pub inbox: &'a Inbox,
    pub output: &'a Output,
}

impl<'a> Session<'a> {
    pub fn new(player: Player, inbox: &'a Inbox, output: &'a Output) -> Self {
        Self { player, game: Some(Game::default()), last_legal: None, inbox, output }
    }

    pub fn run(mut self) {
        let mut arguments = Vec::with_capacity(RESERVED_BYTES);
        loop {
            single_thread::listen_while(self.inbox, self.output, || self.inbox.is_empty());
            let Some(queued) = self.inbox.take(&mut arguments) else { return };
            if let Err(error) = self.execute(queued, &String::from_utf8_lossy(&arguments)) {
                self.output.error(error);
            }
        }
    }

    fn execute(&mut self, queued: QueuedCommand, arguments: &str) -> Result<()> {
        if queued.length.is_none() {
            return self.refuse_long_line(queued);
        }
        match queued.command {
            Command::Uci => self.introduce(),
            Command::IsReady => {
                self.player.get_ready(self.output);
                self.output.line(format_args!("readyok"));
            }
            Command::SetOption => options::set(&mut self.player, arguments, self.output)?,
            Command::NewGame => {
                self.player.get_ready(self.output);
                if !self.player.has_unused_hash {
                    self.player.engine.new_game();
                }
            }
            Command::Position => self.set_position(arguments)?,
            Command::Flip => self.game = Some(Game::new(position::flipped(&self.position()?))),
            Command::Go => self.go(arguments, queued.ticket),
            Command::Display => {
                let position = self.position()?;
                let fen = position.fen();
                let hash = position.hash();
                self.output.line(format_args!("{position}\nFEN  {fen}\nhash {hash:016x}"));
            }
            Command::Diagram => {
                let position = self.position_or_error().or(self.last_legal);
                self.output
                    .send(|out| diagram::write(position.as_ref(), self.player.castling, out));
            }
            Command::Eval => self.evaluate(),
            Command::Book => self.list_book_moves()?,
            Command::Bench => self.bench(arguments)?,
            Command::GenFens => {
                // Hosts send `quit` straight after it, and want the openings all the same.
                let is_stopped = || self.inbox.has_had_stop(queued.ticket);
                genfens::run(arguments, &is_stopped, self.output)?;
            }
            // The reader acts on these itself.
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(())
    }

    pub fn position(&self) -> Result<Position> {
        Ok(*self.game.as_ref().context("the last position was refused")?.position())
    }

    /// For a command whose last line must come even if there is no position, as a script waits for it.
    pub fn position_or_error(&self) -> Option<Position> {
        self.position().map_err(|error| self.output.error(error)).ok()
    }

    fn set_position(&mut self, arguments: &str) -> Result<()> {
        self.player.get_ready(self.output);
        self.game = None;
        let game = position::read(arguments).map_err(|refusal| {
            self.last_legal = refusal.last_legal;
            refusal.cause
        })?;
        self.game = Some(game);
        Ok(())
    }

    fn evaluate(&self) {
        let position = self.position_or_error();
        let in_use = self.player.engine.evaluation();
        self.output.send(|out| match position {
            Some(position) => eval::write(&position, &self.player.network, in_use, out),
            None => writeln!(out, "Final evaluation: none (no position)"),
        });
    }

    fn bench(&self, arguments: &str) -> Result<()> {
        let evaluation = self.player.engine.evaluation();
        let out = &mut self.output.by_lines();
        if !arguments.is_empty() {
            return bench::run_with_arguments(arguments, evaluation, self.position(), out);
        }
        let mut engine = Engine::new(bench::HASH_MEGABYTES)?;
        engine.set_evaluation(evaluation.clone());
        Ok(bench::run(&mut engine, bench::DEPTH, out)?)
    }

    fn refuse_long_line(&mut self, queued: QueuedCommand) -> Result<()> {
        match queued.command {
            Command::Position => {
                self.game = None;
                self.last_legal = None;
            }
            Command::Go => self.go("depth 1", queued.ticket),
            _ => {}
        }
        bail!("a line is longer than the limit of {MAX_LINE_BYTES} bytes")
    }

    fn introduce(&self) {
        self.output.send(|out| {
            writeln!(out, "id name Lucena {}", env!("CARGO_PKG_VERSION"))?;
            writeln!(out, "id author the Lucena project")?;
            options::list(out)?;
            writeln!(out, "uciok")
        });
    }

    fn list_book_moves(&mut self) -> Result<()> {
        let position = self.position()?;
        let style = self.player.castling;
        let moves = self.player.book.as_mut().context("no BookFile is set")?.moves(&position);
        self.output.send(|out| {
            write!(out, "info string book")?;
            for (mv, weight) in moves {
                write!(out, " {}:{weight}", mv.uci(style))?;
            }
            writeln!(out)
        });
        Ok(())
    }
}
