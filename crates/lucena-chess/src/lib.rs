//! The rules of chess and Chess960, fast enough to build an engine on.
//!
//! A [`Position`] is always legal, small and `Copy`: playing a move returns a new one. Only
//! [`Game`], which remembers positions in order to count repetitions, ever allocates.
//!
//! ```
//! use lucena_chess::Position;
//!
//! let position = Position::start();
//! assert_eq!(position.legal_moves().len(), 20);
//!
//! let position = position.play(position.parse_san("e4")?);
//! assert_eq!(position.fen().to_string(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
//! assert_eq!(position.perft(3), 13_160);
//! # Ok::<(), lucena_chess::MoveError>(())
//! ```
//!
//! Some functions take a `Cpu` from the crate `lucena-cpu`. They are for an engine's inner loop,
//! and are compiled for that processor's instructions. Other programs can use the plain versions,
//! or pass `lucena_cpu::Portable`.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

pub mod attacks;
mod bitboard;
mod board;
mod chess960;
mod game;
mod generate;
mod hash;
mod legality;
mod moves;
mod notation;
mod perft;
mod piece;
mod play;
mod position;
mod setup;
mod sink;
mod square;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use game::{Ending, Game};
pub use moves::{Move, MoveList, WideMove};
pub use notation::{CastlingStyle, Epd, Fen, FenError, MoveError, San, UciMove};
pub use piece::{Color, Kind, Piece};
pub use position::Position;
pub use setup::{Setup, SetupError};
pub use square::Square;
