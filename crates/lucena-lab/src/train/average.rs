//! A running average of the weights.
//!
//! At a high learning rate the weights wander around a good network, and their average is nearer to
//! it than any of them. So the average is what a run reports on and writes, at any moment.

use lucena_engine::training::Parts;

/// The rows of the first layer, and then each dense layer's weights and biases.
pub struct Average(pub Vec<f32>);

impl Average {
    pub fn of(parts: &Parts) -> Self {
        let dense = parts.layers.iter().map(|layer| layer.weights.len() + layer.biases.len());
        let mut average = Self(vec![0.0; parts.rows.len() + dense.sum::<usize>()]);
        average.blend(parts, 1.0);
        average
    }

    /// Moves `share` of the way to `parts`.
    pub fn blend(&mut self, parts: &Parts, share: f32) {
        /// Returns the means that follow those of `values`.
        fn blend<'a, T: Copy>(
            means: &'a mut [f32],
            values: &[T],
            share: f32,
            widen: impl Fn(T) -> f32,
        ) -> &'a mut [f32] {
            let (means, rest) = means.split_at_mut(values.len());
            for (mean, &value) in means.iter_mut().zip(values) {
                *mean += share * (widen(value) - *mean);
            }
            rest
        }
        let mut means = blend(&mut self.0, &parts.rows, share, f32::from);
        for layer in &parts.layers {
            means = blend(means, &layer.weights, share, f32::from);
            means = blend(means, &layer.biases, share, |bias| bias as f32);
        }
    }

    /// Gives `parts`, which must be of the same shape, the averaged weights.
    pub fn round_into(&self, parts: &mut Parts) {
        // A cast then rounds, and is far quicker than `round`.
        let mut means = self.0.iter().map(|mean| mean + 0.5_f32.copysign(*mean));
        parts.rows.fill_with(|| means.next().unwrap_or_default() as i8);
        for layer in &mut parts.layers {
            layer.weights.fill_with(|| means.next().unwrap_or_default() as i16);
            layer.biases.fill_with(|| means.next().unwrap_or_default() as i32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{support::seeded, train::model::parts};

    #[test]
    fn half_of_the_way_is_the_mean_of_two_networks() {
        let [first, second] = [1, 2].map(|seed| parts::random(128, &mut seeded(seed, 0)));
        let mut average = Average::of(&first);
        let mut found = second.clone();
        average.round_into(&mut found);
        assert!(found == first);

        average.blend(&second, 0.5);
        average.round_into(&mut found);
        let [a, b, mean] = [&first, &second, &found].map(|parts| &parts.layers[2].weights);
        assert!((0..mean.len()).all(|n| (a[n] + b[n] - 2 * mean[n]).abs() <= 1));
        let [a, b, mean] = [&first, &second, &found].map(|parts| &parts.rows);
        assert!((0..mean.len()).all(|n| (a[n] + b[n] - 2 * mean[n]).abs() <= 1));
    }
}
