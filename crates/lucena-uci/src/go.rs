//! The arguments of `go`.

use std::{fmt, time::Duration};

use lucena_chess::{Color, Position};
use lucena_engine::{Clock, Limits};

#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    pub ponder: bool,
    /// Whether the move must wait for `stop`.
    pub infinite: bool,
    pub perft: Option<u32>,
    /// The host still waits for a move, so this is reported and the search goes ahead.
    pub fault: Option<MissingNumber>,
}

/// A keyword that no number followed.
pub struct MissingNumber(&'static str);

impl fmt::Display for MissingNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'go {}' needs a number", self.0)
    }
}

const NUMBERED: [&str; 10] =
    ["wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate", "perft"];

fn is_keyword(word: &str) -> bool {
    NUMBERED.contains(&word) || matches!(word, "searchmoves" | "ponder" | "infinite")
}

impl Go {
    pub fn read(arguments: &str, position: &Position) -> Self {
        let mut go = Self::default();
        let mut numbers = [None; NUMBERED.len()];
        let mut words = arguments.split_whitespace().peekable();
        while let Some(word) = words.next() {
            go.ponder |= word == "ponder";
            go.infinite |= word == "infinite";
            if word == "searchmoves" && words.peek().is_some_and(|next| !is_keyword(next)) {
                let named = words.clone().take_while(|word| !is_keyword(word));
                let mut others = position.legal_moves();
                for mv in named.filter_map(|text| position.parse_uci(text).ok()) {
                    others.retain(|other| other != mv);
                }
                let moves = go.limits.moves.insert(position.legal_moves());
                moves.retain(|mv| !others.contains(&mv));
            } else if let Some(index) = NUMBERED.iter().position(|&keyword| keyword == word) {
                numbers[index] = words.next_if(|word| !is_keyword(word)).and_then(read_number);
                if numbers[index].is_none() {
                    go.fault = Some(MissingNumber(NUMBERED[index]));
                }
            }
        }
        go.set_limits(numbers, position.turn());
        go
    }

    fn set_limits(&mut self, numbers: [Option<u64>; NUMBERED.len()], turn: Color) {
        let [wtime, btime, winc, binc, moves_to_go, move_time, depth, nodes, mate, perft] = numbers;
        let count = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let white = wtime.map(|time| (time, winc));
        let black = btime.map(|time| (time, binc));
        // If only the opponent's clock is given, ours is assumed to be the same.
        let ours = if turn == Color::White { white.or(black) } else { black.or(white) };
        self.limits.clock = ours.map(|(time, increment)| {
            let [time, increment] = [time, increment.unwrap_or(0)].map(Duration::from_millis);
            let mut clock = Clock::new(time, increment);
            clock.moves_to_go = moves_to_go.map(count);
            clock
        });
        self.limits.move_time = move_time.map(Duration::from_millis);
        self.limits.depth = depth.map(count);
        self.limits.nodes = nodes;
        self.limits.mate = mate.map(|moves| count(moves).max(1));
        self.perft = perft.map(count);

        if ours.is_none() && [move_time, depth, nodes, mate] == [None; 4] {
            // A host that meant to give a limit is not going to say `stop`.
            self.limits.depth = self.fault.is_some().then_some(1);
            self.infinite |= self.fault.is_none() && !self.ponder;
        }
    }

    /// Whether the search might never end by itself. A mate that is asked for need not exist.
    pub fn is_unlimited(&self) -> bool {
        let Limits { depth, nodes, move_time, clock, .. } = &self.limits;
        depth.is_none() && nodes.is_none() && move_time.is_none() && clock.is_none()
    }

    /// Whether `searchmoves` named only illegal moves. Scripts test a move in that way.
    pub fn allows_no_move(&self) -> bool {
        self.limits.moves.as_ref().is_some_and(|moves| moves.is_empty())
    }

    /// Whether the host asks about the position, rather than for a move in a game.
    pub fn is_analysis(&self) -> bool {
        self.infinite || self.limits.mate.is_some() || self.limits.moves.is_some()
    }
}

/// Clocks may be negative or have fractions. A number out of range becomes the nearest in range.
fn read_number(text: &str) -> Option<u64> {
    let float = || text.parse::<f64>().ok().filter(|number| !number.is_nan());
    text.parse().ok().or_else(|| float().map(|number| number as u64))
}
