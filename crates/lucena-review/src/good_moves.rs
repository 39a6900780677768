//! All the good moves in a position, as a drill needs.

use lucena_chess::{Game, Move};

use crate::{Assessment, Judgement, effort::SearchBudget, searcher::Searcher};

/// A good move gives up less than this many points of winning chances. It is less than a sound move
/// may, so that a deeper search still finds it sound.
const GOOD_LOSS: f64 = 3.5;

/// Takes the best of the moves that are left until one is not good. A search of many moves looks at
/// each only briefly, so each is then searched alone before it is believed.
pub fn find(searcher: &mut Searcher, game: &Game) -> Vec<Move> {
    let mover = game.position().turn();
    let is_good = |best: Assessment, other: Assessment| {
        best.chances(mover) - other.chances(mover) < GOOD_LOSS
            && !Judgement::of(mover, best, other).is_error()
    };
    let mut rest = game.position().legal_moves();
    let mut confirmed = Vec::new();
    let mut best: Option<Assessment> = None;
    while !rest.is_empty() && !searcher.canceller.is_cancelled() {
        let budget = if best.is_none() { SearchBudget::Confirmation } else { SearchBudget::Normal };
        let next = searcher.search_among(game, budget, Some(rest.clone()));
        let Some(&mv) = next.line.first() else { break };
        if best.is_some_and(|best| !is_good(best, next.assessment)) {
            break;
        }
        rest.retain(|other| other != mv);
        let only = Some([mv].into_iter().collect());
        let alone = searcher.search_among(game, SearchBudget::Confirmation, only).assessment;
        confirmed.push((mv, alone));
        if best.is_none_or(|best| alone.chances(mover) > best.chances(mover)) {
            best = Some(alone);
        }
    }
    confirmed.retain(|&(_, alone)| best.is_some_and(|best| is_good(best, alone)));
    confirmed.sort_by(|(_, a), (_, b)| b.chances(mover).total_cmp(&a.chances(mover)));
    confirmed.into_iter().map(|(mv, _)| mv).collect()
}
