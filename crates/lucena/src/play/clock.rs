//! Both players' clocks.

use std::time::Duration;

use lucena_chess::Color;
use lucena_engine::Clock;
use lucena_pgn::Record;

const LONGEST_SECONDS: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    base: Duration,
    increment: Duration,
    left: [Duration; 2],
}

impl Clocks {
    /// Minutes, and perhaps a plus and seconds.
    pub fn read(text: &str) -> Result<Self, &'static str> {
        Self::in_units(text, 60.0).ok_or("expected minutes, or minutes+seconds such as 5+3")
    }

    fn in_units(text: &str, seconds_per_unit: f64) -> Option<Self> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let base = seconds(base, seconds_per_unit)?;
        let increment = seconds(increment, 1.0)?;
        (!base.is_zero()).then_some(Self { base, increment, left: [base; 2] })
    }

    /// The clocks that [`Self::save`] wrote.
    pub fn load(record: &Record) -> Option<Self> {
        let [white, black] = Color::ALL.map(|side| {
            let mut parts =
                record.tag(&format!("{side}Clock"))?.rsplit(':').zip([1.0, 60.0, 3600.0]);
            parts.try_fold(Duration::ZERO, |sum, (part, unit)| Some(sum + seconds(part, unit)?))
        });
        Some(Self { left: [white?, black?], ..Self::in_units(record.tag("TimeControl")?, 1.0)? })
    }

    pub fn save(&self, record: &mut Record) {
        record.set_tag(
            "TimeControl",
            format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64()),
        );
        for side in Color::ALL {
            let left = self.left[side.index()].as_secs_f64().ceil() as u64;
            record.set_tag(
                &format!("{side}Clock"),
                format!("{}:{:02}:{:02}", left / 3600, left / 60 % 60, left % 60),
            );
        }
    }

    pub fn of(&self, side: Color) -> Clock {
        Clock::new(self.left[side.index()], self.increment)
    }

    /// Returns whether there is any time left.
    pub fn spend(&mut self, side: Color, time: Duration) -> bool {
        let left = &mut self.left[side.index()];
        *left = left.saturating_sub(time);
        !left.is_zero()
    }

    pub fn pay_increment(&mut self, side: Color) {
        self.left[side.index()] += self.increment;
    }

    pub fn show(&self, side: Color) -> String {
        let left = self.left[side.index()].as_secs();
        format!("{}:{:02}", left / 60, left % 60)
    }
}

fn seconds(number: &str, unit: f64) -> Option<Duration> {
    let seconds = number.trim().parse::<f64>().ok()? * unit;
    (0.0..=LONGEST_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_survive_being_saved() {
        let mut clocks = Clocks::read("90+30").unwrap();
        let mut record = Record::new(lucena_chess::Position::start(), &[]);
        assert!(clocks.spend(Color::Black, Duration::from_secs(75)));
        clocks.pay_increment(Color::Black);
        clocks.save(&mut record);
        assert_eq!(
            [record.tag("TimeControl"), record.tag("BlackClock")],
            [Some("5400+30"), Some("1:29:15")]
        );
        assert_eq!(Clocks::load(&record), Some(clocks));
        assert!(!clocks.spend(Color::White, Duration::from_hours(2)));
        assert!(["0", "5+", "-1", "1e99", "blitz"].iter().all(|text| Clocks::read(text).is_err()));
    }
}
