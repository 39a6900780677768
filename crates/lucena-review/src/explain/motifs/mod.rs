//! The detectors, one file for each family.
//!
//! A pattern on the board is not enough. A tactic is named only if the line goes on to gain by it.

mod defenders;
mod double_attacks;
pub mod draws;
pub mod endings;
pub mod features;
pub mod key_move;
pub mod king_attack;
mod lines;
mod loose;
pub mod mates;
#[cfg(test)]
pub mod testing;
pub mod timing;
pub mod trades;

use lucena_chess::{Bitboard, Color, Move, Position, Square, WideMove};

use super::{
    board::{PlacedPiece, attacked_from, defenders, pieces_on},
    fact::Fact,
    pattern::{Duty, Pattern},
    variation::Variation,
};

/// Ideas further down a line than this many of the winner's moves are not told.
const MOST_MOVES: usize = 5;
/// The stake for what leads to mate, in pawns.
pub const MATE: i32 = 20;

/// The part of a line in which one side mates, wins material or attacks.
#[derive(Clone, Copy)]
pub struct Combination<'a> {
    pub line: &'a Variation,
    /// The ply of the winner's first move, and the ply at which the point is made.
    pub first: usize,
    pub end: usize,
    /// Whether the point is an attack on the king, so that checks are a gain in themselves.
    pub is_attack: bool,
    /// The move before the line's first.
    pub last_move: Option<WideMove>,
}

/// A pattern, and the ply of the move that wins something by it.
type Found = Option<(Pattern, usize)>;

const DETECTORS: [fn(&AttackingMove<'_>) -> Found; 20] = [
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
    defenders::chased_defender,
    defenders::interference,
    defenders::attraction,
    timing::intermezzo,
    timing::sacrifice,
    timing::promotion,
];

impl<'a> Combination<'a> {
    pub fn new(line: &'a Variation, first: usize, end: usize, last_move: Option<WideMove>) -> Self {
        Self { line, first, end, is_attack: false, last_move }
    }

    fn winner(&self) -> Color {
        self.line.positions[self.first].turn()
    }

    fn mates(&self) -> bool {
        self.end == self.line.len() && self.line.is_mate_by(self.winner())
    }

    fn attacking_move(&self, ply: usize) -> Option<AttackingMove<'_>> {
        let mv = *self.line.first(self.end).get(ply).filter(|mv| !mv.is_castle())?;
        let before = &self.line.positions[ply];
        let after = &self.line.positions[ply + 1];
        Some(AttackingMove { combination: self, line: self.line, ply, mv, before, after })
    }

    /// Its tactics, with the one that decides first.
    pub fn facts(&self) -> Vec<Fact> {
        let total = self.line.gain(self.winner(), self.first, self.end).min(9);
        let mut facts = Vec::new();
        for ply in (self.first..self.end).step_by(2).take(MOST_MOVES) {
            let Some(attack) = self.attacking_move(ply) else { continue };
            for (pattern, payoff) in DETECTORS.iter().filter_map(|detect| detect(&attack)) {
                let stake = attack.stake(payoff);
                // A pawn picked up on the way is not what wins a piece or mates.
                if stake * 3 > if self.mates() { 6 } else { total } {
                    facts.push(Fact {
                        pattern,
                        moves: self.line.first(self.end).into(),
                        ply,
                        stake,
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
        (is_vague, self.stake < 2, self.ply, self.motif())
    }
}

/// One move of the winning side.
#[derive(Clone, Copy)]
struct AttackingMove<'a> {
    combination: &'a Combination<'a>,
    line: &'a Variation,
    ply: usize,
    mv: Move,
    before: &'a Position,
    after: &'a Position,
}

impl<'a> AttackingMove<'a> {
    fn us(&self) -> Color {
        self.before.turn()
    }

    fn enemies(&self) -> Bitboard {
        self.after.board().by_color(!self.us())
    }

    /// The piece that moves, where it lands.
    fn mover(&self) -> PlacedPiece {
        PlacedPiece::on(self.after, self.mv.to())
    }

    fn victim(&self) -> Option<PlacedPiece> {
        self.line.victim(self.ply)
    }

    /// The enemy pieces that the mover attacks.
    fn targets(&self) -> impl Iterator<Item = PlacedPiece> + use<'a> {
        pieces_on(self.after, attacked_from(self.after, self.mv.to()) & self.enemies())
    }

    /// The opponent's move before this one.
    fn previous_move(&self) -> Option<WideMove> {
        let earlier = |ply: usize| self.line.positions[ply].widen(self.line.moves[ply]);
        self.ply.checked_sub(1).map(earlier).or(self.combination.last_move)
    }

    fn reply(&self) -> Option<Move> {
        self.line.moves.get(self.ply + 1).copied().filter(|mv| !mv.is_castle())
    }

    /// Whether the reply takes the mover.
    fn is_taken(&self) -> bool {
        self.line.takes_the_last_mover(self.ply + 1)
    }

    /// The winner's next move.
    fn next(&self) -> Option<Self> {
        self.combination.attacking_move(self.ply + 2)
    }

    /// What this move aims at on its square: the piece that it takes, or else the square itself.
    fn aim(&self) -> Duty {
        self.victim().map_or(Duty::Square(self.mv.to()), Duty::Piece)
    }

    /// Whether an attack on `target` demands an answer.
    fn is_threat(&self, by: PlacedPiece, target: PlacedPiece) -> bool {
        target.value() > by.value() || defenders(self.after, target.square).is_empty()
    }

    /// What the winner gains from this move until the exchange begun at ply `payoff` is over.
    fn profit(&self, payoff: usize) -> i32 {
        self.line.gain(self.us(), self.ply, self.line.exchange_end(payoff))
    }

    /// What comes of this move by way of the one at `payoff`. If that is forcing, it shares the
    /// credit for what the whole line wins.
    fn stake(&self, payoff: usize) -> i32 {
        let combination = self.combination;
        let mv = self.line.moves[payoff];
        let is_forcing = self.line.gives_check(payoff) || mv.promotion().is_some();
        match (is_forcing || payoff + 1 == combination.end, combination.mates()) {
            (true, true) => MATE,
            (true, false) if combination.is_attack && self.line.gives_check(payoff) => 3,
            (true, false) => self.line.gain(self.us(), self.ply, combination.end),
            (false, _) => self.profit(payoff),
        }
    }

    /// The ply at which the piece now on `square` is won, within the winner's next two moves.
    fn wins(&self, square: Square) -> Option<usize> {
        let ply = self.line.capture_of(square, self.ply + 1)?;
        (ply <= self.ply + 4 && ply < self.combination.end && self.profit(ply) > 0).then_some(ply)
    }

    /// As [`Self::wins`], if `by` takes it where it stands.
    fn wins_with(&self, by: PlacedPiece, target: PlacedPiece) -> Option<usize> {
        let is_so = |mv: Move| (mv.from(), mv.to()) == (by.square, target.square);
        self.wins(target.square).filter(|&ply| is_so(self.line.moves[ply]))
    }
}
