//! Whether a habit has changed, and when: a permutation test for a change point.
//!
//! The games are split where the rates of failure before and after differ most surely. Any series
//! has such a place, so the games are then shuffled many times. The change counts only if hardly any
//! shuffle shows as large a one.

use std::ops::Range;

use chrono::Month;
use lucena_pgn::Date;

use super::FEW;
use crate::model::{Direction, Period, Trend};

/// The chance that a report claims any change, over all its habits, when nothing has changed.
const FALSE_ALARMS: f64 = 0.05;
const SHUFFLES: usize = 2000;
/// Longer histories are shuffled in this many blocks of games.
const MOST_BLOCKS: usize = 200;
/// With fewer failures no change could be told from luck, so the habit takes no share of the risk.
const LEAST_FAILURES: usize = 8;
const MOST_MONTHS: usize = 24;
const MOST_GROUPS: usize = 8;

/// One game, or a block of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub date: Option<Date>,
    pub chances: usize,
    pub failures: usize,
}

/// What counts as a chance to show a habit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Unit {
    Threats,
    Chances,
    Moves,
}

pub fn is_testable(games: &[Sample]) -> bool {
    games.len() >= 2 * FEW && total(games).failures >= LEAST_FAILURES
}

/// `tested` is the number of habits that share the risk of a false alarm.
pub fn of(games: &[Sample], unit: Unit, tested: usize) -> Trend {
    let groups = groups(games);
    let change = latest_change(games, FALSE_ALARMS / tested.max(1) as f64);
    let compared = change.clone().or_else(|| match &groups[..] {
        [.., before, after] if month_of(games, before).is_some() => {
            Some([before.clone(), after.clone()])
        }
        [_, _, ..] => Some([0..games.len() / 2, games.len() / 2..games.len()]),
        _ => None,
    });
    let (before, after) = match compared {
        Some([before, after]) => (Some(period(games, before)), period(games, after)),
        None => (None, period(games, 0..games.len())),
    };
    let direction = match before.as_ref().filter(|_| change.is_some()) {
        Some(before) if after.failures * before.chances < before.failures * after.chances => {
            Direction::Better
        }
        Some(_) => Direction::Worse,
        None => Direction::Unclear,
    };
    Trend {
        text: words(unit, before.as_ref(), &after, direction),
        direction,
        unit: unit.to_string(),
        before,
        after,
        periods: groups.into_iter().map(|group| period(games, group)).collect(),
    }
}

/// The games on each side of it. A habit may come and then go, so the search goes on after each.
fn latest_change(games: &[Sample], risk: f64) -> Option<[Range<usize>; 2]> {
    let mut latest = None;
    let mut start = 0;
    while let Some(split) = change_point(&games[start..], risk) {
        latest = Some([start..start + split, start + split..games.len()]);
        start += split;
    }
    latest
}

/// How many games come before the change, if luck would show as large a one less often than `risk`.
fn change_point(games: &[Sample], risk: f64) -> Option<usize> {
    is_testable(games).then_some(())?;
    let size = games.len().div_ceil(MOST_BLOCKS);
    let mut blocks: Vec<_> = games.chunks(size).map(total).collect();
    let margin = FEW.div_ceil(size);
    let (split, contrast) = sharpest_split(&blocks, margin)?;

    // The order as played counts as one of the shuffles.
    let allowed = (risk * (SHUFFLES + 1) as f64) as usize;
    let mut as_large = 1;
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..SHUFFLES {
        random.shuffle(&mut blocks);
        let by_luck = sharpest_split(&blocks, margin).map_or(0.0, |(_, contrast)| contrast);
        as_large += usize::from(by_luck >= contrast);
        (as_large <= allowed).then_some(())?;
    }
    Some(split * size)
}

/// The split with the largest log-likelihood ratio, for failures as Poisson counts. Unlike
/// chi-squared, that is not swayed by a few bad games at one end. Each side has at least `margin` blocks.
fn sharpest_split(blocks: &[Sample], margin: usize) -> Option<(usize, f64)> {
    let all = total(blocks);
    let rate = all.failures as f64 / all.chances as f64;
    let evidence = |side: Sample| match side.failures as f64 {
        0.0 => 0.0,
        failures => failures * (failures / (rate * side.chances as f64)).ln(),
    };
    let mut before = Sample::default();
    let mut sharpest = None;
    for (split, block) in (1..=blocks.len().saturating_sub(margin)).zip(blocks) {
        before.chances += block.chances;
        before.failures += block.failures;
        let after = Sample {
            date: None,
            chances: all.chances - before.chances,
            failures: all.failures - before.failures,
        };
        let contrast = evidence(before) + evidence(after);
        let has_both_sides = split >= margin && before.chances > 0 && after.chances > 0;
        if has_both_sides && sharpest.is_none_or(|(_, most)| contrast > most) {
            sharpest = Some((split, contrast));
        }
    }
    sharpest
}

fn total(games: &[Sample]) -> Sample {
    let add = |sum: Sample, game: &Sample| Sample {
        date: None,
        chances: sum.chances + game.chances,
        failures: sum.failures + game.failures,
    };
    games.iter().fold(Sample::default(), add)
}

fn month(game: &Sample) -> Option<(u16, u8)> {
    game.date.and_then(|date| Some((date.year(), date.month()?)))
}

/// The month, if `range` is all the games of one.
fn month_of(games: &[Sample], range: &Range<usize>) -> Option<(u16, u8)> {
    let first = month(games.get(range.start)?)?;
    let is_whole = games
        .iter()
        .enumerate()
        .all(|(place, game)| (month(game) == Some(first)) == range.contains(&place));
    is_whole.then_some(first)
}

/// By month if there are a few, and otherwise in equal groups.
fn groups(games: &[Sample]) -> Vec<Range<usize>> {
    let months: Vec<_> = games.chunk_by(|a, b| month(a) == month(b)).map(<[_]>::len).collect();
    let is_by_month = (2..=MOST_MONTHS).contains(&months.len())
        && games.len() >= 2 * FEW
        && games.iter().all(|game| month(game).is_some());
    if is_by_month {
        let next = |start: &mut usize, size: usize| {
            *start += size;
            Some(*start - size..*start)
        };
        return months.into_iter().scan(0, next).collect();
    }
    let count = (games.len() / FEW).clamp(1, MOST_GROUPS);
    let edge = |group: usize| group * games.len() / count;
    (0..count).map(|group| edge(group)..edge(group + 1)).collect()
}

fn period(games: &[Sample], range: Range<usize>) -> Period {
    let name =
        |(year, month): (u16, u8)| Some(format!("{} {year}", Month::try_from(month).ok()?.name()));
    let by_number = || format!("games {} to {}", range.start + 1, range.end);
    let label = month_of(games, &range).and_then(name).unwrap_or_else(by_number);
    let games = &games[range];
    let Sample { chances, failures, .. } = total(games);
    let first_date = games.first().and_then(|game| game.date).map(|date| date.to_string());
    Period { label, first_date, games: games.len(), chances, failures }
}

fn words(unit: Unit, before: Option<&Period>, after: &Period, direction: Direction) -> String {
    let share = |period: &Period| {
        let met = period.chances - period.failures;
        format!("{} of {}", if unit == Unit::Moves { period.failures } else { met }, period.chances)
    };
    let verb = match unit {
        Unit::Threats => "You met",
        Unit::Chances => "You took",
        Unit::Moves => "It happened on",
    };
    let Some(before) = before else {
        return format!("{verb} {} {unit}. It takes more games to show a change.", share(after));
    };
    let since = after.first_date.as_ref().map(|date| format!(" from {date}")).unwrap_or_default();
    let verdict = match direction {
        Direction::Better => format!("That is better{since}, and unlikely to be luck."),
        Direction::Worse => format!("That is worse{since}, and unlikely to be luck."),
        Direction::Unclear => "The difference could be luck.".into(),
    };
    format!(
        "{verb} {} {unit} in {}, and {} in {}. {verdict}",
        share(before),
        before.label,
        share(after),
        after.label
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Games with about eight chances each. On a bad day the rate is doubled, as real games vary.
    fn games(random: &mut fastrand::Rng, stretches: &[(usize, f64)]) -> Vec<Sample> {
        let rates = stretches.iter().flat_map(|&(games, rate)| std::iter::repeat_n(rate, games));
        let game = |rate: f64| {
            let rate = if random.u8(..4) == 0 { 2.0 * rate } else { rate };
            let chances = random.usize(2..15);
            let failures = (0..chances).filter(|_| random.f64() < rate).count();
            Sample { date: None, chances, failures }
        };
        rates.map(game).collect()
    }

    #[test]
    fn where_nothing_changes_few_reports_claim_a_change() {
        let random = &mut fastrand::Rng::with_seed(1);
        let claims_a_change = |_: &usize| {
            let rates = [0.02, 0.05, 0.1, 0.2, 0.3];
            let trend = |rate| of(&games(random, &[(60, rate)]), Unit::Threats, rates.len());
            rates.map(trend).iter().any(|trend| trend.direction != Direction::Unclear)
        };
        let false_alarms = (0..200).filter(claims_a_change).count();
        assert!(false_alarms <= 20, "{false_alarms} of 200");
    }

    #[test]
    fn a_habit_that_comes_and_goes_is_found_with_its_end() {
        for seed in 0..5 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let games = games(random, &[(20, 0.05), (50, 0.3), (50, 0.05)]);
            let trend = of(&games, Unit::Threats, 10);
            assert_eq!(trend.direction, Direction::Better, "{}", trend.text);
            assert!(trend.after.games.abs_diff(50) <= 5, "{}", trend.text);
        }
    }

    #[test]
    fn months_are_compared_and_a_small_change_could_be_luck() {
        let game = |number: usize| Sample {
            date: Date::read(if number < 10 { "2024.10.05" } else { "2024.11.05" }),
            chances: 1,
            failures: usize::from([0, 3, 6, 9, 15].contains(&number)),
        };
        assert_eq!(
            of(&(0..20).map(game).collect::<Vec<_>>(), Unit::Threats, 1).text,
            "You met 6 of 10 threats in October 2024, and 9 of 10 in November 2024. \
             The difference could be luck."
        );
    }
}
