//! The learning rate: it warms up, holds, and then falls in a straight line.
//!
//! While the rate holds, nothing depends on the length of the run, so a run can be made longer.

use anyhow::{Result, ensure};

use super::RunFlags;
use crate::data::Dataset;

const WARM_UP_STEPS: f32 = 300.0;

pub struct Schedule {
    pub steps: u64,
    pub peak: f32,
    /// The last share of the steps, in which the rate falls.
    cooldown: f32,
}

impl Schedule {
    pub fn new(flags: &RunFlags, peak: f32, cooldown: f32) -> Result<Self> {
        ensure!(
            flags.batch <= 1 << 20 && flags.batch.is_multiple_of(Dataset::BLOCK as u64),
            "--batch must be a multiple of 256, up to 1M"
        );
        ensure!(peak > 0.0 && peak <= 1.0, "--learning-rate must be above 0, up to 1");
        ensure!((0.0..=1.0).contains(&cooldown), "--cooldown must be from 0 to 1");
        Ok(Self { steps: flags.samples.div_ceil(flags.batch), peak, cooldown })
    }

    /// The rate at `step`, as a share of the peak.
    pub fn share_at(&self, step: u64) -> f32 {
        let steps = self.steps as f32;
        let warming = (step + 1) as f32 / (steps / 20.0).min(WARM_UP_STEPS);
        let cooling = (self.steps - step) as f32 / (steps * self.cooldown);
        warming.min(cooling).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_rises_holds_and_falls() {
        let percentages = |cooldown| {
            let schedule = Schedule { steps: 10_000, peak: 1.0, cooldown };
            [149, 1000, 8000, 9000, 9999]
                .map(|step| (100.0 * schedule.share_at(step)).round() as u8)
        };
        assert_eq!(percentages(0.2), [50, 100, 100, 50, 0]);
        assert_eq!(percentages(1.0), [50, 90, 20, 10, 0]);
        assert_eq!(percentages(0.0), [50, 100, 100, 100, 100]);
    }
}
