//! Limits as a caller in another language gives them.

use std::time::Duration;

use lucena_engine::Limits;

use crate::Effort;

/// It serves the bindings, and no promise of stability covers it.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
pub struct Asked {
    pub depth: Option<f64>,
    pub nodes: Option<f64>,
    /// In seconds.
    pub time: Option<f64>,
}

impl Asked {
    /// # Errors
    /// If one is out of its range.
    pub fn limits(self) -> Result<Limits, String> {
        let mut limits = Limits::default();
        limits.depth =
            self.depth.map(|it| Self::whole("depth", it, 1, 200)).transpose()?.map(|it| it as u32);
        limits.nodes = self.nodes.map(|it| Self::whole("nodes", it, 1, 1 << 50)).transpose()?;
        if let Some(seconds) = self.time.filter(|it| !(0.001..=86_400.0).contains(it)) {
            return Err(format!("time is {seconds}, but must be from 0.001 to 86400 seconds"));
        }
        limits.move_time = self.time.map(Duration::from_secs_f64);
        Ok(limits)
    }

    /// # Errors
    /// If one is out of its range, or there are several.
    pub fn effort(self) -> Result<Effort, String> {
        let limits = self.limits()?;
        match (limits.depth, limits.nodes, limits.move_time) {
            (None, None, None) => Ok(Effort::default()),
            (Some(depth), None, None) => Ok(Effort::Depth(depth)),
            (None, Some(nodes), None) => Ok(Effort::Nodes(nodes)),
            (None, None, Some(time)) => Ok(Effort::Time(time)),
            _ => Err("a review takes only one of depth, nodes and time".into()),
        }
    }

    /// # Errors
    /// Unless `number` is whole and within its range.
    pub fn whole(name: &str, number: f64, least: u64, most: u64) -> Result<u64, String> {
        let is_good = number.fract() == 0.0 && (least as f64..=most as f64).contains(&number);
        is_good.then_some(number as u64).ok_or_else(|| {
            format!("{name} is {number}, but must be a whole number from {least} to {most}")
        })
    }
}
