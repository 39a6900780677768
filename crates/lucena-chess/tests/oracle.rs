//! Seeded random games, in which `shakmaty` says what is right.

use lucena_chess::{CastlingStyle, Move, Position};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, fen::Fen, san::SanPlus};

/// Visits each position of some games, half of them double Chess960, as both libraries have it.
fn play_games(games: u32, mut visit: impl FnMut(&Position, &Chess)) {
    let mut random = fastrand::Rng::with_seed(games.into());
    for game in 0..games {
        let shuffled = Position::chess960(random.u32(..960), random.u32(..960)).unwrap();
        let mut ours = if game % 2 == 0 { Position::start() } else { shuffled };
        let start: Fen = ours.fen().to_string().parse().unwrap();
        let mut theirs: Chess = start.into_position(CastlingMode::Chess960).unwrap();
        for _ in 0..250 {
            visit(&ours, &theirs);
            let moves = theirs.legal_moves();
            // Left to chance, these would hardly ever be played.
            let rare = moves.iter().find(|mv| mv.is_castle() || mv.is_en_passant());
            let Some(&mv) = rare.filter(|_| random.bool()).or(random.choice(&moves)) else { break };
            ours = ours.play(ours.parse_uci(&coordinates(mv)).unwrap());
            theirs.play_unchecked(mv);
        }
    }
}

fn coordinates(mv: shakmaty::Move) -> String {
    mv.to_uci(CastlingMode::Chess960).to_string()
}

#[test]
fn moves_and_their_names_agree() {
    play_games(120, |ours, theirs| {
        let name =
            |&mv: &Move| (mv.uci(CastlingStyle::Chess960).to_string(), ours.san(mv).to_string());
        let their_name = |&mv: &shakmaty::Move| {
            (coordinates(mv), SanPlus::from_move(theirs.clone(), mv).to_string())
        };
        let mut found: Vec<_> = ours.legal_moves().iter().map(name).collect();
        let mut expected: Vec<_> = theirs.legal_moves().iter().map(their_name).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "\n{ours}");
        for (uci, san) in found {
            assert_eq!(ours.parse_san(&san).unwrap(), ours.parse_uci(&uci).unwrap(), "\n{ours}");
        }
    });
}

#[test]
fn positions_agree() {
    play_games(400, |ours, theirs| {
        let fen = ours.fen().to_string();
        assert_eq!(fen, Fen::from_position(theirs, EnPassantMode::Legal).to_string());
        assert_eq!(ours.checkers().0, theirs.checkers().0, "\n{ours}");
        assert_eq!(ours.has_insufficient_material(), theirs.is_insufficient_material(), "\n{ours}");
        // Reading the FEN works out the hashes, checks and pins from nothing.
        assert_eq!(fen.parse(), Ok(*ours));
        if let Some(passed) = ours.pass() {
            assert_eq!(passed.fen().to_string().parse(), Ok(passed));
        }
    });
}

#[test]
fn any_sixteen_bits_are_legal_only_if_the_generator_makes_them() {
    play_games(8, |position, _| {
        let all = (1..=u16::MAX).filter_map(Move::from_bits);
        let mut generated = position.legal_moves();
        generated.sort_by_key(|mv| mv.to_bits());
        let accepted: Vec<_> = all.filter(|&mv| position.is_legal(mv)).collect();
        assert_eq!(accepted, generated[..], "\n{position}");
    });
}

/// Perft leaves some moves unplayed at its last ply but one.
#[test]
fn counts_of_two_plies_agree() {
    play_games(200, |ours, theirs| {
        assert_eq!(ours.perft(2), shakmaty::perft(theirs, 2), "{ours:?}");
    });
}
