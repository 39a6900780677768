//! Why one move is worse than another.
//!
//! The search supplies lines and nothing else. Each statement is established by playing those lines
//! on a board, and where none can be, the line is given with no story.

mod board;
mod play;
mod tactics;
mod terms;
#[cfg(test)]
mod tests;

use lucena_chess::{Color, Move, Position};

use self::play::{Haul, Play};
use crate::{MoveReview, numbered};

/// How much of a line is shown when no particular length proves anything.
const USUAL_PLIES: usize = 6;

/// What a move is blamed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It allows a forced mate.
    AllowsMate,
    /// The best move mates, and it does not.
    MissesMate,
    /// It gives or allows stalemate.
    Stalemate,
    /// It loses material that the best move keeps.
    LosesMaterial,
    /// The best move wins material, and it does not.
    MissesMaterial,
    /// No material changes hands, but named terms of the position get worse.
    Position,
    /// Nothing could be established.
    Unknown,
}

/// The device that a move allows or misses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tactic {
    /// A man can simply be taken.
    Hanging,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    TrappedPiece,
    BackRankMate,
}

/// Why a move is worse than the best.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reason {
    /// One or two sentences, which name the better move.
    pub text: String,
    /// The kind of fault.
    pub cause: Cause,
    /// The device behind it, if one was found.
    pub tactic: Option<Tactic>,
    /// Whether the opponent was already threatening what the move allows.
    pub ignores_threat: bool,
    /// The move, and the play that follows it.
    pub line: Vec<Move>,
    /// The best move, and the play that follows that.
    pub better: Vec<Move>,
}

/// The lines that searches found. `played` and `best` start with the two moves being compared.
pub struct Evidence<'a> {
    pub review: &'a MoveReview,
    pub played: &'a [Move],
    pub best: &'a [Move],
    /// The opponent's line if the mover were to pass.
    pub threat: &'a [Move],
    pub last_move: Option<Move>,
}

pub fn explain(evidence: &Evidence<'_>) -> Reason {
    let position = &evidence.review.position;
    let (played, best) = (Play::new(position, evidence.played), Play::new(position, evidence.best));
    let name = format!("{}{}", played.san(0), evidence.review.judgement.sign());
    let case = Case {
        evidence,
        us: position.turn(),
        advice: format!("Better was {}", best.san(0)),
        name,
        played,
        best,
    };
    case.allows_mate()
        .or_else(|| case.stalemate())
        .or_else(|| case.misses_mate())
        .or_else(|| case.material())
        .or_else(|| case.position())
        .unwrap_or_else(|| case.no_story())
}

/// What the side to move would get from `line`, if it is mate or material: "Qxf7#, with mate in 1".
pub fn threat(position: &Position, line: &[Move]) -> Option<String> {
    let (play, side) = (Play::new(position, line), position.turn());
    if mates(&play, side) {
        return Some(format!("{}: {}", mate_in(&play, line.len()), numbered(position, line)));
    }
    // A threat is something that happens soon.
    let haul = play.haul(side).filter(|haul| haul.pawns > 0 && haul.plies <= 7)?;
    let proof = play.part(0, haul.plies);
    let how = tactics::find(&proof, 0)
        .map_or_else(|| numbered(position, &proof.moves), |it| tell(&proof, 0, &it));
    Some(format!("to {}: {how}", prize(&proof, None, side, ["win", "promote"])))
}

/// Whether anyone would find `mv`: it takes back, takes what hangs, or mates.
pub fn is_obvious(position: &Position, mv: Move, last_move: Option<Move>) -> bool {
    position.play(mv).is_checkmate()
        || takes_back(mv, last_move)
        || mv.is_capture() && board::exchange(position, mv) > 0
}

fn takes_back(mv: Move, last_move: Option<Move>) -> bool {
    mv.is_capture() && last_move.is_some_and(|last| last.is_capture() && last.to() == mv.to())
}

fn mates(play: &Play, winner: Color) -> bool {
    play.end().is_checkmate() && play.end().turn() != winner
}

/// For a mating line of which the last `plies` start with the winner's move.
fn mate_in(play: &Play, plies: usize) -> String {
    let kind = if board::is_back_rank_mate(play.end()) { "a back-rank mate" } else { "mate" };
    format!("{kind} in {}", plies.div_ceil(2))
}

/// What `side` gets from `proof` and not from `otherwise`. A promotion would make nonsense of a list
/// of captured men.
fn prize(
    proof: &Play,
    otherwise: Option<&Play>,
    side: Color,
    [wins, promotes]: [&str; 2],
) -> String {
    match (proof.promotes(side), proof.promotes(!side)) {
        (false, false) => format!("{wins} {}", proof.spoils(side)),
        (true, false) if !otherwise.is_some_and(|it| it.promotes(side)) => {
            format!("{promotes} a pawn")
        }
        _ => format!("{wins} material"),
    }
}

/// "Nd5 forks ...", with the moves from `start` that lead up to it.
fn tell(play: &Play, start: usize, device: &tactics::Device) -> String {
    let stroke = format!("{} {}", play.san(device.ply), device.deed);
    let lead_up: Vec<_> = (start..device.ply).map(|ply| play.san(ply)).collect();
    if lead_up.is_empty() { stroke } else { format!("after {}, {stroke}", lead_up.join(" ")) }
}

struct Case<'a> {
    evidence: &'a Evidence<'a>,
    us: Color,
    played: Play,
    best: Play,
    /// The move with its sign.
    name: String,
    advice: String,
}

impl Case<'_> {
    fn reason(&self, cause: Cause, text: String, played_plies: usize, best_plies: usize) -> Reason {
        let [line, better] = [(&self.played, played_plies), (&self.best, best_plies)]
            .map(|(play, plies)| play.part(0, play.stop_near(plies)).moves);
        Reason { text, cause, tactic: None, ignores_threat: false, line, better }
    }

    /// The opponent's replies within the first `plies` of the line played.
    fn replies(&self, plies: usize) -> String {
        numbered(&self.played.positions[1], &self.played.part(1, plies).moves)
    }

    /// The start of the sentence, and whether it speaks of a threat: one made with the same move as
    /// the refutation, which `is_real` finds to work had we passed.
    fn opening(&self, is_real: impl Fn(&Play) -> bool) -> (String, bool) {
        let threat = self
            .evidence
            .review
            .position
            .pass()
            .map(|passed| Play::new(&passed, self.evidence.threat));
        let is_same = |threat: &Play| {
            let victim =
                |play: &Play, ply: usize| Some(play.positions[ply].widen(*play.moves.get(ply)?));
            victim(threat, 0).is_some_and(|mv| Some(mv) == victim(&self.played, 1))
        };
        match threat.filter(|threat| is_same(threat) && is_real(threat)) {
            Some(threat) => {
                (format!("{} ignores the threat of {} and", self.name, threat.san(0)), true)
            }
            None => (self.name.clone(), false),
        }
    }

    fn allows_mate(&self) -> Option<Reason> {
        let (review, plies) = (self.evidence.review, self.played.moves.len());
        let is_new =
            review.before.mate_by(!self.us).is_none() && review.after.mate_by(!self.us).is_some();
        if !is_new || !mates(&self.played, !self.us) {
            return None;
        }
        let (opening, ignores_threat) = self.opening(|threat| mates(threat, !self.us));
        let proof = if ignores_threat && plies == 2 {
            String::new()
        } else {
            format!(": {}", self.replies(plies))
        };
        let text = format!(
            "{opening} allows {}{proof}. {}.",
            mate_in(&self.played, plies - 1),
            self.advice
        );
        let tactic = board::is_back_rank_mate(self.played.end()).then_some(Tactic::BackRankMate);
        Some(Reason {
            tactic,
            ignores_threat,
            ..self.reason(Cause::AllowsMate, text, plies, USUAL_PLIES)
        })
    }

    fn misses_mate(&self) -> Option<Reason> {
        let (review, plies) = (self.evidence.review, self.best.moves.len());
        let is_missed =
            review.before.mate_by(self.us).is_some() && review.after.mate_by(self.us).is_none();
        if !is_missed || !mates(&self.best, self.us) {
            return None;
        }
        let line = numbered(&review.position, &self.best.moves);
        let text =
            format!("{} misses {}. Better was {line}.", self.name, mate_in(&self.best, plies));
        let tactic = board::is_back_rank_mate(self.best.end()).then_some(Tactic::BackRankMate);
        Some(Reason { tactic, ..self.reason(Cause::MissesMate, text, USUAL_PLIES, plies) })
    }

    fn stalemate(&self) -> Option<Reason> {
        let (end, plies) = (self.played.end(), self.played.moves.len());
        let deed = if plies == 1 {
            "gives stalemate".into()
        } else {
            format!("allows stalemate: {}", self.replies(plies))
        };
        let text = format!("{} {deed}. {}.", self.name, self.advice);
        (!end.in_check() && end.legal_moves().is_empty())
            .then(|| self.reason(Cause::Stalemate, text, plies, USUAL_PLIES))
    }

    /// Material is to blame only as far as the two lines differ in it.
    fn material(&self) -> Option<Reason> {
        let (played, best) = self.played.haul(self.us).zip(self.best.haul(self.us))?;
        // The best line may give as much away, but only long after: that is another story.
        let loses_sooner = played.pawns < 0 && best.plies >= played.plies + USUAL_PLIES / 2;
        if played.pawns >= best.pawns && !loses_sooner {
            return None;
        }
        let is_loss = -played.pawns >= best.pawns;
        let (proof, haul) = if is_loss { (&self.played, played) } else { (&self.best, best) };
        if proof.declines_to_take_back(haul) {
            return None;
        }
        let reason = if is_loss { self.loses(played) } else { self.misses(best, played) };
        // The lines are shown to different lengths, and must still bear the story out.
        let shown = self.best.gain(self.us, reason.better.len())
            - self.played.gain(self.us, reason.line.len());
        (shown > 0).then_some(reason)
    }

    fn loses(&self, haul: Haul) -> Reason {
        let (proof, replies) = (self.played.part(0, haul.plies), self.played.part(1, haul.plies));
        let is_real =
            |threat: &Play| threat.haul(!self.us).is_some_and(|it| it.pawns * 2 > -haul.pawns);
        // The refutation must get down to it at once, or it was no threat that one could see.
        let device = tactics::find(&proof, 1);
        let (opening, ignores_threat) =
            self.opening(|threat| device.as_ref().is_some_and(|it| it.ply == 0) && is_real(threat));
        let how =
            device.as_ref().map_or_else(|| self.replies(haul.plies), |it| tell(&replies, 0, it));
        let loss =
            prize(&proof, Some(&self.best), !self.us, ["loses", "lets the opponent promote"]);
        let text = format!("{opening} {loss}: {how}. {}.", self.advice);
        let tactic = device.map(|it| it.tactic);
        Reason {
            tactic,
            ignores_threat,
            ..self.reason(Cause::LosesMaterial, text, haul.plies, USUAL_PLIES)
        }
    }

    fn misses(&self, haul: Haul, instead: Haul) -> Reason {
        let (proof, advice) = (self.best.part(0, haul.plies), &self.advice);
        let device = tactics::find(&proof, 0);
        let advice = match &device {
            Some(device) if device.ply == 0 => {
                format!("{advice}, which {}", device.deed.replace(", which is", ", as it is"))
            }
            Some(device) => format!("{advice}: {}", tell(&proof, 1, device)),
            None => format!("Better was {}", numbered(&proof.positions[0], &proof.moves)),
        };
        let is_recapture = takes_back(proof.moves[0], self.evidence.last_move) && haul.plies == 1;
        let chance = prize(
            &proof,
            Some(&self.played),
            self.us,
            [if is_recapture { "win back" } else { "win" }, "promote"],
        );
        let failing = if instead.pawns > 0 && instead.plies <= 3 {
            let got = prize(
                &self.played.part(0, instead.plies),
                None,
                self.us,
                ["wins only", "promotes"],
            );
            format!("{got} when there was")
        } else {
            "misses".into()
        };
        let text = format!("{} {failing} a chance to {chance}. {advice}.", self.name);
        Reason {
            tactic: device.map(|it| it.tactic),
            ..self.reason(Cause::MissesMaterial, text, instead.plies.max(USUAL_PLIES), haul.plies)
        }
    }

    fn position(&self) -> Option<Reason> {
        let (terms, plies) = terms::worsened(&self.played, &self.best)?;
        let terms = terms.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ");
        let proof = if plies > 1 { format!(": {}", self.replies(plies)) } else { String::new() };
        let text = format!("{} gives ground in {terms}{proof}. {}.", self.name, self.advice);
        Some(self.reason(Cause::Position, text, plies, USUAL_PLIES))
    }

    fn no_story(&self) -> Reason {
        let mut reason = self.reason(Cause::Unknown, String::new(), USUAL_PLIES, USUAL_PLIES);
        let (name, advice) = (&self.name, &self.advice);
        reason.text = match reason.line.len() {
            1 => format!("{advice}."),
            plies => format!("{name} is met by {}. {advice}.", self.replies(plies)),
        };
        reason
    }
}
