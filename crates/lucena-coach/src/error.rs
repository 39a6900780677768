//! What can go wrong, other than reading.

/// Why some work was not done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument is out of its range.
    #[error("{0}")]
    Argument(String),
    /// There is not enough memory, or a thread could not start.
    #[error(transparent)]
    Engine(#[from] lucena_engine::Error),
    /// A search met a damaged table, so its verdicts cannot be trusted.
    #[error("a tablebase is damaged: {0}")]
    Tablebase(String),
    /// The caller cancelled it.
    #[error("cancelled")]
    Cancelled,
}

/// Why it is not clear whose games they are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// No player was named, and no name is in every game.
    #[error("no name is in all the games; say whose they are")]
    NoCommonName,
    /// No player was named, and two names are in every game.
    #[error("both {0} and {1} are in every game; choose one")]
    TwoCommonNames(String, String),
    /// The named player is in no game.
    #[error("no game has {name} as White or Black{}", suggestion(nearest))]
    NotFound {
        /// The name that was asked for.
        name: String,
        /// The most similar names in the games.
        nearest: Vec<String>,
    },
    /// Every game is a puzzle that Lucena wrote.
    #[error("there are only puzzles, and no games")]
    OnlyPuzzles,
    /// There are games, but none of the wanted dates, speeds and colour.
    #[error("no game has the date, speed and colour that were asked for")]
    AllFiltered,
    /// There is no game at all.
    #[error("there are no games")]
    NoGames,
}

pub fn suggestion(nearest: &[String]) -> String {
    let quoted: Vec<_> = nearest.iter().map(|name| format!("\"{name}\"")).collect();
    if quoted.is_empty() {
        String::new()
    } else {
        format!(". Did you mean {}?", quoted.join(" or "))
    }
}
