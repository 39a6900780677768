//! How wrong an output is.

use crate::data::{Record, SCORE_PER_LOGIT, sigmoid};

/// The score that multiplies the odds of winning by e, about as the teacher's games bear out.
const STEEP: f32 = 200.0;
/// A flatter curve, which keeps won positions in order, and its weight.
const FLAT: f32 = 700.0;
const FLAT_WEIGHT: f32 = 0.3;

pub struct Miss {
    /// The squared error on the steep curve.
    pub loss: f32,
    /// That plus the weighted one on the flat curve.
    pub objective: f32,
    /// The objective's derivative by the output.
    pub slope: f32,
}

impl Miss {
    #[inline(always)]
    pub fn of(output: f32, record: &Record, result_weight: f32) -> Self {
        let on_curve = |score_per_logit: f32| {
            let steepness = SCORE_PER_LOGIT as f32 / score_per_logit;
            let predicted = sigmoid(output * steepness);
            let error = predicted - record.target_on(score_per_logit, result_weight);
            (error * error, 2.0 * error * predicted * (1.0 - predicted) * steepness)
        };
        let ((loss, slope), (flat_loss, flat_slope)) = (on_curve(STEEP), on_curve(FLAT));
        Self {
            loss,
            objective: loss + FLAT_WEIGHT * flat_loss,
            slope: slope + FLAT_WEIGHT * flat_slope,
        }
    }
}
