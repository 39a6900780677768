//! Positions and moves as people type them, with errors that help them to try again.

use lucena_chess::{Epd, Game, Kind, Move, MoveError, Position, Square};

/// What is wrong with typed text, in words for the person who typed it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TypingError(pub(crate) String);

type Result<T> = std::result::Result<T, TypingError>;

/// A FEN. Nothing, or `startpos`, is the start of a game.
///
/// # Errors
/// If the text is not a legal position.
pub fn position(text: &str) -> Result<Position> {
    match text.trim() {
        "" | "startpos" => Ok(Position::start()),
        fen => fen.parse().or_else(|error| {
            // A line copied from an EPD file has operations where the counters would be.
            let epd = Epd::parse(fen).ok().filter(|_| fen.contains(';'));
            epd.map(|epd| *epd.position()).ok_or_else(|| TypingError(format!("bad FEN: {error}")))
        }),
    }
}

/// The game that some moves make from a FEN.
///
/// # Errors
/// If the position or one of the moves is not legal.
pub fn game(fen: &str, moves: &[String]) -> Result<Game> {
    let mut game = Game::new(position(fen)?);
    for (number, text) in (1..).zip(moves) {
        let mv = typed_move(game.position(), text);
        game.play(mv.map_err(|error| TypingError(format!("move {number}: {error}")))?);
    }
    Ok(game)
}

/// A move in any notation and letter case. A pawn that names no piece becomes a queen.
///
/// # Errors
/// If the text is not exactly one legal move. The error lists the moves that may be meant.
pub fn typed_move(position: &Position, text: &str) -> Result<Move> {
    let text: String = text.split_whitespace().collect();
    let lower = text.to_lowercase();
    let mut letters = lower.chars();
    let capital: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    // What was typed comes first, so that `bxc3` is the pawn's capture wherever there is one.
    let names_piece =
        lower.starts_with("bb") || text.starts_with('B') && text != text.to_uppercase();
    let spellings = if names_piece {
        vec![capital]
    } else {
        vec![text.clone(), capital, lower.clone(), format!("{lower}q")]
    };
    let readings: Vec<_> = spellings.iter().map(|spelling| position.parse_san(spelling)).collect();
    if let Some(mv) = readings.iter().find_map(|reading| reading.ok()) {
        return Ok(mv);
    }
    let error = [MoveError::Ambiguous, MoveError::Illegal]
        .into_iter()
        .find(|&error| readings.contains(&Err(error)));
    Err(TypingError(match error {
        Some(error) => format!("{text} is {error}. {}", help(position, &lower, error)),
        None => format!("'{text}' is not a move. Moves look like e4, Nf3, O-O or e2e4."),
    }))
}

/// The legal moves nearest to what was meant by `text`, which is in lower case.
fn help(position: &Position, text: &str, error: MoveError) -> String {
    let square_at = |at: usize| text.get(at..at + 2).and_then(Square::from_name);
    let squares: Vec<_> = (0..text.len()).filter_map(square_at).collect();
    let kind_on = |square| position.board().piece_on(square).kind();
    let kind = match (text.chars().next(), square_at(0)) {
        (Some('o' | '0'), _) => Some(Kind::King),
        (_, Some(from)) if squares.len() == 2 => kind_on(from),
        (Some(letter), None) => Kind::from_letter(letter).or(Some(Kind::Pawn)),
        _ => Some(Kind::Pawn),
    };
    let list = |fits: &dyn Fn(&Move) -> bool| {
        let moves = position.legal_moves();
        let names = moves.into_iter().filter(fits).map(|mv| position.san(mv).to_string());
        names.collect::<Vec<_>>().join(" ")
    };
    let is_of_kind = |mv: &Move| kind_on(mv.from()) == kind;
    let name = kind.map_or(String::new(), |kind| format!("{kind:?}"));
    match list(&is_of_kind) {
        _ if error == MoveError::Ambiguous => {
            format!(
                "Choose from: {}",
                list(&|mv| is_of_kind(mv) && Some(&mv.to()) == squares.last())
            )
        }
        _ if position.in_check() => {
            format!("The king is in check. Legal moves: {}", list(&|_| true))
        }
        moves if moves.is_empty() => format!("Legal moves: {}", list(&|_| true)),
        moves => format!("{name} moves: {moves}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(fen: &str, text: &str) -> String {
        let position = position(fen).unwrap();
        typed_move(&position, text)
            .map_or_else(|error| error.to_string(), |mv| position.san(mv).to_string())
    }

    #[test]
    fn moves_are_read_forgivingly() {
        let fen = "4k3/P7/8/8/8/2p5/1P1B4/4K1NR w K";
        for (text, san) in [
            ("nf3", "Nf3"),
            ("NF3", "Nf3"),
            ("G1 F3", "Nf3"),
            ("bxc3", "bxc3"),
            ("Bxc3", "Bxc3"),
            ("be3", "Be3"),
            ("B4", "b4"),
            ("bb3", "bb3 is illegal in this position. Bishop moves: Bc1 Bxc3 Be3 Bf4 Bg5 Bh6"),
            ("a8", "a8=Q+"),
            ("a8n", "a8=N"),
        ] {
            assert_eq!(read(fen, text), san, "{text}");
        }
    }

    #[test]
    fn a_refusal_offers_what_could_be_meant() {
        for (fen, text, answer) in [
            ("", "Nd4", "Nd4 is illegal in this position. Knight moves: Na3 Nc3 Nf3 Nh3"),
            (
                "",
                "Bb4",
                "Bb4 is illegal in this position. Legal moves: a3 b3 c3 d3 e3 f3 g3 h3 a4 b4 c4 d4 e4 f4 g4 h4 Na3 Nc3 Nf3 Nh3",
            ),
            ("", "g1g3", "g1g3 is illegal in this position. Knight moves: Na3 Nc3 Nf3 Nh3"),
            (
                "4k3/8/8/8/8/8/8/1N2KN2 w",
                "nd2",
                "nd2 is ambiguous: more than one move fits. Choose from: Nbd2 Nfd2",
            ),
            (
                "r3k3/8/8/8/8/8/1P6/K7 w",
                "b4",
                "b4 is illegal in this position. The king is in check. Legal moves: Kb1",
            ),
            ("", "héllo", "'héllo' is not a move. Moves look like e4, Nf3, O-O or e2e4."),
        ] {
            assert_eq!(read(fen, text), answer);
        }
    }
}
