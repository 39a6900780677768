//! When a game was played.

use std::{fmt, time::Duration};

use crate::{Record, clocks::WrittenTime};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A day, of which only the year or the month may be known. Dates compare in the order of time, and
/// an unknown month or day comes before the known ones.
///
/// It displays as PGN has it: `2024.09.05`, or `2024.??.??`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

impl Date {
    /// The date in UTC, at a number of seconds after the start of 1970.
    pub fn from_unix_seconds(seconds: i64) -> Option<Self> {
        let moment = time::OffsetDateTime::from_unix_timestamp(seconds).ok()?;
        let year = moment.year().try_into().ok()?;
        Some(Self { year, month: Some(moment.month().into()), day: Some(moment.day()) })
    }

    /// Reads `2024.09.05`, `2024-9-5`, `20240905`, `5.9.2024`, `5 Sep 2024` and the like.
    ///
    /// Of `05/09/2024` only the year is known, because countries disagree on which is the month.
    pub fn read(text: &str) -> Option<Self> {
        let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '?';
        let fields: Vec<_> = text.split(is_separator).filter(|field| !field.is_empty()).collect();
        let (year, month, day) = match fields[..] {
            [all] if all.len() == 8 && all.is_ascii() => (&all[..4], &all[4..6], &all[6..]),
            [year] => (year, "", ""),
            [year, month] if is_year(year) => (year, month, ""),
            [month, year] => (year, month, ""),
            [year, month, day, ..] if is_year(year) => (year, month, day),
            [first, second, year, ..] => match is_day_first(first, second, text.contains('.')) {
                Some(true) => (year, second, first),
                Some(false) => (year, first, second),
                None => (year, "", ""),
            },
            [] => return None,
        };
        let year = year.parse().ok().filter(|&number| is_year(year) && number > 0)?;
        let month = month_by_name(month).or(number(month)).filter(|month| (1..=12).contains(month));
        let day = month.and(number(day)).filter(|day| (1..=31).contains(day));
        Some(Self { year, month, day })
    }

    /// `2024-09-05`, or `2024-09` or `2024` if no more is known.
    pub fn iso_8601(self) -> String {
        self.to_string().trim_end_matches(".??").replace('.', "-")
    }

    /// The year, with all four digits.
    pub fn year(self) -> u16 {
        self.year
    }

    /// From 1 for January.
    pub fn month(self) -> Option<u8> {
        self.month
    }

    /// The day of the month, from 1.
    pub fn day(self) -> Option<u8> {
        self.day
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let two_digits = |part: Option<u8>| part.map_or("??".into(), |part| format!("{part:02}"));
        write!(f, "{:04}.{}.{}", self.year, two_digits(self.month), two_digits(self.day))
    }
}

impl Record {
    /// The day of the game: from `UTCDate`, or else `Date`, `EndDate` or `EventDate`.
    pub fn date(&self) -> Option<Date> {
        let tags = ["UTCDate", "Date", "EndDate", "EventDate"];
        tags.into_iter().find_map(|name| Date::read(self.tag(name)?))
    }

    /// The time since midnight at which the game began: from `UTCTime`, or else `StartTime` or `Time`.
    pub fn start_time(&self) -> Option<Duration> {
        ["UTCTime", "StartTime", "Time"].into_iter().find_map(|name| {
            // A time zone may follow.
            let time = WrittenTime::read(self.tag(name)?.split_whitespace().next()?)?;
            Some(time.duration(true))
        })
    }
}

fn is_year(field: &str) -> bool {
    field.len() == 4 && field.bytes().all(|byte| byte.is_ascii_digit())
}

/// For a date that ends in its year. Every country that writes dots puts the day first.
fn is_day_first(first: &str, second: &str, has_dots: bool) -> Option<bool> {
    let cannot_be_month = |field| number(field).is_some_and(|number| number > 12);
    if month_by_name(first).is_some() || cannot_be_month(second) {
        Some(false)
    } else {
        let is_clear = month_by_name(second).is_some() || cannot_be_month(first);
        (is_clear || has_dots || number(first) == number(second)).then_some(true)
    }
}

fn month_by_name(field: &str) -> Option<u8> {
    let start = field.get(..3)?;
    (1..).zip(MONTHS).find(|(_, name)| name.eq_ignore_ascii_case(start)).map(|(month, _)| month)
}

/// The number that a field starts with, as in `5th` or `05T18`.
fn number(field: &str) -> Option<u8> {
    field.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
