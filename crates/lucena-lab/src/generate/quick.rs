//! A game with no real search, for when the number of games matters most.
//!
//! A player looks one move ahead and at the captures after it. The game itself is the deeper
//! search: when it shows that a recent move was much worse than another seemed, that move is taken
//! back. This is best-first minimax, and all but a few of the positions it expands are the game's.
//!
//! Most moves gain about what they would have gained a turn earlier. So a move is guessed at from
//! its last evaluation, and is evaluated again only if the guess puts it in the lead.

use arrayvec::ArrayVec;
use fastrand::Rng;
use lucena_chess::{Kind, Move, MoveList, Position};
use lucena_cpu::{Cpu, Path, dispatch, enter};
use lucena_engine::training::{Evaluator, UNITS_PER_PAWN, is_mating_ending, see_at_least};

use super::sampler::TreeSampler;

/// A game ends after this many plies with no capture and no pawn move.
const STALE_PLIES: u32 = 30;
const MATE: i32 = 20_000;
/// How much better another move must seem for one to be taken back.
const REGRET: i32 = UNITS_PER_PAWN / 2;
/// How far back a move can be taken.
const MEMORY_PLIES: usize = 6;
const MOST_TAKEBACKS: u32 = 60;
/// Beyond this lead a generous player gives some away, which makes for sacrifices and long games.
const AMPLE: i32 = 3 * UNITS_PER_PAWN / 2;
/// Beyond this lead the game soon ends.
const DECIDED: i32 = 3 * UNITS_PER_PAWN;
const MOST_DECIDED_PLIES: u32 = 16;
const MOST_CAPTURES: u32 = 6;

/// How much is known of a move's worth.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Insight {
    Guessed,
    Evaluated,
    /// The captures after it have been tried too.
    Settled,
}

#[derive(Clone, Copy)]
struct Choice {
    mv: Move,
    score: i32,
    insight: Insight,
}

/// A position of the game. Its first choice is the move that is played.
struct Turn {
    position: Position,
    /// The position's static score.
    score: i32,
    choices: Vec<Choice>,
}

struct Player<'a, C> {
    cpu: C,
    evaluator: &'a mut Evaluator,
    sampler: &'a mut TreeSampler,
    random: &'a mut Rng,
    /// The most that is added to a move's score by chance.
    whim: i32,
    /// The share of new quiet moves, in quarters, that are evaluated even if another looks good.
    attention: u8,
    /// By side, origin and destination: what the move gained when it was last evaluated.
    gains: Box<[[[Option<i16>; 64]; 64]; 2]>,
}

pub fn play(
    evaluator: &mut Evaluator,
    start: Position,
    sampler: &mut TreeSampler,
    random: &mut Rng,
) {
    let whim = random.i32(0..UNITS_PER_PAWN / 6);
    let attention = random.u8(1..=3);
    let gains = vec![[[None; 64]; 64]; 2].try_into().expect("there are two sides");
    dispatch!(Path::best(), |cpu| {
        Player { cpu, evaluator, sampler, random, whim, attention, gains }.play(start);
    });
}

impl<C: Cpu> Player<'_, C> {
    #[inline(always)]
    fn play(&mut self, start: Position) {
        let mut takebacks = self.random.u32(MOST_TAKEBACKS / 4..=MOST_TAKEBACKS);
        let mut decided_plies = self.random.u32(..=MOST_DECIDED_PLIES);
        let is_generous = self.random.u8(..3) > 0;
        let mut position = start;
        let mut recent = ArrayVec::<Turn, MEMORY_PLIES>::new();
        while position.halfmove_clock() < STALE_PLIES
            && !position.has_insufficient_material()
            && !is_mating_ending(&position)
        {
            let mut turn = self.consider(position);
            let mut score = self.choose(&mut turn);
            if takebacks > 0
                && let Some(regretted) = Self::back_up(&mut recent, score)
            {
                takebacks -= 1;
                turn = regretted;
                self.evaluator.start(&turn.position);
                score = self.choose(&mut turn);
            }
            if turn.choices.is_empty() || score.abs() >= DECIDED && decided_plies == 0 {
                return;
            }
            decided_plies -= u32::from(score.abs() >= DECIDED);
            let gives_away = is_generous && score > AMPLE && self.choose_generously(&mut turn);
            position = turn.position;
            position.play_unchecked(turn.choices[0].mv);
            if recent.is_full() {
                recent.remove(0);
            }
            recent.push(turn);
            if gives_away {
                recent.clear();
            }
        }
    }

    /// Passes the latest `score` back along the game, and ends that at a move which is regretted.
    #[inline(always)]
    fn back_up(recent: &mut ArrayVec<Turn, MEMORY_PLIES>, mut score: i32) -> Option<Turn> {
        for ply in (0..recent.len()).rev() {
            let (played, others) = recent[ply].choices.split_first_mut()?;
            played.score = -score;
            let other = others.iter().map(|choice| choice.score).max().unwrap_or(-MATE);
            if other > played.score + REGRET {
                recent.truncate(ply + 1);
                return recent.pop();
            }
            score = played.score.max(other);
        }
        None
    }

    #[inline(always)]
    fn consider(&mut self, position: Position) -> Turn {
        self.evaluator.start(&position);
        let score = self.evaluate(&position);
        let mut moves = MoveList::new();
        position.generate::<true, true>(self.cpu, &mut moves);
        let mut turn = Turn { position, score, choices: Vec::with_capacity(moves.len()) };
        for (n, &mv) in moves.iter().enumerate() {
            let gain = *self.gain(&position, mv);
            let guess = score + gain.map_or(-UNITS_PER_PAWN / 8, i32::from);
            let chance = self.random.u8(..32);
            let is_evaluated = match gain {
                _ if !mv.is_quiet() => see_at_least(self.cpu, &position, mv, 0) || chance < 4,
                None => chance < 8 * self.attention,
                Some(_) => chance < 2,
            };
            let score = if mv.is_quiet() { guess } else { score - UNITS_PER_PAWN };
            turn.choices.push(Choice { mv, score, insight: Insight::Guessed });
            if is_evaluated {
                self.look_closer(&mut turn, n);
            }
        }
        turn
    }

    #[inline(always)]
    fn gain(&mut self, position: &Position, mv: Move) -> &mut Option<i16> {
        &mut self.gains[position.turn().index()][mv.from().index()][mv.to().index()]
    }

    /// Puts the best move first, and returns its score. Captures can only lower a move's score, so
    /// they need trying only after the move that is leading.
    #[inline(always)]
    fn choose(&mut self, turn: &mut Turn) -> i32 {
        while let Some(leader) = (0..turn.choices.len()).max_by_key(|&n| turn.choices[n].score) {
            if turn.choices[leader].insight == Insight::Settled {
                turn.choices.swap(0, leader);
                return turn.choices[0].score;
            }
            self.look_closer(turn, leader);
        }
        if turn.position.in_check() { -MATE } else { 0 }
    }

    /// Puts first a move that leaves the game about level, if one is soon found.
    #[inline(always)]
    fn choose_generously(&mut self, turn: &mut Turn) -> bool {
        for _ in 0..4 {
            let tried = self.random.usize(..turn.choices.len());
            while turn.choices[tried].insight != Insight::Settled {
                self.look_closer(turn, tried);
            }
            if turn.choices[tried].score.abs() < UNITS_PER_PAWN {
                turn.choices.swap(0, tried);
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn look_closer(&mut self, turn: &mut Turn, choice: usize) {
        let choice = &mut turn.choices[choice];
        let child = self.make(&turn.position, choice.mv);
        if choice.insight == Insight::Guessed {
            choice.score = self.random.i32(0..=self.whim) - self.evaluate(&child);
            choice.insight = Insight::Evaluated;
            if choice.mv.is_quiet() {
                *self.gain(&turn.position, choice.mv) =
                    i16::try_from(choice.score - turn.score).ok();
            }
        } else {
            choice.score = -self.quiesce(&child, -choice.score, MATE, MOST_CAPTURES);
            choice.insight = Insight::Settled;
        }
        self.evaluator.pop();
    }

    /// The score after winning captures, for a side that is sure of `alpha` without them.
    fn quiesce(&mut self, position: &Position, mut alpha: i32, beta: i32, depth: u32) -> i32 {
        let cpu = self.cpu;
        enter!(cpu, {
            let mut noisy = MoveList::new();
            position.generate::<true, false>(cpu, &mut noisy);
            for &mv in noisy.iter() {
                let is_plain = mv.promotion().is_none_or(|kind| kind == Kind::Queen);
                if alpha < beta && depth > 0 && is_plain && see_at_least(cpu, position, mv, 1) {
                    let child = self.make(position, mv);
                    let floor = self.evaluate(&child).max(-beta);
                    let reply = if floor < -alpha {
                        self.quiesce(&child, floor, -alpha, depth - 1)
                    } else {
                        floor
                    };
                    alpha = alpha.max(-reply);
                    self.evaluator.pop();
                }
            }
            alpha
        })
    }

    #[inline(always)]
    fn make(&mut self, position: &Position, mv: Move) -> Position {
        let mut child = *position;
        child.play_unchecked(mv);
        self.evaluator.push(position.widen(mv), &child);
        child
    }

    #[inline(always)]
    fn evaluate(&mut self, position: &Position) -> i32 {
        let cpu = self.cpu;
        let evaluator = &mut *self.evaluator;
        let score = enter!(cpu, evaluator.evaluate(cpu, position)).units();
        self.sampler.offer(cpu, position, score);
        score
    }
}
