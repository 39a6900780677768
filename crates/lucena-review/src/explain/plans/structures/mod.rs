//! Recognises the pawn structures that have names, and tests their standard plans.

mod table;

use lucena_chess::{Bitboard, Color, Kind, Position, Square};

use self::table::STRUCTURES;
use super::{Idea, IdeaKind, Named, lines::Lines};
use crate::explain::{board::ahead, oracle::Oracle};

/// One row of the table. It is written with White as the first side.
struct Structure {
    name: &'static str,
    /// `{first}` and `{second}` stand for the sides.
    text: &'static str,
    /// Whether the name is used with the colours reversed too.
    is_reversible: bool,
    /// For each side: squares that must have its pawns, such as `d4` or `c6|c7`, and files that
    /// must not, such as `-e`.
    pawns: [&'static str; 2],
    /// For each side: what to say, and the moves of which one must be borne out. A king's square is
    /// no move, but the wing on which the plan needs that king.
    plans: [&'static [(&'static str, &'static str)]; 2],
}

/// A structure as it is found on the board.
#[derive(Clone, Copy)]
pub struct Found {
    structure: &'static Structure,
    /// The colour of the table's first side.
    first: Color,
}

/// A standard plan of one side, with its squares as they are on the board.
pub struct Plan {
    side: Color,
    text: String,
    moves: Vec<(Kind, Square)>,
}

/// The first row of the table that fits.
pub fn of(position: &Position) -> Option<Found> {
    let ways =
        STRUCTURES.iter().flat_map(|structure| Color::ALL.map(|first| Found { structure, first }));
    ways.into_iter().find(|found| found.fits(position))
}

impl Found {
    fn fits(self, position: &Position) -> bool {
        let has = |side: Color, conditions: &str| {
            let pawns = position.board().pieces(side, Kind::Pawn).relative_to(self.first);
            let holds = |condition: &str| match condition.as_bytes() {
                [b'-', file] => (pawns & Bitboard::file(file - b'a')).is_empty(),
                _ => Square::from_name(condition).is_some_and(|square| pawns.has(square)),
            };
            conditions.split(' ').all(|choices| choices.split('|').any(holds))
        };
        let [first, second] = self.structure.pawns;
        (self.first == Color::White || self.structure.is_reversible)
            && has(self.first, first)
            && has(!self.first, second)
    }

    pub fn named(self) -> Named {
        Named { name: self.structure.name.into(), text: self.on_the_board(self.structure.text) }
    }

    pub fn plans(self, side: Color) -> Vec<Plan> {
        let plan = |&(text, moves): &(&str, &str)| Plan {
            side,
            text: self.on_the_board(text),
            moves: self.on_the_board(moves).split(' ').filter_map(destination).collect(),
        };
        self.structure.plans[usize::from(side != self.first)].iter().map(plan).collect()
    }

    /// Fills in the sides, and turns the squares round if the first side is Black.
    fn on_the_board(self, text: &str) -> String {
        let mut follows_a_file = false;
        let turn = |letter: char| {
            let is_a_rank = follows_a_file && ('1'..='8').contains(&letter);
            follows_a_file = ('a'..='h').contains(&letter);
            if is_a_rank && self.first == Color::Black {
                char::from(b'1' + b'8' - letter as u8)
            } else {
                letter
            }
        };
        let text: String = text.chars().map(turn).collect();
        text.replace("{first}", &self.first.to_string())
            .replace("{second}", &(!self.first).to_string())
    }
}

/// Reads `b4` or `Ne5`.
fn destination(text: &str) -> Option<(Kind, Square)> {
    let (letter, square) = text.split_at(text.len().checked_sub(2)?);
    let kind = letter.chars().next().map_or(Some(Kind::Pawn), Kind::from_letter)?;
    Some((kind, Square::from_name(square)?))
}

impl Plan {
    /// It must not speak of a pawn that is gone or has gone further, of a square that an enemy pawn
    /// has taken, or of a king that has castled on the other wing.
    fn fits(&self, position: &Position) -> bool {
        let board = position.board();
        self.moves.iter().all(|&(kind, square)| match kind {
            Kind::Pawn => {
                let on_the_way = Bitboard::file(square.file()) - ahead(square, self.side);
                (board.pieces(self.side, Kind::Pawn) & on_the_way).any()
                    && !board.pieces(!self.side, Kind::Pawn).has(square)
            }
            Kind::King => position.king(self.side).file().abs_diff(square.file()) <= 2,
            _ => true,
        })
    }

    /// One of its moves is in a good line, or else a search finds it as good as the best.
    pub fn if_borne_out(mut self, lines: &Lines, oracle: &mut dyn Oracle) -> Option<Idea> {
        self.fits(lines.start()).then_some(())?;
        self.moves.retain(|&(kind, _)| kind != Kind::King);
        let in_a_line = self.moves.iter().find_map(|&(kind, square)| {
            let (line, ply) = lines.find(self.side, kind, square)?;
            Some((line.origin(line.moves[ply].from(), ply), square))
        });
        let arrow = in_a_line.or_else(|| {
            let tried =
                |&(kind, square)| Some((lines.try_move(self.side, kind, square, oracle)?, square));
            self.moves.iter().find_map(tried)
        })?;
        Some(Idea { kind: IdeaKind::Plan, text: self.text, arrows: vec![arrow] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_of_the_table_can_be_read() {
        for structure in STRUCTURES {
            let conditions = structure.pawns.iter().flat_map(|pawns| pawns.split([' ', '|']));
            for condition in conditions {
                let is_a_file = matches!(condition.as_bytes(), [b'-', b'a'..=b'h']);
                assert!(is_a_file || Square::from_name(condition).is_some(), "{condition}");
            }
            let plans = structure.plans.iter().flat_map(|plans| plans.iter());
            for word in plans.flat_map(|(_, moves)| moves.split(' ')) {
                assert!(destination(word).is_some(), "{word} in {}", structure.name);
            }
        }
    }
}
