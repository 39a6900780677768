//! Time management.
//!
//! The soft limit decides whether to start another iteration, and grows when the choice is hard.
//! The hard limit interrupts an iteration, so that the engine never loses on time.

use std::time::Duration;

use lucena_chess::{Move, Position};

use super::params;
use crate::{Clock, Limits, Line, score::Score};

/// The time to keep in reserve, as a multiple of the move overhead.
const RESERVE_OVERHEADS: u32 = 35;

pub struct TimeManager {
    /// The soft limit for a move of ordinary difficulty, when playing on a clock.
    soft: Option<Duration>,
    hard: Option<Duration>,
    /// What the plan is multiplied by.
    difficulty: f32,
    previous_best: Option<Move>,
    /// How many iterations in a row have kept the best move.
    stability: u8,
    average_score: Option<Score>,
}

impl TimeManager {
    pub fn new(position: &Position, limits: &Limits, overhead: Duration) -> Self {
        let plan = limits.clock.map(|clock| plan(clock, position.fullmove_number(), overhead));
        // An overhead never takes more than half of a fixed time, or short ones would get nothing.
        let fixed = limits.move_time.map(|time| time.saturating_sub(overhead.min(time / 2)));
        Self {
            soft: plan.map(|(soft, _)| soft),
            hard: plan.map(|(_, hard)| hard).into_iter().chain(fixed).min(),
            difficulty: 1.0,
            previous_best: None,
            stability: 0,
            average_score: None,
        }
    }

    /// Whether to interrupt an iteration. Pondering does not count against the hard limit, but it
    /// counts towards the soft one.
    pub fn is_past_hard_limit(&self, elapsed: Duration, pondered: Duration) -> bool {
        self.hard.is_some_and(|hard| elapsed.saturating_sub(pondered) >= hard)
            || !pondered.is_zero() && self.is_past_soft_limit(pondered)
    }

    /// Whether the soft limit has been reached.
    pub fn is_past_soft_limit(&self, elapsed: Duration) -> bool {
        self.soft.is_some_and(|soft| elapsed >= soft.mul_f32(self.difficulty))
    }

    /// Scales the soft limit by how hard the choice looks after an iteration.
    pub fn revise(&mut self, best: &Line, effort_on_best: f32, is_forced: bool) {
        let unchanged = self.previous_best.replace(best.moves[0]) == Some(best.moves[0]);
        self.stability = if unchanged { (self.stability + 1).min(8) } else { 0 };
        let average = self.average_score.filter(|score| !score.is_decisive()).unwrap_or(best.score);
        self.average_score = Some(average.towards(best.score, 35));
        if best.depth < 5 {
            return;
        }
        let mate_is_settled =
            best.score.plies_to_mate().is_some_and(|plies| best.depth > plies + 8);
        if is_forced || mate_is_settled {
            self.difficulty = 0.0;
            return;
        }
        // If other moves took many nodes to refute, they are close to the best one.
        let nodes_factor = 2.2 - 1.65 * effort_on_best;
        let stability_factor = 1.25 - 0.055 * f32::from(self.stability);
        let falling_score_factor = (1.0 + (average - best.score) as f32 / 70.0).clamp(0.85, 1.5);
        self.difficulty = nodes_factor * stability_factor * falling_score_factor;
    }
}

/// The soft limit and the hard limit.
fn plan(clock: Clock, move_number: u32, overhead: Duration) -> (Duration, Duration) {
    // No game lasts a year, and the arithmetic below must not overflow.
    let year = Duration::from_hours(365 * 24);
    let usable = clock.remaining.min(year).saturating_sub(overhead);
    // A machine can stall for far longer than the usual overhead, and each later move pays the
    // overhead too. So the reserve is spent slowly, and a part of the increment refills it.
    let reserve = overhead.min(year) * RESERVE_OVERHEADS;
    let spendable = usable.saturating_sub(reserve).max(usable / 4);
    let increment_factor = if usable < reserve { usable.div_duration_f32(reserve) } else { 1.0 };
    let increment = clock.increment.min(year).mul_f32(increment_factor);

    // The longer a game has gone on, the fewer moves are likely to be left.
    let move_number_factor = 0.8 + 0.01 * move_number.min(50) as f32;
    let base_share = params::time_share() as f32 / 1000.0 * move_number_factor;
    let share = match clock.moves_to_go {
        Some(moves @ 1..) => (0.7 / (moves as f32 + 0.5)).max(base_share * 0.6),
        // With no real increment, the clock must also last through the whole endgame.
        _ if clock.increment <= overhead => {
            base_share * params::sudden_death_share() as f32 / 100.0
        }
        _ => base_share,
    };
    let soft = spendable.mul_f32(share) + increment * params::increment_share() as u32 / 100;
    let hard = (soft * params::hard_limit_factor() as u32 / 100).min(usable * 7 / 10);
    (soft.min(hard), hard)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    #[test]
    fn no_clock_is_ever_overdrawn() {
        let times = [0, 1, 10, 11, 50, 2000, 600_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in times.into_iter().flat_map(|r| times.map(|i| (r, i))) {
            for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                let (soft, hard) = plan(Clock { remaining, increment, moves_to_go }, 30, OVERHEAD);
                assert!(soft <= hard && hard <= remaining.saturating_sub(OVERHEAD));
            }
        }
    }

    #[test]
    fn sudden_death_lasts_a_long_game_with_lag() {
        let mut clock = Clock::new(Duration::from_mins(1), Duration::ZERO);
        for move_number in 1..=120 {
            let spent = plan(clock, move_number, OVERHEAD).0 + OVERHEAD / 2;
            clock.remaining = clock.remaining.checked_sub(spent).expect("the flag fell");
        }
        assert!(clock.remaining < Duration::from_secs(2), "{clock:?} was left unused");
    }

    /// The time of each move of a game in which every one takes as long as planned.
    fn spending(mut clock: Clock, moves: u32) -> Vec<Duration> {
        let play = |move_number| {
            let spent = plan(clock, move_number, OVERHEAD).0;
            clock.remaining = clock.remaining.checked_sub(spent).expect("the flag fell");
            clock.remaining += clock.increment;
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
            spent
        };
        (1..=moves).map(play).collect()
    }

    #[test]
    fn sudden_death_leaves_time_for_an_ending() {
        let spent = spending(Clock::new(Duration::from_mins(3), Duration::ZERO), 60);
        assert!(spent[59] > spent[0] / 6, "{spent:?}");
    }

    #[test]
    fn a_period_of_moves_is_spent_evenly_and_almost_whole() {
        let clock = Clock::new(Duration::from_mins(15), Duration::ZERO);
        let spent = spending(Clock { moves_to_go: Some(40), ..clock }, 40);
        assert!(spent.iter().sum::<Duration>() > clock.remaining * 9 / 10, "{spent:?}");
        assert!(
            spent.iter().all(|&time| time > clock.remaining / 80 && time < clock.remaining / 20)
        );
    }

    #[test]
    fn a_long_clock_is_mostly_spent_by_the_ending_and_then_lives_on_its_increment() {
        let clock = Clock::new(Duration::from_mins(90), Duration::from_secs(30));
        let spent = spending(clock, 200);
        assert!(spent[..50].iter().sum::<Duration>() > clock.remaining, "{spent:?}");
        assert!(spent.iter().all(|&time| time >= clock.increment && time < clock.remaining / 20));
    }

    #[test]
    fn a_long_game_of_hard_moves_keeps_enough_in_hand_for_a_stall() {
        let mut clock = Clock::new(Duration::from_secs(2), Duration::from_millis(20));
        for move_number in 1..=300 {
            let spent = plan(clock, move_number, OVERHEAD).0 * 3 / 2;
            clock.remaining = clock.remaining.saturating_sub(spent);
            assert!(clock.remaining > Duration::from_millis(220), "{clock:?} at {move_number}");
            clock.remaining += clock.increment;
        }
    }

    #[test]
    fn pondering_counts_towards_the_plan_but_not_against_the_clock() {
        let limits = Limits::clock(Clock::new(Duration::from_secs(10), Duration::ZERO));
        let time_manager = TimeManager::new(&Position::start(), &limits, OVERHEAD);
        let soft = time_manager.soft.unwrap();
        let hard = time_manager.hard.unwrap();
        assert!(!time_manager.is_past_hard_limit(hard, soft / 2));
        assert!(time_manager.is_past_hard_limit(hard + soft / 2, soft / 2));
        assert!(time_manager.is_past_hard_limit(soft * 2, soft * 2));
    }
}
