//! A game that is read can be written, and read again with the same moves.

#![no_main]

use lucena_pgn::Games;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(games) = Games::new(file) else { return };
    for record in games.map_while(Result::ok).flatten() {
        let text = record.to_string();
        let again =
            Games::new(text.as_bytes()).unwrap().next().expect(&text).unwrap().expect(&text);
        assert!(again.start() == record.start() && again.moves().eq(record.moves()), "{text}");
    }
});
