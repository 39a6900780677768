//! Drills as a list for a terminal.

use chrono::DateTime;

use super::counted;
use crate::model::{Drill, DrillCounts, DrillState};

pub(super) const TITLE: &str = "Drills for ";

/// The first line of a list or a session.
pub fn heading(player: &str, counts: &DrillCounts) -> String {
    let DrillCounts { due, new, later, .. } = counts;
    format!("{TITLE}{player}: {due} due, {new} new, {later} for later")
        .replace(char::is_control, " ")
}

/// One line of a list.
pub fn row(drill: &Drill) -> String {
    let day = drill
        .due
        .filter(|_| drill.state == DrillState::Later)
        .and_then(DateTime::from_timestamp_millis);
    let when = day.map_or(drill.state.to_string(), |time| time.date_naive().to_string());
    let game = drill.game.as_ref().map(|game| format!(" ({game})")).unwrap_or_default();
    format!("{when:11}{:21}{}{game}", drill.habit, drill.prompt).replace(char::is_control, " ")
}

/// Such as `in 8 hours` or `in 5 days`, for two times in milliseconds.
pub fn wait(now: i64, due: i64) -> String {
    let hours = ((due - now).max(1) as usize).div_ceil(3_600_000);
    if hours <= 36 {
        format!("in {}", counted(hours, "hour"))
    } else {
        format!("in {}", counted((hours + 12) / 24, "day"))
    }
}
