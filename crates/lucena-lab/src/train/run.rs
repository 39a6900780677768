//! The training loop, with its reports and checkpoints.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use bytemuck::{Zeroable, cast_slice};
use indicatif::HumanCount;
use lucena_engine::{Network, training::Parts};

use super::{
    average::Average,
    checkpoint::{Checkpoint, Sections},
    curve::{self, Point},
    model::{Layers, Model, parts},
    schedule::Schedule,
};
use crate::{
    data::Record,
    support::{parse_count, progress_bar, read_lines, seeded, write_whole},
};

/// The losses are reported at least this many times in a run,
const LEAST_POINTS: u64 = 25;
/// and at least once in this many samples.
const MOST_SAMPLES_PER_POINT: u64 = 25_000_000;
const CHECKPOINT_INTERVAL: Duration = Duration::from_mins(2);

/// The weights go into their average once in this many steps.
const STEPS_PER_BLEND: u64 = 16;
/// The average reaches back over about this many steps, while the learning rate is at its peak.
const AVERAGED_STEPS: u64 = 2000;

#[derive(clap::Args)]
pub struct RunFlags {
    /// The folder for `network.lnn`, `loss.svg` and the checkpoint
    #[arg(long)]
    pub output: PathBuf,
    /// How many samples to train on in all, such as 2G. A resumed run may be given more
    #[arg(long, value_parser = parse_count)]
    pub samples: u64,
    /// Neurons in the first layer: a multiple of 128, up to 4096. A starting network is widened
    /// to it [default: that network's own, or 512]
    #[arg(long)]
    width: Option<usize>,
    /// Samples for each step: a multiple of 256, up to 1M
    #[arg(long, value_parser = parse_count, default_value = "32768")]
    pub batch: u64,
    /// Also report the loss on these positions. Each line is a FEN, a semicolon and a score
    #[arg(long)]
    watch: Option<PathBuf>,
    /// Decides all that is random
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

/// Where a run's positions come from.
pub trait Source {
    /// About `wanted` positions, from games that are never trained on.
    fn validation(&mut self, wanted: u64) -> Result<Vec<Record>>;

    /// Fills the batch that follows `samples_before` samples.
    fn fill(&mut self, samples_before: u64, batch: &mut [Record]) -> Result<()>;

    /// How much data that many `samples` come from, for people to read.
    fn describe(&self, samples: u64) -> String;
}

pub struct Run<'a> {
    pub flags: &'a RunFlags,
    pub schedule: Schedule,
    pub result_weight: f32,
}

/// All that a checkpoint holds.
struct State {
    model: Model,
    average: Average,
    curve: Vec<Point>,
}

impl Run<'_> {
    /// Trains `start`, or random weights, unless there is a checkpoint to go on from. That must have
    /// the same `origin`.
    pub fn train(
        &self,
        origin: &str,
        start: Option<&Network>,
        source: &mut dyn Source,
    ) -> Result<()> {
        let RunFlags { output, samples, width, batch, watch, seed } = self.flags;
        let watched = watch.as_deref().map(read_scored_positions).transpose()?;
        let checkpoint = Checkpoint {
            path: output.join("checkpoint"),
            settings: format!("{origin}, width {width:?}, batch {batch}, seed {seed}"),
        };
        let mut state = match checkpoint.load(|sections| self.restore(sections))? {
            Some(state) => state,
            None => self.state_of(&self.first_parts(start)?)?,
        };
        let validation = source.validation((samples / 500).clamp(1024, 1 << 18))?;
        fs::create_dir_all(output)
            .with_context(|| format!("cannot create {}", output.display()))?;

        let steps = self.schedule.steps;
        let first_step = state.curve.last().map_or(0, |point| point.samples / batch);
        println!("{}; starting at step {first_step}", source.describe(first_step * batch));
        let steps_per_point = steps.div_ceil(LEAST_POINTS).min(MOST_SAMPLES_PER_POINT / batch);
        let progress = progress_bar(steps * batch).with_position(first_step * batch);
        let started = Instant::now();
        let mut saved = started;
        let mut records = vec![Record::zeroed(); *batch as usize];
        let mut losses = Vec::new();
        for step in first_step..steps {
            source.fill(step * batch, &mut records)?;
            losses.push(self.take_step(&mut state, step, &records)?);
            progress.inc(*batch);

            let is_last = step + 1 == steps;
            if is_last || (step + 1).is_multiple_of(steps_per_point) {
                let layers = Layers::import(&state.averaged(), self.result_weight)?;
                let point = Point {
                    samples: (step + 1) * batch,
                    training: losses.iter().sum::<f64>() / losses.len() as f64,
                    validation: layers.loss(&validation)?,
                    watched: watched
                        .as_ref()
                        .map_or(Ok(f64::NAN), |records| layers.loss(records))?,
                };
                losses.clear();
                progress.suspend(|| println!("{point}"));
                state.curve.push(point);
                if is_last || saved.elapsed() >= CHECKPOINT_INTERVAL {
                    state.save(&checkpoint)?;
                    self.export(&state, &validation)?;
                    saved = Instant::now();
                }
            }
        }
        progress.finish_and_clear();
        if first_step >= steps {
            self.export(&state, &validation)?;
        }
        let trained = steps.saturating_sub(first_step) * batch;
        let rate = HumanCount((trained as f64 / started.elapsed().as_secs_f64()) as u64);
        let network = output.join("network.lnn");
        let data = source.describe(steps * batch);
        println!("wrote {} from {data}; {rate} samples a second", network.display());
        Ok(())
    }

    /// Returns the batch's mean loss before the step.
    fn take_step(&self, state: &mut State, step: u64, records: &[Record]) -> Result<f64> {
        let share = self.schedule.share_at(step);
        let loss = state.model.learn(records, self.schedule.peak * share)?;
        if (self.schedule.steps - step - 1).is_multiple_of(STEPS_PER_BLEND) {
            // Early weights are soon outdated, and weights that cool down need no averaging.
            let reach = (step / 8).min(AVERAGED_STEPS) as f32 * share;
            state.average.blend(&state.model.parts(), (STEPS_PER_BLEND as f32 / reach).min(1.0));
        }
        Ok(loss)
    }

    fn first_parts(&self, start: Option<&Network>) -> Result<Parts> {
        let only_format_2 = "only a network of format 2 can be trained further";
        let start = start.map(|network| Parts::of(network).context(only_format_2)).transpose()?;
        let width = self.flags.width.or(start.as_ref().map(Parts::width)).unwrap_or(512);
        let least = start.as_ref().map_or(128, Parts::width);
        ensure!(
            (least..=4096).contains(&width) && width.is_multiple_of(128),
            "--width must be a multiple of 128, from {least} to 4096"
        );
        let mut random = seeded(self.flags.seed, u64::MAX);
        Ok(match start {
            Some(start) => parts::widened(&start, width, &mut random),
            None => parts::random(width, &mut random),
        })
    }

    fn state_of(&self, parts: &Parts) -> Result<State> {
        let model = Model::import(parts, self.result_weight)?;
        Ok(State { model, average: Average::of(parts), curve: Vec::new() })
    }

    fn restore(&self, sections: &mut Sections<'_>) -> Result<State> {
        let parts = Parts::of(&Network::read(sections.bytes()?)?).context("it is damaged")?;
        let mut state = self.state_of(&parts)?;
        state.curve = sections.vec()?;
        sections.copy_to(&mut state.average.0)?;
        state.model.restore(sections)?;
        Ok(state)
    }

    /// Writes the averaged network, arranged to be quick on `typical` positions, and the plot.
    fn export(&self, state: &State, typical: &[Record]) -> Result<()> {
        let mut parts = state.averaged();
        let firings = Layers::import(&parts, self.result_weight)?.firings(typical)?;
        parts::sort_neurons(&mut parts, &firings);
        write_whole(&self.flags.output.join("network.lnn"), &[&parts.to_bytes()])?;
        write_whole(&self.flags.output.join("loss.svg"), &[curve::plot(&state.curve)?.as_bytes()])
    }
}

impl State {
    fn averaged(&self) -> Parts {
        let mut parts = self.model.parts();
        self.average.round_into(&mut parts);
        parts
    }

    fn save(&self, checkpoint: &Checkpoint) -> Result<()> {
        let network = self.model.parts().to_bytes();
        let own = vec![&network[..], cast_slice(&self.curve), cast_slice(&self.average.0)];
        checkpoint.save(&[own, self.model.state()].concat())
    }
}

/// Reads lines such as `8/8/4k3/8/8/4K3/4P3/8 w - - 0 1;120`. Scores are in the search's units.
fn read_scored_positions(path: &Path) -> Result<Vec<Record>> {
    read_lines(path, |line| {
        let (fen, score) =
            line.rsplit_once(';').context("expected a FEN, a semicolon and a score")?;
        let score = score.trim().parse().context("the score is not a whole number")?;
        Ok(Record::new(&fen.trim().parse()?, score))
    })
}
