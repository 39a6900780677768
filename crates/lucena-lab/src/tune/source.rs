//! The weights as the Rust file that the engine is built from.

use std::fmt::Write;

use lucena_engine::training::TABLES;

const HEAD: &str = "\
//! The weights of the classical evaluation: (middlegame, endgame), in hundredths of a pawn.
//!
//! `lucena-lab tune` rewrites the numbers and keeps the names and comments.

super::trace::weights! {
";

pub fn render(values: &[[f32; 2]]) -> String {
    let (mut source, mut values) = (HEAD.to_owned(), values.iter());
    for (number, table) in TABLES.iter().enumerate() {
        if number > 0 && TABLES[number - 1].term != table.term {
            source.push('\n');
        }
        let pairs: Vec<_> = values
            .by_ref()
            .take(table.values.len())
            .map(|pair| pair.map(|value| value.round() as i32))
            .collect();
        let list = match pairs.len() {
            0..=2 => {
                pairs.iter().map(|[mg, eg]| format!("({mg}, {eg})")).collect::<Vec<_>>().join(", ")
            }
            _ => grid(&pairs, table.name),
        };
        for line in table.doc {
            let _ = writeln!(source, "    ///{line}");
        }
        let _ =
            writeln!(source, "    {}: {:?}, {:?} = [{list}];", table.name, table.term, table.sign);
    }
    source + "}\n"
}

/// Rows that follow the table's own: half a rank for squares, else the widest that fit evenly.
fn grid(pairs: &[[i32; 2]], name: &str) -> String {
    let even = [7, 6, 5, 4].into_iter().find(|&columns| pairs.len().is_multiple_of(columns));
    let columns = if name.ends_with("_SQUARE") { 4 } else { even.unwrap_or(5) };
    let mut grid = String::new();
    for row in pairs.chunks(columns) {
        grid.push_str("\n       ");
        for [mg, eg] in row {
            let _ = write!(grid, " ({mg:4},{eg:4}),");
        }
    }
    grid + "\n    "
}

#[cfg(test)]
mod tests {
    #[test]
    fn untouched_weights_give_back_the_source() {
        let source = include_str!("../../../lucena-engine/src/eval/classical/weights.rs");
        assert_eq!(super::render(&super::super::Tuner::new().values), source.replace('\r', ""));
    }
}
