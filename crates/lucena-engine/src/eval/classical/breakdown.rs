//! The classical evaluation with its terms kept apart, for people to read.

use lucena_chess::{Color, Position};

use super::{
    FULL_SCALE, Pair, Term, Trace, endgame_scale, phase, taper, trace::Weights, trace_terms,
};

/// What each term of the classical evaluation gives each side, in hundredths of a pawn.
#[derive(Clone, Debug)]
pub struct Breakdown {
    terms: Terms,
    phase: i32,
    scale: i32,
}

#[derive(Clone, Debug, Default)]
struct Terms {
    by_side: [[Pair; 2]; Term::ALL.len()],
    total: Pair,
}

impl Trace for Terms {
    fn add(&mut self, side: Color, weights: &Weights, index: usize, count: i32) {
        self.by_side[weights.term as usize][side.index()].add(Color::White, weights, index, count);
        self.total.add(side, weights, index, count);
    }
}

impl Breakdown {
    /// Evaluates `position` term by term.
    pub fn of(position: &Position) -> Self {
        let mut terms = Terms::default();
        trace_terms(position, &mut terms);
        let leader = if terms.total.endgame() >= 0 { Color::White } else { Color::Black };
        Self { terms, phase: phase(position), scale: endgame_scale(position, leader) }
    }

    /// What `term` is worth to `side` at this stage of the game.
    pub fn worth(&self, term: Term, side: Color) -> i32 {
        taper(self.terms.by_side[term as usize][side.index()], self.phase, FULL_SCALE)
    }

    /// How much more `term` is worth to `side` than to the opponent.
    pub fn lead(&self, term: Term, side: Color) -> i32 {
        self.worth(term, side) - self.worth(term, !side)
    }

    /// White's lead in all the terms together, scaled down if the ending is drawish.
    pub fn total(&self) -> i32 {
        taper(self.terms.total, self.phase, self.scale)
    }
}

#[cfg(test)]
mod tests {
    use super::{
        super::{PawnCache, UNITS_PER_HUNDRED, evaluate},
        *,
    };

    #[test]
    fn the_terms_add_up_to_what_the_search_uses() {
        let mut cache = PawnCache::new();
        for position in crate::testing::random_positions(20) {
            let sign = if position.turn() == Color::White { 1 } else { -1 };
            let explained = sign * Breakdown::of(&position).total() * UNITS_PER_HUNDRED / 100;
            assert_eq!(explained, evaluate(lucena_cpu::Portable, &position, &mut cache));
        }
    }

    #[test]
    fn each_term_prefers_what_a_player_would() {
        for (term, better, worse) in [
            (Term::Material, "q3k3/8/8/8/8/8/3P4/3QK3 w", "3qk3/8/8/8/8/8/P7/3QK3 w"),
            (Term::Imbalance, "4k3/8/8/8/8/8/P7/2B1KB2 w", "4k3/8/8/8/8/8/P7/3BKB2 w"),
            (Term::PawnStructure, "4k3/8/8/8/8/2P5/3P4/4K3 w", "4k3/8/8/8/8/3P4/3P4/4K3 w"),
            (Term::Space, "7k/8/3P4/8/8/8/8/4K3 w", "7k/8/8/8/8/3P4/8/4K3 w"),
            (Term::PassedPawns, "7k/p7/8/3P4/8/8/8/4K3 w", "7k/2p5/8/3P4/8/8/8/4K3 w"),
            (Term::Placement, "4k3/8/8/8/3N4/8/8/4K3 w", "4k3/8/8/8/8/8/8/N3K3 w"),
            (Term::Mobility, "4k3/8/8/8/8/8/1B6/4K3 w", "4k3/8/8/8/8/8/1P1P4/2B1K3 w"),
            (Term::OpenFiles, "qr2k3/8/8/8/8/8/P7/Q1R1K3 w", "qr2k3/8/8/8/8/8/2P5/Q1R1K3 w"),
            (Term::Threats, "4k3/8/2n5/3P4/8/8/8/4K3 w", "4k3/8/n7/3P4/8/8/8/4K3 w"),
            (
                Term::KingSafety,
                "rnbqkbnr/8/8/8/8/8/5PPP/RNBQ1RK1 w",
                "rnbqkbnr/8/8/8/8/8/PPP5/RNBQ1RK1 w",
            ),
            (
                Term::KingPosition,
                "rnbqkbnr/8/8/8/8/8/8/RNBQ1RK1 w",
                "rnbqkbnr/8/8/8/4K3/8/8/RNBQ1R2 w",
            ),
            (Term::KingPosition, "4k3/8/8/8/4K3/8/8/8 w", "4k3/8/8/8/8/8/8/7K w"),
            (Term::Tempo, "4k3/8/8/8/8/8/8/4K3 w", "4k3/8/8/8/8/8/8/4K3 b"),
        ] {
            let worth = |fen: &str| Breakdown::of(&fen.parse().unwrap()).worth(term, Color::White);
            assert!(
                worth(better) > worth(worse),
                "{term}: {} against {}",
                worth(better),
                worth(worse)
            );
        }
    }
}
