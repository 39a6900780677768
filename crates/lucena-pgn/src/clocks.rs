//! The time that the players had left, from the times in a game's comments.

use std::time::Duration;

use crate::{Ply, Record, Speed, TimeControl, time_control::DAY};

/// In a game with this much time or more, `1:30` may be hours and minutes.
const LONG_GAME: Duration = Duration::from_mins(15);
/// The most that a clock is expected to show in a game whose time control is unknown.
const LONGEST_USUAL_CLOCK: Duration = Duration::from_mins(150);

/// A time as it is written: `1:29:58`, `0:02:58.1`, `2:58` or `178`.
#[derive(Clone, Copy)]
pub struct WrittenTime {
    /// With `1:30` taken as minutes and seconds.
    as_minutes: Duration,
    /// Whether it has two whole numbers, which could also be hours and minutes.
    pub is_ambiguous: bool,
}

impl WrittenTime {
    pub fn read(text: &str) -> Option<Self> {
        let mut seconds = 0.0;
        for part in text.split(':').map(str::trim) {
            if !part.starts_with(|letter: char| letter.is_ascii_digit()) {
                return None;
            }
            seconds = 60.0 * seconds + part.parse::<f64>().ok()?;
        }
        let is_ambiguous = text.matches(':').count() == 1 && !text.contains('.');
        Some(Self { as_minutes: duration(seconds)?, is_ambiguous })
    }

    /// With `prefers_hours`, `1:30` is 90 minutes. Otherwise it is 90 seconds.
    pub fn duration(self, prefers_hours: bool) -> Duration {
        if prefers_hours && self.is_ambiguous { 60 * self.as_minutes } else { self.as_minutes }
    }
}

/// `None` for more than any game has, so that sums of times cannot overflow.
pub fn duration(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok().filter(|&time| time <= 1000 * DAY)
}

/// Whether a comment is only a time, such as `1:29:58` or `(0:05)`.
pub fn is_bare_time(comment: &str) -> bool {
    read_bare_time(comment).is_some()
}

fn read_bare_time(comment: &str) -> Option<WrittenTime> {
    let time = comment.trim_matches(['(', ')', '[', ']', ' ']);
    WrittenTime::read(time).filter(|_| time.contains(':'))
}

/// The first time that a `[%clk]` command gives.
pub fn first_time_left(record: &Record) -> Option<WrittenTime> {
    record.main_line.plies.iter().find_map(|ply| ply.command_time("[%clk"))
}

impl Ply {
    /// The move's comments, including those that stand after its variations.
    fn all_comments(&self) -> impl Iterator<Item = &String> {
        let after_variations = self.variations.iter().flat_map(|variation| &variation.afterword);
        self.comments.iter().chain(after_variations)
    }

    fn command_time(&self, command: &str) -> Option<WrittenTime> {
        self.all_comments().find_map(|comment| {
            let (time, _) = comment.split_once(command)?.1.split_once(']')?;
            WrittenTime::read(time)
        })
    }

    fn bare_time(&self) -> Option<WrittenTime> {
        self.all_comments().find_map(|comment| read_bare_time(comment))
    }
}

/// One entry for each ply of the main line.
type Times = Vec<Option<WrittenTime>>;

impl Record {
    /// The time that the mover had left after each ply of the main line.
    ///
    /// It comes from `[%clk]` commands, or from the time control and the `[%emt]` commands that give
    /// each move's time. If there are neither, comments that hold only a time are used. A game of
    /// days a move has no clocks, since nobody in it is short of time.
    pub fn clocks(&self) -> Vec<Option<Duration>> {
        let control = self.time_control();
        let (left, spent) = self.written_times(control.as_ref());
        let prefers_hours = is_in_hours(&left, control.as_ref());
        let mut clocks = vec![None; left.len()];
        // The first is for the side that moves first.
        let mut running = [control.as_ref().map(TimeControl::base); 2];
        for (ply, clock) in clocks.iter_mut().enumerate() {
            let added =
                control.as_ref().map_or(Duration::ZERO, |control| control.time_added(ply / 2 + 1));
            let time_spent = spent[ply].map(|time| time.duration(false));
            // Some programs leave out the time of a move that took none.
            let counted = running[ply % 2]
                .map(|before| before.saturating_sub(time_spent.unwrap_or_default()) + added);
            let written = left[ply].map(|time| time.duration(prefers_hours));
            running[ply % 2] = written.or(counted);
            *clock = written.or(time_spent.and(counted));
        }
        let has_days = clocks.iter().flatten().any(|&clock| clock >= DAY);
        if has_days || self.speed() == Some(Speed::Correspondence) {
            clocks.fill(None);
        }
        clocks
    }

    /// The times left and the times spent.
    fn written_times(&self, control: Option<&TimeControl>) -> (Times, Times) {
        let plies = &self.main_line.plies;
        let left: Times = plies.iter().map(|ply| ply.command_time("[%clk")).collect();
        let spent: Times = plies.iter().map(|ply| ply.command_time("[%emt")).collect();
        if left.iter().chain(&spent).any(Option::is_some) {
            return (left, spent);
        }
        let bare: Times = plies.iter().map(Ply::bare_time).collect();
        let count = bare.iter().flatten().count();
        if count >= 2 && starts_like_a_clock(&bare, control) {
            (bare, spent)
        } else if count >= 2 && 4 * count >= 3 * plies.len() {
            (left, bare)
        } else {
            (left, spent)
        }
    }
}

/// Whether times such as `1:30` are hours and minutes: all are written so, and fit a long game.
fn is_in_hours(times: &Times, control: Option<&TimeControl>) -> bool {
    let most = match control.map(TimeControl::base) {
        Some(base) if base < LONG_GAME => return false,
        // Increments and later periods may take a clock above where it started.
        Some(base) => 2 * base,
        None => LONGEST_USUAL_CLOCK,
    };
    times.iter().flatten().all(|time| time.is_ambiguous && time.duration(true) <= most)
}

/// A clock starts nearly full, while the first move takes only a moment.
fn starts_like_a_clock(times: &Times, control: Option<&TimeControl>) -> bool {
    let prefers_hours = is_in_hours(times, control);
    let durations = || times.iter().flatten().map(|time| time.duration(prefers_hours));
    let full = control.map(TimeControl::base).or(durations().max()).unwrap_or_default();
    let is_possible = |first| first >= full / 2 && first <= 2 * full + LONG_GAME;
    durations().next().is_some_and(is_possible)
}
