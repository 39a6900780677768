//! What has been answered and when. `docs/formats.md` describes the file.
//!
//! Only the answers are kept, and FSRS works out the schedule from them. So two copies merge by
//! taking the answers of both, and a later release may schedule differently.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    str::FromStr,
};

use chrono::{DateTime, TimeDelta};
use rs_fsrs::{Card, FSRS, Parameters, Rating};
use serde::{Deserialize, Serialize};

use crate::Error;

const FORMAT: &str = "lucena-progress";
const VERSION: u32 = 1;
/// The chance of a right answer at which FSRS asks again.
const RETENTION: f64 = 0.85;
/// FSRS counts whole days. What is failed in the evening should be there the next morning.
const EARLY: TimeDelta = TimeDelta::hours(16);
/// The years 1970 to 9999.
const TIMES: std::ops::Range<i64> = 0..253_402_300_800_000;

/// How a drill went. It is read and displayed in lower case.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    /// There was a wrong try, or the solution was shown.
    Again,
    /// It was right after a hint.
    Hard,
    /// It was right at once.
    Good,
}

impl FromStr for Grade {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let grade = [Self::Again, Self::Hard, Self::Good]
            .into_iter()
            .find(|grade| grade.to_string() == text);
        grade.ok_or_else(|| {
            Error::Argument(format!("'{text}' is not a grade; use again, hard or good"))
        })
    }
}

/// Every answer to every drill. It is read from, and displays as, the text of its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DrillProgress {
    answers: Answers,
}

/// By the drill's id, each with its time in milliseconds since 1970.
type Answers = BTreeMap<String, BTreeSet<(i64, Grade)>>;

#[derive(Serialize, Deserialize)]
struct File<T> {
    format: String,
    version: u32,
    answers: T,
}

impl DrillProgress {
    /// Adds an answer that was given at `now`, in milliseconds since 1970.
    ///
    /// # Errors
    /// If that is no time.
    pub fn record(&mut self, drill: &str, grade: Grade, now: i64) -> Result<(), Error> {
        if !TIMES.contains(&now) {
            return Err(Error::Argument(format!("{now} is not a time in milliseconds since 1970")));
        }
        self.answers.entry(drill.into()).or_default().insert((now, grade));
        Ok(())
    }

    /// Adds the answers that only `other` has.
    pub fn merge(&mut self, other: Self) {
        for (drill, answers) in other.answers {
            self.answers.entry(drill).or_default().extend(answers);
        }
    }

    /// When each drill that has been answered is due again.
    pub(crate) fn schedule(&self) -> BTreeMap<&str, i64> {
        let scheduler = FSRS::new(Parameters {
            request_retention: RETENTION,
            enable_short_term: false,
            ..Parameters::default()
        });
        let review = |card: Card, &(time, grade): &(i64, Grade)| {
            let rating = match grade {
                Grade::Again => Rating::Again,
                Grade::Hard => Rating::Hard,
                Grade::Good => Rating::Good,
            };
            let time = DateTime::from_timestamp_millis(time).unwrap_or_default();
            scheduler.next(card, time, rating).card
        };
        let due = |answers: &BTreeSet<(i64, Grade)>| {
            (answers.iter().fold(Card::default(), review).due - EARLY).timestamp_millis()
        };
        self.answers.iter().map(|(drill, answers)| (drill.as_str(), due(answers))).collect()
    }
}

impl FromStr for DrillProgress {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let refusal = |cause: &str| Error::Argument(format!("it is {cause}"));
        let damaged =
            |error| refusal(&format!("not Lucena's progress in drills, or is damaged: {error}"));
        let header: File<serde::de::IgnoredAny> = serde_json::from_str(text).map_err(damaged)?;
        if header.format != FORMAT {
            return Err(refusal("not Lucena's progress in drills"));
        }
        if header.version != VERSION {
            return Err(refusal(&format!(
                "progress of version {}, which needs a newer Lucena",
                header.version
            )));
        }
        let File::<Answers> { answers, .. } = serde_json::from_str(text).map_err(damaged)?;
        if !answers.values().flatten().all(|(time, _)| TIMES.contains(time)) {
            return Err(refusal("damaged: a time in it is out of range"));
        }
        Ok(Self { answers })
    }
}

impl fmt::Display for DrillProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = File { format: FORMAT.into(), version: VERSION, answers: &self.answers };
        f.write_str(&crate::format::json_line(&file))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: i64 = 3_600_000;

    #[test]
    fn a_failure_is_back_the_next_morning_and_each_success_waits_longer() {
        let mut progress = DrillProgress::default();
        let mut now = 0;
        let mut hours_after = |grade| {
            progress.record("drill", grade, now).unwrap();
            let asked = std::mem::replace(&mut now, progress.schedule()["drill"]);
            (now - asked) / HOUR
        };
        let waits = [Grade::Again, Grade::Good, Grade::Good, Grade::Good].map(&mut hours_after);
        assert_eq!(waits[0], 8);
        assert!(waits[1] > 48 && waits.is_sorted_by(|a, b| a < b), "{waits:?}");
        assert!(hours_after(Grade::Again) < waits[3] / 2);
    }

    #[test]
    fn version_1_is_read_and_merging_loses_nothing() {
        const FILE: &str =
            r#"{"format":"lucena-progress","version":1,"answers":{"a":[[5,"again"],[9,"good"]]}}"#;
        let mut merged: DrillProgress = FILE.parse().unwrap();
        assert_eq!(merged.to_string().trim_end(), FILE);

        let mut other: DrillProgress = FILE.parse().unwrap();
        other.record("a", Grade::Hard, 7).unwrap();
        merged.record("b", Grade::Good, 8).unwrap();
        merged.merge(other);
        assert!(
            merged
                .to_string()
                .contains(r#"{"a":[[5,"again"],[7,"hard"],[9,"good"]],"b":[[8,"good"]]}"#)
        );

        let newer = FILE.replace(":1,", ":2,").parse::<DrillProgress>().unwrap_err();
        assert!(newer.to_string().contains("newer Lucena"));
        assert!(FILE[..FILE.len() - 1].parse::<DrillProgress>().is_err());
    }
}
