//! Thread voting: which thread's line to play when they disagree.

use arrayvec::ArrayVec;
use lucena_chess::{Move, MoveList};

use crate::{Line, score::Score};

/// What a vote is worth when its score is the lowest of all. The larger this is, the more depth
/// counts against a score, which may be high only because its thread has missed the refutation.
const FLOOR: i64 = 40;

/// The votes for one move.
struct Pile {
    mv: Move,
    depths: i64,
    scores_by_depths: i64,
    /// The thread whose line will speak for the move, with its depth and score.
    speaker: (usize, i32, Score),
}

/// Each thread votes for its move, with a weight that grows with its depth and its score.
#[derive(Default)]
pub struct Ballots {
    piles: ArrayVec<Pile, { MoveList::CAPACITY }>,
    lowest: Option<Score>,
}

impl Ballots {
    /// `depth` is that of the last iteration that the thread finished.
    pub fn cast(&mut self, thread: usize, line: &Line, depth: i32) {
        self.cast_for(line.moves[0], (thread, depth, line.score));
    }

    fn cast_for(&mut self, mv: Move, speaker @ (_, depth, score): (usize, i32, Score)) {
        let place = self.piles.iter().position(|pile| pile.mv == mv).unwrap_or_else(|| {
            self.piles.push(Pile { mv, depths: 0, scores_by_depths: 0, speaker });
            self.piles.len() - 1
        });
        let pile = &mut self.piles[place];
        pile.depths += i64::from(depth);
        pile.scores_by_depths += i64::from(score.units()) * i64::from(depth);
        let (_, best_depth, best_score) = pile.speaker;
        if (proof(score), depth) > (proof(best_score), best_depth) {
            pile.speaker = speaker;
        }
        self.lowest = Some(self.lowest.map_or(score, |lowest| lowest.min(score)));
    }

    /// The thread whose line wins. A proof beats any vote, and ties go to the first to vote.
    pub fn winner(&self) -> Option<usize> {
        let lowest = i64::from(self.lowest?.units());
        let votes = |pile: &Pile| pile.scores_by_depths + (FLOOR - lowest) * pile.depths;
        let standing = |pile: &&Pile| (proof(pile.speaker.2), votes(pile));
        self.piles.iter().rev().max_by_key(standing).map(|pile| pile.speaker.0)
    }
}

/// A proven win, in which the quicker is the greater.
fn proof(score: Score) -> Option<Score> {
    score.is_win().then_some(score)
}

#[cfg(test)]
mod tests {
    use lucena_chess::Position;

    use super::*;

    fn winner(votes: &[(&str, i32, Score)]) -> Option<usize> {
        let mut ballots = Ballots::default();
        for (thread, &(san, depth, score)) in votes.iter().enumerate() {
            ballots.cast_for(Position::start().parse_san(san).unwrap(), (thread, depth, score));
        }
        ballots.winner()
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
