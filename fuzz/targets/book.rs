//! A book gives only legal moves.

#![no_main]

use std::io::Write;

use lucena_chess::Position;
use lucena_engine::Book;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let Ok(mut book) = Book::open(file.path()) else { return };
    let mut position = Position::start();
    for random in 0..20 {
        assert!(book.moves(&position).all(|(mv, _)| position.is_legal(mv)));
        let Some(mv) = book.choose(&position, random) else { break };
        position = position.play(mv);
    }
});
