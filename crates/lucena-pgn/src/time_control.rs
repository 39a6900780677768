//! How much time the players had: the `TimeControl` tag.

use std::{fmt, time::Duration};

use crate::{Record, clocks};

pub(crate) const DAY: Duration = Duration::from_hours(24);
const MINUTE: Duration = Duration::from_mins(1);
const SECOND: Duration = Duration::from_secs(1);

/// A game's time control, which has one period or several: `180+2`, `40/5400+30:1800+30`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// Never empty. The last period repeats if it has a number of moves.
    periods: Vec<Period>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Period {
    /// `None` for the rest of the game.
    moves: Option<usize>,
    time: Duration,
    increment: Duration,
}

/// How fast a game is, by Lichess's limits on the time that a side has for 40 moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Speed {
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Anything longer that is played in one sitting.
    Classical,
    /// Days for a move.
    Correspondence,
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bullet => "bullet",
            Self::Blitz => "blitz",
            Self::Rapid => "rapid",
            Self::Classical => "classical",
            Self::Correspondence => "correspondence",
        })
    }
}

impl TimeControl {
    /// The time on each clock at the start.
    pub fn base(&self) -> Duration {
        self.periods[0].time
    }

    /// The time that each move adds, in the first period.
    pub fn increment(&self) -> Duration {
        self.periods[0].increment
    }

    /// Whether the players have days, and so are never in time trouble.
    pub fn is_correspondence(&self) -> bool {
        self.base() >= DAY
    }

    /// The time that a side gets for making its move number `number`, counted from 1: the
    /// increment, and the time of the next period if this move ends one.
    pub(crate) fn time_added(&self, number: usize) -> Duration {
        let mut number_in_period = number;
        for (index, period) in self.periods.iter().enumerate() {
            let Some(moves) = period.moves else { return period.increment };
            let next = self.periods.get(index + 1);
            if number_in_period <= moves || next.is_none() {
                let ends_period = number_in_period.is_multiple_of(moves);
                let bonus = if ends_period { next.unwrap_or(period).time } else { Duration::ZERO };
                return period.increment + bonus;
            }
            number_in_period -= moves;
        }
        Duration::ZERO
    }

    /// A period's time that has no unit is in `default_unit`.
    fn read(tag: &str, default_unit: Duration) -> Option<Self> {
        let text = tag.to_lowercase().replace(' ', "");
        // `G/90` in the USA and `5|3` on Chess.com are in minutes.
        let unit = if text.starts_with('g') || text.contains('|') { MINUTE } else { default_unit };
        let text = text.trim_start_matches(['g', '/', '*']);
        let periods: Vec<_> =
            text.split(':').map(|period| Period::read(period, unit)).collect::<Option<_>>()?;
        let (_, earlier) = periods.split_last()?;
        earlier.iter().all(|period| period.moves.is_some()).then_some(Self { periods })
    }
}

impl Period {
    fn read(text: &str, unit: Duration) -> Option<Self> {
        let (moves, text) = match text.split_once('/') {
            Some((moves, rest)) if let Ok(moves @ 1..) = moves.parse() => (Some(moves), rest),
            _ => (None, text),
        };
        let (time, increment) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        Some(Self { moves, time: amount(time, unit)?, increment: amount(increment, SECOND)? })
    }
}

/// A number, with its unit or in `default_unit`: `90`, `90min`, `3dayspermove`.
fn amount(text: &str, default_unit: Duration) -> Option<Duration> {
    let after_number =
        text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let number: f64 = text[..text.len() - after_number.len()].parse().ok()?;
    let unit = match after_number.chars().next() {
        _ if after_number.starts_with("day") => DAY,
        _ if after_number.starts_with("''") => SECOND,
        Some('h') => Duration::from_hours(1),
        Some('m' | '\'') => MINUTE,
        Some('s' | '"') => SECOND,
        _ => default_unit,
    };
    clocks::duration(number * unit.as_secs_f64())
}

impl Record {
    /// The time control, if the game had one that can be read.
    ///
    /// The standard counts in seconds, but people write `90+30` for 90 minutes. The first clock of
    /// the game shows which is meant. Without one, an increment of a quarter of the time or more
    /// shows that the time is in minutes.
    pub fn time_control(&self) -> Option<TimeControl> {
        let tag = self.tag("TimeControl")?;
        let standard = TimeControl::read(tag, SECOND)?;
        let base = standard.base();
        let is_in_minutes = match clocks::first_time_left(self) {
            _ if base.is_zero() || base > 180 * SECOND => false,
            Some(first) if first.duration(false) > 30 * base + standard.increment() => true,
            Some(first) if !first.is_ambiguous => false,
            _ => base <= 4 * standard.increment(),
        };
        if is_in_minutes { TimeControl::read(tag, MINUTE) } else { Some(standard) }
    }

    /// How fast the game was, if its tags tell.
    pub fn speed(&self) -> Option<Speed> {
        let Some(control) = self.time_control() else {
            let event = self.tag("Event")?.to_lowercase();
            return event.contains("correspondence").then_some(Speed::Correspondence);
        };
        Some(match (control.base() + 40 * control.increment()).as_secs() {
            _ if control.is_correspondence() => Speed::Correspondence,
            ..180 => Speed::Bullet,
            180..480 => Speed::Blitz,
            480..1500 => Speed::Rapid,
            _ => Speed::Classical,
        })
    }
}
