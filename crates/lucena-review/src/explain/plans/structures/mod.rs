//! Recognises the pawn structures that have names, and tests their standard plans.

mod table;

use lucena_chess::{Bitboard, Color, Kind, Position, Square, attacks};

use self::table::STRUCTURES;
use super::{Idea, IdeaKind, Named, lines::Lines};
use crate::explain::{
    board::{ahead, is_guarded_by_a_pawn},
    oracle::Oracle,
};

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
    /// no move, but the wing on which the plan needs a king: `Kg1` its own, and `kg8` the enemy's.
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
    /// About where the enemy king must be.
    enemy_king: Option<Square>,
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
        let plan = |&(text, words): &(&str, &str)| {
            let words = self.on_the_board(words);
            let moves = words.split(' ').filter(|word| enemy_king(word).is_none());
            Plan {
                side,
                text: self.on_the_board(text),
                moves: moves.filter_map(destination).collect(),
                enemy_king: words.split(' ').find_map(enemy_king),
            }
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

/// Reads `kg8`.
fn enemy_king(text: &str) -> Option<Square> {
    Square::from_name(text.strip_prefix('k')?)
}

fn within_three_jumps(square: Square) -> Bitboard {
    let jump = |reached: Bitboard| {
        reached.into_iter().fold(reached, |all, from| all | attacks::knight(from))
    };
    jump(jump(jump(Bitboard::of(square))))
}

impl Plan {
    /// It must not speak of a pawn that is gone or has gone further, of a square that an enemy pawn
    /// has taken or guards, of a piece that cannot get there, or of a king on the other wing.
    fn fits(&self, position: &Position) -> bool {
        let board = position.board();
        let is_on_its_wing =
            |side, square: Square| position.king(side).file().abs_diff(square.file()) <= 2;
        if self.enemy_king.is_some_and(|square| !is_on_its_wing(!self.side, square)) {
            return false;
        }
        self.moves.iter().all(|&(kind, square)| {
            let own = board.pieces(self.side, kind);
            let is_taken = board.pieces(!self.side, Kind::Pawn).has(square);
            match kind {
                Kind::Pawn => {
                    let on_the_way = Bitboard::file(square.file()) - ahead(square, self.side);
                    let [home, skipped] =
                        [1, 2].map(|rank| Square::new(square.file(), rank).relative_to(self.side));
                    let is_taken_en_passant = own.has(home)
                        && home.distance(square) == 2
                        && is_guarded_by_a_pawn(position, skipped, !self.side);
                    (own & on_the_way).any() && !is_taken && !is_taken_en_passant
                }
                Kind::King => is_on_its_wing(self.side, square),
                // The other moves only prepare what the text says.
                _ if !self.text.contains(&square.to_string()) => true,
                Kind::Knight => {
                    (own & within_three_jumps(square)).any()
                        && !is_taken
                        && !is_guarded_by_a_pawn(position, square, !self.side)
                }
                Kind::Bishop => own
                    .into_iter()
                    .any(|bishop| Bitboard::DARK.has(bishop) == Bitboard::DARK.has(square)),
                _ => own.any(),
            }
        })
    }

    /// One of its moves is in a good line, or else a search finds it as good as the best.
    pub fn if_borne_out(mut self, lines: &Lines, oracle: &mut dyn Oracle) -> Option<Idea> {
        self.fits(lines.start()).then_some(())?;
        // A pawn that is there already has no move left to make.
        let pawns = lines.start().board().pieces(self.side, Kind::Pawn);
        let is_made = |kind, square| kind == Kind::Pawn && pawns.has(square);
        self.moves.retain(|&(kind, square)| kind != Kind::King && !is_made(kind, square));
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

    fn fitting(fen: &str, side: Color) -> String {
        let position: Position = fen.parse().unwrap();
        let plans = of(&position).unwrap().plans(side).into_iter();
        plans.filter(|plan| plan.fits(&position)).map(|plan| plan.text).collect()
    }

    #[test]
    fn a_plan_needs_a_knight_that_can_reach_its_square_and_stay() {
        let isolated = |black: &str, white: &str| {
            fitting(&format!("r2q1rk1/pp3ppp/{black}/3p4/8/{white}/PP4PP/R2Q1RK1 b"), Color::Black)
        };
        assert!(isolated("5n2", "4P3").contains("knight on e4"));
        assert!(!isolated("2n5", "4P3").contains("knight on e4"));
        assert!(!isolated("5n2", "4PP2").contains("knight on e4"));
    }

    #[test]
    fn a_plan_needs_a_pawn_that_is_not_taken_en_passant() {
        let before = "r1bq1rk1/pppnn1bp/3p2p1/3Ppp2/2P1P3/2N2P2/PP2BBPP/R2QNRK1 w";
        let after = "r1bq1rk1/pppnn1bp/3p2p1/3Pp3/2P1Pp2/2N2P2/PP2BBPP/R2QNRK1 w";
        assert!(fitting(before, Color::White).contains("g4"));
        assert!(!fitting(after, Color::White).contains("g4"));
    }

    #[test]
    fn an_attack_goes_where_the_enemy_king_is() {
        let carlsbad = |first_rank: &str| {
            let fen = format!("r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBP3/PPQ1NPPP/{first_rank} w");
            fitting(&fen, Color::Black)
        };
        let [short, long] = ["R4RK1", "2KR3R"].map(carlsbad);
        assert!(short.contains("kingside") && !short.contains("queenside"), "{short}");
        assert!(long.contains("queenside") && !long.contains("kingside"), "{long}");
    }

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
                let is_read = destination(word).is_some() || enemy_king(word).is_some();
                assert!(is_read, "{word} in {}", structure.name);
            }
        }
    }
}
