//! An EPD file: each position searched, and judged by its `bm` and `am`.

use std::{
    fs::File,
    io::{self, Write},
};

use anyhow::{Context, Result, bail, ensure};
use lucena_chess::{Epd, Game, Move};
use lucena_coach::{
    Analyst,
    format::json_line,
    model::{BadPosition, SuitePosition},
};
use lucena_engine::{Canceller, Limits, Value};
use lucena_pgn::TextLines;

use super::{Arguments, Format};
use crate::terminal;

pub fn run(file: &str, arguments: &Arguments, interruption: &Canceller) -> Result<()> {
    let lines = if file == "-" {
        TextLines::with_encoding(io::stdin(), arguments.encoding)
    } else {
        File::open(file).and_then(|file| TextLines::with_encoding(file, arguments.encoding))
    };
    let mut lines = lines.with_context(|| format!("cannot read {file}"))?;
    let mut solver = Solver {
        analyst: arguments.analyst()?,
        limits: arguments.limits(1),
        format: arguments.format,
        interruption: interruption.clone(),
    };
    let mut results = [0_u64; 3];
    let mut faults = 0;
    let out = &mut io::stdout();
    for (number, line) in (1..).zip(&mut lines) {
        let line = line.with_context(|| format!("cannot read {file}, line {number}"))?;
        // Word processors change dashes and quotes.
        let line = line.replace(['–', '—', '−'], "-").replace(['“', '”'], "\"");
        // Titles and remarks have no board in them.
        let is_board = |word: &str| word.matches('/').count() >= 5 && !word.contains(['.', ':']);
        let is_remark = line.trim_start().starts_with(['#', ';', '%'])
            || !line.split_whitespace().any(is_board);
        if is_remark {
            continue;
        }
        let outcome = solver.solve(number, &line);
        solver.analyst.check_tablebases()?;
        match outcome {
            // A position that had less than its time is not judged.
            _ if interruption.is_cancelled() => break,
            Ok((text, solved)) => {
                writeln!(out, "{text}")?;
                results[solved.map_or(2, usize::from)] += 1;
            }
            Err(error) => {
                faults += 1;
                terminal::complain(format_args!("{file}, line {number}: {error:#}"));
                if arguments.format == Format::Json {
                    write!(out, "{}", json_line(&BadPosition::new(number, format!("{error:#}"))))?;
                }
            }
        }
    }
    if let Some(encoding) = lines.guessed_encoding() {
        terminal::warn(format_args!(
            "{file} was read as {encoding}, which is a guess; --encoding names another"
        ));
    }
    let [failed, solved, unjudged] = results;
    if arguments.format == Format::Text && solved + failed > 0 {
        writeln!(out, "Solved {solved} of {}", solved + failed)?;
    }
    ensure!(faults == 0, "lines of {file} that could not be read: {faults}");
    ensure!(
        failed + solved + unjudged > 0 || interruption.is_cancelled(),
        "{file} has no positions. For games, use: lucena review"
    );
    Ok(())
}

struct Solver {
    analyst: Analyst,
    limits: Limits,
    format: Format,
    interruption: Canceller,
}

impl Solver {
    /// The output for a line, and whether it was solved if it says what the solution is.
    fn solve(&mut self, number: u64, text: &str) -> Result<(String, Option<bool>)> {
        if text.trim_start().starts_with('[') {
            bail!("this is a PGN tag. For games, use: lucena review");
        }
        let epd = Epd::parse(text)?;
        let position = epd.position();
        let id = epd.operand("id");
        let best = moves(&epd, "bm")?;
        let avoid = moves(&epd, "am")?;
        self.analyst.engine.new_game();
        let report = self.analyst.engine.search(
            &Game::new(*position),
            &self.limits,
            &mut self.interruption.watching(|_| ()),
        );
        let line = report.lines.first().context("there is no legal move")?;
        let found = line.moves()[0];

        // Collections of mates write the length in place of the move.
        let mate =
            epd.operand("dm").or(epd.operand("bm").and_then(|operand| operand.strip_prefix('#')));
        let mate =
            mate.map(str::parse::<i32>).transpose().context("a mate's length must be a number")?;
        let is_mate_found = |wanted: i32| matches!(line.value(), Value::Mate(moves) if moves.signum() == wanted.signum() && moves.unsigned_abs() <= wanted.unsigned_abs());
        let tests = [
            best.map(|moves| moves.contains(&found)),
            avoid.map(|moves| !moves.contains(&found)),
            mate.map(is_mate_found),
        ];
        let solved = tests.into_iter().flatten().reduce(|a, b| a && b);

        let result = SuitePosition::new(number, id, position, line, solved);
        let text = if self.format == Format::Json {
            json_line(&result).trim_end().into()
        } else {
            let wanted = ["bm", "am", "dm"]
                .iter()
                .filter_map(|name| Some(format!(" {name} {}", epd.operand(name)?)));
            let verdict = match solved {
                Some(false) => format!("failed:{}", wanted.collect::<String>()),
                other => other.map_or("", |_| "solved").into(),
            };
            let name = id.map_or(format!("line {number}"), str::to_owned);
            terminal::harmless(
                format!(
                    "{name:16} {:7} {:>7}  {verdict}",
                    position.san(found),
                    result.lines[0].eval
                )
                .trim_end(),
            )
        };
        Ok((text, solved))
    }
}

fn moves(epd: &Epd<'_>, operation: &str) -> Result<Option<Vec<Move>>> {
    let read = |text| epd.position().parse_san(text).with_context(|| format!("{operation} {text}"));
    let list = epd.operand(operation).filter(|list| !list.is_empty() && !list.starts_with('#'));
    // Signs for check or for a bad move may stand apart.
    let is_move =
        |word: &&str| !word.trim_matches(['+', '#', '!', '?']).is_empty() && *word != "e.p.";
    list.map(|list| list.split([' ', '\t', ',']).filter(is_move).map(read).collect()).transpose()
}
