use bytemuck::cast_slice;
use lucena_chess::Position;
use lucena_engine::{
    Network,
    training::{FIRST_ATTACK, FIRST_PAIR, INPUTS},
};

use super::{adam::LANES, *};

/// The positions of some random games, scored by their material.
fn records(count: usize) -> Vec<Record> {
    let mut random = seeded(1, 1);
    let mut position = Position::start();
    let record = |_| {
        position = match random.choice(position.legal_moves().iter()) {
            Some(&mv) if position.halfmove_clock() < 30 => position.play(mv),
            _ => Position::start(),
        };
        let pieces = |side| position.board().by_color(side).count() as i32;
        Record::new(&position, 100 * (pieces(position.turn()) - pieces(!position.turn())))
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
    let records = records(1500);
    let width = 256;
    let mut model = trained(width, &records);
    // Scores far from the outputs make the slopes large beside the noise of rounding.
    let records: Vec<_> =
        records.iter().map(|record| Record::new(&record.position().unwrap(), 500)).collect();
    (0..10).for_each(|_| _ = model.learn(&records, 0.0).unwrap());
    model.carried.sure_slope = 0.0;
    model.differentiate(&records).unwrap();

    let gradient = |n: usize| model.gradient.of(n / (width / STRIP), n % (width / STRIP));
    let pieces: Vec<_> =
        (0..INPUTS * width / STRIP).map(|n| gradient(n).unwrap_or(Zeroable::zeroed())).collect();
    let sparse: &[f32] = cast_slice(&pieces);
    let bucket = model.chunks[2].bucket();
    let dense = model.chunks[2].gradients.clone();
    assert_eq!(model.chunks.iter().filter(|chunk| chunk.bucket() == bucket).count(), 1);

    for (layer, gradients) in dense.iter().enumerate() {
        check_slope(&format!("layer {layer}"), cast_slice(gradients), 0.001, |steps| {
            let before = model.layers.dense[layer].rounded[bucket].clone();
            for (n, step) in steps.iter().enumerate() {
                model.layers.dense[layer].rounded[bucket][n / LANES].0[n % LANES] += step;
            }
            let objective = model.layers.judge(&records).unwrap().objective;
            model.layers.dense[layer].rounded[bucket] = before;
            objective
        });
    }
    let sets = [
        ("placed pieces", 0..FIRST_ATTACK),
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
                    model.layers.rows[place] += (sign * step * 127.0).round() as i8;
                }
                model.layers.judge(&records).unwrap().objective
            };
            [shift(1.0), shift(-1.0)][0]
        });
    }
}

#[test]
fn gathering_a_large_batch_equals_scattering_it() {
    let records = records(10_000);
    let mut model = trained(128, &records[..256]);
    model.differentiate(&records).unwrap();

    // The second strip, which shows that the strips are not mixed up.
    let rooms = model.slopes.chunks(VIEWS).skip(model.chunks.len());
    let mut scattered = vec![[0; STRIP]; INPUTS];
    for (chunk, room) in model.chunks.iter().zip(rooms) {
        for (view, slopes) in room[..2 * chunk.selected.samples()].iter().enumerate() {
            for inputs in chunk.selected.of(view / 2) {
                let sums = scattered[usize::from(inputs[view % 2])].iter_mut();
                sums.zip(slopes).for_each(|(sum, &slope)| *sum += i32::from(slope));
            }
        }
    }
    assert!(scattered.as_flattened().iter().any(|&sum| sum != 0));
    for (input, sums) in scattered.iter().enumerate() {
        let gathered = model.gradient.of(input, 1).unwrap_or(Zeroable::zeroed());
        let expected = sums.map(|sum| sum as f32 * model.carried.slope_unit);
        assert_eq!(cast_slice::<_, f32>(&gathered), expected, "input {input}");
    }
}

#[test]
fn leaving_samples_out_keeps_the_mean_gradient() {
    let mut records = records(1000);
    let mut model = trained(128, &records);
    // Slopes of one sign and of many sizes, so that a wrong weight cannot cancel out.
    let scores = scores(&model.parts(), &records);
    for (n, (record, score)) in (0..).zip(records.iter_mut().zip(scores)) {
        record.set_score(score + n % 100);
    }
    let mut last_bias_gradient = |sure_slope, steps| {
        model.carried = Carried { steps, sure_slope, ..model.carried };
        let selected = model.differentiate(&records).unwrap().selected;
        let of_chunk = |chunk: &Chunk| chunk.gradients[2].last().unwrap().0[0];
        (selected, model.chunks.iter().map(of_chunk).sum::<f32>())
    };
    let (all, exact) = last_bias_gradient(0.0, 0);
    assert_eq!(all, records.len());
    let tries: Vec<_> = (0..20).map(|steps| last_bias_gradient(0.1, steps)).collect();
    assert!(tries.iter().all(|&(selected, _)| selected < all / 2), "{tries:?}");
    let mean = tries.iter().map(|&(_, gradient)| gradient).sum::<f32>() / 20.0;
    assert!((mean / exact - 1.0).abs() < 0.03, "{mean}, not {exact}");
}

#[test]
fn the_engine_scores_as_the_trainer_does() {
    let mut records = records(600);
    let model = trained(128, &records);
    let scores = scores(&model.parts(), &records);
    assert!(scores.iter().any(|score| score.abs() > 30));
    records.iter_mut().zip(scores).for_each(|(record, score)| record.set_score(score));
    // An error of one unit of the score gives 1.6e-6.
    assert!(model.layers.loss(&records).unwrap() < 2e-6);
}

#[test]
fn importing_widening_and_sorting_keep_every_score() {
    let records = records(600);
    let model = trained(128, &records);
    let parts = model.parts();
    let expected = scores(&parts, &records);
    assert!(Model::import(&parts, 0.0).unwrap().parts() == parts);
    assert_eq!(scores(&parts::widened(&parts, 384, &mut seeded(1, 3)), &records), expected);
    let mut sorted = parts.clone();
    parts::sort_neurons(&mut sorted, &model.layers.firings(&records).unwrap());
    assert!(sorted != parts);
    assert_eq!(scores(&sorted, &records), expected);
}
