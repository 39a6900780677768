//! `drill`: practice on one player's own errors.

mod session;

use std::{
    env, fs,
    path::PathBuf,
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::{Context, Result, ensure};
use lucena_coach::{
    Canceller, DrillOptions, DrillProgress, Drills, ProgressFile, Topic,
    format::{drills, json_line},
};

use self::session::Session;
use crate::{
    games::{self, HistoryArguments, Layout, RepertoireArgument, Run},
    terminal,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    history: HistoryArguments,
    /// Practise only this habit, by the name that insights gives
    #[arg(long)]
    habit: Option<Topic>,
    #[command(flatten)]
    repertoire: RepertoireArgument,
    /// How many drills to ask [default: 20], or to list [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Type and print moves with a language's piece letters, such as german or fr, or as figurines
    #[arg(
        long,
        value_name = "NAME",
        default_value = "english",
        hide_default_value = true,
        conflicts_with = "list"
    )]
    notation: lucena_pgn::PieceLetters,
    /// Print the drills in the order in which they would be asked
    #[arg(long)]
    list: bool,
    /// [default: by the extension of --output, else text]
    #[arg(long, requires = "list")]
    format: Option<Format>,
    /// The file that keeps what has been answered [default: $LUCENA_PROGRESS, or else one in your data folder]
    #[arg(long, value_name = "FILE")]
    #[allow(clippy::doc_markdown)]
    progress: Option<PathBuf>,
    /// First add the answers in this file, such as one that the app has saved
    #[arg(long, value_name = "FILE")]
    merge: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "txt")]
    Text,
    #[value(alias = "jsonl", alias = "ndjson")]
    Json,
}

const USUAL_COUNT: u32 = 20;

pub fn run(arguments: &Arguments) -> Result<()> {
    let games = &arguments.history.games;
    ensure!(arguments.list || games.output.is_none(), "--output needs --list");
    ensure!(
        arguments.list || games.files.iter().all(|file| file.as_os_str() != "-"),
        "the answers come from standard input, so the games must be in a file"
    );
    let is_json = matches!(games.format(arguments.format)?, Some(Format::Json));
    let file = progress_file(arguments)?;
    let progress = read_progress(&file, arguments)?;
    let repertoire = arguments.repertoire.read(&arguments.history)?;
    let mut run = Run::open(games, Layout { is_text: !is_json, ..Layout::default() })?;
    let Some(history) = arguments.history.collect(&mut run)? else { return run.finish() };
    let games = games::games_of(&history)?;
    let options = DrillOptions {
        topic: arguments.habit,
        repertoire: repertoire.as_ref(),
        progress: &progress,
        now: now(),
    };
    let drills = games.drills(options);
    if arguments.list {
        let count = arguments.count.map_or(usize::MAX, |count| count as usize);
        if is_json {
            list_as_json(&run, &drills, count)?;
        } else {
            let heading = drills::heading(games.player(), &drills.counts());
            let rows = drills.all().take(count).map(|drill| drills::row(&drill));
            run.write_in_parts([heading].into_iter().chain(rows).map(|line| line + "\n"))?;
        }
        return run.finish();
    }

    let coach = run.new_coach()?;
    // The games that could be read are still worth practising.
    run.finish().unwrap_or_else(terminal::warn);
    let count = arguments.count.unwrap_or(USUAL_COUNT) as usize;
    Session::new(coach, file.clone(), arguments.notation)?.practise(
        games.player(),
        &drills,
        count,
    )?;
    let progress = file.read()?;
    session::say_farewell(
        &games.drills(DrillOptions { progress: &progress, now: now(), ..options }),
        now(),
    )
}

/// Each drill is searched for all its good moves, unless they are in the cache.
fn list_as_json(run: &Run<'_>, drills: &Drills<'_>, count: usize) -> Result<()> {
    let counts = drills.counts();
    let total = count.min(counts.due + counts.new + counts.later);
    run.write_each(drills.all().take(count), total, |coach, mut drill| {
        let is_real = coach.complete(&mut drill, &Canceller::new())?;
        Ok(if is_real { json_line(&drill) } else { String::new() })
    })
}

fn progress_file(arguments: &Arguments) -> Result<ProgressFile> {
    let named =
        || env::var_os("LUCENA_PROGRESS").filter(|path| !path.is_empty()).map(PathBuf::from);
    let usual = || Some(dirs::data_local_dir()?.join("lucena").join("progress.json"));
    let path = arguments.progress.clone().or_else(named).or_else(usual);
    path.map(ProgressFile).context("there is no home folder to keep progress in; use --progress")
}

fn read_progress(file: &ProgressFile, arguments: &Arguments) -> Result<DrillProgress> {
    let progress = match &arguments.merge {
        Some(path) => {
            let read = || anyhow::Ok(fs::read_to_string(path)?.parse()?);
            file.add(read().with_context(|| format!("cannot read {}", path.display()))?)
        }
        None => file.read(),
    };
    progress.with_context(|| format!("cannot use {}", file.0.display()))
}

/// In milliseconds since 1970.
fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as i64)
}
