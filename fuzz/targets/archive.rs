//! An archive is unpacked or refused, with no panic.

#![no_main]

#[path = "../../crates/lucena/src/unpack.rs"]
#[allow(dead_code, reason = "only the unpacking is tried")]
mod unpack;

use std::io::{self, Cursor, Read, Write};

use unpack::Member;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let drain = |source: unpack::Source| io::copy(&mut source.take(1 << 20), &mut io::sink());
    let _ = unpack::unpacked(Box::new(Cursor::new(bytes.to_vec()))).and_then(drain);
    if bytes.starts_with(b"PK") {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(bytes).unwrap();
        for member in Member::list(file.path()).into_iter().flatten().flatten() {
            let _ = member.packed(file.path()).and_then(|it| drain(member.unpacked(it)));
        }
    }
});
