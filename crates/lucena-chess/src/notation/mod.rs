//! Positions and moves as text.

mod diagram;
mod epd;
mod fen;
mod san;
mod uci;

pub use epd::Epd;
pub use fen::{Fen, FenError};
pub use san::San;
pub use uci::{CastlingStyle, UciMove};

/// Why some text names no move in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not written like a move.
    #[error("not a move")]
    Unreadable,
    /// No legal move fits the text.
    #[error("illegal in this position")]
    Illegal,
    /// Several legal moves fit the text.
    #[error("ambiguous: more than one move fits")]
    Ambiguous,
}
