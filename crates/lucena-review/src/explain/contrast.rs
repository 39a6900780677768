//! Why the refutation works after the worse move and not after the best one. Attackers and guards
//! are compared before and after each move, and the refutation is played after the best.

use lucena_chess::{Game, Kind, Move, Position, Square, attacks};

use super::{
    board::{
        PlacedPiece, attacked_from, exchange, is_safe, non_pawns, pieces_on, pin_on, winnable,
    },
    comparison::Comparison,
    fact::{Fact, Motif},
    material::MaterialGain,
    motifs::Combination,
    oracle::Oracle,
    outcome::{LineOutcome, Payoff},
    pattern::{Duty, Pattern},
    variation::Variation,
};

/// The points of winning chances that make a reply a real error after the best move.
const REFUTED: f64 = 8.0;

/// What the worse move does, or fails to do, that lets the refutation work.
#[derive(Clone, Copy, Debug)]
pub enum Oversight {
    /// The refutation's first move was threatened already.
    IgnoresThreat(Move),
    /// This piece was attacked already, and is taken.
    LeavesAttacked(PlacedPiece),
    StopsGuarding(Duty),
    /// The move cuts the line from one of its side's pieces to what that piece guarded.
    BlocksGuard {
        guard: PlacedPiece,
        duty: Duty,
    },
    /// The move gets out of the way of this enemy piece.
    OpensLine(PlacedPiece),
    /// The move leaves `front` pinned to `back`, and `front` is then attacked or won.
    WalksIntoPin {
        front: PlacedPiece,
        back: PlacedPiece,
    },
}

/// How the best move avoids the refutation.
#[derive(Clone)]
pub enum Remedy {
    /// It takes the piece that would make the refutation.
    Takes(PlacedPiece),
    Saves(PlacedPiece),
    Guards(Duty),
    /// The refutation's first move is no longer legal or safe.
    Prevents(Move),
    /// The best move, the same reply, and what is then wrong with that.
    Answers(Box<Variation>),
    /// It loses material too.
    LosesLess,
}

pub fn oversight(
    comparison: &Comparison,
    allowed: &LineOutcome<'_>,
    oracle: &mut dyn Oracle,
) -> Option<Oversight> {
    let line = &comparison.worse.line;
    let reply = *line.moves.get(1)?;
    let is_taken_at_once = allowed.facts.first().is_none_or(|fact| {
        fact.ply == 1
            && matches!(fact.motif(), Motif::HangingPiece | Motif::EnPrise | Motif::HangingPawn)
    });
    let is_material = matches!(allowed.payoff, Payoff::Material(_));
    left_attacked(comparison)
        .filter(|_| is_material && is_taken_at_once)
        .or_else(|| is_threatened(line, allowed, oracle).then_some(Oversight::IgnoresThreat(reply)))
        .or_else(|| self_pin(allowed))
        .or_else(|| lost_guard(comparison, allowed))
        .or_else(|| opened_line(line))
}

/// The piece that the reply wins, if it could have been won before the move too.
pub fn left_attacked(comparison: &Comparison) -> Option<Oversight> {
    let line = &comparison.worse.line;
    let victim = line.victim(1).filter(|_| !line.takes_the_last_mover(1))?;
    let passed = comparison.start().pass()?;
    let is_kept = line.gain(!comparison.us, 1, line.stop_near(2).max(2)) > 0;
    let is_won = is_kept && exchange(&line.positions[1], line.moves[1]) > 0;
    let falls_anyway = comparison.best.line.victim(1) == Some(victim);
    (is_won && !falls_anyway && winnable(&passed).has(victim.square))
        .then_some(Oversight::LeavesAttacked(victim))
}

/// Whether the refutation would have worked just as well after a pass.
fn is_threatened(line: &Variation, allowed: &LineOutcome<'_>, oracle: &mut dyn Oracle) -> bool {
    let them = allowed.branch.winner;
    let is_mate = matches!(allowed.payoff, Payoff::Mate);
    // It must start at once, or it was no threat that one could see.
    let first_idea = allowed.facts.iter().find(|fact| fact.ply == 1);
    let is_direct = is_mate && allowed.end <= 6
        || matches!(allowed.payoff, Payoff::Mate | Payoff::Material(_)) && first_idea.is_some();
    let Some(threat) = is_direct.then(|| after_a_pass(line, oracle)).flatten() else {
        return false;
    };
    let gain = MaterialGain::of(&threat, them, 0);
    let ideas = Fact::motifs(&Combination::new(&threat, 0, gain.to, None).facts());
    let is_the_same =
        |fact: &Fact| fact.motif() == Motif::MateThreat || ideas.contains(&fact.motif());
    threat.is_mate_by(them) && threat.len() < allowed.end
        || !is_mate
            && gain.pawns * 2 > line.gain(them, 0, allowed.end)
            && first_idea.is_some_and(is_the_same)
}

/// The line that the reply leads to, if it is played after a pass.
fn after_a_pass(line: &Variation, oracle: &mut dyn Oracle) -> Option<Variation> {
    let passed = line.positions[0].pass()?;
    let reply = line.moves[1];
    let is_the_same =
        passed.is_legal(reply) && passed.widen(reply) == line.positions[1].widen(reply);
    let threat = Variation::new(&Game::new(passed), is_the_same.then_some(&[reply])?);
    let game = threat.game_at(1);
    if game.ending().is_some() {
        return Some(threat);
    }
    Some(threat.branch(1, &oracle.best_line(&game)?.moves))
}

/// The move gives up the guard of a square that one of the refutation's first two moves goes to.
fn lost_guard(comparison: &Comparison, allowed: &LineOutcome<'_>) -> Option<Oversight> {
    let line = &comparison.worse.line;
    let mv = line.moves[0];
    let [start, after] = [0, 1].map(|ply| &line.positions[ply]);
    let after_best = &comparison.best.line.positions[1];
    let guards = |position: &Position, square: Square| {
        position.board().attackers(square) & position.board().by_color(comparison.us)
    };
    allowed.branch.winner_plies(allowed.end.min(4)).find_map(|ply| {
        let blow = line.moves[ply];
        let square = blow.to();
        let is_forcing = blow.is_capture() || line.gives_check(ply);
        let count = |position| guards(position, square).count();
        let is_weakened = count(after) < count(start) && count(after) < count(after_best);
        let matters = match start.pass().filter(|passed| ply == 1 && passed.is_legal(blow)) {
            Some(passed) => exchange(&passed, blow) < exchange(after, blow),
            None => {
                is_forcing
                    && guards(&line.positions[ply], square).is_empty()
                    && !line.is_recapture(ply)
            }
        };
        (is_weakened && matters && square != mv.to() && !blow.is_castle() && !mv.is_castle())
            .then_some(())?;
        let victim =
            line.victim(ply).filter(|victim| start.board().piece_on(square).is(victim.kind));
        let duty = victim.map_or(Duty::Square(square), Duty::Piece);
        let guard = (guards(start, square) - guards(after, square)).first()?;
        Some(if guard == mv.from() {
            Oversight::StopsGuarding(duty)
        } else {
            Oversight::BlocksGuard { guard: PlacedPiece::on(start, guard), duty }
        })
    })
}

fn self_pin(allowed: &LineOutcome<'_>) -> Option<Oversight> {
    let line = &allowed.branch.line;
    let [start, after] = [&line.positions[0], &line.positions[1]];
    let moved = line.mover(0);
    let own = non_pawns(after) & after.board().by_color(start.turn());
    pieces_on(after, own).find_map(|front| {
        let (_, back) = pin_on(after, front).filter(|&(_, back)| [front, back].contains(&moved))?;
        let was_pinned = front != moved && pin_on(start, front).is_some();
        let is_used = allowed.facts.iter().any(
            |fact| matches!(fact.pattern, Pattern::Pin { front: pinned, .. } if pinned == front),
        );
        (is_used && !was_pinned).then_some(Oversight::WalksIntoPin { front, back })
    })
}

fn opened_line(line: &Variation) -> Option<Oversight> {
    let reply = line.moves[1];
    let is_opened = attacks::between(reply.from(), reply.to()).has(line.moves[0].from());
    let piece = PlacedPiece::on(&line.positions[1], reply.from());
    (is_opened && !reply.is_castle() && !line.takes_the_last_mover(1))
        .then_some(Oversight::OpensLine(piece))
}

pub fn remedy(
    comparison: &Comparison,
    allowed: &LineOutcome<'_>,
    oracle: &mut dyn Oracle,
) -> Option<Remedy> {
    let best = &comparison.best.line;
    let reply = *comparison.worse.line.moves.get(1)?;
    if comparison.best.assessment.mate_by(!comparison.us).is_some() {
        return None;
    }
    let lost = MaterialGain::of(best, comparison.us, 0);
    if lost.pawns < 0 && lost.to <= 8 && matches!(allowed.payoff, Payoff::Material(_)) {
        let lost_otherwise = allowed.branch.line.gain(comparison.us, 0, allowed.end);
        return (lost.pawns > lost_otherwise).then_some(Remedy::LosesLess);
    }
    if let Some(victim) = best.victim(0).filter(|victim| victim.square == reply.from()) {
        return Some(Remedy::Takes(victim));
    }
    protection(comparison, allowed).or_else(|| refutation_of(reply, comparison, oracle))
}

/// The best move takes the refutation's first victim away, or guards it, or guards the square that
/// the reply goes to.
fn protection(comparison: &Comparison, allowed: &LineOutcome<'_>) -> Option<Remedy> {
    let worse = &comparison.worse.line;
    let start = comparison.start();
    let best = &comparison.best.line;
    let mv = Some(best.moves[0]).filter(|mv| !mv.is_castle())?;
    let newly_guarded =
        attacked_from(&best.positions[1], mv.to()) - attacked_from(start, mv.from());
    let first_won = allowed.branch.winner_plies(allowed.end).find_map(|ply| {
        let is_won = !worse.is_recapture(ply)
            && worse.gain(!comparison.us, ply, worse.exchange_end(ply)) > 0;
        Some((ply, worse.victim(ply).filter(|_| is_won)?))
    });
    let unmoved =
        first_won.filter(|&(ply, victim)| worse.origin(victim.square, ply) == victim.square);
    let is_attacked = |square| start.pass().is_some_and(|passed| winnable(&passed).has(square));
    match unmoved.map(|(_, victim)| victim).filter(|_| !matches!(allowed.payoff, Payoff::Mate)) {
        Some(victim)
            if victim.square == mv.from()
                && is_attacked(victim.square)
                && !best.takes_the_last_mover(1) =>
        {
            Some(Remedy::Saves(victim))
        }
        Some(victim)
            if newly_guarded.has(victim.square)
                && !best.takes_the_last_mover(1)
                && victim.kind != Kind::Queen
                && victim.square != mv.from() =>
        {
            Some(Remedy::Guards(Duty::Piece(victim)))
        }
        _ => {
            let reply = worse.moves[1];
            let could_be_played = start.pass().is_some_and(|passed| is_safe(&passed, reply));
            let is_stopped = !best.gives_check(0) && !is_safe(&best.positions[1], reply);
            (could_be_played
                && is_stopped
                && reply.is_quiet()
                && is_safe(&worse.positions[1], reply))
            .then_some(Remedy::Prevents(reply))
        }
    }
}

/// Plays the same reply after the best move. If it is an error there, this is the line that shows it.
fn refutation_of(reply: Move, comparison: &Comparison, oracle: &mut dyn Oracle) -> Option<Remedy> {
    let best = &comparison.best.line;
    // Nobody would make the same reply where there is something to take back.
    let is_the_same = !best.is_recapture(1)
        && best.positions[1].is_legal(reply)
        && best.positions[1].widen(reply) == comparison.worse.line.positions[1].widen(reply);
    let tried = best.branch(1, is_the_same.then_some(&[reply])?);
    let answer = oracle.best_line(&tried.game_at(2))?;
    let cost = answer.assessment.chances(comparison.us)
        - comparison.best.assessment.chances(comparison.us);
    let tried = tried.branch(2, answer.moves.get(..1)?);
    // Only an answer that the worse move does not have shows the difference.
    let is_new = comparison.worse.line.moves.get(2) != tried.moves.get(2);
    let wins = exchange(&tried.positions[2], tried.moves[2]) > 0 || tried.end().is_checkmate();
    (is_new && wins && cost >= REFUTED).then(|| Remedy::Answers(Box::new(tried)))
}
