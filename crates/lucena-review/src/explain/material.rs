//! What a line wins, counted where its exchanges have ended.

use lucena_chess::{Bitboard, Color, Kind};

use super::{
    board::{balance, is_minor},
    variation::Variation,
};

/// Material that comes back within this many plies was never lost.
const LASTING: usize = 6;

/// What a side has won, or lost if it is negative, between two plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaterialGain {
    pub pawns: i32,
    pub from: usize,
    pub to: usize,
}

impl MaterialGain {
    /// The first change in material after `from` that lasts, unless a far larger one follows it.
    pub fn of(line: &Variation, side: Color, from: usize) -> Self {
        Self::of_at_least(1, line, side, from)
    }

    /// The same, but blind to changes of fewer than so many pawns.
    pub fn of_at_least(pawns: i32, line: &Variation, side: Color, from: usize) -> Self {
        let is_far_larger =
            |later: Self, first: Self| later.pawns * first.pawns.signum() > 2 * first.pawns.abs();
        let lasting =
            Self::lasting(line, side, from).into_iter().filter(|gain| gain.pawns.abs() >= pawns);
        let chosen =
            lasting.reduce(|first, later| if is_far_larger(later, first) { later } else { first });
        chosen.unwrap_or(Self { pawns: 0, from, to: line.stop_near(from + 1) })
    }

    /// The change at each quiet point of the line after `from`, if it is not soon undone.
    pub fn lasting(line: &Variation, side: Color, from: usize) -> Vec<Self> {
        let at = |to| Self { pawns: line.gain(side, from, to), from, to };
        let all: Vec<_> = line.quiet_plies().filter(|&ply| ply > from).map(at).collect();
        let lasts = |gain: &Self| {
            let mut soon =
                all.iter().filter(|later| (gain.to..=gain.to + LASTING).contains(&later.to));
            let least = gain.pawns.abs() - i32::from(gain.pawns.abs() >= 3);
            // A piece that is taken back a move later was only traded, whatever pawns fall with it.
            let pieces = |to| line.pieces_gained(side, from, to) * gain.pawns.signum();
            gain.pawns != 0
                && soon.all(|later| {
                    later.pawns * gain.pawns.signum() >= least
                        && (pieces(gain.to) <= 0
                            || pieces(later.to) > 0
                            || later.pawns.abs() > gain.pawns.abs())
                })
        };
        all.iter().copied().filter(lasts).collect()
    }
}

/// The pieces that changed hands, less those that were traded for their like.
#[derive(Clone, Debug, Default)]
pub struct CapturedPieces {
    /// Each from the most valuable down.
    pub won: Vec<Kind>,
    pub given: Vec<Kind>,
    /// How many more new pieces the winner is left with.
    pub promotions: i32,
    /// Whether the count starts after a capture by the line's first move.
    pub follows_a_capture: bool,
    /// Whether the winner was behind, and is now level.
    pub levels_the_material: bool,
}

impl CapturedPieces {
    /// Whether more than pawns is won.
    pub fn has_a_piece(&self) -> bool {
        self.promotions > 0 || self.won.iter().any(|&kind| kind != Kind::Pawn)
    }

    pub fn of(line: &Variation, winner: Color, gain: MaterialGain) -> Self {
        let mut captured = Self::default();
        let mut promoted = Bitboard::EMPTY;
        // What is left once the plain trades are out is what a reader sees fall.
        let is_swap = |ply: usize| {
            let minor = |ply| line.victim(ply).is_some_and(|piece| is_minor(piece.kind));
            let is_a_pair = ply + 2 <= gain.to && line.exchange_end(ply) == ply + 2;
            ply >= gain.from
                && is_a_pair
                && !line.takes_the_last_mover(ply)
                && minor(ply)
                && minor(ply + 1)
        };
        for ply in gain.from..gain.to {
            let mv = line.moves[ply];
            let is_traded = is_swap(ply) || ply > 0 && is_swap(ply - 1);
            if let Some(victim) = line.victim(ply).filter(|_| !is_traded) {
                // A new queen that is taken has cost its side only the pawn.
                let kind = if promoted.has(victim.square) { Kind::Pawn } else { victim.kind };
                captured.add(kind, line.positions[ply].turn() == winner);
            }
            let is_new = mv.promotion().is_some() || promoted.has(mv.from());
            promoted = promoted - Bitboard::of(mv.from()) - Bitboard::of(mv.to());
            promoted |= if is_new { Bitboard::of(mv.to()) } else { Bitboard::EMPTY };
        }
        let left =
            |side| (promoted & line.positions[gain.to].board().by_color(side)).count() as i32;
        captured.promotions = left(winner) - left(!winner);
        captured.levels_the_material =
            gain.from == 0 && balance(&line.positions[gain.to], winner) == 0;
        captured.follows_a_capture = gain.from > 0;
        captured.cancel(|a, b| a == b);
        captured.cancel(|a, b| is_minor(a) && is_minor(b));
        captured
    }

    fn add(&mut self, kind: Kind, is_won: bool) {
        let list = if is_won { &mut self.won } else { &mut self.given };
        list.insert(list.partition_point(|other| other.index() > kind.index()), kind);
    }

    fn cancel(&mut self, is_trade: impl Fn(Kind, Kind) -> bool) {
        self.won.retain(|&won| {
            let place = self.given.iter().position(|&given| is_trade(won, given));
            place.map(|place| self.given.remove(place)).is_none()
        });
    }
}
