//! Every result, as the JSON that all front ends give. Fields may be added, but none is ever
//! removed or renamed.
//!
//! The TypeScript types, the Python types and the JSON Schema are generated from these. After a
//! change, run `UPDATE_EXPECT=1 cargo test -p lucena-coach --lib generate`.

mod analysis;
mod drill;
mod game;
#[cfg(test)]
mod generate;
mod insights;
mod moves;
mod plans;
mod puzzle;
mod tree;

pub use self::{
    analysis::*, drill::*, game::*, insights::*, moves::*, plans::*, puzzle::*, tree::*,
};

pub(crate) fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

pub(crate) fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
