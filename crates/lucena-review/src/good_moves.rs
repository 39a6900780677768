//! All the good moves in a position, as a drill needs.

use lucena_chess::{Game, Move};

use crate::{
    Judgement,
    effort::SearchBudget,
    searcher::{SearchResult, Searcher},
};

/// A good move gives up less than this many points of winning chances. It is less than a sound move
/// may, so that a deeper search still finds it sound.
const GOOD_LOSS: f64 = 3.5;
/// A move that seems to give up more than this is searched again before it is believed.
const DOUBTFUL_LOSS: f64 = 1.5;

/// Finds the best move, then the best of the rest, and so on until one is not good.
pub fn find(searcher: &mut Searcher, game: &Game) -> Vec<Move> {
    let mover = game.position().turn();
    let best = searcher.search(game, SearchBudget::Confirmation);
    let loss =
        |other: &SearchResult| best.assessment.chances(mover) - other.assessment.chances(mover);
    let is_good = |other: &SearchResult| {
        loss(other) < GOOD_LOSS
            && !Judgement::of(mover, best.assessment, other.assessment).is_error()
    };
    let mut good: Vec<_> = best.line.first().copied().into_iter().collect();
    while !searcher.canceller.is_cancelled() {
        let mut rest = game.position().legal_moves();
        rest.retain(|mv| !good.contains(&mv));
        if rest.is_empty() {
            break;
        }
        let mut next = searcher.search_among(game, SearchBudget::Normal, Some(rest.clone()));
        if is_good(&next) && loss(&next) > DOUBTFUL_LOSS {
            next = searcher.search_among(game, SearchBudget::Confirmation, Some(rest));
        }
        match next.line.first() {
            Some(&mv) if is_good(&next) => good.push(mv),
            _ => break,
        }
    }
    good
}
