//! Carrying out commands, one after another.

use anyhow::{Context, Result, bail};
use lucena_chess::{Game, Position};
use lucena_engine::Engine;

use super::{
    LONGEST_LINE, bench,
    command::Command,
    eval, genfens,
    inbox::{Inbox, Letter, USUAL_BYTES},
    options,
    output::Output,
    player::Player,
    position, turns,
};

pub struct Session<'a> {
    pub player: Player,
    /// `None` after a position was refused: searching the one before would play a wrong game.
    pub game: Option<Game>,
    pub inbox: &'a Inbox,
    pub output: &'a Output,
}

impl<'a> Session<'a> {
    pub fn new(player: Player, inbox: &'a Inbox, output: &'a Output) -> Self {
        Self { player, game: Some(Game::default()), inbox, output }
    }

    pub fn serve(mut self) {
        let mut arguments = Vec::with_capacity(USUAL_BYTES);
        loop {
            turns::listen_while(self.inbox, self.output, || self.inbox.is_empty());
            let Some(letter) = self.inbox.take(&mut arguments) else { return };
            if let Err(error) = self.obey(letter, &String::from_utf8_lossy(&arguments)) {
                self.output.error(error);
            }
        }
    }

    fn obey(&mut self, letter: Letter, arguments: &str) -> Result<()> {
        if letter.length.is_none() {
            return self.refuse_long_line(letter);
        }
        match letter.command {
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
            Command::Position => {
                self.player.get_ready(self.output);
                self.game = None;
                self.game = Some(position::read(arguments)?);
            }
            Command::Go => self.go(arguments, letter.ticket),
            Command::Display => {
                let position = self.position()?;
                let (fen, hash) = (position.fen(), position.hash());
                self.output.line(format_args!("{position}\nFEN  {fen}\nhash {hash:016x}"));
            }
            Command::Eval => {
                let position = self.position()?;
                self.output.send(|out| eval::write(&position, &self.player.network, out));
            }
            Command::Book => self.list_book_moves()?,
            Command::Bench => {
                let mut engine = Engine::new(bench::HASH_MEGABYTES)?;
                engine.set_evaluation(self.player.engine.evaluation().clone());
                bench::run(&mut engine, bench::DEPTH, &mut self.output.by_lines())?;
            }
            Command::GenFens => {
                // Hosts send `quit` straight after it, and want the openings all the same.
                let is_stopped = || self.inbox.has_had_stop(letter.ticket);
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

    fn refuse_long_line(&mut self, letter: Letter) -> Result<()> {
        match letter.command {
            Command::Position => self.game = None,
            Command::Go => self.go("depth 1", letter.ticket),
            _ => {}
        }
        bail!("a line is longer than the limit of {LONGEST_LINE} bytes")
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
        let (position, style) = (self.position()?, self.player.castling);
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
