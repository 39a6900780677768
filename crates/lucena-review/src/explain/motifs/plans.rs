//! Quiet gains: what one side gets in its line that it neither has now nor gets in the other.

use lucena_chess::{Kind, Position};

use super::{Defect, Flaw, concessions, purposes};
use crate::explain::{
    board::{balance, exchange, is_ending, passed_pawns},
    branch::{Branch, Oracle},
    fact::{Fact, Motif, Pattern},
    play::Play,
};

/// How far the two lines are followed.
const PLIES: usize = 6;

/// A pattern, the ply that brings it about, and its worth in centipawns.
pub(super) type Gain = (Pattern, usize, i32);

/// Each gain of the branch's winner, with its worth as its prize.
pub fn gains(branch: &Branch, other: &Play, oracle: &mut dyn Oracle) -> Vec<Fact> {
    let play = &branch.play;
    let mut gains = flaws(branch, other);
    gains.extend(queen_trade(branch, other));
    gains.extend(loose_pawn(branch, other));
    // A reply that comes just the same after the best move is not the worse move's fault.
    let comes_anyway = |ply: usize| {
        ply % 2 == 1
            && branch.first == 1
            && play.moves[ply].is_quiet()
            && other.first(4).contains(&play.moves[ply])
    };
    gains.extend(purposes::all(branch, other, oracle));
    gains.extend((branch.first == 1).then(|| concessions::of(play, other)).flatten());
    gains.retain(|&(_, ply, _)| !comes_anyway(ply));
    let fact = |(pattern, ply, prize): Gain| {
        let end =
            if let Pattern::Trade { end, .. } = pattern { end } else { play.exchange_end(ply) };
        Fact { pattern, moves: play.first(end).into(), ply, prize }
    };
    gains.into_iter().map(fact).collect()
}

/// The plies that follow from the winner's first move: it, and the exchanges that it begins. What
/// happens later depends more on the line than on the move.
fn forced_plies(branch: &Branch) -> usize {
    let play = &branch.play;
    let is_forced = |ply: usize| play.victim(ply).is_some() || play.gives_check(ply - 1);
    (branch.first + 1..branch.first + 4).find(|&ply| !is_forced(ply)).unwrap_or(branch.first + 4)
}

fn flaws(branch: &Branch, other: &Play) -> Vec<Gain> {
    let (play, loser) = (&branch.play, !branch.winner);
    let end = play.stop_near(PLIES).min(PLIES + 2);
    // No feature is worth telling of that has cost a piece.
    if play.gain(branch.winner, 0, end) <= -2 {
        return Vec::new();
    }
    let surveys: Vec<_> = play.positions[..=end].iter().map(|it| Flaw::all(it, loser)).collect();
    let later = other.pauses().filter(|ply| (end - end.min(3)..=end + 6).contains(ply));
    let later = later.chain([end.min(other.len())]);
    let mut otherwise: Vec<_> =
        later.flat_map(|ply| Flaw::all(&other.positions[ply], loser)).collect();
    otherwise.sort_by_key(|it| -it.cost);
    let find = |flaws: &[Flaw], defect| flaws.iter().copied().find(|it| it.defect == defect);
    let cost = |flaws: &[Flaw], defect| find(flaws, defect).map_or(0, |it| it.cost);

    let gain = |flaw: &Flaw| {
        let usual = cost(&surveys[0], flaw.defect).max(cost(&otherwise, flaw.defect));
        let excess = flaw.cost - usual;
        // It has come about when a fair part of it is there to stay.
        let is_absent =
            |ply: &usize| cost(&surveys[*ply], flaw.defect) - cost(&surveys[0], flaw.defect) < 15;
        let ply = (0..end).rfind(is_absent).filter(|_| excess >= 15)?;
        let excess = match () {
            () if ply < forced_plies(branch) => excess,
            () if ply == branch.first + 2 => excess / 2,
            () => return None,
        };
        let flaw = find(&surveys[ply + 1], flaw.defect)?;
        let is_idle = flaw.motif() == Motif::KingShelter && branch.lead() < -200
            || ply > branch.first + 1 && branch.lead().abs() > 300 && excess < 60;
        (!is_idle && is_news(&flaw, play, ply, end)).then_some((Pattern::Flaw(flaw), ply, excess))
    };
    surveys[end].iter().filter_map(gain).collect()
}

/// Whether the move at `ply` really brought the flaw about, as its words will say.
fn is_news(flaw: &Flaw, play: &Play, ply: usize, end: usize) -> bool {
    let [start, before, after, end] = [0, ply, ply + 1, end].map(|ply| &play.positions[ply]);
    let (side, mv) = (flaw.side, play.moves[ply]);
    let count = |position: &Position, side, kind| position.board().pieces(side, kind).count();
    let pawns = |position: &Position| position.board().pieces(side, Kind::Pawn);
    let is_the_mover = flaw.squares.has(mv.to());
    // What is on the board only until the next recapture is no feature of it.
    if is_the_mover && play.takes_the_last_mover(ply + 1)
        || mv.is_castle() && flaw.motif() != Motif::KingShelter
    {
        return false;
    }
    match flaw.defect {
        Defect::LostCastling => (before.castling_rooks() & before.board().by_color(side)).any(),
        Defect::BrokenShelter(_) => pawns(before) != pawns(after) || mv.is_castle(),
        Defect::NoBishopPair => {
            count(start, side, Kind::Bishop) == 2
                && count(end, !side, Kind::Knight) < count(start, !side, Kind::Knight)
                && count(end, !side, Kind::Bishop) == count(start, !side, Kind::Bishop)
        }
        Defect::PassiveKing => is_ending(start) && is_the_mover && ply <= 1,
        Defect::ShutIn(_) => is_the_mover || after.board().piece_on(mv.to()).is(Kind::Pawn),
        Defect::KingAttacked
        | Defect::KingInTheOpen
        | Defect::Cramped(_)
        | Defect::Outpost
        | Defect::RookOnTheSeventh
        | Defect::KnightOnTheRim => is_the_mover,
        Defect::OpenFile(file) => is_the_mover && mv.from().file() != file,
        Defect::BackwardPawn(_) => pawns(before) != pawns(after) && ply <= 1,
        Defect::PassedPawn(file) => {
            is_the_mover || passed_pawns(before, !side).all(|it| it.square.file() != file)
        }
        Defect::IsolatedPawn(_) | Defect::DoubledPawns(_) | Defect::Pinned(_) => true,
    }
}

/// The winner is soon a pawn to the good, by taking one that the other line keeps.
fn loose_pawn(branch: &Branch, other: &Play) -> Option<Gain> {
    let (play, start) = (&branch.play, &branch.play.positions[0]);
    branch.strokes(branch.first + 5).find_map(|ply| {
        let pawn = play.victim(ply)?;
        let has_just_moved = ply == 1 && play.takes_the_last_mover(1) && play.moves[0].is_quiet();
        let home = if has_just_moved { play.moves[0].from() } else { pawn.square };
        start.board().pieces(!branch.winner, Kind::Pawn).has(home).then_some(())?;
        let end = play.exchange_end(ply);
        let is_kept = other.capture_of(home, 0).is_none_or(|ply| ply > end + 4);
        let lead = |play: &Play, ply| play.gain(branch.winner, 0, ply);
        let is_a_gain = lead(play, end) == 1
            && play.moves.get(end).is_none_or(|&mv| exchange(&play.positions[end], mv) < 2)
            && lead(other, other.stop_near(end)) <= 0;
        (is_kept && is_a_gain && pawn.kind == Kind::Pawn).then_some((
            Pattern::LoosePawn { pawn },
            ply,
            80,
        ))
    })
}

/// The winner gets the queens off when it is ahead in material, or its own king is the worse off.
fn queen_trade(branch: &Branch, other: &Play) -> Option<Gain> {
    let queens = |position: &Position| position.board().by_kind(Kind::Queen).count();
    let play = &branch.play;
    let ply = (0..play.len().min(forced_plies(branch)))
        .find(|&ply| queens(&play.positions[ply + 1]) == 0)?;
    let lead = balance(&play.positions[play.stop_near(ply + 1)], branch.winner);
    let danger = |side| {
        let flaws = Flaw::all(&play.positions[branch.first], side).into_iter();
        flaws
            .filter(|it| matches!(it.motif(), Motif::ExposedKing | Motif::KingShelter))
            .map(|it| it.cost)
            .sum::<i32>()
    };
    let is_ahead =
        lead > 0 && balance(&play.positions[branch.first], branch.winner) > 0 && branch.lead() > 0;
    let is_so = queens(&play.positions[0]) == 2
        && queens(&other.positions[other.stop_near(PLIES)]) == 2
        && (is_ahead || danger(branch.winner) > danger(!branch.winner));
    let pattern =
        Pattern::QueenTrade { square: play.moves[ply].to(), side: branch.winner, is_ahead };
    is_so.then_some((pattern, ply, 50 + 5 * lead.clamp(0, 4)))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::{
        super::testing::{Script, branch, line, shown},
        gains,
    };

    fn gained(fen: &str, text: &str, other: &str) -> String {
        let branch = branch(fen, text, 100);
        shown(&branch.play, gains(&branch, &line(fen, other), &mut Script::default()))
    }

    #[test]
    fn a_flaw_counts_only_if_the_other_line_lacks_it() {
        expect![[r#"
            r . . q . r k .   1. Bxf6 gxf6
            p p p . . p p p   kingShelter: gxf6 opens up Black's king on the g-file
            . . n . . n . .   weakPawn: gxf6 doubles Black's f-pawns
            . . . . . . B .   weakPawn: gxf6 leaves Black with an isolated pawn on f6
            . . . . . . . .   weakPawn: gxf6 leaves Black with an isolated pawn on h7
            . . N . . . . .
            P P P . . P P P
            R . . Q . R K .
        "#]]
        .assert_eq(&gained(
            "r2q1rk1/ppp2ppp/2n2n2/6B1/8/2N5/PPP2PPP/R2Q1RK1 w",
            "Bxf6 gxf6",
            "h3 h6",
        ));
        expect![[r#"
            r . . q . r k .   1. Bxf6 gxf6
            p p p . . p p p
            . . n . . n . .
            . . . . . . B .
            . . . . . . . .
            . . N . . . . .
            P P P . . P P P
            R . . Q . R K .
        "#]]
        .assert_eq(&gained(
            "r2q1rk1/ppp2ppp/2n2n2/6B1/8/2N5/PPP2PPP/R2Q1RK1 w",
            "Bxf6 gxf6",
            "Bxf6 gxf6",
        ));
    }

    #[test]
    fn pieces_take_outposts_and_files() {
        expect![[r#"
            r . . . . r k .   1. Nd5 h6 2. Rac1 a6
            p p . . . p p p   outpost: Nd5 gives White's knight an outpost on d5
            . . . p . . . .   openFile: Rac1 gives White's rook the open c-file
            . . . . p . . .
            . . . . P . . .
            . . N . . . . .
            P P . . . P P P
            R . . . . R K .
        "#]]
        .assert_eq(&gained(
            "r4rk1/pp3ppp/3p4/4p3/4P3/2N5/PP3PPP/R4RK1 w",
            "Nd5 h6 Rac1 a6",
            "h3 h6 a3 a6",
        ));
    }

    #[test]
    fn a_pawn_is_passed_and_a_king_comes_forward() {
        expect![[r#"
            . . . . . . k .   1. b6 axb6 2. axb6 Kf8
            p . . . . p p .   passedPawn: axb6 gives White a passed pawn on b6
            . . . . . . . .   pawnBreak: b6 opens up play by striking at the pawn on a7
            P P . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . P P .
            . . . . . . K .
        "#]]
        .assert_eq(&gained("6k1/p4pp1/8/PP6/8/8/5PP1/6K1 w", "b6 axb6 axb6 Kf8", "g3 Kf8"));
        expect![[r#"
            . . . . . . k .   1. Ke2 a6 2. Kd3 g6 3. Kd4 f6
            p . . . . p p .   activeKing: Ke2 brings White's king towards the centre and the pawns
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . . . .
            P . . . . P P .
            . . . . . K . .
        "#]]
        .assert_eq(&gained(
            "6k1/p4pp1/8/8/8/8/P4PP1/5K2 w",
            "Ke2 a6 Kd3 g6 Kd4 f6",
            "a3 a6 g3 g6 f3 f6",
        ));
    }

    #[test]
    fn the_opening_is_for_developing_and_castling() {
        expect![[r#"
            r . b q k . . r   1. O-O d6
            p p p p . p p p   castling: O-O brings the king to safety
            . . n . . n . .
            . . b . p . . .
            . . B . P . . .
            . . . P . N . .
            P P P . . P P P
            R N B Q K . . R
        "#]]
        .assert_eq(&gained(
            "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq",
            "O-O d6",
            "a3 d6",
        ));
        expect![[r#"
            r . b q k . . r   1. Nc3 d6
            p p p p . p p p   development: Nc3 develops the knight
            . . n . . n . .
            . . b . p . . .
            . . B . P . . .
            . . . P . N . .
            P P P . . P P P
            R N B Q K . . R
        "#]]
        .assert_eq(&gained(
            "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq",
            "Nc3 d6",
            "a3 d6",
        ));
        expect![[r#"
            r . b q k . . r   1. b4 Bb6
            p p p p . p p p   tempo: b4 drives away the bishop on c5 with gain of time
            . . n . . n . .
            . . b . p . . .
            . . B . P . . .
            . . . P . N . .
            P P P . . P P P
            R N B Q K . . R
        "#]]
        .assert_eq(&gained(
            "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq",
            "b4 Bb6",
            "a3 d6",
        ));
    }
}
