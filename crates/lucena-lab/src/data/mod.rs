//! Training data: labelled positions, in shards.

mod dataset;
mod record;
pub mod shard;

pub use dataset::Dataset;
pub use record::{Outcome, Record, SCORE_PER_LOGIT, sigmoid};
