//! `import`: games from Lichess and Chess.com, added to a file.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use lucena_coach::{Archive, Imported, Remote, SearchStore, format::counted};

use crate::{
    games::{self, Recent},
    terminal,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// lichess:NAME, chesscom:NAME, or a link to a Lichess game or study
    #[arg(required = true, value_name = "SOURCE")]
    remotes: Vec<Remote>,
    /// The PGN file to add the games to. Those that it has already are skipped
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    recent: Recent,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let name = arguments.output.display();
    ensure!(arguments.output.as_os_str() != "-", "games can be added only to a file");
    let mut archive =
        Archive::open(&arguments.output).with_context(|| format!("cannot add games to {name}"))?;
    let options = games::download_options(&arguments.recent.filter());
    let store = games::cache();
    let store = store.as_ref().map(|store| store as &dyn SearchStore);
    let mut failures = 0;
    for remote in &arguments.remotes {
        let spinner = ProgressBar::new_spinner();
        spinner.enable_steady_tick(Duration::from_millis(200));
        let mut so_far = Imported::default();
        let outcome = archive.add(remote, &options, store, |imported| {
            so_far = imported;
            spinner.set_message(format!("{remote}: {} new", imported.added));
        });
        spinner.finish_and_clear();
        if outcome.is_ok() || so_far.added > 0 {
            let added = counted(so_far.added, "new game");
            writeln!(io::stdout(), "{remote}: added {added} to {name}")?;
        }
        if let Err(error) = outcome {
            failures += 1;
            terminal::complain(format_args!("{remote}: {error}"));
        }
    }
    ensure!(
        failures == 0,
        "the import is not complete. No game in {name} was lost, so it is safe to run it again"
    );
    Ok(())
}
