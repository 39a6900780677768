//! The loss curves as a picture.

use anyhow::Result;
use plotters::prelude::*;

use super::checkpoint::Point;

/// An SVG of both losses against the samples seen.
pub fn losses(curve: &[Point]) -> Result<String> {
    let millions = |point: &Point| point.samples as f32 / 1e6;
    let all = curve.iter().flat_map(|point| [point.training, point.validation]);
    let lowest = all.clone().fold(f32::MAX, f32::min);
    // The first losses would flatten all the rest.
    let highest = all.fold(0.0, f32::max).min(3.0 * lowest);

    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (720, 420)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .margin(20)
        .x_label_area_size(40)
        .y_label_area_size(70)
        .build_cartesian_2d(0.0..curve.last().map_or(1.0, millions), 0.9 * lowest..highest)?;
    chart.configure_mesh().max_light_lines(0).x_desc("million samples").y_desc("loss").draw()?;
    for (name, colour) in [("training", BLUE), ("validation", RED)] {
        let loss = |point: &Point| if colour == BLUE { point.training } else { point.validation };
        chart
            .draw_series(LineSeries::new(curve.iter().map(|it| (millions(it), loss(it))), colour))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour));
    }
    chart.configure_series_labels().position(SeriesLabelPosition::UpperRight).draw()?;
    drop(chart);
    canvas.present()?;
    drop(canvas);
    Ok(svg)
}
