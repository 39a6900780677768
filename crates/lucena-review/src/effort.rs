//! How hard a review searches.

use std::time::Duration;

use lucena_engine::Limits;

/// A search may use this many times its share of nodes in order to finish an iteration.
const NODE_ALLOWANCE: u64 = 3;

/// How hard to search each position. Around an error, the reviewer searches four times as hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// About this many nodes. The review is then the same on every machine, as it is for a depth.
    Nodes(u64),
    /// A depth in plies.
    Depth(u32),
    /// A time.
    Time(Duration),
}

impl Default for Effort {
    fn default() -> Self {
        Self::Nodes(25_000)
    }
}

/// The size of one search, relative to the [`Effort`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SearchBudget {
    /// To rule something out cheaply.
    Quick,
    /// For a question that an explanation asks.
    Explanation,
    /// For every position of a game.
    Normal,
    /// To confirm an error.
    Confirmation,
    /// For a puzzle, which must be right.
    Deep,
    /// To test a claim by forbidding a move.
    Proof,
    /// For an error that the ends of its lines do not bear out.
    Recheck,
}

impl SearchBudget {
    pub fn is_for_an_explanation(self) -> bool {
        matches!(self, Self::Explanation | Self::Proof)
    }
}

impl Effort {
    pub(crate) fn limits(self, budget: SearchBudget) -> Limits {
        let (quarters, extra_plies): (u32, i32) = match budget {
            SearchBudget::Quick => (1, -3),
            SearchBudget::Explanation => (2, -2),
            SearchBudget::Normal | SearchBudget::Proof => (4, 0),
            SearchBudget::Confirmation => (16, 3),
            SearchBudget::Recheck => (32, 4),
            SearchBudget::Deep => (64, 6),
        };
        match self {
            Self::Nodes(nodes) => {
                Limits::nodes(nodes.saturating_mul(quarters.into()) / 4 * NODE_ALLOWANCE)
            }
            Self::Depth(depth) => Limits::depth(depth.saturating_add_signed(extra_plies).max(1)),
            Self::Time(time) => Limits::move_time((time / 4).saturating_mul(quarters)),
        }
    }

    /// No new iteration starts after this many nodes: three quarters of the search's share.
    pub(crate) fn soft_node_limit(self, budget: SearchBudget) -> Option<u64> {
        self.limits(budget).nodes.map(|hard_limit| hard_limit / NODE_ALLOWANCE / 4 * 3)
    }
}
