//! A network that is accepted can be searched with.

#![no_main]

use lucena_chess::Game;
use lucena_engine::{Engine, Evaluation, Limits, Network};

const HEADER: usize = 128;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Network::read(bytes);
    // No fuzzer would guess a length and a checksum, so the input is also tried with both mended.
    let Some((header, weights @ [_, ..])) = bytes.split_at_checked(HEADER) else { return };
    let (width, buckets) =
        (usize::from(header[16]), usize::from(*header[64..].iter().max().unwrap()) + 1);
    let mut file = header.to_vec();
    let length = match header[8] {
        1 => width * (768 * buckets.min(4) + 2 * 17),
        _ => width * (16_384 + 8 * 16) + 8 * (2 * (32 * 32 + 80) + 4 * (16 + 32 + 1)),
    };
    file.extend(weights.iter().cycle().take(length));
    let checksum = crc32fast::hash(&file[16..]);
    file[12..16].copy_from_slice(&checksum.to_le_bytes());
    let Ok(network) = Network::read(&file[..]) else { return };

    let mut engine = Engine::new(1).unwrap();
    engine.set_evaluation(Evaluation::Neural(network));
    let game = Game::new("r3k2r/1P4p1/8/3pP3/8/8/6p1/R3K2R w KQkq d6".parse().unwrap());
    assert!(engine.search(&game, &Limits::nodes(200), &mut ()).best_move().is_some());
});
