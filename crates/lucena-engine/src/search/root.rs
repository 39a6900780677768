//! The lines found at the root.

use lucena_chess::{Move, MoveList};

use crate::{Bound, Line};

pub struct Root {
    /// The result so far, best first.
    pub lines: Vec<Line>,
    /// The lines that this iteration has finished.
    pub finished: Vec<Line>,
    /// The best that the search for the next line has found.
    pub candidate: Option<Line>,
    /// The nodes spent under each of the job's moves.
    pub effort: [u64; MoveList::CAPACITY],
    /// The iteration under way.
    pub depth: i32,
    /// The last one that was finished.
    pub completed_depth: i32,
    /// The furthest ply that it has reached.
    pub selective_depth: u8,
}

impl Root {
    pub fn new() -> Self {
        Self {
            lines: Vec::with_capacity(MoveList::CAPACITY),
            finished: Vec::with_capacity(MoveList::CAPACITY),
            candidate: None,
            effort: [0; MoveList::CAPACITY],
            depth: 0,
            completed_depth: 0,
            selective_depth: 0,
        }
    }

    pub fn reset(&mut self) {
        self.lines.clear();
        self.finished.clear();
        self.candidate = None;
        self.effort.fill(0);
        (self.depth, self.selective_depth) = (1, 1);
    }

    /// Whether this iteration has a line for `mv` already.
    pub fn has_finished(&self, mv: Move) -> bool {
        self.finished.iter().any(|line| line.moves[0] == mv)
    }

    /// The line to search first: the most likely one to be found next.
    pub fn expected_line(&self) -> Option<&Line> {
        let earlier = self.lines.iter().find(|line| !self.has_finished(line.moves[0]));
        self.candidate.as_ref().or(earlier)
    }

    /// Adds to `finished`, which stays in order with the first of equal lines first.
    pub fn finish(&mut self, line: Line) {
        let place = self.finished.partition_point(|other| other.sort_key() >= line.sort_key());
        self.finished.insert(place, line);
    }

    /// The best line so far, if it is proven to win.
    pub fn win(&self) -> Option<&Line> {
        self.lines.first().filter(|line| line.score.is_win())
    }

    pub fn complete_iteration(&mut self) {
        // A proven win is kept, even if a later iteration prunes a part of it and misses it.
        if let ([proven], [line]) = (&self.lines[..], &mut self.finished[..])
            && proven.score.is_win()
            && !line.score.is_win()
        {
            *line = Line { depth: line.depth, ..proven.clone() };
        }
        std::mem::swap(&mut self.lines, &mut self.finished);
        self.finished.clear();
        self.completed_depth = self.depth;
    }

    /// Keeps what an interrupted iteration has shown about a single line.
    pub fn keep_partial_result(&mut self) {
        if let ([line], Some(candidate)) = (&mut self.lines[..], self.candidate.take())
            // Being mated is not proven while other moves are still to be searched.
            && !candidate.score.is_loss()
            && (candidate.score.is_win() || !line.score.is_win())
            && (candidate.bound == Bound::Exact || candidate.moves[0] != line.moves[0])
        {
            *line = candidate;
        }
    }
}
