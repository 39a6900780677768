//! A FEN that is accepted can be written back and played from.

#![no_main]

use lucena_chess::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(position) = text.parse::<Position>() else { return };
    assert_eq!(position.fen().to_string().parse(), Ok(position));
    for mv in &position.legal_moves() {
        let next = position.play(mv);
        assert_eq!(next.fen().to_string().parse(), Ok(next), "after {mv:?}");
        assert!(next.legal_moves().iter().all(|&reply| next.is_legal(reply)));
    }
});
