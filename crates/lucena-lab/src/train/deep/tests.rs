use bytemuck::cast_slice;
use lucena_chess::Position;
use lucena_engine::{
    Network,
    lab::deep::{FIRST_ATTACK, FIRST_PAIR, INPUTS},
};

use super::{adam::LANES, *};

/// The positions of some random games, scored by their material.
fn records(count: usize) -> Vec<Record> {
    let (mut random, mut position) = (seeded(1, 1), Position::start());
    let record = |_| {
        position = match random.choice(position.legal_moves().iter()) {
            Some(&mv) if position.halfmove_clock() < 30 => position.play(mv),
            _ => Position::start(),
        };
        let men = |side| position.board().by_color(side).count() as i32;
        Record::new(&position, 100 * (men(position.turn()) - men(!position.turn())))
    };
    (0..count).map(record).collect()
}

/// A model in which every kind of weight has left its start.
fn trained(width: usize, records: &[Record]) -> Model {
    let mut model = Model::import(&parts::random(width, &mut seeded(1, 2)), 0.0).unwrap();
    for _ in 0..12 {
        model.learn(records, 0.002).unwrap();
    }
    model
}

fn scores(parts: &Parts, records: &[Record]) -> Vec<i32> {
    let network = Network::read(&parts.to_bytes()[..]).unwrap();
    records.iter().map(|record| network.units(&record.position().unwrap())).collect()
}

/// Moves many weights a little the way that their gradients point. The objective must change by
/// what those predict, which a gradient that is misplaced or of the wrong size would not.
fn check_slope(name: &str, gradients: &[f32], step: f32, mut objective: impl FnMut(&[f32]) -> f64) {
    // Few enough that their sum is still a small step.
    let chosen =
        |n: usize| if n.is_multiple_of(gradients.len() / 40 + 1) { gradients[n] } else { 0.0 };
    let steps: Vec<f32> =
        (0..gradients.len()).map(|n| step * (chosen(n) * 1e9).clamp(-1.0, 1.0).trunc()).collect();
    let back: Vec<f32> = steps.iter().map(|step| -step).collect();
    let predicted: f64 = steps.iter().zip(gradients).map(|(s, g)| f64::from(s * g)).sum();
    let found = (objective(&steps) - objective(&back)) / 2.0;
    assert!((found / predicted - 1.0).abs() < 0.1, "{name}: {found}, not {predicted}");
}

#[test]
fn gradients_match_finite_differences() {
    let (records, width) = (records(1500), 256);
    let mut model = trained(width, &records);
    // Scores far from the outputs make the slopes large beside the noise of rounding.
    let records: Vec<_> =
        records.iter().map(|it| Record::new(&it.position().unwrap(), 500)).collect();
    (0..10).for_each(|_| _ = model.learn(&records, 0.0).unwrap());
    model.layers.sparse = Sparse::import(&model.layers.sparse.rounded);
    model.differentiate(&records).unwrap();

    let users =
        users(&model.indexes, &model.slopes, model.chunks.len(), width, model.carried.slope_unit);
    let gradient =
        |n: usize| users.gradient(lucena_cpu::Portable, n / (width / STRIP), n % (width / STRIP));
    let pieces: Vec<_> =
        (0..INPUTS * width / STRIP).map(|n| gradient(n).unwrap_or(Zeroable::zeroed())).collect();
    let sparse: &[f32] = cast_slice(&pieces);
    let bucket = model.chunks[2].bucket();
    let dense = model.chunks[2].gradients.clone();
    assert_eq!(model.chunks.iter().filter(|it| it.bucket() == bucket).count(), 1);

    for (layer, gradients) in dense.iter().enumerate() {
        check_slope(&format!("layer {layer}"), cast_slice(gradients), 0.001, |steps| {
            let before = model.layers.dense[layer].rounded[bucket].clone();
            for (n, step) in steps.iter().enumerate() {
                model.layers.dense[layer].rounded[bucket][n / LANES].0[n % LANES] += step;
            }
            let objective = model.judge(&records).unwrap().objective;
            model.layers.dense[layer].rounded[bucket] = before;
            objective
        });
    }
    let sets = [
        ("placed men", 0..FIRST_ATTACK),
        ("attacks", FIRST_ATTACK..FIRST_PAIR),
        ("pairs", FIRST_PAIR..INPUTS),
    ];
    for (name, inputs) in sets {
        let mut places: Vec<usize> = (inputs.start * width..inputs.end * width).collect();
        places.select_nth_unstable_by(400, |&a, &b| sparse[b].abs().total_cmp(&sparse[a].abs()));
        let gradients: Vec<f32> = places[..400].iter().map(|&place| sparse[place]).collect();
        check_slope(name, &gradients, 2.0 / 127.0, |steps| {
            let mut shift = |sign: f32| {
                for (&place, step) in places.iter().zip(steps) {
                    model.layers.sparse.rounded[place] += (sign * step * 127.0).round() as i8;
                }
                model.judge(&records).unwrap().objective
            };
            [shift(1.0), shift(-1.0)][0]
        });
    }
}

#[test]
fn the_engine_scores_as_the_trainer_does() {
    let mut records = records(600);
    let mut model = trained(128, &records);
    let scores = scores(&model.parts(), &records);
    assert!(scores.iter().any(|score| score.abs() > 30));
    records.iter_mut().zip(scores).for_each(|(record, score)| record.set_score(score));
    // An error of one unit of the score gives 1.6e-6.
    assert!(model.loss(&records).unwrap() < 2e-6);
}

#[test]
fn importing_widening_and_sorting_keep_every_score() {
    let records = records(600);
    let mut model = trained(128, &records);
    let (parts, expected) = (model.parts(), scores(&model.parts(), &records));
    assert!(Model::import(&parts, 0.0).unwrap().parts() == parts);
    assert_eq!(scores(&parts::widened(&parts, 384, &mut seeded(1, 3)), &records), expected);
    let sorted = Parts::of(&Network::read(&model.export(&records).unwrap()[..]).unwrap()).unwrap();
    assert!(sorted != parts);
    assert_eq!(scores(&sorted, &records), expected);
}
