//! Judging a position without searching it.

pub mod classical;
pub mod mating;
pub mod neural;

use lucena_chess::{Position, WideMove};
use lucena_cpu::{Cpu, Portable};

use self::{
    classical::PawnCache,
    neural::{Accumulators, Network},
};
use crate::{Value, score::Score, wdl::Model};

/// A way of judging positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// A neural network.
    Neural(Network),
    /// Named terms of chess knowledge: much weaker, but it can say why.
    #[default]
    Classical,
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
pub enum Evaluator {
    Neural(Accumulators),
    Classical(PawnCache),
}

impl Evaluator {
    pub fn new(evaluation: &Evaluation) -> Self {
        match evaluation {
            Evaluation::Neural(network) => Self::Neural(Accumulators::new(network.clone())),
            Evaluation::Classical => Self::Classical(PawnCache::new()),
        }
    }

    pub fn start(&mut self, root: &Position) {
        if let Self::Neural(accumulators) = self {
            accumulators.start(root);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, mv: WideMove, child: &Position) {
        if let Self::Neural(accumulators) = self {
            accumulators.push(mv, child);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Self::Neural(accumulators) = self {
            accumulators.pop();
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> Score {
        if let Some(score) = mating::evaluate(position) {
            return score;
        }
        mating::below_technique(match self {
            Self::Neural(accumulators) => accumulators.evaluate(cpu, position),
            Self::Classical(cache) => classical::evaluate(cpu, position, cache),
        })
    }
}
