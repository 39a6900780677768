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
pub mod training;
mod transposition;
mod wdl;

pub use book::{Book, BookError};
pub use engine::{Engine, Settings};
pub use error::Error;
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
pub use search::params::{PARAMETERS, Parameter};
pub use tablebases::{TablebaseError, Tablebases};
pub use wdl::Wdl;
