//! The operands of an EPD line are parts of that line.

#![no_main]

use lucena_chess::Epd;

libfuzzer_sys::fuzz_target!(|line: &str| {
    let Ok(epd) = Epd::parse(line) else { return };
    assert_eq!(epd.position().fen().to_string().parse().as_ref(), Ok(epd.position()));
    let operands = ["bm", "am", "dm", "id"].into_iter().filter_map(|name| epd.operand(name));
    operands.for_each(|operand| assert!(line.contains(operand)));
});
