//! What a node of the tree is asked, and what it answers.

use lucena_chess::{Move, Position};

use crate::{Bound, score::Score, transposition::Entry};

/// Whether a node needs its exact score, known at compile time.
pub trait NodeKind {
    const PV: bool;
}

/// A node that may lie on the principal variation. It is searched with care.
pub struct Pv;

/// A node that only has to say whether it is above or below one score. Nearly all are.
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
    /// The scores within `margin` of `centre`, as far as scores go.
    pub fn around(centre: Score, margin: i32) -> Self {
        Self {
            alpha: (centre - margin).max(-Score::INFINITE),
            beta: (centre + margin).min(Score::INFINITE),
        }
    }

    /// Asks only whether the score reaches `beta`.
    #[inline(always)]
    pub fn reaching(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// A window is never empty, and off the principal variation it is a null window.
    #[inline(always)]
    pub fn check<N: NodeKind>(self) {
        debug_assert!(-Score::INFINITE <= self.alpha && self.beta <= Score::INFINITE);
        debug_assert!(if N::PV { self.alpha < self.beta } else { self.beta - self.alpha == 1 });
    }

    /// The same question from the opponent's side.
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
    /// Whether the parent expects this node to refute its move.
    pub cut_node: bool,
    /// A move to leave out, in order to see whether any other is as good.
    pub excluded: Option<Move>,
    /// What the hash table knows. `tt_pv` also counts this visit.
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
    /// `None` when the score is not worth remembering.
    pub bound: Option<Bound>,
}

impl Best {
    #[inline(always)]
    pub fn passing(score: Score) -> Self {
        Self { score, mv: None, bound: None }
    }
}
