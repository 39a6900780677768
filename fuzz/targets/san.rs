//! The first line is a FEN. Each word after it that is read as a move is a legal one.

#![no_main]

use lucena_chess::{CastlingStyle, Position};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (fen, words) = text.split_once('\n').unwrap_or(("", text));
    let mut position: Position = fen.parse().unwrap_or_default();
    for word in words.split(' ') {
        if let Ok(mv) = position.parse_san(word).or_else(|_| position.parse_uci(word)) {
            assert_eq!(position.parse_san(&position.san(mv).to_string()), Ok(mv));
            assert_eq!(position.parse_uci(&mv.uci(CastlingStyle::Chess960).to_string()), Ok(mv));
            position = position.play(mv);
        }
    }
});
