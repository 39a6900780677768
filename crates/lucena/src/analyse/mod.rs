//! `analyse`: one position in depth, or a file of them.

mod position;
mod suite;

use std::{
    path::{Path, PathBuf},
    process,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use lucena_chess::Game;
use lucena_coach::Analyst;
use lucena_engine::{Canceller, Limits};
use lucena_pgn::{Encoding, typed};
use lucena_uci::hash_file;

use crate::{arguments, terminal};

#[derive(Clone, clap::Args)]
pub struct Arguments {
    /// A FEN, or an EPD file (- for standard input) [default: the start of a game]
    #[arg(value_name = "FEN|FILE")]
    subject: Vec<String>,
    /// Moves to play first, such as: e4 e5 Nf3
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    /// Judge a move and say what it does, or say why one of two moves is better
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    why: Vec<String>,
    #[command(flatten)]
    notation: arguments::Notation,
    /// How many of the best moves to show for a position
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    lines: u8,
    /// Search to this depth
    #[arg(long, value_parser = arguments::depth())]
    depth: Option<u32>,
    /// Search for this long, such as 10 (seconds) or 200ms [default: 3, or 1 for each of a file]
    #[arg(long, value_parser = arguments::duration)]
    time: Option<Duration>,
    /// How many threads search [default: one for each core, but one with --depth, so that it repeats]
    #[arg(long, value_parser = arguments::thread_count())]
    threads: Option<u16>,
    /// The size of the hash table, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..))]
    hash: u32,
    /// Start from a saved hash table, of whatever size
    #[arg(long, value_name = "FILE", conflicts_with = "hash")]
    load_hash: Option<PathBuf>,
    /// Save the hash table at the end, or on Control-C
    #[arg(long, value_name = "FILE")]
    save_hash: Option<PathBuf>,
    #[command(flatten)]
    syzygy: arguments::Syzygy,
    /// The encoding of the file, such as windows-1250 [default: UTF-8, or else a guess]
    #[arg(long)]
    encoding: Option<Encoding>,
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // Control-C asks for the result so far, and a second one for nothing more.
    let interruption = Canceller::new();
    let handler = interruption.clone();
    ctrlc::set_handler(move || {
        if handler.is_cancelled() {
            process::exit(terminal::INTERRUPTED);
        }
        handler.cancel();
    })?;
    analyse(&arguments.with_subject_out_of_why(), &interruption)?;
    if interruption.is_cancelled() {
        process::exit(terminal::INTERRUPTED);
    }
    Ok(())
}

fn analyse(arguments: &Arguments, interruption: &Canceller) -> Result<()> {
    let subject = arguments.subject.join(" ");
    if subject == "-" || Path::new(&subject).exists() {
        let is_plain = arguments.moves.is_empty() && arguments.why.is_empty();
        ensure!(is_plain, "--moves and --why need one position, not a file");
        let keeps_hash = arguments.load_hash.is_some() || arguments.save_hash.is_some();
        ensure!(!keeps_hash, "--load-hash and --save-hash need one position, not a file");
        return suite::run(&subject, arguments, interruption);
    }
    if !matches!(subject.as_str(), "" | "startpos") && subject.matches('/').count() < 5 {
        bail!("'{subject}' is neither a file nor a FEN");
    }
    let mut game = Game::new(typed::position(&subject)?);
    // Moves may be pasted with their numbers.
    let words = arguments.moves.iter().flat_map(|text| text.split_whitespace());
    let moves = words.map(without_number).filter(|word| !word.is_empty());
    for (number, text) in (1..).zip(moves) {
        let mv = arguments.notation.letters.typed_move(game.position(), text);
        game.play(mv.with_context(|| format!("move {number} of --moves"))?);
    }
    position::run(&game, arguments, interruption)
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

impl Arguments {
    /// In `--why Nf3 FEN`, the FEN is no second move.
    fn with_subject_out_of_why(&self) -> Self {
        let mut arguments = self.clone();
        let is_the_subject = |word: &String| word.contains('/') || word == "startpos";
        if let Some(start) = self.why.iter().position(is_the_subject).filter(|&start| start > 0) {
            arguments.subject.extend(arguments.why.split_off(start));
        }
        arguments
    }

    fn analyst(&self) -> Result<Analyst> {
        let mut analyst = Analyst::new(self.hash as usize)?;
        let engine = &mut analyst.engine;
        // Hours of analysis must not end in finding that it cannot be saved.
        self.save_hash.as_deref().map(hash_file::draft_for).transpose()?;
        self.load_hash.as_deref().map(|file| hash_file::load(engine, file)).transpose()?;
        engine.set_threads(arguments::threads(self.threads.or(self.depth.map(|_| 1))))?;
        engine.settings.tablebases = self.syzygy.open()?;
        Ok(analyst)
    }

    fn limits(&self, default_seconds: u64) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.depth;
        limits.move_time =
            self.time.or(self.depth.is_none().then_some(Duration::from_secs(default_seconds)));
        limits
    }
}
