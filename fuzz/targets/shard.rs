//! A record of training data is refused or can be used.

#![no_main]
#![allow(dead_code, unused_imports, reason = "only the lab's reading is tried")]

#[path = "../../crates/lucena-lab/src/data/mod.rs"]
mod data;
#[path = "../../crates/lucena-lab/src/support.rs"]
mod support;

use std::io::Write;

use bytemuck::Zeroable;
use data::{
    Record,
    shard::{Contents, Shard},
};
use lucena_chess::Color;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let Ok(shard) = Shard::open(file.path(), Contents::Labelled) else { return };
    let mut records = vec![Record::zeroed(); shard.records as usize];
    shard.read(0, &mut records).unwrap();
    for record in records {
        if record.is_sound() {
            assert!(
                record.piece_count() <= 32 && record.pieces().all(|(piece, _)| !piece.is_none())
            );
            assert!((0.0..=1.0).contains(&record.target(0.3)));
        }
        if let Ok(position) = record.position() {
            assert!(Color::ALL.into_iter().all(|side| record.king(side) == position.king(side)));
        }
    }
});
