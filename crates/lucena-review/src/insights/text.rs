//! Insights for a terminal.

use super::{Chances, Example, FEW, FEW_MOVES, Insights, Tally, habits::in_words};
use crate::format::text::wrap;

const MOTIFS_SHOWN: usize = 12;
/// The most stretches of games that accuracy is shown for.
const PERIODS: usize = 6;
const TOO_FEW: &str = " (too few to mean much)";

pub fn report(insights: &Insights) -> String {
    let Tally { moves, errors, blunders, .. } = insights.all;
    let (player, games) = (&insights.player, counted(insights.games.len() as u32, "game"));
    let title = format!(
        "Insights for {player}: {games}, {moves} moves, {errors} errors, {blunders} blunders"
    );
    let mut sections = vec![vec![title], habits(insights), motifs(insights)];
    sections.extend(insights.rows().into_iter().map(|(heading, rows)| table(heading, &rows)));
    sections.extend([results(insights), openings(insights), history(insights)]);
    // A tag must not be able to give orders to a terminal.
    let harmless = |line: &String| line.replace(char::is_control, " ") + "\n";
    let sections = sections.iter().enumerate().filter(|(n, lines)| *n == 0 || lines.len() > 1);
    sections
        .map(|(_, lines)| lines.iter().map(harmless).collect::<String>())
        .collect::<Vec<_>>()
        .join("\n")
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn caveat(is_too_few: bool) -> &'static str {
    if is_too_few { TOO_FEW } else { "" }
}

fn shown(example: &Example) -> Vec<String> {
    let mut lines = vec![format!("  {}, move {}", example.game, example.label())];
    lines.extend(example.review.reason.iter().flat_map(|it| wrap(&it.text)));
    lines.push(format!("    {}", example.review.position.fen()));
    lines
}

fn habits(insights: &Insights) -> Vec<String> {
    let mut lines = vec!["What costs the most, where a point is a whole game".to_owned()];
    for (number, habit) in (1..).zip(insights.habits.costliest()) {
        let (times, caveat) = (counted(habit.errors, "time"), caveat(habit.errors < FEW));
        lines.push(format!(
            "{number}. {}: {times}, {:.1} points{caveat}",
            habit.title, habit.points
        ));
        lines.extend(habit.examples.iter().flat_map(shown));
    }
    lines
}

fn motifs(insights: &Insights) -> Vec<String> {
    let row = |(motif, [made, missed]): (_, [u32; 2])| {
        format!("  {:24}{made:8}{missed:8}{}", in_words(motif), caveat(made + missed < FEW))
    };
    let rows = insights.habits.motifs().into_iter().take(MOTIFS_SHOWN).map(row);
    [format!("{:26}{:>8}{:>8}", "By motif", "allowed", "missed")].into_iter().chain(rows).collect()
}

fn table(heading: &str, rows: &[(String, Tally)]) -> Vec<String> {
    let heading = format!("By {}", heading.replace("color", "colour"));
    let row = |(name, it): &(String, Tally)| {
        let rate = 100.0 * f64::from(it.errors) / f64::from(it.moves);
        let caveat = caveat(it.moves < FEW_MOVES);
        format!("  {name:24}{:8}{:8}{rate:7.0}%{:8.1}{caveat}", it.moves, it.errors, it.points)
    };
    let heading = format!("{heading:26}{:>8}{:>8}{:>8}{:>8}", "moves", "errors", "rate", "points");
    [heading].into_iter().chain(rows.iter().map(row)).collect()
}

fn results(insights: &Insights) -> Vec<String> {
    let row = |(kind, verb, it): (&str, &str, Chances)| {
        let games = counted(it.games, "game");
        (it.games > 0).then(|| {
            format!(
                "  {verb} {} of {games} with a {kind} position{}",
                it.taken,
                caveat(it.games < FEW)
            )
        })
    };
    let rows = [("won", "Won", insights.won_positions), ("lost", "Saved", insights.lost_positions)];
    ["Chances taken".to_owned()].into_iter().chain(rows.into_iter().filter_map(row)).collect()
}

fn openings(insights: &Insights) -> Vec<String> {
    let mut lines = vec!["Usual openings".to_owned()];
    for (name, side, it) in insights.repertoire.usual() {
        let (games, errors) = (counted(it.games, "game"), counted(it.tally.errors, "error"));
        let score = format!("scored {} of {}", it.score, it.finished);
        lines.push(format!(
            "  {name}, as {side}: {games}, {score}, {errors}{}",
            caveat(it.games < FEW)
        ));
        if let Some((example, times)) = &it.first_error {
            let reason = example.review.reason.as_ref().map_or("", |it| &it.text);
            lines.extend(wrap(&format!(
                "First bad move: {} ({}). {reason}",
                example.label(),
                counted(*times, "time")
            )));
        }
    }
    lines
}

fn history(insights: &Insights) -> Vec<String> {
    let games: Vec<_> = insights
        .games
        .iter()
        .filter_map(|it| Some((it.date.split(' ').next()?, it.accuracy?)))
        .collect();
    let size = games.len().div_ceil(PERIODS).max(FEW as usize);
    let row = |(number, games): (usize, &[(&str, f64)])| {
        let mean = games.iter().map(|it| it.1).sum::<f64>() / games.len() as f64;
        let span = format!("games {} to {}", number * size + 1, number * size + games.len());
        format!("  {span:20}{:12}{mean:4.0}%{}", games[0].0, caveat(games.len() < FEW as usize))
    };
    ["Accuracy over time".to_owned()]
        .into_iter()
        .chain(games.chunks(size).enumerate().map(row))
        .collect()
}
