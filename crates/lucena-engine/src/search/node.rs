//! A node of the search tree: its inputs and its result.

use lucena_chess::{Move, Position};

use crate::{Bound, score::Score, transposition::Entry};

/// Whether a node needs its exact score, known at compile time.
pub trait NodeKind {
    const PV: bool;
}

/// A PV node: it may lie on the principal variation, so it needs an exact score.
pub struct Pv;

/// A node with a null window: it only has to show that it is above or below one score. Nearly all
/// nodes are of this kind.
pub struct NonPv;

impl NodeKind for Pv {
    const PV: bool = true;
}

impl NodeKind for NonPv {
    const PV: bool = false;
}

/// The scores that matter: we can already get `alpha`, and the opponent can avoid `beta`.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// The scores within `margin` of `centre`, limited to the range of scores.
    pub fn around(centre: Score, margin: i32) -> Self {
        Self {
            alpha: (centre - margin).max(-Score::INFINITE),
            beta: (centre + margin).min(Score::INFINITE),
        }
    }

    /// A null window, which asks only whether the score reaches `beta`.
    #[inline(always)]
    pub fn null_at(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// A window is never empty, and off the principal variation it is a null window.
    #[inline(always)]
    pub fn check<N: NodeKind>(self) {
        debug_assert!(-Score::INFINITE <= self.alpha && self.beta <= Score::INFINITE);
        debug_assert!(if N::PV { self.alpha < self.beta } else { self.beta - self.alpha == 1 });
    }

    /// The same window from the opponent's side.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// What a search with this window has shown by returning `score`.
    #[inline(always)]
    pub fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

#[allow(clippy::struct_field_names, reason = "a cut node is the field's own name")]
pub struct Node<'a> {
    pub position: &'a Position,
    pub window: Window,
    pub depth: i32,
    /// Whether this is an expected cut node: one that should fail high.
    pub cut_node: bool,
    /// The move that a singular extension search leaves out.
    pub excluded: Option<Move>,
    /// The position's hash table entry. Its `tt_pv` is also set if this node is a PV node.
    pub entry: Entry,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, window: Window, depth: i32, cut_node: bool) -> Self {
        Self { position, window, depth, cut_node, excluded: None, entry: Entry::UNKNOWN }
    }
}

/// The outcome of trying a node's moves.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    /// The last move to raise alpha.
    pub mv: Option<Move>,
    /// `None` when the score must not be stored in the hash table.
    pub bound: Option<Bound>,
}

impl Best {
    /// A score with no move, which is not stored in the hash table.
    #[inline(always)]
    pub fn score_only(score: Score) -> Self {
        Self { score, mv: None, bound: None }
    }
}
