//! What `train` is asked to do, and the network that it starts from.

use std::{
    f32::consts::PI,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use lucena_engine::{
    Network,
    lab::{self, Layout},
};

use super::{Trainee, checkpoint, deep, shallow};
use crate::{
    data::Dataset,
    support::{parse_count, seeded},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Placed men feed the output
    #[value(name = "1")]
    Shallow = 1,
    /// Placed men, attacks and pawn pairs feed three dense layers
    #[value(name = "2")]
    Deep,
}

#[derive(clap::Args)]
pub struct Flags {
    /// How many samples to train on, such as 2G. Positions are reused as needed
    #[arg(long, value_parser = parse_count)]
    samples: u64,
    /// A network to train further, whose shape is kept [default: random weights]
    #[arg(long, conflicts_with_all = ["format", "king_buckets", "no_mirroring"])]
    start: Option<PathBuf>,
    /// The network's format [default: 2, unless the other flags or the checkpoint need 1]
    #[arg(long)]
    format: Option<Format>,
    /// Neurons in the first layer, up to 4096: a multiple of 128, or of 64 for format 1. With
    /// --start, it widens a network of format 2 [default: 512]
    #[arg(long)]
    width: Option<usize>,
    /// For format 1: sets of inputs, chosen by where a side's own king stands: 1, 2, 4 or 6
    /// [default: 4]
    #[arg(long)]
    king_buckets: Option<usize>,
    /// For format 1: do not reflect the board when the king is on the king's side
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

/// All that a resumed run must have in common with the one that was interrupted. Checkpoints hold
/// its `Debug` text, so its name and fields must stay as they are.
#[derive(Debug)]
pub struct Recipe {
    pub samples: u64,
    start: Option<PathBuf>,
    width: usize,
    king_buckets: usize,
    no_mirroring: bool,
    pub batch: u64,
    learning_rate: f32,
    result_weight: f32,
    pub seed: u64,
}

impl Flags {
    pub fn recipe(&self) -> Result<Recipe> {
        let recipe = Recipe {
            samples: self.samples,
            start: self.start.clone(),
            width: self.width.unwrap_or(512),
            king_buckets: self.king_buckets.unwrap_or(4),
            no_mirroring: self.no_mirroring,
            batch: self.batch,
            learning_rate: self.learning_rate,
            result_weight: self.result_weight,
            seed: self.seed,
        };
        let is_multiple =
            |n: usize, unit: usize, most| (unit..=most).contains(&n) && n.is_multiple_of(unit);
        ensure!(
            is_multiple(recipe.width, 64, 4096),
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
        Ok(recipe)
    }

    /// The network to train, before anything is restored from `checkpoint`.
    pub(super) fn trainee(
        &self,
        recipe: &Recipe,
        checkpoint: &Path,
    ) -> Result<(Format, Box<dyn Trainee>)> {
        if let Some(file) = &recipe.start {
            return self
                .import(file)
                .with_context(|| format!("cannot start from {}", file.display()));
        }
        let needs_shallow =
            self.king_buckets.is_some() || self.no_mirroring || !recipe.width.is_multiple_of(128);
        let is_shallow = needs_shallow || checkpoint::is_of(checkpoint, Format::Shallow);
        let format = self.format.unwrap_or(if is_shallow { Format::Shallow } else { Format::Deep });
        if format == Format::Shallow {
            let model = shallow::Model::new(recipe.layout()?, recipe.width, self.seed);
            return Ok((format, Box::new(model.with_batch(recipe.result_weight))));
        }
        ensure!(
            !needs_shallow,
            "format 2 needs a --width that is a multiple of 128, and takes neither --king-buckets \
             nor --no-mirroring"
        );
        let parts = deep::parts::random(recipe.width, &mut seeded(self.seed, u64::MAX));
        Ok((format, Box::new(deep::Model::import(&parts, self.result_weight)?)))
    }

    fn import(&self, file: &Path) -> Result<(Format, Box<dyn Trainee>)> {
        let network = Network::load(file)?;
        if let Some(parts) = lab::shallow::Parts::of(&network) {
            ensure!(self.width.is_none(), "a network of format 1 cannot be given another --width");
            let model = shallow::Model::import(&parts)?;
            return Ok((Format::Shallow, Box::new(model.with_batch(self.result_weight))));
        }
        let parts = lab::deep::Parts::of(&network).context("its format cannot be trained")?;
        let width = self.width.unwrap_or(parts.width());
        ensure!(
            width >= parts.width() && width.is_multiple_of(128),
            "--width must be a multiple of 128, and at least its {}",
            parts.width()
        );
        let parts = deep::parts::widened(&parts, width, &mut seeded(self.seed, u64::MAX));
        Ok((Format::Deep, Box::new(deep::Model::import(&parts, self.result_weight)?)))
    }
}

impl Recipe {
    fn layout(&self) -> Result<Layout> {
        // Four files from the edge inwards, for the first four ranks. The fourth goes on upwards.
        let zones: [[u8; 4]; 4] = match self.king_buckets {
            1 => [[0; 4]; 4],
            2 => [[0; 4], [0; 4], [1; 4], [1; 4]],
            4 => [[0, 0, 1, 1], [0, 0, 2, 2], [3, 3, 2, 2], [3; 4]],
            6 => [[0, 0, 1, 2], [3, 3, 4, 4], [3, 3, 4, 4], [5; 4]],
            _ => bail!("--king-buckets must be 1, 2, 4 or 6"),
        };
        let zone = |square: usize| zones[(square / 8).min(3)][(square % 8).min(7 - square % 8)];
        Ok(Layout { king_buckets: std::array::from_fn(zone), mirrored: !self.no_mirroring })
    }

    pub fn steps(&self) -> u64 {
        self.samples.div_ceil(self.batch)
    }

    /// A short warm-up, and then down to almost nothing.
    pub fn rate_at(&self, format: Format, step: u64) -> f32 {
        let done = step as f32 / self.steps() as f32;
        let warmth = ((step + 1) as f32 / (self.steps() as f32 / 20.0).min(300.0)).min(1.0);
        let left = match format {
            Format::Shallow => f32::midpoint(1.0, (PI * done).cos()),
            Format::Deep => 1.0 - done,
        };
        self.learning_rate * warmth * (0.002 + 0.998 * left)
    }
}
