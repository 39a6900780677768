//! Draws the table of matches in `docs/performance.md`, so that each result is written only there.

use anyhow::{Context, Result, ensure};
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

const PAGE: &str = include_str!("../../docs/performance.md");
const HEADER: &str = "| Lucena | Opponent | Clock |";
const ROW_PIXELS: u32 = 48;
/// A generous width for a letter of a label, since the viewer chooses the font.
const LETTER_PIXELS: u32 = 7;

struct Match {
    name: String,
    elo: f32,
    margin: f32,
}

impl Match {
    fn parse(row: &str) -> Option<Self> {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        let ["", lucena, opponent, clock, _, result, ""] = cells[..] else { return None };
        let (elo, margin) = result.split_once(" ±")?;
        let name = format!("{lucena} against {opponent}, {clock}");
        Some(Self { name, elo: elo.parse().ok()?, margin: margin.parse().ok()? })
    }
}

/// An SVG with a bar for each match's interval.
pub fn draw() -> Result<String> {
    let rows = PAGE.lines().skip_while(|line| !line.starts_with(HEADER)).skip(2);
    let matches = rows
        .take_while(|line| line.starts_with('|'))
        .map(|row| Match::parse(row).with_context(|| format!("cannot read the row {row}")))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!matches.is_empty(), "no table starts with {HEADER}");
    let least = matches.iter().map(|row| row.elo - row.margin).fold(0.0, f32::min) - 40.0;
    let most = matches.iter().map(|row| row.elo + row.margin).fold(0.0, f32::max) + 40.0;
    let count = matches.len() as f32;
    let longest_name = matches.iter().map(|row| row.name.len() as u32).max().unwrap_or(0);
    let label_pixels = 20 + LETTER_PIXELS * longest_name;

    let mut svg = String::new();
    let size = (label_pixels + 450, 70 + ROW_PIXELS * matches.len() as u32);
    let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .margin(15)
        .margin_left(label_pixels)
        .x_label_area_size(40)
        .build_cartesian_2d(least..most, 0.0..count)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .disable_y_mesh()
        .label_style(("sans-serif", 15))
        .x_label_formatter(&|elo| format!("{elo:.0}"))
        .x_desc("Lucena's lead in Elo, with its 95% interval")
        .draw()?;
    let area = chart.plotting_area();
    area.draw(&PathElement::new([(0.0, 0.0), (0.0, count)], BLACK))?;
    let label = TextStyle::from(("sans-serif", 16)).pos(Pos::new(HPos::Right, VPos::Center));
    for (row, Match { name, elo, margin }) in matches.into_iter().enumerate() {
        let height = count - 0.5 - row as f32;
        let interval = [(elo - margin, height), (elo + margin, height)];
        area.draw(&PathElement::new(interval, BLUE.stroke_width(3)))?;
        area.draw(&Circle::new((elo, height), 5, BLUE.filled()))?;
        let (left, level) = area.map_coordinate(&(least, height));
        canvas.draw_text(&name, &label, (left - 10, level))?;
    }
    drop(chart);
    canvas.present()?;
    drop(canvas);
    Ok(svg)
}
