//! The detectors, one file for each family.
//!
//! A pattern on the board is not enough. A tactic is named only if the line goes on to gain by it.

mod concessions;
mod defenders;
mod double_attacks;
pub mod draws;
pub mod endings;
mod flaws;
mod lines;
mod loose;
pub mod mates;
pub mod plans;
mod purposes;
#[cfg(test)]
pub mod testing;
pub mod timing;

use lucena_chess::{Bitboard, Color, Move, Position, Square, WideMove};

pub use self::flaws::{Defect, Flaw};
use super::{
    board::{Man, attacked_from, defenders, men},
    fact::{Duty, Fact, Pattern},
    play::Play,
};

/// Ideas further down a line than this many of the winner's moves are another story.
const MOST_STROKES: usize = 5;
/// The prize for what leads to mate, in pawns.
pub const MATE: i32 = 20;

/// The part of a line in which one side mates, wins material or attacks.
#[derive(Clone, Copy)]
pub struct Combination<'a> {
    pub play: &'a Play,
    /// The ply of the winner's first move, and the ply at which the point is made.
    pub first: usize,
    pub end: usize,
    /// Whether the point is an attack on the king, so that checks are a gain in themselves.
    pub is_attack: bool,
    /// The move before the line's first.
    pub last_move: Option<WideMove>,
}

/// A pattern, and the ply of the move that cashes it in.
type Found = Option<(Pattern, usize)>;

const DETECTORS: [fn(&Stroke<'_>) -> Found; 19] = [
    loose::hanging,
    loose::trap,
    double_attacks::fork,
    double_attacks::discovery,
    double_attacks::double_check,
    lines::pin_made,
    lines::pinned_target,
    lines::pinned_defender,
    lines::skewer,
    lines::x_ray,
    lines::clearance,
    defenders::deflection,
    defenders::overload,
    defenders::removal,
    defenders::interference,
    defenders::attraction,
    timing::intermezzo,
    timing::sacrifice,
    timing::promotion,
];

impl<'a> Combination<'a> {
    pub fn new(play: &'a Play, first: usize, end: usize, last_move: Option<WideMove>) -> Self {
        Self { play, first, end, is_attack: false, last_move }
    }

    fn winner(&self) -> Color {
        self.play.positions[self.first].turn()
    }

    fn mates(&self) -> bool {
        self.end == self.play.len() && self.play.is_mate_by(self.winner())
    }

    fn stroke(&self, ply: usize) -> Option<Stroke<'_>> {
        let mv = *self.play.first(self.end).get(ply).filter(|mv| !mv.is_castle())?;
        let (before, after) = (&self.play.positions[ply], &self.play.positions[ply + 1]);
        Some(Stroke { whole: self, play: self.play, ply, mv, before, after })
    }

    /// Its tactics, with the one that decides first.
    pub fn facts(&self) -> Vec<Fact> {
        let total = self.play.gain(self.winner(), self.first, self.end).min(9);
        let mut facts = Vec::new();
        for ply in (self.first..self.end).step_by(2).take(MOST_STROKES) {
            let Some(stroke) = self.stroke(ply) else { continue };
            for (pattern, payoff) in DETECTORS.iter().filter_map(|detect| detect(&stroke)) {
                let prize = stroke.prize(payoff);
                // A pawn picked up on the way is not what wins a piece or mates.
                if prize * 3 > if self.mates() { 6 } else { total } {
                    facts.push(Fact {
                        pattern,
                        moves: self.play.first(self.end).into(),
                        ply,
                        prize,
                    });
                }
            }
        }
        facts.sort_by_key(Fact::rank);
        facts
    }
}

impl Fact {
    /// Lower for what explains more: a means to the main gain, then the earlier, then the plainer.
    pub(in crate::explain) fn rank(&self) -> impl Ord + use<> {
        let is_vague = self.motif() >= super::Motif::Clearance;
        (is_vague, self.prize < 2, self.ply, self.motif())
    }
}

/// One move of the winning side.
#[derive(Clone, Copy)]
struct Stroke<'a> {
    whole: &'a Combination<'a>,
    play: &'a Play,
    ply: usize,
    mv: Move,
    before: &'a Position,
    after: &'a Position,
}

impl<'a> Stroke<'a> {
    fn us(&self) -> Color {
        self.before.turn()
    }

    fn enemies(&self) -> Bitboard {
        self.after.board().by_color(!self.us())
    }

    /// The man that moves, where it lands.
    fn mover(&self) -> Man {
        Man::on(self.after, self.mv.to())
    }

    fn victim(&self) -> Option<Man> {
        self.play.victim(self.ply)
    }

    /// The enemy men that the mover attacks.
    fn targets(&self) -> impl Iterator<Item = Man> + use<'a> {
        men(self.after, attacked_from(self.after, self.mv.to()) & self.enemies())
    }

    /// The opponent's move before this one.
    fn provocation(&self) -> Option<WideMove> {
        let earlier = |ply: usize| self.play.positions[ply].widen(self.play.moves[ply]);
        self.ply.checked_sub(1).map(earlier).or(self.whole.last_move)
    }

    fn reply(&self) -> Option<Move> {
        self.play.moves.get(self.ply + 1).copied().filter(|mv| !mv.is_castle())
    }

    /// Whether the reply takes the mover.
    fn is_taken(&self) -> bool {
        self.play.takes_the_last_mover(self.ply + 1)
    }

    /// The winner's next move.
    fn next(&self) -> Option<Self> {
        self.whole.stroke(self.ply + 2)
    }

    /// What this move aims at on its square: the man that it takes, or else the square itself.
    fn aim(&self) -> Duty {
        self.victim().map_or(Duty::Square(self.mv.to()), Duty::Man)
    }

    /// Whether an attack on `target` demands an answer.
    fn is_menace(&self, by: Man, target: Man) -> bool {
        target.worth() > by.worth() || defenders(self.after, target.square).is_empty()
    }

    /// What the winner gains from this move until the exchange begun at ply `payoff` is over.
    fn profit(&self, payoff: usize) -> i32 {
        self.play.gain(self.us(), self.ply, self.play.exchange_end(payoff))
    }

    /// What comes of this move by way of the one at `payoff`. If that is forcing, it shares the
    /// credit for what the whole line wins.
    fn prize(&self, payoff: usize) -> i32 {
        let (whole, mv) = (self.whole, self.play.moves[payoff]);
        let is_forcing = self.play.gives_check(payoff) || mv.promotion().is_some();
        match (is_forcing || payoff + 1 == whole.end, whole.mates()) {
            (true, true) => MATE,
            (true, false) if whole.is_attack && self.play.gives_check(payoff) => 3,
            (true, false) => self.play.gain(self.us(), self.ply, whole.end),
            (false, _) => self.profit(payoff),
        }
    }

    /// The ply at which the man now on `square` is won, within the winner's next two moves.
    fn wins(&self, square: Square) -> Option<usize> {
        let ply = self.play.capture_of(square, self.ply + 1)?;
        (ply <= self.ply + 4 && ply < self.whole.end && self.profit(ply) > 0).then_some(ply)
    }

    /// As [`Self::wins`], if `by` takes it where it stands.
    fn wins_with(&self, by: Man, target: Man) -> Option<usize> {
        let is_so = |mv: Move| (mv.from(), mv.to()) == (by.square, target.square);
        self.wins(target.square).filter(|&ply| is_so(self.play.moves[ply]))
    }
}
