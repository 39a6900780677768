//! Textbook positions, with a real search.

use lucena_chess::{Color, Game};

use super::{IdeaKind, Plans};
use crate::{Effort, Reviewer};

fn plans(fen: &str) -> Plans {
    let game = Game::new(fen.parse().unwrap());
    Reviewer::new(Effort::Nodes(10_000)).unwrap().plans(&game, None)
}

fn tells(plans: &Plans, side: Color, words: &str) -> bool {
    plans.ideas(side).iter().any(|idea| idea.kind == IdeaKind::Plan && idea.text.contains(words))
}

#[test]
fn a_structure_is_known_with_either_colour() {
    let usual = plans("r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 8 11");
    assert_eq!(usual.structure.as_ref().unwrap().name, "Carlsbad structure");
    assert!(tells(&usual, Color::White, "b4-b5"), "{usual:?}");

    let reversed = plans("r4rk1/ppq2ppp/2nbpn2/3p4/3P2b1/2P2N2/PP2BPPP/R1BQRNK1 b - - 8 11");
    assert!(tells(&reversed, Color::Black, "b5-b4"), "{reversed:?}");
}

#[test]
fn a_plan_needs_its_pawn_and_its_king_in_place() {
    let french = plans("r1bqkb1r/pp1n1ppp/2n1p3/3pP3/3P4/3B4/PP1NNPPP/R1BQK2R b KQkq - 0 8");
    assert!(french.structure.is_some() && !tells(&french, Color::Black, "c5"), "{french:?}");
    let dragon = plans("r2q1rk1/pp2ppbp/2npbnp1/8/4P3/1NN1B3/PPP1BPPP/R2Q1RK1 w - - 8 10");
    assert!(dragon.structure.is_some() && !tells(&dragon, Color::White, "h4-h5"), "{dragon:?}");
    let closed = plans("r3kbnr/pp1b1ppp/1q2p3/n2pP3/2pP4/P1P2N2/1P1NBPPP/R1BQ1RK1 b kq - 5 9");
    assert!(closed.structure.is_some() && !tells(&closed, Color::Black, "on d4"), "{closed:?}");
    let broken = plans("r1bq1rk1/pppn2bp/3p2p1/3Ppp1n/2P1P3/2N1BP2/PP1Q2PP/2KR1BNR w - - 2 10");
    assert!(broken.structure.is_some() && !tells(&broken, Color::Black, "with f5"), "{broken:?}");
}

#[test]
fn there_is_no_plan_while_a_piece_hangs() {
    let plans = plans("r1bqrnk1/pp2bpp1/2p2n1p/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 b - - 8 11");
    assert!(
        plans.structure.is_none() && Color::ALL.iter().all(|&side| plans.ideas(side).is_empty())
    );
}

#[test]
fn a_textbook_ending_is_named_only_where_its_method_works() {
    let name = |fen| plans(fen).ending.map(|ending| ending.name);
    for (fen, expected) in [
        ("1K1k4/1P6/8/8/8/8/r7/2R5 w", Some("Lucena position")),
        ("2r5/R7/8/8/8/8/1p6/1k1K4 b", Some("Lucena position")),
        ("4k3/R7/1r6/3KP3/8/8/8/8 b", Some("Philidor position")),
        ("8/6k1/8/8/7P/3B4/6K1/8 b", Some("Wrong bishop")),
        ("8/6k1/8/8/7P/4B3/6K1/8 b", None),
        // The rook hangs.
        ("4k3/R7/2r5/3KP3/8/8/8/8 w", None),
    ] {
        assert_eq!(name(fen).as_deref(), expected, "{fen}");
    }
}
