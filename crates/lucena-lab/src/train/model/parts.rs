//! Networks made, widened and put in order, as the integers of their files.

use fastrand::Rng;
use lucena_engine::training::{
    ACTIVATION_ONE, FIRST_ATTACK, INPUTS, Layer, LayerShape, Layout, OUTPUT_BUCKETS, Parts,
    layer_shapes,
};

use crate::data::SCORE_PER_LOGIT;

/// The king's buckets, for four files from the edge inwards and each rank.
const ZONES: [[u8; 4]; 8] =
    [[0, 1, 2, 3], [4, 4, 5, 5], [6, 6, 7, 7], [8; 4], [8; 4], [9; 4], [9; 4], [9; 4]];

fn spread(random: &mut Rng, size: f32) -> f32 {
    (2.0 * random.f32() - 1.0) * size
}

/// A network that knows nothing.
pub fn random(width: usize, random: &mut Rng) -> Parts {
    // Every bucket starts alike, so that they agree at first on what each neuron means.
    let placed = (0..Layout::INPUTS_PER_BUCKET * width).map(|n| {
        // The rows of a side's own king serve as biases.
        let bias = if n / width / 64 == 5 { 0.15 } else { 0.0 };
        ((bias + spread(random, 0.07)) * f32::from(ACTIVATION_ONE)).round() as i8
    });
    let mut rows = placed.collect::<Vec<_>>().repeat(FIRST_ATTACK / Layout::INPUTS_PER_BUCKET);
    rows.resize(INPUTS * width, 0);
    let layer = |shape: LayerShape| {
        let size = if shape.weight_bytes == 1 { 2.0 } else { 1.0 } / (shape.inputs as f32).sqrt();
        let weight = |_| (spread(random, size) * shape.weight_one as f32).round() as i16;
        let weights: Vec<i16> = (0..shape.inputs * shape.outputs).map(weight).collect();
        let bias = if shape.outputs > 1 { shape.bias_one / 10 } else { 0 };
        let biases = vec![bias; shape.outputs * OUTPUT_BUCKETS];
        Layer { shape, weights: weights.repeat(OUTPUT_BUCKETS), biases }
    };
    Parts {
        king_buckets: std::array::from_fn(|at| ZONES[at / 8][(at % 8).min(7 - at % 8)]),
        scale: SCORE_PER_LOGIT,
        rows,
        layers: layer_shapes(width).map(layer),
    }
}

/// `narrow` with new neurons up to `width`. Nothing listens to them yet, so it scores as before.
pub fn widened(narrow: &Parts, width: usize, source: &mut Rng) -> Parts {
    fn overlay<T: Copy>(wide: &mut [T], wide_half: usize, narrow: &[T], narrow_half: usize) {
        for (wide, narrow) in wide.chunks_mut(wide_half).zip(narrow.chunks(narrow_half)) {
            wide[..narrow_half].copy_from_slice(narrow);
        }
    }
    let Parts { mut rows, layers: [mut first, ..], .. } = random(width, source);
    overlay(&mut rows, width / 2, &narrow.rows, narrow.width() / 2);
    first.weights.fill(0);
    overlay(&mut first.weights, width / 2, &narrow.layers[0].weights, narrow.width() / 2);
    let mut wide = Parts { rows, ..narrow.clone() };
    (wide.layers[0].shape, wide.layers[0].weights) = (first.shape, first.weights);
    wide
}

/// Puts the pairs of neurons that fire most first, so that zeros come in blocks that the engine
/// can skip. It scores as before.
pub fn sort_neurons(parts: &mut Parts, firings: &[u32]) {
    fn reorder<T: Copy>(values: &mut [T], order: &[usize]) {
        for half in values.chunks_mut(order.len()) {
            let sorted: Vec<T> = order.iter().map(|&pair| half[pair]).collect();
            half.copy_from_slice(&sorted);
        }
    }
    let mut order: Vec<usize> = (0..firings.len()).collect();
    order.sort_by_key(|&pair| std::cmp::Reverse(firings[pair]));
    reorder(&mut parts.rows, &order);
    reorder(&mut parts.layers[0].weights, &order);
}
