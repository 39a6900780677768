//! Explaining a quiet error by the classical evaluation's terms.

use lucena_engine::{Breakdown, Term};

use super::play::Play;

/// In hundredths of a pawn. Smaller changes come and go with every move.
const NOTICEABLE: i32 = 20;
const PLIES: usize = 8;

/// The one or two terms that `played` leaves worse for its side than they are now, and worse than
/// `best` leaves them, with how much of `played` shows it. No material may change hands in that much.
pub fn worsened(played: &Play, best: &Play) -> Option<(Vec<Term>, usize)> {
    let (start, side) = (&played.positions[0], played.positions[0].turn());
    let plies = played.pauses().rfind(|&ply| ply <= PLIES && played.gain(side, ply) == 0)?;
    let best_plies = best.pauses().rfind(|&ply| ply <= PLIES)?;
    let [now, then, otherwise] =
        [start, &played.positions[plies], &best.positions[best_plies]].map(Breakdown::of);

    let damage = |&term: &Term| {
        let lead = |terms: &Breakdown| terms.lead(term, side);
        (lead(&now).min(lead(&otherwise)) - lead(&then), term)
    };
    // These swing with whose move it is, or with the stage of the game.
    let is_lasting = |term: &&Term| !matches!(term, Term::Material | Term::Threats | Term::Tempo);
    let mut worse: Vec<_> =
        Term::ALL.iter().filter(is_lasting).map(damage).filter(|it| it.0 >= NOTICEABLE).collect();
    worse.sort_by_key(|it| -it.0);
    (!worse.is_empty()).then(|| (worse.into_iter().take(2).map(|it| it.1).collect(), plies))
}
