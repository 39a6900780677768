//! PGN and the sites' JSON. A game that is read can be written, and read again with the same moves.

#![no_main]

use lucena_pgn::{Games, Section};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(games) = Games::new(file) else { return };
    for section in games.sections().map_while(Result::ok) {
        let Section::Game(record) = section else { continue };
        assert_eq!(record.clocks().len(), record.moves().count());
        std::hint::black_box((record.date(), record.start_time(), record.speed()));
        let text = record.to_string();
        let again =
            Games::new(text.as_bytes()).unwrap().next().expect(&text).unwrap().expect(&text);
        assert!(again.start() == record.start() && again.moves().eq(record.moves()), "{text}");
        assert_eq!(again.result(), record.result(), "{text}");
    }
});
