//! Accuracy by the formula that Lichess publishes at <https://lichess.org/page/accuracy>, so that
//! players can compare the two figures.

use lucena_chess::Color;

use crate::Review;

/// Lichess counts any larger lead, and any mate, as this many centipawns.
const LARGEST_LEAD: f64 = 1000.0;
/// The formula is made for Lichess's centipawns, and engines differ in what they call a pawn. This
/// factor makes our accuracy agree with Lichess's on average. `docs/review.md` says on which games.
const LICHESS_CENTIPAWNS: f64 = 1.5;

impl Review {
    /// From 0 to 100, by Lichess's formula. `None` if `side` made no move.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let assessments = [self.start].into_iter().chain(self.moves.iter().map(|mv| mv.after));
        let leads = assessments.map(|assessment| f64::from(assessment.lead(side)));
        let chances: Vec<_> = leads.map(|lead| win_percent(lead * LICHESS_CENTIPAWNS)).collect();
        let is_own = |&ply: &usize| {
            self.moves[ply].position.turn() == side && self.moves[ply].played.is_some()
        };
        game_accuracy(&chances, (0..self.moves.len()).filter(is_own))
    }
}

fn win_percent(lead: f64) -> f64 {
    let lead = lead.clamp(-LARGEST_LEAD, LARGEST_LEAD);
    100.0 / (1.0 + (-0.003_682_08 * lead).exp())
}

fn move_accuracy(before: f64, after: f64) -> f64 {
    // Lichess adds one point, because no analysis is exact.
    (103.1668 * (-0.043_544 * (before - after)).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

/// `chances` has one side's in each position of a game, and `plies` are that side's moves.
///
/// The result is the average of two means. In one, moves count more where the chances swing. The
/// other is harmonic, so that easy moves cannot hide a blunder.
fn game_accuracy(chances: &[f64], plies: impl Iterator<Item = usize>) -> Option<f64> {
    let window = ((chances.len() - 1) / 10).clamp(2, 8);
    let weigh = |ply: usize| {
        let start = (ply + 2).saturating_sub(window);
        let weight = standard_deviation(&chances[start..start + window]).clamp(0.5, 12.0);
        (move_accuracy(chances[ply], chances[ply + 1]), weight)
    };
    let moves: Vec<_> = plies.map(weigh).collect();
    let weights: f64 = moves.iter().map(|(_, weight)| weight).sum();
    let weighted_sum: f64 = moves.iter().map(|(accuracy, weight)| accuracy * weight).sum();
    let reciprocals: f64 = moves.iter().map(|(accuracy, _)| accuracy.max(1.0).recip()).sum();
    let harmonic_mean = moves.len() as f64 / reciprocals;
    (!moves.is_empty()).then(|| f64::midpoint(weighted_sum / weights, harmonic_mean))
}

fn standard_deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White's accuracy, to a tenth, from White's lead in each position.
    fn whites(leads: &[i32]) -> Option<f64> {
        let chances: Vec<_> = leads.iter().map(|&lead| win_percent(lead.into())).collect();
        let accuracy = game_accuracy(&chances, (0..leads.len() - 1).step_by(2));
        accuracy.map(|accuracy| (accuracy * 10.0).round() / 10.0)
    }

    #[test]
    fn it_gives_the_values_of_the_published_formula() {
        assert_eq!(whites(&[15]), None);
        assert_eq!(whites(&[15, 15, 15, 40]), Some(100.0));
        assert_eq!(whites(&[1000, 5000, 5000, 1000]), Some(100.0));
        assert_eq!(whites(&[15, -900, -900]), Some(10.7));
        let one_blunder = [[15; 21], [-300; 21]].concat();
        assert_eq!(whites(&one_blunder), Some(82.8));
    }
}
