//! `analyse`: one position in depth, or a file of them.

mod position;
mod suite;

use std::{path::Path, process, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use lucena_chess::{CastlingStyle, Color, Game, Position};
use lucena_engine::{Canceller, Engine, Limits, Line};
use lucena_review::{Assessment, json};
use serde_json::{Value, json};

pub use self::position::verdict;
use crate::{arguments, terminal};

const HASH_MEGABYTES: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// A FEN, or an EPD file (- for standard input) [default: the start of a game]
    #[arg(value_name = "FEN|FILE")]
    subject: Vec<String>,
    /// Moves to play first, such as: e4 e5 Nf3
    #[arg(long, num_args = 1..)]
    moves: Vec<String>,
    /// Explain this move against the best one
    #[arg(long, value_name = "MOVE")]
    why: Option<String>,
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
    analyse(arguments, &interruption)?;
    if interruption.is_cancelled() {
        process::exit(terminal::INTERRUPTED);
    }
    Ok(())
}

fn analyse(arguments: &Arguments, interruption: &Canceller) -> Result<()> {
    let subject = arguments.subject.join(" ");
    if subject == "-" || Path::new(&subject).exists() {
        let is_plain = arguments.moves.is_empty() && arguments.why.is_none();
        ensure!(is_plain, "--moves and --why need one position, not a file");
        return suite::run(&subject, arguments, interruption);
    }
    if !matches!(subject.as_str(), "" | "startpos") && subject.matches('/').count() < 5 {
        bail!("'{subject}' is neither a file nor a FEN");
    }
    let mut game = Game::new(arguments::position(&subject)?);
    // Moves may be pasted with their numbers.
    let words = arguments.moves.iter().flat_map(|it| it.split_whitespace());
    let moves = words.map(without_number).filter(|it| !it.is_empty());
    for (number, text) in (1..).zip(moves) {
        let mv = arguments::typed_move(game.position(), text);
        game.play(mv.with_context(|| format!("move {number} of --moves"))?);
    }
    position::run(&game, arguments, interruption)
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|it: char| it.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

impl Arguments {
    fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new(HASH_MEGABYTES)?;
        engine.set_threads(arguments::threads(self.threads.or(self.depth.map(|_| 1))))?;
        engine.settings.move_overhead = Duration::ZERO;
        Ok(engine)
    }

    fn limits(&self, usual_seconds: u64) -> Limits {
        let mut limits = Limits::default();
        limits.depth = self.depth;
        limits.move_time =
            self.time.or(self.depth.is_none().then_some(Duration::from_secs(usual_seconds)));
        limits
    }
}

fn assess(position: &Position, line: &Line) -> Assessment {
    Assessment::new(line.value(), position.turn())
}

fn line_as_json(position: &Position, line: &Line) -> Value {
    let moves = json::line(position, line.moves(), CastlingStyle::Standard);
    json!({ "depth": line.depth(), "eval": json::assessment(assess(position, line)), "moves": moves })
}

fn percent(assessment: Assessment, side: Color) -> String {
    format!("{:.0}%", assessment.chances(side))
}
