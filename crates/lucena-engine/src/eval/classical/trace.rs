//! Weights, the terms that they belong to, and the trace that collects them.

use std::fmt;

use lucena_chess::{Bitboard, Color};

/// An aspect of a position that a chess player would name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Term {
    /// The pawns and pieces on the board.
    Material,
    /// How they suit each other: the bishop pair, knights and rooks as pawns leave, no pawns.
    Imbalance,
    /// Doubled, isolated, backward and connected pawns.
    PawnStructure,
    /// How far the pawns have come, and the area that they control.
    Space,
    /// Pawns that no pawn can stop.
    PassedPawns,
    /// Where the pieces stand: centre and corners, outposts, bishops among their own pawns.
    Placement,
    /// The squares that the pieces can go to.
    Mobility,
    /// Rooks on open and half-open files.
    OpenFiles,
    /// Attacks on the enemy's pawns and pieces.
    Threats,
    /// The king's shelter, and the attack on it.
    KingSafety,
    /// Where the king stands: at home early, in the centre late.
    KingPosition,
    /// Having the move.
    Tempo,
}

impl Term {
    /// Every term, in the order that tables show them.
    pub const ALL: &[Self] = &[
        Self::Material,
        Self::Imbalance,
        Self::PawnStructure,
        Self::Space,
        Self::PassedPawns,
        Self::Placement,
        Self::Mobility,
        Self::OpenFiles,
        Self::Threats,
        Self::KingSafety,
        Self::KingPosition,
        Self::Tempo,
    ];
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Material => "material",
            Self::Imbalance => "imbalance",
            Self::PawnStructure => "pawn structure",
            Self::Space => "space",
            Self::PassedPawns => "passed pawns",
            Self::Placement => "piece placement",
            Self::Mobility => "mobility",
            Self::OpenFiles => "open files",
            Self::Threats => "threats",
            Self::KingSafety => "king safety",
            Self::KingPosition => "king position",
            Self::Tempo => "tempo",
        })
    }
}

/// A value for the middlegame and one for the endgame, in one integer so that they add together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair(i32);

impl Pair {
    /// Each value must fit 16 bits.
    pub const fn new(middlegame: i32, endgame: i32) -> Self {
        Self((endgame << 16) + middlegame)
    }

    /// The value with all the pieces on the board.
    #[inline(always)]
    pub const fn middlegame(self) -> i32 {
        self.0 as i16 as i32
    }

    /// The value with none.
    #[inline(always)]
    pub const fn endgame(self) -> i32 {
        (self.0 - self.middlegame()) >> 16
    }
}

/// The sign that a chess player expects of a weight. With the other sign it would make no sense in
/// an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// Never negative.
    Bonus,
    /// Never positive.
    Penalty,
    /// Good in some places and bad in others.
    Either,
}

/// One table of weights.
#[derive(Debug)]
pub struct Weights {
    /// Its place among the tables.
    pub id: usize,
    /// Its name in the source.
    pub name: &'static str,
    /// The lines of its comment in the source.
    pub doc: &'static [&'static str],
    /// What it counts towards.
    pub term: Term,
    /// The side of zero that the tuner keeps it on.
    pub sign: Sign,
    /// The weights, in hundredths of a pawn.
    pub values: &'static [Pair],
}

/// Declares a constant for each table, and `TABLES` with all of them.
macro_rules! weights {
    ($($(#[doc = $doc:literal])+ $name:ident: $term:ident, $sign:ident = [$(($mg:literal, $eg:literal)),+ $(,)?];)+) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Id {
            $($name),+
        }

        $(
            $(#[doc = $doc])+
            pub const $name: super::trace::Weights = super::trace::Weights {
                id: Id::$name as usize,
                name: stringify!($name),
                doc: &[$($doc),+],
                term: super::Term::$term,
                sign: super::trace::Sign::$sign,
                values: &[$(super::Pair::new($mg, $eg)),+],
            };
        )+

        /// Every table, in the order of their ids.
        pub const TABLES: &[super::trace::Weights] = &[$($name),+];
    };
}

pub(super) use weights;

/// Collects the terms of an evaluation.
pub trait Trace {
    /// Adds `count` times `weights.values[index]` for `side`.
    fn add(&mut self, side: Color, weights: &Weights, index: usize, count: i32);

    /// Adds a table's only weight once for each of `squares`.
    #[inline(always)]
    fn add_each(&mut self, side: Color, weights: &Weights, squares: Bitboard) {
        self.add(side, weights, 0, squares.count() as i32);
    }

    /// Adds a table's only weight if the condition holds.
    #[inline(always)]
    fn add_if(&mut self, side: Color, weights: &Weights, holds: bool) {
        self.add(side, weights, 0, holds.into());
    }
}

/// The trace that the search uses: White's total minus Black's.
impl Trace for Pair {
    #[inline(always)]
    fn add(&mut self, side: Color, weights: &Weights, index: usize, count: i32) {
        let amount = weights.values[index].0 * count;
        self.0 += if side == Color::White { amount } else { -amount };
    }
}
