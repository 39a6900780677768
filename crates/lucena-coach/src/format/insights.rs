//! Insights for a terminal.

use super::{counted, text::wrap};
use crate::{
    insights::FEW,
    model::{Direction, Example, Habit, Insights, MotifCount, Period, Tally},
};

pub const TITLE: &str = "Insights for ";
/// Only the first few habits are shown with all their examples.
const HABITS_IN_FULL: usize = 3;
const PLOT_WIDTH: f64 = 24.0;
const MOTIFS_SHOWN: usize = 12;
/// The most groups of games that accuracy is shown for.
const PERIODS: usize = 6;

pub fn report(insights: &Insights) -> String {
    let Tally { moves, errors, blunders, .. } = insights.total;
    let games = counted(insights.games, "game");
    let mut lines = vec![format!(
        "{TITLE}{}: {games}, {moves} moves, {errors} errors, {blunders} blunders",
        insights.player
    )];
    let sections = [
        habits(insights),
        motifs(&insights.motifs),
        table("By phase", &insights.by_phase),
        table("By colour", &insights.by_color),
        table("By clock", &insights.by_clock),
        results(insights),
        openings(insights),
        history(insights),
    ];
    // A section with only its heading is left out.
    for section in sections.into_iter().filter(|section| section.len() > 1) {
        lines.push(String::new());
        lines.extend(section);
    }
    // A tag must not be able to send control codes to a terminal.
    lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect()
}

fn caveat(is_too_few: bool) -> &'static str {
    if is_too_few { " (too few to mean much)" } else { "" }
}

fn reason(example: &Example) -> &str {
    example.r#move.reason.as_ref().map_or("", |reason| &reason.text)
}

fn habits(insights: &Insights) -> Vec<String> {
    let mut lines = vec!["What costs the most, where a point is a whole game".to_owned()];
    for (number, habit) in (1..).zip(&insights.habits) {
        let times = counted(habit.errors, "time");
        lines.push(format!(
            "{number}. {}: {times}, {:.1} points{}",
            habit.title,
            habit.points,
            caveat(habit.too_few)
        ));
        lines.extend(wrap(&habit.advice));
        lines.extend(wrap(&habit.trend.text));
        let is_in_full = number <= HABITS_IN_FULL;
        if is_in_full || habit.trend.direction != Direction::Unclear {
            lines.extend(plot(habit));
        }
        lines.push(format!("    To practise: lucena drill FILES --habit {}", habit.id));
        for example in habit.examples.iter().filter(|_| is_in_full) {
            lines.push(format!("  {}, move {}", example.game, example.label));
            lines.extend(wrap(reason(example)));
            lines.push(format!("    {}", example.fen));
        }
    }
    let Tally { moves, errors, points, .. } = insights.time_trouble;
    if errors > 0 {
        lines.push(format!(
            "Time trouble, which counts towards no habit: {} in {} with seconds left, {points:.1} points",
            counted(errors, "error"),
            counted(moves, "move")
        ));
    }
    lines
}

/// A bar for each period, as long as the share of its chances that were failed.
fn plot(habit: &Habit) -> Vec<String> {
    let periods = &habit.trend.periods;
    let rate = |period: &Period| period.failures as f64 / period.chances.max(1) as f64;
    let highest = periods.iter().map(rate).fold(0.0, f64::max);
    let row = |period: &Period| {
        let bar = "#".repeat((PLOT_WIDTH * rate(period) / highest).round() as usize);
        let count = format!("failed {} of {}", period.failures, period.chances);
        format!("      {:20}{count:22}{bar}", period.label).trim_end().into()
    };
    periods.iter().filter(|_| periods.len() > 1 && highest > 0.0).map(row).collect()
}

fn motifs(motifs: &[MotifCount]) -> Vec<String> {
    let row = |motif: &MotifCount| {
        format!("  {:24}{:8}{:8}{}", motif.name, motif.made, motif.missed, caveat(motif.too_few))
    };
    let heading = format!("{:26}{:>8}{:>8}", "By motif", "allowed", "missed");
    [heading].into_iter().chain(motifs.iter().take(MOTIFS_SHOWN).map(row)).collect()
}

fn table(heading: &str, rows: &[Tally]) -> Vec<String> {
    let row = |Tally { name, moves, errors, points, too_few, .. }: &Tally| {
        let rate = 100.0 * *errors as f64 / *moves as f64;
        format!("  {name:24}{moves:8}{errors:8}{rate:7.0}%{points:8.1}{}", caveat(*too_few))
    };
    let heading = format!("{heading:26}{:>8}{:>8}{:>8}{:>8}", "moves", "errors", "rate", "points");
    [heading].into_iter().chain(rows.iter().map(row)).collect()
}

fn results(Insights { won_positions: won, lost_positions: lost, .. }: &Insights) -> Vec<String> {
    let mut lines = vec!["Chances taken".to_owned()];
    if won.games > 0 {
        let games = counted(won.games, "game");
        lines.push(format!(
            "  Won {} of {games} with a won position{}",
            won.won,
            caveat(won.too_few)
        ));
    }
    if lost.games > 0 {
        let games = counted(lost.games, "game");
        lines.push(format!(
            "  Saved {} of {games} with a lost position{}",
            lost.saved,
            caveat(lost.too_few)
        ));
    }
    lines
}

fn openings(insights: &Insights) -> Vec<String> {
    let mut lines = vec!["Usual openings".to_owned()];
    for opening in &insights.openings {
        lines.push(format!(
            "  {}, as {:?}: {}, scored {} of {}, {}{}",
            opening.tally.name,
            opening.color,
            counted(opening.games, "game"),
            opening.score,
            opening.finished,
            counted(opening.tally.errors, "error"),
            caveat(opening.tally.too_few)
        ));
        if let Some(first) = &opening.first_error {
            let times = counted(first.times, "time");
            lines.extend(wrap(&format!(
                "First bad move: {} ({times}). {}",
                first.example.label,
                reason(&first.example)
            )));
        }
    }
    lines
}

fn history(insights: &Insights) -> Vec<String> {
    let games = insights
        .history
        .iter()
        .filter_map(|game| Some((game.date.split(' ').next()?, game.accuracy?)));
    let games: Vec<_> = games.collect();
    let size = games.len().div_ceil(PERIODS).max(FEW);
    let row = |(number, period): (usize, &[(&str, f64)])| {
        let mean = period.iter().map(|(_, accuracy)| accuracy).sum::<f64>() / period.len() as f64;
        let span = format!("games {} to {}", number * size + 1, number * size + period.len());
        let (first_date, _) = period[0];
        format!("  {span:20}{first_date:12}{mean:4.0}%{}", caveat(period.len() < FEW))
    };
    ["Accuracy over time".to_owned()]
        .into_iter()
        .chain(games.chunks(size).enumerate().map(row))
        .collect()
}
