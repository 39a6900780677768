//! Files on disk, for Lucena's programs. It knows nothing of chess.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("game.pgn");
//! lucena_files::write_whole(&path, b"1. e4 *")?;
//! assert_eq!(std::fs::read(&path)?, b"1. e4 *");
//! # Ok::<(), std::io::Error>(())
//! ```

mod draft;
#[cfg(feature = "read")]
mod input;
#[cfg(feature = "read")]
mod unpack;
#[cfg(feature = "read")]
mod zip_member;
#[cfg(feature = "read")]
mod zstd_frames;

pub use draft::{Draft, write_whole};
#[cfg(feature = "read")]
pub use input::{Input, OpenInput, has_extension};
#[cfg(feature = "read")]
pub use unpack::{PACKED_EXTENSIONS, Stream, unpacked};
