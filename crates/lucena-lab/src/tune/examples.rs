//! Positions reduced to how often each weight counts in them.

use anyhow::{Context, Result};
use lucena_chess::{Color, Position};
use lucena_engine::training::{
    FULL_PHASE, FULL_SCALE, TABLES, Trace, UNITS_PER_HUNDRED, Weights, endgame_scale, phase,
    trace_terms,
};
use rayon::prelude::*;

use crate::data::{Record, SCORE_PER_LOGIT, sigmoid};

const LOGITS_PER_POINT: f32 = UNITS_PER_HUNDRED as f32 / 100.0 / SCORE_PER_LOGIT as f32;

/// Where each table starts among all the weights, and then their number.
const STARTS: [usize; TABLES.len() + 1] = {
    let mut starts = [0; TABLES.len() + 1];
    let mut id = 0;
    while id < TABLES.len() {
        starts[id + 1] = starts[id] + TABLES[id].values.len();
        id += 1;
    }
    starts
};

/// The tuner's trace: White's count of each weight less Black's.
struct Counts([i16; STARTS[TABLES.len()]]);

impl Trace for Counts {
    fn add(&mut self, side: Color, weights: &Weights, index: usize, count: i32) {
        self.0[STARTS[weights.id] + index] +=
            if side == Color::White { count } else { -count } as i16;
    }
}

pub struct Example {
    counts: Box<[(u16, i16)]>,
    middlegame_share: f32,
    /// The endgame's share when White leads and when Black does.
    endgame_shares: [f32; 2],
    /// From White's side.
    target: f32,
}

impl Example {
    pub fn all(records: &[Record], result_weight: f32) -> Result<Vec<Self>> {
        let convert = |record: &Record| {
            let position = record.position().context("a shard is damaged")?;
            Ok(Self::new(&position, record.target(result_weight)))
        };
        records.par_iter().map(convert).collect()
    }

    fn new(position: &Position, target: f32) -> Self {
        let mut counts = Counts([0; _]);
        trace_terms(position, &mut counts);
        let middlegame_share = phase(position) as f32 / FULL_PHASE as f32;
        let scale = |leader| endgame_scale(position, leader) as f32 / FULL_SCALE as f32;
        Self {
            counts: (0..).zip(counts.0).filter(|&(_, count)| count != 0).collect(),
            middlegame_share,
            endgame_shares: Color::ALL.map(|leader| (1.0 - middlegame_share) * scale(leader)),
            target: if position.turn() == Color::White { target } else { 1.0 - target },
        }
    }

    /// White's lead in hundredths of a pawn, and the share of each stage in it.
    fn evaluate(&self, values: &[[f32; 2]]) -> (f32, [f32; 2]) {
        let mut sums = [0.0; 2];
        for &(index, count) in &self.counts {
            sums = [0, 1]
                .map(|stage| sums[stage] + values[usize::from(index)][stage] * f32::from(count));
        }
        let shares = [self.middlegame_share, self.endgame_shares[usize::from(sums[1] < 0.0)]];
        (sums[0] * shares[0] + sums[1] * shares[1], shares)
    }

    pub fn loss(&self, values: &[[f32; 2]]) -> f32 {
        (sigmoid(self.evaluate(values).0 * LOGITS_PER_POINT) - self.target).powi(2)
    }

    pub fn add_gradient(&self, values: &[[f32; 2]], gradient: &mut [[f32; 2]]) {
        let (lead, shares) = self.evaluate(values);
        let predicted = sigmoid(lead * LOGITS_PER_POINT);
        let slope =
            2.0 * (predicted - self.target) * predicted * (1.0 - predicted) * LOGITS_PER_POINT;
        for &(index, count) in &self.counts {
            for stage in 0..2 {
                gradient[usize::from(index)][stage] += slope * shares[stage] * f32::from(count);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use lucena_engine::Breakdown;

    use super::{super::Tuner, *};

    const POSITIONS: [&str; 3] = [
        "r1bq1rk1/pp2ppbp/2np1np1/8/2P1P3/1NN2P2/PP4PP/R1BQKB1R w KQ - 0 9",
        "2r2rk1/1b3ppp/p3p3/1p1nP1N1/3q3P/P2B4/1P2QPP1/R3R1K1 b - - 0 22",
        "8/5pk1/3b2p1/1P6/2B3P1/5K2/P7/8 w - - 0 50",
    ];

    #[test]
    fn an_example_evaluates_as_the_engine_does() {
        for position in POSITIONS.map(|fen| fen.parse().unwrap()) {
            let (lead, _) = Example::new(&position, 0.5).evaluate(&Tuner::new().values);
            assert!((lead - Breakdown::of(&position).total() as f32).abs() < 2.0, "{position}");
        }
    }

    #[test]
    fn gradients_match_differences_in_the_loss() {
        let (example, mut values) =
            (Example::new(&POSITIONS[1].parse().unwrap(), 0.0), Tuner::new().values);
        let mut gradient = vec![[0.0; 2]; values.len()];
        example.add_gradient(&values, &mut gradient);
        for (index, stage) in example
            .counts
            .iter()
            .flat_map(|count| [0, 1].map(|stage| (usize::from(count.0), stage)))
        {
            let [above, below, _] = [1.0, -2.0, 1.0].map(|change| {
                values[index][stage] += change;
                example.loss(&values)
            });
            assert!(((above - below) / 2.0 / gradient[index][stage] - 1.0).abs() < 0.01, "{index}");
        }
    }
}
