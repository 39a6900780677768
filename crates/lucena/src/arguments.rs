//! Reading what people type, for several subcommands.

use std::{num::NonZero, path::PathBuf, time::Duration};

use anyhow::ensure;
use lucena_engine::Tablebases;

#[derive(Clone, clap::Args)]
pub struct Notation {
    /// Type and print moves with a language's piece letters, such as german or fr, or as figurines
    #[arg(
        long = "notation",
        alias = "language",
        value_name = "NAME",
        default_value = "english",
        hide_default_value = true
    )]
    pub letters: lucena_pgn::PieceLetters,
}

#[derive(Clone, clap::Args)]
pub struct Syzygy {
    /// A folder of Syzygy tables, to judge the endings that they hold. It may be given again
    #[arg(long = "syzygy", value_name = "FOLDER")]
    folders: Vec<PathBuf>,
}

impl Syzygy {
    pub fn open(&self) -> anyhow::Result<Option<Tablebases>> {
        let Some(first) = self.folders.first() else { return Ok(None) };
        let (tablebases, errors) = Tablebases::open(&self.folders);
        errors.into_iter().next().map_or(Ok(()), Err)?;
        ensure!(tablebases.files() > 0, "{} has no Syzygy table", first.display());
        Ok(Some(tablebases))
    }
}

/// Seconds, unless `ms` follows.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let (number, unit) =
        text.strip_suffix("ms").map_or((text.trim_end_matches('s'), 1.0), |number| (number, 0.001));
    match number.trim().parse::<f64>().map(|number| number * unit) {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a time from 1ms to a day, such as 2, 0.5s or 200ms"),
    }
}

pub fn depth() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=200)
}

pub fn thread_count() -> impl clap::builder::TypedValueParser<Value = u16> {
    clap::value_parser!(u16).range(1..=1024)
}

/// The threads asked for, or else one for each core.
pub fn threads(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_seconds_unless_they_say_otherwise() {
        assert_eq!(
            ["2", "0.5s", "20ms"].map(|text| duration(text).unwrap().as_millis()),
            [2000, 500, 20]
        );
        assert!(["0", "-1", "soon", "nan", "1e9"].iter().all(|text| duration(text).is_err()));
    }
}
