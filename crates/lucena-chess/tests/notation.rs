//! Text as people and hosts write it, good and bad.

use expect_test::expect;
use lucena_chess::{CastlingStyle, MoveError, Position};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[test]
fn a_position_displays_as_a_diagram() {
    let start = Position::start();
    let after = start.play(start.parse_san("e4").unwrap());
    expect![[r#"
        8 r n b q k b n r   White to move
        7 p p p p . p p p   castling KQkq
        6 . . . . . . . .   en passant -
        5 . . . . p . . .   halfmove 0
        4 . . . . P . . .   fullmove 2
        3 . . . . . . . .
        2 P P P P . P P P
        1 R N B Q K B N R
          a b c d e f g h
    "#]]
    .assert_eq(&format!("{}\n", after.play(after.parse_san("e5").unwrap())));
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    let causes = [
        "8/8/8/8/8/8/K1k5 w",
        "9/8/8/8/8/8/8/K1k5 w",
        "ppppppppp/8/8/8/8/8/8/K1k5 w",
        "8/8/8/8/8/8/8/K1k5",
        "8/8/8/8/8/8/8/K1k5 w X",
        "8/8/8/8/8/8/8/K1k5 w - e9",
        "8/8/8/8/8/8/8/K1k5 w - - -1 1",
        "8/8/8/8/8/8/8/K1k5 w - - 0 1 2",
        "8/8/8/8/8/8/8/K7 w",
        "8/8/8/8/8/8/8/Kk6 w",
        "P7/8/8/8/8/8/8/K1k5 w",
        "8/8/8/8/8/NNN5/PPPPPPPP/K6k w",
    ]
    .map(|fen| format!("{}\n", fen.parse::<Position>().unwrap_err()));
    expect![[r#"
        the board has 7 ranks, not 8
        '9' is not a piece
        rank 8 does not have 8 squares
        the side to move must be w or b
        'X' is not a castling right
        the en passant field must be a square or -
        the move counters must be whole numbers
        text follows the move counters
        Black has 0 kings
        Black is in check but it is not Black's move
        a pawn stands on a8, on a back rank
        White has more material than promotions can give
    "#]]
    .assert_eq(&causes.concat());
}

#[test]
fn what_is_merely_stale_is_repaired() {
    for (stale, repaired) in [
        ("4k3/8/8/8/8/8/8/R3K3 w KQkq - 0 0;", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"),
        ("4k3/8/8/4p3/8/8/8/4K3 w - e6", "4k3/8/8/4p3/8/8/8/4K3 w - - 0 1"),
        ("4k3/8/8/r2Pp2K/8/8/8/8 w - e6", "4k3/8/8/r2Pp2K/8/8/8/8 w - - 0 1"),
        ("4k3/8/8/8/8/8/8/RR2K2R w HB -", "4k3/8/8/8/8/8/8/RR2K2R w KB - 0 1"),
    ] {
        assert_eq!(position(stale).fen().to_string(), repaired);
        assert_eq!(position(stale).hash(), position(repaired).hash());
    }
}

#[test]
fn moves_are_read_in_all_their_spellings() {
    let position = position("1r2k3/P7/8/3pP3/8/2N3N1/8/4K2R w K d6");
    for (strict, others) in [
        ("O-O", &["0-0", "o-o", "O–O", "e1g1", "e1h1"][..]),
        ("axb8=Q+", &["axb8Q", "ab8=Q", "a7xb8(Q)", "a7b8q", "axb8=Q+!?"]),
        ("exd6", &["exd6e.p.", "ed6", "e5xd6", "e5d6"]),
        ("Nxd5", &["Ncxd5", "Nc3xd5", "Nd5", "♘xd5", "c3d5", "N:d5"]),
    ] {
        for text in others {
            let mv = position.parse_san(text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(position.san(mv).to_string(), strict);
        }
    }
    assert_eq!(position.parse_san("Ne4"), Err(MoveError::Ambiguous));
    assert_eq!(position.parse_san("O-O-O"), Err(MoveError::Illegal));
    for text in ["", "x", "Zf3", "e9", "é2é4"] {
        assert_eq!(position.parse_san(text), Err(MoveError::Unreadable), "{text}");
        assert_eq!(position.parse_uci(text), Err(MoveError::Unreadable), "{text}");
    }
}

#[test]
fn the_style_of_castling_never_makes_it_ambiguous() {
    for (fen, standard, chess960) in
        [("4k3/8/8/8/8/8/8/4K2R w K", "e1g1", "e1h1"), ("4k3/8/8/8/8/8/8/5K1R w K", "f1h1", "f1h1")]
    {
        let castle = position(fen).parse_san("O-O").unwrap();
        assert_eq!(castle.uci(CastlingStyle::Standard).to_string(), standard);
        assert_eq!(castle.uci(CastlingStyle::Chess960).to_string(), chess960);
    }
}
