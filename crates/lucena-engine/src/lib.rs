//! The Lucena chess engine as a library: limits in, progress and a move out.
//!
//! ```
//! use lucena_chess::Game;
//! use lucena_engine::{Engine, Limits, Value};
//!
//! let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?);
//! let mut engine = Engine::new(16)?;
//! let report = engine.search(&game, &Limits::depth(5), &mut ());
//!
//! assert_eq!(report.best_move(), game.position().parse_san("Ra8#").ok());
//! assert_eq!(report.lines[0].value(), Value::Mate(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod engine;
mod error;
mod eval;
mod handicap;
mod hash_file;
mod limits;
mod monitor;
mod pool;
mod report;
mod score;
mod search;
mod see;
mod tablebases;
#[cfg(test)]
mod testing;
mod transposition;
mod wdl;

pub use book::{Book, BookError};
pub use engine::{Engine, Settings};
pub use error::Error;
#[doc(hidden)]
pub use eval::endings::KnownDraw;
pub use eval::{
    Evaluation,
    classical::{Breakdown, Term},
    neural::{Network, NetworkError},
};
pub use handicap::ELO_RANGE;
pub use hash_file::HashFileError;
pub use limits::{Clock, Limits};
pub use monitor::{Canceller, Monitor, Signal};
pub use report::{Bound, Line, Report, Value};
#[cfg(feature = "tune")]
#[doc(hidden)]
pub use search::params::{PARAMETERS, Parameter};
pub use tablebases::{TablebaseError, Tablebases};
pub use wdl::Wdl;

/// What the tools that make the evaluation need of the engine's insides.
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab {
    pub use crate::{
        eval::{
            Evaluator,
            classical::{
                FULL_PHASE, FULL_SCALE, Pair, Sheet, Sign, TABLES, UNITS_PER_HUNDRED, Weights,
                endgame_scale, phase, tally,
            },
            endings::mating::is_mating_ending,
            neural::{ACTIVATION_ONE, Layout, OUTPUT_BUCKETS, View, output_bucket},
        },
        score::UNITS_PER_PAWN,
        see::see_at_least,
        wdl::{Curves, material_share},
    };

    /// The network of format 2.
    pub mod deep {
        pub use crate::eval::neural::deep::{
            FIRST_ATTACK, FIRST_PAIR, INPUTS, Inputs, KING_BUCKETS, Layer, LayerShape,
            PASSED_LIMIT, Parts, Sight, layer_shapes,
        };
    }

    /// The network of format 1.
    pub mod shallow {
        pub use crate::eval::neural::shallow::{OUTPUT_ONE, Parts};
    }
}
