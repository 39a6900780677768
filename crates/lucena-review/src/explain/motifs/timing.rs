//! In-between moves, sacrifices, promotions and zugzwang.

use lucena_chess::{Game, Kind};

use super::{AttackingMove, Found};
use crate::explain::{
    board::is_ending, branch::Branch, fact::Fact, oracle::Oracle, pattern::Pattern,
};

/// A recapture is put off for something more forcing.
pub(super) fn intermezzo(attack: &AttackingMove<'_>) -> Found {
    let square = attack.previous_move().filter(|last| last.mv.is_capture())?.mv.to();
    let next = attack.next()?;
    let could_have =
        attack.before.legal_moves().iter().any(|mv| mv.is_capture() && mv.to() == square);
    let pending = next.victim().filter(|piece| piece.square == square)?;
    // Nobody hurries to take back a pawn that has accepted an offer.
    let has_accepted = attack.ply > 0 && attack.line.takes_the_last_mover(attack.ply - 1);
    if pending.kind == Kind::Pawn && has_accepted {
        return None;
    }
    let stayed = attack.mv.to() != square && attack.reply()?.to() != square;
    (could_have && stayed).then_some((Pattern::Intermezzo { pending }, next.ply))
}

/// The winner lets a piece be taken, and is still well down after its next move.
pub(super) fn sacrifice(attack: &AttackingMove<'_>) -> Found {
    let piece = attack.line.victim(attack.ply + 1).filter(|piece| piece.kind != Kind::Pawn)?;
    let next = attack.next()?;
    let down_since = |ply| -attack.line.gain(attack.us(), ply, next.ply + 1);
    let is_shown = down_since(attack.combination.first) >= 2 && down_since(attack.ply) >= 2;
    is_shown.then_some((Pattern::Sacrifice { piece }, attack.combination.end - 1))
}

pub(super) fn promotion(attack: &AttackingMove<'_>) -> Found {
    Some((Pattern::Promotion { to: attack.mv.to(), kind: attack.mv.promotion()? }, attack.ply))
}

/// The first point at which the loser would be far better off passing.
pub fn zugzwang(branch: &Branch, oracle: &mut dyn Oracle) -> Option<Fact> {
    /// In points of winning chances.
    const RELIEF: f64 = 15.0;
    let line = &branch.line;
    let chances = branch.assessment.chances(branch.winner);
    branch.winner_plies(branch.first + 9).find_map(|ply| {
        let position = &line.positions[ply + 1];
        let moves = position.legal_moves().len();
        if !is_ending(position) || !(1..=15).contains(&moves) || chances < 50.0 + RELIEF {
            return None;
        }
        let passed = oracle.best_line(&Game::new(position.pass()?))?.assessment;
        (chances - passed.chances(branch.winner) >= RELIEF).then(|| Fact {
            pattern: Pattern::Zugzwang { king: position.king(position.turn()) },
            moves: line.first(ply + 3).into(),
            ply,
            stake: 3,
        })
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::{
        super::testing::{Script, branch, line, shown, tactics, tactics_from},
        zugzwang,
    };
    use crate::Assessment;

    fn after_a_pass(lead: i32) -> String {
        let branch = branch("8/4k3/8/8/4K3/4P3/8/8 w", "Ke5 Kd7 Kf6", 500);
        let passed = line("8/4k3/8/4K3/8/4P3/8/8 w", "");
        let mut script = Script(vec![(passed, Assessment::Centipawns(lead))]);
        shown(&branch.line, zugzwang(&branch, &mut script))
    }

    #[test]
    fn a_recapture_can_wait_for_a_check() {
        expect![[r#"
            . . . q . . k .   1... Qxd1 2. Nxe7+ Kh7 3. Rxd1
            p . . . b p p .   hangingPiece: Nxe7+ takes the bishop on e7, which the queen on d8 had been defending
            . . . . . . . .   intermezzo: Nxe7+ comes in between, before taking the queen on d1
            . . . . . N . .
            . . . . . . . .
            . . . . . . . .
            P . . . . P P P
            . . . Q . R K .
        "#]].assert_eq(&tactics_from(
            1,
            "3q2k1/p3bpp1/8/5N2/8/8/P4PPP/3Q1RK1 b",
            "Qxd1 Nxe7+ Kh7 Rxd1",
        ));
    }

    #[test]
    fn a_piece_is_given_for_a_queen_to_be() {
        expect![[r#"
            . . . . . . k .   1. Na6 bxa6 2. b7 Kh7 3. b8=Q
            . p . . . p p .   sacrifice: Na6 sacrifices the knight on a6
            . P . . . . . p   promotion: b8=Q makes a queen
            P . N . . . . .
            . . . . . . . .
            . . . . . . . .
            . . . . . P P P
            . . . . . . K .
        "#]]
        .assert_eq(&tactics("6k1/1p3pp1/1P5p/P1N5/8/8/5PPP/6K1 w", "Na6 bxa6 b7 Kh7 b8=Q"));
    }

    #[test]
    fn it_is_zugzwang_only_if_a_pass_would_help() {
        expect![[r#"
            . . . . . . . .   1. Ke5 Kd7 2. Kf6
            . . . . k . . .   zugzwang: Ke5 puts Black in zugzwang
            . . . . . . . .
            . . . . . . . .
            . . . . K . . .
            . . . . P . . .
            . . . . . . . .
            . . . . . . . .
        "#]]
        .assert_eq(&after_a_pass(0));
        expect![[r#"
            . . . . . . . .   1. Ke5 Kd7 2. Kf6
            . . . . k . . .
            . . . . . . . .
            . . . . . . . .
            . . . . K . . .
            . . . . P . . .
            . . . . . . . .
            . . . . . . . .
        "#]]
        .assert_eq(&after_a_pass(500));
    }
}
