//! What a line wins, counted where its exchanges have ended.

use lucena_chess::{Bitboard, Color, Kind};

use super::play::Play;

/// Material that comes back within this many plies was never lost.
const LASTING: usize = 6;

/// What a side has won, or lost if it is negative, between two plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Haul {
    pub pawns: i32,
    pub from: usize,
    pub to: usize,
}

impl Haul {
    /// The first change in material after `from` that lasts, unless a far larger one follows it.
    pub fn of(play: &Play, side: Color, from: usize) -> Self {
        Self::of_at_least(1, play, side, from)
    }

    /// The same, but blind to changes of fewer than so many pawns.
    pub fn of_at_least(pawns: i32, play: &Play, side: Color, from: usize) -> Self {
        let at = |to| Self { pawns: play.gain(side, from, to), from, to };
        let all: Vec<_> = play.pauses().filter(|&ply| ply > from).map(at).collect();
        let lasts = |haul: &&Self| {
            let mut soon = all.iter().filter(|it| (haul.to..=haul.to + LASTING).contains(&it.to));
            let least = haul.pawns.abs() - i32::from(haul.pawns.abs() >= 3);
            haul.pawns.abs() >= pawns
                && soon.all(|later| later.pawns * haul.pawns.signum() >= least)
        };
        let dwarfs =
            |later: Self, first: Self| later.pawns * first.pawns.signum() > 2 * first.pawns.abs();
        let lasting = all.iter().filter(lasts).copied();
        let chosen =
            lasting.reduce(|first, later| if dwarfs(later, first) { later } else { first });
        chosen.unwrap_or(Self { pawns: 0, from, to: play.stop_near(from + 1) })
    }
}

/// The men that changed hands, less those that were traded for their like.
#[derive(Clone, Debug, Default)]
pub struct Spoils {
    /// Each from the dearest down.
    pub won: Vec<Kind>,
    pub given: Vec<Kind>,
    /// How many more new pieces the winner is left with.
    pub promotions: i32,
    /// Whether the count starts after a capture by the line's first move.
    pub follows_a_capture: bool,
}

impl Spoils {
    pub fn of(play: &Play, winner: Color, haul: Haul) -> Self {
        let (mut spoils, mut promoted) = (Self::default(), Bitboard::EMPTY);
        // What is left once the plain trades are out is what a reader sees fall.
        let is_swap = |ply: usize| {
            let minor = |ply| play.victim(ply).is_some_and(|it| is_minor(it.kind));
            let is_a_pair = ply + 2 <= haul.to && play.exchange_end(ply) == ply + 2;
            ply >= haul.from
                && is_a_pair
                && !play.takes_the_last_mover(ply)
                && minor(ply)
                && minor(ply + 1)
        };
        for ply in haul.from..haul.to {
            let mv = play.moves[ply];
            let is_traded = is_swap(ply) || ply > 0 && is_swap(ply - 1);
            if let Some(victim) = play.victim(ply).filter(|_| !is_traded) {
                // A new queen that is taken has cost its side only the pawn.
                let kind = if promoted.has(victim.square) { Kind::Pawn } else { victim.kind };
                spoils.add(kind, play.positions[ply].turn() == winner);
            }
            let is_new = mv.promotion().is_some() || promoted.has(mv.from());
            promoted = promoted - Bitboard::of(mv.from()) - Bitboard::of(mv.to());
            promoted |= if is_new { Bitboard::of(mv.to()) } else { Bitboard::EMPTY };
        }
        let left =
            |side| (promoted & play.positions[haul.to].board().by_color(side)).count() as i32;
        spoils.promotions = left(winner) - left(!winner);
        spoils.follows_a_capture = haul.from > 0;
        spoils.cancel(|a, b| a == b);
        spoils.cancel(|a, b| is_minor(a) && is_minor(b));
        spoils
    }

    fn add(&mut self, kind: Kind, is_won: bool) {
        let list = if is_won { &mut self.won } else { &mut self.given };
        list.insert(list.partition_point(|it| it.index() > kind.index()), kind);
    }

    fn cancel(&mut self, is_trade: impl Fn(Kind, Kind) -> bool) {
        self.won.retain(|&won| {
            let place = self.given.iter().position(|&given| is_trade(won, given));
            place.map(|place| self.given.remove(place)).is_none()
        });
    }
}

pub fn is_minor(kind: Kind) -> bool {
    matches!(kind, Kind::Knight | Kind::Bishop)
}
