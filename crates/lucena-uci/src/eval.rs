//! `eval`: what each evaluation makes of a position, with no search.

use std::io::{self, Write};

use lucena_chess::{Color, Piece, Position, Setup, Square};
use lucena_engine::{Breakdown, Evaluation, Network, Term, Value};

pub fn write(position: &Position, network: &Network, out: &mut dyn Write) -> io::Result<()> {
    let neural = Evaluation::Neural(network.clone());
    write_terms(position, out)?;
    writeln!(out, "\nWhat each piece is worth to network {}", network.id())?;
    write_worths(position, &neural, out)?;
    writeln!(out, "\nFor White, where +1.00 is an even chance of winning")?;
    for (name, evaluation) in [("classical", Evaluation::Classical), ("neural", neural)] {
        writeln!(out, "{name:16}{:+7.2}", for_white(position, &evaluation))?;
    }
    Ok(())
}

fn write_terms(position: &Position, out: &mut dyn Write) -> io::Result<()> {
    let (terms, pawns) = (Breakdown::of(position), |hundredths| f64::from(hundredths) / 100.0);
    writeln!(out, "{:16}{:>7}{:>7}{:>7}", "Terms, in pawns", "White", "Black", "lead")?;
    for &term in Term::ALL {
        let [white, black] = Color::ALL.map(|side| pawns(terms.worth(term, side)));
        let lead = pawns(terms.lead(term, Color::White));
        writeln!(out, "{term:16}{white:7.2}{black:7.2}{lead:+7.2}")?;
    }
    writeln!(out, "{:30}{:+7.2}", "total, less if drawish", pawns(terms.total()))
}

/// A piece's worth is what the score loses without it. There is none for a piece that cannot go.
fn write_worths(position: &Position, neural: &Evaluation, out: &mut dyn Write) -> io::Result<()> {
    let whole = for_white(position, neural);
    for rank in (0..8).rev() {
        write!(out, "{}", rank + 1)?;
        for square in (0..8).map(|file| Square::new(file, rank)) {
            let (piece, mut without) = (position.board().piece_on(square), Setup::from(position));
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
