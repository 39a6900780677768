//! What a program needs to make training data for Lucena, to train a network and to tune the
//! classical weights. `lucena-lab` is built on it.
//!
//! These items follow the evaluation, so they change when the network's format does.

pub use crate::{
    eval::{
        Evaluator,
        classical::{
            FULL_PHASE, FULL_SCALE, Pair, Sign, TABLES, Trace, UNITS_PER_HUNDRED, Weights,
            endgame_scale, phase, trace_terms,
        },
        endings::mating::is_mating_ending,
        neural::{
            ACTIVATION_ONE, Layout, OUTPUT_BUCKETS, View,
            deep::{
                AttackMap, FIRST_ATTACK, FIRST_PAIR, INPUTS, Inputs, KING_BUCKETS, Layer,
                LayerShape, PASSED_LIMIT, Parts, layer_shapes,
            },
            output_bucket,
        },
    },
    score::UNITS_PER_PAWN,
    see::see_at_least,
    wdl::{Curves, material_share},
};
