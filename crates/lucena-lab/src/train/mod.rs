//! `train`: fits a network to labelled positions on the CPU.

mod batch;
mod checkpoint;
mod model;
mod plot;
mod tile;

use std::{
    f32::consts::PI,
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;
use indicatif::HumanCount;
use lucena_engine::{
    Network,
    lab::{Layout, Parts},
};

use self::{batch::Batch, checkpoint::Point, model::Model};
use crate::{
    data::{Dataset, Record},
    support::{parse_count, progress_bar, write_whole},
};

const POINTS_PLOTTED: u64 = 50;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Arguments {
    /// Shards, or folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The folder for the checkpoint, `loss.svg` and `network.lnn`
    #[arg(long)]
    output: PathBuf,
    #[command(flatten)]
    recipe: Recipe,
}

/// All that a resumed run must have in common with the one that was interrupted.
#[derive(clap::Args, Debug)]
struct Recipe {
    /// How many samples to train on, such as 2G. Positions are reused as needed
    #[arg(long, value_parser = parse_count)]
    samples: u64,
    /// A network to train further, whose shape is kept [default: random weights]
    #[arg(long, conflicts_with_all = ["width", "king_buckets", "no_mirroring"])]
    start: Option<PathBuf>,
    /// Neurons in the first layer: a multiple of 64, up to 4096
    #[arg(long, default_value_t = 512)]
    width: usize,
    /// Sets of inputs, chosen by where a side's own king stands: 1, 2, 4 or 6
    #[arg(long, default_value_t = 4)]
    king_buckets: usize,
    /// Do not reflect the board when the king is on the king's side
    #[arg(long)]
    no_mirroring: bool,
    /// Samples for each step: a multiple of 256, up to 1M
    #[arg(long, value_parser = parse_count, default_value = "16384")]
    batch: u64,
    /// The learning rate at its peak
    #[arg(long, default_value_t = 0.002)]
    learning_rate: f32,
    /// The weight of a game's result against the score, from 0 to 1, where the result is known
    #[arg(long, default_value_t = 0.3)]
    result_weight: f32,
    /// Decides the first weights and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Recipe {
    fn check(&self) -> Result<()> {
        let is_multiple =
            |n: usize, unit: usize, most| (unit..=most).contains(&n) && n.is_multiple_of(unit);
        ensure!(
            is_multiple(self.width, tile::WIDTH, 4096),
            "--width must be a multiple of 64, up to 4096"
        );
        ensure!(
            is_multiple(self.batch as usize, Dataset::BLOCK, 1 << 20),
            "--batch must be a multiple of 256, up to 1M"
        );
        ensure!(
            self.learning_rate > 0.0 && self.learning_rate <= 1.0,
            "--learning-rate must be above 0, up to 1"
        );
        ensure!((0.0..=1.0).contains(&self.result_weight), "--result-weight must be from 0 to 1");
        Ok(())
    }

    fn first_model(&self) -> Result<Model> {
        let Some(file) = &self.start else {
            return Ok(Model::new(self.layout()?, self.width, self.seed));
        };
        let import = || Model::import(&Parts::of(&Network::load(file)?));
        import().with_context(|| format!("cannot start from {}", file.display()))
    }

    fn layout(&self) -> Result<Layout> {
        // Four files from the edge inwards, for the first four ranks. The fourth goes on upwards.
        let zones: [[u8; 4]; 4] = match self.king_buckets {
            1 => [[0; 4]; 4],
            2 => [[0; 4], [0; 4], [1; 4], [1; 4]],
            4 => [[0, 0, 1, 1], [0, 0, 2, 2], [3, 3, 2, 2], [3; 4]],
            6 => [[0, 0, 1, 2], [3, 3, 4, 4], [3, 3, 4, 4], [5; 4]],
            _ => anyhow::bail!("--king-buckets must be 1, 2, 4 or 6"),
        };
        let zone = |square: usize| zones[(square / 8).min(3)][(square % 8).min(7 - square % 8)];
        Ok(Layout { king_buckets: std::array::from_fn(zone), mirrored: !self.no_mirroring })
    }

    fn steps(&self) -> u64 {
        self.samples.div_ceil(self.batch)
    }

    /// A short warm-up, then a cosine down to almost nothing.
    fn rate_at(&self, step: u64) -> f32 {
        let done = step as f32 / self.steps() as f32;
        let warmth = ((step + 1) as f32 / (self.steps() as f32 / 20.0).min(300.0)).min(1.0);
        self.learning_rate * warmth * (0.002 + 0.998 * f32::midpoint(1.0, (PI * done).cos()))
    }
}

pub fn run(Arguments { data, output, recipe }: &Arguments) -> Result<()> {
    recipe.check()?;
    let mut model = recipe.first_model()?;
    let (mut training, mut validation) = Dataset::open(data, recipe.seed)?;
    let validation = validation.sample((recipe.samples / 1000).clamp(1024, 1 << 20))?;
    fs::create_dir_all(output).with_context(|| format!("cannot create {}", output.display()))?;

    let (checkpoint, identity) = (output.join("checkpoint"), format!("{recipe:?}"));
    let mut curve = checkpoint::load(&checkpoint, &identity, &mut model)?;
    let first_step = curve.last().map_or(0, |point| point.samples / recipe.batch);
    let (positions, games) = (HumanCount(training.positions()), HumanCount(training.games()));
    println!("{positions} positions from {games} games; starting at step {first_step}");

    let progress =
        progress_bar(recipe.steps() * recipe.batch).with_position(first_step * recipe.batch);
    let (started, mut saved) = (Instant::now(), Instant::now());
    let mut records = vec![Record::zeroed(); recipe.batch as usize];
    let [mut batch, mut next] = [(); 2].map(|()| Batch::new(model.layout, recipe.result_weight));
    let mut prepare = |step: u64, batch: &mut Batch| {
        training.read(step * recipe.batch, &mut records)?;
        batch.fill(&records)
    };
    prepare(first_step, &mut next)?;
    let (mut loss_sum, mut steps_summed) = (0.0, 0.0);
    for step in first_step..recipe.steps() {
        std::mem::swap(&mut batch, &mut next);
        let learn = || model.learn(&mut batch, recipe.rate_at(step));
        let (loss, prepared) = rayon::join(learn, || prepare(step + 1, &mut next));
        prepared?;
        loss_sum += loss;
        steps_summed += 1.0;
        progress.inc(recipe.batch);

        let is_last = step + 1 == recipe.steps();
        if is_last || (step + 1).is_multiple_of(recipe.steps().div_ceil(POINTS_PLOTTED)) {
            let point = Point {
                samples: (step + 1) * recipe.batch,
                training: (loss_sum / steps_summed) as f32,
                validation: model.loss(&mut batch, &validation)? as f32,
            };
            (loss_sum, steps_summed) = (0.0, 0.0);
            progress.suspend(|| println!("{point}"));
            curve.push(point);
            if is_last || saved.elapsed() >= CHECKPOINT_INTERVAL {
                checkpoint::save(&checkpoint, &identity, &model, &curve)?;
                write_whole(&output.join("loss.svg"), &[plot::losses(&curve)?.as_bytes()])?;
                saved = Instant::now();
            }
        }
    }
    progress.finish_and_clear();

    let network = output.join("network.lnn");
    write_whole(&network, &[&model.export().to_bytes()])?;
    let samples = (recipe.steps() - first_step) * recipe.batch;
    let rate = HumanCount((samples as f64 / started.elapsed().as_secs_f64()) as u64);
    println!("wrote {}; {rate} samples a second", network.display());
    Ok(())
}
