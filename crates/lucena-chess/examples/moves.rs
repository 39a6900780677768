//! Shows a position and its legal moves: `cargo run -p lucena-chess --example moves [FEN]`

use std::{env, error::Error};

use lucena_chess::{CastlingStyle, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position = env::args().nth(1).map_or(Ok(Position::start()), |fen| fen.parse())?;
    println!("{position}");
    for mv in &position.legal_moves() {
        let replies = position.play(mv).legal_moves().len();
        println!("{}\t{}\t{replies} replies", position.san(mv), mv.uci(CastlingStyle::Standard));
    }
    Ok(())
}
