//! Attacks on the king that have not yet mated or won material.

use lucena_chess::{Bitboard, Color, Kind, Move, Piece, Square};

use super::mates;
use crate::explain::{
    board::{edited, has_queen, king_attackers, king_zone, winnable},
    branch::Branch,
    fact::Fact,
    oracle::Oracle,
    pattern::Pattern,
    prove::{AS_GOOD, Test},
    variation::Variation,
};

/// How far into a line an attack is looked for.
const PLIES: usize = 10;
/// A winning lead, in centipawns.
const WINNING: i32 = 200;

/// The attacks of the branch's winner that it does not get in `other`.
pub fn attacks(branch: &Branch, other: &Variation) -> Vec<(Fact, Test)> {
    let line = &branch.line;
    let mut attacks = Vec::new();
    let threat = mates::threat(branch, line.stop_near(branch.first + 4));
    let is_stronger = pressure(line, branch.winner) >= pressure(other, branch.winner) + 2;
    let threat = threat.filter(|threat| threat.ply == branch.first || is_stronger);
    let forcing = threat.or_else(|| mates::king_hunt(branch).filter(|_| is_stronger));
    // Checks and threats that do not win are mostly played for something else, such as a fork.
    match forcing.filter(|_| branch.lead() >= WINNING) {
        Some(mut threat) if branch.loser_despairs() => {
            threat.moves.truncate(threat.ply + 1);
            attacks.push((threat, Test::EndsTheGame));
        }
        fact => attacks.extend(fact.map(|fact| (fact, Test::first_move_of(branch)))),
    }
    let slow = pawn_storm(branch, other).or_else(|| gathering(branch).filter(|_| is_stronger));
    let slow = slow.filter(|fact| fact.ply <= branch.first + 2);
    attacks.extend(slow.and_then(|fact| Some((fact, without_queens(branch)?))));
    attacks
}

/// How many of the early moves of `side` go for the enemy king: checks, threats of mate, captures
/// in front of it, and moves that bring another attacker.
pub fn pressure(line: &Variation, side: Color) -> usize {
    let goes_for_the_king = |&ply: &usize| {
        let [before, after] = [ply, ply + 1].map(|ply| &line.positions[ply]);
        let mv = line.moves[ply];
        let takes_shelter = mv.is_capture()
            && !line.is_recapture(ply)
            && king_zone(before, !side).has(mv.to())
            && line.victim(ply).is_some_and(|victim| victim.kind == Kind::Pawn);
        let brings_attacker = king_attackers(after, !side).count()
            > king_attackers(before, !side).count()
            && !line.takes_the_last_mover(ply + 1);
        before.turn() == side
            && has_queen(after, side)
            && (after.in_check()
                || takes_shelter
                || brings_attacker
                || mates::threat_after(after).is_some())
    };
    (0..line.len().min(PLIES)).filter(goes_for_the_king).count()
}

/// The queen and at least two other pieces come to attack the squares round the king.
fn gathering(branch: &Branch) -> Option<Fact> {
    let line = &branch.line;
    let loser = !branch.winner;
    let attackers_after = |ply: usize| king_attackers(&line.positions[ply + 1], loser);
    let plies =
        branch.winner_plies(branch.first + 3).filter(|&ply| !line.takes_the_last_mover(ply + 1));
    let ply = plies.min_by_key(|&ply| std::cmp::Reverse(attackers_after(ply).count()))?;
    let position = &line.positions[ply + 1];
    let attackers = attackers_after(ply);
    let with_queen = (attackers & position.board().by_kind(Kind::Queen)).any();
    let pattern = Pattern::KingAttack { attackers, king: position.king(loser) };
    (attackers.count() >= 3 && with_queen).then(|| Fact::quiet(pattern, line, ply, ply + 1))
}

/// Pawns march on a castled king, with their own king elsewhere.
fn pawn_storm(branch: &Branch, other: &Variation) -> Option<Fact> {
    let winner = branch.winner;
    let storms = |line: &Variation, ply: usize| {
        let after = &line.positions[ply + 1];
        let pawn = line.mover(ply);
        let [ours, theirs] = [winner, !winner].map(|side| after.king(side));
        line.positions[ply].turn() == winner
            && pawn.kind == Kind::Pawn
            && !matches!(theirs.file(), 3 | 4)
            && pawn.square.file().abs_diff(theirs.file()) <= 2
            && !(2..=4).contains(&pawn.square.file())
            && pawn.square.relative_to(winner).rank() >= 3
            && ours.file().abs_diff(theirs.file()) >= 2
            && has_queen(after, winner)
    };
    let plies_of = |line: &Variation| -> Vec<usize> {
        (0..line.len().min(PLIES)).filter(|&ply| storms(line, ply)).collect()
    };
    let line = &branch.line;
    let plies = plies_of(line);
    let castles_into_it = branch.is_refutation() && line.moves[0].is_castle();
    let least = if castles_into_it { 1 } else { 2 };
    (plies.len() >= plies_of(other).len() + least).then_some(())?;
    let ply = plies[0];
    let pattern =
        Pattern::PawnStorm { pawn: line.mover(ply), king: line.positions[ply].king(!winner) };
    Some(Fact::quiet(pattern, line, ply, plies[plies.len().min(2) - 1] + 1))
}

/// The worse move castles on a wing where an enemy pawn is on its way, and the winner's king will
/// not be there. A search must find that pushing on with the pawns is as good as the best play.
pub fn castles_into_storm(
    branch: &Branch,
    other: &Variation,
    oracle: &mut dyn Oracle,
) -> Option<(Fact, Test)> {
    let Branch { line, winner, .. } = branch;
    let castles_anyway = other.first(5).contains(&line.moves[0]);
    (branch.is_refutation() && line.moves[0].is_castle() && !castles_anyway).then_some(())?;
    let after = &line.positions[1];
    let king = after.king(!*winner);
    let is_on_the_wing = |square: Square| {
        square.file().abs_diff(king.file()) <= 1 && !(2..=5).contains(&square.file())
    };
    let mut pawns = after.board().pieces(*winner, Kind::Pawn).into_iter();
    let has_set_out =
        pawns.any(|pawn| is_on_the_wing(pawn) && pawn.relative_to(*winner).rank() >= 3);
    let is_elsewhere =
        line.positions[line.stop_near(6)].king(*winner).file().abs_diff(king.file()) >= 2;
    (has_set_out && is_elsewhere && has_queen(after, *winner)).then_some(())?;

    let is_a_push =
        |mv: Move| is_on_the_wing(mv.to()) && after.board().piece_on(mv.from()).is(Kind::Pawn);
    let storm = oracle.best_line_where(&line.game_at(1), &is_a_push)?;
    let cost = branch.assessment.chances(*winner) - storm.assessment.chances(*winner);
    let pattern = Pattern::CastlesIntoStorm { next: *storm.moves.first()? };
    (cost <= AS_GOOD).then(|| (Fact::quiet(pattern, line, 0, 1), Test::PlayAnother))
}

/// An attack needs the queen. If it is the cause of the loss, then with the queens off the loss goes.
fn without_queens(branch: &Branch) -> Option<Test> {
    branch.line.quiet_plies().take(4).find_map(|ply| {
        let position = &branch.line.positions[ply];
        let queens: Bitboard = position.board().by_kind(Kind::Queen);
        let has_one_each =
            queens.count() == 2 && Color::ALL.iter().all(|&side| has_queen(position, side));
        let removals: Vec<_> = queens.into_iter().map(|queen| (queen, Piece::NONE)).collect();
        let undone = edited(position, &removals).filter(|_| has_one_each)?;
        (winnable(&undone) - winnable(position)).is_empty().then(|| Test::undo(ply, &undone))
    })
}
