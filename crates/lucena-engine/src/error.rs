//! What can go wrong when an engine is set up. A search itself cannot fail.

/// A change to an [`Engine`](crate::Engine) that could not be made. The engine is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The hash table would not fit in memory.
    #[error("not enough free memory for a hash table of {megabytes} MB")]
    OutOfMemory {
        /// The size asked for.
        megabytes: usize,
    },
    /// The system refused to start a thread.
    #[error("cannot start a search thread: {0}")]
    Thread(std::io::Error),
}
