//! Who stands better, in a form that does not depend on whose move it is.

use std::fmt;

use lucena_chess::Color;
use lucena_engine::Value;

/// The lead that multiplies the odds by e. People convert far less surely than engines do, so this
/// curve is much flatter than the engine's own.
const CENTIPAWNS_PER_LOGIT: f64 = 235.0;

/// How a position stands. It displays from White's side: `+0.35`, `#-3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assessment {
    /// White's lead.
    Centipawns(i32),
    /// A forced mate.
    Mate {
        /// The side that gives it.
        winner: Color,
        /// The moves that side needs: 0 once it has.
        moves: u32,
    },
}

impl Assessment {
    /// From a search's value for the side to move.
    pub fn new(value: Value, turn: Color) -> Self {
        match value {
            Value::Centipawns(lead) => {
                Self::Centipawns(if turn == Color::White { lead } else { -lead })
            }
            Value::Mate(moves) => Self::Mate {
                winner: if moves > 0 { turn } else { !turn },
                moves: moves.unsigned_abs(),
            },
        }
    }

    /// The points that `side` can expect, as a percentage.
    pub fn chances(self, side: Color) -> f64 {
        let whites = match self {
            Self::Centipawns(lead) => {
                100.0 / (1.0 + (-f64::from(lead) / CENTIPAWNS_PER_LOGIT).exp())
            }
            Self::Mate { winner: Color::White, .. } => 100.0,
            Self::Mate { winner: Color::Black, .. } => 0.0,
        };
        if side == Color::White { whites } else { 100.0 - whites }
    }

    /// The lead of `side` in centipawns, held within what material could explain.
    pub(crate) fn lead(self, side: Color) -> i32 {
        const MOST: i32 = 2000;
        let whites = match self {
            Self::Centipawns(lead) => lead.clamp(-MOST, MOST),
            Self::Mate { winner: Color::White, .. } => MOST,
            Self::Mate { winner: Color::Black, .. } => -MOST,
        };
        if side == Color::White { whites } else { -whites }
    }

    /// The moves in which `side` mates, if it does.
    pub(crate) fn mate_by(self, side: Color) -> Option<u32> {
        match self {
            Self::Mate { winner, moves } if winner == side => Some(moves),
            _ => None,
        }
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(lead) => Value::Centipawns(lead).to_string(),
            Self::Mate { moves: 0, .. } => "mate".into(),
            Self::Mate { winner: Color::White, moves } => format!("#{moves}"),
            Self::Mate { winner: Color::Black, moves } => format!("#-{moves}"),
        })
    }
}
