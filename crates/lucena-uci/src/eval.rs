//! `eval`: what each evaluation makes of a position, with no search.

use std::io::{self, Write};

use lucena_chess::{Color, Piece, Position, Setup, Square};
use lucena_engine::{Breakdown, Evaluation, Network, Term, Value};

pub fn write(
    position: &Position,
    network: &Network,
    in_use: &Evaluation,
    out: &mut dyn Write,
) -> io::Result<()> {
    let neural = Evaluation::Neural(network.clone());
    write_terms(position, out)?;
    writeln!(out, "\nWhat each piece is worth to network {}", network.id())?;
    write_piece_values(position, &neural, out)?;
    writeln!(out, "\nFor White, where +1.00 is an even chance of winning")?;
    for (name, evaluation) in [("classical", Evaluation::Classical), ("neural", neural)] {
        writeln!(out, "{name:16}{:+7.2}", for_white(position, &evaluation))?;
    }
    // Scripts read this line, and the blank one after a number, as Stockfish prints them.
    if position.in_check() {
        writeln!(out, "\nFinal evaluation: none (in check)")
    } else {
        writeln!(out, "\nFinal evaluation{:+7.2} (white side)\n", for_white(position, in_use))
    }
}

fn write_terms(position: &Position, out: &mut dyn Write) -> io::Result<()> {
    let terms = Breakdown::of(position);
    let pawns = |hundredths| f64::from(hundredths) / 100.0;
    writeln!(out, "{:16}{:>7}{:>7}{:>7}", "Terms, in pawns", "White", "Black", "lead")?;
    for &term in Term::ALL {
        let [white, black] = Color::ALL.map(|side| pawns(terms.worth(term, side)));
        let lead = pawns(terms.lead(term, Color::White));
        writeln!(out, "{term:16}{white:7.2}{black:7.2}{lead:+7.2}")?;
    }
    writeln!(out, "{:30}{:+7.2}", "total, less if drawish", pawns(terms.total()))
}

/// A piece's worth is what the score loses without it. None is shown if the position would then
/// be illegal.
fn write_piece_values(
    position: &Position,
    neural: &Evaluation,
    out: &mut dyn Write,
) -> io::Result<()> {
    let whole = for_white(position, neural);
    for rank in (0..8).rev() {
        write!(out, "{}", rank + 1)?;
        for square in (0..8).map(|file| Square::new(file, rank)) {
            let piece = position.board().piece_on(square);
            let mut without = Setup::from(position);
            without.board.set(square, Piece::NONE);
            let rest = Position::try_from(without).ok().filter(|_| !piece.is_none());
            let worth = rest.map(|rest| format!("{:+.1}", whole - for_white(&rest, neural)));
            write!(out, " {:>6}", format!("{}{}", piece.letter(), worth.unwrap_or_default()))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "       a      b      c      d      e      f      g      h")
}

fn for_white(position: &Position, evaluation: &Evaluation) -> f64 {
    let Value::Centipawns(centipawns) = evaluation.evaluate(position) else {
        unreachable!("it takes a search to find a mate");
    };
    f64::from(if position.turn() == Color::White { centipawns } else { -centipawns }) / 100.0
}
