//! The losses along a run, as text and as a picture.

use std::fmt;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use indicatif::HumanCount;
use plotters::prelude::*;

/// The losses after some number of samples.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    pub samples: u64,
    /// Of the latest weights, on the batches since the last point.
    pub training: f64,
    /// Of the averaged weights, on games that are not trained on.
    pub validation: f64,
    /// Of the averaged weights, on the positions of `--watch`. It is NaN if there are none.
    pub watched: f64,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { samples, training, validation, watched } = *self;
        write!(
            f,
            "{} samples: loss {training:.6}, validation {validation:.6}",
            HumanCount(samples)
        )?;
        if watched.is_nan() { Ok(()) } else { write!(f, ", watched {watched:.6}") }
    }
}

/// An SVG of each loss against the samples seen.
pub fn plot(curve: &[Point]) -> Result<String> {
    let millions = |point: &Point| point.samples as f64 / 1e6;
    let losses = |point: &Point| [point.training, point.validation, point.watched];
    let lowest = curve.iter().flat_map(losses).fold(f64::MAX, f64::min);
    // The first losses would flatten all the rest.
    let highest = curve.iter().flat_map(losses).fold(0.0, f64::max).min(3.0 * lowest);

    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (720, 420)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .margin(20)
        .x_label_area_size(40)
        .y_label_area_size(70)
        .build_cartesian_2d(0.0..curve.last().map_or(1.0, millions), 0.9 * lowest..highest)?;
    chart.configure_mesh().max_light_lines(0).x_desc("million samples").y_desc("loss").draw()?;
    let series = [("training", BLUE), ("validation", RED), ("watched", BLACK)];
    for (n, (name, colour)) in series.into_iter().enumerate() {
        let points = curve.iter().map(|point| (millions(point), losses(point)[n]));
        let points: Vec<_> = points.filter(|(_, loss)| !loss.is_nan()).collect();
        if !points.is_empty() {
            chart
                .draw_series(LineSeries::new(points, colour))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour));
        }
    }
    chart.configure_series_labels().position(SeriesLabelPosition::UpperRight).draw()?;
    drop(chart);
    canvas.present()?;
    drop(canvas);
    Ok(svg)
}
