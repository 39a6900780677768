//! Making a search's line fit to be told: played to the end of its fight, and with the capture that
//! any reader would ask about.

use lucena_chess::{Color, Game, Move};

use super::{
    board::{balance, cheapest_capture, exchange},
    material::Haul,
    play::{HORIZON, Play},
};
use crate::Assessment;

/// A line shorter than this may stop before its point is made.
const LEAST_PLIES: usize = 10;
/// The points of winning chances within which a recapture is as good as the engine's defence.
const AS_GOOD: f64 = 8.0;

/// Answers further questions with short searches.
pub trait Oracle {
    /// The best line and its worth, if anything is known.
    fn ask(&mut self, game: &Game) -> Option<(Vec<Move>, Assessment)>;
}

/// One of the two lines being compared.
pub struct Branch {
    pub play: Play,
    pub assessment: Assessment,
    /// The side whose ideas it shows: the opponent after the move, and the mover after the best.
    pub winner: Color,
    /// The ply of that side's first move.
    pub first: usize,
    /// What happens if the loser takes a man that the line leaves on offer.
    pub aside: Option<Aside>,
}

pub struct Aside {
    pub play: Play,
    /// The ply of the capture.
    pub ply: usize,
    /// How much of the line shows what is wrong with it.
    pub end: usize,
}

impl Branch {
    pub fn new(play: Play, assessment: Assessment, first: usize, oracle: &mut dyn Oracle) -> Self {
        let (winner, play) = (play.positions[first].turn(), played_out(play, oracle));
        let mut branch = Self { play, assessment, winner, first, aside: None };
        branch.try_the_declined_capture(oracle);
        branch
    }

    pub fn mates(&self) -> bool {
        self.assessment.mate_by(self.winner).is_some() && self.play.is_mate_by(self.winner)
    }

    /// The winner's lead in centipawns.
    pub fn lead(&self) -> i32 {
        self.assessment.lead(self.winner)
    }

    /// The material that the winner gains after ply `from`, if it is at least so many pawns.
    pub fn haul(&self, from: usize, pawns: i32) -> Option<Haul> {
        let haul = Haul::of_at_least(pawns, &self.play, self.winner, from);
        // What the loser gives up for a winning attack is not won.
        let is_an_investment =
            self.lead() < -100 && balance(&self.play.positions[haul.to], self.winner) > 0;
        (haul.pawns > 0 && !is_an_investment).then_some(haul)
    }

    /// Whether, before `end`, the loser starts an exchange that costs it material.
    pub fn loser_sacrifices(&self, end: usize) -> bool {
        (self.first + 1..end).step_by(2).any(|ply| {
            let (position, mv) = (&self.play.positions[ply], self.play.moves[ply]);
            mv.is_capture() && exchange(position, mv) <= -2
        })
    }

    /// The plies of the winner's moves before `end`.
    pub fn strokes(&self, end: usize) -> impl Iterator<Item = usize> + use<> {
        (self.first..end.min(self.play.len())).step_by(2)
    }

    /// An engine that is lost anyway may not bother to take back, which would make an exchange look
    /// like a whole rook. And where taking really fails, that is the point of the move.
    fn try_the_declined_capture(&mut self, oracle: &mut dyn Oracle) {
        let (play, winner) = (&self.play, self.winner);
        let declined = self.strokes(self.first + 7).find_map(|offer| {
            let (position, square) = (&play.positions[offer + 1], play.moves[offer].to());
            let capture = cheapest_capture(position, square)?;
            let least = if self.mates() || play.moves[offer].is_capture() { 1 } else { 2 };
            let is_taken = play
                .capture_of(square, offer + 1)
                .is_some_and(|ply| ply <= offer + 3 && play.moves[ply].to() == square);
            (!is_taken && exchange(position, capture) >= least).then_some((offer + 1, capture))
        });
        let Some((ply, capture)) = declined else { return };
        let taken = play.branch(ply, &[capture]);
        let Some((moves, assessment)) = oracle.ask(&taken.game_at(ply + 1)) else { return };
        let taken = taken.branch(ply + 1, &moves);
        let [haul, otherwise] = [&taken, play].map(|it| Haul::of(it, winner, 0));
        let cost = assessment.chances(winner) - self.assessment.chances(winner);
        if self.mates() && taken.is_mate_by(winner) && taken.len() == play.len() {
            self.play = taken;
        } else if taken.is_mate_by(winner) {
            self.aside = Some(Aside { end: taken.len(), play: taken, ply });
        } else if self.mates() {
            // The short search has not found the mate.
        } else if haul.pawns < otherwise.pawns && cost < AS_GOOD {
            self.play = taken;
        } else if haul.pawns > 0 && haul.to > ply + 1 && cost > -AS_GOOD {
            self.aside = Some(Aside { end: haul.to, play: taken, ply });
        }
    }
}

/// Goes on from the end of a line that is short or stops in the middle of a fight.
fn played_out(mut play: Play, oracle: &mut dyn Oracle) -> Play {
    for _ in 0..3 {
        let game = play.game_at(play.len());
        let is_settled = play.pauses().next_back().is_some_and(|ply| ply >= LEAST_PLIES);
        if is_settled || play.len() >= HORIZON || game.ending().is_some() {
            break;
        }
        let Some((moves, _)) = oracle.ask(&game) else { break };
        play = play.branch(play.len(), &moves);
    }
    play
}
