//! An archive is unpacked or refused, with no panic.

#![no_main]

use std::io::{self, Read, Write};

use lucena_files::Input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    for input in Input::list(file.path(), &["pgn"]).unwrap() {
        let _ =
            input.open().and_then(|open| io::copy(&mut open.stream.take(1 << 20), &mut io::sink()));
    }
});
