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

pub use draft::{Draft, write_whole};
