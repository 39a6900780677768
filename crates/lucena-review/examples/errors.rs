//! Lists the errors in games: `cargo run --release -p lucena-review --example errors < games.pgn`

use std::{error::Error, io};

use lucena_review::{Effort, Games, Reviewer};

fn main() -> Result<(), Box<dyn Error>> {
    let mut reviewer = Reviewer::new(Effort::default())?;
    for game in Games::new(io::stdin())? {
        let review = reviewer.review(game??);
        let player = |side| review.record.tag(side).unwrap_or("?");
        println!("{} - {}", player("White"), player("Black"));
        for judged in &review.moves {
            if let Some(reason) = &judged.reason {
                println!("  move {}: {}", judged.position.fullmove_number(), reason.text);
            }
        }
    }
    Ok(())
}
