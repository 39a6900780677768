//! Prepares a search's line for telling. It is extended until the captures end, and the defence
//! that any reader would ask about is tried.

use lucena_chess::{Color, Move, Position, Square};

use super::{
    board::{
        Phase, PlacedPiece, balance, cheapest_capture, exchange, is_safe, non_pawns, winnable,
    },
    material::MaterialGain,
    motifs::mates,
    oracle::Oracle,
    variation::{HORIZON, Variation},
};
use crate::Assessment;

/// A line shorter than this may stop before its point is made.
const LEAST_PLIES: usize = 10;
/// The points of winning chances within which a natural move is as good as the engine's.
const AS_GOOD: f64 = 8.0;

/// The centipawns within which another defence is as good as that of the line.
const AS_GOOD_CENTIPAWNS: i32 = 45;
/// At how many of its moves the loser is given another try.
const MOST_CHOICES: usize = 3;

/// One of the two lines being compared.
pub struct Branch {
    pub line: Variation,
    pub assessment: Assessment,
    /// The side whose ideas it shows: the opponent after the move, and the mover after the best.
    pub winner: Color,
    /// The ply of that side's first move.
    pub first: usize,
    /// What happens if the loser takes a piece that the line leaves on offer.
    pub defence: Option<Defence>,
}

/// A natural move that the engine does not play, and the line that shows why.
#[derive(Clone)]
pub struct Defence {
    pub line: Variation,
    /// The ply of the natural move.
    pub ply: usize,
    /// How much of the line shows what is wrong with it.
    pub end: usize,
}

impl Branch {
    pub fn new(
        line: Variation,
        assessment: Assessment,
        first: usize,
        oracle: &mut dyn Oracle,
    ) -> Self {
        let winner = line.positions[first].turn();
        let line = extended(line, oracle);
        let mut branch = Self { line, assessment, winner, first, defence: None };
        branch.try_the_delayed_capture(oracle);
        branch.try_keeping_the_gain(oracle);
        branch.try_the_declined_capture(oracle);
        branch
    }

    /// Whether this is the line after the worse move, which shows what that move allows.
    pub fn is_refutation(&self) -> bool {
        self.first == 1
    }

    pub fn mates(&self) -> bool {
        self.assessment.mate_by(self.winner).is_some() && self.line.is_mate_by(self.winner)
    }

    /// The winner's lead in centipawns.
    pub fn lead(&self) -> i32 {
        self.assessment.lead(self.winner)
    }

    /// The material that the winner gains after ply `from`, if it is at least so many pawns.
    pub fn material_gain(&self, from: usize, pawns: i32) -> Option<MaterialGain> {
        Some(MaterialGain::of_at_least(pawns, &self.line, self.winner, from))
            .filter(|&gain| self.is_won(gain))
    }

    /// Each point after ply `from` at which the winner has gained more than before, for good.
    pub fn material_gains(&self, from: usize) -> Vec<MaterialGain> {
        let mut gains = MaterialGain::lasting(&self.line, self.winner, from);
        let mut most = 0;
        gains.retain(|&gain| {
            let is_more = gain.pawns > most && self.is_won(gain);
            most = most.max(gain.pawns);
            is_more
        });
        gains
    }

    /// Whether the score leaves the loser little for what it gives up. A pawn is often offered.
    pub fn is_for_nothing(&self, gain: MaterialGain) -> bool {
        let ahead = balance(&self.line.positions[gain.to], self.winner);
        // A gambit's pawn was going to come back anyway.
        let is_given_back = ahead == 0
            && self.is_refutation()
            && Phase::of(&self.line.positions[0]) == Phase::Opening;
        gain.pawns > 1 || !is_given_back && self.lead() >= 100 * ahead - 150
    }

    /// What the loser gives up for a winning attack is not won.
    fn is_won(&self, gain: MaterialGain) -> bool {
        let is_ahead = balance(&self.line.positions[gain.to], self.winner) > 0;
        gain.pawns > 0 && !(self.lead() < -100 && is_ahead)
    }

    /// Whether, before `end`, the loser starts an exchange that costs it material.
    pub fn loser_sacrifices(&self, end: usize) -> bool {
        (self.first + 1..end).step_by(2).any(|ply| {
            let mv = self.line.moves[ply];
            mv.is_capture() && exchange(&self.line.positions[ply], mv) <= -2
        })
    }

    /// Whether the loser, before `end`, gives something up of its own accord: it puts a safe piece
    /// where that is won at once, or takes back with a dearer piece than it need.
    pub fn loser_offers(&self, end: usize) -> bool {
        let line = &self.line;
        (self.first + 1..end - 1).step_by(2).any(|ply| {
            let (position, mv) = (&line.positions[ply], line.moves[ply]);
            let Some(passed) = position.pass() else { return false };
            if line.is_recapture(ply) {
                let value = |mv: Move| PlacedPiece::on(position, mv.from()).value();
                return cheapest_capture(position, mv.to())
                    .is_some_and(|cheapest| value(cheapest) < value(mv));
            }
            mv.is_quiet()
                && line.takes_the_last_mover(ply + 1)
                && !is_safe(position, mv)
                && !winnable(&passed).has(mv.from())
        })
    }

    /// Faced with mate, an engine may throw in its queen for nothing. The threat is the point then.
    pub fn loser_despairs(&self) -> bool {
        let reply = self.first + 1;
        self.line.moves.get(reply).is_some_and(|&mv| {
            let position = &self.line.positions[reply];
            exchange(position, mv) <= -6 && mates::threat_after(position).is_some()
        })
    }

    /// The plies of the winner's moves before `end`.
    pub fn winner_plies(&self, end: usize) -> impl Iterator<Item = usize> + use<> {
        (self.first..end.min(self.line.len())).step_by(2)
    }

    /// Whether the loser cannot keep the material that the line wins before `end`. An engine often
    /// gives something up by choice, or as one of several equal ways to lose. So the loser's
    /// last free moves are forbidden in turn, to see whether another is as good. That is spared if
    /// more than a pawn is won in a short line, with a `swing` in the score to match.
    pub fn is_forced(&self, end: usize, swing: i32, oracle: &mut dyn Oracle) -> bool {
        let line = &self.line;
        let is_quiet = |&ply: &usize| line.moves[ply].is_quiet() && !line.gives_check(ply);
        let quiet_moves = self.winner_plies(end).filter(is_quiet).count();
        // A piece for two pawns is worth more than the one pawn that it counts as.
        let worth = |line: &Variation, ply| {
            line.gain(self.winner, 0, ply) + line.pieces_gained(self.winner, 0, ply).max(0)
        };
        let won = worth(line, end);
        let is_short =
            quiet_moves == 0 || end <= self.first + 4 && won >= 2 && !self.loser_sacrifices(end);
        if is_short && won >= 2 && won * 100 <= swing {
            return true;
        }
        let is_free = |&ply: &usize| !line.is_recapture(ply) && !line.positions[ply].in_check();
        let mut choices =
            (self.first + 1..end - 1).step_by(2).filter(is_free).rev().take(MOST_CHOICES);
        !choices.any(|ply| {
            let other = oracle.best_line_where(&line.game_at(ply), &|mv| mv != line.moves[ply]);
            other.is_some_and(|other| {
                let is_as_good =
                    other.assessment.lead(self.winner) <= self.lead() + AS_GOOD_CENTIPAWNS;
                let other = line.branch(ply, &other.moves);
                let gains = other.quiet_plies().filter(|&quiet| quiet > ply);
                // The winner may be in no hurry to take a piece that cannot get away.
                let still_hangs = |position: &Position| {
                    let is_winners_turn = position.turn() == self.winner;
                    is_winners_turn && (winnable(position) & non_pawns(position)).any()
                };
                let gain_at = |quiet| {
                    if still_hangs(&other.positions[quiet]) { won } else { worth(&other, quiet) }
                };
                let most = gains.map(gain_at).max();
                is_as_good && most.is_some_and(|most| most * 2 <= won)
            })
        })
    }

    /// If the line leaves an attacked piece to be taken before `end`: why it cannot just move.
    pub fn failed_escape(&self, end: usize, oracle: &mut dyn Oracle) -> Option<Defence> {
        let line = &self.line;
        let ply = self.first + 1;
        let position = line.positions.get(ply)?;
        let attacked = winnable(&position.pass()?) & non_pawns(position);
        // With two pieces attacked, the reader can see why only one is saved.
        let victim = attacked.first().filter(|_| !attacked.several())?;
        let escapes = |mv: Move| mv.from() == victim && is_safe(position, mv);
        let falls =
            line.capture_of(victim, ply).filter(|&falls| falls < end && falls <= ply + 5)?;
        let is_defended = line.takes_the_last_mover(ply) && is_safe(position, line.moves[ply])
            || line.gain(self.winner, ply, line.exchange_end(falls)) <= 0;
        (!is_defended && !escapes(line.moves[ply])).then_some(())?;
        let answer = oracle.best_line_where(&line.game_at(ply), &escapes)?;
        let escape = line.branch(ply, &answer.moves);
        let gain = MaterialGain::of(&escape, self.winner, ply);
        let end = if escape.is_mate_by(self.winner) { escape.len() } else { gain.to };
        let fails = escape.is_mate_by(self.winner)
            || gain.pawns >= 2
            || escape.pieces_gained(self.winner, ply, gain.to) > 0;
        fails.then_some(Defence { line: escape, ply, end })
    }

    /// An engine is in no hurry to take a piece that cannot get away, which hides the tactic that
    /// won it. So the piece is taken at the first chance, if that is about as good.
    fn try_the_delayed_capture(&mut self, oracle: &mut dyn Oracle) {
        let line = &self.line;
        let delayed = self.winner_plies(self.first + 5).skip(1).find_map(|ply| {
            let position = &line.positions[ply];
            let pieces = winnable(position) & non_pawns(position);
            let is_taken_later = |&square: &Square| {
                let falls = line.capture_of(square, ply);
                falls.is_some_and(|falls| falls > ply + 2 && line.moves[falls].to() == square)
            };
            Some((ply, cheapest_capture(position, pieces.into_iter().find(is_taken_later)?)?))
        });
        let Some((ply, capture)) = delayed.filter(|_| !self.mates()) else { return };
        let taken = line.branch(ply, &[capture]);
        let Some(answer) = oracle.best_line(&taken.game_at(ply + 1)) else { return };
        if self.is_as_good(answer.assessment) {
            self.line = extended(taken.branch(ply + 1, &answer.moves), oracle);
        }
    }

    /// An engine that has won a piece may give some of it back at once, only to simplify. That would
    /// make a whole rook look like less. So another move is played, if it is about as good.
    fn try_keeping_the_gain(&mut self, oracle: &mut dyn Oracle) {
        let line = &self.line;
        let ply = self.first + 2;
        let gives_back = line.moves.get(ply).is_some_and(|&mv| {
            line.gain(self.winner, 0, ply) >= 3 && exchange(&line.positions[ply], mv) < 0
        });
        if !gives_back || self.mates() {
            return;
        }
        let is_another = |mv| mv != line.moves[ply];
        let Some(answer) = oracle.best_line_where(&line.game_at(ply), &is_another) else { return };
        let kept = line.branch(ply, &answer.moves);
        let gain = |line: &Variation| MaterialGain::of(line, self.winner, 0).pawns;
        if gain(&kept) > gain(line) && self.is_as_good(answer.assessment) {
            self.line = extended(kept, oracle);
        }
    }

    /// Whether the winner gives up little by reaching `other` instead.
    fn is_as_good(&self, other: Assessment) -> bool {
        self.assessment.chances(self.winner) - other.chances(self.winner) < AS_GOOD
    }

    /// An engine that is lost anyway may not bother to take back, which would make an exchange look
    /// like a whole rook. And where taking really fails, that is the point of the move.
    fn try_the_declined_capture(&mut self, oracle: &mut dyn Oracle) {
        let line = &self.line;
        let winner = self.winner;
        let declined = self.winner_plies(self.first + 7).find_map(|offer| {
            let position = &line.positions[offer + 1];
            let square = line.moves[offer].to();
            let capture = cheapest_capture(position, square)?;
            let least = if self.mates() || line.moves[offer].is_capture() { 1 } else { 2 };
            let is_taken = line
                .capture_of(square, offer + 1)
                .is_some_and(|ply| ply <= offer + 3 && line.moves[ply].to() == square);
            (!is_taken && exchange(position, capture) >= least).then_some((offer + 1, capture))
        });
        let Some((ply, capture)) = declined else { return };
        let taken = line.branch(ply, &[capture]);
        let Some(answer) = oracle.best_line(&taken.game_at(ply + 1)) else { return };
        let taken = taken.branch(ply + 1, &answer.moves);
        let gain = MaterialGain::of(&taken, winner, 0);
        let gain_otherwise = MaterialGain::of(line, winner, 0);
        let cost = answer.assessment.chances(winner) - self.assessment.chances(winner);
        if self.mates() && taken.is_mate_by(winner) && taken.len() == line.len() {
            self.line = taken;
        } else if taken.is_mate_by(winner) {
            self.defence = Some(Defence { end: taken.len(), line: taken, ply });
        } else if self.mates() {
            // The short search has not found the mate.
        } else if gain.pawns < gain_otherwise.pawns && cost < AS_GOOD {
            self.line = taken;
        } else if gain.pawns > 0 && gain.to > ply + 1 && cost > -AS_GOOD {
            self.defence = Some(Defence { end: gain.to, line: taken, ply });
        }
    }
}

/// Searches on from the end of a line that is short, or that stops in the middle of an exchange.
fn extended(mut line: Variation, oracle: &mut dyn Oracle) -> Variation {
    for _ in 0..3 {
        let game = line.game_at(line.len());
        let is_settled = line.quiet_plies().next_back().is_some_and(|ply| ply >= LEAST_PLIES);
        if is_settled || line.len() >= HORIZON || game.ending().is_some() {
            break;
        }
        let Some(answer) = oracle.best_line(&game) else { break };
        line = line.branch(line.len(), &answer.moves);
    }
    line
}
