//! The main thread's other job: reporting to the caller, and deciding when to stop.

use std::time::{Duration, Instant};

use lucena_chess::Position;

use super::{Job, time::TimeManager};
use crate::{Limits, Line, Monitor, Report, Settings, Signal, Value};

/// After a stop, the search gets this long to finish the first plies, so that its move is sensible.
const STOP_GRACE: Duration = Duration::from_millis(5);
/// The same when the time is up.
const CLOCK_GRACE: Duration = Duration::from_millis(1);
const GRACE_DEPTH: u32 = 4;
/// About a millisecond of work. On a busy machine the time may pass without any being done.
const GRACE_NODES: u64 = 1500;

pub struct Supervisor<'a> {
    pub(super) monitor: &'a mut dyn Monitor,
    /// The monitor's latest answer.
    signal: Signal,
    limits: &'a Limits,
    time_manager: TimeManager,
    started: Instant,
    /// How much of the search was on the opponent's time.
    pondered: Duration,
    completed_depth: u32,
    /// Whether the result differs from the last report.
    has_unreported_result: bool,
}

impl<'a> Supervisor<'a> {
    pub fn new(
        position: &Position,
        limits: &'a Limits,
        settings: &Settings,
        monitor: &'a mut dyn Monitor,
    ) -> Self {
        Self {
            monitor,
            signal: Signal::Run,
            limits,
            time_manager: TimeManager::new(position, limits, settings.move_overhead),
            started: Instant::now(),
            pondered: Duration::ZERO,
            completed_depth: 0,
            has_unreported_result: true,
        }
    }

    pub(super) fn nodes_left(&self, nodes: u64) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes))
    }

    /// In WebAssembly a monitor may suspend the search here, and the build finds the place by name.
    #[inline(never)]
    pub(super) fn ask_monitor(&mut self) {
        self.signal = self.monitor.signal();
    }

    /// Whether to abandon the iteration under way.
    pub(super) fn must_stop(&mut self, nodes: u64) -> bool {
        let elapsed = self.started.elapsed();
        let has_had =
            |grace| self.completed_depth >= GRACE_DEPTH || elapsed >= grace && nodes >= GRACE_NODES;
        let out_of_time = match self.signal {
            Signal::Stop => has_had(STOP_GRACE),
            Signal::Run => {
                self.time_manager.is_past_hard_limit(elapsed, self.pondered) && has_had(CLOCK_GRACE)
            }
            Signal::Ponder => {
                self.pondered = elapsed;
                false
            }
        };
        let has_a_move = self.completed_depth > 0 || nodes >= GRACE_NODES;
        let stops = out_of_time || self.nodes_left(nodes) == 0 && has_a_move;
        self.has_unreported_result |= stops;
        stops
    }

    /// Reports a finished iteration, and says whether it should be the last.
    pub(super) fn finish_iteration(
        &mut self,
        job: &Job,
        lines: &[Line],
        effort_on_best: f32,
    ) -> bool {
        let report = self.report(job, lines);
        self.monitor.report(&report);
        let best = &lines[0];
        self.completed_depth = best.depth();
        self.time_manager.revise(best, effort_on_best, job.moves.len() == 1);

        self.ask_monitor();
        let mate_found =
            |limit| matches!(best.value(), Value::Mate(n) if n > 0 && n as u32 <= limit);
        let is_last = self.limits.depth.is_some_and(|limit| best.depth() >= limit)
            || self.limits.mate.is_some_and(mate_found)
            || job.handicap.is_some_and(|handicap| handicap.has_seen_enough(report.nodes))
            || self.must_stop(report.nodes)
            || self.signal == Signal::Run && self.time_manager.is_past_soft_limit(report.elapsed);
        self.has_unreported_result = false;
        is_last
    }

    pub fn mark_unreported(&mut self) {
        self.has_unreported_result = true;
    }

    /// The final report. The monitor gets it too, unless nothing has changed since the last one.
    pub fn conclude<'l>(&mut self, job: &Job, lines: &'l [Line]) -> Report<'l> {
        let report = self.report(job, lines);
        if self.has_unreported_result {
            self.monitor.report(&report);
        }
        report
    }

    fn report<'l>(&self, job: &Job, lines: &'l [Line]) -> Report<'l> {
        Report {
            lines,
            nodes: job.progress.nodes(),
            elapsed: self.started.elapsed(),
            hash_full: job.table.fullness(),
            tablebase_hits: job.progress.tablebase_hits(),
        }
    }
}
