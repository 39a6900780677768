//! A line played out on the board, and what each side has to show for it.

use lucena_chess::{Color, Kind, Move, Position, Square};

use super::board::{exchange, has_free_material, name, worth};

/// Further on, a search's line is one possibility among many.
const HORIZON: usize = 14;
/// Material that comes back within this many plies was never lost.
const LASTING: usize = 6;

#[derive(Clone)]
pub struct Play {
    pub moves: Vec<Move>,
    /// One before each move, and one after the last.
    pub positions: Vec<Position>,
}

/// What a side has won, or lost if it is negative, once the captures are over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Haul {
    pub pawns: i32,
    /// How much of the line shows it.
    pub plies: usize,
}

impl Play {
    pub fn new(start: &Position, moves: &[Move]) -> Self {
        let mut positions = vec![*start];
        for &mv in moves {
            positions.push(positions[positions.len() - 1].play(mv));
        }
        Self { moves: moves.to_vec(), positions }
    }

    /// The moves from `start` up to `end`, or as many as there are.
    pub fn part(&self, start: usize, end: usize) -> Self {
        Self::new(&self.positions[start], &self.moves[start..end.min(self.moves.len())])
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn san(&self, ply: usize) -> String {
        self.positions[ply].san(self.moves[ply]).to_string()
    }

    /// The plies after which nothing is about to be taken or promoted, and nobody is in check.
    pub fn pauses(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..=self.moves.len().min(HORIZON)).filter(|&ply| {
            let position = &self.positions[ply];
            let is_calm = match self.moves.get(ply) {
                Some(next) => next.is_quiet() && !self.positions[ply + 1].in_check(),
                None => !has_free_material(position),
            };
            is_calm && !position.in_check()
        })
    }

    /// Where to stop showing the line. Breaking off in the middle of an exchange would mislead.
    pub fn stop_near(&self, plies: usize) -> usize {
        if plies >= self.moves.len() && self.end().legal_moves().is_empty() {
            return self.moves.len();
        }
        let pause = self.pauses().find(|&pause| pause >= plies).or(self.pauses().next_back());
        pause.unwrap_or(plies.min(self.moves.len()))
    }

    /// Whether `side` promotes a pawn anywhere in the line.
    pub fn promotes(&self, side: Color) -> bool {
        let mut moves = self.moves.iter().zip(&self.positions);
        moves.any(|(mv, position)| mv.promotion().is_some() && position.turn() == side)
    }

    /// What `side` has gained after some plies, in pawns.
    pub fn gain(&self, side: Color, plies: usize) -> i32 {
        self.changes(side, plies).map(|(kind, count)| worth(kind) * count).sum()
    }

    /// The first change in material that lasts, unless a far larger one follows it.
    pub fn haul(&self, side: Color) -> Option<Haul> {
        let at = |plies| Haul { pawns: self.gain(side, plies), plies };
        let all: Vec<_> = self.pauses().map(at).collect();
        let lasts = |haul: &&Haul| {
            let mut soon =
                all.iter().filter(|it| (haul.plies..=haul.plies + LASTING).contains(&it.plies));
            haul.pawns != 0 && soon.all(|later| later.pawns.signum() == haul.pawns.signum())
        };
        let dwarfs =
            |later: Haul, first: Haul| later.pawns * first.pawns.signum() > 2 * first.pawns.abs();
        let chosen = all
            .iter()
            .filter(lasts)
            .copied()
            .reduce(|first, later| if dwarfs(later, first) { later } else { first });
        chosen.or(all.first().map(|&first| Haul { pawns: 0, ..first }))
    }

    /// Whether the capture that completes `haul` could be taken back, at no cost that the board shows.
    /// The line's loser then prefers to give the material up, which is not the same as losing it.
    pub fn declines_to_take_back(&self, haul: Haul) -> bool {
        let (last, position) = (self.moves[haul.plies - 1], &self.positions[haul.plies]);
        let evens = |mv: Move| {
            mv.is_capture() && mv.to() == last.to() && exchange(position, mv) >= haul.pawns.abs()
        };
        last.is_capture() && position.legal_moves().into_iter().any(evens)
    }

    /// The kinds of man that `side` has won by the end, rather than exchanged.
    pub fn kinds_won(&self, side: Color) -> Vec<Kind> {
        self.changes(side, self.moves.len()).filter(|it| it.1 > 0).map(|it| it.0).collect()
    }

    /// By kind, how much better off `side` is after some plies than at the start.
    fn changes(&self, side: Color, plies: usize) -> impl Iterator<Item = (Kind, i32)> {
        let lead = move |position: &Position, kind| {
            let count = |side| position.board().pieces(side, kind).count() as i32;
            count(side) - count(!side)
        };
        let change =
            move |kind| lead(&self.positions[plies], kind) - lead(&self.positions[0], kind);
        // A bishop for a knight is a trade.
        let (knights, bishops) = (change(Kind::Knight), change(Kind::Bishop));
        let traded = if knights * bishops < 0 { knights.abs().min(bishops.abs()) } else { 0 };
        Kind::ALL.into_iter().rev().map(move |kind| match kind {
            Kind::Knight | Kind::Bishop => (kind, change(kind) - change(kind).signum() * traded),
            _ => (kind, change(kind)),
        })
    }

    /// What `side` has taken by the end, less what it has given: "a knight for a pawn".
    pub fn spoils(&self, side: Color) -> String {
        let changes: Vec<_> = self.changes(side, self.moves.len()).filter(|it| it.1 != 0).collect();
        let list = |sign: i32| {
            let own = changes.iter().filter(|it| it.1.signum() == sign);
            own.map(|&(kind, count)| counted(kind, count.abs())).collect::<Vec<_>>().join(" and ")
        };
        match (&changes[..], list(1), list(-1)) {
            ([(Kind::Rook, 1), (Kind::Bishop | Kind::Knight, -1)], ..) => "the exchange".into(),
            (_, won, given) if given.is_empty() => won,
            (_, won, given) => format!("{won} for {given}"),
        }
    }

    /// The ply at which the man that is on `square` before ply `start` is taken, wherever it goes.
    pub fn capture_of(&self, mut square: Square, start: usize) -> Option<usize> {
        for (ply, mv) in self.moves.iter().enumerate().skip(start) {
            if mv.is_capture() && mv.capture_square() == square {
                return Some(ply);
            }
            if mv.is_castle() && mv.to() == square {
                square = mv.castling_targets().1;
            } else if mv.from() == square {
                square = if mv.is_castle() { mv.castling_targets().0 } else { mv.to() };
            }
        }
        None
    }
}

fn counted(kind: Kind, count: i32) -> String {
    match (kind, count) {
        (Kind::Queen, 1) => "the queen".into(),
        (_, 1) => format!("a {}", name(kind)),
        (_, 2..=4) => format!("{} {}s", ["two", "three", "four"][count as usize - 2], name(kind)),
        _ => format!("{count} {}s", name(kind)),
    }
}
