//! What a player wants to know about one position.

use std::io::Write;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use lucena_chess::Game;
use lucena_coach::{Questions, format, model::AnalysedLine};
use lucena_engine::Canceller;
use lucena_uci::hash_file;

use super::{Arguments, Format};
use crate::terminal;

const DEFAULT_SECONDS: u64 = 3;

pub fn run(game: &Game, arguments: &Arguments, interruption: &Canceller) -> Result<()> {
    let position = game.position();
    let turn = position.turn();
    let letters = arguments.notation.letters;
    let mut questions = Questions::new(position, &arguments.why, letters).context("--why")?;
    questions.plans = true;
    let mut analyst = arguments.analyst()?;
    analyst.engine.settings.lines = arguments.lines.into();

    let mut out = anstream::stdout();
    let live_lines = ProgressBar::hidden();
    if arguments.format == Format::Text {
        let state = game.ending().map_or(format!("{turn} to move"), |ending| ending.to_string());
        writeln!(
            out,
            "{}\n\n{}\n{state}\n",
            terminal::board(position, turn, None),
            position.fen()
        )?;
        live_lines.set_style(ProgressStyle::with_template("{msg}")?);
        live_lines.set_draw_target(ProgressDrawTarget::stdout());
    }
    // The lines are drawn again after each iteration, if the output is a terminal.
    let mut monitor = interruption.watching(|report| {
        if !live_lines.is_hidden() {
            let lines: Vec<_> =
                report.lines.iter().map(|line| AnalysedLine::new(position, line)).collect();
            live_lines.set_message(letters.rewrite(&format::position::lines(turn, &lines)));
        }
    });
    let limits = arguments.limits(DEFAULT_SECONDS);
    let analysis = analyst.analyse(game, &limits, &questions, &mut monitor, &Canceller::new());
    live_lines.finish_and_clear();
    let analysis = analysis?;

    let saved = arguments
        .save_hash
        .as_deref()
        .map_or(Ok(()), |file| hash_file::save(&analyst.engine, file));
    let text = match arguments.format {
        Format::Text => letters.rewrite(&format::position::analysis(turn, &analysis)),
        Format::Json => format::json_line(&analysis),
    };
    write!(out, "{text}")?;
    saved
}
