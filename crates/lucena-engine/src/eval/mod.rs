//! Judging a position without searching it.

pub mod classical;
pub mod endings;
pub mod neural;

use std::sync::Arc;

use lucena_chess::{Position, WideMove};
use lucena_cpu::{Cpu, Portable, enter};

use self::{
    classical::PawnCache,
    endings::mating,
    neural::{Format, Network, deep, shallow},
};
use crate::{
    Value,
    score::Score,
    search::params,
    wdl::{self, Model},
};

/// A way of judging positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// A neural network.
    Neural(Network),
    /// Named terms of chess knowledge: much weaker, but it can say why.
    Classical,
}

/// The built-in network.
impl Default for Evaluation {
    fn default() -> Self {
        Self::Neural(Network::built_in())
    }
}

impl Evaluation {
    /// The worth of `position` to the side to move, with no search.
    pub fn evaluate(&self, position: &Position) -> Value {
        let mut evaluator = Evaluator::new(self);
        evaluator.start(position);
        Value::Centipawns(Model::at(position).centipawns(evaluator.evaluate(Portable, position)))
    }
}

/// One thread's working state for an [`Evaluation`]. It follows the search up and down the tree.
pub struct Evaluator(State);

enum State {
    Deep(deep::Accumulators),
    Shallow(shallow::Accumulators),
    Classical(PawnCache),
}

impl Evaluator {
    /// Takes all the memory that it will need.
    pub fn new(evaluation: &Evaluation) -> Self {
        Self(match evaluation {
            Evaluation::Neural(network) => match &network.format {
                Format::Deep(weights) => State::Deep(deep::Accumulators::new(Arc::clone(weights))),
                Format::Shallow(weights) => {
                    State::Shallow(shallow::Accumulators::new(Arc::clone(weights)))
                }
            },
            Evaluation::Classical => State::Classical(PawnCache::new()),
        })
    }

    /// Begins a new tree.
    pub fn start(&mut self, root: &Position) {
        match &mut self.0 {
            State::Deep(accumulators) => accumulators.start(root),
            State::Shallow(accumulators) => accumulators.start(root),
            State::Classical(_) => {}
        }
    }

    /// Follows a move. A null move needs no following.
    #[inline(always)]
    pub fn push(&mut self, mv: WideMove, child: &Position) {
        match &mut self.0 {
            State::Deep(accumulators) => accumulators.push(child),
            State::Shallow(accumulators) => accumulators.push(mv, child),
            State::Classical(cache) => cache.prefetch(child),
        }
    }

    /// Takes the last move back.
    #[inline(always)]
    pub fn pop(&mut self) {
        match &mut self.0 {
            State::Deep(accumulators) => accumulators.pop(),
            State::Shallow(accumulators) => accumulators.pop(),
            State::Classical(_) => {}
        }
    }

    /// The score of `position`, which must have the board that the moves have led to.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> Score {
        if endings::stalemate::has_happened(position) {
            return Score::DRAW;
        }
        if let Some(score) = mating::evaluate(position) {
            return score;
        }
        let scaled = |verdict: i32| verdict.saturating_mul(fighting_chances(position)) / 1024;
        let units = match &mut self.0 {
            State::Deep(accumulators) => scaled(accumulators.evaluate(cpu, position)),
            State::Shallow(accumulators) => {
                scaled(enter!(cpu, accumulators.evaluate(cpu, position)))
            }
            State::Classical(cache) => enter!(cpu, classical::evaluate(cpu, position, cache)),
        };
        mating::clamp_below_mop_up(endings::corrected(position, units))
    }
}

/// The same advantage wins more often with more pieces on the board. In 1024ths.
#[inline(always)]
fn fighting_chances(position: &Position) -> i32 {
    params::eval_scale_base()
        + params::eval_scale_per_material() * wdl::pieces(position).min(62) as i32 / 16
}

#[cfg(test)]
mod tests {
    use lucena_cpu::{Path, dispatch};

    use super::*;
    use crate::testing::{
        random_deep_file, random_move, random_positions, random_shallow_file, random_start,
        with_colours_swapped,
    };

    fn from_nothing(evaluation: &Evaluation, position: &Position) -> Score {
        let mut evaluator = Evaluator::new(evaluation);
        evaluator.start(position);
        evaluator.evaluate(Portable, position)
    }

    /// The shipped ones, and networks of both formats whose widths take every loop's last branch.
    fn evaluations() -> impl Iterator<Item = Evaluation> {
        let files = [random_shallow_file(), random_deep_file(128), random_deep_file(896)];
        let networks = files.map(|file| Evaluation::Neural(Network::read(&file[..]).unwrap()));
        [Evaluation::default(), Evaluation::Classical].into_iter().chain(networks)
    }

    #[test]
    fn swapping_the_colours_changes_nothing() {
        for evaluation in evaluations() {
            for position in random_positions(20) {
                let both = [position, with_colours_swapped(&position)];
                let [score, swapped] = both.map(|position| from_nothing(&evaluation, &position));
                assert_eq!(score, swapped, "{evaluation:?}\n{position}");
            }
        }
    }

    /// Wanders down and up a tree, with null moves and evaluating only now and then, as a search does.
    fn wander(evaluation: &Evaluation, path: Path, seed: u64, played: &mut Vec<WideMove>) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut evaluator, mut line) =
            (Evaluator::new(evaluation), vec![random_start(&mut random)]);
        evaluator.start(&line[0]);
        for _ in 0..400 {
            let mut position = line[line.len() - 1];
            if random.u8(..8) == 0 {
                position = position.pass().unwrap_or(position);
            }
            if random.u8(..3) == 0 {
                let (evaluator, position) = (&mut evaluator, &position);
                let updated = dispatch!(path, |cpu| evaluator.evaluate(cpu, position));
                assert_eq!(updated, from_nothing(evaluation, position), "{path:?}\n{position}");
            }
            let goes_on = line.len() == 1 || line.len() < 200 && random.u8(..4) > 0;
            if let Some(mv) = random_move(&position, &mut random).filter(|_| goes_on) {
                line.push(position.play(mv));
                evaluator.push(position.widen(mv), &position.play(mv));
                played.push(position.widen(mv));
            } else {
                line.pop();
                evaluator.pop();
            }
        }
    }

    #[test]
    fn updating_on_every_path_equals_recomputing_portably() {
        for evaluation in evaluations() {
            for path in Path::available() {
                let mut played = Vec::new();
                (0..25).for_each(|seed| wander(&evaluation, path, seed, &mut played));
                let kinds: [fn(&WideMove) -> bool; 4] = [
                    |wide| wide.mv.is_castle(),
                    |wide| wide.mv.is_en_passant(),
                    |wide| wide.mv.promotion().is_some() && wide.mv.is_capture(),
                    |wide| wide.moved.is(lucena_chess::Kind::King) && wide.mv.is_capture(),
                ];
                assert!(kinds.iter().all(|kind| played.iter().any(kind)), "a kind went untested");
            }
        }
    }
}
