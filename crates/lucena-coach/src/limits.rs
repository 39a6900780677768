//! Search limits as a caller in another language gives them: numbers that still need checking.

use std::{ops::RangeInclusive, time::Duration};

use lucena_engine::Limits;
use lucena_review::Effort;

use crate::Error;

/// Unchecked limits for a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
pub struct LimitArguments {
    /// In plies.
    pub depth: Option<f64>,
    /// The positions to visit.
    pub nodes: Option<f64>,
    /// In seconds.
    pub time: Option<f64>,
}

impl LimitArguments {
    /// For one search, which ends at the first limit that it reaches.
    ///
    /// # Errors
    /// If one is out of its range.
    pub fn limits(self) -> Result<Limits, Error> {
        if let Some(seconds) = self.time.filter(|seconds| !(0.001..=86_400.0).contains(seconds)) {
            let cause = format!("time is {seconds}, but must be from 0.001 to 86400 seconds");
            return Err(Error::Argument(cause));
        }
        let depth = self.depth.map(|depth| whole_number("depth", depth, 1..=200)).transpose()?;
        let mut limits = Limits::default();
        limits.depth = depth.map(|depth| depth as u32);
        limits.nodes =
            self.nodes.map(|nodes| whole_number("nodes", nodes, 1..=1 << 50)).transpose()?;
        limits.move_time = self.time.map(Duration::from_secs_f64);
        Ok(limits)
    }

    /// For each position of a review. It is `None` if no limit was given.
    ///
    /// # Errors
    /// If one is out of its range, or there are several.
    pub fn effort(self) -> Result<Option<Effort>, Error> {
        let limits = self.limits()?;
        match (limits.depth, limits.nodes, limits.move_time) {
            (None, None, None) => Ok(None),
            (Some(depth), None, None) => Ok(Some(Effort::Depth(depth))),
            (None, Some(nodes), None) => Ok(Some(Effort::Nodes(nodes))),
            (None, None, Some(time)) => Ok(Some(Effort::Time(time))),
            _ => Err(Error::Argument("a review takes only one of depth, nodes and time".into())),
        }
    }
}

/// Checks the argument called `name`.
///
/// # Errors
/// Unless `number` is whole and within `range`.
pub fn whole_number(name: &str, number: f64, range: RangeInclusive<u64>) -> Result<u64, Error> {
    let (least, most) = range.into_inner();
    if number.fract() == 0.0 && (least as f64..=most as f64).contains(&number) {
        return Ok(number as u64);
    }
    Err(Error::Argument(format!(
        "{name} is {number}, but must be a whole number from {least} to {most}"
    )))
}
