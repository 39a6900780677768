//! Thread voting: which thread's line to play when they disagree.

use arrayvec::ArrayVec;
use lucena_chess::{Move, MoveList};

use crate::{Line, score::Score};

/// The weight of a vote with the lowest score of all. A larger value makes depth count for more
/// against score, which may be high only because a thread has missed the refutation.
const FLOOR: i64 = 40;

/// The votes for one move.
struct MoveVotes {
    mv: Move,
    depths: i64,
    scores_by_depths: i64,
    /// The thread whose line is reported if the move wins, with its depth and score.
    best_thread: (usize, i32, Score),
}

/// Each thread votes for its move, with a weight that grows with its depth and its score.
#[derive(Default)]
pub struct ThreadVotes {
    moves: ArrayVec<MoveVotes, { MoveList::CAPACITY }>,
    lowest: Option<Score>,
}

impl ThreadVotes {
    /// `depth` is that of the last iteration that the thread finished.
    pub fn cast(&mut self, thread: usize, line: &Line, depth: i32) {
        self.cast_for(line.moves[0], (thread, depth, line.score));
    }

    fn cast_for(&mut self, mv: Move, best_thread @ (_, depth, score): (usize, i32, Score)) {
        let place = self.moves.iter().position(|tally| tally.mv == mv).unwrap_or_else(|| {
            self.moves.push(MoveVotes { mv, depths: 0, scores_by_depths: 0, best_thread });
            self.moves.len() - 1
        });
        let tally = &mut self.moves[place];
        tally.depths += i64::from(depth);
        tally.scores_by_depths += i64::from(score.units()) * i64::from(depth);
        let (_, best_depth, best_score) = tally.best_thread;
        if (proof(score), depth) > (proof(best_score), best_depth) {
            tally.best_thread = best_thread;
        }
        self.lowest = Some(self.lowest.map_or(score, |lowest| lowest.min(score)));
    }

    /// The thread whose line wins. A proof beats any vote, and ties go to the first to vote.
    pub fn winner(&self) -> Option<usize> {
        let lowest = i64::from(self.lowest?.units());
        let votes = |tally: &MoveVotes| tally.scores_by_depths + (FLOOR - lowest) * tally.depths;
        let priority = |tally: &&MoveVotes| (proof(tally.best_thread.2), votes(tally));
        self.moves.iter().rev().max_by_key(priority).map(|tally| tally.best_thread.0)
    }
}

/// The score if it is a proven win. A quicker win is greater.
fn proof(score: Score) -> Option<Score> {
    score.is_win().then_some(score)
}

#[cfg(test)]
mod tests {
    use lucena_chess::Position;

    use super::*;

    fn winner(votes: &[(&str, i32, Score)]) -> Option<usize> {
        let mut count = ThreadVotes::default();
        for (thread, &(san, depth, score)) in votes.iter().enumerate() {
            count.cast_for(Position::start().parse_san(san).unwrap(), (thread, depth, score));
        }
        count.winner()
    }

    #[test]
    fn two_threads_outvote_a_hopeful_one_and_the_deeper_speaks() {
        let [low, high] = [10, 30].map(Score::estimate);
        assert_eq!(winner(&[("e4", 12, high), ("d4", 11, low), ("d4", 12, low)]), Some(2));
        assert_eq!(winner(&[("e4", 12, low), ("d4", 12, low)]), Some(0));
        assert_eq!(winner(&[]), None);
    }

    #[test]
    fn the_quickest_mate_wins_however_few_see_it() {
        let [slow, quick, none] = [Score::mate_at(9), Score::mate_at(5), Score::estimate(900)];
        let votes = [("e4", 20, slow), ("e4", 20, slow), ("d4", 20, none), ("d4", 8, quick)];
        assert_eq!(winner(&votes), Some(3));
    }
}
