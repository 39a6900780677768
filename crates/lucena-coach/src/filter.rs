//! Choosing games by date, speed and colour.

use std::collections::HashSet;

use chrono::NaiveDate;
use lucena_chess::Color;
use lucena_pgn::{Date, Record, Speed};

use crate::{Error, whole_number};

const SPEEDS: [Speed; 5] =
    [Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical, Speed::Correspondence];

/// Which games to use. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The first day. A game with no date is then left out.
    pub since: Option<Date>,
    /// The last day, month or year. A game with no date is then left out.
    pub until: Option<Date>,
    /// If there are any, a game must have one of them.
    pub speeds: Vec<Speed>,
    /// The player's side.
    pub color: Option<Color>,
    /// Only this many of the latest games of those dates and speeds, with either side.
    pub last: Option<usize>,
}

impl Filter {
    /// Whether a game has a wanted date and speed.
    pub fn admits(&self, record: &Record) -> bool {
        let is_too_late = |date: Date, until: Date| {
            let end = (until.year(), until.month().or(Some(12)), until.day().or(Some(31)));
            (date.year(), date.month(), date.day()) > end
        };
        let has_speed = || record.speed().is_some_and(|speed| self.speeds.contains(&speed));
        self.since.is_none_or(|since| record.date() >= Some(since))
            && self
                .until
                .is_none_or(|until| record.date().is_some_and(|date| !is_too_late(date, until)))
            && (self.speeds.is_empty() || has_speed())
    }

    /// Leaves only the [`Self::last`] latest of some games, in the order that they have.
    pub fn keep_last<T>(&self, games: &mut Vec<T>, record: impl Fn(&T) -> &Record) {
        let Some(surplus) = self.last.and_then(|last| games.len().checked_sub(last)) else {
            return;
        };
        let mut places: Vec<_> = (0..games.len()).collect();
        places.sort_by_cached_key(|&place| {
            let record = record(&games[place]);
            (record.date(), record.start_time(), round(record))
        });
        let too_old: HashSet<_> = places[..surplus].iter().collect();
        let mut place = 0..;
        games.retain(|_| place.next().is_some_and(|place| !too_old.contains(&place)));
    }

    /// Reads `2024-10-05`, `2024-10` or `2024`, with hyphens or dots.
    ///
    /// # Errors
    /// If it is no such date.
    pub fn read_date(text: &str) -> Result<Date, Error> {
        let parts: Vec<_> = text.split(['-', '.']).collect();
        let is_whole = |date: &Date| {
            let known = 1 + usize::from(date.month().is_some()) + usize::from(date.day().is_some());
            parts[0].len() == 4 && known == parts.len() && first_day(*date).is_some()
        };
        Date::read(text).filter(is_whole).ok_or_else(|| {
            Error::Argument(format!("'{text}' is not a date such as 2024-10-05 or 2024-10"))
        })
    }

    /// Reads `blitz` and the like.
    ///
    /// # Errors
    /// If it is no speed.
    pub fn read_speed(text: &str) -> Result<Speed, Error> {
        let names = SPEEDS.map(|speed| speed.to_string());
        let place = names.iter().position(|name| name.eq_ignore_ascii_case(text));
        place.map(|place| SPEEDS[place]).ok_or_else(|| {
            Error::Argument(format!("'{text}' is not a speed; use {}", names.join(", ")))
        })
    }

    /// Reads `white` or `black`.
    ///
    /// # Errors
    /// If it is neither.
    pub fn read_color(text: &str) -> Result<Color, Error> {
        let color = Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(text));
        color
            .ok_or_else(|| Error::Argument(format!("'{text}' is not a colour; use white or black")))
    }
}

/// The numbers in a game's `Round` tag, such as 3 and 1 for `3.1`.
pub fn round(record: &Record) -> Vec<u32> {
    let parts = record.tag("Round").unwrap_or_default().split('.');
    parts.map_while(|part| part.trim().parse().ok()).collect()
}

/// The first day that a date may stand for.
pub fn first_day(date: Date) -> Option<NaiveDate> {
    let [month, day] = [date.month(), date.day()].map(|part| part.unwrap_or(1).into());
    NaiveDate::from_ymd_opt(date.year().into(), month, day)
}

/// A [`Filter`] as a caller in another language gives it.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default)]
#[allow(missing_docs, reason = "they are those of Filter")]
pub struct FilterArguments {
    pub since: Option<String>,
    pub until: Option<String>,
    pub speed: Vec<String>,
    pub color: Option<String>,
    pub last: Option<f64>,
}

impl FilterArguments {
    /// # Errors
    /// If one of them cannot be read.
    pub fn filter(&self) -> Result<Filter, Error> {
        let last = self.last.map(|last| whole_number("last", last, 1..=u32::MAX.into()));
        let speeds = self.speed.iter().map(|speed| Filter::read_speed(speed));
        Ok(Filter {
            since: self.since.as_deref().map(Filter::read_date).transpose()?,
            until: self.until.as_deref().map(Filter::read_date).transpose()?,
            speeds: speeds.collect::<Result<_, _>>()?,
            color: self.color.as_deref().map(Filter::read_color).transpose()?,
            last: last.transpose()?.map(|last| last as usize),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_month_includes_its_first_and_last_days_and_a_wrong_date_is_refused() {
        let month = Filter::read_date("2024-10").ok();
        let filter = Filter { since: month, until: month, ..Filter::default() };
        let admits = |date: &str| {
            let mut record = Record::new(lucena_chess::Position::start(), &[]);
            record.set_tag("Date", date);
            filter.admits(&record)
        };
        let dates = ["2024.09.30", "2024.10.01", "2024.10.31", "2024.11.01", "????.??.??"];
        assert_eq!(dates.map(admits), [false, true, true, false, false]);
        for text in ["2024-13", "2023-02-30", "05-10-2024", "yesterday", ""] {
            assert!(Filter::read_date(text).is_err(), "{text}");
        }
    }
}
