//! How long to think.
//!
//! A soft limit decides whether to start another iteration, and stretches when the choice is hard.
//! A hard limit interrupts one, and is what keeps the flag from falling.

use std::time::Duration;

use lucena_chess::{Move, Position};

use super::params;
use crate::{Clock, Limits, Line, score::Score};

/// The time to keep in hand, in move overheads.
const CUSHION: u32 = 35;

pub struct Budget {
    /// The time for a move of ordinary difficulty, when playing on a clock.
    planned: Option<Duration>,
    hard: Option<Duration>,
    /// What the plan is multiplied by.
    difficulty: f32,
    previous_best: Option<Move>,
    /// How many iterations in a row have kept the best move.
    stability: u8,
    average_score: Option<Score>,
}

impl Budget {
    pub fn new(position: &Position, limits: &Limits, overhead: Duration) -> Self {
        let plan = limits.clock.map(|clock| plan(clock, position.fullmove_number(), overhead));
        // An overhead never takes more than half of a fixed time, or short ones would get nothing.
        let fixed = limits.move_time.map(|time| time.saturating_sub(overhead.min(time / 2)));
        Self {
            planned: plan.map(|(planned, _)| planned),
            hard: plan.map(|(_, hard)| hard).into_iter().chain(fixed).min(),
            difficulty: 1.0,
            previous_best: None,
            stability: 0,
            average_score: None,
        }
    }

    /// Whether to interrupt an iteration. Time spent pondering cost nothing on our clock, but it
    /// was thinking all the same: if it has met the plan, the move can be made at once.
    pub fn is_exhausted(&self, elapsed: Duration, pondered: Duration) -> bool {
        self.hard.is_some_and(|hard| elapsed.saturating_sub(pondered) >= hard)
            || !pondered.is_zero() && self.is_met(pondered)
    }

    /// Whether this much thought is enough.
    pub fn is_met(&self, elapsed: Duration) -> bool {
        self.planned.is_some_and(|planned| elapsed >= planned.mul_f32(self.difficulty))
    }

    /// Judges from a finished iteration how hard the choice is.
    pub fn revise(&mut self, best: &Line, effort_on_best: f32, is_forced: bool) {
        let unchanged = self.previous_best.replace(best.moves[0]) == Some(best.moves[0]);
        self.stability = if unchanged { (self.stability + 1).min(8) } else { 0 };
        let average = self.average_score.filter(|it| !it.is_decisive()).unwrap_or(best.score);
        self.average_score = Some(average.towards(best.score, 35));
        if best.depth < 5 {
            return;
        }
        let mate_is_plain = best.score.plies_to_mate().is_some_and(|plies| best.depth > plies + 8);
        if is_forced || mate_is_plain {
            self.difficulty = 0.0;
            return;
        }
        // Other moves that took long to refute are close rivals.
        let rivalry = 2.2 - 1.65 * effort_on_best;
        let wavering = 1.25 - 0.055 * f32::from(self.stability);
        let worry = (1.0 + (average - best.score) as f32 / 70.0).clamp(0.85, 1.5);
        self.difficulty = rivalry * wavering * worry;
    }
}

/// The planned time and the hard limit.
fn plan(clock: Clock, move_number: u32, overhead: Duration) -> (Duration, Duration) {
    // No game lasts a year, and the arithmetic below must not overflow.
    let year = Duration::from_hours(365 * 24);
    let usable = clock.remaining.min(year).saturating_sub(overhead);
    // A machine can stall for far longer than the usual overhead, and without an increment the
    // moves to come must pay that too. So the last of the clock is spent slowly, and refilled.
    let cushion = overhead.min(year) * CUSHION;
    let pool = usable.saturating_sub(cushion).max(usable / 4);
    let comfort = if usable < cushion { usable.div_duration_f32(cushion) } else { 1.0 };
    let income = clock.increment.min(year).mul_f32(comfort);

    // The longer a game has gone on, the fewer moves are likely to be left.
    let lateness = 0.8 + 0.01 * move_number.min(50) as f32;
    let open_ended = params::time_share() as f32 / 1000.0 * lateness;
    let share = match clock.moves_to_go {
        Some(moves @ 1..) => (0.7 / (moves as f32 + 0.5)).max(open_ended * 0.6),
        // Where the moves bring in nothing, the clock must pay for the whole ending too.
        _ if clock.increment <= overhead => {
            open_ended * params::sudden_death_share() as f32 / 100.0
        }
        _ => open_ended,
    };
    let planned = pool.mul_f32(share) + income * params::increment_share() as u32 / 100;
    let hard = (planned * params::time_overrun() as u32 / 100).min(usable * 7 / 10);
    (planned.min(hard), hard)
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
                let (planned, hard) =
                    plan(Clock { remaining, increment, moves_to_go }, 30, OVERHEAD);
                assert!(planned <= hard && hard <= remaining.saturating_sub(OVERHEAD));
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
        assert!(spent.iter().all(|&it| it > clock.remaining / 80 && it < clock.remaining / 20));
    }

    #[test]
    fn a_long_clock_is_mostly_spent_by_the_ending_and_then_lives_on_its_increment() {
        let clock = Clock::new(Duration::from_mins(90), Duration::from_secs(30));
        let spent = spending(clock, 200);
        assert!(spent[..50].iter().sum::<Duration>() > clock.remaining, "{spent:?}");
        assert!(spent.iter().all(|&it| it >= clock.increment && it < clock.remaining / 20));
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
        let budget = Budget::new(&Position::start(), &limits, OVERHEAD);
        let (planned, hard) = (budget.planned.unwrap(), budget.hard.unwrap());
        assert!(!budget.is_exhausted(hard, planned / 2));
        assert!(budget.is_exhausted(hard + planned / 2, planned / 2));
        assert!(budget.is_exhausted(planned * 2, planned * 2));
    }
}
