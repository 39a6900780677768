//! Ranking the moves at the root, so that no search, however shallow, gives away the result.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use lucena_chess::{Ending, Game, Move, MoveList, Position};
use shakmaty_syzygy::{Dtz, Wdl};

use super::Prober;
use crate::{score::Score, search::Job};

/// What tablebases say of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranking {
    /// Higher is better. The search chooses among moves of equal rank.
    pub rank: i32,
    /// `None` if the fifty-move rule might decide the game, and there are no DTZ tables to tell.
    pub score: Option<Score>,
}

pub type Rankings = ArrayVec<Ranking, { MoveList::CAPACITY }>;

pub struct Ranked {
    pub rankings: Rankings,
    /// Whether keeping to the best rank is enough to win a won game.
    pub ensures_progress: bool,
}

/// The rank of a win that is far from the fifty-move limit. It is much larger than any distance.
const SAFE_WIN: i32 = 1 << 20;
/// A win that would take the fifty-move counter this far is played by the shortest way. Distances
/// may be rounded, so the last plies are not to be relied on.
const UNHURRIED_PLIES: i32 = 90;

impl Prober {
    /// Sorts `moves`, best first, if the tables hold them all. With `is_hurried` there is no time
    /// to search, so only the quickest wins rank first.
    pub fn rank(&self, game: &Game, moves: &mut MoveList, is_hurried: bool) -> Option<Ranked> {
        if !self.covers(game.position()) {
            return None;
        }
        let judge_all = |by_distance: bool| {
            let judge = |&mv| Some((mv, self.judge(game, mv, by_distance, is_hurried)?));
            let judged: Option<ArrayVec<_, { MoveList::CAPACITY }>> =
                moves.iter().map(judge).collect();
            Some((judged?, by_distance))
        };
        // Many people keep only the tables of wins, draws and losses.
        let (mut judged, ensures_progress) = judge_all(true).or_else(|| judge_all(false))?;
        judged.sort_unstable_by_key(|(mv, ranking)| (Reverse(ranking.rank), mv.to_bits()));
        for (slot, (mv, _)) in moves.iter_mut().zip(&judged) {
            *slot = *mv;
        }
        Some(Ranked {
            rankings: judged.iter().map(|(_, ranking)| *ranking).collect(),
            ensures_progress,
        })
    }

    fn judge(&self, game: &Game, mv: Move, by_distance: bool, is_hurried: bool) -> Option<Ranking> {
        let position = game.position();
        let earlier = Job::recent_hashes(game);
        let child = position.play(mv);
        let history = earlier.iter().copied().chain([position.hash()]).rev();
        let distance = match Ending::of(&child, history) {
            Some(Ending::Checkmate { .. }) => return Some(Ranking { rank: SAFE_WIN, score: None }),
            Some(Ending::FiftyMoves) if !self.fifty_moves => self.distance(&child, by_distance)?,
            Some(_) => 0,
            None => self.distance(&child, by_distance)?,
        };
        // What the fifty-move counter will have reached when it is next reset.
        let is_reset = child.halfmove_clock() == 0;
        let count = distance.abs() + if is_reset { 0 } else { position.halfmove_clock() as i32 };
        let has_repeated = (1..earlier.len()).any(|n| earlier[..n].contains(&earlier[n]))
            || earlier.contains(&position.hash());
        let rank = match distance.signum() {
            1 if count < UNHURRIED_PLIES && !has_repeated && !is_hurried => SAFE_WIN,
            1 => SAFE_WIN - count,
            // A loser near the fiftieth move plays for it.
            -1 if count + distance.abs() < 100 => -SAFE_WIN,
            -1 => count - SAFE_WIN,
            _ => 0,
        };
        let is_drawn = distance == 0 || self.fifty_moves && count > 100;
        // A distance that was rounded down may hide the one ply too many.
        let is_certain = by_distance && count != 100
            || is_reset
            || position.halfmove_clock() == 0
            || !self.fifty_moves;
        let score = if is_drawn { Some(Score::DRAW) } else { is_certain.then(|| decided(rank)) };
        Some(Ranking { rank, score })
    }

    /// The distance to zero for the side that has just moved to `child`, counting that move.
    fn distance(&self, child: &Position, by_distance: bool) -> Option<i32> {
        if child.halfmove_clock() == 0 || !by_distance {
            let wdl: Wdl = self.wdl(child)?;
            return Some(Dtz::before_zeroing(-wdl).0);
        }
        let distance = -self.distance_to_zero(child)?;
        Some(distance + distance.signum())
    }
}

fn decided(rank: i32) -> Score {
    let win = Score::tablebase_win_at(0);
    if rank > 0 { win } else { -win }
}
