//! `perft`: the number of leaf nodes under each move, for comparing move generators.

use std::io::{self, Write};

use lucena_chess::{CastlingStyle, Position};

/// Far beyond what can be counted in any position with a choice of moves.
pub const MAX_DEPTH: u32 = 64;
/// A count this shallow takes milliseconds, and is not interrupted.
const QUICK_DEPTH: u32 = 4;

pub fn divide(
    position: &Position,
    depth: u32,
    castling: CastlingStyle,
    is_stopped: &dyn Fn() -> bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let Some(leaves) = count(&position.play(mv), depth - 1, is_stopped) else {
            return writeln!(out, "info string perft was stopped");
        };
        writeln!(out, "{}: {leaves}", mv.uci(castling))?;
        total += leaves;
    }
    writeln!(out, "\nNodes searched: {total}")
}

fn count(position: &Position, depth: u32, is_stopped: &dyn Fn() -> bool) -> Option<u64> {
    if is_stopped() {
        return None;
    }
    if depth <= QUICK_DEPTH {
        return Some(position.perft(depth));
    }
    position.legal_moves().iter().map(|&mv| count(&position.play(mv), depth - 1, is_stopped)).sum()
}
