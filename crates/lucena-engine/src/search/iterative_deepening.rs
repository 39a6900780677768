//! Iterative deepening: each search fills the tables that make the next, deeper one quick.

use lucena_chess::{Move, Position};
use lucena_cpu::Cpu;

use super::{
    Search,
    node::{Pv, Window},
    params,
};
use crate::{
    Bound, Line,
    report::Variation,
    score::{MAX_PLY, Score},
    wdl::Model,
};

impl<C: Cpu> Search<'_, '_, C> {
    pub(super) fn iterative_deepening(&mut self) {
        let wanted = if self.supervisor.is_some() { self.job.lines.max(1) } else { 1 };
        let wanted = wanted.min(self.job.moves.len());
        self.worker.root.reset();
        self.worker.other_root.reset();
        if wanted == 0 {
            return;
        }
        self.rank_by_static_eval(wanted);
        for depth in 1..i32::from(MAX_PLY) {
            self.iterate(depth, wanted);
            if self.aborted || self.should_stop_deepening() {
                break;
            }
            self.search_for_mate();
            if self.aborted {
                break;
            }
        }
        self.publish_nodes();
    }

    /// Finds the `wanted` best lines at one depth, or keeps what it can if it is interrupted.
    pub(super) fn iterate(&mut self, depth: i32, wanted: usize) {
        self.worker.root.depth = depth;
        self.worker.root.selective_depth = 1;
        while self.worker.root.finished.len() < wanted && !self.aborted {
            self.find_next_line(depth);
        }
        if self.aborted {
            self.worker.root.keep_partial_result();
        } else {
            self.worker.root.complete_iteration();
        }
    }

    /// Ranks the moves by static evaluation, so that there is an answer however soon it is wanted.
    fn rank_by_static_eval(&mut self, wanted: usize) {
        let job = self.job;
        for mv in &job.moves {
            let child = self.play(&job.position, job.position.widen(mv));
            let score = -self.evaluate(&child);
            self.take_back();
            let line = self.line(Variation::from_iter([mv]), score, Bound::Exact);
            self.worker.root.finish(line);
            self.worker.root.finished.truncate(wanted);
        }
        self.worker.root.complete_iteration();
    }

    /// Aspiration windows: searches with a narrow window around the expected score, which prunes
    /// more. The window is widened whenever the score falls outside it.
    fn find_next_line(&mut self, depth: i32) {
        let expected = self.worker.root.expected_line().map_or(Score::DRAW, |line| line.score);
        let unsettled = depth < 4 || expected.is_decisive();
        // Large scores swing more.
        let mut margin = params::aspiration_margin() + expected.units().pow(2) / 12_000;
        let mut window = Window::around(expected, if unsettled { 1 << 16 } else { margin });
        let mut fail_highs = 0;
        loop {
            // Each fail high is searched again with less depth, since the move already looks good.
            let score =
                self.search::<Pv>(&self.job.position, window, (depth - fail_highs).max(1), false);
            if self.aborted {
                return;
            }
            let wider = Window::around(score, margin);
            match window.bound(score) {
                Bound::Exact => break,
                Bound::Upper => {
                    window = Window {
                        alpha: wider.alpha,
                        beta: window.alpha.towards(window.beta, 50) + 1,
                    };
                    fail_highs = 0;
                    // A move that failed high earlier has now failed low, so it is no candidate.
                    self.worker.root.candidate = None;
                }
                Bound::Lower => {
                    window.beta = wider.beta;
                    fail_highs = if score.is_decisive() { 0 } else { (fail_highs + 1).min(3) };
                }
            }
            margin = (margin + margin * params::aspiration_growth() / 100 + 1).min(1 << 16);
        }
        let line = self.worker.root.candidate.take();
        self.worker.root.finish(line.expect("an exact score comes from a move that raised alpha"));
    }

    /// Where `mv` stands in the job's moves, if the line being sought may start with it.
    pub(super) fn root_index(&self, mv: Move) -> Option<usize> {
        let job = self.job;
        let root = &self.worker.root;
        // Moves ranked by tablebases are in order, and the search only chooses among equals.
        let rank = |index: usize| job.rankings.get(index).map(|ranking| ranking.rank);
        let index = job.moves.iter().position(|&other| other == mv)?;
        (!root.has_finished(mv) && rank(index) == rank(root.finished.len())).then_some(index)
    }

    /// Notes that the variation at the root has raised alpha to `score`.
    pub(super) fn set_candidate_line(&mut self, score: Score, bound: Bound) {
        let mut moves = self.worker.stack.variation(0).clone();
        // After a fail high, only the first move or two have been searched with any care.
        moves.truncate(if bound == Bound::Exact { moves.len() } else { 2 });
        self.worker.root.candidate = Some(self.line(moves, score, bound));
    }

    fn line(&self, moves: Variation, score: Score, bound: Bound) -> Line {
        let job = self.job;
        let root = &self.worker.root;
        let play = |from: Position, &mv: &Move| from.is_legal(mv).then(|| from.play(mv));
        debug_assert!(moves.iter().try_fold(job.position, play).is_some(), "an illegal line");
        let ranking = job.moves.iter().zip(&job.rankings).find(|(mv, _)| **mv == moves[0]);
        Line {
            moves,
            score,
            bound,
            depth: root.depth,
            selective_depth: root.selective_depth,
            model: Model::at(&job.position),
            ranking: ranking.map(|(_, ranking)| *ranking),
        }
    }

    /// Reports a finished iteration, and says whether another is worth starting.
    fn should_stop_deepening(&mut self) -> bool {
        self.publish_nodes();
        let root = &self.worker.root;
        let best = self.root_index(root.lines[0].moves[0]).map_or(0, |index| root.effort[index]);
        let effort_on_best = best as f32 / root.effort.iter().sum::<u64>() as f32;
        let supervisor = self.supervisor.as_mut();
        supervisor.is_some_and(|supervisor| {
            supervisor.finish_iteration(self.job, &root.lines, effort_on_best)
        })
    }
}
